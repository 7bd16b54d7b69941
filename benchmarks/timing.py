"""Times the engines in turns, so that a change in the machine's load falls on all of them."""

from collections.abc import Sequence
from statistics import median
from time import perf_counter_ns

from .agreement import UnfairComparisonError, check_agreement, traits
from .catalog import Workload
from .engines import Engine

ROUND_TICKS = 60
"""A whole number of every workload's periods, so that all rounds hold the same work."""


def measure(workload: Workload, actors: int, engines: Sequence[Engine], rounds: int) -> dict[str, float]:
    """Returns each engine's median nanoseconds per actor and tick, if their end states agree."""
    for engine in engines:
        engine.warm_up(workload.warm_up_ticks)
    elapsed: dict[str, list[int]] = {engine.name: [] for engine in engines}
    for number in range(rounds):
        first = number % len(engines)
        for engine in (*engines[first:], *engines[:first]):
            elapsed[engine.name].append(_play_round(workload, engine))
    _compare_one_more_round(workload, actors, engines)
    return {name: median(times) / (actors * ROUND_TICKS) for name, times in elapsed.items()}


def _play_round(workload: Workload, engine: Engine) -> int:
    start = perf_counter_ns()
    engine.step(ROUND_TICKS)
    elapsed = perf_counter_ns() - start
    if outcome := engine.outcome():
        raise UnfairComparisonError(
            f"{workload.name}: {engine.name}'s game ended in {outcome}; try fewer rounds"
        )
    return elapsed


def _compare_one_more_round(workload: Workload, actors: int, engines: Sequence[Engine]) -> None:
    """Untimed, because reading the actors leaves garbage for the next round to collect."""
    traits_by_engine = {}
    for engine in engines:
        before = engine.actors()
        _play_round(workload, engine)
        traits_by_engine[engine.name] = traits(workload, before, engine.actors())
    check_agreement(workload, actors, traits_by_engine)
