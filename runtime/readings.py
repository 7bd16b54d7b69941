"""What a world holds, as arrays and names."""

from functools import partial

import numpy as np

from ..dsl import plan as tree
from .engine import Engine
from .host import Host
from .host_calls import HostCalls
from .housekeeping import fit_to_population
from .inputs import release_controls
from .machine.enums import Rest, Role
from .machine.readouts import list_players, list_sprites, take_census
from .trace import plain_name

_CENSUS = ("id", "x", "y", "health", "max_health", "speed", "heading", "size")
_FORESEEN = ("id", "x", "y", "size", "color")
MAX_FORESEEN = 500_000


def routines(engine: Engine) -> list[tuple[str, str]]:
    rows = engine.world.coroutines.rows
    rows = rows[np.flatnonzero(rows["routine"])]
    rows = rows[rows["rest"] != Rest.FREE]
    return [
        engine.program.routine_titles[number]
        for number in rows["routine"][np.argsort(rows["serial"])].tolist()
    ]


def records(**columns: np.ndarray) -> np.recarray:
    return np.rec.fromarrays(list(columns.values()), [(name, each.dtype) for name, each in columns.items()])


def census(engine: Engine) -> np.ndarray:
    """A `machine.records.Census` for each actor, in no set order. The next call overwrites them."""
    w = engine.world
    fit_to_population(w, w.census)
    return w.census.array[: take_census(w)]


def actors(engine: Engine, kind: str | None) -> np.recarray:
    rows = census(engine)
    if kind is not None:
        rows = rows[np.isin(rows["kind"], _family(engine, kind))]
    return _named(engine, rows)


def players(engine: Engine) -> np.recarray:
    w = engine.world
    fit_to_population(w, w.census)
    return _named(engine, w.census.array[: list_players(w)])


def future(engine: Engine, ticks: int, every: int) -> np.recarray:
    """It stops short rather than give more than `MAX_FORESEEN` rows."""
    twin, now, parts = engine.twin(), engine.world.state.tick, []
    release_controls(twin)
    twin.on_question = partial(HostCalls(Host()).answer, is_live=False)
    for tick in range(now, now + ticks + 1, max(every, 1)):
        while not twin.run_toward(tick):
            pass
        rows = census(twin)
        if twin.world.state.tick < tick or (parts and sum(map(len, parts)) + len(rows) > MAX_FORESEEN):
            break
        parts.append(records(tick=np.full(len(rows), tick), **{name: rows[name] for name in _FORESEEN}))
    return np.concatenate(parts).view(np.recarray)


def _named(engine: Engine, rows: np.ndarray) -> np.recarray:
    order = np.argsort(rows["id"], kind="stable")
    numbers = rows["kind"][order]
    names = np.array(["", *map(plain_name, engine.program.symbols.kinds.names)])
    roles = np.array([role.name.lower() for role in Role])[engine.world.blueprints.array["role"]]
    return records(**{name: rows[name][order] for name in _CENSUS}, kind=names[numbers], role=roles[numbers])


def _family(engine: Engine, name: str) -> list[int]:
    plan = engine.program.plan
    key = name if name in plan.declarations else tree.LIBRARY_PREFIX + name
    if not isinstance(plan.declarations.get(key), tree.Kind):
        raise ValueError(f"the script has no kind called {name!r}")
    return [
        engine.program.symbols.kinds[each.key]
        for each in plan.declarations.values()
        if isinstance(each, tree.Kind) and any(ancestor.key == key for ancestor in plan.ancestry(each.key))
    ]


def sprites(engine: Engine) -> np.ndarray:
    w = engine.world
    fit_to_population(w, w.sprites)
    return w.sprites.array[: list_sprites(w)]
