"""Plays one game. This is what runs in the workers, which need Foescript but none of the script's files."""

import pickle
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from ...dsl import Plan, ScriptError, compile_project, compile_source
from ...dsl.plan import Variable
from ...dsl.words import TICKS_PER_SECOND
from ...runtime import Simulation
from ...runtime.machine.enums import Tag
from .games import WHOLE_GAME, Game
from .observer import Observer

# An executor may use threads, and neither the parser nor the loading of the machine can be shared by two.
_starting = Lock()


@dataclass(frozen=True)
class Setup:
    project: bytes  # a pickled Project: cheap to send with each seed, and a key for the worker's cache
    entry: str | None
    last_tick: int


def load_machine() -> None:
    """Compiles it, if this computer's cache lacks it."""
    with _starting:
        Simulation(compile_source("wait 1s"), history_bytes=0)


@lru_cache(maxsize=8)
def _plan_of(project: bytes) -> Plan:
    return compile_project(pickle.loads(project))


def play(setup: Setup, seed: int) -> Game:
    observer, sim = Observer(), None
    try:
        with _starting:
            plan = _plan_of(setup.project)
            sim = Simulation(
                plan, seed, "bot", setup.entry, listener=observer.hear, only=Observer.EVENTS, history_bytes=0
            )
        _play_to(sim, setup.last_tick, observer)
    except ScriptError as error:
        return Game(seed, "error", sim.time if sim else 0.0, {}, error=error.diagnostics[0])
    observer.advance(sim.tick)
    outcome = "victory" if sim.outcome == "victory" else "defeat" if sim.outcome else "unfinished"
    for tally in observer.credited.values():
        tally.defeats = int(outcome == "defeat")
    is_timed_out = sim.defeat_reason == "time_limit"
    is_out_of_time = outcome == "unfinished" or is_timed_out
    never_ended = {
        name: starts[0] / TICKS_PER_SECOND
        for name, starts in observer.running.items()
        if is_out_of_time and name != WHOLE_GAME
    }
    enemies, bullets = tuple(observer.enemies_by_second), tuple(observer.bullets_by_second)
    return Game(seed, outcome, sim.time, observer.tallies, never_ended, enemies, bullets, None, is_timed_out)


def _play_to(sim: Simulation, last_tick: int, observer: Observer) -> None:
    """Vars leave no trace, so a script that has any is played a tick at a time."""
    cells = {
        each.name: sim.engine.program.globals[key]
        for key, each in sim.plan.declarations.items()
        if isinstance(each, Variable) and each.form == "var" and not each.in_library
    }
    if not cells:
        return sim.step(last_tick)
    statics, state, number = sim.engine.world.statics, sim.engine.world.state, int(Tag.NUMBER)

    def read() -> dict[str, float]:
        cell = statics.array.item
        return {name: value[1] for name, index in cells.items() if (value := cell(index))[0] == number}

    before = read()
    for tick in range(1, last_tick + 1):
        if state.outcome:
            break
        while not sim.engine.run_toward(tick):  # `step` would cost more than the tick does
            pass
        if (after := read()) != before:
            observer.note_gains(before, after)
            before = after
