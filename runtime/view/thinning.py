"""Keeps a frame quick when there are far more actors than can be seen."""

from math import ceil

import numpy as np

from ..machine.enums import Role
from .camera import Box
from .shapes import REACH

MOST_DRAWN = 50_000


def thinned(sprites: np.ndarray, view: Box) -> np.ndarray:
    """Of too many to draw in a frame's time, the players and an even sample of those near the view."""
    if len(sprites) <= MOST_DRAWN:
        return sprites
    reach = REACH * sprites["size"]
    across = abs(sprites["x"] - (view.left + view.width / 2)) - reach < view.width
    up = abs(sprites["y"] - (view.bottom + view.height / 2)) - reach < view.height
    near = np.flatnonzero(across & up)
    sample = near[:: max(ceil(len(near) / MOST_DRAWN), 1)]
    return sprites[np.union1d(sample, np.flatnonzero(sprites["role"] == Role.PLAYER))]
