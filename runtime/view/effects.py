"""Explosions and sparks. Each is one row; the shader makes its particles from the row and the time."""

from collections import deque
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .colors import color_of

# When hundreds die at once the oldest bursts give way, and nobody can tell.
MOST_BURSTS = 512
PARTICLES_PER_BURST = 36

_MOST_SCATTERED = 10 * PARTICLES_PER_BURST  # by one `burst`
_ROLLS = 4093


class Style(IntEnum):
    EXPLOSION = 0
    SPARKS = 1
    PUFF = 2
    SCATTER = 3
    PULSE = 4


SECONDS = {Style.EXPLOSION: 1.0, Style.SPARKS: 0.3, Style.PUFF: 0.35, Style.SCATTER: 0.7}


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
    particles: int


class Effects:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._bursts: deque[Burst] = deque(maxlen=MOST_BURSTS)
        self._pulses: deque[Burst] = deque(maxlen=MOST_BURSTS)  # apart, since one may be a long warning

    def add(self, style: Style, x: float, y: float, size: float, color: int, born: float) -> None:
        roll = self.roll(x, y, born)
        self._bursts.append(Burst(x, y, size, style, *color_of(color)[:3], born, SECONDS[style], roll, 0))

    def scatter(self, count: int, x: float, y: float, radius: float, color: int, born: float) -> None:
        style, tint = Style.SCATTER, color_of(color)[:3]
        for left in range(min(count, _MOST_SCATTERED), 0, -PARTICLES_PER_BURST):
            roll = self.roll(x, y, born, left, color)
            self._bursts.append(Burst(x, y, radius, style, *tint, born, SECONDS[style], roll, left))

    def pulse(self, x: float, y: float, radius: float, color: int, born: float, seconds: float) -> None:
        if seconds > 0 and radius > 0:
            self._pulses.append(Burst(x, y, radius, Style.PULSE, *color_of(color)[:3], born, seconds, 0, 0))

    def roll(self, *facts: float) -> float:
        """From 0 to 1, and from the facts alone, so that an effect looks the same after a seek."""
        return hash((self._seed, *facts)) % _ROLLS / _ROLLS

    def rows(self, time: float) -> NDArray[np.float32]:
        """The bursts that show at this game time, with the columns of `Burst`."""
        showing = [burst for burst in (*self._pulses, *self._bursts) if time < burst.born + burst.seconds]
        return np.array(showing, np.float32).reshape(-1, len(Burst._fields))
