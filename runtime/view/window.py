"""Joins a game to a pyglet window: keys in, frames out."""

from collections.abc import Callable
from time import perf_counter

import pyglet
from pyglet.window import BaseWindow, key

from .game import Game
from .renderer import Renderer

# The screen's refresh sets the pace. This only bounds the work where a driver does not wait for it.
_SHORTEST_FRAME = 1 / 240

_ACTIONS = {
    **dict.fromkeys((key.LEFT, key.A), "left"),
    **dict.fromkeys((key.RIGHT, key.D), "right"),
    **dict.fromkeys((key.UP, key.W), "up"),
    **dict.fromkeys((key.DOWN, key.S), "down"),
    key.SPACE: "fire",
}


class GameWindow:
    def __init__(self, surface: BaseWindow, game: Game) -> None:
        self.surface = surface
        self.game = game
        self.renderer = Renderer(surface)
        self._last_frame = perf_counter()
        self._commands: dict[int, Callable[[], object]] = {
            key.P: game.toggle_pause,
            key.N: lambda: game.restart(game.seed + 1),
            key.R: lambda: game.restart(game.seed),
            key.E: self._toggle_faults,
            **dict.fromkeys((key.PLUS, key.EQUAL, key.NUM_ADD), game.clock.faster),
            **dict.fromkeys((key.MINUS, key.UNDERSCORE, key.NUM_SUBTRACT), game.clock.slower),
        }
        surface.push_handlers(self)

    def run(self) -> None:
        """Returns when the player closes the window or presses Escape."""
        self.surface.set_visible(True)
        pyglet.app.run(_SHORTEST_FRAME)

    def on_draw(self) -> None:
        now = perf_counter()
        self.game.advance(now - self._last_frame)
        self._last_frame = now
        self.renderer.draw(self.game)

    def on_key_press(self, symbol: int, _modifiers: int) -> None:
        if symbol in _ACTIONS:
            self.game.controls.press(symbol, _ACTIONS[symbol])
        elif symbol in self._commands:
            self._commands[symbol]()

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        self.game.controls.release(symbol)

    def on_deactivate(self) -> None:
        # The releases will go to another window.
        self.game.controls.release_all()
        # On X11 pyglet would take each such key's next press for a repeat, and drop it.
        getattr(self.surface, "pressed_keys", set()).clear()

    def _toggle_faults(self) -> None:
        self.game.show_faults = not self.game.show_faults
