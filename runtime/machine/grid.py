"""Finds the actors near a point, through a grid of unit cells for each layer.

A grid is built when first asked after the bodies have moved, and wraps round, so it has no bounds. An entry
says how far its actor may have gone since; only actors near the edge of a search need their exact place.
Newborns, and actors that outrun their entry, go on a loose list that every search reads.
"""

import math

from .enums import Layer, Role
from .jit import helper, inline
from .limits import HAIR, LARGEST, SECOND, TICK
from .maths import length
from .memory import copy_row, prefetch
from .paths import place_of
from .records import DRAFT, Body, Grid
from .world import World

LAYERS = 3
_ROUNDING = 1e-6
RUN = 16  # entries that are listed at once


@inline
def layer_population(w: World, layer: int) -> int:
    if layer == Layer.ENEMIES:
        return w.population[Role.ENEMY].value
    if layer == Layer.FRIENDS:
        return w.population[Role.PLAYER].value + w.population[Role.TOWER].value
    return w.population[Role.PICKUP].value


@helper
def forget_grids(w: World) -> None:
    for layer in range(LAYERS):
        w.grids[layer].built = 0
    w.loose.space.used = 0
    w.grid_entries.space.used = 0
    w.grid_cells.space.used = 0


@inline
def cover(grid: Grid, body: Body) -> None:
    reach = body.size + HAIR
    grid.left = min(grid.left, min(body.x, body.previous_x) - reach)
    grid.right = max(grid.right, max(body.x, body.previous_x) + reach)
    grid.bottom = min(grid.bottom, min(body.y, body.previous_y) - reach)
    grid.top = max(grid.top, max(body.y, body.previous_y) + reach)


@inline
def _extent(body: Body, x: float, y: float, slack: float) -> float:
    return body.size + max(slack, abs(x - body.previous_x) + abs(y - body.previous_y))


@inline
def _rounding(x: float, y: float, reach: float) -> float:
    """More than an entry within reach of here has lost by its 32 bits."""
    return (1 + abs(x) + abs(y) + reach) * _ROUNDING


@inline
def _tick_share(w: World) -> float:
    """Of a tick since the bodies were moved, and so of its slack that an actor may have used."""
    return (w.state.now - w.state.moved_at) * (1 / TICK)


@helper
def remove_from_grid(w: World, slot: int) -> None:
    layer, filed = w.bodies[slot].layer, w.filed[slot].value
    if layer != Layer.NONE and w.grids[layer].built and filed >= 0:
        w.grid_entries[filed].x = math.inf


@inline
def forget_span(w: World, slot: int) -> None:
    """This tick's sweep must read the body itself."""
    w.spans[slot].least, w.spans[slot].most = -math.inf, math.inf


@helper
def note_change(w: World, slot: int, newborn: bool) -> None:
    """Keeps the grid true after a birth, or a change of place, path or size."""
    body = w.bodies[slot]
    if w.state.now == w.state.moved_at:
        forget_span(w, slot)
    if body.layer == Layer.NONE or not body.present:
        return
    grid = w.grids[body.layer]
    cover(grid, body)
    if not grid.built or (w.filed[slot].value < 0 and not newborn):
        return
    if not newborn:
        entry = w.grid_entries[w.filed[slot].value]
        ahead = body.top_speed * (w.state.moved_at + TICK - w.state.now) / SECOND
        spare = _rounding(body.x, body.y, 0.0) / 4  # a search allows for this and the rounding
        strayed = length(body.x - entry.x, body.y - entry.y) - spare
        within = strayed <= entry.slack * _tick_share(w) and strayed + ahead <= entry.slack
        if within and _extent(body, entry.x, entry.y, entry.slack) <= grid.extent + spare:
            return
        entry.x = math.inf
    if w.loose.space.used == w.loose.space.capacity:
        forget_grids(w)
        return
    w.filed[slot].value = -1 - w.loose.space.used
    w.loose[w.loose.space.used].value = slot
    w.loose.space.used += 1


@inline
def _cell(columns: int, rows: int, x: float, y: float) -> int:
    return (math.floor(y) & (rows - 1)) * columns + (math.floor(x) & (columns - 1))


@helper
def _build(w: World, layer: int) -> None:
    """A counting sort by cell, so that a run of cells is one run of entries."""
    grid, count = w.grids[layer], layer_population(w, layer)
    columns = rows = 1
    while count > 8 and columns * rows < count:
        if columns == rows:
            columns *= 2
        else:
            rows *= 2
    first_cell = w.grid_cells.space.used
    end_cell = w.grid_cells.space.used = first_cell + columns * rows + 1
    for cell in range(first_cell, end_cell):
        w.grid_cells[cell].value = 0

    count, most_slack, extent = 0, 0.0, 0.0
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        if body.present and body.layer == layer:
            x, y, stride = body.x, body.y, body.top_speed * (TICK / SECOND)
            extent, most_slack = max(extent, _extent(body, x, y, stride)), max(most_slack, stride)
            entry = w.unfiled[count]
            entry.x, entry.y, entry.slack, entry.slot = x, y, stride, slot
            count += 1
    for k in range(count):
        w.unsure[k].value = first_cell + _cell(columns, rows, w.unfiled[k].x, w.unfiled[k].y)
    for k in range(count):
        w.grid_cells[w.unsure[k].value].value += 1
    end = w.grid_entries.space.used
    for cell in range(first_cell, end_cell):
        end += w.grid_cells[cell].value
        w.grid_cells[cell].value = end
    w.grid_entries.space.used = end
    for k in range(count):
        start = w.grid_cells[w.unsure[k].value]
        place = start.value = start.value - 1
        copy_row(w.grid_entries[place], w.unfiled[k])
        w.filed[w.unfiled[k].slot].value = place
    grid.first_cell, grid.columns, grid.rows = first_cell, columns, rows
    grid.slack, grid.extent, grid.built, grid.loose_work = most_slack, extent, 1, 0


@inline
def _list_entries(w: World, first_cell: int, end_cell: int, count: int) -> int:
    """Adds them to `unsure`, and gives its new count. A loop of their own number would be mispredicted each time."""
    first, end = w.grid_cells[first_cell].value, w.grid_cells[end_cell].value
    written = 0
    while True:
        for k in range(RUN):
            w.unsure[count + written + k].value = first + written + k
        written += RUN
        if first + written >= end:
            return count + end - first


@inline
def _keep_within(w: World, count: int, x: float, y: float, reach: float) -> int:
    kept = 0
    for k in range(count):
        index = w.unsure[kept].value = w.unsure[k].value
        entry = w.grid_entries[index]
        kept += int((entry.x - x) * (entry.x - x) + (entry.y - y) * (entry.y - y) <= reach * reach)
    return kept


@inline
def is_within(w: World, slot: int, x: float, y: float, radius: float) -> bool:
    at_x, at_y = place_of(w, slot)
    return length(at_x - x, at_y - y) <= radius + 1e-9


@inline
def _sift(w: World, count: int, x: float, y: float, radius: float, rounding: float, kept: int) -> int:
    """Moves to `found` those of `unsure` that are within the radius, and gives its new count."""
    unsure, share = 0, _tick_share(w)
    for k in range(count):
        entry = w.grid_entries[w.unsure[k].value]
        inner = max(radius - rounding - entry.slack * share, 0.0)
        inside = int((entry.x - x) * (entry.x - x) + (entry.y - y) * (entry.y - y) < inner * inner)
        w.found[kept].slot = w.unsure[unsure].value = entry.slot
        kept += inside
        unsure += 1 - inside
    for k in range(unsure):
        prefetch(w.bodies[w.unsure[k].value])
    for k in range(unsure):
        slot = w.found[kept].slot = w.unsure[k].value
        kept += int(is_within(w, slot, x, y, radius))
    return kept


@helper
def find_near(w: World, layer: int, x: float, y: float, radius: float, touching: bool) -> None:
    """Adds to `found`, in no set order, the layer's actors whose centre is within the radius.

    With `touching`, it adds instead at least all those that have touched the circle in this tick.
    """
    grid = w.grids[layer]
    if grid.built and grid.loose_work > 4 * w.actors.space.used:
        forget_grids(w)
    if not grid.built:
        _build(w, layer)
    reach = min(radius, 1e6 * LARGEST) + (grid.extent if touching else grid.slack * _tick_share(w))
    rounding = _rounding(x, y, reach)
    reach += rounding
    left, bottom = math.floor(x - reach), math.floor(y - reach)
    columns = min(math.floor(x + reach) - left + 1, grid.columns)
    left &= grid.columns - 1
    kept, count = w.found.space.used, 0
    top = bottom + min(math.floor(y + reach) - bottom + 1, grid.rows)
    for row in range(bottom, top):
        start = grid.first_cell + (row & (grid.rows - 1)) * grid.columns
        end = start + left + columns
        count = _list_entries(w, start + left, min(end, start + grid.columns), count)
        if left + columns > grid.columns:
            count = _list_entries(w, start, end - grid.columns, count)
    count = _keep_within(w, count, x, y, reach)
    if touching:
        for k in range(count):
            w.found[kept + k].slot = w.grid_entries[w.unsure[k].value].slot
        kept += count
    else:
        kept = _sift(w, count, x, y, min(radius, reach), rounding, kept)
    grid.loose_work += w.loose.space.used
    for k in range(w.loose.space.used):
        slot = w.loose[k].value
        body = w.bodies[slot]
        is_listed = body.present != 0 and body.layer == layer and w.filed[slot].value == -1 - k
        if is_listed and (touching or is_within(w, slot, x, y, radius)):
            w.found[kept].slot = slot
            kept += 1
    w.found.space.used = kept
