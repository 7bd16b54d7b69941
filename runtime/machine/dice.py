"""Random streams. A stream is a key and a count of draws, so it can be copied, rewound and split."""

from numba import types
from numba.extending import lower_builtin, type_callable

from .jit import inline
from .records import Coroutine

# SplitMix64's constants, as signed numbers.
_STRIDE = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND = 0x94D049BB133111EB - (1 << 64)


def wrapped(number: int) -> int:
    """Overflows as a compiled 64-bit integer does by itself."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


type_callable(wrapped)(lambda _context: lambda _number: types.int64)
lower_builtin(wrapped, types.int64)(lambda _context, _builder, _signature, arguments: arguments[0])


@inline
def mix(key: int, salt: int) -> int:
    bits = wrapped(key + (salt + 1) * _STRIDE)
    bits = wrapped((bits ^ ((bits >> 30) & 0x3FFFFFFFF)) * _FIRST)
    bits = wrapped((bits ^ ((bits >> 27) & 0x1FFFFFFFFF)) * _SECOND)
    return bits ^ ((bits >> 31) & 0x1FFFFFFFF)


@inline
def draw(co: Coroutine) -> float:
    """From 0 up to, but never, 1."""
    co.draws += 1
    return (mix(co.key, co.draws) & 0x1FFFFFFFFFFFFF) * (1 / 0x20000000000000)
