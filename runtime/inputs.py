"""What a person can do to a game. Each takes effect at the end of its `tick`."""

from typing import NamedTuple

from .engine import Engine
from .machine.limits import BUTTONS, MAX_OPTIONS, MAX_PLAYERS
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


Input = Steer | Aim | Choose | Pause | Autopilot

_FURTHEST_AIM = 1e6


def check_input(given: Input) -> None:
    """Raises ValueError for one that no game could have had."""
    if isinstance(given, Steer | Aim) and not 0 <= given.seat < MAX_PLAYERS:
        raise ValueError(f"`seat` runs from 0 to {MAX_PLAYERS - 1}")
    if isinstance(given, Steer) and not (abs(given.dx) <= 1 and abs(given.dy) <= 1):
        raise ValueError("`dx` and `dy` run from -1 to 1")
    if isinstance(given, Aim) and not (abs(given.x) <= _FURTHEST_AIM and abs(given.y) <= _FURTHEST_AIM):
        raise ValueError(f"`x` and `y` must be within {_FURTHEST_AIM:,.0f} of the view")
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
        case Pause(_, on) if not w.state.outcome:
            engine.launch(engine.program.named["signal", "pause" if on else "resume"])
        case Autopilot(_, on):
            w.state.bot = on
            release_controls(engine)


def release_controls(engine: Engine) -> None:
    for name in ("dx", "dy", "buttons"):
        engine.world.seats.array[name] = 0
