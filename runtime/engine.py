"""A world with the program that it runs: drives the machine, and copies its state."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .housekeeping import DEFAULT_ROOM, collect_garbage, load_program, make_room, new_world, push_jobs
from .lowering import Program
from .lowering.program import key_of
from .machine.enums import Work
from .machine.memory import as_bytes
from .machine.ticks import advance
from .trace import Row, take_events

# What a game has changed, between two ticks.
_GAME = (
    "statics",
    "kinds",
    "heap",
    "coroutines",
    "buckets",
    "wheel",
    "alarms",
    "actors",
    "bodies",
    "bullets",
    "styles",
    "seats",
    "presses",
    "tiles",
    "population",
)
_CODE = (
    "code",
    "operands",
    "functions",
    "blueprints",
    "var_cells",
    "handlers",
    "routines",
    "statuses",
    "effects",
)


@dataclass(frozen=True)
class Snapshot:
    program: Program
    code: dict[str, np.ndarray]  # shared, since the machine never writes to them
    state: bytes
    tables: dict[str, tuple[np.ndarray, int]]  # the rows' bytes, and the first free row

    @property
    def size(self) -> int:
        return sum(rows.nbytes for rows, _ in self.tables.values())


class Engine:
    """Until its owner says otherwise, events and faults go unheard."""

    def __init__(self, program: Program, seed: int, room: int) -> None:
        self.program = program
        self.seed = seed
        self.world = new_world(program, room)
        self.on_events: Callable[[Iterator[Row]], object] = list
        self.on_checksums: Callable[[np.ndarray], object] = len
        self.on_question: Callable[[Engine], object] = lambda _: None  # only if the plan has host words
        self.on_fault: Callable[[], object] = lambda: None

    def launch(self, *functions: int, is_entry: bool = False) -> None:
        """They run in this order, before anything that was launched earlier."""
        keys = [key_of(f"{self.seed} {self.program.functions[function].title}") for function in functions]
        push_jobs(self.world, Work.LAUNCH, functions, keys, detail=is_entry)

    def run_toward(self, tick: int) -> bool:
        """Runs for a few milliseconds, to the end of a tick. True once it is through `tick`, or the game is over."""
        w, state = self.world, self.world.state
        state.last_tick = tick
        while True:
            done = advance(w)
            interrupted = state.cramped or state.fault
            if w.events.space.used:
                self.on_events(take_events(w, self.program))
            if w.checksums.space.used:
                self.on_checksums(w.checksums.rows)
                w.checksums.space.used = 0
            if state.asking:
                self.on_question(self)
            if state.cramped:
                make_room(w)
            if state.fault:
                self.on_fault()
            if not interrupted:
                return done

    def finish_tick(self) -> None:
        self.run_toward(self.world.state.tick)

    @property
    def size(self) -> int:
        """About that of a snapshot."""
        return sum(
            table.space.used * table.array.itemsize for table in map(self.world.tables.__getitem__, _GAME)
        )

    def snapshot(self) -> Snapshot:
        w = self.world
        collect_garbage(w)
        w.bodies.space.used = w.actors.space.used
        tables = {name: (as_bytes(w.tables[name].rows).copy(), w.tables[name].space.free) for name in _GAME}
        return Snapshot(self.program, {name: w.tables[name].array for name in _CODE}, bytes(w.state), tables)  # pyright: ignore[reportArgumentType]

    def twin(self) -> "Engine":
        """A copy that nobody hears."""
        twin = Engine(self.program, self.seed, DEFAULT_ROOM)
        twin.restore(self.snapshot())
        twin.world.state.heard = twin.world.state.checking = 0
        return twin

    def restore(self, snapshot: Snapshot) -> None:
        w = self.world
        self.program = snapshot.program
        load_program(w, snapshot.program, snapshot.code)
        for name, (rows, free) in snapshot.tables.items():
            table = w.tables[name]
            used = len(rows) // table.array.itemsize
            if table.space.capacity < used:
                table.adopt(np.zeros(used, table.array.dtype))
            as_bytes(table.array[:used])[:] = rows
            table.space.used, table.space.free = used, free
        w.header[: len(snapshot.state)] = np.frombuffer(snapshot.state, np.uint8)
        w.grids.array["built"] = w.renewed.array["value"] = 0
        for table in (w.jobs, w.due, w.agenda, w.events, w.loose, w.grid_entries, w.grid_cells):
            table.space.used = 0
        make_room(w)
