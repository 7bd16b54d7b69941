"""Names, times and a script's own text, as the HUD says them."""

from collections.abc import Callable
from itertools import accumulate

from ...dsl.diagnostics import printable
from ...dsl.words import TICKS_PER_SECOND

_LONGEST_WRAPPED = 600


def as_words(name: str) -> str:
    """`twoCircles` and `two_circles` both give `two circles`."""
    spaced = ""
    for before, letter, after in zip(" " + name, name, name[1:] + " ", strict=False):
        starts_word = letter.isupper() and (before.islower() or after.islower())
        spaced += " " + letter if starts_word or letter.isdigit() != before.isdigit() else letter
    return " ".join(spaced.replace("_", " ").lower().split())


def as_clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def as_moment(tick: int) -> str:
    """To a hundredth of a second, which tells any two ticks apart."""
    seconds, ticks = divmod(tick, TICKS_PER_SECOND)
    return f"{as_clock(seconds)}.{ticks * 100 // TICKS_PER_SECOND:02}"


def as_error(problem: Exception) -> str:
    """For what is wrong with a save but is at no place in it, such as a missing file."""
    if isinstance(problem, OSError):
        return printable(f"error: cannot read {problem.filename or 'the script'}: {problem.strerror}")
    return printable(f"error: {problem}" if isinstance(problem, ValueError) else f"error: {problem!r}")


def one_line(text: str, longest: int) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[: longest + 1])
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"


def as_name(kind: str) -> str:
    return as_words(kind).capitalize()


def as_figure(number: float) -> str:
    """With no more digits than can be read at a glance."""
    if abs(number) >= 1e12:
        return f"{number:.3g}"
    decimals = 0 if abs(number) >= 100 else 1 if abs(number) >= 1 else 2
    text = f"{round(number, decimals) + 0.0:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def wrapped(text: str, width_of: Callable[[str], float], room: float, most_lines: int) -> list[str]:
    """Breaks between words where it can. What does not fit gives way to an ellipsis."""
    rest, lines = " ".join(one_line(text, _LONGEST_WRAPPED).split()), []
    while rest and len(lines) < most_lines:
        fitting = sum(width <= room for width in accumulate(map(width_of, rest))) or 1
        if fitting < len(rest) and len(lines) == most_lines - 1:
            return [*lines, rest[: max(fitting - 2, 0)].rstrip() + "…"]
        space = rest.rfind(" ", 0, fitting + 1)
        end = space if space > 0 and fitting < len(rest) else fitting
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines
