"""Answers a designer's questions about a game: what is this actor doing, and why is this wave still running?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..dsl import plan as tree
from ..dsl import words
from ..dsl.plan_text import expression_text
from ..dsl.source import NOWHERE, Span
from . import readings
from .engine import Engine
from .lowering.expressions import with_defaults
from .lowering.sites import Linger, Site, Watch, Whole
from .machine.camera import in_view
from .machine.coroutines import OUTER, WAITER
from .machine.enums import Duty, Life, Rest, Role, Stat, Tag
from .machine.limits import NEVER, SECOND
from .machine.opcodes import Op
from .machine.stats import stat_of
from .simulation import Simulation
from .trace import number_text, plain_name, value_text

_CLICK_REACH = 0.3  # beyond an actor's edge


class Activity(NamedTuple):
    """One resting coroutine. `depth` is how many of those listed before it are waiting for it."""

    title: str  # of its routine, action or handler
    span: Span
    waiting: str  # for what
    depth: int


class HeldStatus(NamedTuple):
    name: str
    seconds_left: float
    stacks: int


@dataclass(frozen=True)
class ActorReport:
    id: int
    kind: str
    role: str
    x: float
    y: float
    size: float
    stats: dict[str, str]  # with its statuses
    vars: dict[str, str]
    statuses: list[HeldStatus]
    activities: list[Activity]
    origin: Span | None  # the line that spawned it; None once a reload has removed that


class Holder(NamedTuple):
    id: int
    kind: str
    x: float
    y: float
    on_screen: bool
    is_dead: bool  # but a last handler still runs


@dataclass(frozen=True)
class RoutineReport:
    form: str  # or "top level", or "victory" once the entry has ended
    name: str
    depth: int
    activities: list[Activity]
    holders: list[Holder]  # the enemies that it waits for, or will


def actor_at(sim: Simulation, x: float, y: float) -> int | None:
    """The id of the actor that a click here means."""
    rows = readings.census(sim.engine)
    distances = np.hypot(rows["x"] - x, rows["y"] - y)
    near = np.flatnonzero(distances <= rows["size"] + _CLICK_REACH)
    return int(rows["id"][near[np.argmin(distances[near])]]) if len(near) else None


def inspect_actor(sim: Simulation, actor_id: int) -> ActorReport | None:
    """None if it is gone."""
    engine, w, program = sim.engine, sim.engine.world, sim.engine.program
    listed = readings.census(engine)
    listed = listed[listed["id"] == actor_id]
    if not len(listed):
        return None
    x, y, size, kind = (listed[name][0].item() for name in ("x", "y", "size", "kind"))
    name, role = plain_name(program.symbols.kinds.name(kind)), Role(w.blueprints[kind].role).name.lower()
    slots = np.flatnonzero(w.actors.rows["id"][2:] == actor_id) + 2
    if not len(slots):
        bullet = w.bullets[
            int(np.flatnonzero((w.bullets.rows["id"] == actor_id) & (w.bullets.rows["kind"] != 0))[0])
        ]
        amounts = bullet.speed, bullet.heading, size, w.styles[bullet.style].damage
        stats: dict[str, str] = dict(
            zip(("speed", "heading", "size", "damage"), map(_short, amounts), strict=True)
        )
        return ActorReport(
            actor_id, name, role, x, y, size, stats, {}, [], [], _span(program.spans[bullet.origin])
        )

    slot = int(slots[0])
    actor, stats = w.actors[slot], {}
    for stat in words.STATS.values():
        if stat.type in ("number", "angle", "time"):
            amount, default = stat_of(w, slot, Stat[stat.name.upper()]), stat.default_for(role)
            if stat.name in ("health", "speed", "heading") or not (
                isinstance(default, tree.Number) and default.value == amount
            ):
                stats[stat.name] = _short(amount) + ("s" if stat.type == "time" else "")
    cells = {
        name: w.heap[actor.block + k]
        for k, (handler, name) in enumerate(program.kind_info[kind].cells, 1)
        if not handler
    }
    vars = {name: value_text(w, program, cell.tag, cell.x, cell.y) for name, cell in cells.items()}
    statuses, row = [], actor.statuses
    while row:
        held = w.coroutines[row]
        left = (held.until - w.state.now) / SECOND if held.until < NEVER else np.inf
        statuses.append(HeldStatus(plain_name(program.symbols.statuses.name(held.status)), left, held.stacks))
        row = held.next_duty
    activities = [
        each for root in _siblings(engine, actor.coroutines) for each in _activities(engine, root, 0)
    ]
    origin = _span(program.spans[actor.origin])
    return ActorReport(actor_id, name, role, x, y, size, stats, vars, statuses[::-1], activities, origin)


def routine_reports(sim: Simulation) -> list[RoutineReport]:
    """The top level and each running routine, in the order that they began."""
    engine, w = sim.engine, sim.engine.world
    rows = w.coroutines.rows
    running = np.flatnonzero(
        (rows["rest"] != Rest.FREE) & ((rows["routine"] != 0) | (np.arange(len(rows)) == w.state.entry))
    )
    enemies = np.flatnonzero((w.actors.rows["life"] != Life.FREE) & (w.actors.rows["role"] == Role.ENEMY))
    enemies = enemies[np.argsort(w.actors.array["id"][enemies])]
    reports, depths = [], {}
    for row in running[np.argsort(rows["serial"][running])].tolist():
        co = above = w.coroutines[row]
        while above.parent and above.parent not in depths:
            above = w.coroutines[above.parent]
        depths[row] = depths.get(above.parent, -1) + 1
        form, name = engine.program.routine_titles[co.routine] if co.routine else ("top level", "")
        activities = [
            each for child in _siblings(engine, co.first_child) for each in _activities(engine, child, 0)
        ]
        is_counted = co.encounter and w.heap[co.encounter + WAITER].y == co.serial
        holders = _holders(engine, _from_encounter(engine, enemies, co.encounter)) if is_counted else []
        reports.append(RoutineReport(form, name, depths[row], activities, holders))
    if not w.state.entry and not sim.outcome:
        reports.append(RoutineReport("victory", "", 0, [], _holders(engine, enemies)))
    return reports


def auras(sim: Simulation) -> np.recarray:
    """The x, y, radius and color of each fixed radius in an actor's code, and of the last one that it used."""
    engine, w = sim.engine, sim.engine.world
    slots = np.flatnonzero(w.actors.rows["life"] >= Life.DYING)
    actors, bodies = w.actors.array[slots], w.bodies.array[slots]
    which, radii = [np.arange(len(slots))], [actors["aura"]]
    for kind, origin in np.unique(np.stack([actors["kind"], actors["origin"]], axis=1), axis=0).tolist():
        site, alike = (
            engine.program.sites[origin],
            np.flatnonzero((actors["kind"] == kind) & (actors["origin"] == origin)),
        )
        chain = site.node.chain if site and isinstance(site.node, tree.Spawn) else ()
        for radius in _fixed_radii(
            engine, (*sim.plan.ancestry(engine.program.symbols.kinds.name(kind)), *chain)
        ):
            which.append(alike[actors["aura"][alike] != radius])
            radii.append(np.full(len(which[-1]), radius))
    who, radius = np.concatenate(which), np.concatenate(radii)
    who, radius = who[(radius > 0) & (radius < np.inf)], radius[(radius > 0) & (radius < np.inf)]
    return readings.records(x=bodies["x"][who], y=bodies["y"][who], radius=radius, color=actors["color"][who])


def _fixed_radii(engine: Engine, code: object) -> set[float]:
    plan, radii, pending, seen = engine.program.plan, set(), [code], set()
    while pending:
        others: set[int] = set()  # the nodes of blocks that other actors run
        for node in tree.walk(pending.pop()):
            if id(node) in others:
                continue
            if isinstance(node, tree.Spawn | tree.Tell):
                others.update(map(id, tree.walk(node.chain if isinstance(node, tree.Spawn) else node.body)))
            if isinstance(node, tree.ActionCall | tree.FuncCall) and node.key not in seen:
                seen.add(node.key)
                pending.append(plan.declarations[node.key])
            if isinstance(node, tree.Handler):
                radius = with_defaults(words.TRIGGERS[node.trigger], node.arguments).get("radius")
            elif isinstance(node, tree.Command | tree.ApplyStatus | tree.BuiltinCall):
                radius = None if "around" in dict(node.arguments) else dict(node.arguments).get("radius")
            else:
                continue
            if isinstance(radius, tree.Number):
                radii.add(radius.value)
            elif isinstance(radius, tree.Global) and radius.key in engine.program.globals:
                value = engine.world.statics[engine.program.globals[radius.key]]
                radii.update([value.x] if value.tag == Tag.NUMBER else [])
    return radii


def _short(number: float) -> str:
    return number_text(round(float(number), 2))


def _span(span: Span) -> Span | None:
    return None if span is NOWHERE else span


def _siblings(engine: Engine, row: int) -> list[int]:
    """Oldest first."""
    rows = []
    while row:
        rows.append(row)
        row = engine.world.coroutines[row].next_sibling
    return rows[::-1]


def _activities(engine: Engine, root: int, depth: int) -> Iterator[Activity]:
    """Down to the next routine, which has a report of its own."""
    pending = [(root, depth)]
    while pending:
        row, depth = pending.pop()
        co = engine.world.coroutines[row]
        site = engine.program.sites[co.site]
        if co.routine or co.rest == Rest.PARKED or site is None or isinstance(site.node, Linger):
            continue
        is_shown = not isinstance(site.node, Whole)
        if is_shown:
            span = site.node.span if site.node.span is not NOWHERE else engine.program.spans[site.start]
            title = site.strand.function.label
            yield Activity(title, span, _waiting(engine, row, site), depth)
        pending += [(child, depth + is_shown) for child in reversed(_siblings(engine, co.first_child))]


def _waiting(engine: Engine, row: int, site: Site) -> str:
    w, step = engine.world, site.node
    co = w.coroutines[row]
    left = f"{_short((co.wake - w.state.now) / SECOND)}s" if co.alarm else ""
    if Duty.NONE < co.duty <= Duty.STAY and w.actors[co.actor].motion != row:
        return "suspended by a newer motion"
    match step:
        case Watch():
            return f"next in {left}" if left else "watching"
        case tree.WaitUntil(condition):
            return f"until {expression_text(condition)}"
        case tree.WaitFor(signal):
            return f"for the signal {signal}"
        case tree.Command("choose"):
            return "for the player to choose"
        case tree.Spawn() if left:
            cells = {
                name: w.heap[co.frame + k].x
                for k, (owner, name) in enumerate(site.strand.function.cells, 1)
                if owner is site
            }
            total = f" of {_short(cells['n'])}" if "n" in cells else ""
            return f"{_short(cells['i'] + 1)}{total} made, next step in {left}"
        case tree.Parallel(mode):
            count = sum(w.coroutines[child].awaited for child in _siblings(engine, co.first_child))
            return f"for {'all' if mode == 'together' else 'the first'} of {count} still running"
        case tree.Command("run"):
            return f"for {' '.join(engine.program.routine_titles[w.coroutines[co.first_child].routine])}"
        case _ if engine.program.code[co.site][0] == Op.LOOP:
            return "for somewhere to go"
        case _ if left:
            return f"{left} left"
        case _:
            return "for the steps in it" if co.first_child else "never ends by itself"


def _from_encounter(engine: Engine, enemies: np.ndarray, encounter: int) -> np.ndarray:
    own = engine.world.actors.array["encounter"][enemies]
    inside = []
    for first in np.unique(own).tolist():
        block = first
        while block and block != encounter:
            block = int(engine.world.heap[block + OUTER].y)
        inside += [first] if block else []
    return enemies[np.isin(own, inside)]


def _holders(engine: Engine, slots: np.ndarray) -> list[Holder]:
    w, names = engine.world, ["", *map(plain_name, engine.program.symbols.kinds.names)]
    ids, kinds, lives = (w.actors.array[name][slots] for name in ("id", "kind", "life"))
    x, y, size = (w.bodies.array[name][slots] for name in ("x", "y", "size"))
    seen: np.ndarray = in_view(w.state, x, y, size)  # pyright: ignore[reportArgumentType, reportAssignmentType]
    columns = (
        ids.tolist(),
        [names[kind] for kind in kinds.tolist()],
        x.tolist(),
        y.tolist(),
        seen.tolist(),
        (lives < Life.DYING).tolist(),
    )
    return list(map(Holder, *columns))
