"""A quick first look at every plain bullet, in a loop that the compiler can vectorise.

Each bullet has a rough copy of its line, one column to a table, which holds until some tick. A bullet that is well
inside the view, far from all that it could hit and short of that tick needs no closer look. The look errs only toward
caution.
"""

from numpy import float32, int32

from .enums import Layer, Walls
from .jit import helper, inline
from .limits import LARGEST, SECOND, TICK
from .paths import bullet_velocity
from .records import DRAFT, Bullet
from .world import World

_LONGEST_WAY = 200.0  # that one glance holds for
_FURTHEST = 1e6
_ROUNDING = 1e-6  # of 32-bit numbers, with plenty to spare
_SMALL = 0.5  # the most reach that the map allows for
_WORTH_A_MAP = 3_000  # bullets
_WORTH_PER_ACTOR = 20
MAP_SIDE = 512
_EIGHT = 8  # suspects to a word
_LOW_BITS = 0x0101010101010101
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
    reach = w.styles[bullet.style].size + stride / 2
    reach += (reach + abs(x) + abs(y) + 2 * _LONGEST_WAY) * _ROUNDING
    w.glance_reach[index].value = reach if bullet.side == Layer.ENEMIES else -reach
    if reach <= _SMALL * (1 + _ROUNDING):
        w.state.small_reach = max(w.state.small_reach, reach)
    w.glance_until[index].value = until


@inline
def _rough_place(w: World, index: int, tick: int) -> tuple[float32, float32]:
    ticks = float32(int32(tick - w.glance_until[index].value))
    return (
        w.glance_x[index].value + w.glance_dx[index].value * ticks,
        w.glance_y[index].value + w.glance_dy[index].value * ticks,
    )


@inline
def _rough_box(
    left: float, right: float, bottom: float, top: float
) -> tuple[float32, float32, float32, float32]:
    return (
        float32(min(max(left, -LARGEST), LARGEST)),
        float32(min(max(right, -LARGEST), LARGEST)),
        float32(min(max(bottom, -LARGEST), LARGEST)),
        float32(min(max(top, -LARGEST), LARGEST)),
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
            reach, bit = body.size + state.small_reach * (1 + _ROUNDING), 1 << body.layer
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
    tick, left, bottom, width, height = state.tick, state.left, state.bottom, state.width, state.height
    for index in range(w.bullets.space.used):
        signed = w.glance_reach[index].value
        if w.glance_suspect[index].value == 1 and abs(signed) <= _SMALL:
            x, y = _rough_place(w, index, tick)
            marks = w.danger_map[
                _map_cell(float(y) - bottom, height) * MAP_SIDE + _map_cell(float(x) - left, width)
            ].value
            w.glance_suspect[index].value = (marks >> int(signed > 0)) & 1


@helper
def glance_at_all(w: World) -> None:
    """In 32 bits throughout, so that a vector holds twice as many."""
    state, friends, enemies = w.state, w.grids[Layer.FRIENDS], w.grids[Layer.ENEMIES]
    view = _rough_box(state.left, state.left + state.width, state.bottom, state.bottom + state.height)
    ours = _rough_box(friends.left, friends.right, friends.bottom, friends.top)
    theirs = _rough_box(enemies.left, enemies.right, enemies.bottom, enemies.top)
    tick = min(state.tick, _LAST_TICK)
    for index in range(w.bullets.space.used):
        x, y = _rough_place(w, index, tick)
        signed = w.glance_reach[index].value
        reach, hostile = abs(signed), signed > float32(0)
        left, right, bottom, top = x - reach, x + reach, y - reach, y + reach
        near = (
            (right >= (ours[0] if hostile else theirs[0]))
            & (left <= (ours[1] if hostile else theirs[1]))
            & (top >= (ours[2] if hostile else theirs[2]))
            & (bottom <= (ours[3] if hostile else theirs[3]))
        )
        outside = (left < view[0]) | (right > view[1]) | (bottom < view[2]) | (top > view[3])
        is_due = outside | (w.glance_until[index].value <= int32(tick))
        w.glance_suspect[index].value = 2 if is_due else int(near)
    suspects = 0
    for index in range((w.bullets.space.used + _EIGHT - 1) // _EIGHT):
        suspects += ((w.suspect_words[index].value & _LOW_BITS) * _LOW_BITS >> 56) & 255
    if suspects > _WORTH_A_MAP + _WORTH_PER_ACTOR * w.actors.space.used:
        _draw_map(w)
        _clear_by_map(w)


@inline
def next_suspect(w: World, index: int) -> int:
    end = w.bullets.space.used
    while index < end and not w.glance_suspect[index].value:
        index += 1
        if index & (_EIGHT - 1) == 0:
            while index < end and not w.suspect_words[index >> 3].value:
                index += _EIGHT
    return index
