"""What a person can do to a game. Each takes effect at the end of its `tick`."""

import math
from typing import NamedTuple

import numpy as np

from .engine import Engine
from .housekeeping import push_jobs
from .machine.enums import Tag, Work
from .machine.limits import BUTTONS, LARGEST, MAX_OPTIONS, MAX_PLAYERS
from .machine.records import DRAFT
from .machine.schedule import CHOOSING


class Steer(NamedTuple):
    tick: int
    dx: float
    dy: float
    buttons: tuple[str, ...]
    seat: int = 0


class Aim(NamedTuple):
    """From the bottom left of the view, so that a mouse at rest makes no input."""

    tick: int
    x: float
    y: float
    seat: int = 0


class Choose(NamedTuple):
    tick: int
    option: int


class Pause(NamedTuple):
    """Only tells the script: it is whoever calls `step` who stops."""

    tick: int
    on: bool


class Autopilot(NamedTuple):
    tick: int
    on: bool


class Place(NamedTuple):
    tick: int
    x: float
    y: float
    seat: int = 0


class Hurt(NamedTuple):
    tick: int
    actor: int
    amount: float


class Send(NamedTuple):
    tick: int
    signal: str
    value: float


Input = Steer | Aim | Choose | Pause | Autopilot | Place | Hurt | Send

_FURTHEST_AIM = 1e6


def check_input(given: Input) -> None:
    """Raises ValueError for one that no game could have had."""
    if isinstance(given, Steer | Aim | Place) and not 0 <= given.seat < MAX_PLAYERS:
        raise ValueError(f"`seat` runs from 0 to {MAX_PLAYERS - 1}")
    if isinstance(given, Steer) and not (abs(given.dx) <= 1 and abs(given.dy) <= 1):
        raise ValueError("`dx` and `dy` run from -1 to 1")
    if isinstance(given, Aim) and not (abs(given.x) <= _FURTHEST_AIM and abs(given.y) <= _FURTHEST_AIM):
        raise ValueError(f"`x` and `y` must be within {_FURTHEST_AIM:,.0f} of the view")
    if isinstance(given, Place) and not (abs(given.x) <= LARGEST and abs(given.y) <= LARGEST):
        raise ValueError(f"`x` and `y` must be within {LARGEST:,.0f}")
    if isinstance(given, Hurt | Send) and not math.isfinite(given[2]):
        raise ValueError(f"`{given._fields[2]}` must be a finite number")
    if isinstance(given, Choose) and not 0 <= given.option < MAX_OPTIONS:
        raise ValueError(f"`option` runs from 0 to {MAX_OPTIONS - 1}")


def _button_bits(engine: Engine, buttons: tuple[str, ...]) -> int:
    """An edited script may no longer have them all."""
    numbers = engine.program.symbols.buttons.numbers
    return sum({1 << numbers[button] % BUTTONS for button in buttons if button in numbers})


def is_news(engine: Engine, given: Input) -> bool:
    w = engine.world
    match given:
        case Steer(_, dx, dy, buttons, seat):
            return (dx, dy, _button_bits(engine, buttons)) != (
                w.seats[seat].dx,
                w.seats[seat].dy,
                w.seats[seat].buttons,
            )
        case Aim(_, x, y, seat):
            return (1, x, y) != (w.seats[seat].aims, w.seats[seat].aim_x, w.seats[seat].aim_y)
        case Autopilot(_, on):
            return on != bool(w.state.bot)
        case _:
            return True


def apply_input(engine: Engine, given: Input) -> None:
    w = engine.world
    match given:
        case Steer(_, dx, dy, buttons, seat):
            w.seats[seat].dx, w.seats[seat].dy, w.seats[seat].buttons = dx, dy, _button_bits(engine, buttons)
        case Aim(_, x, y, seat):
            w.seats[seat].aims, w.seats[seat].aim_x, w.seats[seat].aim_y = 1, x, y
        case Choose(_, option) if w.buckets[CHOOSING].first:
            w.state.answer = option + 1
        case Pause(_, on):
            _send(engine, "pause" if on else "resume", 0.0)
        case Send(_, signal, amount):
            _send(engine, signal, amount)
        case Place(_, x, y, seat):
            slot, program = w.seats[seat].actor, engine.program
            w.statics.array[program.host_subject] = (Tag.ACTOR, slot, w.actors[slot].id)
            w.statics.array[program.host_answer] = (Tag.POINT, x, y)
            engine.launch(program.named["place",])
        case Hurt(_, actor, amount) if not w.state.outcome and 0 < actor <= w.state.last_id:
            slots = np.flatnonzero(w.actors.rows["id"][DRAFT + 1 :] == actor) + DRAFT + 1
            push_jobs(w, Work.HIT, slots, actor, amount=amount)
        case Autopilot(_, on):
            w.state.bot = on
            release_controls(engine)


def _send(engine: Engine, signal: str, amount: float) -> None:
    function = engine.program.named.get(("signal", signal))
    if function and not engine.world.state.outcome:
        engine.world.statics.array[engine.program.host_answer] = (Tag.NUMBER, amount, 0.0)
        engine.launch(function)


def release_controls(engine: Engine) -> None:
    for name in ("dx", "dy", "buttons"):
        engine.world.seats.array[name] = 0
