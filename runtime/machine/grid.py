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
from .memory import prefetch
from .paths import place_of
from .records import DRAFT, Body, Grid
from .world import World

LAYERS = 3
_ROUNDING = 1e-6
_CACHED_ENTRIES = 8_000  # in a larger grid, a search asks for all its rows before it reads the first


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


@helper
def remove_from_grid(w: World, body: Body) -> None:
    if body.layer != Layer.NONE and w.grids[body.layer].built and body.grid_entry >= 0:
        w.grid_entries[body.grid_entry].x = math.inf


@helper
def note_change(w: World, slot: int, newborn: bool) -> None:
    """Keeps the grid true after a birth, or a change of place, path or size."""
    body = w.bodies[slot]
    if body.layer == Layer.NONE or not body.present:
        return
    grid = w.grids[body.layer]
    cover(grid, body)
    if not grid.built or (body.grid_entry < 0 and not newborn):
        return
    if not newborn:
        entry = w.grid_entries[body.grid_entry]
        ahead = body.top_speed * (w.state.moved_at + TICK - w.state.now) / SECOND
        within = length(body.x - entry.x, body.y - entry.y) + ahead <= entry.slack
        if within and _extent(body, entry.x, entry.y, entry.slack) <= grid.extent:
            return
        entry.x = math.inf
    if w.loose.space.used == w.loose.space.capacity:
        forget_grids(w)
        return
    body.grid_entry = -1 - w.loose.space.used
    w.loose[w.loose.space.used].value = slot
    w.loose.space.used += 1


@inline
def _cell(grid: Grid, x: float, y: float) -> int:
    return (
        grid.first_cell
        + (math.floor(y) & (grid.rows - 1)) * grid.columns
        + (math.floor(x) & (grid.columns - 1))
    )


@helper
def _build(w: World, layer: int) -> None:
    """A counting sort by cell, so that a run of cells is one run of entries."""
    grid, count = w.grids[layer], layer_population(w, layer)
    grid.columns = grid.rows = 1
    while count > 8 and grid.columns * grid.rows < count:
        if grid.columns == grid.rows:
            grid.columns *= 2
        else:
            grid.rows *= 2
    grid.first_cell = w.grid_cells.space.used
    end_cell = grid.first_cell + grid.columns * grid.rows + 1
    w.grid_cells.space.used = end_cell
    for cell in range(grid.first_cell, end_cell):
        w.grid_cells[cell].value = 0
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        if body.present and body.layer == layer:
            body.grid_entry = _cell(grid, body.x, body.y)
            w.grid_cells[body.grid_entry].value += 1
    end = w.grid_entries.space.used
    for cell in range(grid.first_cell, end_cell):
        end += w.grid_cells[cell].value
        w.grid_cells[cell].value = end
    w.grid_entries.space.used = end

    most_slack, extent = 0.0, 0.0
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        if body.present and body.layer == layer:
            start = w.grid_cells[body.grid_entry]
            start.value -= 1
            body.grid_entry = start.value
            slack = body.top_speed * (TICK / SECOND) + _ROUNDING
            entry = w.grid_entries[start.value]
            entry.x, entry.y, entry.slack, entry.slot = body.x, body.y, slack, slot
            most_slack = max(most_slack, slack)
            extent = max(extent, _extent(body, body.x, body.y, slack))
    grid.slack, grid.extent, grid.built, grid.loose_work = most_slack, extent, 1, 0


@inline
def _scan(
    w: World,
    first_cell: int,
    end_cell: int,
    x: float,
    y: float,
    radius: float,
    doubt: float,
    sure: int,
    unsure: int,
) -> tuple[int, int]:
    """Adds to `found` the entries that are well inside, and to `unsure` those at the edge. Gives the new counts."""
    for index in range(w.grid_cells[first_cell].value, w.grid_cells[end_cell].value):
        entry = w.grid_entries[index]
        squared = (entry.x - x) * (entry.x - x) + (entry.y - y) * (entry.y - y)
        inner, outer = max(radius - doubt * entry.slack, 0.0), radius + doubt * entry.slack
        w.found[sure].slot = w.unsure[unsure].value = entry.slot
        # A branch here is mispredicted half the time.
        inside = int(squared < inner * inner)
        sure += inside
        unsure += int(squared <= outer * outer) - inside
    return sure, unsure


@inline
def is_within(w: World, slot: int, x: float, y: float, radius: float) -> bool:
    at_x, at_y = place_of(w, slot)
    return length(at_x - x, at_y - y) <= radius + 1e-9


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
    reach = min(radius, 1e6 * LARGEST) + (grid.extent if touching else grid.slack)
    left, bottom = math.floor(x - reach), math.floor(y - reach)
    columns = min(math.floor(x + reach) - left + 1, grid.columns)
    left &= grid.columns - 1
    kept, unsure = w.found.space.used, 0
    scanned, doubt = (reach, 0.0) if touching else (min(radius, reach), 1.0)
    top = bottom + min(math.floor(y + reach) - bottom + 1, grid.rows)
    for row in range(bottom, top if w.grid_entries.space.used > _CACHED_ENTRIES else bottom):
        first = w.grid_cells[grid.first_cell + (row & (grid.rows - 1)) * grid.columns + left].value
        for ahead in range(0, 8, 2):
            prefetch(w.grid_entries[min(first + ahead, w.grid_entries.space.used - 1)])
    for row in range(bottom, top):
        start = grid.first_cell + (row & (grid.rows - 1)) * grid.columns
        end = start + left + columns
        kept, unsure = _scan(
            w, start + left, min(end, start + grid.columns), x, y, scanned, doubt, kept, unsure
        )
        if left + columns > grid.columns:
            kept, unsure = _scan(w, start, end - grid.columns, x, y, scanned, doubt, kept, unsure)
    for k in range(unsure):
        prefetch(w.bodies[w.unsure[k].value])
    for k in range(unsure):
        slot = w.found[kept].slot = w.unsure[k].value
        kept += int(touching or is_within(w, slot, x, y, radius))
    grid.loose_work += w.loose.space.used
    for k in range(w.loose.space.used):
        slot = w.loose[k].value
        body = w.bodies[slot]
        is_listed = body.present != 0 and body.layer == layer and body.grid_entry == -1 - k
        if is_listed and (touching or is_within(w, slot, x, y, radius)):
            w.found[kept].slot = slot
            kept += 1
    w.found.space.used = kept
