"""What inference learns about how values read, and the Plan that says so outright."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from .. import plan
from ..plan import Expression, Node, parts_of

Tree = TypeVar("Tree")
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
        # The locals that were wanted as a time or an angle.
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
            elif isinstance(value, plan.Number) and not value.unit and self.holds_for_all_calls:
                self.units[id(value)] = _UNITS[type_name]
                self.affected.add(self.key)

    def note_use(self, value: Expression, type_name: str) -> None:
        if isinstance(value, plan.Local):
            self.uses[id(value)] = type_name

    def apply(self, tree: Tree) -> Tree:
        result: Any = tree
        if isinstance(tree, tuple):
            parts = tuple(map(self.apply, tree))
            return result if all(new is old for new, old in zip(parts, tree, strict=True)) else parts  # pyright: ignore[reportReturnType]
        if not isinstance(tree, Node):
            return tree
        changes = {
            name: new
            for name in parts_of(type(tree))
            if (new := self.apply(old := getattr(tree, name))) is not old
        }
        if id(tree) in self.units:
            changes["unit"] = self.units[id(tree)]
        if changes:
            result = replace(tree, **changes)
        if self.shares.get(id(tree)):
            result = plan.HealthShare(result, span=tree.span)
        return result
