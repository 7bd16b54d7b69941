"""Gamepads, which come and go, as presses of named controls and tilts of sticks."""

from collections.abc import Callable
from math import hypot
from typing import TYPE_CHECKING

from .controls import Controls, Vector
from .routing import Router
from .session import Session

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2

# Apart, so that a finger resting near one of them does not chatter.
TRIGGER_DOWN_AT, TRIGGER_UP_AT = 0.5, 0.3

_FULL_TILT = 0.95  # a worn stick never quite reaches its rim
_STEPS = 50  # from the centre to the rim; any finer, and a steady thumb would fill the history with inputs

_BUTTONS = {
    **{name: f"pad_{name}" for name in ("a", "b", "x", "y", "start", "back")},
    **{
        f"{side}{part}": f"pad_{side}_{part}"
        for side in ("left", "right")
        for part in ("shoulder", "trigger")
    },
}


def past_dead_zone(x: float, y: float, dead_zone: float) -> Vector:
    """Keeps the stick's direction, and grows from nothing at the zone's edge."""
    length = hypot(x, y)
    if length <= dead_zone:
        return 0.0, 0.0
    scale = min((length - dead_zone) / (_FULL_TILT - dead_zone), 1) / length
    return round(x * scale * _STEPS) / _STEPS, round(y * scale * _STEPS) / _STEPS


def find_manager() -> "ControllerManager | None":
    try:
        from pyglet.input import ControllerManager

        return ControllerManager()
    except Exception:  # no /dev/input, no display, or no driver: each fails with a type of its own
        return None


class Pads:
    """`on_tool` is told of each press that the game has no use for."""

    def __init__(
        self, manager: "ControllerManager | None", session: Session, on_tool: Callable[[str], object]
    ) -> None:
        self._manager = manager  # which nothing else may be keeping alive
        self._session, self._router, self._on_tool = session, Router(session), on_tool
        self._down: dict[Controller, set[str]] = {}  # by pad, in the order that they were plugged in
        if manager:
            manager.push_handlers(self)
            for pad in manager.get_controllers():
                self._open(pad)

    def attach(self) -> Controls | None:
        """Tells the game which pads there are, if there is a game yet."""
        if game := self._session.game:
            game.controls.plug(list(self._down))
        return game.controls if game else None

    def _open(self, pad: "Controller") -> bool:
        try:
            pad.open()
        except Exception:  # it is gone again, or another program has it
            return False
        self._down[pad] = set()
        pad.push_handlers(self)
        return True

    def on_connect(self, pad: "Controller") -> None:
        if pad not in self._down and self._open(pad):
            self._announce("gamepad plugged in", pad)

    def on_disconnect(self, pad: "Controller") -> None:
        if self._down.pop(pad, None) is not None:
            pad.remove_handlers(self)
            pad.close()
            self._announce("gamepad unplugged", pad)

    def _announce(self, news: str, pad: "Controller") -> None:
        self.attach()
        self._session.tell(news, pad.name or "")

    def on_button_press(self, pad: "Controller", button: str) -> None:
        self._set(pad, _BUTTONS.get(button), True)

    def on_button_release(self, pad: "Controller", button: str) -> None:
        self._set(pad, _BUTTONS.get(button), False)

    def on_trigger_motion(self, pad: "Controller", trigger: str, value: float) -> None:
        if not TRIGGER_UP_AT < value < TRIGGER_DOWN_AT:
            self._set(pad, _BUTTONS.get(trigger), value >= TRIGGER_DOWN_AT)

    def on_dpad_motion(self, pad: "Controller", way: "Vec2") -> None:
        for direction, lean in (("right", way.x), ("left", -way.x), ("up", way.y), ("down", -way.y)):
            self._set(pad, f"pad_{direction}", lean > 0)

    def on_stick_motion(self, pad: "Controller", stick: str, tilt: "Vec2") -> None:
        if controls := self.attach():
            lean = past_dead_zone(tilt.x, tilt.y, controls.preferences.dead_zone)
            self._router.tilt(stick.removesuffix("stick"), pad, lean)

    def _set(self, pad: "Controller", control: str | None, is_down: bool) -> None:
        if control and is_down != (control in self._down[pad]):
            self._down[pad] ^= {control}
            self.attach()
            if not is_down:
                self._router.release(control, pad)
            elif not self._router.press(control, pad):
                self._on_tool(control)
