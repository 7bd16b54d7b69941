"""Joins a session to a pyglet window: keys and clicks in, frames out."""

from collections.abc import Callable
from time import perf_counter

import pyglet
from pyglet.window import BaseWindow, key, mouse

from ...dsl.words import TICKS_PER_SECOND
from ..simulation import Simulation
from .camera import world_point
from .game import Game
from .renderer import Renderer
from .session import Session
from .tasks import steady_frames

# The screen's refresh sets the pace. This only bounds the work where a driver does not wait for it.
_SHORTEST_FRAME = 1 / 240

_ACTIONS = {
    **dict.fromkeys((key.LEFT, key.A), "left"),
    **dict.fromkeys((key.RIGHT, key.D), "right"),
    **dict.fromkeys((key.UP, key.W), "up"),
    **dict.fromkeys((key.DOWN, key.S), "down"),
    key.SPACE: "fire",
}
# By the text typed, which repeats while the key is held and is right on any layout.
_NUDGES = {",": -1, ".": 1, "[": -TICKS_PER_SECOND, "]": TICKS_PER_SECOND}


class GameWindow:
    """`on_frame` is shown the game after each frame's ticks."""

    def __init__(
        self, surface: BaseWindow, session: Session, on_frame: Callable[[Simulation], object] = lambda _: None
    ) -> None:
        self.surface = surface
        self.session = session
        self.renderer = Renderer(surface)
        self._inspector, self._timeline = self.renderer.inspector, self.renderer.timeline
        self._on_frame = on_frame
        self._last_frame = perf_counter()
        # The mouse and a held key can ask for many seeks in a frame, and one will do.
        self._dragged_to: float | None = None
        self._nudge = 0
        toggler = self._inspector.toggler
        self._commands: dict[int, Callable[[], object]] = {
            key.M: session.toggle_mode,
            key.E: self._toggle_errors,
            key.T: toggler("trails"),
            key.C: toggler("hits"),
            key.V: toggler("auras"),
            key.Y: toggler("why"),
            **dict.fromkeys((key.H, key.F1), toggler("help")),
        }
        self._game_commands: dict[int, Callable[[Game], object]] = {
            key.P: Game.toggle_pause,
            key.B: Game.toggle_bestiary,
            key.L: lambda _: session.toggle_loop(),
            key.N: lambda game: self._restart(game.seed + 1),
            key.R: lambda game: self._restart(game.seed),
            **dict.fromkeys((key.PLUS, key.EQUAL, key.NUM_ADD), lambda game: game.clock.faster()),
            **dict.fromkeys((key.MINUS, key.UNDERSCORE, key.NUM_SUBTRACT), lambda game: game.clock.slower()),
        }
        surface.push_handlers(self)

    def run(self) -> None:
        """Returns when the player closes the window or presses Escape."""
        self.surface.set_visible(True)
        with steady_frames():
            pyglet.app.run(_SHORTEST_FRAME)

    def on_draw(self) -> None:
        now = perf_counter()
        self._travel()
        self.session.advance(now - self._last_frame)
        self._last_frame = now
        if self.session.game:
            self._on_frame(self.session.game.sim)
        self.renderer.draw(self.session)

    def on_key_press(self, symbol: int, _modifiers: int) -> bool | None:
        game = self.session.game
        if symbol == key.ESCAPE and self._inspector.shows["help"]:
            self._inspector.shows["help"] = False
            return pyglet.event.EVENT_HANDLED
        if symbol in self._commands:
            self._commands[symbol]()
        elif game and symbol in _ACTIONS:
            game.controls.press(key.symbol_string(symbol).lower())
        elif game and symbol in self._game_commands:
            self._travel()  # keys count in the order that they were pressed
            self._game_commands[symbol](game)
        return None

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        if self.session.game:
            self.session.game.controls.release(key.symbol_string(symbol).lower())

    def on_text(self, text: str) -> None:
        self._nudge += _NUDGES.get(text, 0)

    def on_mouse_motion(self, x: int, y: int, _dx: int, _dy: int) -> None:
        self._timeline.is_hovered = self._timeline.covers(self._on_canvas(x, y)[1])

    def on_mouse_leave(self, _x: int, _y: int) -> None:
        self._timeline.is_hovered = False

    def on_mouse_press(self, x: int, y: int, button: int, _modifiers: int) -> None:
        game = self.session.game
        if button != mouse.LEFT or game is None:
            return
        across, up = self._on_canvas(x, y)
        if self._timeline.covers(up):
            self._timeline.is_dragged, self._dragged_to = True, across
        else:
            self._inspector.select_at(game, *world_point(game.view, *self.surface.get_size(), x, y))

    def on_mouse_drag(self, x: int, y: int, _dx: int, _dy: int, _buttons: int, _modifiers: int) -> None:
        if self._timeline.is_dragged:
            self._dragged_to = self._on_canvas(x, y)[0]

    def on_mouse_release(self, x: int, y: int, _button: int, _modifiers: int) -> None:
        self._timeline.is_dragged = False
        self.on_mouse_motion(x, y, 0, 0)

    def on_deactivate(self) -> None:
        # The releases will go to another window.
        if self.session.game:
            self.session.game.controls.release_keys()
        # On X11 pyglet would take each such key's next press for a repeat, and drop it.
        getattr(self.surface, "pressed_keys", set()).clear()

    def _on_canvas(self, x: float, y: float) -> tuple[float, float]:
        scale = self.renderer.width / max(self.surface.get_size()[0], 1)
        return x * scale, y * scale

    def _travel(self) -> None:
        game = self.session.game
        if game is None or self.session.task:
            return
        if self._dragged_to is not None:
            game.seek(self._timeline.tick_at(game, self._dragged_to, self.renderer.width))
        if self._nudge:
            game.nudge(self._nudge)
        self._dragged_to, self._nudge = None, 0

    def _restart(self, seed: int) -> None:
        self._inspector.selected = None
        self.session.restart(seed)

    def _toggle_errors(self) -> None:
        session, game = self.session, self.session.game
        if game and session.problem:
            session.show_problem = game.show_faults = not session.show_problem
        elif game:
            game.show_faults = not game.show_faults
