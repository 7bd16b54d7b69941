"""The Plan: a checked script as an immutable tree of kinds, trigger tables and action chains.

Nodes are equal when they mean the same: places in the text take no part. A `key` names a declaration in
`Plan.declarations`. It is the declaration's name, with `std.` in front for the library's, so that a script
can shadow a library word without disturbing the library.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal

from .project import Project
from .source import NOWHERE, Source, Span

LIBRARY_PREFIX = "std."
# The annotations of the fields that hold no node.
_LEAF_TYPE = re.compile(r"str|str \| None|float|int|bool|Role|Literal\[.*\]")

Role = Literal["enemy", "bullet", "tower", "player", "pickup", "prop"]


@dataclass(frozen=True, slots=True)
class Node:
    span: Span = field(default=NOWHERE, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Expression(Node):
    pass


@dataclass(frozen=True, slots=True)
class Step(Node):
    pass


Block = tuple[Step, ...]
# By parameter name, in name order. A plain or positional value stands under its parameter's name.
Arguments = tuple[tuple[str, Expression], ...]


@dataclass(frozen=True, slots=True)
class Number(Expression):
    """`value` is in seconds for a time, degrees for an angle, and 0.25 for `25%`."""

    value: float
    unit: Literal["", "s", "deg", "%"] = ""


@dataclass(frozen=True, slots=True)
class Flag(Expression):
    value: bool


@dataclass(frozen=True, slots=True)
class Choice(Expression):
    """One of a family of fixed names in `words.CHOICES`, such as the color `green`."""

    family: str
    name: str


@dataclass(frozen=True, slots=True)
class Signal(Expression):
    """A signal's name: the `signal` argument of the verb and of the trigger."""

    name: str


@dataclass(frozen=True, slots=True)
class Asset(Expression):
    """`image(...)` or `sound(...)`. `path` is its key in `Plan.assets`, and `digest` stands for its bytes."""

    form: Literal["image", "sound"]
    path: str
    digest: str
    frames: int = 1
    rate: float = 10


@dataclass(frozen=True, slots=True)
class Text(Expression):
    parts: tuple[str | Expression, ...]


@dataclass(frozen=True, slots=True)
class Point(Expression):
    x: Expression
    y: Expression


@dataclass(frozen=True, slots=True)
class ListOf(Expression):
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Range(Expression):
    low: Expression
    high: Expression


@dataclass(frozen=True, slots=True)
class Pick(Expression):
    """`weights` is empty, or has one for each option."""

    options: tuple[Expression, ...]
    weights: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class Local(Expression):
    """The innermost `let`, parameter, loop variable, `i`, `n`, `it`, or what a trigger or `wait for` gives."""

    name: str


@dataclass(frozen=True, slots=True)
class Group(Expression):
    """A group that some `as NAME` fills, anywhere in the same routine, action, handler or `does`."""

    name: str


@dataclass(frozen=True, slots=True)
class Global(Expression):
    """A const, param, var or input, or a kind, routine or status used as a value."""

    key: str


@dataclass(frozen=True, slots=True)
class Builtin(Expression):
    """One of `words.VALUES`."""

    name: str


@dataclass(frozen=True, slots=True)
class Member(Expression):
    """A stat, or `x` or `y` of a point or actor. No subject means the running actor."""

    subject: Expression | None
    name: str


@dataclass(frozen=True, slots=True)
class KindVar(Expression):
    """A `var` that a kind declares. No subject means the running actor."""

    subject: Expression | None
    name: str


@dataclass(frozen=True, slots=True)
class HealthShare(Expression):
    """A percentage that stands for that share of `max_health`.

    It appears as one side of a comparison whose other side is a `health` Member, as the value assigned to
    a `health` Member, and as the amount of `hurt` or `heal`.
    """

    share: Expression


@dataclass(frozen=True, slots=True)
class Index(Expression):
    items: Expression
    index: Expression


@dataclass(frozen=True, slots=True)
class Unary(Expression):
    operator: Literal["-", "not"]
    operand: Expression


@dataclass(frozen=True, slots=True)
class Binary(Expression):
    """`operator` is one of + - * / mod < <= > >= == != and or."""

    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, slots=True)
class BuiltinCall(Expression):
    """One of `words.FUNCTIONS`. A variadic parameter's values arrive as one ListOf."""

    name: str
    arguments: Arguments


@dataclass(frozen=True, slots=True)
class FuncCall(Expression):
    key: str
    arguments: Arguments


@dataclass(frozen=True, slots=True)
class Command(Step):
    """One of `words.VERBS` that makes no actor."""

    verb: str
    arguments: Arguments = ()


@dataclass(frozen=True, slots=True)
class Spawn(Step):
    """`spawn`, `fire` or `drop`. `arguments` holds the verb's own, `count` and `kind` among them."""

    verb: str
    arguments: Arguments
    stats: Arguments = ()
    vars: Arguments = ()
    group: str | None = None
    handle: str | None = None  # the name in `let NAME = spawn ...`
    chain: Block = ()


@dataclass(frozen=True, slots=True)
class ActionCall(Step):
    key: str
    arguments: Arguments = ()


@dataclass(frozen=True, slots=True)
class ApplyStatus(Step):
    """Its arguments are those of `words.APPLY_STATUS`."""

    key: str
    arguments: Arguments = ()


@dataclass(frozen=True, slots=True)
class Cut(Step):
    """`COMMAND for T`: ends with the command or after T, whichever is first."""

    step: Step
    duration: Expression


@dataclass(frozen=True, slots=True)
class WaitUntil(Step):
    condition: Expression


@dataclass(frozen=True, slots=True)
class WaitFor(Step):
    """For a signal. What it carries is the Local `value` in the rest of the block."""

    signal: str


@dataclass(frozen=True, slots=True)
class Expect(Step):
    """Fails unless the condition holds now, or `within` a time, or with `always` on each tick until cut short."""

    condition: Expression
    within: Expression | None = None
    always: bool = False


@dataclass(frozen=True, slots=True)
class Let(Step):
    name: str
    value: Expression


@dataclass(frozen=True, slots=True)
class Assign(Step):
    """The target is a Local, a Global var, a Member stat, a KindVar or the Builtin `lives`."""

    target: Expression
    operator: Literal["=", "+=", "-=", "*=", "/="]
    value: Expression


@dataclass(frozen=True, slots=True)
class If(Step):
    """`else if` is an If alone in `otherwise`."""

    condition: Expression
    then: Block
    otherwise: Block = ()


@dataclass(frozen=True, slots=True)
class While(Step):
    condition: Expression
    body: Block


@dataclass(frozen=True, slots=True)
class ForEach(Step):
    """Over a list, or over the members that a crowd has when the loop begins."""

    name: str
    items: Expression
    body: Block


@dataclass(frozen=True, slots=True)
class Repeat(Step):
    count: Expression | None
    speedup: Expression | None
    body: Block


@dataclass(frozen=True, slots=True)
class Every(Step):
    period: Expression
    body: Block


@dataclass(frozen=True, slots=True)
class Phase(Step):
    duration: Expression | None
    until: Expression | None
    body: Block


@dataclass(frozen=True, slots=True)
class Parallel(Step):
    """Each step of `branches` is one branch; a `then` chain is a Do."""

    mode: Literal["together", "race"]
    branches: Block


@dataclass(frozen=True, slots=True)
class Do(Step):
    body: Block


@dataclass(frozen=True, slots=True)
class Start(Step):
    body: Block


@dataclass(frozen=True, slots=True)
class Finally(Step):
    """The first or last step of a block, at most once. It runs when that block ends or is cut short."""

    body: Block


@dataclass(frozen=True, slots=True)
class Tell(Step):
    recipients: Expression
    body: Block


@dataclass(frozen=True, slots=True)
class Break(Step):
    pass


@dataclass(frozen=True, slots=True)
class Return(Step):
    """Ends the innermost routine, action, handler, `does`, newborn's chain or `tell` block."""


@dataclass(frozen=True, slots=True)
class Parameter(Node):
    name: str
    default: Expression | None = None
    dice: bool = False


@dataclass(frozen=True, slots=True)
class Handler(Node):
    trigger: str
    arguments: Arguments
    body: Block


@dataclass(frozen=True, slots=True)
class Declaration(Node):
    key: str

    @property
    def name(self) -> str:
        return self.key.removeprefix(LIBRARY_PREFIX)

    @property
    def in_library(self) -> bool:
        return self.key.startswith(LIBRARY_PREFIX)


@dataclass(frozen=True, slots=True)
class Variable(Declaration):
    """A const or param uses only other consts, params and funcs of them; a const may hold dice."""

    form: Literal["const", "param", "var"]
    value: Expression


@dataclass(frozen=True, slots=True)
class Input(Declaration):
    """A named action of the player's, and the controls of `controls.CONTROLS` that it has by default."""

    controls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Func(Declaration):
    parameters: tuple[Parameter, ...]
    value: Expression


@dataclass(frozen=True, slots=True)
class Action(Declaration):
    parameters: tuple[Parameter, ...]
    body: Block


@dataclass(frozen=True, slots=True)
class Routine(Declaration):
    """A test's key is `test ` and its title."""

    form: Literal["wave", "encounter", "event", "stage", "test"]
    arguments: Arguments  # those of `words.EVENT`, or of `words.TEST`
    body: Block


@dataclass(frozen=True, slots=True)
class Kind(Declaration):
    """Only what this declaration says; `Plan.ancestry` gives what it inherits.

    Stats and vars may read each other, with no cycle. A child's `does` replaces its parent's.
    """

    role: Role
    parent: str | None = None
    stats: Arguments = ()
    vars: Arguments = ()
    handlers: tuple[Handler, ...] = ()
    does: Block = ()


@dataclass(frozen=True, slots=True)
class Status(Declaration):
    """`arguments` (see `words.STATUS`) and the values of `effects` are fixed, as a const without dice is."""

    arguments: Arguments
    effects: tuple[Assign, ...] = ()  # each target is a Member with no subject
    does: Block = ()


@dataclass(frozen=True)
class Plan:
    """`declarations` is in key order, and holds the script's own and the library's that they use."""

    declarations: Mapping[str, Declaration]
    arena: Arguments = ()  # those of `words.ARENA`, all fixed
    main: Block = ()  # the top-level statements
    players: tuple[str, ...] = ()  # keys of the player kinds that start the game
    sources: tuple[Source, ...] = field(default=(), compare=False, repr=False)  # the main file first
    host_words: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)  # each a Word
    host_signals: tuple[str, ...] = field(default=(), compare=False, repr=False)  # those listened for
    # The keys of the tests, and of the actions that only a test can use.
    for_tests: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    # The keys that the top level, or some other declaration, names.
    named: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    assets: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    project: Project | None = field(default=None, compare=False, repr=False)  # None unless it was compiled

    def ancestry(self, key: str) -> list[Kind]:
        """The kind's ancestors, oldest first, and then the kind."""
        line: list[Kind] = []
        parent: str | None = key
        while parent is not None:
            kind = self.declarations[parent]
            assert isinstance(kind, Kind)
            line.append(kind)
            parent = kind.parent
        return line[::-1]

    def __str__(self) -> str:
        from .plan_text import plan_text

        return plan_text(self)


@cache
def parts_of(node_class: type[Node]) -> tuple[str, ...]:
    """The names of the fields that carry a node's meaning."""
    return tuple(part.name for part in fields(node_class) if part.compare)


@cache
def branches_of(node_class: type[Node]) -> tuple[str, ...]:
    """Those of its parts that may hold nodes, the last first."""
    parts = (part for part in reversed(fields(node_class)) if part.compare)
    return tuple(part.name for part in parts if not _LEAF_TYPE.fullmatch(str(part.type)))


def walk(tree: object) -> Iterator[Node]:
    """Every node in a node or in nested tuples of them, parents first, in written order."""
    pending = [tree]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            pending += item[::-1]
        elif isinstance(item, Node):
            yield item
            for name in branches_of(type(item)):
                if part := getattr(item, name):
                    pending.append(part)
