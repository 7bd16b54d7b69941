"""Copies what was resolved in one version of a file to its place in the next."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from ..plan import Node, branches_of, parts_of
from ..source import NOWHERE, Source, Span
from .context import Facts, Reference, Use

Moved = TypeVar("Moved", bound=Node)
_put_span = vars(Node)["span"].__set__


class Move:
    """To this source, and this many lines down."""

    def __init__(self, source: Source, lines: int) -> None:
        self._source, self._lines = source, lines

    def facts(self, facts: Facts) -> Facts:
        return Facts(
            {trait: Use(self._span(span), what, hint) for trait, (span, what, hint) in facts.traits.items()},
            [Reference(key, self._span(span), bans, within) for key, span, bans, within in facts.references],
            facts.assets,
        )

    def node(self, node: Moved) -> Moved:
        """Slot by slot, which is quicker than a frozen class's `__init__`."""
        twin = object.__new__(type(node))
        for name, is_branch, put in _slots_of(type(node)):
            part = getattr(node, name)
            put(twin, self._part(part) if is_branch and part else part)
        _put_span(twin, self._span(node.span))
        return twin

    def _part(self, part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple([each if type(each) is str else self._part(each) for each in part])
        return self.node(part)

    def _span(self, span: Span) -> Span:
        if span is NOWHERE:
            return span
        _, line, column, end_line, end_column = span
        return tuple.__new__(
            Span, (self._source, line + self._lines, column, end_line + self._lines, end_column)
        )


@cache
def _slots_of(node_class: type[Node]) -> list[tuple[str, bool, Callable[[Node, object], None]]]:
    branches = branches_of(node_class)
    return [(name, name in branches, getattr(node_class, name).__set__) for name in parts_of(node_class)]
