"""A quick first look at every plain bullet, in a loop that the compiler can vectorise.

Each bullet has a rough copy of its line, one column to a table, which holds until some tick. A bullet that is well
inside the view, far from all that it could hit and short of that tick needs no closer look. The look errs only toward
caution.
"""

from .enums import Layer, Walls
from .jit import helper, inline
from .limits import SECOND, TICK
from .paths import bullet_velocity
from .records import DRAFT, Bullet
from .world import World

_LONGEST_WAY = 200.0  # that one glance holds for
_FURTHEST = 1e4
_MARGIN = 2e-3  # more than 32-bit numbers can be out, within those bounds
_SMALL = 0.5  # the most reach that the map allows for
_WORTH_A_MAP = 3_000  # bullets
_WORTH_PER_ACTOR = 20
MAP_SIDE = 512
_LAST_TICK = 2**31 - 1


@inline
def distrust(w: World, index: int) -> None:
    """The bullet in this row is new, gone or another one: it gets a close look next time."""
    w.glance_until[index].value = 0
    w.glance_suspect[index].value = 1


@helper
def take_glance(w: World, index: int, bullet: Bullet) -> None:
    """Of a bullet that is in view. Its place is the middle of a tick's way, and its reach covers both ends."""
    stride = abs(bullet.speed) * (TICK / SECOND)
    meets_walls = w.state.columns != 0 and bullet.walls != Walls.PASS
    if meets_walls or stride > _LONGEST_WAY:
        return
    until = min(
        (bullet.expires - 1) // TICK + 1, w.state.tick + int(_LONGEST_WAY / (stride + 1e-3)), _LAST_TICK
    )
    seconds = (until * TICK - TICK // 2 - bullet.born) * (1 / SECOND)
    along_x, along_y = bullet_velocity(bullet)
    x, y = bullet.x + along_x * seconds, bullet.y + along_y * seconds
    if max(abs(x), abs(y)) > _FURTHEST:
        return
    w.glance_x[index].value, w.glance_y[index].value = x, y
    w.glance_dx[index].value, w.glance_dy[index].value = along_x * (TICK / SECOND), along_y * (TICK / SECOND)
    reach = (w.styles[bullet.style].size + stride / 2) * (1 + _MARGIN) + _MARGIN
    w.glance_reach[index].value = reach if bullet.side == Layer.ENEMIES else -reach
    if reach <= _SMALL + _MARGIN:
        w.state.small_reach = max(w.state.small_reach, reach)
    w.glance_until[index].value = until


@inline
def _rough_place(w: World, index: int, tick: float) -> tuple[float, float]:
    ticks = tick - w.glance_until[index].value
    return (
        w.glance_x[index].value + w.glance_dx[index].value * ticks,
        w.glance_y[index].value + w.glance_dy[index].value * ticks,
    )


@inline
def _map_cell(offset: float, extent: float) -> int:
    return int(min(max(offset * (MAP_SIDE / extent), 0.0), MAP_SIDE - 1))


@helper
def _draw_map(w: World) -> None:
    """Marks, with a bit for each side, the parts of the view where a small bullet could touch an actor."""
    state = w.state
    for cell in range(MAP_SIDE * MAP_SIDE):
        w.danger_map[cell].value = 0
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        if body.present and body.layer <= Layer.FRIENDS:
            reach, bit = body.size + state.small_reach + _MARGIN, 1 << body.layer
            left = _map_cell(min(body.x, body.previous_x) - reach - state.left, state.width)
            right = _map_cell(max(body.x, body.previous_x) + reach - state.left, state.width)
            bottom = _map_cell(min(body.y, body.previous_y) - reach - state.bottom, state.height)
            top = _map_cell(max(body.y, body.previous_y) + reach - state.bottom, state.height)
            for row in range(bottom, top + 1):
                for cell in range(row * MAP_SIDE + left, row * MAP_SIDE + right + 1):
                    w.danger_map[cell].value |= bit


@helper
def _clear_by_map(w: World) -> None:
    """For when the targets are so spread out that a box round them holds most of the bullets."""
    state = w.state
    tick, left, bottom, width, height = float(state.tick), state.left, state.bottom, state.width, state.height
    for index in range(w.bullets.space.used):
        signed = w.glance_reach[index].value
        if w.glance_suspect[index].value == 1 and abs(signed) <= _SMALL:
            x, y = _rough_place(w, index, tick)
            marks = w.danger_map[_map_cell(y - bottom, height) * MAP_SIDE + _map_cell(x - left, width)].value
            w.glance_suspect[index].value = (marks >> int(signed > 0)) & 1


@helper
def glance_at_all(w: World) -> None:
    state, friends, enemies = w.state, w.grids[Layer.FRIENDS], w.grids[Layer.ENEMIES]
    tick = float(state.tick)
    left, right, bottom, top = state.left, state.left + state.width, state.bottom, state.bottom + state.height
    friends_left, friends_right = friends.left, friends.right
    friends_bottom, friends_top = friends.bottom, friends.top
    enemies_left, enemies_right = enemies.left, enemies.right
    enemies_bottom, enemies_top = enemies.bottom, enemies.top
    suspects = 0
    for index in range(w.bullets.space.used):
        x, y = _rough_place(w, index, tick)
        signed = w.glance_reach[index].value
        reach, hostile = abs(signed), signed > 0
        near = (
            (x + reach >= (friends_left if hostile else enemies_left))
            & (x - reach <= (friends_right if hostile else enemies_right))
            & (y + reach >= (friends_bottom if hostile else enemies_bottom))
            & (y - reach <= (friends_top if hostile else enemies_top))
        )
        outside = (x - reach < left) | (x + reach > right) | (y - reach < bottom) | (y + reach > top)
        is_due = outside | (w.glance_until[index].value <= tick)
        w.glance_suspect[index].value = int(near) + 2 * int(is_due)
        suspects += int(near)
    if suspects > _WORTH_A_MAP + _WORTH_PER_ACTOR * w.actors.space.used:
        _draw_map(w)
        _clear_by_map(w)
