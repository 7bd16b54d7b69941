"""The syntax of one logical line.

`start` and `end` are offsets in the line's own text, so a parsed line can be reused wherever it moves.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol

Unit = Literal["", "s", "deg", "%"]


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Place(NamedTuple):
    start: int
    end: int


class Slip(NamedTuple):
    """A mistake in a line: a Diagnostic that does not yet know its file."""

    start: int
    end: int
    code: str
    message: str
    hint: str


class Unreadable(Exception):
    """A mistake after which the rest of the line cannot be trusted."""

    def __init__(self, place: Placed, code: str, message: str, hint: str) -> None:
        self.slip = Slip(place.start, place.end, code, message, hint)


class Name(NamedTuple):
    start: int
    end: int
    text: str


class Number(NamedTuple):
    start: int
    end: int
    value: float
    unit: Unit


class Flag(NamedTuple):
    start: int
    end: int
    value: bool


class Text(NamedTuple):
    start: int
    end: int
    parts: tuple[str | Expression, ...]


class Point(NamedTuple):
    start: int
    end: int
    x: Expression
    y: Expression


class ListOf(NamedTuple):
    start: int
    end: int
    items: tuple[Expression, ...]


class Unary(NamedTuple):
    start: int
    end: int
    operator: Literal["-", "not"]
    operand: Expression


class Binary(NamedTuple):
    start: int
    end: int
    operator: str
    left: Expression
    right: Expression


class Conditional(NamedTuple):
    start: int
    end: int
    condition: Expression
    then: Expression
    otherwise: Expression


class Attribute(NamedTuple):
    start: int
    end: int
    subject: Expression
    name: Name


class Subscript(NamedTuple):
    start: int
    end: int
    items: Expression
    position: Expression


class Argument(NamedTuple):
    start: int
    end: int
    name: Name | None
    value: Expression
    weight: Expression | None = None


class Call(NamedTuple):
    start: int
    end: int
    name: Name
    arguments: tuple[Argument, ...]


Expression = (
    Name | Number | Flag | Text | Point | ListOf | Unary | Binary | Conditional | Attribute | Subscript | Call
)


class Parameter(NamedTuple):
    name: Name
    default: Expression | None
    dice: bool


# A statement's place is its head, without its block. `body` is None without a colon, and empty when the
# block is the indented lines below.


class Command(NamedTuple):
    start: int
    end: int
    verb: Name
    arguments: tuple[Argument, ...]
    handle: Name | None = None
    body: Chain | None = None


class Definition(NamedTuple):
    start: int
    end: int
    form: str
    name: Name
    value: Expression


class Assignment(NamedTuple):
    start: int
    end: int
    target: Expression
    operator: Literal["=", "+=", "-=", "*=", "/="]
    value: Expression


class Control(NamedTuple):
    """`form` is the keyword, or `else if`, `for in` (with a `name`), `phase` or `expect always`."""

    start: int
    end: int
    form: str
    arguments: tuple[Argument, ...] = ()
    name: Name | None = None
    body: Chain | None = None


class Header(NamedTuple):
    """A kind, status, routine, test, action, func (with a `value`), arena or handler. `form` is its keyword."""

    start: int
    end: int
    form: str
    name: Name
    arguments: tuple[Argument, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    parent: Name | None = None
    value: Expression | None = None
    body: Chain | None = None


class Import(NamedTuple):
    start: int
    end: int
    path: Text


class Broken(NamedTuple):
    """A line that did not parse. Its first word and the name after it keep later uses from being blamed."""

    start: int
    end: int
    form: str
    name: Name | None


Statement = Command | Definition | Assignment | Control | Header | Import | Broken
Chain = tuple[Statement, ...]


def body_of(statement: Statement) -> Chain | None:
    return getattr(statement, "body", None)
