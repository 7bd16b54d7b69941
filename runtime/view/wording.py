"""Names, times and a script's own text, as the HUD says them."""

from ...dsl.diagnostics import printable
from ...dsl.words import TICKS_PER_SECOND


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
