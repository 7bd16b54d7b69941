"""Cuts the text of a CSV or TSV file into cells."""

import csv
import io
from typing import NamedTuple

from .grid import MAX_COLUMNS, MAX_ROWS, BadSheet, Grid, check_place, tidy
from .headers import Likeness, find_header

# A file's suffix tells little: a `.csv` has semicolons wherever decimals have commas.
_DELIMITERS = ",;\t|"


class _Attempt(NamedTuple):
    likeness: Likeness
    delimiter: str
    grid: Grid
    failure: BadSheet | None


def split_cells(text: str) -> tuple[Grid, str]:
    """The rows, and the delimiter that gives them the best header. Raises BadSheet."""
    lines = [line.rstrip("\n").rstrip(" ") + "\n" for line in io.StringIO(text, newline=None)]
    attempts = [_attempt(lines, each) for each in _DELIMITERS if each in text or each == _DELIMITERS[0]]
    best = max(attempts, key=lambda attempt: attempt.likeness)
    if best.failure:
        raise best.failure
    return best.grid, best.delimiter


def _attempt(lines: list[str], delimiter: str) -> _Attempt:
    grid: Grid = []
    failure = None
    # Strict, or else a quote that is never closed would silently swallow the rows below.
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            cells = [tidy(cell) for cell in row]
            if any(cells):
                check_place(number, max(at for at, cell in enumerate(cells, 1) if cell))
            if number <= MAX_ROWS:
                grid.append(cells[:MAX_COLUMNS])
    except csv.Error:
        hint = 'put a cell wholly in quotes, and double each `"` inside it'
        message = f"row {number + 1} has a quote that does not close at the end of its cell"
        if any(len(line) > csv.field_size_limit() for line in lines[rows.line_num - 1 : rows.line_num]):
            message, hint = f"a cell has at most {csv.field_size_limit():,} characters", "shorten it"
        failure = BadSheet("bad-sheet", message, hint, number + 1)
    except BadSheet as error:
        failure = error
    return _Attempt(find_header(grid)[1], delimiter, grid, failure)
