"""Joins a session to a pyglet window: keys, clicks and pads in, frames and sound out."""

from collections.abc import Callable
from string import ascii_lowercase, digits
from time import perf_counter

import pyglet
from pyglet.window import BaseWindow, key, mouse

from ...dsl.words import TICKS_PER_SECOND
from ..simulation import Simulation
from .camera import Box, world_point
from .choices import option_at
from .controls import Vector
from .controls_file import ControlsError, ControlsFile
from .game import Game
from .pads import Pads, find_manager
from .renderer import Renderer
from .routing import Router
from .session import Session
from .sound import Sound
from .tasks import steady_frames

# The screen's refresh sets the pace. This only bounds the work where a driver does not wait for it.
_SHORTEST_FRAME = 1 / 240

_CONTROLS_POLL_SECONDS = 0.25

_KEYS = {
    **{getattr(key, name.upper()): name for name in (*ascii_lowercase, "space", "tab", "enter")},
    **{getattr(key, name.upper()): name for name in ("up", "down", "left", "right")},
    **{getattr(key, prefix + digit): digit for digit in digits for prefix in ("_", "NUM_")},
    **{getattr(key, side + name.upper()): name for name in ("shift", "ctrl", "alt") for side in "LR"},
    **{key.NUM_ENTER: "enter", key.LOPTION: "alt", key.ROPTION: "alt"},
}
_MOUSE_BUTTONS = {mouse.LEFT: "mouse_left", mouse.RIGHT: "mouse_right", mouse.MIDDLE: "mouse_middle"}
# By the text typed, which repeats while the key is held and is right on any layout.
_NUDGES = {",": -1, ".": 1, "[": -TICKS_PER_SECOND, "]": TICKS_PER_SECOND}


class GameWindow:
    """`on_frame` is shown the game after each frame's ticks."""

    def __init__(
        self,
        surface: BaseWindow,
        session: Session,
        on_frame: Callable[[Simulation], object] = lambda _: None,
        controls_file: ControlsFile | None = None,
    ) -> None:
        self.surface = surface
        self.session = session
        self.renderer = Renderer(surface)
        self.sound = Sound(lambda problem: session.warn("no sound", ValueError(problem)))
        self._router = Router(session)
        self._pads = Pads(find_manager(), session, self._on_pad_tool)
        self._controls_file = controls_file
        self._controls_read_at = 0.0
        self._controls_checked_for: object = None
        self._mouse: Vector | None = None  # in the window
        self._shows_cursor = True
        self._scrolled = 0.0  # a touchpad scrolls by parts of a notch
        self._inspector, self._timeline = self.renderer.inspector, self.renderer.timeline
        self._on_frame = on_frame
        self._last_frame = perf_counter()
        # The mouse and a held key can ask for many seeks in a frame, and one will do.
        self._dragged_to: float | None = None
        self._nudge = 0
        toggler = self._inspector.toggler
        self._commands: dict[int, Callable[[], object]] = {
            key.M: session.toggle_mode,
            key.U: self._toggle_mute,
            key.E: self._toggle_errors,
            key.T: toggler("trails"),
            key.C: toggler("hits"),
            key.V: toggler("auras"),
            key.Y: toggler("why"),
            **dict.fromkeys((key.H, key.F1), toggler("help")),
        }
        self._game_commands: dict[int, Callable[[Game], object]] = {
            **dict.fromkeys((key.P, key.F2), Game.toggle_pause),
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
        self.sound.stop()

    def on_draw(self) -> None:
        now = perf_counter()
        seconds, self._last_frame = now - self._last_frame, now
        if game := self.session.game:
            self._connect(game, now)
        self._travel()
        self.session.advance(seconds)
        if game := self.session.game:
            self._on_frame(game.sim)
            self.sound.follow(game, seconds)
            self._show_cursor(not (self._mouse_plays(game) and game.pointers) or game.option_count > 0)
        self.renderer.draw(self.session)

    def on_key_press(self, symbol: int, _modifiers: int) -> bool | None:
        game = self.session.game
        if symbol == key.ESCAPE and self._inspector.shows["help"]:
            self._inspector.shows["help"] = False
            return pyglet.event.EVENT_HANDLED
        if symbol == key.ESCAPE and game and game.shows_bestiary:
            game.toggle_bestiary()
            return pyglet.event.EVENT_HANDLED
        if symbol in _KEYS and self._router.press(_KEYS[symbol], symbol):
            return None
        if symbol in self._commands:
            self._commands[symbol]()
        elif game and symbol in self._game_commands:
            self._travel()  # keys count in the order that they were pressed
            self._game_commands[symbol](game)
        return None

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        if symbol in _KEYS:
            self._router.release(_KEYS[symbol], symbol)

    def on_text(self, text: str) -> None:
        self._nudge += _NUDGES.get(text, 0)

    def on_mouse_motion(self, x: int, y: int, _dx: int, _dy: int) -> None:
        self._mouse = x, y
        game = self.session.game
        if game is None:
            return
        game.controls.aims_by_mouse = True
        self._point(game)
        if (option := self._option_at(game, x, y)) is not None:
            game.highlighted = option

    def on_mouse_leave(self, _x: int, _y: int) -> None:
        self._mouse = None
        self._timeline.is_hovered = False

    def on_mouse_press(self, x: int, y: int, button: int, _modifiers: int) -> None:
        game = self.session.game
        if game is None or button not in _MOUSE_BUTTONS:
            return
        self.on_mouse_motion(x, y, 0, 0)
        option = self._option_at(game, x, y) if button == mouse.LEFT else None
        is_taken = self._router.press(_MOUSE_BUTTONS[button], option=option)
        if is_taken or button != mouse.LEFT or self._mouse_plays(game) or game.shows_bestiary:
            return
        if self._timeline.is_hovered:
            self._timeline.is_dragged, self._dragged_to = True, self._on_canvas(x, y)[0]
        else:
            self._inspector.select_at(game, *world_point(game.view, *self.surface.get_size(), x, y))

    def on_mouse_drag(self, x: int, y: int, _dx: int, _dy: int, _buttons: int, _modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        if self._timeline.is_dragged:
            self._dragged_to = self._on_canvas(x, y)[0]

    def on_mouse_release(self, _x: int, _y: int, button: int, _modifiers: int) -> None:
        self._timeline.is_dragged = False
        if button in _MOUSE_BUTTONS:
            self._router.release(_MOUSE_BUTTONS[button])

    def on_mouse_scroll(self, _x: int, _y: int, _across: float, up: float) -> None:
        self._scrolled += up
        notches = int(self._scrolled)
        self._scrolled -= notches
        control = "wheel_up" if notches > 0 else "wheel_down"
        for _ in range(abs(notches)):
            self._router.press(control)
            self._router.release(control)

    def on_deactivate(self) -> None:
        # The releases will go to another window.
        if self.session.game:
            self.session.game.controls.release_keys()
        # On X11 pyglet would take each such key's next press for a repeat, and drop it.
        getattr(self.surface, "pressed_keys", set()).clear()

    def _on_pad_tool(self, control: str) -> None:
        game = self.session.game
        if game and control == "pad_start" and game.sim.outcome:
            self._restart(game.seed + 1)
        elif game and control == "pad_start":
            game.toggle_pause()
        elif game and control == "pad_back":
            game.toggle_bestiary()

    def _connect(self, game: Game, now: float) -> None:
        """Brings the game up to date with the pads, the mouse and the controls file."""
        self._pads.attach()
        self._point(game)
        if (file := self._controls_file) and now - self._controls_read_at > _CONTROLS_POLL_SECONDS:
            self._controls_read_at = now
            self._read_controls(game, file)

    def _read_controls(self, game: Game, file: ControlsFile) -> None:
        try:
            if file.refresh() and self._controls_checked_for:
                self.session.tell("controls reloaded", file.path.name)
            if (both := (file.preferences, game.sim.inputs)) != self._controls_checked_for:
                self._controls_checked_for = both
                file.check_names(game.sim.inputs)
        except ControlsError as error:
            # By its name alone, or a long path would leave no room on screen for the mistake.
            self.session.warn("controls", ValueError(str(error).replace(str(file.path), file.path.name)))
        game.controls.preferences = file.preferences
        game.rebind()

    def _point(self, game: Game) -> None:
        """The black bars count as the nearest edge of the field."""
        if self._mouse is None:
            game.controls.mouse = None
            return
        view = Box(0, 0, game.view.width, game.view.height)
        x, y = world_point(view, *self.surface.get_size(), *self._mouse)
        game.controls.mouse = min(max(x / view.width, 0), 1), min(max(y / view.height, 0), 1)
        is_on_bar = self._timeline.covers(self._on_canvas(*self._mouse)[1])
        self._timeline.is_hovered = is_on_bar and not self._mouse_plays(game)

    @staticmethod
    def _mouse_plays(game: Game) -> bool:
        return game.is_live and game.mouse_is_taken

    def _show_cursor(self, shows: bool) -> None:
        if shows != self._shows_cursor:
            self._shows_cursor = shows
            self.surface.set_mouse_visible(shows)

    def _option_at(self, game: Game, x: float, y: float) -> int | None:
        count = game.option_count if game.is_live else 0
        return option_at(count, *self.surface.get_size(), x, y) if count else None

    def _toggle_mute(self) -> None:
        self.sound.is_muted = not self.sound.is_muted
        self.session.tell("sound off" if self.sound.is_muted else "sound on")

    def _on_canvas(self, x: float, y: float) -> tuple[float, float]:
        scale = self.renderer.width / max(self.surface.get_size()[0], 1)
        return x * scale, y * scale

    def _travel(self) -> None:
        game = self.session.game
        if game is None or self.session.task:
            return
        if self._dragged_to is not None:
            game.seek(self._timeline.tick_at(game, self._dragged_to, self.renderer.width), waits=False)
        if self._nudge:
            game.nudge(self._nudge, waits=False)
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
