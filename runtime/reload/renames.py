"""Which declarations that are gone have only been given another name."""

from collections.abc import Callable
from copy import copy
from typing import Any

from ...dsl import plan as tree
from ..lowering import Program

_LIKE_ENOUGH = 0.5


class Likeness:
    """From 0 to 1: the share of their parts that two nodes have in common."""

    def __init__(self) -> None:
        self._parts: dict[int, frozenset[tree.Node]] = {}

    def __call__(self, first: Any, second: Any) -> float:
        for node in (first, second):
            if id(node) not in self._parts:
                self._parts[id(node)] = frozenset(tree.walk(node)) - {node}
        ours, theirs = self._parts[id(first)], self._parts[id(second)]
        return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1.0


def _sort_of(declaration: tree.Declaration) -> object:
    return declaration.role if isinstance(declaration, tree.Kind) else type(declaration)


def renames(old: tree.Plan, new: tree.Plan, among: Callable[[tree.Declaration], bool]) -> dict[str, str]:
    """The new key of each, by its old one."""
    added = [each for key, each in new.declarations.items() if key not in old.declarations]
    likeness, found = Likeness(), {}
    for key, gone in old.declarations.items():
        if key not in new.declarations and among(gone):
            scores = {likeness(gone, each): each for each in added if _sort_of(each) == _sort_of(gone)}
            if scores and max(scores) >= _LIKE_ENOUGH:
                found[key] = scores[max(scores)].key
                added.remove(scores[max(scores)])
    return found


def with_kinds_renamed(earlier: Program, plan: tree.Plan) -> Program:
    """To lower the plan after. A renamed kind keeps its number, which actors and values hold."""
    renamed = renames(earlier.plan, plan, lambda each: isinstance(each, tree.Kind))
    if not renamed:
        return earlier
    program = copy(earlier)
    program.symbols = earlier.symbols.copy()
    kinds = program.symbols.kinds
    for before, after in renamed.items():
        number = kinds.numbers[after] = kinds.numbers.pop(before)
        kinds.names[number - 1] = after
    return program
