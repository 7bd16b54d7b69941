"""A Plan in the machine's terms, with what is needed to explain it in the script's."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

import numpy as np

from ...dsl.plan import Plan
from ...dsl.source import Span
from ..machine import records
from ..machine.enums import Tag
from ..machine.memory import Record, dtype_of

Name = TypeVar("Name", bound=Hashable)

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
        self._names: list[Name] = []

    def __getitem__(self, name: Name) -> int:
        if name not in self.numbers:
            self._names.append(name)
            self.numbers[name] = len(self._names)
        return self.numbers[name]

    def name(self, number: int) -> Name:
        return self._names[number - 1]

    @property
    def size(self) -> int:
        """Of a table with a row for each, and the blank row 0."""
        return len(self._names) + 1


@dataclass
class Symbols:
    """The numbers that the world's rows and values hold in place of names."""

    kinds: Numbering[str] = field(default_factory=Numbering)
    routines: Numbering[str] = field(default_factory=Numbering)
    statuses: Numbering[str] = field(default_factory=Numbering)
    vars: Numbering[str] = field(default_factory=Numbering)
    templates: Numbering[Template] = field(default_factory=Numbering)


@dataclass
class FunctionInfo:
    number: int
    title: str  # as a message names it: "action orbit"
    key: int
    entry: int = 0
    cells: list[str] = field(default_factory=list)  # what each cell of its frame is called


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
        for index, fields in self.rows.items():
            row = array[index]
            for name, value in fields.items():
                row[name] = value
        return array


class Program:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.symbols = Symbols()
        self.code: list[list[int]] = []
        self.spans: list[Span] = []  # by instruction
        self.owners: list[FunctionInfo] = []  # by instruction
        self.operands: list[int] = [0]  # row 0 is the empty list of arguments
        self.statics: list[tuple[int, float, float]] = [(Tag.NOTHING, 0.0, 0.0)]
        self.globals: dict[str, int] = {}  # the operand of each var, and of each const that holds no dice
        self.assigned_vars: set[str] = set()
        self.functions = [FunctionInfo(0, "", 0)]
        self.kinds = Rows(records.Kind)
        self.blueprints = Rows(records.Actor)
        self.handlers = Rows(records.Handler)
        self.routines = Rows(records.Routine)
        self.statuses = Rows(records.Status)
        self.effects = Rows(records.Effect)
        self.blocks: dict[int, list[str]] = {}  # by kind: what each cell of an actor's block is called
        self.routine_titles: dict[int, tuple[str, str]] = {}  # the form and the name
        self.largest_block = 0

        # The functions that Python or the machine starts.
        self.set_constants = self.set_arena = self.set_vars = self.spawn_players = self.main = (
            self.lifespan
        ) = 0

    def tables(self) -> dict[str, np.ndarray]:
        """By their names in the World."""
        symbols = self.symbols
        var_cells = np.zeros((symbols.kinds.size, symbols.vars.size), np.int32)
        for kind, cells in self.blocks.items():
            for cell, name in enumerate(cells, 1):
                if name in symbols.vars.numbers:
                    var_cells[kind, symbols.vars[name]] = cell
        functions = [(function.key, function.entry, len(function.cells)) for function in self.functions]
        return {
            "code": np.array([tuple(fields) for fields in self.code], dtype_of(records.Instruction)),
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
        }
