"""Places in a script's text."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


@dataclass(frozen=True)
class Source:
    """One file as it was read. `name` is how messages call it."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def rows(self) -> list[str]:
        """Shared by all who ask, so never to be changed."""
        return self.text.split("\n")


# A tuple, since a compile makes one for every node and a frozen dataclass is slow to make.
class Span(NamedTuple):
    """Lines and columns count from 1, in characters; `end_column` is one past the last."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


NOWHERE = Span(Source("<built in>", ""), 1, 1, 1, 1)
