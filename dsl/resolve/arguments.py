"""Matches what a command or call was given to its parameters."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from .. import plan
from ..plan import Expression
from ..spelling import closest, listing
from ..syntax import nodes
from ..syntax.nodes import Argument, Placed
from ..syntax.numbers import UNIT_SPELLINGS
from ..syntax.roles import PREPOSITIONS
from ..words import ARENA, CHOICES, EXPECT, VALUES, VERBS, Param, Word
from .context import Context
from .namespace import Entry

MAX_OPTIONS = 9

# Where a bare number is a share, so that `chance=0.25` and `chance=25%` are one plan.
_SHARES = ("chance", "odds", "below")
_DIRECTIONS = {"left": "(-5, 0)", "right": "(5, 0)", "up": "(0, 5)", "down": "(0, -5)"}
_EXAMPLES = {
    "time": "2s",
    "angle": "90",
    "point": "(9, 5)",
    "points": "[(0, 5), (9, 5)]",
    "kind": "KIND",
    "routine": "WAVE",
    "any": '"text"',
    "text": '"text"',
    "texts": '["one", "two"]',
    "signal": "NAME",
    "button": "fire",
    "status": "STATUS",
    "sound": "tone(440)",
    "count": "3",
    "number": "2",
    "amount": "2",
}


def signature_of(entry: Entry) -> Word:
    """An action or func as a word. An action's first parameter is plain, and all of a func's are."""
    parameters = entry.statement.parameters if isinstance(entry.statement, nodes.Header) else ()
    return Word(
        entry.name.text,
        "",
        tuple(
            Param(
                parameter.name.text,
                "",
                "",
                _literal(parameter.default) if entry.in_library else None,
                required=parameter.default is None,
                plain=position == 0 or entry.form == "func",
            )
            for position, parameter in enumerate(parameters)
        ),
    )


def _literal(default: nodes.Expression | None) -> Expression | None:
    """A library's default, if an argument that is written alike surely means the same."""
    match default:
        case nodes.Number():
            return plan.Number(default.value, default.unit)
        case nodes.Flag():
            return plan.Flag(default.value)
        case nodes.Text() if all(isinstance(part, str) for part in default.parts):
            return plan.Text(tuple(map(str, default.parts)))
        case nodes.Point() if (x := _literal(default.x)) and (y := _literal(default.y)):
            return plan.Point(x, y)
        case nodes.Name() if default.text in VALUES:
            return plan.Builtin(default.text)
        case nodes.Name():
            families = (family for family, names in CHOICES.items() if default.text in names)
            return next((plan.Choice(family, default.text) for family in families), None)
        case _:
            return None


def is_default(param: Param, value: Expression) -> bool:
    """An action's parameter has no type to give a bare number its unit, so that is its default's."""
    default = param.default
    if isinstance(value, plan.Number) and isinstance(default, plan.Number) and not param.type:
        return value == default or (value == plan.Number(default.value) and default.unit in ("s", "deg"))
    return value == default


def spelling_of(param: Param) -> str:
    """How to write the argument, as in `at (9, 5)` or `r=2`."""
    value = _EXAMPLES.get(param.type, "...")
    if param.plain and param.type:
        return value
    return f"{param.name} {value}" if param.name in PREPOSITIONS else f"{param.name}={value}"


def match_arguments(
    context: Context, word: Word, given: tuple[Argument, ...], head: Placed, also: Collection[str] = ()
) -> tuple[dict[str, Argument], bool]:
    """The arguments by parameter name, and whether all matched. `also` holds further allowed names."""
    known = len(context.names.problems)
    names = [param.name for param in word.params]
    matched: dict[str, Argument] = {}
    plain: list[Argument] = []
    for argument in given:
        name = argument.name
        if argument.weight:
            context.report(
                argument,
                "extra-argument",
                "only `pick` takes weights",
                "write a named argument as `name=value`",
            )
        elif name is None:
            plain.append(argument)
        elif name.text in matched:
            context.report(
                name,
                "repeated-argument",
                f"`{name.text}` is given twice",
                "remove one",
                (context.span(matched[name.text]), "first given here"),
            )
        elif name.text in names or name.text in also:
            matched[name.text] = argument
        elif not (name.text == "y" and len(context.names.problems) > known):  # `x=3 y=4` is one mistake
            _report_unknown(context, word, name, also)
    free = [param for param in word.params if param.plain and param.name not in matched]
    if len(plain) < len(free) and not free[0].required and any(param.required for param in free):
        free = [param for param in free if param.required]  # as in `spawn bat`, with no count
    matched.update(zip((param.name for param in free), plain, strict=False))
    if len(plain) > len(free):
        _report_extra(context, word, plain[len(free)], matched)
    missing = [param for param in word.params if param.required and param.name not in matched]
    if missing and len(context.names.problems) == known:
        wanted = listing(param.name for param in missing)
        context.report(
            head,
            "missing-argument",
            f"`{word.name}` needs its {wanted}",
            f"add `{' '.join(map(spelling_of, missing))}`",
        )
    return matched, len(context.names.problems) == known


def _report_unknown(context: Context, word: Word, name: nodes.Name, also: Collection[str]) -> None:
    own = [param.name for param in word.params if not (param.plain and param.type)]
    meant = closest(name.text, [*own, *also])
    if name.text == "until":
        hint = f"write `until CONDITION: {word.name} ...`"
    elif name.text == "every":
        hint = f"write `every 1s: {word.name} ...`"
    elif name.text in ("x", "y") and "at" in own:
        hint = "write the place as `at (x, y)`"
    elif name.text in ("width", "height") and word is ARENA:
        hint = "write `size = (width, height)`"
    elif name.text == "after" and word is EXPECT:
        hint = "write `within` for a deadline, or `wait` on the line before"
    elif name.text in ("after", "delay") and word.name in VERBS:
        hint = f"write `wait 2s, then {word.name} ...`"
    elif meant:
        hint = f"did you mean `{meant}`?"
    else:
        hint = f"it takes {listing(own)}" if own else "it takes no named arguments"
    context.report(name, "unknown-argument", f"`{word.name}` has no argument called `{name.text}`", hint)


def _report_extra(context: Context, word: Word, extra: Argument, matched: Mapping[str, Argument]) -> None:
    written = context.line.quote(extra)
    before = context.line.text[: extra.start].split()[-1]
    if written in UNIT_SPELLINGS and before[-1].isdigit():
        hint = f"write `{before}{UNIT_SPELLINGS[written]}`"
        context.report(extra, "bad-number", "a unit stands directly after its number", hint)
        return
    is_point = isinstance(extra.value, nodes.Point)
    unused = [param for param in word.params if param.name not in matched]
    likely = next((param for param in unused if param.type == "point" or not is_point), None)
    if any(param.name == written and param.type in ("flag", "") for param in unused):
        hint = f"write `{written}=true`"
    elif word is VERBS["move"] and written in _DIRECTIONS:
        hint = f"write `by {_DIRECTIONS[written]}`"
    elif word in (VERBS["hurt"], VERBS["heal"]) and not before[0].isdigit() and before != word.name:
        hint = f"write `tell {before}: {word.name} {written}`"
    elif word is VERBS["log"]:
        hint = "put the whole text in double quotes"
    elif written == "times":
        hint = "remove it"
    elif likely:
        hint = f"name it, as in `{likely.name}{' ' if likely.name in PREPOSITIONS else '='}{written}`"
    else:
        hint = "remove it, or write `then` before a next step"
    most = sum(param.plain for param in word.params)
    amount = ("no value", "one value")[most] if most < 2 else f"{most} values"
    context.report(extra, "extra-argument", f"`{word.name}` takes {amount} without a name", hint)


def vet(context: Context, param: Param, value: Expression, argument: Argument) -> Expression:
    """Reports a literal that can only be a mistake, and spells a share as a percentage."""
    if param.type == "texts" and isinstance(value, plan.ListOf) and not 0 < len(value.items) <= MAX_OPTIONS:
        message = f"a choice has from 1 to {MAX_OPTIONS} options"
        return context.report(argument.value, "bad-value", message, "each is picked by a number key")
    if param.name == "mark" and param.type and isinstance(value, plan.Text):
        is_plain = all(isinstance(part, str) for part in value.parts)
        if is_plain and len("".join(map(str, value.parts))) != 1:
            return context.report(
                argument.value, "bad-value", "a tile is one character", 'write one such as `"S"`'
            )
    lowest = value.low if isinstance(value, plan.Range) else value
    if not param.type or not isinstance(lowest, plan.Number):
        return value
    if lowest.value < 0 and (param.type in ("time", "count") or param.name == "radius"):
        noun = "radius" if param.name == "radius" else param.type
        return context.report(argument.value, "bad-value", f"a {noun} cannot be negative", "write 0 or more")
    if lowest is not value:
        return value
    if lowest.value < 1 and param.name == "columns":
        return context.report(argument.value, "bad-value", "a grid needs a column", "write 1 or more")
    if lowest.value == 0 and param.name in ("every", "period"):
        return context.report(
            argument.value, "bad-value", f"`{param.name}` needs a time above 0", "write `1f` for each tick"
        )
    if param.name in _SHARES and not lowest.unit:
        if lowest.value > 1:
            return context.report(
                argument.value, "bad-value", "this is a share, from 0 to 1", f"write `{lowest.value:g}%`"
            )
        return replace(lowest, unit="%")
    return value
