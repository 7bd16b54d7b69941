"""The figures given for each wave: one record each, which the tables, the charts and the comparison all read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .estimates import Estimate, ratio, wilson
from .games import Tally


class Measure(NamedTuple):
    key: str
    title: str
    meaning: str
    pair: Callable[[Tally], tuple[float, float]]  # from one game: an amount, and what it is divided by
    is_share: bool = False

    def estimate(self, tallies: Sequence[Tally]) -> Estimate | None:
        pairs = [self.pair(tally) for tally in tallies]
        if self.is_share and pairs:
            return wilson(round(sum(amount for amount, _ in pairs)), len(pairs))
        return ratio(pairs)


def gain_of(var: str) -> Measure:
    return Measure(
        f"+{var}", f"{var} gained", "rises of the var, per run", lambda t: (t.gains.get(var, 0.0), t.runs)
    )


MEASURES = (
    Measure("seconds", "seconds", "per run", lambda t: (t.seconds, t.runs)),
    Measure("health_per_second", "enemy health/s", "born each second", lambda t: (t.enemy_health, t.seconds)),
    Measure("peak_enemies", "peak enemies", "most alive at once", lambda t: (t.peak_enemies, 1)),
    Measure("peak_bullets", "peak bullets", "most hostile ones at once", lambda t: (t.peak_bullets, 1)),
    Measure("damage", "damage taken", "by players, per run", lambda t: (t.damage, t.runs)),
    Measure("leaks", "leaks", "enemies let through, per run", lambda t: (t.leaks, t.runs)),
    Measure("defeats", "lost here", "of the games that got here", lambda t: (t.defeats, 1), is_share=True),
    Measure("dropped", "pickups dropped", "per run", lambda t: (t.dropped, t.runs)),
    Measure("collected", "pickups collected", "per run", lambda t: (t.collected, t.runs)),
)
