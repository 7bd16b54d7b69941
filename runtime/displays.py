"""What a script is showing: HUD values, beams, sounds, shakes, a choice, its results and its board."""

from typing import Any, NamedTuple

import numpy as np

from ..dsl import plan as tree
from ..dsl import words
from ..dsl.controls import FIRE_CONTROLS
from .engine import Engine
from .machine.enums import Rest, Stat, Tag
from .machine.schedule import CHOOSING
from .machine.stats import stat_of
from .trace import shown_arguments, value_text


class Display(NamedTuple):
    """A running `show`, `beam`, `loop`, `shake` or `bloom`."""

    verb: str
    key: int  # the same for as long as it runs
    arguments: dict[str, Any]  # by name, with the defaults filled in


class Question(NamedTuple):
    title: str
    options: list[str]
    waiting: int  # how many more are queued behind it


def _cells(engine: Engine, row: int) -> dict[str, tuple[int, float, float]]:
    """Those of the step that the coroutine rests at."""
    w = engine.world
    co = w.coroutines[row]
    site = engine.program.sites[co.site]
    assert site is not None
    cells = enumerate(site.strand.function.cells, co.frame + 1)
    return {name: w.heap.array[address].item() for address, (owner, name) in cells if owner is site}


def displays(engine: Engine) -> list[Display]:
    """In the order that their coroutines began."""
    w, program = engine.world, engine.program
    if not program.display_rests:
        return []
    rows = w.coroutines.rows
    resting = np.flatnonzero(np.isin(rows["site"], list(program.display_rests)) & (rows["rest"] != Rest.FREE))
    found = []
    for row in resting[np.argsort(rows["serial"][resting])].tolist():
        co, cells = w.coroutines[row], _cells(engine, row)
        word, body = words.VERBS[program.display_rests[co.site]], w.bodies[co.actor]
        values = [cells.get(param.name, (Tag.NOTHING, 0.0, 0.0)) for param in word.params]
        color = int(stat_of(w, co.actor, Stat.COLOR)) if co.actor else None
        found.append(
            Display(word.name, co.key, shown_arguments(w, program, word, values, (body.x, body.y), color))
        )
    return found


def question(engine: Engine) -> Question | None:
    w, program = engine.world, engine.program
    queue = w.buckets[CHOOSING]
    if not queue.first or w.state.outcome:
        return None
    cells = _cells(engine, queue.first)
    tag, _, address = cells["from"]
    count = int(w.heap[int(address)].x) if tag == Tag.LIST else 0
    options = w.heap.array[int(address) + 1 : int(address) + 1 + count].tolist()
    texts = [value_text(w, program, *option) for option in options] or ["Go on"]
    return Question(value_text(w, program, *cells["title"]), texts, queue.count - 1)


def results(engine: Engine) -> dict[str, str]:
    w, program = engine.world, engine.program
    values = {label: w.statics.array[operand].item() for label, operand in program.results.items()}
    return {
        label: value_text(w, program, *value) for label, value in values.items() if value[0] != Tag.NOTHING
    }


def inputs(plan: tree.Plan) -> dict[str, tuple[str, ...]]:
    declared = {
        each.name: each.controls for each in plan.declarations.values() if isinstance(each, tree.Input)
    }
    return {"fire": FIRE_CONTROLS} | declared
