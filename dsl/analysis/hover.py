"""What to show for the name under the cursor, as Markdown."""

import re
from collections.abc import Iterator
from math import isinf
from pathlib import Path

from .. import plan
from ..plan_text import expression_text
from ..resolve.namespace import Entry
from ..source import Span
from ..syntax import nodes
from ..syntax.roles import ROLES
from ..words import COLORS, Param, Stat, Word
from .cursor import all_lines, tokens_of
from .figures import ZERO, Between, Reckoner, stat_expressions
from .help import KEYWORDS, comment_above, head_of, param_help, usage
from .snapshot import Snapshot
from .symbols import Occurrence

_GIVEN = {
    "i": "Which of the spawn's actors this is, from 0.",
    "n": "How many actors the spawn makes.",
    "it": "The member of the crowd that `where=` is judging.",
    "other": "The actor that was touched.",
    "amount": "The damage of the hit.",
    "held_for": "How long the button was held.",
    "value": "What the signal carries.",
}
_MARKUP = re.compile(r"[\\*_\[\]<>#|~&`]")
_CODE = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)")


def as_prose(text: str) -> str:
    """An author's comment stays text, but for its `code`: a script cannot put a link or a picture in a hover."""
    pieces = _CODE.split(text)
    pieces[::2] = [_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    return " ".join("".join(pieces).split())


def _fenced(*rows: str) -> str:
    text = "\n".join(rows)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}foescript\n{text}\n{fence}"


def hover_at(game: Snapshot, path: Path, row: int, column: int) -> tuple[Span, str] | None:
    if found := game.occurrence_at(path, row, column):
        return found.span, "\n\n".join(filter(None, _paragraphs(game, found)))
    above = [line for line in all_lines(game.modules[path].lines) if line.number <= row]
    for line in above[-1:]:
        for token in tokens_of(line.text):
            span = line.span(token)
            is_keyword = token.kind == token.text or token.text == "until"
            if (
                is_keyword
                and token.text in KEYWORDS
                and span.line == row
                and span.column <= column <= span.end_column
            ):
                return span, KEYWORDS[token.text]
    return None


def _paragraphs(game: Snapshot, found: Occurrence) -> Iterator[str]:
    (form, name, home), record = found.symbol, found.record
    if isinstance(record, Entry) and form != "parameter":
        yield from _declaration(game, record)
    elif isinstance(record, Word):
        text = f"{name}: {record.type}" if form == "value" else usage(record, form == "function")[0]
        yield _fenced(f"on {text}" if form == "trigger" else text)
        yield record.help
        yield "\n".join(f"- `{param.name}` {param_help(param)}" for param in record.params)
    elif isinstance(record, Stat):
        yield _fenced(f"{name}: {record.type}")
        yield record.help
        defaults = [f"`{expression_text(record.default)}`"] if record.default else []
        defaults += [f"`{expression_text(value)}` for each {role}" for role, value in record.by_role]
        yield f"By default {'; '.join(defaults)}." if defaults else ""
    elif isinstance(record, Param):
        yield f"`{name}` {param_help(record)}"
    elif form == "given":
        yield f"`{name}`: {_GIVEN[name]}"
    elif form == "choice":
        yield f"The {home} `{name}`" + (f": #{COLORS[name]:06X}." if home == "color" else ".")
    elif form == "import":
        source = game.source(Path(home))
        heading = re.match(r"(?:#.*\n)*", source.text)
        yield as_prose(home)
        yield as_prose(re.sub(r"(?m)^#", "", heading[0] if heading else ""))
    else:
        definitions = [each.span for each in game.occurrences_like(found) if each.is_definition]
        yield f"The {form} `{name}`" + (", sent by:" if form == "signal" and definitions else ".")
        rows = dict.fromkeys(span.source.rows[span.line - 1].strip() for span in definitions)
        yield _fenced(*rows) if rows else ""
        yield as_prose(comment_above(definitions[0])) if form == "kind var" and definitions else ""


def _declaration(game: Snapshot, entry: Entry) -> Iterator[str]:
    declaration = game.plan.declarations.get(entry.key)
    if isinstance(declaration, plan.Kind):
        yield _fenced(f"{head_of(entry)}:", *_stats(game.plan, declaration))
    elif entry.form in (*ROLES, "status"):
        settings = [line for line in entry.line.children if isinstance(line.chain[0], nodes.Assignment)]
        yield _fenced(f"{head_of(entry)}:", *(f"    {line.quote(line.chain[0])}" for line in settings))
    elif isinstance(declaration, plan.Variable):
        value = Reckoner(game.plan).value(declaration.value, {})
        yield _fenced(
            head_of(entry) + "".join(f"  # {note}" for note in _worked_out(declaration.value, value))
        )
    else:
        yield _fenced(head_of(entry))
    yield as_prose(comment_above(entry.span))
    if isinstance(declaration, plan.Routine):
        yield _figures(game.plan, declaration)


def _stats(script: plan.Plan, kind: plan.Kind) -> Iterator[str]:
    for name, (written, owner) in stat_expressions(script, kind.key).items():
        notes = _worked_out(written, Reckoner(script).stat(kind.key, name, {}))
        notes += [] if owner is kind else [f"from {owner.name}"]
        yield f"    {name} = {_as_written(written.span)}" + (f"  # {', '.join(notes)}" if notes else "")


def _as_written(span: Span) -> str:
    rows = span.source.rows[span.line - 1 : span.end_line]
    rows[-1] = rows[-1][: span.end_column - 1]
    rows[0] = rows[0][span.column - 1 :]
    return "\n".join(rows)


def _worked_out(written: plan.Expression, value: object) -> list[str]:
    is_plain = all(isinstance(node, plan.Number | plan.Range) for node in plan.walk(written))
    return [_amount(value)] if isinstance(value, Between) and not is_plain else []


def _amount(figure: Between, unit: str = "") -> str:
    ends = ("no end" if isinf(end) else f"{end:,.2f}".rstrip("0").rstrip(".") + unit for end in figure)
    return " to ".join(dict.fromkeys(ends))


def _figures(script: plan.Plan, routine: plan.Routine) -> str:
    seconds, enemies, health = Reckoner(script).body(routine.body, {})
    in_play = "depends on play"
    length = _amount(seconds, " s") if seconds else in_play
    if routine.form == "encounter" and seconds and enemies != ZERO:
        length = (
            "until its enemies are gone"
            if seconds == ZERO
            else f"{length}, and then until its enemies are gone"
        )
    return "\n".join(
        (
            f"- Length: {length}",
            f"- Enemies: {_amount(enemies) if enemies else in_play}",
            f"- Total health: {_amount(health) if health else in_play}",
        )
    )
