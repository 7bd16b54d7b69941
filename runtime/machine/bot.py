"""A player that lines up with an enemy, shoots, and steps out of the way of what is coming."""

import math

from .collisions import in_view
from .enums import Layer, Role, Stat
from .jit import helper, inline
from .limits import SECOND, TICK
from .maths import direction, length
from .paths import bullet_place
from .records import DRAFT, Body
from .stats import stat_of
from .world import World

REACTION_TICKS = 6
_FORESIGHT = 0.5  # seconds
_MARGIN = 0.35  # the gap that it likes to keep
_STANDOFF = 6.0  # how far from its target it likes to be
_NOTICE = 6.0  # it ignores what is further than this
_FIRE = 1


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


@helper
def _all_danger(w: World, body: Body, vx: float, vy: float) -> float:
    total, ticks = 0.0, SECOND / TICK
    for slot in range(DRAFT + 1, w.actors.space.used):
        other = w.bodies[slot]
        if other.present and other.strikes == Layer.FRIENDS and other.layer != Layer.PICKUPS:
            dx, dy = (other.x - other.previous_x) * ticks, (other.y - other.previous_y) * ticks
            total += _danger(body, vx, vy, other.x, other.y, dx, dy, other.size)
    for index in range(w.bullets.space.used):
        bullet = w.bullets[index]
        if bullet.kind and bullet.side == Layer.ENEMIES:
            x, y = bullet_place(bullet, w.state.now)
            total += _danger(body, vx, vy, x, y, bullet.along_x, bullet.along_y, bullet.size)
    return total


@helper
def _goal(w: World, player: int) -> tuple[float, float, bool]:
    """The closest place from which it faces an enemy, or the closest pickup; and whether there is an enemy."""
    body, state = w.bodies[player], w.state
    across, up = direction(w.actors[player].heading)
    best_x = state.left + state.width * (0.5 - 0.35 * across)
    best_y = state.bottom + state.height * (0.5 - 0.35 * up)
    least, threatened = math.inf, False
    for slot in range(DRAFT + 1, w.actors.space.used):
        other, role = w.bodies[slot], w.actors[slot].role
        if not (other.present and in_view(state, other.x, other.y, other.size)):
            continue
        x, y = other.x, other.y
        if role == Role.ENEMY:
            threatened = True
            lead = length(x - body.x, y - body.y) * 3  # ticks, for a brisk shot
            x += (other.x - other.previous_x) * lead - _STANDOFF * across
            y += (other.y - other.previous_y) * lead - _STANDOFF * up
        elif role != Role.PICKUP:
            continue
        if not state.follows:
            x, y = min(max(x, 0.5), state.width - 0.5), min(max(y, 0.5), state.height - 0.5)
        if length(x - body.x, y - body.y) < least:
            best_x, best_y, least = x, y, length(x - body.x, y - body.y)
    return best_x, best_y, threatened


@helper
def decide(w: World, seat_index: int) -> None:
    """Tries standing still and eight directions, and takes the best."""
    seat, state = w.seats[seat_index], w.state
    body, speed = w.bodies[seat.actor], stat_of(w, seat.actor, Stat.SPEED)
    goal_x, goal_y, threatened = _goal(w, seat.actor)
    seat.buttons = _FIRE if threatened else 0
    least, stride = math.inf, REACTION_TICKS * TICK / SECOND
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
        cost = 4 * _all_danger(w, body, vx, vy) + length(
            body.x + vx * stride - goal_x, body.y + vy * stride - goal_y
        )
        if cost < least:
            least, seat.dx, seat.dy = cost, dx, dy
