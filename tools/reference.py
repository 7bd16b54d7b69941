"""Writes docs/reference.md and docs/errors.md: `python -m foescript.tools.reference`."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from ..dsl import Diagnostic, ScriptError, compile_file, design_warnings, plan, words
from ..dsl.codes import CATALOGUE, Code
from ..dsl.controls import CONTROLS, FIRE_CONTROLS, MAX_INPUTS
from ..dsl.loader import LIBRARY, SUFFIX, source_of
from ..dsl.plan_text import expression_text
from ..dsl.syntax import nodes
from ..dsl.syntax.outline import read_outline
from ..dsl.syntax.roles import EXPECT_LABELS, PREPOSITIONS, RESERVED, ROLES, STATEMENT_WORDS
from ..dsl.warnings.codes import WARNINGS
from ..dsl.words import Param, Stat, Word

DOCS = Path(__file__).parents[1] / "docs"

_SET_BY = {
    "nobody": "the game",
    "birth": "kind, spawn",
    "script": "kind, spawn, assignment",
    "status": "kind, spawn, assignment, status",
}
_WAITS = {"never": "", "always": "It waits.", "paced": "It waits only with `every` or `over`."}
_SHOWN = {
    "": "",
    "once": "Only the window shows it.",
    "while": "Only the window shows it, reading its arguments again on each tick.",
}
# An example that is longer is there for its size, and not to be read.
_LONGEST_EXAMPLE = 200


def pages() -> dict[str, str]:
    """The text of each generated page, by its file name."""
    return {
        "reference.md": _page(_reference(), "`dsl/words/` and `scripts/`"),
        "errors.md": _page(_errors(), "`dsl/codes.py` and `dsl/warnings/codes.py`"),
    }


def _page(paragraphs: Iterable[str], origin: str) -> str:
    notice = f"<!-- Generated from {origin} by `python -m foescript.tools.reference`. -->"
    return "\n\n".join([notice, *filter(None, paragraphs)]) + "\n"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _literal(value: plan.Expression | None) -> str:
    return f"`{expression_text(value)}`" if value else ""


def _reference() -> Iterator[str]:
    sections = {
        "Verbs": _verbs(),
        "Triggers": _triggers(),
        "Stats": _stats(),
        "Values": _values(),
        "Functions": _functions(),
        "Declarations": _declarations(),
        "Types": _types(),
        "Keywords": _keywords(),
        "Library": _library(),
    }
    yield "# Reference"
    yield "Every built-in word, and the library. A script's own names shadow all of them but the keywords."
    yield " · ".join(f"[{title}](#{title.lower()})" for title in sections)
    for title, paragraphs in sections.items():
        yield f"## {title}"
        yield from paragraphs


def _usage(param: Param) -> str:
    if param.plain:
        text = param.name.upper()
    else:
        text = (
            f"{param.name}{' ' if param.name in (*PREPOSITIONS, *EXPECT_LABELS) else '='}{param.type.upper()}"
        )
    return text if param.required else f"[{text}]"


def _word(word: Word, lead: str) -> Iterator[str]:
    yield f"### {word.name}"
    yield f"```text\n{' '.join([lead, *map(_usage, word.params)])}\n```"
    waits, place = _WAITS[word.waits], "Only for tests." if word.for_tests else ""
    if not any(param.name == "every" for param in word.params):
        waits = waits.replace("`every` or ", "")
    yield " ".join(
        filter(
            None, (word.help, "Needs an actor." if word.needs_actor else "", waits, _SHOWN[word.shown], place)
        )
    )
    yield _parameters(word.params)


def _parameters(params: Sequence[Param]) -> str:
    rows = [
        (f"`{param.name}`", param.type, "required" if param.required else _literal(param.default), param.help)
        for param in params
    ]
    return _table(("Argument", "Type", "Default", "Meaning"), rows) if rows else ""


def _verbs() -> Iterator[str]:
    yield "Arguments in square brackets may be left out. `for T` cuts short any command that waits."
    for verb in words.VERBS.values():
        yield from _word(verb, verb.name)
    yield from _word(words.APPLY_STATUS, words.APPLY_STATUS.name)
    yield from _word(words.EXPECT, "expect [always]")
    yield "### wait for"
    yield "```text\nwait for SIGNAL\n```"
    yield "Waits for a signal. What it carries is `value` in the rest of the block."


def _triggers() -> Iterator[str]:
    triggers = words.TRIGGERS.values()
    shared = [
        param for param in next(iter(triggers)).params if all(param in other.params for other in triggers)
    ]
    yield "Write `on TRIGGER command`, or `on TRIGGER arguments:` and a block."
    yield _table(
        ("Trigger", "Fires", "Arguments"),
        (
            (
                f"`{_trigger_usage(trigger)}`",
                trigger.help,
                " ".join(
                    f"`{param.name}` ({param.type}, default {_literal(param.default)}): {param.help}"
                    for param in trigger.params
                    if param not in shared and not param.plain
                ),
            )
            for trigger in triggers
        ),
    )
    yield "Every trigger also takes:"
    yield _parameters(shared)


def _trigger_usage(trigger: Word) -> str:
    if trigger.name == "signal":
        return "NAME"
    return " ".join([trigger.name, *(_usage(param) for param in trigger.params if param.plain)])


def _stats() -> Iterator[str]:
    def default(stat: Stat) -> str:
        return "; ".join(
            [_literal(stat.default), *(f"{role} {_literal(value)}" for role, value in stat.by_role)]
        )

    yield "Read the running actor's by its bare name, and another's as in `player.health`."
    yield _table(
        ("Stat", "Type", "Default", "Set by", "Meaning"),
        (
            (f"`{stat.name}`", stat.type, default(stat), _SET_BY[stat.set_by], stat.help)
            for stat in words.STATS.values()
        ),
    )


def _values() -> Iterator[str]:
    yield _table(
        ("Name", "Type", "Needs an actor", "Meaning"),
        (
            (f"`{value.name}`", value.type, "yes" if value.needs_actor else "", value.help)
            for value in words.VALUES.values()
        ),
    )


def _functions() -> Iterator[str]:
    def call(word: Word) -> str:
        return f"`{word.name}({', '.join(map(argument, word.params))})`"

    def argument(param: Param) -> str:
        if param.plain:
            return param.name + ("..." if param.variadic else "")
        return f"{param.name}={expression_text(param.default) if param.default else ''}"

    def meaning(word: Word) -> str:
        return " ".join(
            [
                word.help,
                *(
                    f"`{param.name}`: {param.help}"
                    for param in word.params
                    if param.help and param not in search
                ),
            ]
        )

    search = words.FUNCTIONS["count"].params
    rows = [(call(word), word.type, meaning(word)) for word in words.FUNCTIONS.values()]
    pick = (
        "`pick(a, b)`, `pick(a: 3, b: 1)`",
        "any",
        "Dice that come up as one of these, evenly or by weight.",
    )
    yield _table(("Function", "Gives", "Meaning"), [*rows, pick])
    yield "A layout can only be the whole `at` of a `spawn` or `fire`. All but `mob` need a count."
    yield "The functions that search a crowd take:"
    yield _parameters(search)


def _declarations() -> Iterator[str]:
    yield "### Kinds"
    yield f"{_code(ROLES)} each declare a kind. A prop is scenery or a held weapon, and touches nothing."
    yield "### input"
    yield '```text\ninput NAME = "CONTROL", ...\n```'
    yield (
        "Names an action of the player's, for `on press`, `on release` and `held`, and gives its default "
        f"controls. A game has at most {MAX_INPUTS}. Unless it is declared, `fire` has {_code(FIRE_CONTROLS)}."
    )
    yield f"The controls are {_code(CONTROLS)}."
    yield from _word(words.STATUS, "status NAME")
    yield from _word(words.EVENT, "event NAME")
    yield from _word(words.TEST, 'test "TITLE"')
    yield f"### {words.ARENA.name}"
    yield f"{words.ARENA.help} Each setting is a line `name = value` under `arena:`."
    yield _parameters(words.ARENA.params)


def _types() -> Iterator[str]:
    choices = {family: f"one of {_code(names)}" for family, names in words.CHOICES.items()}
    choices["button"] = "`fire`, or the name of an `input`"
    yield _table(("Type", "Takes"), [*words.TYPES.items(), *choices.items()])


def _keywords() -> Iterator[str]:
    yield _table(
        ("Words", "Rule"),
        (
            (_code(sorted(RESERVED)), "Never a name."),
            (
                _code(sorted(STATEMENT_WORDS)),
                "Begin a statement. They may name anything but an action or a status.",
            ),
            (
                _code(sorted(PREPOSITIONS)),
                "Argument names that may drop their `=`. They are ordinary names too.",
            ),
        ),
    )


def _library() -> Iterator[str]:
    for path in sorted(LIBRARY.glob(f"*{SUFFIX}")):
        # Only outlined: a part of the library may need a board or a signal from the script that imports it.
        source = source_of(path.read_text(encoding="utf-8"), path.name)
        lines = source.text.split("\n")
        yield f"### {path.stem}"
        yield _comment(takewhile(_is_comment, lines))
        rows = []
        for line in read_outline(source, []):
            if not isinstance(statement := line.chain[0], nodes.Import):
                above = list(takewhile(_is_comment, reversed(lines[: line.number - 1])))
                rows.append((f"`{line.quote(statement)}`", _comment(reversed(above))))
        yield _table(("Declaration", "Meaning"), rows)


def _is_comment(line: str) -> bool:
    return line.startswith("#")


def _comment(lines: Iterable[str]) -> str:
    return " ".join(line.removeprefix("#").strip() for line in lines)


def diagnose(script: str | bytes) -> tuple[Diagnostic, ...]:
    """What the compiler says of a file `sky.foe` with this content."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("sky.foe").write_bytes(script.encode() if isinstance(script, str) else script)
        try:
            return tuple(design_warnings(compile_file("sky.foe")))
        except ScriptError as error:
            return error.diagnostics


def _errors() -> Iterator[str]:
    yield "# Errors"
    yield (
        "`foe check` lists every mistake in a script in one pass, each with one of these codes. A script with no "
        "errors may still get [warnings](#warnings), which stop nothing and leave the exit code at 0. "
        "[`--json`](#as-json) gives both as data."
    )
    sections = {**CATALOGUE, "Warnings": WARNINGS}
    yield _table(
        ("About", "Codes"),
        (
            (title, ", ".join(f"[{code.name}](#{code.name})" for code in codes))
            for title, codes in sections.items()
        ),
    )
    for title, codes in sections.items():
        yield f"## {title}"
        for code in codes:
            yield from _error(code)
    yield from _as_json()


def _as_json() -> Iterator[str]:
    yield "## As JSON"
    yield (
        "`foe check --json FILE...` prints one object, and exits with 1 if any file has an error. A file that "
        "cannot be read, or a wrong `--set`, is a wrong call: it prints no JSON, and exits with 2."
    )
    yield _table(
        ("Field", "Holds"),
        (
            ("`version`", "1. It rises when a field goes or changes its meaning."),
            ("`files`", "For each argument, `file` as it was given, and `ok`: whether it has no errors."),
            ("`diagnostics`", "Each error and warning once, even if several files import it."),
        ),
    )
    yield _table(
        ("In a diagnostic", "Holds"),
        (
            ("`severity`", "`error` or `warning`."),
            ("`code`", "One of the codes above."),
            ("`message`, `hint`", "What is wrong, and the next step."),
            ("`file`", "The file that it is in, which may be an imported one."),
            (
                "`line`, `column`",
                "Where it begins. Both count from 1, and columns count Unicode code points.",
            ),
            ("`end_line`, `end_column`", "Just past its last character."),
            ("`related`", "Further places, each with a `message` and the five fields of a place."),
            ("`notes`", "Further lines of text."),
        ),
    )


def _error(code: Code) -> Iterator[str]:
    yield f"### {code.name}"
    yield code.meaning
    if len(code.wrong) <= _LONGEST_EXAMPLE:
        yield f"```text\n{ScriptError(diagnose(code.wrong))}\n```"
        if isinstance(code.wrong, str):
            yield "Mended:"
            yield f"```foe\n{code.right}\n```"


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8", newline="\n")
