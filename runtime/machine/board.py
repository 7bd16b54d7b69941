"""The board of unit tiles: its walls, the way through it, and what walls do to bodies."""

import math

from .enums import Ground, Role
from .jit import helper, inline
from .maths import length
from .records import DRAFT, Tile
from .world import World

NO_WAY = 1 << 30
CORNER = 0.3  # the radius of a wall's outer corners
_STRIDE = 0.2  # a sliding body goes this far between looks at the walls
_MOST_STRIDES = 400
_WIDEST = 4.0  # a larger body meets walls as if it were this large


@inline
def tile_index(w: World, column: int, row: int) -> int:
    """0 off the board, where the ground is open and leads nowhere."""
    state = w.state
    return 1 + row * state.columns + column if 0 <= column < state.columns and 0 <= row < state.rows else 0


@inline
def tile_at(w: World, x: float, y: float) -> int:
    return tile_index(w, math.floor(x), math.floor(y))


@inline
def nearest_tile(w: World, x: float, y: float) -> int:
    return tile_at(w, min(max(x, 0.0), w.state.columns - 1), min(max(y, 0.0), w.state.rows - 1))


@inline
def centre_of(w: World, index: int) -> tuple[float, float]:
    return (index - 1) % w.state.columns + 0.5, (index - 1) // w.state.columns + 0.5


@inline
def is_solid(tile: Tile) -> bool:
    return tile.ground == Ground.WALL or tile.blockers > 0


@helper
def _is_wall(w: World, column: int, row: int) -> bool:
    return is_solid(w.tiles[tile_index(w, column, row)])


@helper
def _neighbour(w: World, index: int, side: int) -> int:
    column, row = (index - 1) % w.state.columns, (index - 1) // w.state.columns
    return tile_index(w, column + int(side == 0) - int(side == 2), row + int(side == 1) - int(side == 3))


@helper
def flood(w: World, goal: int) -> None:
    """Sets each tile's `trial` to its steps from the goal, or with no goal from the nearest destination."""
    if goal and goal == w.state.flooded_from:
        return
    w.state.flooded_from, queued = goal, 0
    for index in range(w.tiles.space.used):
        tile = w.tiles[index]
        tile.trial = NO_WAY
        if index and (index == goal if goal else tile.ground == Ground.DESTINATION):
            tile.trial, w.tiles[queued].queue = 0, index
            queued += 1
    done = 0
    while done < queued:
        index = w.tiles[done].queue
        done += 1
        for side in range(4):
            beside = _neighbour(w, index, side)
            tile = w.tiles[beside]
            if beside and tile.trial == NO_WAY and not is_solid(tile):
                tile.trial, w.tiles[queued].queue = w.tiles[index].trial + 1, beside
                queued += 1


@helper
def steps_from(w: World, index: int) -> int:
    if not w.state.has_routes:
        flood(w, 0)
        for each in range(w.tiles.space.used):
            w.tiles[each].steps = w.tiles[each].trial
        w.state.has_routes = 1
    return w.tiles[index].steps


@helper
def next_centre(w: World, x: float, y: float, in_trial: bool) -> tuple[float, float]:
    """Of the next tile on the way, or of this one at the end of it. From off the board, of the nearest."""
    index = tile_at(w, x, y)
    if index == 0:
        return centre_of(w, nearest_tile(w, x, y))
    best = index
    least = w.tiles[index].trial if in_trial else steps_from(w, index)
    for side in range(4):
        beside = _neighbour(w, index, side)
        steps = w.tiles[beside].trial if in_trial else w.tiles[beside].steps
        if steps < least:
            best, least = beside, steps
    return centre_of(w, best)


@helper
def way_left(w: World, x: float, y: float) -> float:
    """About how far it is to walk to a destination."""
    steps = steps_from(w, tile_at(w, x, y))
    if steps == NO_WAY:
        return math.inf
    next_x, next_y = next_centre(w, x, y, False)
    return max(steps - 1, 0) + length(next_x - x, next_y - y)


@helper
def can_block(w: World, x: float, y: float) -> bool:
    index = tile_at(w, x, y)
    tile = w.tiles[index]
    if index == 0 or tile.ground != Ground.OPEN or tile.blockers:
        return False
    steps_from(w, index)
    tile.blockers = 1
    flood(w, 0)
    tile.blockers = 0
    for each in range(1, w.tiles.space.used):
        other = w.tiles[each]
        if other.ground == Ground.SPAWN and other.trial == NO_WAY and other.steps != NO_WAY:
            return False
    x, y = centre_of(w, index)
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        if body.present and w.actors[slot].role == Role.ENEMY:
            other = w.tiles[tile_at(w, body.x, body.y)]
            if (other.trial == NO_WAY and other.steps != NO_WAY) or max(abs(body.x - x), abs(body.y - y)) < 1:
                return False
    return True


@inline
def _crossing(start: float, step: float) -> tuple[float, float]:
    """The share of a step at which it first crosses a grid line, and the share between crossings."""
    if step == 0:
        return math.inf, math.inf
    return (math.floor(start) + (1 if step > 0 else 0) - start) / step, 1 / abs(step)


@helper
def wall_share(w: World, x: float, y: float, dx: float, dy: float) -> float:
    """The share of a step at which it enters a wall, or inf. The tile that it starts in does not count."""
    column, row = math.floor(x), math.floor(y)
    (across, each_across), (up, each_up) = _crossing(x, dx), _crossing(y, dy)
    for _ in range(4 * (w.state.columns + w.state.rows)):
        share = min(across, up)
        if share > 1:
            break
        if across <= up:
            column, across = column + (1 if dx > 0 else -1), across + each_across
        else:
            row, up = row + (1 if dy > 0 else -1), up + each_up
        if _is_wall(w, column, row):
            return share
    return math.inf


@helper
def _from_nearest_wall(w: World, x: float, y: float, size: float) -> tuple[float, float, float]:
    """The step to here from the nearest wall's core, and its length. A wall is a core with a round rim."""
    best_x, best_y, least = 0.0, 0.0, math.inf
    for row in range(math.floor(y - size), math.floor(y + size) + 1):
        for column in range(math.floor(x - size), math.floor(x + size) + 1):
            if not _is_wall(w, column, row):
                continue
            left = column + (0.0 if _is_wall(w, column - 1, row) else CORNER)
            right = column + 1 - (0.0 if _is_wall(w, column + 1, row) else CORNER)
            bottom = row + (0.0 if _is_wall(w, column, row - 1) else CORNER)
            top = row + 1 - (0.0 if _is_wall(w, column, row + 1) else CORNER)
            dx, dy = x - min(max(x, left), right), y - min(max(y, bottom), top)
            if length(dx, dy) < least:
                best_x, best_y, least = dx, dy, length(dx, dy)
    return best_x, best_y, least


@helper
def _pushed_out(w: World, x: float, y: float, size: float) -> tuple[float, float]:
    """Nearest wall first, or the seams of a flat one would catch. One that is deep inside may walk out."""
    for _ in range(3):
        dx, dy, gap = _from_nearest_wall(w, x, y, size)
        if not 0 < gap < size + CORNER - 1e-12:
            break
        x += dx * ((size + CORNER) / gap - 1)
        y += dy * ((size + CORNER) / gap - 1)
    return x, y


@helper
def slide(w: World, x: float, y: float, dx: float, dy: float, size: float) -> tuple[float, float]:
    """How far the walls turn aside a body that tries this step."""
    strides = int(min(length(dx, dy) / _STRIDE, _MOST_STRIDES)) + 1
    aside_x, aside_y = 0.0, 0.0
    for stride in range(1, strides + 1):
        tried_x, tried_y = x + dx * stride / strides + aside_x, y + dy * stride / strides + aside_y
        at_x, at_y = _pushed_out(w, tried_x, tried_y, min(size, _WIDEST))
        aside_x += at_x - tried_x
        aside_y += at_y - tried_y
    return aside_x, aside_y


@helper
def block_tile(w: World, index: int, change: int) -> None:
    if index:
        w.tiles[index].blockers += change
        w.state.has_routes = w.state.flooded_from = 0
