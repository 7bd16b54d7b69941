"""A game being played: a simulation, the clock and keys that drive it, and what the view has heard of it."""

import gc
from collections import deque
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Literal

from ...dsl.diagnostics import Diagnostic
from ...dsl.plan import Plan
from ...dsl.source import Span
from ...dsl.words import TICKS_PER_SECOND
from ..displays import Display
from ..inputs import Pause
from ..reload import Prepared, ReloadReport
from ..simulation import Simulation
from ..trace import Row
from .aiming import Aiming, last_aim, taken_seats
from .camera import Box
from .clock import Clock
from .controls import Controls, Vector
from .echoes import EVENTS, LOG_SECONDS, Echoes
from .loop import Loop, Routine
from .tasks import strides

# Seconds that one frame may spend on ticks. Past it the game slows down, and the window stays alive.
STEP_BUDGET = 0.03
# The same for a jump in time, which goes on in the next frame.
TRAVEL_BUDGET = 0.15
# A seek hears again what led up to its tick; in a crowd, only as far back as this many actor-ticks.
_ECHO_WORK = 500_000

_HEARD = EVENTS | {"end", "cue"}
MOST_HEARD = 20_000  # in one tick; far more than can be shown
_MOST_SOUND_CUES = 256  # in one frame; far more than there are voices

# After one of these a tick may take seconds, so the game pauses.
FLOODS = ("too-many-actors", "too-many-bullets", "too-many-coroutines", "too-crowded")

Pilot = Literal["human", "bot", "idle"]


class Game:
    """`plan` is the newest good script. After a seek back, `sim.plan` may be an older one."""

    def __init__(
        self,
        plan: Plan,
        *,
        seed: int = 1,
        entry: str | None = None,
        player: Pilot = "human",
        checksums: bool = False,
        on_fault: Callable[[Diagnostic], object] = lambda _: None,
    ) -> None:
        self.plan = plan
        self.entry = entry
        self.player: Pilot = player
        self.clock = Clock()
        self.controls = Controls()
        self.loop: Loop | None = None
        self.show_faults = True
        self.shows_bestiary = False
        self.bestiary_page = 0
        self.highlighted = 0  # the option of a `choose` that is under the keys or the mouse
        self.asked_for = 0.0  # seconds of real time
        self.sound_cues: deque[Row] = deque(maxlen=_MOST_SOUND_CUES)  # for whoever plays them to take
        self.jumps = 0  # in time
        self._paused_for_bestiary = False
        self._aiming = Aiming()
        self._seats = 1
        self._displays: list[Display] | None = None
        self._checksums, self._on_fault = checksums, on_fault
        self._reported: set[tuple[str, Span]] = set()
        self._opening: list[Row] = []  # of tick 0, which no seek can hear again
        self._inputs_end = 0
        self._journey: deque[Iterator[object]] = deque()  # jumps in time, and what has to wait for them
        self._goal = 0  # the tick at which they end
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Starts from tick 0. The play speed and the keys held stay as they are."""
        gc.collect()  # earlier games hold their keyframes in cycles
        self.seed = seed
        self._opening, self._inputs_end, self._seats = [], 0, 1
        self.sim = Simulation(
            self.plan,
            seed=seed,
            player=self.player,
            entry=self.entry,
            keep_going=True,
            listener=self._opening.append,
            only=_HEARD,
            checksums=self._checksums,
            most_heard=MOST_HEARD,
        )
        self.clock.paused = False
        self.controls.forget_taps()
        self._go_to(0)
        self.sound_cues.extend(filter(_is_sound, self._opening))

    def adopt(self, sim: Simulation, *, has_all_inputs: bool = True) -> None:
        """Carries on in another run of the same inputs, from where that stands."""
        self._inputs_end, self._opening = self.end if has_all_inputs else 0, []
        self.sim, self.plan = sim, sim.plan
        self._go_to(sim.tick)

    def reload(self, plan: Plan | Prepared) -> ReloadReport:
        report = self.sim.reload(plan)
        self.plan, self._inputs_end = self.sim.plan, 0
        self._notice_changes()
        return report

    def toggle_pause(self) -> None:
        self._journey.append(self._toggling_pause())
        if len(self._journey) == 1:
            self._travel()

    def _toggling_pause(self) -> Iterator[object]:
        self._toggle_pause()
        yield from ()

    def _toggle_pause(self) -> None:
        self.clock.paused = not self.clock.paused and self.sim.outcome is None
        self.clock.blend = 1.0 if self.clock.paused else self.clock.blend  # what is inspected is a whole tick
        self.controls.forget_taps()
        self.shows_bestiary &= self.clock.paused
        if self.clock.paused and self.sim.tick >= self.end:  # any earlier, it would forget what came later
            self._tell_pause(True)

    def _tell_pause(self, on: bool) -> None:
        # No tick passes between a pause and its resume, so this tick's inputs say what the script believes.
        tick, believed = self.sim.tick, False
        for change in reversed(self.sim.history.changes):
            if change.tick < tick or isinstance(change, Pause):
                believed = change.tick == tick and isinstance(change, Pause) and change.on
                break
        if on != believed:
            self.sim.pause(on)
            self._notice_changes()

    def toggle_bestiary(self) -> None:
        """It pauses the game, and leaves it as it found it."""
        if not self.shows_bestiary:
            self._paused_for_bestiary = not self.clock.paused and self.sim.outcome is None
        self.shows_bestiary = not self.shows_bestiary
        if self._paused_for_bestiary and self.clock.paused != self.shows_bestiary:
            self.toggle_pause()

    def choose(self, option: int) -> None:
        """Answers the question, if it has such an option."""
        if option in range(self.option_count) and not self.is_travelling:
            self._take_over()
            if option in range(self.option_count):  # a newer script may ask something else
                self.sim.choose(option)
            self.highlighted, self.asked_for = 0, 0.0
            self.controls.forget_taps()
            self._notice_changes()

    def toggle_loop(self) -> None:
        self.loop = None if self.loop else Loop(self._foremost())

    def advance(self, seconds: float) -> None:
        """Lets one frame of real time pass."""
        if self.is_travelling:
            self._travel()
            return
        if self.option_count:
            self.asked_for += seconds
            self.clock.blend = 1.0
            return
        self.highlighted, self.asked_for = 0, 0.0
        deadline = perf_counter() + STEP_BUDGET
        for _ in range(self.clock.ticks_for(seconds)):
            known = len(self.sim.faults)
            self.step()
            if any(fault.code in FLOODS for fault in self.sim.faults[known:]):
                self.clock.paused, self.clock.blend = True, 1.0
                break
            if self.option_count:
                self.clock.blend = 1.0
                break
            if self.loop and self.loop.is_due(self.sim):
                self._set_off(self._going_round(self.loop), self.sim.tick)
                break
            if perf_counter() > deadline:
                break

    def step(self) -> None:
        """One tick. After the outcome the world stands still, and the effects play out."""
        self._previous_view = Box(*self.sim.view)
        if self.is_over:
            self._ticks_since_end += 1
            return
        self._take_over()
        self._steer()
        self.sim.step()
        self._notice_changes()

    def _take_over(self) -> None:
        """From here on the game is new, whatever was played before a seek back."""
        self._inputs_end = 0
        if self.is_behind:
            self.reload(self.plan)
        self.sim.branch()
        self._tell_pause(False)

    def _steer(self) -> None:
        if not self.is_played or self.option_count:
            return
        self.sim.autopilot(False)
        self.rebind()
        for seat in range(self._seats):
            self.sim.steer(*self.controls.take(seat), seat)
            if self.has_pointer:
                self._aiming.aim(self.sim, self.controls, seat)

    def rebind(self) -> None:
        """A player who dies keeps the seat's keys, or they would start to move the other."""
        self._seats = max([self._seats, *(seat + 1 for seat in taken_seats(self.sim))])
        self.controls.bind(self.sim.inputs, self._seats, self.has_pointer)

    def seek(self, tick: int, *, waits: bool = True) -> None:
        """Shows a tick that has been played, and pauses there. The rest is kept until play resumes.

        Unless it `waits`, a slow seek is left for `advance` to finish.
        """
        tick = max(0, min(tick, self.end))
        self._set_off(self._seeking(tick), tick, waits)

    def nudge(self, ticks: int, *, waits: bool = True) -> None:
        """A seek from here, which plays new ticks once it is past the old ones."""
        here = self._goal if self.is_travelling else self.sim.tick
        if ticks < 0 or min(here, self.sim.tick) < self.end:
            self.seek(here + ticks, waits=waits)
        elif not self.is_over:
            self._set_off(self._stepping(ticks), self.sim.tick + ticks, waits)

    @property
    def is_travelling(self) -> bool:
        """Whether the world is only on its way to the tick that was asked for."""
        return bool(self._journey)

    def _set_off(self, journey: Iterator[object], goal: int, waits: bool = False) -> None:
        self._journey, self._goal = deque([journey]), goal
        self._travel()
        while waits and self.is_travelling:
            self._travel()

    def _travel(self) -> None:
        deadline = perf_counter() + TRAVEL_BUDGET
        while self._journey:
            for _ in self._journey[0]:
                if perf_counter() > deadline:
                    self._previous_view, self._displays = Box(*self.sim.view), None
                    return
            self._journey.popleft()

    def _seeking(self, tick: int) -> Iterator[object]:
        self.clock.paused, self.clock.blend = True, 1.0
        yield from self._going_to(tick)
        self.clock.paused = not self.shows_outcome

    def _stepping(self, ticks: int) -> Iterator[object]:
        self.clock.paused, self.clock.blend = True, 1.0
        for _ in range(ticks):
            self.step()
            self.sound_cues.clear()
            yield
        self.clock.paused = self.sim.outcome is None

    def _going_round(self, loop: Loop) -> Iterator[object]:
        # To just before it began, so that it begins again under the newest script.
        if start := loop.start(self.sim):
            yield from self._going_to(start - 1)
            loop.rearm(is_inside=False)
        else:
            self.restart(self.seed)

    def _go_to(self, tick: int) -> None:
        for _ in self._going_to(tick):
            pass

    def _going_to(self, tick: int) -> Iterator[object]:
        sim = self.sim
        lead = min(tick, LOG_SECONDS * TICKS_PER_SECOND, _ECHO_WORK // (len(sim.sprites()) + 1))
        yield from strides(sim, tick - lead)
        self.echoes = Echoes(self.seed)
        for row in self._opening:
            self.echoes.hear(row)
        sim.listen(self._hear, _HEARD)
        sim.seek(tick - lead)
        for _ in range(lead):
            sim.step()
            yield
        self._previous_view = Box(*sim.view)
        self._ticks_since_end = 0
        self.sound_cues.clear()
        self.jumps += 1
        if self.loop:
            self.loop.rearm(is_inside=self.loop.routine in sim.routines())
        self.rebind()
        self._notice_changes()

    @property
    def end(self) -> int:
        """The last tick of the timeline. After a replay, the inputs may reach further than the new run."""
        return max(self.sim.history.end, self._inputs_end)

    @property
    def is_over(self) -> bool:
        return self.sim.outcome is not None

    @property
    def has_failed_test(self) -> bool:
        return bool(self.sim.faults) and (self.entry or "").startswith("test ")

    @property
    def shows_outcome(self) -> bool:
        """A failure ends its test's block, and so the game. That is no victory."""
        return self.sim.outcome is not None and not self.has_failed_test

    @property
    def is_played(self) -> bool:
        """Whether a person is at the controls."""
        return self.player == "human"

    @property
    def is_live(self) -> bool:
        """Whether the controls belong to the script just now, and not to the tools."""
        return self.is_played and not self.clock.paused and not self.is_over

    @property
    def option_count(self) -> int:
        """Of the question that waits for the player; 0 if none does."""
        return len(question.options) if self.is_played and (question := self.sim.question) else 0

    @property
    def has_pointer(self) -> bool:
        return self.sim.engine.program.reads_pointer

    @property
    def mouse_is_taken(self) -> bool:
        """Whether a left click plays, so that inspecting and the timeline must wait for a pause."""
        return self.is_played and (self.has_pointer or self.controls.is_bound("mouse_left"))

    @property
    def hover(self) -> Vector | None:
        """Where in the world the mouse is."""
        view, mouse = self.view, self.controls.mouse
        return mouse and (view.left + mouse[0] * view.width, view.bottom + mouse[1] * view.height)

    @property
    def pointers(self) -> list[Vector]:
        """Where in the world the crosshairs are. The mouse's does not wait for the next tick."""
        if not self.has_pointer or self.sim.outcome:
            return []
        view, seats = self.view, taken_seats(self.sim) or [0]
        aims = {seat: last_aim(self.sim, seat) for seat in seats}
        places = {seat: (view.left + aim[0], view.bottom + aim[1]) for seat, aim in aims.items() if aim}
        if 0 in seats and self.is_live and self.controls.aims_by_mouse and (hover := self.hover):
            places[0] = hover
        return [places[seat] for seat in sorted(places)]

    @property
    def displays(self) -> list[Display]:
        if self._displays is None:
            self._displays = self.sim.displays()
        return self._displays

    @property
    def is_behind(self) -> bool:
        """Whether this moment was played under an older script."""
        return self.sim.plan is not self.plan

    @property
    def time(self) -> float:
        """The game time of the picture, which lies between the last two ticks."""
        return (self.sim.tick + self._ticks_since_end - 1 + self.clock.blend) / TICKS_PER_SECOND

    @property
    def blend(self) -> float:
        """How far to draw each actor from its previous position to its present one."""
        return 1.0 if self._ticks_since_end else self.clock.blend

    @property
    def view(self) -> Box:
        return self._previous_view.toward(Box(*self.sim.view), self.blend)

    @property
    def routine(self) -> str | None:
        """The name that best says what is going on: the newest encounter, else wave, event or stage."""
        return foremost[1] if (foremost := self._foremost()) else None

    def _foremost(self) -> Routine | None:
        newest = dict(self.sim.routines())
        forms = ("encounter", "wave", "event", "stage")
        return next(((form, newest[form]) for form in forms if form in newest), None)

    def player_health(self) -> list[tuple[float, float]]:
        """The health and the most health of each living player."""
        return [(float(player["health"]), float(player["max_health"])) for player in self.sim.players()]

    def _hear(self, row: Row) -> None:
        self.echoes.hear(row)
        if self.loop:
            self.loop.hear(row)
        if _is_sound(row):
            self.sound_cues.append(row)

    def _notice_changes(self) -> None:
        self._displays = None
        for fault in self.sim.faults:
            if (fault.code, fault.span) not in self._reported:
                self._reported.add((fault.code, fault.span))
                self.show_faults = True
                self._on_fault(fault)


class RecordedGame(Game):
    """A recording, which can be watched and never changed."""

    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        super().__init__(sim.plan, seed=sim.seed, player="bot" if sim.player == "bot" else "human")

    def restart(self, seed: int) -> None:
        self.seed = self.sim.seed
        self.clock.paused = self.shows_bestiary = False
        self._set_off(self._going_to(0), 0)

    def step(self) -> None:
        super().step()
        if self.is_over and self.sim.outcome is None:
            self.clock.paused, self.clock.blend, self._ticks_since_end = True, 1.0, 0

    def _take_over(self) -> None:
        """The history does the playing."""

    def _tell_pause(self, on: bool) -> None:
        """The script hears only of the pauses that were recorded."""

    @property
    def is_played(self) -> bool:
        return False

    @property
    def is_over(self) -> bool:
        return self.sim.outcome is not None or self.sim.tick >= self.end

    @property
    def is_behind(self) -> bool:
        return False


def _is_sound(row: Row) -> bool:
    return row["event"] == "cue" and row["name"] == "play"
