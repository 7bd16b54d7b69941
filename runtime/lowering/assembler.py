"""Writes instructions, and keeps track of functions, frames, scopes and labels while it does."""

from collections import ChainMap, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...dsl import plan as tree
from ...dsl.source import NOWHERE, Span
from ..machine.enums import Tag
from ..machine.expressions import FUNC_ARGUMENTS
from ..machine.opcodes import Op
from .dependencies import Dependencies
from .program import FunctionInfo, Program, key_of

_JUMP_FIELD = 2


@dataclass(eq=False)
class Label:
    pc: int = -1


@dataclass(frozen=True)
class Exit:
    """Where `break` or `return` goes, and inside how many compound steps that is."""

    label: Label
    depth: int


class Assembler:
    """What all the functions of one program share."""

    def __init__(self, plan: tree.Plan) -> None:
        self.program = Program(plan)
        self.plan = plan
        self.dependencies = Dependencies(plan)
        self.temporaries: list[int] = []
        self.jumps: list[tuple[int, Label]] = []
        self._constants: dict[tuple[int, float, float], int] = {}
        self._named: dict[Hashable, int] = {}
        self._unwritten: deque[tuple[Writer, Callable[[Writer], None]]] = deque()

    def static(self) -> int:
        self.program.statics.append((Tag.NOTHING, 0.0, 0.0))
        return len(self.program.statics) - 1

    def constant(self, tag: Tag, x: float = 0.0, y: float = 0.0) -> int:
        if (tag, x, y) not in self._constants:
            self._constants[tag, x, y] = len(self.program.statics)
            self.program.statics.append((tag, x, y))
        return self._constants[tag, x, y]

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
        span: Span = NOWHERE,
    ) -> int:
        """The function's number. It is written later, and only once for each `name`."""
        if name in self._named:
            return self._named[name]
        info = FunctionInfo(len(self.program.functions), title, key_of(title))
        self.program.functions.append(info)
        if name is not None:
            self._named[name] = info.number
        self._unwritten.append((Writer(self, info, parameters, is_func, span), write))
        return info.number

    def finish(self) -> Program:
        program = self.program
        while self._unwritten:
            writer, write = self._unwritten.popleft()
            writer.info.entry = len(program.code)
            write(writer)
        for pc, label in self.jumps:
            program.code[pc][_JUMP_FIELD] = label.pc
        frames = (len(function.cells) for function in program.functions)
        program.largest_block = max(program.largest_block, *frames, *map(len, program.blocks.values()))
        return program


@dataclass
class Compound:
    """A step that runs its blocks as child coroutines."""

    landings: dict[Label, Label] = field(default_factory=dict)  # by where an escape is bound


class Writer:
    """Writes one function."""

    def __init__(
        self, assembler: Assembler, info: FunctionInfo, parameters: Sequence[str], is_func: bool, span: Span
    ) -> None:
        self.assembler = assembler
        self.program = assembler.program
        self.plan = assembler.plan
        self.info = info
        self.span = span
        self.is_func = is_func
        self.scope: ChainMap[str, int] = ChainMap()
        self.shared: frozenset[str] = frozenset()  # locals that a `start` may hold in a box
        self.dice: frozenset[str] = frozenset()  # parameters that are rolled at each use
        self.compounds: list[Compound] = []
        self.loops: list[Exit] = []
        self.way_out = Exit(Label(), 0)
        self._counters: dict[str, int] = {}
        self._temporaries_used = 0
        if is_func:
            info.cells += [""] * (FUNC_ARGUMENTS - 1)
        for name in parameters:
            self.declare(name)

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
            self._counters[name] = self.cell(f"launches of {name}")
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

    def cell(self, name: str) -> int:
        self.info.cells.append(name)
        return -len(self.info.cells)

    def declare(self, name: str) -> int:
        self.scope[name] = self.cell(name)
        return self.scope[name]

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

    @contextmanager
    def scoped(self, bindings: dict[str, int] | None = None) -> Iterator[None]:
        outer, self.scope = self.scope, self.scope.new_child(bindings)
        yield
        self.scope = outer

    @contextmanager
    def at(self, node: tree.Node) -> Iterator[None]:
        """A fault in what is written here points at this node."""
        outer = self.span
        if node.span is not NOWHERE:
            self.span = node.span
        yield
        self.span = outer

    def leave(self, exit: Exit) -> None:
        levels = len(self.compounds) - exit.depth
        if levels:
            self.emit(
                Op.ESCAPE, levels, jump=self.compounds[exit.depth].landings.setdefault(exit.label, Label())
            )
        else:
            self.emit(Op.JUMP, jump=exit.label)
