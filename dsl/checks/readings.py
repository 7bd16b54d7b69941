"""What inference learns about how values read, and the Plan that says so outright."""

from collections.abc import Iterable
from dataclasses import replace
from math import isfinite
from operator import is_not
from typing import Any, TypeVar

from .. import plan
from ..plan import Expression, Node, parts_of

Tree = TypeVar("Tree")
_BRANCHES = (Node, tuple)
_UNITS = {"time": "s", "angle": "deg"}


class Readings:
    """Nodes are told apart by identity, since equal ones may read differently."""

    def __init__(self) -> None:
        self.shares: dict[int, bool] = {}
        self.units: dict[int, str] = {}
        # The declaration being checked, and all that have something to rewrite.
        self.key = ""
        self.affected: set[str] = set()
        # A unit that follows from one call's arguments need not hold for the next.
        self.holds_for_all_calls = True
        # Each use of a local as a time or an angle.
        self.uses: dict[int, str] = {}

    def note_share(self, value: Expression, is_share: bool) -> bool:
        """Returns whether this agrees with what was noted before."""
        if is_share:
            self.affected.add(self.key)
        return self.shares.setdefault(id(value), is_share) == is_share

    def note_unit(self, values: Iterable[Expression], type_name: str) -> None:
        """The bare numbers among the values stand for times or angles."""
        for value in values:
            if isinstance(value, plan.Range):
                self.note_unit((value.low, value.high), type_name)
            elif self.holds_for_all_calls and _is_bare(value):
                self.units[id(value)] = _UNITS[type_name]
                self.affected.add(self.key)

    def note_use(self, value: Expression, type_name: str) -> None:
        if isinstance(value, plan.Local):
            self.uses[id(value)] = type_name

    def apply(self, tree: Tree) -> Tree:
        """The tree with what was noted written into it. Parts with no note are kept, not copied."""
        result: Any = tree
        if isinstance(tree, tuple):
            parts = [self.apply(part) for part in tree]
            result = tuple(parts) if any(map(is_not, parts, tree)) else tree
        elif id(tree) in self.units:
            result = replace(result, unit=self.units[id(tree)])
        elif isinstance(tree, Node):
            for name in parts_of(type(tree)):
                old = getattr(tree, name)
                if isinstance(old, _BRANCHES) and (new := self.apply(old)) is not old:
                    result = replace(result, **{name: new})
        if self.shares.get(id(tree)):
            result = plan.HealthShare(result, span=result.span)
        return result


def _is_bare(value: Expression) -> bool:
    return isinstance(value, plan.Number) and not value.unit and isfinite(value.value)
