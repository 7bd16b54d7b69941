"""How sure a figure is. Every interval is at 95%."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def wilson(successes: int, trials: int) -> Estimate:
    """Unlike the normal interval, it stays honest at 0% and 100%."""
    share, weight = successes / trials, _Z**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt(share * (1 - share) / trials + weight / (4 * trials)) / (1 + weight)
    return Estimate(share, centre - reach if successes else 0.0, centre + reach if share < 1 else 1.0)


def ratio(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    """One sum over the other, with a pair from each game: the runs of a wave in one game are not independent."""
    total = math.fsum(per for _, per in pairs)
    if not total:
        return None
    value, games = math.fsum(amount for amount, _ in pairs) / total, len(pairs)
    if games == 1:
        return Estimate(value, -math.inf, math.inf)
    spread = math.hypot(*(amount - value * per for amount, per in pairs))
    reach = _student(games - 1) * spread * math.sqrt(games / (games - 1)) / total
    return Estimate(value, value - reach, value + reach)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, within 1%: a late wave may be seen in only a few games."""
    return {1: 12.71, 2: 4.303, 3: 3.182, 4: 2.776}.get(freedom, _Z + 2.372 / freedom + 3.2 / freedom**2)


def difference(old: Estimate, new: Estimate) -> Estimate:
    """For two Wilson intervals, this is Newcombe's."""
    change = new.value - old.value
    below = math.hypot(new.value - new.low, old.high - old.value)
    above = math.hypot(new.high - new.value, old.value - old.low)
    return Estimate(change, change - below, change + above)
