"""Moves frames, actors' blocks and vars into the shapes that the new program gives them."""

from collections.abc import Iterable

import numpy as np

from ...dsl import plan as tree
from ..housekeeping import collect_garbage
from ..lowering.sites import FunctionInfo
from ..machine.world import World
from .matching import Matching


def _frame_sources(matching: Matching, old: FunctionInfo, new: FunctionInfo) -> list[int]:
    cells = {
        (owner and matching.site(owner), name): cell
        for cell, (owner, name) in enumerate(old.cells, 1)
        if owner is None or matching.site(owner)
    }
    return [cells.get(identity, 0) for identity in new.cells]


def _block_sources(matching: Matching, old_kind: int, kind: int) -> list[int]:
    cells = {
        (handler and matching.function(handler), name): cell
        for cell, (handler, name) in enumerate(matching.old.kind_info[old_kind].cells, 1)
        if handler is None or matching.function(handler)
    }
    return [cells.get(identity, 0) for identity in matching.new.kind_info[kind].cells]


def relayout(w: World, matching: Matching, running: Iterable[FunctionInfo], kinds: dict[int, int]) -> None:
    """`kinds` says what each kind that survives has become. The new program is already loaded."""
    old = matching.old
    first = old.symbols.kinds.size
    layouts, sources = np.zeros(first + len(old.functions), w.layouts.array.dtype), [0]

    growths = [0]

    def add(header: int, new_header: int, size: int, cells: list[int]) -> None:
        growths.append(len(cells) - size + (header < 0 and size == 0 < len(cells)))  # an actor's first block
        layouts[first + header] = (new_header, len(cells), len(sources))
        sources.extend(cells)

    dice = (each for each in old.functions if each.parent and each is not each.parent.detached)
    for function in {*running, *dice}:
        if new := matching.function(function):
            add(function.number, new.number, len(function.cells), _frame_sources(matching, function, new))
    for old_kind, kind in kinds.items():
        add(-old_kind, -kind, len(old.kind_info[old_kind].cells), _block_sources(matching, old_kind, kind))
    w.layouts.adopt(layouts)
    w.cell_sources.adopt(np.array(sources, np.int32).view(w.cell_sources.array.dtype))
    w.layouts.space.used, w.state.first_layout = len(layouts), first
    collect_garbage(w, growth=(w.coroutines.space.used + w.actors.space.used) * max(growths))
    w.layouts.space.used = 0


def _form(value: tree.Expression) -> type | None:
    """The type that an expression plainly has."""
    return (
        type(value)
        if isinstance(value, tree.Number | tree.Flag | tree.Point | tree.Text | tree.ListOf)
        else None
    )


def keep_vars(w: World, matching: Matching, old_statics: np.ndarray) -> list[str]:
    """Copies the vars that keep their values, and gives their keys. One that is now of another type does not."""
    old, new = matching.old, matching.new
    for label in old.results.keys() & new.results.keys():
        w.statics.array[new.results[label]] = old_statics[old.results[label]]
    kept = []
    for key, variable in new.plan.declarations.items():
        before = old.plan.declarations.get(key)
        if (
            isinstance(variable, tree.Variable)
            and isinstance(before, tree.Variable)
            and variable.form == before.form == "var"
        ):
            forms = {_form(before.value), _form(variable.value)}
            if len(forms) == 1 or None in forms:
                w.statics.array[new.globals[key]] = old_statics[old.globals[key]]
                kept.append(key)
    return kept
