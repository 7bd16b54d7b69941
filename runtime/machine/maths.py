"""Arithmetic that gives the same bits on every system: no call reaches a maths library. Angles are degrees."""

import math

import numpy as np

from .jit import helper, inline
from .limits import LONGEST_WAIT, NEVER, SECOND

RADIANS = math.pi / 180
DEGREES = 180 / math.pi
_SLOPES = 64  # from 0 to 1, in the table of arctangents
_ALL_WHOLE = 4.5e15  # from here up, every float is a whole number
_ROUNDER = 1.5 * 2.0**52  # adding this rounds to a whole number
_STEPS = 512  # of a turn, in the table of sines
_STEP = 360 / _STEPS
_WIDEST_ANGLE = 1e15
_ONE = 10**35
_PI = 314159265358979323846264338327950288


@inline
def floor(value: float) -> float:
    return float(np.floor(value)) + 0.0


@inline
def modulo(value: float, divisor: float) -> float:
    rest = value - divisor * floor(value / divisor)
    return 0.0 if rest == divisor else rest


@inline
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@inline
def duration(seconds: float) -> int:
    """In clock units, rounded down so that a sum of waits is never a tick late."""
    if seconds >= LONGEST_WAIT:
        return NEVER
    return int(seconds * SECOND + 0.01) if seconds > 0 else 0


def _sine_of_step(step: int) -> float:
    """Exact at each quarter turn. Whole numbers, since they give the same table on every system."""
    if step % (_STEPS // 2) == 0:
        return 0.0
    angle = 2 * _PI * step // _STEPS
    term = total = angle
    for n in range(2, 80, 2):
        term = -term * angle * angle // (n * (n + 1) * _ONE * _ONE)
        total += term
    return total / _ONE


_SINES = np.array([_sine_of_step(step) for step in range(_STEPS)])


@inline
def direction(angle: float) -> tuple[float, float]:
    """The sine and the cosine: a unit step along that heading. It turns a little from the nearest in a table."""
    angle = min(max(angle, -_WIDEST_ANGLE), _WIDEST_ANGLE)
    steps = (angle * (1 / _STEP) + _ROUNDER) - _ROUNDER
    across = float(_SINES[int(steps) & (_STEPS - 1)])
    up = float(_SINES[(int(steps) + _STEPS // 4) & (_STEPS - 1)])
    x = (angle - _STEP * steps) * RADIANS
    squared = x * x
    sine = x + x * squared * (-1 / 6 + squared * (1 / 120))
    dip = squared * (-1 / 2 + squared * (1 / 24))  # the cosine, less 1
    return across + (across * dip + up * sine), up + (up * dip - across * sine)


def _arctangent_of_slope(slope: int) -> float:
    """By Euler's series."""
    squared = slope * slope + _SLOPES * _SLOPES
    term = total = _ONE * slope * _SLOPES // squared
    for n in range(2, 160, 2):
        term = term * n * slope * slope // ((n + 1) * squared)
        total += term
    return total * 180 / _PI


_ARCTANGENTS = np.array([_arctangent_of_slope(slope) for slope in range(_SLOPES + 1)])


@helper
def bearing(x: float, y: float) -> float:
    """The heading of a step, from 0 up to 360."""
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    if not 0 < large < math.inf or small != small:
        return 0.0
    slope = int(small / large * _SLOPES + 0.5)
    known = slope * (1 / _SLOPES)
    rest = (small - known * large) / (large + known * small)
    squared = rest * rest
    series = (1 - squared * (1 / 3)) + squared * squared * (1 / 5 - squared * (1 / 7))
    angle = float(_ARCTANGENTS[slope]) + rest * DEGREES * series
    # Into its eighth of the turn, with no branch to mispredict.
    angle = abs(90.0 * int(abs(x) > abs(y)) - angle)
    angle = abs(180.0 * int(y < 0) - angle)
    angle = abs(360.0 * int(x < 0) - angle)
    return angle if angle < 360 else 0.0


@helper
def power(base: float, exponent: float) -> float:
    """By squaring for the whole part of the exponent, and by square roots for the rest."""
    whole = floor(min(abs(exponent), _ALL_WHOLE))
    fraction = min(abs(exponent), _ALL_WHOLE) - whole
    if fraction > 0 and base < 0:
        return math.nan
    result, square, bits = 1.0, base, int(whole)
    while bits:
        if bits & 1:
            result *= square
        square *= square
        bits >>= 1
    root = base
    while fraction > 0:
        root = math.sqrt(root)
        fraction *= 2
        if fraction >= 1:
            result *= root
            fraction -= 1
    if exponent >= 0:
        return result
    return 1 / result if result != 0 else math.inf
