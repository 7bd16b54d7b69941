"""Runs a script's `test` blocks."""

from math import ceil
from typing import NamedTuple

from ..dsl import plan as tree
from ..dsl.diagnostics import Diagnostic, ScriptError
from .host import Host
from .simulation import Simulation
from .trace import Row, number_text

LONGEST_TEST_TICKS = 60 * 60 * 60


class Failure(NamedTuple):
    seed: int
    tick: int
    diagnostic: Diagnostic


def run_test(plan: tree.Plan, key: str, seed: int, host: Host | None = None) -> Failure | None:
    """In a fresh world with an idle player and no entry running. None if it passes."""
    ended: list[Row] = []
    sim = None
    try:
        sim = Simulation(
            plan, seed, "idle", key, listener=ended.append, only=["end"], history_bytes=0, host=host
        )
        sim.step(LONGEST_TEST_TICKS)
    except ScriptError as error:
        return Failure(seed, sim.tick if sim else 0, error.diagnostics[0])
    if any(row["form"] == "test" for row in ended):
        return None
    span = plan.declarations[key].span
    when = f"at {number_text(round(sim.time, 3))}s"
    if sim.outcome:
        message = f"the game ended in {sim.outcome} {when}, before the test did"
        hint = f"if it should, end the test with `expect {sim.outcome} within {ceil(sim.time) + 1}s`"
        if sim.defeat_reason == "player":
            hint = f"keep the player alive with `tell player: damage_taken = 0`; or {hint}"
    else:
        message, hint = f"the test was still running {when}", "cut a step that never ends short with `for T`"
    return Failure(seed, sim.tick, Diagnostic("test-unfinished", message, span, hint))
