"""Finds the header row, and decides what each column holds."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from ..spelling import closest
from ..syntax.roles import RESERVED
from ..words import STATS
from .grid import Grid

# How many rows that hold something may stand above the header.
MAX_TITLE_ROWS = 100
EXTENDS = "extends"

# Of several in one sheet, the first here holds the names, and the others are notes.
_NAME_HEADERS = ("name", "enemyname", "kindname", "enemy", "kind", "enemykind", "enemytype", "id", "type")
_NOTE_WORDS = re.compile(r"^#|\b(?:note|comment)s?\b", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# Other words for a stat: as any word of a header, and as the whole of one.
_STAT_WORDS = {"health": "health", "hp": "health", "speed": "speed", "damage": "damage", "dmg": "damage"}
_STAT_HEADERS = {
    **{"hitpoints": "health", "life": "health", "maxhp": "max_health", "spd": "speed", "velocity": "speed"},
    **{"lifetime": "lifespan", "pos": "position", "angle": "heading", "radius": "size", "piercing": "pierce"},
}
# Near a stat, but words in their own right.
_NO_SLIPS = ("side", "grade", "trait", "split", "heal", "heals", "shade", "share", "sold", "lock", "grow")
_VAR = re.compile(r"var\s+(.+)", re.IGNORECASE)
_UNIT = re.compile(r"[(\[]([^()\[\]]*)[)\]]$|(%)$")
_UNITS = {
    **{unit: unit for unit in ("s", "ms", "min", "deg", "%")},
    **{
        "sec": "s",
        "seconds": "s",
        "minutes": "min",
        "frames": "f",
        "ticks": "f",
        "degrees": "deg",
        "°": "deg",
    },
    **dict.fromkeys(("", "hp", "units", "tiles", "units/s", "tiles/s"), ""),
}
# Longer than any name. Comparing a paragraph with every stat, or ordering its accents, would be slow.
_LONGEST_HEADER = 100
_SHORT_WORD = 5


class BadCell(Exception):
    def __init__(self, message: str, hint: str) -> None:
        self.message = message
        self.hint = hint


class Column(NamedTuple):
    """`name` is a stat's, a var's or `extends`. `unit` is for the column's bare numbers."""

    name: str
    type: str
    is_var: bool = False
    unit: str = ""


def letters(text: str) -> str:
    """What is left of a name without its case, and without what stands between its words."""
    return re.sub(r"[\s_\-:*.]", "", unicodedata.normalize("NFKC", text[: 2 * _LONGEST_HEADER]).casefold())


# A column called `index` numbers the rows.
_COLUMNS = {letters(name): Column(name, stat.type) for name, stat in STATS.items() if name != "index"}
_COLUMNS[EXTENDS] = Column(EXTENDS, "kind")


def _split_unit(header: str) -> tuple[str, str]:
    match = _UNIT.search(header)
    return (header[: match.start()].strip(), (match[1] or match[2] or "").strip()) if match else (header, "")


def _is_setting(cell: str) -> bool:
    return len(cell) <= _LONGEST_HEADER and (
        letters(_split_unit(cell)[0]) in _COLUMNS or bool(_VAR.match(cell))
    )


def is_name_header(cell: str) -> bool:
    return len(cell) <= _LONGEST_HEADER and letters(cell) in _NAME_HEADERS


class Likeness(NamedTuple):
    """How much a row looks like a header. The greater is the likelier."""

    is_sure: bool
    known: int
    is_wide: bool


def likeness(row: list[str]) -> Likeness:
    filled = [cell for cell in row if cell]
    settings, has_names = sum(map(_is_setting, filled)), any(map(is_name_header, filled))
    return Likeness(has_names and settings > 0, has_names + settings, len(filled) > 1)


def find_header(grid: Grid) -> tuple[int, Likeness]:
    """The first row that is surely a header, or else the likeliest. Nothing is `known` if there is none."""
    best = 0, Likeness(False, 0, False)
    for number, row in islice(
        ((number, row) for number, row in enumerate(grid) if any(row)), MAX_TITLE_ROWS + 1
    ):
        found = likeness(row)
        if found.is_sure:
            return number, found
        if found > best[1]:
            best = number, found
    return best


def find_names(headers: list[str]) -> int | None:
    """The column that is headed as such, or else the first, unless that holds a stat."""
    headed = [
        (_NAME_HEADERS.index(letters(cell)), at) for at, cell in enumerate(headers) if is_name_header(cell)
    ]
    if headed:
        return min(headed)[1]
    first = next(at for at, cell in enumerate(headers) if cell)
    if not _is_setting(headers[first]):
        return first
    return first - 1 if first else None


def read_header(header: str, kind_vars: Mapping[str, str], headed: Collection[str]) -> Column | None:
    """None for a column of notes. Raises BadCell.

    `kind_vars` has each var's type, where it is known. `headed` is from `headed_stats`.
    """
    if not header or len(header) > _LONGEST_HEADER:
        return None
    name, unit = _split_unit(header)
    column = _column(name, kind_vars)
    if column is None:
        if not _NOTE_WORDS.search(name) and (meant := _lookalike(name, kind_vars, headed)):
            hint = f"write `{meant}`; or `# {name}` if the column is notes"
            raise BadCell(f"the header `{header}` looks like `{meant}`, but is no stat", hint)
        return None
    if unit.casefold() not in _UNITS:
        hint = (
            f"write `{column.name}`, or give it a unit: `(s)`, `(ms)`, `(min)`, `(frames)`, `(deg)` or `(%)`"
        )
        raise BadCell(f"in the header `{header}`, `{unit}` is no unit", hint)
    return column._replace(unit=_UNITS[unit.casefold()])


def headed_stats(headers: list[str]) -> set[str]:
    """The stats that have a column."""
    names = (letters(_split_unit(header)[0]) for header in headers if len(header) <= _LONGEST_HEADER)
    return {_COLUMNS[name].name for name in names if name in _COLUMNS}


def _lookalike(name: str, kind_vars: Mapping[str, str], headed: Collection[str]) -> str | None:
    """`Move speed` is likely meant as the stat, unless there is a `speed` column as well."""
    known = [*(each.name for each in _COLUMNS.values() if each.name != "age"), *kind_vars]
    others = (
        _STAT_HEADERS.get(letters(name)),
        *(_STAT_WORDS.get(word.lower()) for word in _WORD.findall(name)),
    )
    meant = closest(letters(name), known)
    if meant and _is_slip(letters(name), letters(meant)):
        return meant
    return next((stat for stat in others if stat and stat not in headed), None)


def _is_slip(written: str, meant: str) -> bool:
    """A sheet has many words that are no mistake, so they must be closer than in a script."""
    most = 1 if len(meant) <= _SHORT_WORD else 2
    changes = SequenceMatcher(None, written, meant).get_opcodes()
    changed = sum(max(end - start, stop - at) for what, start, end, at, stop in changes if what != "equal")
    is_near = changed <= most and written[0] == meant[0] and written not in _NO_SLIPS
    return is_near or sorted(written) == sorted(meant)


def _column(name: str, kind_vars: Mapping[str, str]) -> Column | None:
    declared = _VAR.match(name)
    name = declared[1] if declared else name
    wanted = letters(name)
    alike = [name] if name in kind_vars else [each for each in kind_vars if letters(each) == wanted]
    if not declared and wanted in _COLUMNS:
        return _COLUMNS[wanted]
    if len(alike) > 1:
        raise BadCell(
            f"the header `{name}` could be `{alike[0]}` or `{alike[1]}`", "write it as the script does"
        )
    if alike:
        return Column(alike[0], kind_vars[alike[0]], is_var=True)
    return Column(as_name(name), "", is_var=True) if declared else None


def as_name(text: str) -> str:
    """Joins several words as the language's own names do. Raises BadCell."""
    words = re.split(r"[\s\-]+", unicodedata.normalize("NFC", text[: _LONGEST_HEADER + 1]))
    joined = words[0].lower() + "".join(word.capitalize() for word in words[1:]) if words[1:] else words[0]
    if not all(words) or not joined.isidentifier() or len(text) > _LONGEST_HEADER:
        raise BadCell(
            f"`{brief(text)}` cannot be a name", "use letters, digits and `_`, and begin with a letter"
        )
    if joined in RESERVED:
        raise BadCell(f"`{joined}` is a keyword", "choose another name")
    return joined


def brief(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."
