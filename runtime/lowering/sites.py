"""The outline of lowered code: which instructions and cells belong to which step.

It is how a coroutine's place is told in the script's terms, for the inspector and across a reload.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ...dsl import plan as tree
from ..machine.opcodes import Fork, Join

if TYPE_CHECKING:
    from .assembler import Writer


@dataclass(frozen=True, slots=True)
class Whole(tree.Step):
    """Stands for the step of a routine's, a status's or a lifespan's own coroutine."""


@dataclass(frozen=True, slots=True)
class Watch(tree.Step):
    """Stands for the step that fires a `tick` or a `near_tower` handler."""


@dataclass(frozen=True, slots=True)
class Linger(tree.Step):
    """Stands for the end of a chain, a `does` or the top level."""


@dataclass(eq=False, slots=True)
class Label:
    pc: int = -1


@dataclass(eq=False, slots=True)
class FunctionInfo:
    number: int
    title: str  # as a message names it: "action orbit"
    key: int
    name: Hashable = None  # the same in every program; None for a block inside another function
    node: tree.Node | None = None  # the declaration or handler that it comes from
    parent: Site | None = None  # the step whose block or dice it is
    parameters: tuple[str, ...] = ()
    entry: int = 0
    cells: list[tuple[Site | None, str]] = field(default_factory=list)  # of its frame: whose, and called what
    writer: Writer = field(init=False, repr=False)
    outline: Strand = field(init=False, repr=False)

    @property
    def label(self) -> str:
        """Its title, for people."""
        title = self.title.replace(f" {tree.LIBRARY_PREFIX}", " ").removeprefix("the watch for ")
        title = title.removeprefix("test ") if title.startswith("test test ") else title
        return f"a chain in {title}" if isinstance(self.node, tree.Spawn) else title


class Kept(NamedTuple):
    """A cell that a step fills as it begins, and that lasts while its block or the rest of its block runs."""

    source: tree.Expression | None
    fill: Callable[[], object]


@dataclass(eq=False, slots=True)
class Compound:
    """What a step that runs its blocks as child coroutines has besides."""

    join: Join
    owns: bool
    duration: tree.Expression | None
    joining: Label = field(default_factory=Label)
    closing: Label = field(default_factory=Label)
    landings: dict[Label, Label] = field(default_factory=dict)  # by where an escape is bound


@dataclass(eq=False, slots=True)
class Site:
    """One step."""

    node: tree.Step
    strand: Strand
    position: int  # in its strand
    scope: ChainMap[str, int]
    start: int
    end: int = 0
    strands: list[Strand] = field(default_factory=list)
    kept: dict[str, Kept] = field(default_factory=dict)
    compound: Compound | None = None
    detached: FunctionInfo | None = None
    dice: dict[tuple[str, tree.Expression], int] = field(default_factory=dict)  # functions, by parameter
    # Where it works out what it rests for, and from what.
    redo: Label | None = None
    timing: object = None

    def walk(self) -> Iterator[Site]:
        yield self
        for strand in self.strands:
            yield from strand.walk()


@dataclass(eq=False, slots=True)
class Strand:
    """One block. With `fork`, a coroutine of its own runs it."""

    name: str
    function: FunctionInfo
    owner: Site | None = None
    fork: Fork | None = None
    entry: Label = field(default_factory=Label)
    sites: list[Site] = field(default_factory=list)

    def walk(self) -> Iterator[Site]:
        for site in self.sites:
            yield from site.walk()

    def branches(self) -> list[Strand]:
        """The forked strands that it lies in, itself included, outermost first."""
        outer = self.owner.strand.branches() if self.owner else []
        return outer if self.fork is None else [*outer, self]
