"""A Plan in the machine's terms, with what is needed to explain it in the script's."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from ...dsl.plan import Asset, Kind, ListOf, Plan, Text
from ...dsl.source import NOWHERE
from ..machine import records
from ..machine.enums import Ground, Role, Tag
from ..machine.limits import FIRE_BUTTON
from ..machine.memory import Record, as_bytes, dtype_of
from ..machine.opcodes import Op
from .sites import FunctionInfo, Site

if TYPE_CHECKING:
    from .assembler import Assembler

Name = TypeVar("Name", bound=Hashable)

_GROUNDS = {"#": Ground.WALL, "S": Ground.SPAWN, "D": Ground.DESTINATION}

# A text's fixed parts, with None for each hole.
Template = tuple[str | None, ...]


@cache
def key_of(name: str) -> int:
    """What a name contributes to the keys of random streams."""
    digest = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


class Numbering(Generic[Name]):
    """Numbers names from 1, in the order that they are first asked for."""

    def __init__(self) -> None:
        self.numbers: dict[Name, int] = {}
        self.names: list[Name] = []

    def __getitem__(self, name: Name) -> int:
        if name not in self.numbers:
            self.names.append(name)
            self.numbers[name] = len(self.names)
        return self.numbers[name]

    def copy(self) -> "Numbering[Name]":
        twin = Numbering[Name]()
        twin.numbers, twin.names = dict(self.numbers), list(self.names)
        return twin

    def name(self, number: int) -> Name:
        return self.names[number - 1]

    @property
    def size(self) -> int:
        """Of a table with a row for each, and the blank row 0."""
        return len(self.names) + 1


@dataclass
class Symbols:
    """The numbers that the world's rows and values hold in place of names."""

    kinds: Numbering[str] = field(default_factory=Numbering)
    routines: Numbering[str] = field(default_factory=Numbering)
    statuses: Numbering[str] = field(default_factory=Numbering)
    vars: Numbering[str] = field(default_factory=Numbering)
    signals: Numbering[str] = field(default_factory=Numbering)
    buttons: Numbering[str] = field(default_factory=Numbering)
    cues: Numbering[str] = field(default_factory=Numbering)
    host_words: Numbering[str] = field(default_factory=Numbering)
    images: Numbering[Asset] = field(default_factory=Numbering)
    templates: Numbering[Template] = field(default_factory=Numbering)

    def copy(self) -> "Symbols":
        return Symbols(**{family: names.copy() for family, names in vars(self).items()})


@dataclass
class KindInfo:
    cells: list[tuple[FunctionInfo | None, str]]  # of an actor's block: a var, or one of a handler's two
    functions: set[int]  # all that its actors can be made to run
    watchers: list[int]
    does: int


class Rows:
    """The rows of one table, as they are written."""

    def __init__(self, record: type[Record]) -> None:
        self.dtype = dtype_of(record)
        self.rows: defaultdict[int, dict[str, Any]] = defaultdict(dict, {0: {}})

    def add(self, **fields: Any) -> int:
        self.rows[len(self.rows)] = fields
        return len(self.rows) - 1

    def array(self, size: int = 0) -> np.ndarray:
        array = np.zeros(max(size, max(self.rows) + 1), self.dtype)
        numbers = np.fromiter(self.rows, np.intp)
        for name in set[str]().union(*self.rows.values()):
            array[name][numbers] = [fields.get(name, 0) for fields in self.rows.values()]
        return array


def _board_of(plan: Plan) -> list[str]:
    """Its rows, from the top."""
    board = dict(plan.arena).get("board")
    rows = board.items if isinstance(board, ListOf) else ()
    return ["".join(map(str, row.parts)) for row in rows if isinstance(row, Text)]


class Program:
    def __init__(self, plan: Plan, earlier: "Program | None", assembler: "Assembler") -> None:
        """What a running world holds of an earlier program keeps its meaning in this one."""
        self.plan = plan
        self.symbols = earlier.symbols.copy() if earlier else Symbols()
        assert self.symbols.buttons["fire"] == FIRE_BUTTON
        self.board = _board_of(plan)
        self.boxed: set[str] = set(earlier.boxed) if earlier else set()  # the names of locals that are shared
        self.boxed_earlier = frozenset(self.boxed)
        self.assembler = assembler  # a reload adds code
        self.functions = [FunctionInfo(0, "", 0)]
        # By instruction. Instruction 0 stands for none.
        self.code: list[list[int]] = [[Op.END] + [0] * (len(records.Instruction.__annotations__) - 1)]
        self._packed = np.zeros(0, dtype_of(records.Instruction))
        self.spans = [NOWHERE]
        self.owners = self.functions[:1]
        self.sites: list[Site | None] = [None]

        self.operands: list[int] = [0]  # row 0 is the empty list of arguments
        self.statics: list[tuple[int, float, float]] = [(Tag.NOTHING, 0.0, 0.0)]
        self.host_answer, self.host_subject, *self.expected = range(
            1, 5
        )  # statics that Python reads or writes
        self.statics *= 5
        self.globals: dict[str, int] = {}  # the operand of each var, and of each const that holds no dice
        self.named: dict[Hashable, int] = {}  # functions
        self.display_rests: dict[int, str] = {}  # the verb, by instruction
        self.results: dict[str, int] = {}  # the operand, by label
        self.reads_pointer = False
        self.assigned_vars: set[str] = set()
        self.kinds = Rows(records.Kind)
        self.blueprints = Rows(records.Actor)
        self.handlers = Rows(records.Handler)
        self.routines = Rows(records.Routine)
        self.statuses = Rows(records.Status)
        self.effects = Rows(records.Effect)
        self.kind_info: dict[int, KindInfo] = {}
        self.durations: dict[str, int] = {}  # the operand for how long each status lasts
        self.routine_titles: dict[int, tuple[str, str]] = {}  # the form and the name
        self.largest_block = 0

        # The functions that Python or the machine starts.
        self.set_constants = self.set_vars = self.spawn_players = self.main = self.lifespan = 0

        if earlier:
            self._inherit(earlier)

    def _inherit(self, earlier: "Program") -> None:
        self.routine_titles |= earlier.routine_titles
        self.blueprints.rows |= earlier.blueprints.rows
        for key, kind in self.plan.declarations.items():
            number = self.symbols.kinds.numbers.get(key)
            if (
                number
                and isinstance(kind, Kind)
                and self.blueprints.rows[number].get("role") != Role[kind.role.upper()]
            ):
                del self.symbols.kinds.numbers[key]  # with another role, it is another kind

    def _code_table(self) -> np.ndarray:
        """Code only grows, so what was packed before is packed once."""
        rows = self.code[len(self._packed) :]
        names = records.Instruction.__annotations__
        columns = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, len(names)).T
        fresh = np.zeros(len(rows), self._packed.dtype)
        for name, column in zip(names, columns, strict=True):
            fresh[name] = column
        self._packed = np.concatenate([as_bytes(self._packed), as_bytes(fresh)]).view(fresh.dtype)
        return self._packed

    def _tiles(self) -> np.ndarray:
        marks = ["", *(mark for row in reversed(self.board) for mark in row)]
        tiles = np.zeros(len(marks), dtype_of(records.Tile))
        tiles["mark"] = [self.symbols.templates[(mark,) if mark else ()] for mark in marks]
        tiles["ground"] = [_GROUNDS.get(mark, Ground.OPEN) for mark in marks]
        return tiles

    def tables(self) -> dict[str, np.ndarray]:
        """By their names in the World."""
        symbols = self.symbols
        var_cells = np.zeros((symbols.kinds.size, symbols.vars.size), np.int32)
        for kind, info in self.kind_info.items():
            for cell, (handler, name) in enumerate(info.cells, 1):
                if handler is None and name in symbols.vars.numbers:
                    var_cells[kind, symbols.vars[name]] = cell
        functions = [(function.key, function.entry, len(function.cells)) for function in self.functions]
        return {
            "code": self._code_table(),
            "operands": np.array(self.operands, np.int32).view(dtype_of(records.Number)),
            "statics": np.array(self.statics, dtype_of(records.Value)),
            "functions": np.array(functions, dtype_of(records.Function)),
            "var_cells": var_cells.ravel().view(dtype_of(records.Number)),
            "kinds": self.kinds.array(symbols.kinds.size),
            "blueprints": self.blueprints.array(symbols.kinds.size),
            "handlers": self.handlers.array(),
            "routines": self.routines.array(symbols.routines.size),
            "statuses": self.statuses.array(symbols.statuses.size),
            "effects": self.effects.array(),
            "tiles": self._tiles(),
        }
