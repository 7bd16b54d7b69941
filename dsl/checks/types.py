"""The types of values, and how they fit and combine."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ..spelling import with_article

# Deeper lists are of unknown type, which also ends the inference of a call that wraps its own argument.
_DEEPEST_LIST = 4

# How a number reads against health:
#   "share"    a percentage, so a share of `max_health`
#   "points"   worked out from a stat, so surely not a share
#   "scaled"   a percentage times a number, which could be either
#   "mixed"    sometimes or partly a percentage
Share = Literal["", "share", "points", "scaled", "mixed"]
# How a range bears on a number: still to be rolled, rolled as a fraction, or worked out from such a roll.
Roll = Literal["", "dice", "rolled", "derived"]
_PLURALS = {"text": "text", "status": "statuses"}
_ROLLS: tuple[Roll, ...] = ("", "derived", "dice", "rolled")


class Type(NamedTuple):
    """`name` is one of `words.TYPES`, a family of choices, or empty when it is not known."""

    name: str
    item: Type | None = None
    share: Share = ""
    roll: Roll = ""
    has_holes: bool = False

    def __str__(self) -> str:
        if self.item and self.item.name:
            return f"a list of {_PLURALS.get(self.item.name, self.item.name + 's')}"
        return "text" if self.name == "text" else with_article(self.name)

    def once_rolled(self) -> Type:
        """The type after a `let`, a `var` or an argument has rolled the dice."""
        if self.item:
            return self._replace(item=self.item.once_rolled())
        return self.with_roll("rolled") if self.roll == "dice" else self

    def with_roll(self, roll: Roll) -> Type:
        return self if roll == self.roll else Type(self.name, self.item, self.share, roll, self.has_holes)


@cache
def plain(name: str) -> Type:
    return Type(name)


UNKNOWN, NUMBER, TIME, ANGLE = map(plain, ("", "number", "time", "angle"))
FLAG, POINT, ACTOR, CROWD = map(plain, ("flag", "point", "actor", "crowd"))
TEXT_WITH_HOLES = Type("text", has_holes=True)
QUANTITIES = ("number", "time", "angle")

_ACCEPTED = {
    "number": ("number",),
    "count": ("number",),
    "amount": ("number",),
    "time": ("time", "number"),
    "angle": ("angle", "number"),
    "quantity": QUANTITIES,
    "flag": ("flag", "actor"),
    "point": ("point", "actor"),
    "crowd": ("crowd", "kind", "actor"),
}


def list_of(item: Type) -> Type:
    depth, inner = 1, item
    while inner.item:
        depth, inner = depth + 1, inner.item
    return Type("list", item if depth <= _DEEPEST_LIST else UNKNOWN)


def fits(found: Type, wanted: str) -> bool:
    if not found.name or wanted == "any":
        return True
    if found.item and wanted in ("points", "crowd"):
        return fits(found.item, "point" if wanted == "points" else "actor")
    if found.item and wanted in ("texts", "board"):
        return fits(found.item, "text")
    return found.name in _ACCEPTED.get(wanted, (wanted,))


def join(one: Type, other: Type) -> Type | None:
    """The type of a value that may be either, or None if they do not go together."""
    if one == other:
        return one
    if not one.name or not other.name:
        return UNKNOWN
    if one.item and other.item:
        item = (
            join(one.item, other.item)
            if one.item.name and other.item.name
            else max(one.item, other.item, key=lambda known: known.name)
        )
        return list_of(item) if item else None
    names = {one.name, other.name}
    if names <= {"number", "time"} or names <= {"number", "angle"}:
        name = other.name if one.name == "number" else one.name
        return Type(
            name,
            share=_either_share(one.share, other.share) if name == "number" else "",
            roll=_ROLLS[max(_ROLLS.index(one.roll), _ROLLS.index(other.roll))],
        )
    if names == {"text"}:
        return TEXT_WITH_HOLES
    if names == {"point", "actor"}:
        return POINT
    return CROWD if fits(one, "crowd") and fits(other, "crowd") else None


def _either_share(one: Share, other: Share) -> Share:
    if one == other:
        return one
    if {one, other} == {"", "points"}:
        return "points"
    return "scaled" if "scaled" in (one, other) else "mixed"


@lru_cache(maxsize=1024)
def arithmetic(operator: str, left: Type, right: Type) -> Type | None:
    """The type of `left operator right`, or None if that means nothing."""
    if not left.name or not right.name:
        known = left if left.name else right
        return UNKNOWN if fits(known, "quantity") or fits(known, "point") else None
    if fits(left, "point") or fits(right, "point"):
        if operator in ("+", "-"):
            return POINT if fits(left, "point") and fits(right, "point") else None
        point, factor = (right, left) if operator == "*" and fits(right, "point") else (left, right)
        # A velocity times a time is a distance.
        return POINT if operator != "mod" and fits(point, "point") and fits(factor, "time") else None
    if left.name not in QUANTITIES or right.name not in QUANTITIES:
        return None
    rolls = (left.roll, right.roll)
    roll = "dice" if "dice" in rolls else "derived" if any(rolls) else ""
    if operator in ("+", "-", "mod"):
        joined = join(left, right)
        if joined and joined.share == "scaled" and "" in (left.share, right.share):
            joined = joined._replace(share="mixed")  # as `1 + 15% * rank` is: a factor, once it multiplies
        return joined and joined.with_roll(roll)
    # Rates are plain numbers, so a product with a time may be a time, a distance or an angle. A plain
    # number fits all three.
    angles = (left.name == "angle") + (right.name == "angle") * (1 if operator == "*" else -1)
    if angles == 2:
        return None
    if angles == 1 and (operator == "*" or right.name == "number"):
        return ANGLE.with_roll(roll)
    return Type("number", share=_product_share(operator, left.share, right.share), roll=roll)


def _product_share(operator: str, left: Share, right: Share) -> Share:
    if "points" in (left, right):
        return "" if operator == "/" and right == "points" else "points"
    if operator == "/":
        return left if not right and left != "mixed" else ""
    return "scaled" if {left, right} & {"share", "scaled"} else ""
