"""Writes instructions, and keeps track of functions, frames, scopes and labels while it does."""

from collections import ChainMap, deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from ...dsl import plan as tree
from ...dsl.source import NOWHERE
from ..machine.enums import Tag
from ..machine.expressions import FUNC_ARGUMENTS
from ..machine.opcodes import Fork, Op
from .dependencies import Dependencies
from .program import Program, key_of
from .sites import Compound, FunctionInfo, Kept, Label, Site, Strand

JUMP_FIELD = 2


class Exit(NamedTuple):
    """Where `break` or `return` goes, and inside how many compound steps that is."""

    label: Label
    depth: int


class Assembler:
    """What all the functions of one program share."""

    def __init__(self, plan: tree.Plan, earlier: Program | None) -> None:
        self.program = Program(plan, earlier, self)
        self.plan = plan
        self.dependencies = Dependencies(plan)
        self.temporaries: list[int] = []
        self.jumps: list[tuple[int, Label]] = []
        self._constants: dict[tuple[int, float, float], int] = {}
        self._unwritten: deque[tuple[Writer, Callable[[Writer], None]]] = deque()

    def static(self) -> int:
        self.program.statics.append((Tag.NOTHING, 0.0, 0.0))
        return len(self.program.statics) - 1

    def constant(self, tag: Tag, x: float = 0.0, y: float = 0.0) -> int:
        value = tag, x, y
        operand = self._constants.get(value)
        if operand is None:
            self._constants[value] = operand = len(self.program.statics)
            self.program.statics.append(value)
        return operand

    def global_operand(self, key: str) -> int:
        if key not in self.program.globals:
            self.program.globals[key] = self.static()
        return self.program.globals[key]

    def function(
        self,
        title: str,
        write: "Callable[[Writer], None]",
        *,
        name: Hashable = None,
        parameters: Sequence[str] = (),
        is_func: bool = False,
        node: tree.Node | None = None,
        parent: Site | None = None,
    ) -> int:
        """The function's number. It is written later, and only once for each `name`."""
        program = self.program
        if name in program.named:
            return program.named[name]
        info = FunctionInfo(
            len(program.functions), title, key_of(title), name, node, parent, tuple(parameters)
        )
        program.functions.append(info)
        if name is not None:
            program.named[name] = info.number
        self._unwritten.append((Writer(self, info, is_func), write))
        return info.number

    def finish(self) -> None:
        """Writes the functions that were asked for. More may be asked for afterwards."""
        program = self.program
        while self._unwritten:
            writer, write = self._unwritten.popleft()
            writer.info.entry = writer.place(writer.strand.entry).pc
            write(writer)
            program.largest_block = max(program.largest_block, len(writer.info.cells))
        for pc, label in self.jumps:
            program.code[pc][JUMP_FIELD] = label.pc
        self.jumps.clear()


class _Until:
    """Calls `restore` as a `with` block ends. It is quicker than a generator's context manager."""

    __slots__ = ("_restore",)

    def __init__(self, restore: Callable[[], None]) -> None:
        self._restore = restore

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._restore()


class Writer:
    """Writes one function."""

    def __init__(self, assembler: Assembler, info: FunctionInfo, is_func: bool) -> None:
        self.assembler = assembler
        self.program = assembler.program
        self.plan = assembler.plan
        self.info = info
        self.span = info.node.span if info.node else NOWHERE
        self.site: Site | None = None
        self.strand = info.outline = Strand("", info)
        info.writer = self
        self.is_func = is_func
        self.scope: ChainMap[str, int] = ChainMap()
        self.assigned: set[str] = set()  # locals
        self.shared = self.program.boxed_earlier  # locals that a `start` may hold in a box
        self.base_stats = False  # whether to read the running actor's stats without its statuses
        self.dice: frozenset[str] = frozenset()  # parameters that are rolled at each use
        self.compounds: list[Compound] = []
        self.loops: list[Exit] = []
        self.way_out = Exit(Label(), 0)
        self._counters: dict[str, int] = {}
        self._temporaries_used = 0
        if is_func:
            info.cells += [(None, "")] * (FUNC_ARGUMENTS - 1)
        for name in info.parameters:
            self.scope[name] = self.cell(name)
        self.first_scope = self.scope

    def emit(
        self,
        op: Op,
        a: int = 0,
        b: int = 0,
        c: int = 0,
        d: int = 0,
        e: int = 0,
        *,
        to: int = 0,
        jump: Label | None = None,
        key: int = 0,
    ) -> None:
        program = self.program
        if jump:
            self.assembler.jumps.append((len(program.code), jump))
        program.code.append([op, to, 0, a, b, c, d, e, key])
        program.spans.append(self.span)
        program.owners.append(self.info)
        program.sites.append(self.site)

    def compute(self, op: Op, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        """Emits an instruction that has a result, and gives the result's operand."""
        result = self.temporary()
        self.emit(op, a, b, c, d, to=result)
        return result

    def launch(
        self, op: Op, name: str, a: int, b: int = 0, c: int = 0, e: int = 0, jump: Label | None = None
    ) -> None:
        """Emits an instruction that makes a coroutine or an actor, whose dice go by this name."""
        if name not in self._counters:
            self._counters[name] = self.cell(f"launches of {name}", own=False)
        self.emit(op, a, b, c, self._counters[name], e, jump=jump, key=key_of(name))

    def place(self, label: Label) -> Label:
        label.pc = len(self.program.code)
        return label

    def number(self, value: float) -> int:
        return self.assembler.constant(Tag.NUMBER, value)

    def arguments(self, operands: Sequence[int]) -> int:
        first = len(self.program.operands)
        self.program.operands += [len(operands), *operands]
        self.program.largest_block = max(self.program.largest_block, len(operands))
        return first

    def cell(self, name: str, own: bool = True) -> int:
        """A new cell in the frame: the current step's own, or else the whole function's."""
        self.info.cells.append((self.site if own else None, name))
        return -len(self.info.cells)

    def keep(self, name: str, value: Callable[[], int], source: tree.Expression | None = None) -> int:
        """A new cell with a value that a reload works out again if `source` has changed."""
        cell = self.cell(name)

        def fill() -> None:
            self.emit(Op.COPY, value(), to=cell)

        self.step.kept[name] = Kept(source, fill)
        fill()
        return cell

    def redo_from_here(self, timing: object) -> None:
        """The step rests next for something that `timing` decides. A reload that changes it comes back here."""
        self.step.redo, self.step.timing = self.place(Label()), timing

    @property
    def step(self) -> Site:
        assert self.site is not None
        return self.site

    def in_step(self, node: tree.Step) -> _Until:
        site = Site(node, self.strand, len(self.strand.sites), self.scope, len(self.program.code))
        self.strand.sites.append(site)
        outer, span = self.site, self.span
        self.site, self._temporaries_used = site, 0
        if node.span is not NOWHERE:
            self.span = node.span

        def restore() -> None:
            site.end, self.site, self.span = len(self.program.code), outer, span

        return _Until(restore)

    def new_strand(self, name: str, fork: Fork | None = None) -> Strand:
        self.step.strands.append(Strand(name, self.info, self.step, fork))
        return self.step.strands[-1]

    def in_strand(self, strand: Strand) -> _Until:
        self.place(strand.entry)
        return self._with("strand", strand)

    def temporary(self) -> int:
        """All coroutines share these, so none lasts past a wait or a launch. A func has its own."""
        if self.is_func:
            return self.cell("")
        pool = self.assembler.temporaries
        if self._temporaries_used == len(pool):
            pool.append(self.assembler.static())
        self._temporaries_used += 1
        return pool[self._temporaries_used - 1]

    def free_temporaries(self) -> None:
        self._temporaries_used = 0

    def scoped(self, bindings: dict[str, int] | None = None) -> _Until:
        return self._with("scope", ChainMap({} if bindings is None else bindings, *self.scope.maps))

    def at(self, node: tree.Node) -> _Until:
        """A fault in what is written inside this points at the node."""
        return self._with("span", self.span if node.span is NOWHERE else node.span)

    def _with(self, attribute: str, value: object) -> _Until:
        restore = partial(setattr, self, attribute, getattr(self, attribute))
        setattr(self, attribute, value)
        return _Until(restore)

    def leave(self, exit: Exit) -> None:
        levels = len(self.compounds) - exit.depth
        if levels:
            self.emit(
                Op.ESCAPE, levels, jump=self.compounds[exit.depth].landings.setdefault(exit.label, Label())
            )
        else:
            self.emit(Op.JUMP, jump=exit.label)
