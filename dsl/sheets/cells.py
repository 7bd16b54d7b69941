"""Turns one cell into the Foescript for its value, or says why it cannot."""

import re
from collections.abc import Iterator

from ..plan import Text
from ..plan_text import expression_text
from ..syntax import nodes
from ..syntax.parser import parse_line
from ..words import CHOICES
from .headers import BadCell, Column, brief
from .numbers import Notation, plain, read_quantity

# Far more than a formula that is worth keeping in a cell.
MAX_VALUE_LENGTH = 1_000

# A spreadsheet saves these in its own language.
_FLAGS = {
    **dict.fromkeys(("true", "yes", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"), "true"),
    **dict.fromkeys(("false", "no", "falsch", "faux", "falso", "onwaar"), "false"),
}
_MARKS = {**dict.fromkeys(("1", "y", "x", "✓", "✔"), "true"), **dict.fromkeys(("0", "n"), "false")}
_ENDLESS = ("inf", "infinity", "∞")
_UNKNOWN = ("n/a", "na", "nan", "null", "none", "tbd", "todo")
_FAILED_FORMULA = re.compile(r"#[A-Z][A-Z0/_]*[!?]|#N/?[AVD]|#{3,}|Err:\d+")
_KEPT_AS_TEXT = re.compile(r"'([^']*)|=\"([^\"]*)\"")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d{{4}}|\d{{4}}([-/.])\d+\2\d+|\d+[-/. ]+{_MONTH}\b|{_MONTH}[-/. ]+\d", re.I
)
_CLOCK = re.compile(r"\d+(?::\d\d)+(?: ?[ap]m)?", re.IGNORECASE)
_HEX_COLOR = re.compile(r"#([0-9a-f]{2})([0-9a-f]{2})([0-9a-f]{2})", re.IGNORECASE)
_RANGE_IN_FORMULA = re.compile(r"(?<![\w.])([\d.]+[a-z%]*)-([\d.]+[a-z%]*)")
_EXAMPLES = {
    "flag": "`TRUE` or `FALSE`",
    "time": "a time such as `2s`",
    "point": "a point such as `(9, 5)`",
    "image": "a picture's file, such as `art/bat.png`",
    "color": "a color such as `red` or `#ff8800`",
    "shape": "a shape such as `star`",
}


def is_default(cell: str) -> bool:
    return len(cell) <= 2 and plain(cell) in ("", "-", "--")


def read_value(cell: str, column: Column, notation: Notation) -> str:
    """One expression, which parses. Raises BadCell."""
    if kept := _KEPT_AS_TEXT.fullmatch(cell) if column.type != "text" else None:
        cell = (kept[1] or kept[2] or "").strip()
    if _FAILED_FORMULA.fullmatch(cell):
        raise BadCell(f"this cell's formula failed, with `{brief(cell)}`", "mend it in the spreadsheet")
    if cell.startswith("="):
        hint = "open the file in a spreadsheet and save it, or type the value"
        raise BadCell("this formula was saved without its result", hint)
    if column.type == "text":
        value = _text(cell)
    elif len(cell) > MAX_VALUE_LENGTH:
        raise BadCell(f"a value has at most {MAX_VALUE_LENGTH:,} characters", "move it into a `func`")
    else:
        value = (
            _word(cell, column)
            or read_quantity(cell, column.unit, notation)
            or _formula(cell, column, notation)
        )
    if slips := parse_line(f"it = {value}").slips:
        raise BadCell(slips[0].message, slips[0].hint)
    return value


def _text(cell: str) -> str:
    return expression_text(Text((cell,)))


def _word(cell: str, column: Column) -> str | None:
    word = cell.casefold()
    if word in CHOICES.get(column.type, ()):
        return word
    if column.type == "image" and word.endswith(".png"):
        path = cell.replace("\\", "/")
        return f"image({_text(path)})"
    if color := _HEX_COLOR.fullmatch(cell):
        return f"rgb({', '.join(str(int(part, 16)) for part in color.groups())})"
    if word in _ENDLESS:
        return "inf"
    return _FLAGS.get(word) or (_MARKS.get(word) if column.type == "flag" else None)


def _formula(cell: str, column: Column, notation: Notation) -> str:
    """Sums of bare numbers are refused: `28 / 25 / 26` is more likely three values than a division."""
    shown, text = brief(cell), cell if '"' in cell else plain(cell)
    if _DATE.match(text):
        hint = "a spreadsheet turns `10-15` into a date: type it again as `10..15`"
        raise BadCell(f"`{shown}` is a date, not a value for `{column.name}`", hint)
    if _CLOCK.fullmatch(text):
        hint = "write a time with its unit, as `90s`, and a range as `9..20`"
        raise BadCell(f"`{shown}` could be a time of day, a length of time or a ratio", hint)
    chain, slips, _ = parse_line(f"it = {text}")
    is_whole = not slips and len(chain) == 1 and isinstance(chain[0], nodes.Assignment)
    parts = list(parts_of(chain[0].value)) if is_whole and isinstance(chain[0], nodes.Assignment) else []
    has_meaning = any(
        isinstance(part, nodes.Name | nodes.Point | nodes.ListOf | nodes.Text) for part in parts
    )
    if not has_meaning or chain[0].end != len(f"it = {text}") or text.casefold() in _UNKNOWN:
        example = _EXAMPLES.get(column.type, "a number, or a range such as `10..15`")
        raise BadCell(
            f"`{shown}` is not one value for `{column.name}`", f"write {example}; or `-` for the default"
        )
    code = re.sub(r'"[^"]*"', "", text)
    if dashed := _RANGE_IN_FORMULA.search(code):
        low, high = dashed.groups()
        hint = f"write `({low}..{high})` or `{low} - {high}`"
        raise BadCell(f"in a formula, `{dashed[0]}` could be a range or a subtraction", hint)
    if notation.has_commas and (comma := re.search(r"(\d+),(\d+)", code)):
        hint = f"write `{comma[1]}.{comma[2]}` or `{comma[1]}, {comma[2]}`"
        raise BadCell(f"in a formula, `{comma[0]}` could be one number or two", hint)
    return text


def parts_of(syntax: object) -> Iterator[object]:
    pending = [syntax]
    for part in pending:  # grows by each part's own
        yield part
        pending.extend(part if isinstance(part, tuple) else ())
