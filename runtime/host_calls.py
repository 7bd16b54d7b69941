"""Answers the machine when a script uses a word of the embedding program.

Each answer is remembered, so that playing a stretch again after a seek calls no Python. A generator cannot be
rewound: one that has gone on past the point that a game branches from is closed, and its action ends there.
"""

import math
from collections.abc import Generator
from typing import Any

from ..dsl.words import TICKS_PER_SECOND, Word
from .engine import Engine
from .host import Action, Host, Point
from .machine.enums import Tag
from .machine.limits import LARGEST
from .machine.opcodes import Ask
from .machine.values import living, value
from .trace import cells_of, value_text

Answer = bool | float | str | Point | None

_ENDED = -1.0


class HostCalls:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._answers: list[Answer] = []
        self._running: dict[int, tuple[Action, int]] = {}  # by the call that began it, with its latest call

    def cut(self, calls: int) -> None:
        """Forgets all but this many."""
        if calls < len(self._answers):
            del self._answers[calls:]
            for handle in [handle for handle, (_, latest) in self._running.items() if latest >= calls]:
                self._running.pop(handle)[0].close()

    def answer(self, engine: Engine, is_live: bool = True) -> None:
        """A twin that looks ahead is not live: it gets nothing from Python, and its actions end."""
        w, program = engine.world, engine.program
        co, call = w.coroutines[w.state.running], w.state.host_calls
        instruction = w.code[co.pc]
        ask = Ask(instruction.c)
        if not is_live:
            answer = _ENDED if ask == Ask.NEXT else None
        else:
            if call == len(self._answers):
                word = program.plan.host_words[program.symbols.host_words.name(instruction.a)]
                self._answers.append(
                    self._ask(engine, ask, word, cells_of(w, value(w, co, instruction.b).y), call)
                )
            answer = self._answers[call]
        w.statics.array[program.host_answer] = _as_value(engine, answer)
        w.state.host_calls, w.state.asking, w.state.answered = call + 1, 0, 1

    def _ask(
        self, engine: Engine, ask: Ask, word: Word, cells: list[tuple[int, float, float]], call: int
    ) -> Answer:
        if ask in (Ask.NEXT, Ask.CLOSE):
            return self._resume(ask, int(cells[0][1]) if cells[0][0] == Tag.NUMBER else -1, call)
        if any(_is_gone(engine, *cell) for cell in cells):
            return None
        arguments = [
            _as_python(engine, param.type, *cell) for param, cell in zip(word.params, cells, strict=True)
        ]
        result = self._host.callables[word.name](*arguments)
        if ask == Ask.CALL:
            return _checked(word, result)
        if isinstance(result, Generator):
            self._running[call] = (result, call)
        return float(call)

    def _resume(self, ask: Ask, handle: int, call: int) -> float:
        action, _ = self._running.pop(handle, (None, 0))
        if action is None:
            return _ENDED
        if ask == Ask.CLOSE:
            action.close()
            return _ENDED
        for seconds in action:
            self._running[handle] = (action, call)
            return 1 / TICKS_PER_SECOND if seconds is None else max(0.0, float(seconds))
        return _ENDED


def _is_gone(engine: Engine, tag: int, x: float, y: float) -> bool:
    w = engine.world
    is_own = x != 0 and x == w.coroutines[w.state.running].actor
    return tag == Tag.NOTHING or (tag == Tag.ACTOR and not is_own and not living(w, int(x), int(y)))


def _as_python(engine: Engine, type: str, tag: int, x: float, y: float) -> Any:
    match type:
        case "text":
            return value_text(engine.world, engine.program, tag, x, y)
        case "point":
            return Point(x, y)
        case "actor":
            return int(y)
        case "flag":
            return bool(x)
        case _:
            return int(min(max(x, -LARGEST), LARGEST)) if type == "count" else x


def _checked(word: Word, result: Any) -> Answer:
    if word.type == "text":
        return str(result)
    if word.type == "flag":
        return bool(result)
    answer = Point(*map(float, result)) if word.type == "point" else float(result)
    if not all(abs(part) <= LARGEST for part in answer) if isinstance(answer, Point) else math.isnan(answer):
        raise ValueError(f"{word.name} returned {result!r}, which is no {word.type}")
    return answer


def _as_value(engine: Engine, answer: Answer) -> tuple[int, float, float]:
    match answer:
        case None:
            return Tag.NOTHING, 0.0, 0.0
        case bool():
            return Tag.FLAG, float(answer), 0.0
        case str():
            return Tag.TEXT, engine.program.symbols.templates[(answer,) if answer else ()], 0.0
        case Point(x, y):
            return Tag.POINT, x, y
        case _:
            return Tag.NUMBER, answer, 0.0
