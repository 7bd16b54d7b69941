"""A game in progress, with no window."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from time import perf_counter
from typing import Literal

import numpy as np

from ..dsl import plan as tree
from ..dsl import words
from ..dsl.diagnostics import Diagnostic, ScriptError
from ..dsl.source import Span
from . import readings
from .digest import digest
from .displays import Display, Question, displays, inputs, question, results
from .engine import Engine
from .entry import choose_entry
from .faults import describe_fault, fault_code, fault_span, stopped_for_good
from .history import DEFAULT_HISTORY_BYTES, History, Mark, Reload, Stoppage
from .host import Host
from .host_calls import HostCalls
from .housekeeping import DEFAULT_ROOM
from .inputs import (
    Aim,
    Autopilot,
    Choose,
    Hurt,
    Input,
    Pause,
    Place,
    Send,
    Steer,
    apply_input,
    check_input,
    is_news,
)
from .lowering import lower
from .machine.enums import Defeat, Fault, Outcome
from .machine.limits import NEVER, SECOND
from .reload import Prepared, ReloadReport, migrate, prepare
from .trace import EVENTS, Row, ending_row, heard_mask

Player = Literal["bot", "idle", "none", "human"]
Listener = Callable[[Row], object]

_LAST_TICK = 1 << 40
_MOST_STOPPAGES = 10_000
_MARKS = heard_mask(["begin"])


class Simulation:
    """Stands at tick 0, having run the entry up to its first wait.

    A run-time error raises ScriptError. With `keep_going` it is added to `faults` instead, once for each
    place. Either way it stops only its own coroutine, and the game may go on. `history_bytes` caps the
    keyframes that make `seek` quick, and `room` is how many rows the tables start with; neither changes
    any result. Of one tick's rows, the listener gets only the first `most_heard`.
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
        history_bytes: int = DEFAULT_HISTORY_BYTES,
        checksums: bool = False,
        host: Host | None = None,
        room: int = DEFAULT_ROOM,
        most_heard: float = inf,
    ) -> None:
        if player not in ("bot", "idle", "none", "human"):
            raise ValueError(f'player is "bot", "idle", "none" or "human", not {player!r}')
        self.host = host or Host()
        self._check_words(plan)
        self._host_calls = HostCalls(self.host)
        self._is_running = False
        self.first_plan, self.seed, self.entry = plan, seed, entry
        self.player: Player = player
        self.faults: list[Diagnostic] = []
        self.history = History(history_bytes)
        self._keep_going, self._room, self._checking = keep_going, room, checksums
        self._faulted: set[tuple[int, Span]] = set()
        self._is_muted = self._is_reloading = False
        self._most_heard, self._rows_heard, self._heard_tick = most_heard, 0, -1
        self._start()
        self.listen(listener, only)
        self.step(0)

    def _check_words(self, plan: tree.Plan) -> None:
        if missing := plan.host_words.keys() - self.host.callables.keys():
            raise ValueError(f"the plan needs a host that has {', '.join(sorted(missing))}")

    def _start(self) -> None:
        """Sets up a new world, with tick 0 still to run."""
        entry, program = choose_entry(self.first_plan, self.entry), lower(self.first_plan)
        self.engine = engine = Engine(program, self.seed, self._room)
        engine.on_events, engine.on_fault = self._hear, self._report_fault
        engine.on_checksums, engine.on_question = self.history.note_checksums, self._host_calls.answer
        engine.world.state.bot, engine.world.state.human = self.player == "bot", self.player == "human"
        engine.launch(program.named[entry] if entry else program.main, is_entry=True)
        players = [] if self.player == "none" else [program.spawn_players]
        engine.launch(program.set_constants, program.set_vars, *players)
        self._applied = 0  # how many of history's changes the world has had
        self.history.work = 0.0

    def step(self, ticks: int = 1) -> None:
        """Stops early at the outcome, or a `question`. After a seek back it plays again what was played."""
        if ticks < 0:
            raise ValueError("step goes forward only: use seek")
        was_over = self.outcome
        self._play_to(min(self.tick + ticks, _LAST_TICK))
        if self._listener and self.outcome and not was_over and self.outcome in self._only:
            self._listener(ending_row(self.tick, self.outcome, self.defeat_reason))

    def seek(self, tick: int) -> None:
        """Goes back or forth to the end of a tick, with its inputs and reloads. The listener hears nothing."""
        if tick < 0:
            raise ValueError("the first tick is 0")
        self._check_idle()
        keyframe = self.history.keyframe_before(tick)
        if keyframe and (tick < self.tick or keyframe.tick > self.tick):
            self.engine.restore(keyframe.snapshot)
            self._applied, self.history.work = keyframe.applied, keyframe.work
        elif tick < self.tick:
            self._start()
        self._is_muted = True
        try:
            self._play_to(min(tick, _LAST_TICK))
        finally:
            self._is_muted, self.engine.world.state.heard = False, self._heard

    def _play_to(self, tick: int) -> None:
        self._check_idle()
        self._is_running = True
        try:
            self._run_changes_to(tick)
        finally:
            self._is_running = False

    def _check_idle(self) -> None:
        if self._is_running:
            raise RuntimeError(
                "a listener or a host's word cannot change the game: wait until `step` returns"
            )

    def _run_changes_to(self, tick: int) -> None:
        history, state = self.history, self.engine.world.state
        while True:
            state.heard, state.checking = _MARKS if self._is_muted else self._heard, self._checking
            self._rows_heard = 0
            change = history.changes[self._applied] if self._applied < len(history.changes) else None
            began = perf_counter()
            is_there = self.engine.run_toward(min(tick, change.tick) if change else tick)
            history.end = max(history.end, state.tick)
            history.worked(perf_counter() - began, self.engine, self._applied)
            if isinstance(change, Reload) and change.tick == state.tick:
                self._reload(change, None)
            elif change and not isinstance(change, Reload) and change.tick == state.tick:
                self._applied += 1
                apply_input(self.engine, change)
            elif (
                is_there and state.tick < tick and not state.outcome and (change or state.tick < history.end)
            ):
                # An edited script asks a question where the first did not.
                apply_input(self.engine, Choose(state.tick, 0))
            elif is_there:
                return

    def _reload(self, change: Reload, prepared: Prepared | None) -> ReloadReport:
        self._applied += 1
        keep_going = self._keep_going
        if prepared is None or prepared.earlier is not self.engine.program:
            prepared = self.prepare(change.plan)
        self.faults, self._faulted, self._keep_going = [], set(), True  # a reload cannot stop halfway
        report = migrate(self.engine, prepared.program, self.entry)
        self._keep_going = keep_going
        self.history.reloaded(self.tick)
        return report

    def branch(self) -> None:
        """After a seek back, forgets the inputs and reloads that came later. `steer` and `reload` do so too."""
        self._finish_tick()
        self.history.cut(self.tick, self._applied)
        self._host_calls.cut(self.engine.world.state.host_calls)

    def _finish_tick(self) -> None:
        """An exception may have left it halfway."""
        self._check_idle()
        if self.engine.world.jobs.space.used or self.engine.world.state.fault:
            self.step(0)

    def _give(self, given: Input) -> None:
        check_input(given)
        self.branch()
        if is_news(self.engine, given):
            self.history.changes.append(given)
            self.step(0)

    def steer(self, dx: float, dy: float, buttons: Iterable[str] = (), seat: int = 0) -> None:
        """Sets a player's input until the next call. `dx` and `dy` run from -1 to 1."""
        held, known = tuple(sorted(set(buttons))), self.engine.program.symbols.buttons.numbers
        if unknown := [button for button in held if button not in known]:
            raise ValueError(f"there is no button {unknown[0]!r}; there are: {', '.join(self.inputs)}")
        self._give(Steer(self.tick, float(dx), float(dy), held, seat))

    def aim(self, x: float, y: float, seat: int = 0) -> None:
        """Puts a player's `pointer` this far from the bottom left of the view."""
        self._give(Aim(self.tick, float(x), float(y), seat))

    def choose(self, option: int) -> None:
        """Answers the `question`, counting from 0."""
        asked = self.question
        if asked is None or not 0 <= option < len(asked.options):
            raise ValueError(f"there is no option {option} to choose")
        self._give(Choose(self.tick, option))

    def pause(self, on: bool) -> None:
        """Sends the script the signal `pause`, or `resume`."""
        self._give(Pause(self.tick, on))

    def autopilot(self, on: bool) -> None:
        """Hands the players to the bot, or takes them back."""
        self._give(Autopilot(self.tick, on))

    def move_player(self, x: float, y: float, seat: int = 0) -> None:
        """Puts a player there at once, for a program that moves it itself."""
        self._give(Place(self.tick, float(x), float(y), seat))

    def hurt(self, actor: int, amount: float) -> None:
        """Deals a hit to the actor with this id, if it is still there."""
        self._give(Hurt(self.tick, int(actor), float(amount)))

    def signal(self, name: str, value: float = 0) -> None:
        """Sends everyone one of the host's signals."""
        if name not in self.host.signals:
            raise ValueError(f"declare it first: Host(signals=[{name!r}])")
        self._give(Send(self.tick, name, float(value)))

    def prepare(self, plan: tree.Plan) -> Prepared:
        """Does the slow part of `reload`, on any thread. Raises ScriptError if a const cannot be worked out."""
        self._check_words(plan)
        return prepare(self.engine.program, plan)

    def reload(self, plan: tree.Plan | Prepared) -> ReloadReport:
        """Moves the game onto an edited script, and keeps the fight."""
        prepared = plan if isinstance(plan, Prepared) else self.prepare(plan)
        self.branch()
        change = Reload(self.tick, prepared.program.plan)
        self.history.changes.append(change)
        self.history.marks.append(Mark(self.tick, "reload", ""))
        self._is_reloading = True
        report = self._reload(change, prepared)
        self._is_reloading = False
        if self.faults and not self._keep_going:
            raise ScriptError(self.faults)
        return report

    def fresh(self, plan: tree.Plan) -> "Simulation":
        """A new game of this plan at tick 0, whose history already has this one's inputs: `seek` plays them."""
        twin = Simulation(
            plan,
            self.seed,
            self.player,
            self.entry,
            keep_going=self._keep_going,
            history_bytes=self.history.most_bytes,
            most_heard=self._most_heard,
            checksums=self._checking,
            host=self.host,
        )
        twin.history.changes += [change for change in self.history.changes if not isinstance(change, Reload)]
        return twin

    def copy(self) -> "Simulation":
        """This game at tick 0, with all its history, reloads included: `seek` plays it."""
        twin = self.fresh(self.first_plan)
        twin.history = self.history.copy()
        return twin

    def listen(self, listener: Listener | None, only: Collection[str] | None = None) -> None:
        """Hands each row of the trace to `listener`, in place of any earlier one.

        `only` names the events wanted; "impact" means the despawns on a hit.
        """
        if only is not None and not EVENTS.issuperset(only):
            raise ValueError(f"no such event: {', '.join(sorted(set(only) - EVENTS))}")
        self._listener, self._only = listener, EVENTS if only is None else frozenset(only)
        self.engine.world.state.heard = self._heard = heard_mask(self._only if listener else ()) | _MARKS

    def _hear(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._rows_heard = self._rows_heard + 1 if row["tick"] == self._heard_tick else 1
            self._heard_tick = row["tick"]
            if self._rows_heard > self._most_heard:
                self.engine.world.state.heard = 0  # until the machine next comes to the end of a tick
                continue
            is_begin = row["event"] == "begin"
            if is_begin and (row["tick"] > self.history.end or self._is_reloading):
                self.history.mark(Mark(row["tick"], row["form"], row["name"]))
            if self._listener and not self._is_muted and (not is_begin or "begin" in self._only):
                self._listener(row)

    def _report_fault(self) -> None:
        w, program = self.engine.world, self.engine.program
        if not self._keep_going:
            if w.state.tick <= self.history.end and self._is_muted:
                return  # it was raised when this tick was first played
            raise ScriptError([describe_fault(w, program)])
        if w.state.fault == Fault.TOO_MANY_STEPS and w.state.overloaded and self.faults:
            return  # it only follows from an earlier error in this tick
        stoppages = self.history.stoppages
        if len(stoppages) < _MOST_STOPPAGES and (actor := stopped_for_good(w, program)) is not None:
            stoppages.setdefault((actor, fault_code(w)), Stoppage(self.tick, actor, fault_code(w)))
        place = (w.state.fault, fault_span(w, program))
        if place not in self._faulted:
            self._faulted.add(place)
            self.faults.append(describe_fault(w, program))

    @property
    def plan(self) -> tree.Plan:
        return self.engine.program.plan

    @property
    def tick(self) -> int:
        return self.engine.world.state.tick

    @property
    def time(self) -> float:
        return self.tick / words.TICKS_PER_SECOND

    @property
    def outcome(self) -> str | None:
        """None, "victory" or "defeat"."""
        outcome = self.engine.world.state.outcome
        return Outcome(outcome).name.lower() if outcome else None

    @property
    def defeat_reason(self) -> str | None:
        """None, "player", "lives", "time_limit" or "script"."""
        defeat = self.engine.world.state.defeat
        return Defeat(defeat).name.lower() if defeat else None

    @property
    def time_left(self) -> float | None:
        """None if there is no time limit."""
        limit = self.engine.world.state.time_limit
        return max(limit / SECOND - self.time, 0.0) if limit < NEVER else None

    @property
    def lives(self) -> int | None:
        """None if they cannot run out."""
        state = self.engine.world.state
        return int(min(state.lives, 1e15)) if state.first_lives else None

    @property
    def round(self) -> int:
        return self.engine.world.state.round

    @property
    def kills(self) -> int:
        """How many enemies have died."""
        return self.engine.world.state.kills

    @property
    def view(self) -> tuple[float, float, float, float]:
        """The left, bottom, width and height of what is in view."""
        state = self.engine.world.state
        return state.left, state.bottom, state.width, state.height

    @property
    def inputs(self) -> dict[str, tuple[str, ...]]:
        """The script's buttons, with the controls that each has by default."""
        return inputs(self.plan)

    @property
    def question(self) -> Question | None:
        """The `choose` that a human player has to answer before the game goes on."""
        return question(self.engine)

    def displays(self) -> list[Display]:
        return displays(self.engine)

    def results(self) -> dict[str, str]:
        """What the script has set with `result`, by label."""
        return results(self.engine)

    def routines(self) -> list[tuple[str, str]]:
        """The form and name of each that is running, in the order that they began."""
        return readings.routines(self.engine)

    def actors(self, kind: str | None = None) -> np.recarray:
        """Those of a kind and of the kinds that extend it, or all of them; oldest first."""
        return readings.actors(self.engine, kind)

    def players(self) -> np.recarray:
        """As `actors`, without looking through the rest."""
        return readings.players(self.engine)

    def foresee(self, ticks: int, every: int = 1) -> np.recarray:
        """The tick, id, x, y, size and color of each actor, now and then every so often, if nobody steers."""
        self._finish_tick()
        return readings.future(self.engine, ticks, every)

    def keep_checksums(self) -> None:
        """From the next tick on, fills `history.checksums`."""
        self._checking = True

    def checksum(self) -> int:
        """Of this tick, before any reload in it; 0 if none was kept."""
        return self.history.checksums[self.tick] if self.tick < len(self.history.checksums) else 0

    def sprites(self) -> np.ndarray:
        """A `machine.records.Sprite` for each actor, to draw from. The next call overwrites them."""
        return readings.sprites(self.engine)

    def digest(self) -> str:
        """A hash of the world. The script's text has no part in it."""
        return digest(self.engine.world, self.engine.program)
