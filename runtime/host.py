"""The words that an embedding program adds to the language."""

import inspect
from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple, NewType, TypeVar, get_type_hints

from ..dsl import plan as tree
from ..dsl.words import Param, Word

Seconds = NewType("Seconds", float)
Degrees = NewType("Degrees", float)
ActorId = NewType("ActorId", int)


class Point(NamedTuple):
    x: float
    y: float


_TYPES: dict[Any, str] = {
    float: "number",
    int: "count",
    bool: "flag",
    str: "text",
    Seconds: "time",
    Degrees: "angle",
    Point: "point",
    ActorId: "actor",
}

Function = TypeVar("Function", bound=Callable[..., Any])


class Host:
    """Hand `words` and `signals` to the compiler, and the Host itself to the Simulation."""

    def __init__(self, signals: Iterable[str] = ()) -> None:
        """`signals` are those that the program will send, each with a number."""
        self.signals = tuple(signals)
        self.words: list[Word] = []
        self.callables: dict[str, Callable[..., Any]] = {}

    def function(self, function: Function) -> Function:
        """A decorator: scripts call it as `name(...)`, and get what it returns."""
        result = _type_of(function, "return")
        if result == "actor":
            raise TypeError(f"{function.__name__} cannot return an ActorId")
        return self._add(function, "number" if result == "count" else result)

    def action(self, function: Function) -> Function:
        """A decorator: scripts use it as a verb. A generator yields the seconds to wait, or None for a tick."""
        return self._add(function, "")

    def _add(self, function: Function, result: str) -> Function:
        name, params = function.__name__, []
        if name in self.callables:
            raise ValueError(f"there is already a word called {name}")
        for place, (param, about) in enumerate(inspect.signature(function).parameters.items()):
            if about.kind is not about.POSITIONAL_OR_KEYWORD:
                raise TypeError(f"{name}: {param} must be an ordinary parameter")
            type, is_required = _type_of(function, param), about.default is about.empty
            default = None if is_required else _literal(type, about.default, f"{name}: {param}")
            params.append(Param(param, type, "", default, is_required, plain=bool(result) or place == 0))
        waits = "always" if not result and inspect.isgeneratorfunction(function) else "never"
        help = (inspect.getdoc(function) or "").partition("\n")[0]
        self.words.append(Word(name, help, tuple(params), result, waits=waits))
        self.callables[name] = function
        return function


def _type_of(function: Callable[..., Any], name: str) -> str:
    hint = get_type_hints(function).get(name)
    if hint not in _TYPES:
        known = ", ".join(each.__name__ for each in _TYPES)
        raise TypeError(f"{function.__name__}: annotate `{name}` with one of {known}")
    return _TYPES[hint]


def _literal(type: str, value: Any, what: str) -> tree.Expression:
    match type:
        case "flag":
            return tree.Flag(bool(value))
        case "text":
            return tree.Text((str(value),))
        case "point":
            return tree.Point(tree.Number(float(value[0])), tree.Number(float(value[1])))
        case "actor":
            raise TypeError(f"{what} cannot have a default")
        case _:
            return tree.Number(float(value), "s" if type == "time" else "deg" if type == "angle" else "")


Action = Generator[float | None, None, None]
