"""Numbers and their units."""

import re
from math import inf

from ..words import TICKS_PER_SECOND
from .nodes import Place, Placed, Unit, Unreadable

# More digits than a 64-bit float can tell apart, with room for leading zeros.
MAX_DIGITS = 30

_NUMBER = re.compile(r"([0-9]*)(?:\.([0-9]+))?(.*)", re.DOTALL)
# Whole-number ratios, so that `100ms`, `6f` and `0.1s` round to the very same float.
_UNITS: dict[str, tuple[Unit, int, int]] = {
    "": ("", 1, 1),
    "%": ("%", 1, 100),
    "s": ("s", 1, 1),
    "ms": ("s", 1, 1000),
    "f": ("s", 1, TICKS_PER_SECOND),
    "min": ("s", 60, 1),
    "deg": ("deg", 1, 1),
}
UNIT_SPELLINGS = {
    **{unit: unit for unit in _UNITS if unit},
    **dict.fromkeys(("sec", "secs", "second", "seconds"), "s"),
    **dict.fromkeys(("m", "mins", "minute", "minutes"), "min"),
    **dict.fromkeys(("frame", "frames", "tick", "ticks"), "f"),
    **dict.fromkeys(("d", "°", "degree", "degrees"), "deg"),
    "percent": "%",
}


def read_number(text: str, place: Placed) -> tuple[float, Unit]:
    if text == "inf":
        return inf, ""
    match = _NUMBER.fullmatch(text)
    assert match
    whole, fraction, suffix = match.groups("")
    written = text.removesuffix(suffix)
    if not 0 < len(whole + fraction) <= MAX_DIGITS:
        raise Unreadable(
            place, "bad-number", f"a number has at most {MAX_DIGITS} digits", "for no limit, write `inf`"
        )
    if suffix not in _UNITS:
        meant = UNIT_SPELLINGS.get(suffix.lower())
        hint = f"write `{written}{meant}`" if meant else "the units are `s`, `ms`, `f`, `min`, `deg` and `%`"
        raise Unreadable(place, "bad-number", f"there is no unit called `{suffix}`", hint)
    if suffix == "f" and fraction:
        hint = f"write `{written}` for a number, or `{written}s` for seconds"
        raise Unreadable(place, "bad-number", "`f` counts whole ticks, and does not mark a float", hint)
    unit, times, per = _UNITS[suffix]
    return int(whole + fraction) * times / (per * 10 ** len(fraction)), unit


def parse_duration(text: str) -> float:
    """The seconds in `9s`, `15f`, `250ms`, `5min` or a bare `3`."""
    try:
        value, unit = read_number(text.strip(), Place(0, 0))
        if unit in ("", "s") and value < inf:
            return value
    except Unreadable:
        pass
    raise ValueError(f"`{text}` is not a time; write one such as 9s, 250ms, 15f or 5min")
