"""The least and the most that a value can be, where the Plan alone settles that."""

from collections.abc import Mapping
from math import isnan
from operator import add, mul, sub
from typing import NamedTuple

from .. import plan
from ..plan import Expression, Plan

_OPERATORS = {"+": add, "-": sub, "*": mul}
# A value that takes more parts than this to work out counts as unknown: consts can double at each link.
_MOST_PARTS = 100


class Bounds(NamedTuple):
    low: float
    high: float


def settled(script: Plan, value: Expression | None) -> Expression | None:
    """What a const stands for. A param stays unknown, since it can be set from outside."""
    while isinstance(value, plan.Global):
        declared = script.declarations[value.key]
        if not (isinstance(declared, plan.Variable) and declared.form == "const"):
            break
        value = declared.value
    return value


def bounds(
    script: Plan, value: Expression | None, locals_: Mapping[str, Bounds] | None = None
) -> Bounds | None:
    parts_left = _MOST_PARTS

    def of(part: Expression | None) -> Bounds | None:
        nonlocal parts_left
        parts_left -= 1
        part = settled(script, part) if parts_left > 0 else None
        if isinstance(part, plan.Number):
            return Bounds(part.value, part.value)
        match part:
            case plan.Local(name=name) if locals_:
                return locals_.get(name)
            case plan.Unary(operator="-", operand=operand) if inner := of(operand):
                ends = [-end for end in inner]
            case plan.Range(low=low, high=high) if (a := of(low)) and (b := of(high)):
                ends = [*a, *b]
            case plan.Binary(operator=sign, left=left, right=right) if (a := of(left)) and (b := of(right)):
                if sign in _OPERATORS:
                    ends = [_OPERATORS[sign](x, y) for x in a for y in b]
                elif sign == "/" and (b.low > 0 or b.high < 0):
                    ends = [x / y for x in a for y in b]
                else:
                    return None
            case _:
                return None
        return None if any(map(isnan, ends)) else Bounds(min(ends), max(ends))

    return of(value)


def point_bounds(
    script: Plan, value: Expression | None, locals_: Mapping[str, Bounds] | None = None
) -> tuple[Bounds, Bounds] | None:
    point = settled(script, value)
    if not isinstance(point, plan.Point):
        return None
    x, y = bounds(script, point.x, locals_), bounds(script, point.y, locals_)
    return (x, y) if x and y else None
