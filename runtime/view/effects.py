"""Explosions and sparks. Each is one row; the shader makes its particles from the row and the time."""

from collections import deque
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .colors import color_of

# When hundreds die at once the oldest bursts give way, and nobody can tell.
MOST_BURSTS = 512
_ROLLS = 4093


class Style(IntEnum):
    EXPLOSION = 0
    SPARKS = 1
    PUFF = 2


SECONDS = {Style.EXPLOSION: 1.0, Style.SPARKS: 0.3, Style.PUFF: 0.35}


class Burst(NamedTuple):
    x: float
    y: float
    size: float
    style: int
    red: float
    green: float
    blue: float
    born: float
    seconds: float
    roll: float


class Effects:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._bursts: deque[Burst] = deque(maxlen=MOST_BURSTS)

    def add(self, style: Style, x: float, y: float, size: float, color: int, born: float) -> None:
        red, green, blue, _ = color_of(color)
        # From the burst alone, so that it looks the same after a seek.
        roll = hash((self._seed, x, y, born)) % _ROLLS / _ROLLS
        self._bursts.append(Burst(x, y, size, style, red, green, blue, born, SECONDS[style], roll))

    def rows(self, time: float) -> NDArray[np.float32]:
        """The bursts that show at this game time, with the columns of `Burst`."""
        showing = [burst for burst in self._bursts if time < burst.born + burst.seconds]
        return np.array(showing, np.float32).reshape(-1, len(Burst._fields))
