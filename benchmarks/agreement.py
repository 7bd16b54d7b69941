"""Checks that the engines played the same game."""

from itertools import combinations
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from .catalog import Workload
from .engines import Actors

TOLERANCE = 1e-4
"""Values this close count as equal: the engines round differently, and ours has its own sine."""

FALSE_ALARM_CHANCE = 1e-6

Sample = NDArray[np.float64]
Traits = dict[str, Sample]


class UnfairComparisonError(Exception):
    """The engines did not do the same work, so their times say nothing."""


def traits(workload: Workload, before: Actors, after: Actors) -> Traits:
    """Describes an end state, and the way there: a scattered crowd looks the same however it moves."""
    old, new = before[np.isin(before["id"], after["id"])], after[np.isin(after["id"], before["id"])]
    found = {field: after[field] for field in ("x", "y", "speed")}
    found["distance moved"] = np.hypot(new["x"] - old["x"], new["y"] - old["y"])
    if workload.family == "bullets":
        found["angle turned"] = (new["heading"] - old["heading"] + 180) % 360 - 180
    return found


def check_agreement(workload: Workload, actors: int, traits_by_engine: dict[str, Traits]) -> None:
    """Demands the same values where there are no dice, and the same distributions where there are."""
    for engine, found in traits_by_engine.items():
        if len(found["x"]) != actors:
            raise UnfairComparisonError(
                f"{workload.name}: {engine} has {len(found['x'])} actors, not {actors}"
            )
        if not all(np.isfinite(sample).all() for sample in found.values()):
            raise UnfairComparisonError(f"{workload.name}: {engine} has values that are not finite")
    # The critical value of the two-sample Kolmogorov-Smirnov test.
    allowed = sqrt(log(2 / FALSE_ALARM_CHANCE) / actors) if workload.has_dice else 0
    for (one, its_traits), (other, others_traits) in combinations(traits_by_engine.items(), 2):
        for trait, sample in its_traits.items():
            gap = max(_share_below(sample, others_traits[trait]), _share_below(others_traits[trait], sample))
            if gap > allowed:
                raise UnfairComparisonError(
                    f"{workload.name}: {one} and {other} disagree on {trait} "
                    f"for {gap:.2%} of the actors, where chance explains {allowed:.2%}"
                )


def _share_below(sample: Sample, other: Sample) -> float:
    """The most by which one cumulative distribution exceeds the other, beyond the tolerance."""
    sample, other = np.sort(sample), np.sort(other)
    own_shares = np.arange(1, len(sample) + 1) / len(sample)
    other_shares = np.searchsorted(other, sample + TOLERANCE, side="right") / len(other)
    return float(np.max(own_shares - other_shares))
