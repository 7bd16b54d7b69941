"""A sheet's cells, and places among them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import accumulate

from ..diagnostics import Diagnostic
from ..source import Source, Span

# As text, a sheet may be as large as a script. A replay holds it as one.
MAX_TEXT_BYTES = 2_000_000
# Both the file, pictures and all, and its XML once unpacked. That is some seconds' reading.
MAX_WORKBOOK_BYTES = 10_000_000
# Of the last cell that holds something.
MAX_ROWS = 5_000
MAX_COLUMNS = 200

Grid = list[list[str]]

_UNSEEN = str.maketrans("", "", "\ufeff\u200b\u200e\u200f")
_LETTERS = 26


class BadSheet(Exception):
    """The file as a whole cannot be read. `row` counts from 1."""

    def __init__(self, code: str, message: str, hint: str, row: int = 1) -> None:
        self.code = code
        self.message = message
        self.hint = hint
        self.row = row

    def diagnostic(self, name: str) -> Diagnostic:
        return Diagnostic(
            self.code, self.message, Span(Source(name, ""), self.row, 1, self.row, 1), self.hint
        )


def too_large(what: str, row: int = 1) -> BadSheet:
    return BadSheet("too-large", what, "split it, or delete what is not stats", row)


def check_place(row: int, column: int) -> None:
    """Both count from 1. Raises BadSheet."""
    if row > MAX_ROWS:
        raise too_large(f"a sheet has at most {MAX_ROWS:,} rows", row)
    if column > MAX_COLUMNS:
        raise too_large(f"a sheet has at most {MAX_COLUMNS:,} columns", row)


def tidy(cell: str) -> str:
    """On one line, and without what cannot be seen at its ends."""
    return " ".join(cell.translate(_UNSEEN).splitlines()).strip()


def column_name(column: int) -> str:
    """`A` for 0."""
    before, last = divmod(column, _LETTERS)
    return (column_name(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True, slots=True)
class SheetSource(Source):
    """Its text has one line for each row. `worksheet` is empty but for a workbook."""

    worksheet: str = ""
    headers: tuple[str, ...] = field(default=(), repr=False, compare=False)
    # For each row, the offset in its line of each cell, and of one cell more.
    starts: tuple[tuple[int, ...], ...] = field(default=(), repr=False, compare=False)

    def cell(self, row: int, column: int) -> CellSpan:
        """Both count from 0."""
        start, following = self.starts[row][column : column + 2]
        return CellSpan(self, row + 1, start + 1, row + 1, following)


class CellSpan(Span):
    """A place in a sheet, which is told as a spreadsheet would."""

    __slots__ = ()

    def __str__(self) -> str:
        source = self.source
        assert isinstance(source, SheetSource)
        column = sum(start < self.column for start in source.starts[self.line - 1][1:-1])
        worksheet = f", worksheet {source.worksheet}" if source.worksheet else ""
        header = source.headers[column][:40] if column < len(source.headers) else ""
        place = f"{source.name}{worksheet}, row {self.line}, column {column_name(column)}"
        return f"{place} ({header})" if header else place


def source_of_grid(name: str, worksheet: str, grid: Grid, delimiter: str, header_row: int) -> SheetSource:
    """The text is what a spreadsheet would save, so an editor's underline falls on the right cell."""
    rows = [[quoted(cell, delimiter) for cell in row] for row in grid]
    starts = tuple(tuple(accumulate((len(cell) + 1 for cell in row), initial=0)) for row in rows)
    return SheetSource(name, "\n".join(map(delimiter.join, rows)), worksheet, tuple(grid[header_row]), starts)


def quoted(cell: str, delimiter: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if delimiter in cell or '"' in cell else cell
