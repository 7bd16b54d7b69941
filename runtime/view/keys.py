"""The keys, as the strip at the bottom and the help panel list them."""

from typing import TYPE_CHECKING

from . import theme
from .colors import faded
from .game import Game, RecordedGame
from .theme import ACCENT, INK, MUTED, NIGHT

if TYPE_CHECKING:
    from .canvas import Canvas

Keys = tuple[tuple[str, str], ...]

_CAP_PADDING = 7

_STEERING: Keys = (("Arrows / WASD", "move"), ("Space", "fire"))
_PACE: Keys = (("P", "pause"), ("- / +", "speed"))
_GAMES: Keys = (("N", "new game"), ("R", "retry"))
_AGAIN: Keys = (("R", "watch again"),)
_QUIT: Keys = (("Esc", "quit"),)
_LAST: Keys = (("H", "all keys"), *_QUIT)
_PAUSED: Keys = (("P", "resume"), (",  .", "step"), ("Click", "inspect"), ("Y", "why still running"))
_TIME: Keys = ((",  .", "one tick back or on"), ("[  ]", "one second back or on"), ("Drag", "the timeline"))
_EDITING: Keys = (("M", "live or replay reload"), ("L", "loop this encounter"), ("E", "hide or show errors"))
_LOOKING: Keys = (
    ("Click", "inspect an actor"),
    ("Y", "why is this still running?"),
    ("T", "trails while paused"),
    ("C", "hit circles"),
    ("V", "aura radii"),
)


def strip_keys(game: Game) -> Keys:
    if game.clock.paused:
        return _PAUSED + _LAST
    if isinstance(game, RecordedGame):
        return _PACE + _AGAIN + _LAST
    return (_STEERING if game.player == "human" else ()) + _PACE + _GAMES + _LAST


def ending_keys(game: Game) -> Keys:
    return (_AGAIN if isinstance(game, RecordedGame) else _GAMES) + (("[", "rewind"),) + _QUIT


def draw_keys(canvas: "Canvas", keys: Keys, y: float, opacity: float = 1) -> None:
    """A centred row of key caps, each with what it does."""
    gap, apart = 7, 20
    total = sum(
        _cap_width(canvas, key) + gap + canvas.measure(deed, theme.HINT) + apart for key, deed in keys
    )
    x = (canvas.width - total + apart) / 2
    for key, deed in keys:
        x += _draw_cap(canvas, key, x, y, opacity) + gap
        x += canvas.write(deed, x, y, theme.HINT, faded(MUTED, opacity)) + apart


def draw_help(canvas: "Canvas", game: Game) -> None:
    if isinstance(game, RecordedGame):
        columns = [
            {"WATCH": _PACE + _AGAIN + _QUIT, "TIME": _TIME},
            {"INSPECT": _LOOKING, "ERRORS": _EDITING[2:]},
        ]
    else:
        playing = (_STEERING if game.player == "human" else ()) + _PACE + _GAMES + _QUIT
        columns = [{"PLAY": playing, "EDIT": _EDITING}, {"TIME": _TIME, "INSPECT": _LOOKING}]
    pitch, across, padding = 28, 330, 28
    rows = max(sum(len(keys) + 1.4 for keys in column.values()) for column in columns)
    width, height = len(columns) * across + 2 * padding, rows * pitch + padding
    left, top = (canvas.width - width) / 2, (canvas.height + height) / 2
    canvas.panel((left, top - height, width, height), faded(NIGHT, 0.96), faded(MUTED, 0.45), 10)
    for number, column in enumerate(columns):
        x, y = left + padding + number * across, top - padding
        for caption, keys in column.items():
            canvas.write(caption, x, y, theme.CAPTION, ACCENT)
            for key, deed in keys:
                y -= pitch
                _draw_cap(canvas, key, x, y, 1)
                canvas.write(deed, x + 126, y, theme.HINT, INK)
            y -= 1.4 * pitch


def _cap_width(canvas: "Canvas", key: str) -> float:
    return canvas.measure(key, theme.KEY) + 2 * _CAP_PADDING


def _draw_cap(canvas: "Canvas", key: str, x: float, y: float, opacity: float) -> float:
    width = _cap_width(canvas, key)
    canvas.panel((x, y - 10, width, 20), faded(NIGHT, 0.5 * opacity), faded(MUTED, 0.5 * opacity), 5)
    canvas.write(key, x + _CAP_PADDING, y, theme.KEY, faded(INK, opacity))
    return width
