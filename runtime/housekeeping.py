"""What kernels cannot do for themselves: make a world, load a program into it, and grow its tables."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .lowering import Program
from .machine.enums import Phase, Role, Work
from .machine.glances import MAP_SIDE
from .machine.grid import LAYERS, RUN
from .machine.jit import load_kernels
from .machine.limits import BUTTONS, MAX_PLAYERS, MAX_VALUES, NEVER, TICK
from .machine.memory import Table
from .machine.records import DRAFT
from .machine.schedule import BUCKETS
from .machine.timers import CHUNK, WHEEL_SIZE
from .machine.values import collect
from .machine.world import World

# The most rows that one instruction or job takes without asking first.
_HEADROOM = {
    "coroutines": 4,
    "actors": 1,
    "bullets": 1,
    "styles": 1,
    "jobs": 12,
    "agenda": 8,
    "events": 4,
    "checksums": 1,
    "due": 1,
    "alarms": 6 * CHUNK,
    "found": 1,
}
_BLOCKS_AT_ONCE = 3
_CELLS_PER_ROOM = 32

DEFAULT_ROOM = 512


def new_world(program: Program, room: int) -> World:
    """Tables start with `room` rows to spare."""
    w = World()
    load_kernels(w)
    for table, rows in (
        (w.buckets, BUCKETS),
        (w.wheel, WHEEL_SIZE),
        (w.seats, MAX_PLAYERS),
        (w.presses, MAX_PLAYERS * BUTTONS),
        (w.population, len(Role)),
        (w.grids, LAYERS),
        (w.danger_map, MAP_SIDE * MAP_SIDE),
    ):
        table.resize(rows)
        table.space.used = rows
    w.coroutines.space.used = w.heap.space.used = w.alarms.space.used = w.styles.space.used = 1
    w.actors.space.used = DRAFT + 1
    for name, headroom in _HEADROOM.items():
        table = w.tables[name]
        table.space.headroom = headroom
        table.resize(table.space.used + headroom + room)
    load_program(w, program, program.tables())
    w.heap.resize(1 + w.heap.space.headroom + room * _CELLS_PER_ROOM)
    _fit_side_tables(w)
    w.state.phase, w.state.moved_at, w.state.time_limit = Phase.MOVE, -TICK, NEVER
    return w


def load_program(w: World, program: Program, tables: dict[str, np.ndarray]) -> None:
    for name, array in tables.items():
        w.tables[name].adopt(array)
        w.tables[name].space.used = len(array)
    w.state.var_names, w.state.lifespan_function = program.symbols.vars.size, program.lifespan
    w.state.columns, w.state.rows = (len(program.board[0]), len(program.board)) if program.board else (0, 0)
    w.glance_until.array["value"] = 0
    w.state.has_routes, w.state.flooded_from, w.state.aims = 0, 0, program.reads_pointer
    w.heap.space.headroom = _BLOCKS_AT_ONCE * (max(program.largest_block, 3) + 1)


def _fit_side_tables(w: World) -> None:
    slots = w.actors.space.capacity
    sizes = (
        (w.bodies, slots),
        (w.spans, slots),
        (w.found, slots + 1),
        (w.loose, slots),
        (w.unfiled, slots),
        (w.filed, slots),
        (w.unsure, slots + 2 * RUN),
        (w.renewed, slots),
        (w.unsorted, w.due.space.capacity),
        (w.bins, w.due.space.capacity),
        *(
            (table, (w.bullets.space.capacity | 7) + 1)
            for name, table in w.tables.items()
            if name.startswith("glance_")
        ),
    )
    for table, rows in (*sizes, (w.grid_entries, LAYERS * slots), (w.grid_cells, LAYERS * (2 * slots + 2))):
        if table.space.capacity < rows:
            table.resize(rows)
    w.suspect_words.adopt(w.glance_suspect.array.view(w.suspect_words.array.dtype))


def _needed(table: Table[Any]) -> int:
    return table.space.used + table.space.headroom + table.space.wanted


def collect_garbage(w: World, growth: int = 0) -> None:
    """`growth` is the most cells that `layouts` may add."""
    spare, cells = w.old_heap.array, max(w.heap.space.capacity, w.heap.space.used + growth)
    w.old_heap.adopt(w.heap.array)
    w.heap.adopt(spare if len(spare) == cells else np.empty(cells, spare.dtype))
    w.heap.array[0] = w.old_heap.array[0]
    w.heap.space.used = 1
    collect(w)
    w.state.heap_full = w.heap.space.used > MAX_VALUES
    # A collection visits every coroutine and actor, so leave room for more garbage than that.
    roomy = 2 * _needed(w.heap) + w.coroutines.space.used + w.actors.space.used
    if w.heap.space.capacity < roomy:
        w.heap.resize(roomy * 3 // 2)


def make_room(w: World) -> None:
    if _needed(w.heap) > w.heap.space.capacity:
        collect_garbage(w)
    w.heap.space.wanted = 0
    for name in _HEADROOM:
        table = w.tables[name]
        if _needed(table) > table.space.capacity:
            table.resize(2 * _needed(table))
        table.space.wanted = 0
    _fit_side_tables(w)
    w.state.cramped = 0


def push_jobs(w: World, work: Work, subjects: ArrayLike, stamps: ArrayLike, **fields: ArrayLike) -> None:
    """They will be done in this order, before any that were pushed earlier."""
    columns = {"work": work, "subject": subjects, "stamp": stamps, **fields}
    jobs = np.zeros(np.broadcast(*columns.values()).size, w.jobs.array.dtype)
    for name, column in columns.items():
        jobs[name] = column
    space = w.jobs.space
    if space.capacity < space.used + len(jobs) + space.headroom:
        w.jobs.resize(2 * (space.used + len(jobs) + space.headroom))
    w.jobs.array[space.used : space.used + len(jobs)] = jobs[::-1]
    space.used += len(jobs)


def fit_to_population(w: World, table: Table[Any]) -> None:
    """Makes room for a row for each actor and bullet."""
    rows = w.actors.space.used + w.bullets.space.used
    if table.space.capacity < rows:
        table.adopt(np.empty(2 * rows, table.array.dtype))
