"""Ghost trails, hit circles and the like, as rows for the shader `marks`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...dsl.words import TICKS_PER_SECOND
from ..machine.enums import Role
from ..simulation import Simulation
from .colors import Color, faded
from .theme import DANGER, GOOD, INK, NIGHT, WARNING

Marks = NDArray[np.float32]

MARK_INPUTS = (4, 3, 4)  # two ends; radius, stroke and fill; color
NO_MARKS: Marks = np.zeros((0, sum(MARK_INPUTS)), np.float32)

_SEAT_COLORS = (INK, WARNING, GOOD, DANGER)

TRAIL_SECONDS = 3
_MOST_TRAIL_POINTS = 30_000  # a crowd's trails are coarser
_STRIDES = (2, 3, 5, 10, 20, 30, 60)  # ticks between a trail's points; each divides a second


def _rows(*columns: ArrayLike) -> Marks:
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32).reshape(-1, sum(MARK_INPUTS))


def _channels(packed: np.ndarray) -> list[np.ndarray]:
    return [(packed.astype(np.int64) >> shift & 255) / 255 for shift in (16, 8, 0)]


def foresee(sim: Simulation) -> np.ndarray:
    """Where everything will be, by actor and then by tick."""
    ticks = TRAIL_SECONDS * TICKS_PER_SECOND
    least = len(sim.sprites()) * ticks / _MOST_TRAIL_POINTS
    future = np.asarray(sim.foresee(ticks, next((s for s in _STRIDES if s >= least), _STRIDES[-1])))
    return future[np.lexsort((future["tick"], future["id"]))]


def trails(future: np.ndarray, now: int, view_height: float, selected: int | None) -> Marks:
    """A fading line for each actor, and its ghost at each whole second. The selected one's stand out."""
    start, end = future[:-1], future[1:]
    seconds_apart = (end["tick"] - start["tick"]) / TICKS_PER_SECOND
    # A jump is no part of the path.
    longest = view_height * np.maximum(0.5, 4 * seconds_apart)
    joined = (start["id"] == end["id"]) & (np.hypot(end["x"] - start["x"], end["y"] - start["y"]) < longest)
    start, end = start[joined], end[joined]
    ghosts = future[(future["tick"] > now) & ((future["tick"] - now) % TICKS_PER_SECOND == 0)]

    def look(points: np.ndarray, stroke: float, fill: float) -> list[ArrayLike]:
        is_chosen = points["id"] == selected
        nearness = 1 - 0.75 * (points["tick"] - now) / (TRAIL_SECONDS * TICKS_PER_SECOND)
        opacity = np.where(is_chosen, 1, nearness * (0.75 if selected is None else 0.5))
        return [np.where(is_chosen, 2 * stroke, stroke), fill, *_channels(points["color"]), opacity]

    lines = _rows(start["x"], start["y"], end["x"], end["y"], 0, *look(start, 1.6, 0))
    x, y = ghosts["x"], ghosts["y"]
    return np.concatenate([lines, _rows(x, y, x, y, ghosts["size"] * 0.6, *look(ghosts, 1.1, 0.16))])


def drawn_places(sprites: np.ndarray, blend: float) -> tuple[np.ndarray, np.ndarray]:
    x, y = sprites["previous_x"], sprites["previous_y"]
    return x + (sprites["x"] - x) * blend, y + (sprites["y"] - y) * blend


def hit_circles(sprites: np.ndarray, blend: float) -> Marks:
    palette = np.tile(INK, (max(Role) + 1, 1))
    palette[Role.PLAYER], palette[Role.ENEMY], palette[Role.BULLET] = GOOD, DANGER, WARNING
    x, y = drawn_places(sprites, blend)
    return _rows(x, y, x, y, sprites["size"], 1.5, 0.2, *palette[sprites["role"].astype(int)].T)


def aura_circles(auras: np.ndarray) -> Marks:
    x, y = auras["x"], auras["y"]
    return _rows(x, y, x, y, auras["radius"], 1.4, 0.1, *_channels(auras["color"]), 0.7)


def selection_ring(sprites: np.ndarray, blend: float, x: float, y: float, color: Color) -> Marks:
    """Around the sprite that stands here at the tick, wherever between two ticks it is drawn."""
    sprite = sprites[[np.argmin(np.hypot(sprites["x"] - x, sprites["y"] - y))]]
    drawn_x, drawn_y = drawn_places(sprite, blend)
    radius = sprite["size"] * 1.9 + 0.08
    return _rows(drawn_x, drawn_y, drawn_x, drawn_y, radius, [8, 2], 0, *color[:3], [0.2, 1])


def crosshairs(pointers: Sequence[tuple[float, float]], unit: float) -> Marks:
    """A ring and four ticks, edged in black. `unit` is that of text, in the world."""
    spokes = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)]) * unit
    radii = [0, 0, 0, 0, 9 * unit]
    parts = [
        _rows(*(spokes * 5 + pointer).T, *(spokes * 15 + pointer).T, radii, stroke, 0, *color)
        for seat, pointer in enumerate(pointers)
        for stroke, color in ((4.5, faded(NIGHT, 0.7)), (1.8, _SEAT_COLORS[seat % len(_SEAT_COLORS)]))
    ]
    return np.concatenate([NO_MARKS, *parts])
