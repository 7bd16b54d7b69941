"""A game being played: a simulation, the clock and keys that drive it, and what the view has heard of it."""

from collections import deque
from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Any, Literal, NamedTuple

from ...dsl.diagnostics import Diagnostic
from ...dsl.plan import Kind, Plan
from ...dsl.words import TICKS_PER_SECOND
from ..simulation import Simulation
from .camera import Box
from .clock import Clock
from .controls import Controls
from .effects import Effects, Style

# Seconds that one frame may spend on ticks. Past it the game slows down, and the window stays alive.
STEP_BUDGET = 0.03
LOG_LINES = 4

_HEARD = {"death", "damage", "impact", "begin", "log"}


class Note(NamedTuple):
    text: str
    time: float


class Banner(NamedTuple):
    form: str
    name: str
    time: float


class Game:
    def __init__(
        self,
        plan: Plan,
        *,
        seed: int = 1,
        entry: str | None = None,
        player: Literal["human", "bot"] = "human",
        on_fault: Callable[[Diagnostic], object] = lambda _: None,
    ) -> None:
        self.plan = plan
        self.entry = entry
        self.player: Literal["human", "bot"] = player
        self.clock = Clock()
        self.controls = Controls()
        self.show_faults = True
        self._on_fault = on_fault
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Starts from tick 0. The play speed and the keys held stay as they are."""
        self.seed = seed
        self.kills = 0
        self.effects = Effects(seed)
        self.log: deque[Note] = deque(maxlen=LOG_LINES)
        self.banner: Banner | None = None
        self.player_hurt_at = -inf
        self.clock.paused = False
        self.controls.forget_taps()
        self._ticks_since_outcome = 0
        self._faults_reported = 0
        self.sim = Simulation(
            self.plan,
            seed=seed,
            player=self.player,
            entry=self.entry,
            keep_going=True,
            listener=self._hear,
            only=_HEARD,
        )
        self._previous_view = Box(*self.sim.view)
        self._report_faults()

    def toggle_pause(self) -> None:
        self.clock.paused = not self.clock.paused and self.sim.outcome is None
        self.controls.forget_taps()

    def advance(self, seconds: float) -> None:
        """Lets one frame of real time pass."""
        deadline = perf_counter() + STEP_BUDGET
        for _ in range(self.clock.ticks_for(seconds)):
            self.step()
            if perf_counter() > deadline:
                break

    def step(self) -> None:
        """One tick. After the outcome the world stands still, and the effects play out."""
        self._previous_view = Box(*self.sim.view)
        if self.sim.outcome is not None:
            self._ticks_since_outcome += 1
            return
        if self.player == "human":
            self.sim.steer(*self.controls.take())
        self.sim.step()
        self._report_faults()

    @property
    def time(self) -> float:
        """The game time of the picture, which lies between the last two ticks."""
        return (self.sim.tick + self._ticks_since_outcome - 1 + self.clock.blend) / TICKS_PER_SECOND

    @property
    def blend(self) -> float:
        """How far to draw each actor from its previous position to its present one."""
        return 1.0 if self._ticks_since_outcome else self.clock.blend

    @property
    def view(self) -> Box:
        return self._previous_view.toward(Box(*self.sim.view), self.blend)

    @property
    def routine(self) -> str | None:
        """The name that best says what is going on: the newest encounter, else wave, event or stage."""
        newest = dict(self.sim.routines())
        return next(
            (newest[form] for form in ("encounter", "wave", "event", "stage") if form in newest), None
        )

    def player_health(self) -> list[tuple[float, float]]:
        """The health and the most health of each living player."""
        # By kind, since listing every bullet as well would cost more than drawing it.
        return [
            (float(player["health"]), float(player["max_health"]))
            for key, kind in self.plan.declarations.items()
            if isinstance(kind, Kind) and kind.role == "player" and kind.parent is None
            for player in self.sim.actors(key)
        ]

    def _hear(self, row: dict[str, Any]) -> None:
        # A tick's actors are drawn from the moment that the tick before ends, so its effects start then too.
        time = (row["tick"] - 1) / TICKS_PER_SECOND
        match row["event"]:
            case "death":
                self.kills += row["role"] == "enemy"
                self._burst(Style.PUFF if row["role"] in ("bullet", "pickup") else Style.EXPLOSION, row, time)
            case "despawn":
                self._burst(Style.PUFF if row["role"] == "pickup" else Style.SPARKS, row, time)
            case "damage" if row["role"] == "player" and row["amount"] > 0:
                self.player_hurt_at = time
                self._burst(Style.PUFF, row, time)
            case "begin":
                self._announce(Banner(row["form"], row["name"], time))
            case "log":
                self.log.append(Note(row["text"], time))

    def _burst(self, style: Style, row: dict[str, Any], time: float) -> None:
        self.effects.add(style, row["x"], row["y"], row["size"], row["color"], time)

    def _announce(self, banner: Banner) -> None:
        # An encounter keeps the banner from the waves that it opens with.
        last = self.banner
        if last and last.time == banner.time and last.form == "encounter" != banner.form:
            return
        if banner.name != "main":
            self.banner = banner

    def _report_faults(self) -> None:
        for fault in self.sim.faults[self._faults_reported :]:
            self._faults_reported += 1
            self.show_faults = True
            self._on_fault(fault)
