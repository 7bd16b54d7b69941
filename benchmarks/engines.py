"""Foescript and its two peers behind one interface."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from lupa.luajit21 import LuaRuntime
from numpy.typing import NDArray

# Pyright cannot follow the mapping that installs the top-level folders as `foescript.*`.
from foescript.dsl import compile_file  # pyright: ignore[reportMissingImports]
from foescript.runtime import Simulation  # pyright: ignore[reportMissingImports]

from .catalog import Workload
from .peers.python.game import Game

SEED = 1
RETRACE_TICKS = 30

Actors = NDArray[np.void]
"""Records sorted by id. Speed is in units a second with statuses, and only a bullet's heading counts."""

_ACTOR = np.dtype([("id", "i8"), ("x", "f8"), ("y", "f8"), ("speed", "f8"), ("heading", "f8")])


class Engine(ABC):
    """One workload being played, from tick 0."""

    name: str

    def warm_up(self, ticks: int) -> None:
        self.step(ticks)

    @abstractmethod
    def step(self, ticks: int) -> None: ...

    @abstractmethod
    def outcome(self) -> str | None: ...

    @abstractmethod
    def actors(self) -> Actors: ...


class Foescript(Engine):
    name = "Foescript"

    def __init__(self, workload: Workload, actors: int) -> None:
        plan = compile_file(workload.script, params={"actors": actors})
        self._simulation = Simulation(plan, seed=SEED, player=workload.player)
        self._kind = workload.kind

    def step(self, ticks: int) -> None:
        self._simulation.step(ticks)

    def outcome(self) -> str | None:
        return self._simulation.outcome

    def actors(self) -> Actors:
        return np.sort(self._simulation.actors(self._kind), order="id")


class LuaJit(Engine):
    name = "LuaJIT"

    def __init__(self, workload: Workload, actors: int) -> None:
        lua: Any = LuaRuntime()
        if not lua.eval("(jit.status())"):
            raise RuntimeError("LuaJIT's compiler is off, and its interpreter would be no fair peer")
        lua.globals().package.path = str(Path(__file__).parent / "peers" / "lua" / "?.lua")
        self._game = lua.require("game")
        self._game.start(workload.name, actors, SEED)
        self._family = self._game[workload.family]
        self._flush_traces = lua.globals().jit.flush

    def warm_up(self, ticks: int) -> None:
        # Traces compiled for the opening would leave the steady state on slower side traces.
        self.step(ticks - RETRACE_TICKS)
        self._flush_traces()
        self.step(RETRACE_TICKS)

    def step(self, ticks: int) -> None:
        self._game.step(ticks)

    def outcome(self) -> str | None:
        return "defeat" if self._game.bullets.player_hit else None

    def actors(self) -> Actors:
        return _records(tuple(row.values()) for row in self._family.rows().values())


class Generators(Engine):
    name = "Python"

    def __init__(self, workload: Workload, actors: int) -> None:
        self._game = Game(workload.name, actors, SEED)
        self._family = self._game.bullets if workload.family == "bullets" else self._game.enemies

    def step(self, ticks: int) -> None:
        self._game.step(ticks)

    def outcome(self) -> str | None:
        return "defeat" if self._game.bullets.player_hit else None

    def actors(self) -> Actors:
        return _records(self._family.rows())


PEERS = (LuaJit, Generators)
ENGINES = (Foescript, *PEERS)


def _records(rows: Iterable[tuple[float, ...]]) -> Actors:
    return np.array(sorted(rows), _ACTOR)
