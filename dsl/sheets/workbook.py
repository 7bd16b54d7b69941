"""Turns a worksheet of an `.xlsx` file into CSV text, which is all that the rest of the compiler sees of it.

openpyxl's `load_workbook` makes an object for every place that a range covers, so a tiny file could fill the
memory, and it shows either formulas or their results. Its parsers are used directly, and so its version is pinned.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from ..spelling import listing, suggest
from .grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TEXT_BYTES,
    MAX_WORKBOOK_BYTES,
    BadSheet,
    Grid,
    check_place,
    quoted,
    tidy,
    too_large,
)
from .headers import MAX_TITLE_ROWS, find_header
from .numbers import one_way

# A percent sign in quotes or after a backslash is only shown, and does not scale the number.
_SHOWN_ONLY = re.compile(r'"[^"]*"|\\.')
# What a spreadsheet shows of a number. Beyond that is the noise of its sums.
_DIGITS = 15

Cells = dict[tuple[int, int], str]  # by row and column, which count from 1


def read_workbook(data: bytes, wanted: str) -> tuple[str, str]:
    """The worksheet's name and text. With none `wanted`, it is the one that has stats. Raises BadSheet."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that openpyxl would lose in saving
            book = _Book(data)
            name = _chosen(book, wanted)
            return name, _as_text(book.cells(name))
    except BadSheet:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl each have many for a damaged file
        hint = "save it again as an Excel workbook, with no password"
        raise BadSheet("bad-sheet", "this file is damaged, or is no `.xlsx` workbook", hint) from None


def _chosen(book: "_Book", wanted: str) -> str:
    if wanted:
        if name := next((name for name in book.parts if name.casefold() == wanted.casefold()), None):
            return name
        hint = suggest(wanted, book.parts, f"it has {listing(book.parts)}")
        raise BadSheet("bad-sheet", f"there is no worksheet called `{wanted}`", hint)
    likenesses = {name: find_header(_top(book.cells(name)))[1] for name in book.visible}
    sure = [name for name, likeness in likenesses.items() if likeness.is_sure]
    likely = sure or [name for name, likeness in likenesses.items() if likeness.known] or book.visible[:1]
    if len(likely) > 1:
        hint = f"import each that you want, with `#{likely[0]}` after the file's name"
        raise BadSheet("bad-sheet", f"several worksheets hold stats: {listing(likely)}", hint)
    return likely[0]


def _top(cells: Cells) -> Grid:
    """The rows that may be the header, without their gaps."""
    rows: dict[int, list[str]] = {}
    for (row, _), text in sorted(cells.items()):
        if row not in rows and len(rows) > MAX_TITLE_ROWS:
            break
        rows.setdefault(row, []).append(text)
    return list(rows.values())


def _as_text(cells: Cells) -> str:
    height, width = (max((place[axis] for place in cells), default=0) for axis in (0, 1))
    check_place(height, width)
    if sum(map(len, cells.values())) <= MAX_TEXT_BYTES:  # many cells can share one long text
        rows = (
            (cells.get((row, column), "") for column in range(1, width + 1)) for row in range(1, height + 1)
        )
        text = "".join(",".join(quoted(cell, ",") for cell in row) + "\n" for row in rows)
        if len(text.encode()) <= MAX_TEXT_BYTES:
            return text
    raise too_large(f"a sheet has at most {MAX_TEXT_BYTES:,} bytes of text")


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        """Gives a formula's result, or the formula if it has none. A result may be empty text."""
        cell: Any = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        if cell["value"] is None and cell["data_type"] != "str" and formula is not None:
            cell["value"] = f"={formula.text or ''}"
        return cell


class _Book:
    def __init__(self, data: bytes) -> None:
        self._reader: Any = ExcelReader(_unpacked(data), keep_links=False)
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        apply_stylesheet(self._reader.archive, self._reader.wb)
        self._blank = self._reader.wb.create_sheet()
        self._tidy = cache(lambda text: tidy(text.replace("_x000D_", "")))  # many cells can share one text
        sheets = [
            (sheet, link) for sheet, link in self._reader.parser.find_sheets() if "chart" not in link.Type
        ]
        self.parts: dict[str, str] = {sheet.name: link.target for sheet, link in sheets}
        self.visible: list[str] = [sheet.name for sheet, _ in sheets if sheet.state == "visible"]
        if len(set(self.parts.values())) < len(sheets):  # or a small file could ask for any amount of reading
            raise ValueError("worksheets share a name or a part")
        self._cells: dict[str, Cells] = {}
        self._merged = 0

    def cells(self, name: str) -> Cells:
        """Those that hold something."""
        if name not in self._cells:
            book = self._reader.wb
            with self._reader.archive.open(self.parts[name]) as part:
                parser: Any = _Parser(
                    part,
                    self._reader.shared_strings,
                    True,
                    book.epoch,
                    book._date_formats,
                    book._timedelta_formats,
                )
                cells = {
                    (cell["row"], cell["column"]): text
                    for _, row in parser.parse()
                    for cell in row
                    if cell["value"] is not None and (text := self._text(cell))
                }
            self._cells[name] = cells | dict(self._spread(cells, parser.merged_cells))
        return self._cells[name]

    def _text(self, cell: dict[str, Any]) -> str:
        value = cell["value"]
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            number = Decimal(f"{value:.{_DIGITS}g}")
            if "%" in _SHOWN_ONLY.sub("", ReadOnlyCell(self._blank, **cell).number_format or ""):
                return one_way(f"{number.scaleb(2):f}") + "%"
            return one_way(f"{number:f}")
        if isinstance(value, datetime.datetime):
            return value.isoformat(" ").removesuffix(" 00:00:00")
        if isinstance(value, datetime.timedelta):
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        return self._tidy(str(value))

    def _spread(self, cells: Cells, merged: Any) -> Iterator[tuple[tuple[int, int], str]]:
        """A merged cell is in each place that it covers, unless it spans its row alone: that is a title."""
        filled = Counter(row for row, _ in cells)
        height, width = (max((place[axis] for place in cells), default=0) for axis in (0, 1))
        for block in merged.mergeCell if merged else ():
            text = cells.get((block.min_row, block.min_col))
            if text and filled[block.min_row] == 1 and block.max_col > block.min_col:
                yield (block.min_row, block.min_col), f"# {text}"
            elif text:
                rows = range(block.min_row, min(block.max_row, height) + 1)
                columns = range(block.min_col, min(block.max_col, width) + 1)
                self._merged += len(rows) * len(columns)
                if self._merged > MAX_ROWS * MAX_COLUMNS:
                    raise too_large(
                        f"a workbook's merged cells cover at most {MAX_ROWS * MAX_COLUMNS:,} places"
                    )
                yield from (((row, column), text) for row in rows for column in columns)


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive with its XML alone, uncompressed, so that nothing in it is larger than it claims."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if (
            max(sum(part.file_size for part in parts), sum(part.compress_size for part in parts))
            > MAX_WORKBOOK_BYTES
        ):
            raise too_large(f"a workbook has at most {MAX_WORKBOOK_BYTES:,} bytes once it is unpacked")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("zipfile unpacks the other methods with no bound")
            with archive.open(part) as file:
                plain.writestr(part.filename, file.read(part.file_size))
    return copy
