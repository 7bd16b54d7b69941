"""Reads each row under the header into the lines of a kind."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..source import Span
from ..syntax.nodes import Placed
from ..syntax.outline import Line
from ..syntax.parser import parse_line
from .cells import is_default, read_value
from .headers import (
    EXTENDS,
    BadCell,
    Column,
    as_name,
    find_names,
    headed_stats,
    letters,
    likeness,
    read_header,
)
from .latest import keep_latest
from .numbers import notation_of
from .reading import Sheet

# One wrong column can spoil every row, and nobody reads that far.
MAX_PROBLEMS = 50
# What a spreadsheet's last rows are called. They are not kinds, unless a script declares one of the name.
SUMMARIES = frozenset(
    ("total", "totals", "subtotal", "grandtotal", "sum", "average", "avg", "mean", "median")
)

KindVars = tuple[tuple[str, str], ...]  # each one's name and type


class CellLine(Line):
    """The line that a script would have for a cell. Every place in it is a place in that cell."""

    __slots__ = ("cell", "shift")

    def __init__(self, text: str, cell: Span, written: str = "") -> None:
        """If the text ends with what is `written` in the cell, a place in that part is told exactly."""
        super().__init__(cell.source, cell.line, cell.column - 1, text)
        self.chain = parse_line(text).chain
        self.cell = cell
        is_quoted = cell.end_column - cell.column - len(written) == 2
        is_exact = written and text.endswith(written) and '"' not in written
        self.shift = cell.column + is_quoted - (len(text) - len(written)) if is_exact else None

    def span(self, place: Placed) -> Span:
        if self.shift is None or place.start + self.shift < self.cell.column:
            return self.cell
        return self.cell._replace(column=place.start + self.shift, end_column=place.end + self.shift)


class Naming(NamedTuple):
    """A cell that names a kind."""

    name: str
    span: Span


class Row(NamedTuple):
    kind: Naming
    parent: Naming | None
    settings: dict[str, CellLine]  # by the stat's or var's name


@keep_latest(lambda sheet, *_: (sheet.source.name, sheet.source.worksheet))
def read_rows(
    sheet: Sheet, kind_vars: KindVars, summaries: frozenset[str]
) -> tuple[list[Row], list[Diagnostic]]:
    reader = _Reader(sheet, dict(kind_vars), summaries)
    problems = list(islice(reader.read(), MAX_PROBLEMS))
    return reader.rows, problems


class _Reader:
    def __init__(self, sheet: Sheet, kind_vars: dict[str, str], summaries: frozenset[str]) -> None:
        self.rows: list[Row] = []
        self._sheet = sheet
        self._kind_vars = kind_vars
        self._summaries = summaries
        self._headers = sheet.grid[sheet.header_row]
        self._columns: dict[int, Column] = {}
        self._named: dict[str, Span] = {}
        self._at = sheet.source.cell

    def read(self) -> Iterator[Diagnostic]:
        """Fills `rows` as it goes."""
        sheet = self._sheet
        names = find_names(self._headers)
        if names is None:
            hint = "add a column that is headed `name`"
            yield Diagnostic(
                "bad-sheet", "no column holds the kinds' names", self._at(sheet.header_row, 0), hint
            )
            return
        yield from self._read_headers(names)
        body = [
            (number, row)
            for number, row in enumerate(sheet.grid)
            if number > sheet.header_row and any(row) and not self._is_note(_cell(row, names))
        ]
        valued = [at for at, column in self._columns.items() if column.type != "text"]
        cells = (_cell(row, at) for _, row in body for at in valued)
        self._notation = notation_of(cells, sheet.delimiter, sheet.is_workbook)
        for number, row in body:
            if _trimmed(row) == _trimmed(self._headers):
                continue
            if likeness([_cell(row, names)]).known and likeness(row).is_sure:
                hint = "give each table a file or a worksheet of its own"
                yield Diagnostic("bad-sheet", "a second table begins here", self._at(number, names), hint)
                return
            yield from self._read_row(number, row, names)

    def _is_note(self, name: str) -> bool:
        return name.startswith("#") or letters(name) in self._summaries

    def _read_headers(self, names: int) -> Iterator[Diagnostic]:
        firsts: dict[str, Span] = {}
        headed = headed_stats(self._headers)
        for at, header in enumerate(self._headers):
            span = self._at(self._sheet.header_row, at)
            try:
                column = read_header(header, self._kind_vars, headed) if at != names else None
            except BadCell as error:
                yield Diagnostic("bad-sheet", error.message, span, error.hint)
                continue
            if column and (first := firsts.setdefault(column.name, span)) is not span:
                message = f"two columns give `{column.name}`"
                hint = "keep one; a header that begins with `#` makes its column notes"
                yield Diagnostic("duplicate-name", message, span, hint, ((first, "the first"),))
            elif column:
                self._columns[at] = column

    def _read_row(self, number: int, row: list[str], names: int) -> Iterator[Diagnostic]:
        given = {at: row[at] for at in self._columns if not is_default(_cell(row, at))}
        if given and len(_trimmed(row)) > len(self._headers):
            hint = f"put a cell that holds `{self._sheet.delimiter}` in quotes, or give this column a header"
            span = self._at(number, len(_trimmed(row)) - 1)
            yield Diagnostic("bad-sheet", "this row has more cells than the header", span, hint)
            return
        written = _cell(row, names)
        if not written and given:
            hint = "give it one, or write `#` there to make the row a note"
            yield Diagnostic(
                "bad-sheet", "this row has no name", self._at(number, min(names, len(row) - 1)), hint
            )
        if not written or not (written.isidentifier() or any(_cell(row, at) for at in self._columns)):
            return  # a heading or a footnote
        span = self._at(number, names)
        try:
            kind = Naming(as_name(written), span)
        except BadCell as error:
            yield Diagnostic("bad-sheet", error.message, span, error.hint)
            return
        if (first := self._named.setdefault(letters(kind.name), span)) is not span:
            message, hint = f"two rows are called `{written}`", "remove one, or give it another name"
            yield Diagnostic("duplicate-name", message, span, hint, ((first, "the first"),))
            return
        parent, settings = None, {}
        for at, cell in given.items():
            column, span = self._columns[at], self._at(number, at)
            try:
                if column.name == EXTENDS and not column.is_var:
                    parent = Naming(as_name(cell), span)
                else:
                    value = read_value(cell, column, self._notation)
                    text = f"{'var ' * column.is_var}{column.name} = {value}"
                    settings[column.name] = CellLine(text, span, cell)
            except BadCell as error:
                yield Diagnostic("bad-sheet", error.message, span, error.hint)
        self.rows.append(Row(kind, parent, settings))


def _cell(row: list[str], at: int) -> str:
    return row[at] if at < len(row) else ""


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((at for at, cell in enumerate(row, 1) if cell), default=0)]
