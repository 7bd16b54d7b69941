"""From a file's bytes to a table with a header."""

import posixpath
from dataclasses import dataclass

from .delimited import split_cells
from .grid import MAX_TEXT_BYTES, MAX_WORKBOOK_BYTES, BadSheet, Grid, SheetSource, source_of_grid, too_large
from .headers import MAX_TITLE_ROWS, find_header
from .latest import keep_latest

WORKBOOK = ".xlsx"
SHEET_SUFFIXES = (".csv", ".tsv", WORKBOOK)


@dataclass(frozen=True, eq=False, slots=True)
class Sheet:
    """`text` is what a project stores. `header_row` counts from 0."""

    text: str
    source: SheetSource
    grid: Grid
    header_row: int
    delimiter: str
    is_workbook: bool


def suffix_of(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def is_sheet(name: str) -> bool:
    return suffix_of(name) in SHEET_SUFFIXES


def split_worksheet(name: str) -> tuple[str, str]:
    """`stats.xlsx#Bugs` names a file, and a worksheet in it."""
    at = name.lower().rfind(f"{WORKBOOK}#") + len(WORKBOOK)
    return (name[:at], name[at + 1 :]) if at >= len(WORKBOOK) else (name, "")


@keep_latest(lambda _content, *names: names)
def read_sheet(data: bytes, name: str, worksheet: str = "") -> Sheet:
    """The suffix of `name` tells the format. Raises BadSheet."""
    if suffix_of(name) == WORKBOOK:
        if len(data) > MAX_WORKBOOK_BYTES:
            raise too_large(f"a workbook has at most {MAX_WORKBOOK_BYTES:,} bytes")
        from .workbook import read_workbook  # openpyxl takes longer to load than most scripts to check

        worksheet, text = read_workbook(data, worksheet)
        return sheet_of_text(text, name, worksheet)
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(f"a sheet has at most {MAX_TEXT_BYTES:,} bytes")
    hint = 'save it as "CSV UTF-8", or as `.xlsx`'
    if b"\x00" in data:  # as in UTF-16, and in any file that is not text
        row = len((data.partition(b"\x00")[0] + b".").splitlines())
        raise BadSheet("not-utf8", "this sheet holds a zero byte, so it is not UTF-8 text", hint, row)
    try:
        return sheet_of_text(data.decode("utf-8-sig"), name)
    except UnicodeDecodeError as error:
        row = len((error.object[: error.start] + b".").splitlines())
        raise BadSheet("not-utf8", "this sheet is not UTF-8 text", hint, row) from None


@keep_latest(lambda _content, *names: names)
def sheet_of_text(text: str, name: str, worksheet: str = "") -> Sheet:
    """Raises BadSheet."""
    grid, delimiter = split_cells(text)
    header_row, likeness = find_header(grid)
    if not likeness.known:
        hint = "begin it with one such as `name,health,speed`"
        message = "this sheet has no header row"
        if sum(map(any, grid)) > MAX_TITLE_ROWS:
            message += f", or more than {MAX_TITLE_ROWS} rows of titles"
        raise BadSheet("bad-sheet", message, hint)
    source = source_of_grid(name, worksheet, grid, delimiter, header_row)
    return Sheet(text, source, grid, header_row, delimiter, suffix_of(name) == WORKBOOK)
