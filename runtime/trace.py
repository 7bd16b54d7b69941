"""The machine's events and values, in the script's words."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from ..dsl import plan as tree
from ..dsl import words
from .lowering import Program
from .machine.enums import Crowd, Happening, Reason, Role, Tag
from .machine.limits import LARGEST, SECOND, TICK
from .machine.world import World

Row = dict[str, Any]

MAX_TEXT = 10_000  # characters; a longer text is cut

_ROLES = [role.name.lower() for role in Role]
_REASONS = [reason.name.lower() for reason in Reason]
_EVENTS = ["despawn" if happening == Happening.IMPACT else happening.name.lower() for happening in Happening]
_DRAWN = (Happening.DEATH, Happening.DESPAWN, Happening.IMPACT, Happening.CUE)
EVENTS = frozenset([*_EVENTS, "impact", "victory", "defeat"])


def plain_name(key: str) -> str:
    return key.removeprefix(tree.LIBRARY_PREFIX)


def heard_mask(events: Collection[str]) -> int:
    return sum(1 << each for each in Happening if each.name.lower() in events or _EVENTS[each] in events)


def new_row(tick: int, event: str) -> Row:
    return {"tick": tick, "t": tick * TICK / SECOND, "event": event}


def ending_row(tick: int, outcome: str, defeat_reason: str | None) -> Row:
    return new_row(tick, outcome) | ({"reason": defeat_reason} if defeat_reason else {})


def number_text(number: float) -> str:
    return f"{number:.0f}" if number.is_integer() and 1 <= abs(number) < 1e16 else f"{number + 0.0:.10g}"


def cells_of(w: World, address: float) -> list[tuple[int, float, float]]:
    first = int(address) + 1
    return w.heap.array[first : first + int(w.heap[first - 1].x)].tolist() if address else []


def _pieces(w: World, program: Program, tag: int, x: float, y: float) -> list[str | tuple[int, float, float]]:
    symbols = program.symbols
    match tag:
        case Tag.NUMBER:
            return [number_text(x)]
        case Tag.FLAG:
            return ["true" if x else "false"]
        case Tag.POINT:
            return [f"({number_text(x)}, {number_text(y)})"]
        case Tag.ACTOR if y:
            return [f"actor {y:.0f}"]
        case Tag.KIND | Tag.ROUTINE:
            return [plain_name((symbols.kinds if tag == Tag.KIND else symbols.routines).name(int(x)))]
        case Tag.STATUS:
            return [plain_name(symbols.statuses.name(int(x)))]
        case Tag.CROWD:
            return [Crowd(int(x)).name.lower()]
        case Tag.GROUP:
            return ["a group of ", *cells_of(w, y)]
        case Tag.LIST:
            return ["[", *[piece for item in cells_of(w, y) for piece in (", ", item)][1:], "]"]
        case Tag.TEXT:
            holes = iter(cells_of(w, y))
            return [next(holes) if part is None else part for part in symbols.templates.name(int(x))]
        case Tag.BOX:
            return [*cells_of(w, y)]
        case _:
            return ["dice" if tag == Tag.DICE else "nothing"]


def value_text(w: World, program: Program, tag: int, x: float, y: float) -> str:
    """Without recursion, since a script can nest a text in a text without end."""
    text, pending = "", _pieces(w, program, tag, x, y)[::-1]
    for _ in range(10 * MAX_TEXT):
        if not pending or len(text) > MAX_TEXT:
            break
        piece = pending.pop()
        if isinstance(piece, str):
            text += piece
        else:
            pending += _pieces(w, program, *piece)[::-1]
    return text[:MAX_TEXT] + "..." if pending or len(text) > MAX_TEXT else text


def _bounded(number: float) -> float:
    """JSON has no infinity."""
    return min(max(number, -LARGEST), LARGEST)


def _sound(w: World, program: Program, address: float) -> dict[str, Any]:
    parts = cells_of(w, address)
    if len(parts) == 1:
        return {"file": value_text(w, program, *parts[0])}
    pitch, to, over, wave = (_bounded(x) for _, x, _ in parts)
    return {"pitch": pitch, "to": to or pitch, "over": over, "wave": _chosen("waveform", wave)}


def _chosen(family: str, number: float) -> str:
    return words.CHOICES[family][int(number) % len(words.CHOICES[family])]


def shown_arguments(
    w: World,
    program: Program,
    word: words.Word,
    values: list[tuple[int, float, float]],
    here: tuple[float, float],
    color: int | None,
) -> dict[str, Any]:
    """Of a verb for the window, as plain data. A value that may be anything comes as a `number` too, if it is one."""
    shown: dict[str, Any] = {}
    for param, (tag, x, y) in zip(word.params, values, strict=True):
        if param.type == "point":
            shown[param.name] = (x, y) if tag == Tag.POINT else here
        elif param.type == "color":
            shown[param.name] = (
                int(x) if tag == Tag.NUMBER else words.COLORS["white"] if color is None else color
            )
        elif tag == Tag.NOTHING or (param.type == "sound" and tag != Tag.LIST):
            shown[param.name] = None
        elif param.type == "sound":
            shown[param.name] = _sound(w, program, y)
        elif param.type in ("text", "any"):
            shown[param.name] = value_text(w, program, tag, x, y)
        else:
            shown[param.name] = _chosen(param.type, x) if param.type in words.CHOICES else _bounded(x)
        if param.type == "any":
            shown["number"] = x if tag == Tag.NUMBER and abs(x) < math.inf else None
    return shown


def take_events(w: World, program: Program) -> Iterator[Row]:
    """Empties the table of events. Read them before the heap is collected."""
    events, w.events.space.used = w.events.rows.tolist(), 0
    symbols, roles = program.symbols, w.blueprints.array["role"].tolist()
    for (
        tick,
        happening,
        detail,
        kind,
        color,
        id,
        parent,
        x,
        y,
        size,
        health,
        amount,
        heading,
        *looks,
    ) in events:
        row = new_row(tick, _EVENTS[happening])
        if kind:
            row.update(id=id, kind=plain_name(symbols.kinds.name(kind)), role=_ROLES[roles[kind]])
            row.update(x=x, y=y, size=size, color=color)
        if kind and happening in _DRAWN:
            row.update(heading=heading, shape=_chosen("shape", looks[0]), sprite=looks[1], fade=looks[2])
        match happening:
            case Happening.SPAWN:
                row.update(health=health, speed=amount, heading=heading, parent=parent or None)
            case Happening.DESPAWN | Happening.IMPACT:
                row.update(reason=_REASONS[detail])
            case Happening.DAMAGE:
                row.update(amount=amount, health=health)
            case Happening.STATUS | Happening.STATUS_END:
                row.update(name=plain_name(symbols.statuses.name(detail)))
            case Happening.BEGIN | Happening.END:
                row["form"], row["name"] = program.routine_titles[detail]
            case Happening.SIGNAL:
                row.update(name=symbols.signals.name(detail))
            case Happening.CUE:
                word = words.VERBS[symbols.cues.name(detail)]
                arguments = shown_arguments(
                    w, program, word, cells_of(w, amount), (x, y), color if kind else None
                )
                row.update(name=word.name, arguments=arguments)
            case Happening.LOG:
                row.update(text=value_text(w, program, detail, x, y))
        yield row
