"""Decides who hears a control: the bestiary, a question, the script, or else the tools."""

from collections.abc import Hashable

from .bindings import DIRECTIONS
from .controls import Vector
from .game import Game
from .session import Session

# A question comes in the thick of a fight, and a press this soon was meant for the fight.
GRACE_SECONDS = 0.4

_CONFIRMS = ("enter", "pad_a")
_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}
_STICK_STEPS_AT, _STICK_RESTS_AT = 0.6, 0.3


class Router:
    """Only a new press does anything in a menu, so what is held as it opens never answers it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._leaning: set[Hashable] = set()  # the pads whose left stick is off centre

    def press(self, control: str, source: Hashable = None, option: int | None = None) -> bool:
        """False if it is left for the tools. `option` is the one that a click is on."""
        game = self._session.game
        if game is None:
            return False
        if game.is_live and game.option_count and self._answer(game, control, option):
            return True
        game.controls.press(control, source)
        has_stepped = self._step(game, _step_of(game, control))
        return has_stepped or (game.is_live and game.controls.is_bound(control))

    def release(self, control: str, source: Hashable = None) -> None:
        if game := self._session.game:
            game.controls.release(control, source)

    def tilt(self, stick: str, pad: Hashable, tilt: Vector) -> None:
        game = self._session.game
        if game is None:
            return
        game.controls.tilt(stick, pad, tilt)
        if stick != "left":
            return
        lean = max(tilt[0], -tilt[1], key=abs)
        if abs(lean) < _STICK_RESTS_AT:
            self._leaning.discard(pad)
        elif abs(lean) > _STICK_STEPS_AT and pad not in self._leaning:
            self._leaning.add(pad)
            self._step(game, 1 if lean > 0 else -1)

    def _answer(self, game: Game, control: str, option: int | None) -> bool:
        if control in _CONFIRMS:
            option = game.highlighted
        elif control.isdigit():
            option = int(control) - 1
        is_hasty = game.asked_for < GRACE_SECONDS and game.controls.is_bound(control)
        if option is None or option not in range(game.option_count) or is_hasty or self._session.task:
            return False
        game.choose(option)
        return True

    @staticmethod
    def _step(game: Game, step: int) -> bool:
        if step and game.shows_bestiary:
            game.bestiary_page += step
        elif step and game.is_live and game.option_count:
            game.highlighted = (game.highlighted + step) % game.option_count
        else:
            return False
        return True


def _step_of(game: Game, control: str) -> int:
    """Both the usual keys and the player's own go through a menu."""
    for move in (*(layout.move for layout in game.controls.layouts), DIRECTIONS):
        for direction, controls in move.items():
            if control in controls:
                return _STEPS[direction]
    return {"wheel_up": -1, "wheel_down": 1}.get(control, 0)
