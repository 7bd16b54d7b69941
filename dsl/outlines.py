"""Keeps each file's latest outline, so that a compile reads again only the files that have changed."""

from functools import lru_cache

from .diagnostics import Diagnostic
from .source import Source
from .syntax import outline
from .syntax.outline import Line

KEPT_FILES = 512


class _Latest:
    """Threads share it with no lock: `reading` is replaced whole, and nothing in it is ever changed."""

    reading: tuple[Source, list[Line], list[Diagnostic]] | None = None


@lru_cache(maxsize=KEPT_FILES)
def latest_of(_name: str) -> _Latest:
    return _Latest()


def read_outline(source: Source, problems: list[Diagnostic]) -> list[Line]:
    """The lines' source is equal to this one, but may be another object."""
    latest = latest_of(source.name)
    reading = latest.reading
    if reading is None or reading[0] != source:
        found: list[Diagnostic] = []
        latest.reading = reading = source, outline.read_outline(source, found), found
    _, lines, found = reading
    problems += found
    return lines
