"""What is kept of one game. Plain data, since it comes back from another process."""

from dataclasses import dataclass, field
from typing import Literal

from ...dsl import Diagnostic
from ...dsl.words import TICKS_PER_SECOND

WHOLE_GAME = "(whole game)"  # no routine can have this name


@dataclass(slots=True)
class Tally:
    """Totals over all the runs of one wave or encounter in one game."""

    first_tick: int = 0
    runs: int = 0
    ticks: int = 0
    enemy_health: float = 0.0
    peak_enemies: int = 0
    peak_bullets: int = 0
    damage: float = 0.0
    leaks: int = 0
    dropped: int = 0
    collected: int = 0
    defeats: int = 0
    gains: dict[str, float] = field(default_factory=dict)  # by top-level var

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND


@dataclass(frozen=True)
class Game:
    seed: int
    outcome: Literal["victory", "defeat", "unfinished", "error"]
    seconds: float
    waves: dict[str, Tally]  # by name, with WHOLE_GAME
    never_ended: dict[str, float] = field(default_factory=dict)  # by wave: when it began
    enemies: tuple[int, ...] = ()  # alive at each whole second
    bullets: tuple[int, ...] = ()
    error: Diagnostic | None = None
    is_timed_out: bool = False  # lost to the arena's `time_limit`
