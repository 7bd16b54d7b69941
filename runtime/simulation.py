"""A game in progress, with no window."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

import numpy as np

from ..dsl import plan as tree
from ..dsl import words
from ..dsl.diagnostics import Diagnostic, ScriptError
from ..dsl.source import Span
from .digest import digest
from .entry import choose_entry
from .faults import describe_fault, fault_span
from .housekeeping import DEFAULT_ROOM, fit_to_population, make_room, new_world
from .lowering import lower
from .lowering.program import key_of
from .machine.enums import Outcome, Rest, Role, Work
from .machine.readouts import list_sprites, take_census
from .machine.ticks import advance
from .trace import EVENTS, Row, heard_mask, new_row, plain_name, take_events

Player = Literal["bot", "idle", "none", "human"]
Listener = Callable[[Row], object]

_CENSUS = ("id", "x", "y", "health", "max_health", "speed", "heading", "size")


class Simulation:
    """Stands at tick 0, having run the entry up to its first wait.

    A run-time error raises ScriptError. With `keep_going` it is added to `faults` instead, once for each
    place. Either way it stops only its own coroutine, and `step` may be called again. `room` is how many
    rows the tables start with; it changes no result.
    """

    def __init__(
        self,
        plan: tree.Plan,
        seed: int = 1,
        player: Player = "bot",
        entry: str | None = None,
        *,
        keep_going: bool = False,
        listener: Listener | None = None,
        only: Collection[str] | None = None,
        room: int = DEFAULT_ROOM,
    ) -> None:
        if player not in ("bot", "idle", "none", "human"):
            raise ValueError(f'player is "bot", "idle", "none" or "human", not {player!r}')
        entry_key = choose_entry(plan, entry)
        self.seed = seed
        self.faults: list[Diagnostic] = []
        self._keep_going = keep_going
        self._faulted: set[tuple[int, Span]] = set()
        self._program = program = lower(plan)
        self._world = w = new_world(program, room)
        self.listen(listener, only)
        w.state.bot = player == "bot"

        first = w.routines[program.symbols.routines[entry_key]].function if entry_key else program.main
        players = [] if player == "none" else [program.spawn_players]
        for function in reversed(
            [program.set_constants, program.set_arena, program.set_vars, *players, first]
        ):
            job = w.jobs[w.jobs.space.used]
            w.jobs.space.used += 1
            job.work, job.subject, job.detail = Work.LAUNCH, function, function == first
            job.stamp = key_of(f"{seed} {program.functions[function].title}")
        self._run_through(0)

    def step(self, ticks: int = 1) -> None:
        """Stops early at a victory or a defeat."""
        if ticks < 0:
            raise ValueError("step goes forward only")
        self._run_through(min(self.tick + ticks, 1 << 40))

    def _run_through(self, tick: int) -> None:
        w, state = self._world, self._world.state
        state.last_tick, was_over, done = tick, state.outcome, False
        while not done:
            done = advance(w)
            if w.events.space.used:
                self._tell(take_events(w, self._program))
            if state.cramped:
                make_room(w)
            if state.fault:
                self._report_fault()
        if self.outcome and not was_over and self.outcome in self._only:
            self._tell([new_row(self.tick, self.outcome)])

    def _tell(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if self._listener:
                self._listener(row)

    def _report_fault(self) -> None:
        w, program = self._world, self._program
        if not self._keep_going:
            raise ScriptError([describe_fault(w, program)])
        place = (w.state.fault, fault_span(w, program))
        if place not in self._faulted:
            self._faulted.add(place)
            self.faults.append(describe_fault(w, program))

    def listen(self, listener: Listener | None, only: Collection[str] | None = None) -> None:
        """Hands each row of the trace to `listener`, in place of any earlier one.

        `only` names the events wanted; "impact" means the despawns on a hit.
        """
        if only is not None and not EVENTS.issuperset(only):
            raise ValueError(f"no such event: {', '.join(sorted(set(only) - EVENTS))}")
        self._listener, self._only = listener, EVENTS if only is None else frozenset(only)
        self._world.state.heard = heard_mask(self._only) if listener else 0

    def steer(self, dx: float, dy: float, buttons: Iterable[str] = ()) -> None:
        """Sets the first player's input until the next call. `dx` and `dy` run from -1 to 1."""
        if not (abs(dx) <= 1 and abs(dy) <= 1):
            raise ValueError("dx and dy run from -1 to 1")
        seat = self._world.seats[0]
        seat.dx, seat.dy = dx, dy
        seat.buttons = sum({1 << words.CHOICES["button"].index(button) for button in buttons})

    @property
    def plan(self) -> tree.Plan:
        return self._program.plan

    @property
    def tick(self) -> int:
        return self._world.state.tick

    @property
    def time(self) -> float:
        return self.tick / words.TICKS_PER_SECOND

    @property
    def outcome(self) -> str | None:
        """None, "victory" or "defeat"."""
        outcome = self._world.state.outcome
        return Outcome(outcome).name.lower() if outcome else None

    @property
    def lives(self) -> int | None:
        """None if they cannot run out."""
        state = self._world.state
        return int(min(state.lives, 1e15)) if state.lives_count else None

    @property
    def round(self) -> int:
        return self._world.state.round

    @property
    def view(self) -> tuple[float, float, float, float]:
        """The left, bottom, width and height of what is in view."""
        state = self._world.state
        return state.left, state.bottom, state.width, state.height

    def routines(self) -> list[tuple[str, str]]:
        """The form and name of each that is running, in the order that they began."""
        rows = self._world.coroutines.rows
        rows = rows[np.flatnonzero(rows["routine"])]
        rows = rows[rows["rest"] != Rest.FREE]
        return [
            self._program.routine_titles[number]
            for number in rows["routine"][np.argsort(rows["serial"])].tolist()
        ]

    def actors(self, kind: str | None = None) -> np.recarray:
        """Those of a kind and of the kinds that extend it, or all of them; oldest first."""
        w, kinds = self._world, self._program.symbols.kinds
        fit_to_population(w, w.census)
        rows = w.census.array[: take_census(w)]
        if kind is not None:
            rows = rows[np.isin(rows["kind"], self._family(kind))]
        order = np.argsort(rows["id"], kind="stable")
        numbers = rows["kind"][order]
        names = np.array(["", *map(plain_name, kinds.numbers)])
        roles = np.array([role.name.lower() for role in Role])[w.blueprints.array["role"]]
        columns = {name: rows[name][order] for name in _CENSUS} | {
            "kind": names[numbers],
            "role": roles[numbers],
        }
        return np.rec.fromarrays(list(columns.values()), names=list(columns))

    def _family(self, name: str) -> list[int]:
        plan, kinds = self.plan, self._program.symbols.kinds
        key = name if name in plan.declarations else tree.LIBRARY_PREFIX + name
        if not isinstance(plan.declarations.get(key), tree.Kind):
            raise ValueError(f"the script has no kind called {name!r}")
        return [
            kinds[each.key]
            for each in plan.declarations.values()
            if isinstance(each, tree.Kind)
            and any(ancestor.key == key for ancestor in plan.ancestry(each.key))
        ]

    def sprites(self) -> np.ndarray:
        """A `machine.records.Sprite` for each actor, to draw from. The next call overwrites them."""
        fit_to_population(self._world, self._world.sprites)
        return self._world.sprites.array[: list_sprites(self._world)]

    def digest(self) -> str:
        """A hash of the world. The script's text has no part in it."""
        return digest(self._world, self._program)
