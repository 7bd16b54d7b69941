"""A game being played: a simulation, the clock and keys that drive it, and what the view has heard of it."""

import gc
from collections.abc import Callable
from time import perf_counter
from typing import Literal

from ...dsl.diagnostics import Diagnostic
from ...dsl.plan import Plan
from ...dsl.source import Span
from ...dsl.words import TICKS_PER_SECOND
from ..reload import Prepared, ReloadReport
from ..simulation import Simulation
from ..trace import Row
from .camera import Box
from .clock import Clock
from .controls import Controls
from .echoes import EVENTS, LOG_SECONDS, Echoes
from .loop import Loop, Routine

# Seconds that one frame may spend on ticks. Past it the game slows down, and the window stays alive.
STEP_BUDGET = 0.03
# A seek hears again what led up to its tick; in a crowd, only as far back as this many actor-ticks.
_ECHO_WORK = 500_000

_HEARD = EVENTS | {"end"}

Pilot = Literal["human", "bot"]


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
        self._checksums, self._on_fault = checksums, on_fault
        self._reported: set[tuple[str, Span]] = set()
        self._opening: list[Row] = []  # of tick 0, which no seek can hear again
        self._inputs_end = 0
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Starts from tick 0. The play speed and the keys held stay as they are."""
        gc.collect()  # earlier games hold their keyframes in cycles
        self.seed = seed
        self._opening, self._inputs_end = [], 0
        self.sim = Simulation(
            self.plan,
            seed=seed,
            player=self.player,
            entry=self.entry,
            keep_going=True,
            listener=self._opening.append,
            only=_HEARD,
            checksums=self._checksums,
        )
        self.clock.paused = False
        self.controls.forget_taps()
        self._go_to(0)

    def adopt(self, sim: Simulation) -> None:
        """Carries on in another run of the same inputs, from where that stands."""
        self._inputs_end, self._opening = self.end, []
        self.sim, self.plan = sim, sim.plan
        self._go_to(sim.tick)

    def reload(self, plan: Plan | Prepared) -> ReloadReport:
        report = self.sim.reload(plan)
        self.plan, self._inputs_end = self.sim.plan, 0
        self._report_faults()
        return report

    def toggle_pause(self) -> None:
        self.clock.paused = not self.clock.paused and self.sim.outcome is None
        self.clock.blend = 1.0 if self.clock.paused else self.clock.blend  # what is inspected is a whole tick
        self.controls.forget_taps()

    def toggle_loop(self) -> None:
        self.loop = None if self.loop else Loop(self._foremost())

    def advance(self, seconds: float) -> None:
        """Lets one frame of real time pass."""
        deadline = perf_counter() + STEP_BUDGET
        for _ in range(self.clock.ticks_for(seconds)):
            self.step()
            if self.loop and self.loop.is_due(self.sim):
                self._go_round(self.loop)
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
        self.sim.step()
        self._report_faults()

    def _take_over(self) -> None:
        """From here on the game is new, whatever was played before a seek back."""
        self._inputs_end = 0
        if self.is_behind:
            self.reload(self.plan)
        self.sim.branch()
        if self.player == "human":
            self.sim.autopilot(False)
            self.sim.steer(*self.controls.take())

    def seek(self, tick: int) -> None:
        """Shows a tick that has been played, and pauses there. The rest is kept until play resumes."""
        self._go_to(max(0, min(tick, self.end)))
        self.clock.paused, self.clock.blend = self.sim.outcome is None, 1.0

    def nudge(self, ticks: int) -> None:
        """A seek from here, which plays new ticks once it is past the old ones."""
        if ticks < 0 or self.sim.tick < self.end:
            self.seek(self.sim.tick + ticks)
        elif not self.is_over:
            for _ in range(ticks):
                self.step()
            self.clock.paused, self.clock.blend = self.sim.outcome is None, 1.0

    def _go_round(self, loop: Loop) -> None:
        # To just before it began, so that it begins again under the newest script.
        if start := loop.start(self.sim):
            self._go_to(start - 1)
            loop.rearm(is_inside=False)
        else:
            self.restart(self.seed)

    def _go_to(self, tick: int) -> None:
        sim = self.sim
        lead = min(tick, LOG_SECONDS * TICKS_PER_SECOND, _ECHO_WORK // (len(sim.sprites()) + 1))
        self.echoes = Echoes(self.seed)
        for row in self._opening:
            self.echoes.hear(row)
        sim.listen(self._hear, _HEARD)
        sim.seek(tick - lead)
        sim.step(lead)
        self._previous_view = Box(*sim.view)
        self._ticks_since_end = 0
        if self.loop:
            self.loop.rearm(is_inside=self.loop.routine in sim.routines())
        self._report_faults()

    @property
    def end(self) -> int:
        """The last tick of the timeline. After a replay, the inputs may reach further than the new run."""
        return max(self.sim.history.end, self._inputs_end)

    @property
    def is_over(self) -> bool:
        return self.sim.outcome is not None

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

    def _report_faults(self) -> None:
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
        self.clock.paused = False
        self._go_to(0)

    def step(self) -> None:
        super().step()
        if self.is_over and self.sim.outcome is None:
            self.clock.paused, self.clock.blend, self._ticks_since_end = True, 1.0, 0

    def _take_over(self) -> None:
        """The history does the playing."""

    @property
    def is_over(self) -> bool:
        return self.sim.outcome is not None or self.sim.tick >= self.end

    @property
    def is_behind(self) -> bool:
        return False
