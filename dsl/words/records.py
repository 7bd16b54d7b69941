"""The records that declare a built-in word."""

from dataclasses import dataclass
from math import inf
from typing import Literal, TypeVar

from ..plan import Expression, Number

TICKS_PER_SECOND = 60

ZERO, ONE, FOREVER = Number(0), Number(1), Number(inf)


@dataclass(frozen=True, slots=True)
class Param:
    """`type` is a family of `CHOICES` or one of `TYPES`."""

    name: str
    type: str
    help: str
    default: Expression | None = None
    required: bool = False
    plain: bool = False  # written without its name
    variadic: bool = False
    is_literal: bool = False  # plain text, which is needed before play


@dataclass(frozen=True, slots=True)
class Word:
    name: str
    help: str
    params: tuple[Param, ...] = ()
    type: str = ""  # of the value, for functions and values
    needs_actor: bool = False
    # "paced": only with `every` or `over`.
    waits: Literal["never", "always", "paced"] = "never"
    # For verbs that only the window heeds. "once" is a cue in the trace; "while" shows until it is cut short,
    # and reads its arguments again on each tick.
    shown: Literal["", "once", "while"] = ""
    is_layout: bool = False  # for functions that can only be the `at` of a spawn
    for_tests: bool = False

    def type_of(self, param_name: str) -> str:
        for param in self.params:
            if param.name == param_name:
                return param.type
        raise KeyError(param_name)


@dataclass(frozen=True, slots=True)
class Stat:
    name: str
    type: str
    help: str
    default: Expression | None = None
    by_role: tuple[tuple[str, Expression], ...] = ()
    # "birth": in a kind or a spawn only. "script": also by assignment. "status": also by a status.
    set_by: Literal["nobody", "birth", "script", "status"] = "status"

    def default_for(self, role: str) -> Expression | None:
        return dict(self.by_role).get(role, self.default)


Named = TypeVar("Named", Word, Stat)


def table(*words: Named) -> dict[str, Named]:
    return {word.name: word for word in words}


def plain(name: str, type: str, help: str) -> Param:
    return Param(name, type, help, required=True, plain=True)
