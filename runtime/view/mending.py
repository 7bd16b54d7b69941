"""Takes a game back to a run-time error that a save has mended, so that what the error stopped goes on."""

from collections.abc import Generator

from ...dsl.plan import Plan
from ..history import Stoppage
from ..simulation import Simulation
from .tasks import strides


def open_stoppages(sim: Simulation) -> list[Stoppage]:
    """For each kind of error, the earliest time that it stopped a routine, or an actor that is still there."""
    if not sim.history.stoppages:
        return []
    present, earliest = {0, *sim.actors().id.tolist()}, {}
    for stoppage in sorted(sim.history.stoppages.values()):
        if stoppage.actor in present and stoppage.tick <= sim.tick:
            earliest.setdefault(stoppage.code, stoppage)
    return list(earliest.values())


def mended(
    sim: Simulation, plan: Plan, stoppages: list[Stoppage]
) -> Generator[float, None, Simulation | None]:
    """A copy of the game that has played the tick of one of them under this plan, without that error."""
    for stoppage in stoppages:
        if stoppage.tick == 0:
            twin = sim.fresh(plan)
            twin.branch()
        else:
            twin = sim.copy()
            yield from strides(twin, stoppage.tick - 1)
            twin.seek(stoppage.tick - 1)
            twin.reload(plan)
            twin.step()
        if all(fault.code != stoppage.code for fault in twin.faults):
            return twin
    return None
