"""Keeps a frame quick when there are far more actors than can be seen."""

import numpy as np

from ..machine.enums import Role
from .camera import Box

MOST_DRAWN = 50_000
SPOTS = 128  # each way across the view


def thinned(sprites: np.ndarray, view: Box) -> np.ndarray:
    """Of too many to draw, the players and one for each spot. What is out of view counts as at its edge."""
    if len(sprites) <= MOST_DRAWN:
        return sprites
    column, row = (
        np.clip((sprites[axis] - start) * (SPOTS / length) + 1, 0, SPOTS + 1).astype(np.int32)
        for axis, start, length in (("x", view.left, view.width), ("y", view.bottom, view.height))
    )
    chosen = np.full((SPOTS + 2) ** 2, -1)
    chosen[row * (SPOTS + 2) + column] = np.arange(len(sprites))
    return sprites[np.union1d(chosen[chosen >= 0], np.flatnonzero(sprites["role"] == Role.PLAYER))]
