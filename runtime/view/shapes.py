"""The drawing of each shape, as fields of signed distances: negative inside, so edges are crisp at any size.

A unit is the actor's `size`, and every shape faces right. The shader adds blades and flames.
"""

from functools import reduce
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...dsl.words import CHOICES

REACH = 2.5  # from the centre to the edge of a drawing, glow included
TEXELS = 160

Field = NDArray[np.floating]
Point = tuple[float, float]

_ACROSS = ((np.arange(TEXELS, dtype=np.float32) + 0.5) / TEXELS * 2 - 1) * REACH
_X, _Y = np.meshgrid(_ACROSS, _ACROSS)
_NOTHING = np.full_like(_X, REACH)


class Drawing(NamedTuple):
    body: Field
    panels: Field = _NOTHING  # dark parts
    lights: Field = _NOTHING  # bright parts


def _union(*fields: Field) -> Field:
    return reduce(np.minimum, fields)


def _overlap(*fields: Field) -> Field:
    return reduce(np.maximum, fields)


def _disc(radius: float, x: float = 0, y: float = 0) -> Field:
    return np.sqrt((_X - x) ** 2 + (_Y - y) ** 2) - radius


def _line(start: Point, end: Point, radius: float = 0) -> Field:
    x, y = _X - start[0], _Y - start[1]
    run, rise = end[0] - start[0], end[1] - start[1]
    along = np.clip((x * run + y * rise) / (run * run + rise * rise), 0, 1)
    return np.sqrt((x - along * run) ** 2 + (y - along * rise) ** 2) - radius


def _polygon(*corners: Point) -> Field:
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    inside = np.zeros(_X.shape, bool)
    for (x0, y0), (x1, y1) in edges:
        if y0 != y1:
            inside ^= ((y0 > _Y) != (y1 > _Y)) & (x0 + (_Y - y0) * (x1 - x0) / (y1 - y0) > _X)
    distance = _union(*(_line(start, end) for start, end in edges))
    return np.where(inside, -distance, distance)


def _mirrored(*upper_half: Point) -> Field:
    return _polygon(*upper_half, *((x, -y) for x, y in reversed(upper_half) if y))


def _regular(corners: int, *radii: float) -> Field:
    """With two radii, a star."""
    count = corners * len(radii)
    polar = ((radii[k % len(radii)], tau * k / count) for k in range(count))
    return _polygon(*((radius * cos(angle), radius * sin(angle)) for radius, angle in polar))


def _gem(body: Field, rim: float, core: Field) -> Drawing:
    return Drawing(body, body + rim, core)


def _jet() -> Drawing:
    hull = _mirrored((1.85, 0), (0.9, 0.25), (0.1, 0.38), (-0.95, 0.34), (-1.05, 0.2))
    wings = _mirrored((0.75, 0), (-0.6, 1.25), (-1.15, 1.32), (-0.72, 0.55), (-0.8, 0))
    guns = _union(*(_line((-0.5, y), (0.35, y), 0.06) for y in (-0.9, 0.9)))
    canopy = _mirrored((1.1, 0), (0.55, 0.12), (0.2, 0.1), (0.1, 0)) - 0.04
    return Drawing(_union(hull, wings, guns) - 0.02, _overlap(wings + 0.13, 0.04 - hull), canopy)


def _rotor() -> Drawing:
    cabin = (
        _polygon((0.72, -0.2), (0.32, 0.2), (-0.35, 0.22), (-0.42, -0.08), (-0.15, -0.3), (0.6, -0.3)) - 0.27
    )
    boom = _polygon((-0.4, 0.36), (-1.55, 0.24), (-1.55, 0.12), (-0.4, -0.16))
    fin = _polygon((-1.28, 0.2), (-1.58, 0.68), (-1.74, 0.68), (-1.6, 0.16), (-1.66, -0.1), (-1.54, -0.1))
    engine = _line((-0.38, 0.48), (0.1, 0.48), 0.15)
    mast = _line((0, 0.5), (0, 0.86), 0.06)
    skids = _union(
        _line((-0.5, -0.84), (0.68, -0.84), 0.055),
        _line((0.68, -0.84), (0.86, -0.73), 0.055),
        _line((-0.15, -0.5), (-0.25, -0.84), 0.045),
        _line((0.38, -0.5), (0.46, -0.84), 0.045),
    )
    windscreen = _overlap(cabin + 0.1, 0.2 - _X, -0.16 - _Y)
    door = _polygon((-0.34, 0.2), (-0.02, 0.2), (-0.02, -0.06), (-0.34, -0.06)) - 0.06
    glint = _line((0.42, 0.19), (0.62, -0.01), 0.04)
    return Drawing(_union(cabin, boom, fin, engine, mast, skids), _union(windscreen, door), glint)


def _drawings() -> dict[str, Drawing]:
    needle = _mirrored((1.6, 0), (0.9, 0.3), (-2.0, 0)) - 0.14
    arrow = _mirrored((1.25, 0), (-0.9, 0.95), (-0.4, 0)) - 0.05
    bars = _union(_mirrored((0.95, 0.27), (-0.95, 0.27)), _mirrored((0.27, 0.95), (-0.27, 0.95))) - 0.06
    return {
        "orb": _gem(_disc(1), 0.22, _disc(0.4)),
        "ring": Drawing(np.abs(_disc(0.8)) - 0.2, lights=np.abs(_disc(0.8)) - 0.05),
        "needle": Drawing(needle, lights=needle + 0.2),
        "triangle": _gem(_regular(3, 1.2) - 0.06, 0.2, _regular(3, 0.4)),
        "diamond": _gem(_regular(2, 1.2, 0.85) - 0.04, 0.2, _regular(2, 0.48, 0.34)),
        "square": _gem(
            _mirrored((0.75, 0.75), (-0.75, 0.75)) - 0.12, 0.2, _mirrored((0.3, 0.3), (-0.3, 0.3))
        ),
        "hexagon": _gem(_regular(6, 1) - 0.05, 0.2, _regular(6, 0.42)),
        "star": _gem(_regular(5, 1.2, 0.56) - 0.04, 0.19, _disc(0.22)),
        "cross": _gem(bars, 0.17, _disc(0.2)),
        "arrow": _gem(arrow, 0.18, _mirrored((0.55, 0), (-0.05, 0.2), (0.05, 0))),
        "jet": _jet(),
        "rotor": _rotor(),
    }


def shape_fields() -> NDArray[np.float32]:
    """Indexed by shape (in the order of the table of words), row from the bottom, column and part."""
    drawings = _drawings()
    return np.array([np.dstack(drawings[name]) for name in CHOICES["shape"]], np.float32)
