"""Numbers and ranges as spreadsheets write them, in any country."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from ..syntax.numbers import UNIT_SPELLINGS
from .headers import BadCell

# `m` could be metres, and `d` days.
_UNITS = {written: unit for written, unit in UNIT_SPELLINGS.items() if written not in ("m", "d")}
_DIGITS = r"(?:\d+(?:[.,' ]\d+)*|[.,]\d+)"
_END = rf"([-+]?) ?({_DIGITS})(e[-+]?\d{{1,2}})? ?({'|'.join(sorted(_UNITS, key=len, reverse=True))})?"
_QUANTITY = re.compile(rf"{_END}(?: ?(?:-|\.\.\.?|~|to) ?{_END})?", re.IGNORECASE | re.ASCII)
_PLAIN = {
    **str.maketrans({"−": "-", "–": "-", "—": "-", "…": "..", "’": "'", "〜": "~"}),  # noqa: RUF001
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},  # as East Asian keyboards type ASCII
}
# Either a thousand or so, or about one.
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"(?P<whole>\d*)(?:(?P<mark>[.,])(?P<fraction>\d+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[.,' ])\d{3}(?:(?P=gap)\d{3})*)(?:(?!(?P=gap))(?P<mark>[.,])(?P<fraction>\d+))?"
)
# Longer than any range of two numbers.
_LONGEST = 100


class Notation(NamedTuple):
    """What `1.234` and `1,234` mean in one sheet. They may mean neither of the two."""

    decimal: str
    grouping: str
    has_commas: bool  # whether some number has a decimal comma


def plain(cell: str) -> str:
    """With one kind of dash, of digit and of space."""
    return " ".join(cell.translate(_PLAIN).split())


def _ends(cell: str) -> list[tuple[str, ...]]:
    """The sign, digits, exponent and unit of a number, or of both ends of a range."""
    match = _QUANTITY.fullmatch(plain(cell)) if len(cell) <= _LONGEST else None
    parts = match.groups("") if match else ()
    return [end for end in (parts[:4], parts[4:]) if any(end)]


def notation_of(cells: Iterable[str], delimiter: str, is_workbook: bool) -> Notation:
    """Goes by the numbers that can be read in only one way."""
    marks = {
        match["mark"]
        for cell in set(cells)
        for _, digits, *_ in _ends(cell)
        if not _TWO_WAYS.fullmatch(digits)
        and (match := _DECIMAL.fullmatch(digits) or _GROUPED.fullmatch(digits))
    } - {None}
    if len(marks) != 1:
        return Notation("." if not marks and delimiter == "," else "", "", "," in marks)
    (mark,) = marks
    # A workbook's number cells tell nothing of how its text cells were typed.
    return Notation(mark, "" if is_workbook else {".": ",", ",": "."}[mark], mark == ",")


def one_way(number: str) -> str:
    """A number with a decimal point, spelt so that no notation reads the point as a gap between thousands."""
    return number + "0" if _TWO_WAYS.fullmatch(number.lstrip("-")) else number


def read_quantity(cell: str, unit: str, notation: Notation) -> str | None:
    """The number or range as Foescript, or None if the cell is neither. Raises BadCell."""
    ends = _ends(cell)
    numbers = [_digits(digits, notation) for _, digits, *_ in ends]
    if not ends or None in numbers:
        return None
    # In `10-15%`, the unit is of both ends.
    units = [_UNITS.get((own or ends[-1][3] or ends[0][3]).lower(), unit) for *_, own in ends]
    values = [
        Decimal(f"{sign}{digits}{exponent}")
        for (sign, _, exponent, _), digits in zip(ends, numbers, strict=True)
    ]
    written = [f"{value:f}{unit}" for value, unit in zip(values, units, strict=True)]
    if len(ends) > 1 and re.match(r"0\d", ends[1][1]):
        return None  # a month, as in `2025-03`
    if len(ends) > 1 and units[0] == units[1] and values[0] > values[1]:
        raise BadCell(f"the range `{cell}` runs from high to low", f"write `{written[1]}..{written[0]}`")
    return "..".join(written)


def _digits(digits: str, notation: Notation) -> str | None:
    match = _DECIMAL.fullmatch(digits) or _GROUPED.fullmatch(digits)
    if _TWO_WAYS.fullmatch(digits):
        whole, mark, rest = digits[:-4], digits[-4], digits[-3:]
        if mark == notation.grouping:
            return whole + rest
        if mark != notation.decimal:
            message = f"`{digits}` could be {whole}{rest}, or {whole} and a fraction"
            raise BadCell(message, f"write `{whole}{rest}` or `{digits}0`")
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"]) or "0"
    return f"{whole}.{match['fraction']}" if match["mark"] else whole
