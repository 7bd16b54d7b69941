"""Brings every body up to the end of the tick, and then lets crowds and walls have their say."""

import math

from .board import slide, wall_share
from .dice import mix
from .enums import Layer, Path, Role, Walls
from .grid import LAYERS, cover, find_near, forget_grids, forget_span
from .jit import helper, inline
from .limits import MAX_CROWD_PAIRS, TICK
from .maths import direction, length
from .motions import reroute, set_off, settle
from .paths import along_common_path, progress, sweep_start, work_out_place
from .records import DRAFT, Body
from .timers import CHUNK, WHEEL_SIZE
from .world import World, fail_crowded, reserve

_CROWD = 200
_FIRMNESS = 0.7  # the share of an overlap that is undone in one tick


@inline
def _nudge(w: World, slot: int, dx: float, dy: float) -> None:
    if dx or dy:
        settle(w, slot)
        w.bodies[slot].anchor_x += dx
        w.bodies[slot].anchor_y += dy
        set_off(w, slot)


@helper
def _feel_the_crowd(w: World, slot: int) -> None:
    """The smaller of two gives way more, and none is pushed further than its own size."""
    actor, body = w.actors[slot], w.bodies[slot]
    w.found.space.used = 0
    find_near(w, body.layer, body.x, body.y, body.size, True)
    x, y = 0.0, 0.0
    for k in range(w.found.space.used):
        other = w.bodies[w.found[k].slot]
        dx, dy, reach = body.x - other.x, body.y - other.y, body.size + other.size
        if not other.solid or w.found[k].slot == slot or dx * dx + dy * dy >= reach * reach:
            continue
        gap = length(dx, dy)
        push = _FIRMNESS * (reach - gap) * other.size / reach
        if gap < 1e-9:
            (dx, dy), gap = direction(mix(actor.key, w.state.tick) & 511), 1.0
        x += dx / gap * push
        y += dy / gap * push
    share = min(body.size / length(x, y), 1.0) if x or y else 0.0
    actor.push_x, actor.push_y = x * share, y * share


@helper
def _spread_crowds(w: World) -> None:
    pairs = 0
    for slot in range(DRAFT + 1, w.actors.space.used):
        if w.bodies[slot].present and w.bodies[slot].solid:
            _feel_the_crowd(w, slot)
            pairs += w.found.space.used
            if pairs > MAX_CROWD_PAIRS:
                fail_crowded(w, w.actors[slot].origin, MAX_CROWD_PAIRS)
                return
    forget_grids(w)
    for slot in range(DRAFT + 1, w.actors.space.used):
        if w.bodies[slot].present and w.bodies[slot].solid:
            _nudge(w, slot, w.actors[slot].push_x, w.actors[slot].push_y)


@helper
def _meet_walls(w: World) -> None:
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        dx, dy = body.x - body.previous_x, body.y - body.previous_y
        if not body.present or body.walls == Walls.PASS or (dx == 0 and dy == 0):
            continue
        if body.walls == Walls.SLIDE:
            aside_x, aside_y = slide(w, body.previous_x, body.previous_y, dx, dy, body.size)
            _nudge(w, slot, aside_x, aside_y)
        else:
            share = wall_share(w, body.previous_x, body.previous_y, dx, dy)
            if share <= 1:
                _nudge(w, slot, dx * (share - 1), dy * (share - 1))
                body.walled = 1
                forget_span(w, slot)


@inline
def _note_span(w: World, slot: int, body: Body) -> None:
    reach = body.size if body.sheltered else math.inf
    least, most = min(body.x, body.previous_x) - reach, max(body.x, body.previous_x) + reach
    span = w.spans[slot]
    span.least, span.most, span.seen = least, most, body.seen


@inline
def _move_common(w: World, first: int, unboxed: int) -> int:
    """Gives the first slot that needs more than a common formula. A loop with no calls keeps to registers."""
    now, end = w.state.now, w.actors.space.used
    for slot in range(first, end):
        body = w.bodies[slot]
        if body.present:
            if body.path > Path.CIRCLE or body.wiggles | body.steered or Layer.NONE != body.layer != unboxed:
                return slot
            body.previous_x, body.previous_y = sweep_start(w, body)
            body.x, body.y = along_common_path(body, progress(body, now))
            _note_span(w, slot, body)
    return end


@helper
def move_bodies(w: World) -> bool:
    """False if room must be made first."""
    state, count = w.state, w.actors.space.used
    # A nudge sets the timer of a motion again.
    alarms = count + CHUNK * min(count, WHEEL_SIZE)
    if (state.columns or state.has_solids) and not (
        reserve(w, w.alarms.space, 2 * alarms) and reserve(w, w.agenda.space, 2 * count)
    ):
        return False
    now = state.now = state.tick * TICK
    forget_grids(w)
    for layer in range(LAYERS):
        grid = w.grids[layer]
        grid.left = grid.bottom = math.inf
        grid.right = grid.top = -math.inf
    # A box round a crowd would turn few bullets away, and costs a third of this loop.
    unboxed = Layer.NONE.value
    if w.population[Role.ENEMY].value > _CROWD:
        unboxed, grid = Layer.ENEMIES.value, w.grids[Layer.ENEMIES]
        grid.left = grid.bottom = -math.inf
        grid.right = grid.top = math.inf
    steered, slot = 0, _move_common(w, DRAFT + 1, unboxed)
    while slot < count:
        body = w.bodies[slot]
        body.previous_x, body.previous_y = sweep_start(w, body)
        body.x, body.y = work_out_place(w, body, now)
        _note_span(w, slot, body)
        steered |= body.steered
        if body.layer != Layer.NONE and body.layer != unboxed:
            cover(w.grids[body.layer], body)
        slot = _move_common(w, slot + 1, unboxed)
    state.moved_at = now
    if state.has_solids:
        _spread_crowds(w)
    if state.columns:
        _meet_walls(w)
    for slot in range(DRAFT + 1, count if steered else 0):
        if w.bodies[slot].present and w.bodies[slot].steered:
            reroute(w, slot)
    return True
