"""Infers the type of each expression, and reports those that do not fit where they stand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Arguments, Expression
from ..resolve.context import Invalid
from ..spelling import with_article
from ..words import CHOICES, FUNCTIONS, STATS, VALUES, Word
from .readings import Readings
from .types import (
    ACTOR,
    ANGLE,
    CROWD,
    FLAG,
    NUMBER,
    POINT,
    QUANTITIES,
    TEXT_WITH_HOLES,
    TIME,
    UNKNOWN,
    Type,
    arithmetic,
    fits,
    join,
    list_of,
    plain,
)

_LITERALS = {"": NUMBER, "s": TIME, "deg": ANGLE, "%": Type("number", share="share")}
_STAT_TYPES = {
    name: Type(stat.type, share="points" if name in ("health", "max_health", "damage") else "")
    for name, stat in STATS.items()
}
_NOUNS = {
    **{"count": "a number", "amount": "a number", "quantity": "a number", "points": "a list of points"},
    **dict.fromkeys(("texts", "board"), "a list of texts"),
    **{"flag": "`true` or `false`", "routine": "a wave, encounter, event or stage"},
}
_EXAMPLES = {
    **dict.fromkeys(("number", "count", "amount", "quantity"), "a number such as `3`"),
    "time": "a time such as `2s`",
    "angle": "an angle such as `90deg`",
    "point": "a point such as `(9, 5)`, or an actor",
    "points": "a list such as `[(0, 5), (9, 5)]`",
    "list": "a list such as `[a, b]`",
    "flag": "a condition such as `health < 50%`",
    "actor": "an actor such as `player` or `nearest(enemies)`",
    "crowd": "a kind, a group, or a name such as `enemies`",
    "kind": "the name of an enemy, bullet, tower, player, pickup or prop",
    "routine": "the name of one",
    **{family: f"one of {', '.join(names)}" for family, names in CHOICES.items()},
    "button": "`fire`, or the name of an `input`",
    "status": "the name of one",
    "text": 'text in double quotes, such as `"gold {gold}"`',
    "texts": 'a list such as `["one", "two"]`',
    "board": 'a list of rows such as `["S..", ".#D"]`',
    "image": '`image("bat.png")`',
    "sound": '`sound("hit.wav")` or `tone(440)`',
}
_ROUNDING = ("floor", "ceil", "round", "whole")


def is_health(value: Expression) -> bool:
    return isinstance(value, plan.Member) and value.name == "health"


def quote(value: Expression) -> str:
    """The value as it was written, if that is short enough for a hint."""
    span = value.span
    if span.line != span.end_line or span.end_column - span.column > 40:
        return "..."
    return span.source.rows[span.line - 1][span.column - 1 : span.end_column - 1]


class Inference(ABC):
    def __init__(self, host_words: Mapping[str, Word]) -> None:
        self.host_words = host_words
        self.problems: list[Diagnostic] = []
        self.locals: dict[str, Type] = {}
        self.readings = Readings()
        self._rules: dict[type, Callable[[Any], Type]] = {
            plan.Number: lambda number: _LITERALS[number.unit],
            plan.Flag: lambda _: FLAG,
            plan.Choice: lambda choice: plain(choice.family),
            plan.Signal: lambda _: plain("signal"),
            plan.Asset: lambda asset: plain(asset.form),
            plan.Group: lambda _: CROWD,
            plan.Local: lambda local: self.locals.get(local.name, UNKNOWN),
            plan.Global: lambda found: self.global_type(found.key),
            plan.Builtin: lambda builtin: plain(VALUES[builtin.name].type),
            plan.Text: self._text,
            plan.Point: self._point,
            plan.ListOf: lambda items: list_of(self.common(items.items)),
            plan.Range: self._range,
            plan.Pick: self._pick,
            plan.Member: self._member,
            plan.KindVar: self._kind_var,
            plan.Index: self._index,
            plan.Unary: self._unary,
            plan.Binary: self._binary,
            plan.Conditional: self._conditional,
            plan.BuiltinCall: self._builtin_call,
            plan.FuncCall: lambda call: self.call(call.key, call.arguments, call),
            Invalid: lambda _: UNKNOWN,
        }

    @abstractmethod
    def global_type(self, key: str) -> Type: ...

    @abstractmethod
    def kind_var_type(self, var: plan.KindVar) -> Type: ...

    @abstractmethod
    def call(self, key: str, arguments: Arguments, site: plan.Node) -> Type: ...

    def type_of(self, value: Expression) -> Type:
        return self._rules[type(value)](value)

    def report(self, node: plan.Node, code: str, message: str, hint: str) -> Type:
        self.problems.append(Diagnostic(code, message, node.span, hint))
        return UNKNOWN

    def expect(self, value: Expression, wanted: str) -> Type:
        found = self._rules[type(value)](value)
        # Most values are just what is wanted, and only a local's use is then worth a note.
        return (
            found
            if found.name == wanted and type(value) is not plan.Local
            else self.demand(value, found, wanted)
        )

    def demand(self, value: Expression, found: Type, wanted: str) -> Type:
        if not fits(found, wanted):
            code = "wrong-unit" if found.name in QUANTITIES and fits(NUMBER, wanted) else "wrong-type"
            message = f"this is {found}, where {_NOUNS.get(wanted) or with_article(wanted)} is wanted"
            return self.report(value, code, message, _advice(value, found, wanted))
        if wanted == "count":
            self._not_yet_rolled(value, found)
        elif wanted == "amount":
            self.against_health(value, found)
        elif wanted in ("time", "angle"):
            self.readings.note_use(value, wanted)
        return found

    def check_arguments(self, word: Word, arguments: Iterable[tuple[str, Expression]]) -> None:
        for name, value in arguments:
            wanted = word.type_of(name)
            if name == "where" and word.name not in self.host_words:
                outer, self.locals = self.locals, {**self.locals, "it": ACTOR}
                self.expect(value, wanted)
                self.locals = outer
            else:
                self.expect(value, wanted)

    def against_health(self, value: Expression, found: Type) -> None:
        """Notes whether the value is a share of `max_health` here."""
        if found.share in ("scaled", "mixed"):
            hint = "write `max_health * ...` for a share, or the percentage as a plain factor such as `0.5`"
            self.report(
                value, "unclear-percentage", "this could be points of health or a share of `max_health`", hint
            )
        elif found.name and not self.readings.note_share(value, found.share == "share"):
            message = "this is a share of `max_health` in one call, and points of health in another"
            self.report(
                value, "unclear-percentage", message, "pass the share as points, as in `max_health * 50%`"
            )

    def _not_yet_rolled(self, value: Expression, found: Type) -> None:
        if found.roll == "rolled":
            hint = "roll whole numbers where the range is written, as in `whole(1..3)`"
            self.report(
                value,
                "fractional-roll",
                "this was already rolled as a fraction, so its top would never come up",
                hint,
            )

    def common(self, values: Sequence[Expression], types: Sequence[Type] | None = None) -> Type:
        """The one type that all the values have."""
        types = types or [self.type_of(value) for value in values]
        joined = types[0] if types else UNKNOWN
        for place, found in enumerate(types):
            both = joined if found is joined else join(joined, found)
            if both is None:
                code = "wrong-unit" if {joined.name, found.name} <= set(QUANTITIES) else "wrong-type"
                return self.report(
                    values[place],
                    code,
                    f"this is {found}, and what it goes with is {joined}",
                    f"make it {joined}",
                )
            joined = both
        if joined.name in ("time", "angle"):
            self.readings.note_unit(values, joined.name)
        return joined

    def _quantity(self, values: Sequence[Expression]) -> Type:
        return self.common(values, [self.expect(value, "quantity") for value in values])

    def _text(self, text: plan.Text) -> Type:
        found = plain("text")
        for part in text.parts:
            if not isinstance(part, str):
                self.type_of(part)
                found = TEXT_WITH_HOLES
        return found

    def _point(self, point: plan.Point) -> Type:
        self.expect(point.x, "number")
        self.expect(point.y, "number")
        return POINT

    def _range(self, dice: plan.Range) -> Type:
        found = self._quantity((dice.low, dice.high))
        return (found if found.name else UNKNOWN).with_roll("dice")

    def _pick(self, pick: plan.Pick) -> Type:
        for weight in pick.weights:
            self.expect(weight, "number")
        found = self.common(pick.options)
        if found.item and len(pick.options) == 1:
            name = quote(pick.options[0])
            return self.report(
                pick,
                "wrong-type",
                "this picks the whole list",
                f"for one item, write `{name}[whole(0..len({name}) - 1)]`",
            )
        return found

    def _member(self, member: plan.Member) -> Type:
        is_coordinate = member.name in ("x", "y")
        if member.subject:
            self.expect(member.subject, "point" if is_coordinate else "actor")
        return NUMBER if is_coordinate else _STAT_TYPES[member.name]

    def _kind_var(self, var: plan.KindVar) -> Type:
        if var.subject:
            self.expect(var.subject, "actor")
        return self.kind_var_type(var)

    def _index(self, index: plan.Index) -> Type:
        items = self.expect(index.items, "list")
        self.expect(index.index, "count")
        return items.item or UNKNOWN

    def _unary(self, unary: plan.Unary) -> Type:
        if unary.operator == "not":
            self.expect(unary.operand, "flag")
            return FLAG
        found = self.type_of(unary.operand)
        return found if found == POINT else self.demand(unary.operand, found, "quantity")

    def _conditional(self, conditional: plan.Conditional) -> Type:
        self.expect(conditional.condition, "flag")
        return self.common((conditional.then, conditional.otherwise))

    def _binary(self, binary: plan.Binary) -> Type:
        operator, sides = binary.operator, (binary.left, binary.right)
        if operator in ("and", "or"):
            for side in sides:
                self.expect(side, "flag")
            return FLAG
        if operator in ("+", "-", "*", "/", "mod"):
            types = self.type_of(binary.left), self.type_of(binary.right)
            result = self.combine(binary, operator, *types)
            if result.name in ("time", "angle") and operator not in ("*", "/"):
                self.readings.note_unit(sides, result.name)
            return result
        is_equality = operator in ("==", "!=")
        types = [self.type_of(side) if is_equality else self.expect(side, "quantity") for side in sides]
        if is_equality and not all(
            self._can_equal(side, found) for side, found in zip(sides, types, strict=True)
        ):
            return FLAG
        if is_equality and {found.name for found in types} in ({"actor", "kind"}, {"actor", "point"}):
            hint = "write `.position` for where an actor is; `is_a(ACTOR, KIND)` tests its kind"
            self.report(binary, "wrong-type", f"{types[0]} is never equal to {types[1]}", hint)
        elif self.common(sides, types).name:
            self._note_health(sides, types)
        return FLAG

    def _note_health(self, sides: Sequence[Expression], types: Sequence[Type]) -> None:
        for side, found, other, other_type in zip(sides, types, sides[::-1], types[::-1], strict=True):
            if is_health(other) and not is_health(side):
                self.against_health(side, found)
            elif found.share == "share" and other_type.share == "points":
                hint = f"write `max_health * {quote(side)}`"
                self.report(
                    side, "unclear-percentage", "only `health` itself compares with a percentage", hint
                )

    def _can_equal(self, value: Expression, found: Type) -> bool:
        if found.roll:
            hint = "write `whole(1..3)` for whole numbers, or `chance(25%)`, or compare with `<`"
            self.report(
                value,
                "fractional-roll",
                "a range rolls fractions, so this is almost never equal to anything",
                hint,
            )
        elif found.item or found.has_holes or found == CROWD:
            noun = "text with holes" if found.has_holes else str(found)
            hint = (
                f"write `count({quote(value)})` for how many there are"
                if found == CROWD
                else "compare the values in it"
            )
            self.report(value, "wrong-type", f"{noun} cannot be compared", hint)
        else:
            return True
        return False

    def combine(self, node: plan.Node, operator: str, left: Type, right: Type) -> Type:
        if result := arithmetic(operator, left, right):
            return result
        names = {left.name, right.name}
        code, hint = "wrong-type", "arithmetic is for numbers, times, angles and points"
        if names <= set(QUANTITIES):
            code, hint = (
                "wrong-unit",
                "give both the same unit" if len(names) > 1 else "make one a plain number",
            )
        elif "text" in names:
            hint = 'put values in text with holes, as in `"gold {gold}"`'
        elif names & {"point", "actor"} and names <= {"point", "actor", *QUANTITIES}:
            hint = "add a point such as `(1, 0)`, multiply by a number, or use `.x` and `.y`"
        elif names & {"crowd", "kind"}:
            hint = "write `count(...)` for how many there are"
        operands = " and ".join(str(found) for found in (left, right) if found.name)
        return self.report(node, code, f"`{operator}` does not work on {operands}", hint)

    def _near(self, given: Mapping[str, Expression]) -> Type:
        sides = given["value"], given["expected"]
        types = [self.type_of(side) for side in sides]
        wanted = "point" if any(found.name in ("point", "actor") for found in types) else "quantity"
        types = [self.demand(side, found, wanted) for side, found in zip(sides, types, strict=True)]
        unit = self.common(sides, types).name
        if "by" in given:
            self.expect(
                given["by"], unit if unit in ("time", "angle") else "quantity" if not unit else "number"
            )
        if any(found.share == "points" for found in types):
            for value in given.values():
                if self.type_of(value).share == "share":
                    hint = f"write `max_health * {quote(value)}`, with the actor's `max_health`"
                    self.report(
                        value, "unclear-percentage", "`near` takes points of health, not a share", hint
                    )
        return FLAG

    def _builtin_call(self, call: plan.BuiltinCall) -> Type:
        if call.name == "near":
            return self._near(dict(call.arguments))
        word = self.host_words.get(call.name) or FUNCTIONS[call.name]
        if word.type == "list":
            return list_of((self.expect(call.arguments[0][1], "list").item or UNKNOWN).once_rolled())
        if word.type != "quantity":
            self.check_arguments(word, call.arguments)
            return list_of(POINT) if word.type == "points" else plain(word.type)
        values = [value for _, value in call.arguments]
        if isinstance(values[0], plan.ListOf) and word.params[0].variadic:
            values = values[0].items
        found = self._quantity(values)
        if call.name == "whole":
            self._not_yet_rolled(values[0], found)
        # A bound of `min`, `max` or `clamp` can come up exactly.
        is_exact = call.name in _ROUNDING or (len(values) > 1 and found.roll != "dice")
        return found.with_roll("") if is_exact else found


def _advice(value: Expression, found: Type, wanted: str) -> str:
    written, is_literal = quote(value), isinstance(value, plan.Number)
    if wanted == "flag" and found.name in QUANTITIES:
        return "write `true` or `false`" if is_literal else f"compare it, as in `{written} > 0`"
    if wanted == "flag" and found.name in ("button", "status"):
        return f"write `held({written})`" if found.name == "button" else f"write `stacks({written}) > 0`"
    if found.name == "text" and wanted in ("image", "sound"):
        return f"write `{wanted}({written})`"
    if wanted == "flag" and fits(found, "crowd"):
        return f"write `count({written}) > 0`"
    if found.name in ("time", "angle") and fits(NUMBER, wanted) and wanted != "time" and not is_literal:
        unit = "1s" if found.name == "time" else "1deg"
        return f"multiply it by a rate, or write `{written} / {unit}` for a plain number"
    if found.name == "actor" and wanted == "points":
        return f"to go after an actor, write `chase {written}`"
    if found.name == "list" and wanted == "kind":
        return "for one of them at random, write `pick(a, b)`"
    if found.name in ("crowd", "kind"):
        if fits(NUMBER, wanted):
            return f"write `count({written})` for how many there are"
        if wanted == "list":
            return f"write `count({written})` for how many there are, or `any({written})` for one of them"
        if wanted in ("actor", "point"):
            return f"choose one, as in `nearest({written})`, or reach them all with `tell {written}:`"
    if found.name == "text" and wanted in ("kind", "routine", "status", *CHOICES):
        return "write the name without quotes"
    if found.name == "kind" and wanted == "routine":
        return f"write `spawn {written}`"
    return f"write {_EXAMPLES[wanted]}" if wanted in _EXAMPLES else f"write {with_article(wanted)}"
