"""A player that finds its way to enemies and pickups, aims, shoots, and dodges most of what it sees coming."""

import math

from .board import NO_WAY, flood, next_centre, steps_from, tile_at, wall_share
from .camera import in_view
from .dice import mix
from .enums import Layer, Role, Stat, Walls
from .jit import helper, inline
from .limits import FIRE_BUTTON, SECOND, TICK
from .maths import direction, length
from .paths import bullet_place, bullet_velocity
from .records import DRAFT, Body
from .stats import stat_of
from .world import World

REACTION_TICKS = 6
_FORESIGHT = 0.5  # seconds
_MARGIN = 0.35  # the gap that it likes to keep
_NOTICE = 6.0  # it ignores what is further than this
_OVERLOOKED = 5  # it overlooks one bullet in this many, a different few each second
_STANDOFF = 6.0  # how far from its target it likes to be, along a fixed line of fire
_ROAMING_STANDOFF = 3.5  # and when it is free to circle
_TICKS = SECOND / TICK


@inline
def _danger(body: Body, vx: float, vy: float, x: float, y: float, dx: float, dy: float, size: float) -> float:
    """Of something at (x, y) that goes (dx, dy) a second, to a player that goes (vx, vy)."""
    x, y, dx, dy = x - body.x, y - body.y, dx - vx, dy - vy
    if abs(x) > _NOTICE or abs(y) > _NOTICE:
        return 0.0
    squared = dx * dx + dy * dy
    when = min(max(-(x * dx + y * dy) / squared, 0.05), _FORESIGHT) if squared > 1e-12 else 0.05
    gap = length(x + dx * when, y + dy * when) - size - body.size
    return max(1 - gap / _MARGIN, 0.0) * (1.2 - when / _FORESIGHT)


@inline
def _whim(w: World, key: int, choices: int) -> int:
    return (mix(key, w.state.now // SECOND) & 0xFFFF) % choices


@helper
def _all_danger(w: World, body: Body, vx: float, vy: float) -> float:
    total = 0.0
    for slot in range(DRAFT + 1, w.actors.space.used):
        other = w.bodies[slot]
        if other.present and other.strikes == Layer.FRIENDS and other.layer != Layer.PICKUPS:
            dx, dy = (other.x - other.previous_x) * _TICKS, (other.y - other.previous_y) * _TICKS
            danger = _danger(body, vx, vy, other.x, other.y, dx, dy, other.size)
            if danger and (other.layer == Layer.ENEMIES or _whim(w, w.actors[slot].key, _OVERLOOKED)):
                total += danger
    for index in range(w.bullets.space.used):
        bullet = w.bullets[index]
        if bullet.kind and bullet.side == Layer.ENEMIES:
            (x, y), (dx, dy) = bullet_place(bullet, w.state.now), bullet_velocity(bullet)
            danger = _danger(body, vx, vy, x, y, dx, dy, w.styles[bullet.style].size)
            if danger and _whim(w, bullet.key, _OVERLOOKED):
                total += danger
    return total


@inline
def _sees(w: World, body: Body, x: float, y: float) -> bool:
    return w.state.columns == 0 or wall_share(w, body.x, body.y, x - body.x, y - body.y) > 1


@helper
def _closest(w: World, body: Body, role: int, across: float, up: float) -> int:
    """One that it can shoot at counts as far closer; given a line of fire, so does one near that line."""
    best, least = 0, math.inf
    for slot in range(DRAFT + 1, w.actors.space.used):
        other = w.bodies[slot]
        if other.present and w.actors[slot].role == role:
            dx, dy = other.x - body.x, other.y - body.y
            cost = (
                length(dx, dy) + 4 * abs(dx * up - dy * across) + (20.0 if dx * across + dy * up < 0 else 0.0)
            )
            if cost < least and not (
                in_view(w.state, other.x, other.y, 0.0) and _sees(w, body, other.x, other.y)
            ):
                cost += 100.0
            if cost < least:
                best, least = slot, cost
    return best


@helper
def _way_to(w: World, body: Body, x: float, y: float) -> tuple[float, float]:
    goal, here = tile_at(w, x, y), tile_at(w, body.x, body.y)
    if body.walls == Walls.PASS or goal == 0 or _sees(w, body, x, y):
        return x, y
    flood(w, goal)
    if w.tiles[here].trial != NO_WAY:
        return next_centre(w, body.x, body.y, True)
    return next_centre(w, body.x, body.y, False) if steps_from(w, here) != NO_WAY else (x, y)


@helper
def _plan(w: World, index: int) -> tuple[float, float]:
    """Aims and shoots, and gives the place that it would like to be."""
    seat, state = w.seats[index], w.state
    actor, body = w.actors[seat.actor], w.bodies[seat.actor]
    roams = state.follows != 0 or state.aims != 0
    across, up = (0.0, 0.0) if roams else direction(actor.heading)
    enemy = w.bodies[_closest(w, body, Role.ENEMY, across, up)]
    pickup = w.bodies[_closest(w, body, Role.PICKUP, 0.0, 0.0)]
    engaged = (
        enemy.present != 0
        and in_view(state, enemy.x, enemy.y, enemy.size)
        and _sees(w, body, enemy.x, enemy.y)
    )
    seat.buttons = int(engaged) << FIRE_BUTTON

    x, y = state.left + state.width * (0.5 - 0.35 * across), state.bottom + state.height * (0.5 - 0.35 * up)
    gap = length(enemy.x - body.x, enemy.y - body.y)
    if engaged:
        # It does not know how fast its shots are, or where a curve will go, so it tries several leads.
        lead = gap * _whim(w, actor.key, 5)
        x, y = enemy.x + (enemy.x - enemy.previous_x) * lead, enemy.y + (enemy.y - enemy.previous_y) * lead
        seat.aims, seat.aim_x, seat.aim_y = 1, x - state.left, y - state.bottom
        if roams and gap > 0:
            away_x, away_y = (body.x - enemy.x) / gap, (body.y - enemy.y) / gap
            x = enemy.x + away_x * _ROAMING_STANDOFF - away_y
            y = enemy.y + away_y * _ROAMING_STANDOFF + away_x
        else:
            standoff = _STANDOFF / (1 + _whim(w, actor.key + 1, 2))
            x, y = x - standoff * across, y - standoff * up
    elif enemy.present and roams:
        x, y = _way_to(w, body, enemy.x, enemy.y)
    elif state.columns and steps_from(w, tile_at(w, body.x, body.y)) != NO_WAY:
        x, y = next_centre(w, body.x, body.y, False)
    near = length(pickup.x - body.x, pickup.y - body.y) < (_NOTICE if engaged else 2 * _NOTICE)
    if (
        pickup.present
        and near
        and in_view(state, pickup.x, pickup.y, 0.0)
        and _sees(w, body, pickup.x, pickup.y)
    ):
        x, y = pickup.x, pickup.y
    if state.follows:
        return x, y
    return min(max(x, 0.5), state.width - 0.5), min(max(y, 0.5), state.height - 0.5)


@helper
def decide(w: World, index: int) -> None:
    """Tries standing still and eight directions, and takes the best."""
    seat, state = w.seats[index], w.state
    body, speed = w.bodies[seat.actor], stat_of(w, seat.actor, Stat.SPEED)
    goal_x, goal_y = _plan(w, index)
    least, stride = math.inf, REACTION_TICKS / _TICKS
    for option in range(9):
        dx, dy = direction(45.0 * option) if option else (0.0, 0.0)
        vx, vy = dx * speed, dy * speed
        if not state.follows:
            vx = min(
                max(vx, (body.size - body.x) / _FORESIGHT), (state.width - body.size - body.x) / _FORESIGHT
            )
            vy = min(
                max(vy, (body.size - body.y) / _FORESIGHT), (state.height - body.size - body.y) / _FORESIGHT
            )
        cost = length(body.x + vx * stride - goal_x, body.y + vy * stride - goal_y)
        if state.columns and body.walls != Walls.PASS:
            share = min(wall_share(w, body.x, body.y, vx * _FORESIGHT, vy * _FORESIGHT), 1.0)
            vx, vy = vx * share, vy * share
        cost += 4 * _all_danger(w, body, vx, vy)
        if cost < least:
            least, seat.dx, seat.dy = cost, dx, dy
