"""Arithmetic that gives the same bits on every system: no call reaches a maths library. Angles are degrees."""

import math

from .jit import helper, inline
from .limits import LONGEST_WAIT, NEVER, SECOND

RADIANS = math.pi / 180
DEGREES = 180 / math.pi
_ROOT_THREE = math.sqrt(3)
_ALL_WHOLE = 4.5e15  # from here up, every float is a whole number


@inline
def floor(value: float) -> float:
    return float(math.floor(value)) if abs(value) < _ALL_WHOLE else value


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


@inline
def direction(angle: float) -> tuple[float, float]:
    """The sine and the cosine: a unit step along that heading."""
    quarters = math.floor(angle * (1 / 90) + 0.5)
    x = (angle - 90.0 * quarters) * RADIANS
    s = x * x
    q = s * s
    # Taylor series, in pairs of terms so that they need not wait for each other.
    sine = x + x * s * (
        (-1 / 6 + s * (1 / 120))
        + q * (-1 / 5040 + s * (1 / 362880))
        + q * q * (-1 / 39916800 + s * (1 / 6227020800) - q * (1 / 1307674368000))
    )
    cosine = 1.0 + s * (
        (-1 / 2 + s * (1 / 24))
        + q * (-1 / 720 + s * (1 / 40320))
        + q * q * (-1 / 3628800 + s * (1 / 479001600) - q * (1 / 87178291200))
    )
    across = cosine if quarters & 1 else sine
    up = sine if quarters & 1 else cosine
    return across * (1 - (quarters & 2)) + 0.0, up * (1 - ((quarters + 1) & 2)) + 0.0


@helper
def bearing(x: float, y: float) -> float:
    """The heading of a step, from 0 up to 360."""
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    if large == 0:
        return 0.0
    angle = 45.0
    if small < large:
        tangent = small / large
        angle = 0.0
        if tangent > 2 - _ROOT_THREE:
            tangent = (tangent * _ROOT_THREE - 1) / (tangent + _ROOT_THREE)
            angle = 30.0
        series = 0.0
        for term in range(25, 0, -2):
            series = 1 / term - tangent * tangent * series
        angle += tangent * series * DEGREES
    if abs(x) > abs(y):
        angle = 90 - angle
    if y < 0:
        angle = 180 - angle
    return modulo(360 - angle, 360.0) if x < 0 else angle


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
