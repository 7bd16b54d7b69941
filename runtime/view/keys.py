"""The keys, as the strip at the bottom and the help panel list them."""

from typing import TYPE_CHECKING

from . import theme
from .colors import faded
from .game import Game, RecordedGame
from .legend import Keys, game_keys, is_taken
from .theme import ACCENT, INK, MUTED, NIGHT

if TYPE_CHECKING:
    from .canvas import Canvas

_CAP_PADDING = 7

_STRIP_GAP, _STRIP_APART, _STRIP_MARGIN = 7, 20, 16
_MOST_HELP_ROWS = 18

# Keys that no script can bind, for the two tools that lead to all the rest.
_SPARES = {"P": "F2", "H": "F1"}

_PACE: Keys = (("P", "pause"), ("- / +", "speed"))
_GAMES: Keys = (("N", "new game"), ("R", "retry"))
_AGAIN: Keys = (("R", "watch again"),)
_QUIT: Keys = (("Esc", "quit"),)
_EXTRAS: Keys = (("B", "bestiary"), ("U", "sound off or on"))
_BESTIARY: Keys = (("Left / Right", "turn the page"), ("B", "close"))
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
    if game.shows_bestiary:
        return _BESTIARY
    if game.clock.paused:
        return _PAUSED + _LAST
    if isinstance(game, RecordedGame):
        return _PACE + _AGAIN + _LAST
    if game.option_count:  # its cards have their own keys under them
        return _while_playing(game, _PACE[:1] + _LAST)
    own = game_keys(game, is_brief=True)
    tools = _PACE + _GAMES if len(own) <= 3 else _PACE[:1]
    return own + _while_playing(game, tools + _LAST)


def _while_playing(game: Game, tools: Keys) -> Keys:
    """Without those whose key the script has taken, unless they have a spare."""
    free = ((_SPARES.get(key) if is_taken(game, key) else key, deed) for key, deed in tools)
    return tuple((key, deed) for key, deed in free if key)


def _explained(game: Game, tools: Keys) -> Keys:
    return tuple(
        next(iter(_while_playing(game, ((key, deed),))), (key, f"{deed} (while paused)"))
        for key, deed in tools
    )


def ending_keys(game: Game) -> Keys:
    return (_AGAIN if isinstance(game, RecordedGame) else _GAMES) + (("[", "rewind"),) + _QUIT


def draw_keys(canvas: "Canvas", keys: Keys, y: float, opacity: float = 1) -> None:
    """A centred row of key caps, each with what it does."""
    gap, apart = _STRIP_GAP, _STRIP_APART
    widths = {
        key: _cap_width(canvas, key[0]) + gap + canvas.measure(key[1], theme.HINT) + apart for key in keys
    }
    while len(keys) > 4 and sum(map(widths.__getitem__, keys)) - apart > canvas.width - 2 * _STRIP_MARGIN:
        keys = keys[:-4] + keys[-3:]  # the last ones lead to the full list, and out
    total = sum(widths[key] for key in keys)
    x = (canvas.width - total + apart) / 2
    for key, deed in keys:
        x += _draw_cap(canvas, key, x, y, opacity) + gap
        x += canvas.write(deed, x, y, theme.HINT, faded(MUTED, opacity)) + apart


def draw_help(canvas: "Canvas", game: Game) -> None:
    columns, notes = _help_columns(game), _help_notes(game)
    pitch, padding = 28, 28
    sizes = [_column_size(canvas, column) for column in columns]
    rows = max(sum(len(keys) + 1.4 for keys in column.values()) for column in columns)
    width = max([sum(caps + deeds for caps, deeds in sizes), *(canvas.measure(n, theme.HINT) for n in notes)])
    width, height = width + 2 * padding, (rows + len(notes)) * pitch + padding
    left, top = (canvas.width - width) / 2, (canvas.height + height) / 2
    canvas.panel((left, top - height, width, height), faded(NIGHT, 0.96), faded(MUTED, 0.45), 10)
    x = left + padding
    for column, (caps, deeds) in zip(columns, sizes, strict=True):
        y = top - padding
        for caption, keys in column.items():
            canvas.write(caption, x, y, theme.CAPTION, ACCENT)
            for key, deed in keys:
                y -= pitch
                _draw_cap(canvas, key, x, y, 1)
                canvas.write(deed, x + caps, y, theme.HINT, INK)
            y -= 1.4 * pitch
        x += caps + deeds
    for row, note in enumerate(notes):
        canvas.write(note, left + padding, top - padding - (rows + row) * pitch, theme.HINT, theme.WARNING)


def _help_columns(game: Game) -> list[dict[str, Keys]]:
    if isinstance(game, RecordedGame):
        watching = _PACE + _AGAIN + _EXTRAS + _QUIT
        return [{"WATCH": watching, "TIME": _TIME}, {"INSPECT": _LOOKING, "ERRORS": _EDITING[2:]}]
    tools = [
        {"PLAY": _PACE + _GAMES + _EXTRAS + _QUIT, "EDIT": _EDITING},
        {"TIME": _TIME, "INSPECT": _LOOKING},
    ]
    columns = [{caption: _explained(game, keys) for caption, keys in column.items()} for column in tools]
    own = game_keys(game, is_brief=False)
    if len(own) > _MOST_HELP_ROWS:
        own = (*own[: _MOST_HELP_ROWS - 1], ("…", f"and {len(own) - _MOST_HELP_ROWS + 1} more"))
    return [{"THIS GAME": own}, *columns] if own else columns


def _help_notes(game: Game) -> list[str]:
    tools = _PACE + _GAMES + _EXTRAS + _LAST + _EDITING + _TIME + _LOOKING
    taken = ", ".join(key for key, _ in tools if is_taken(game, key))
    return [f"The game's own inputs come first: {taken}. Pause to use them as tools."] if taken else []


def _column_size(canvas: "Canvas", column: dict[str, Keys]) -> tuple[float, float]:
    """The widths for its caps and for its deeds."""
    rows = [row for keys in column.values() for row in keys]
    caps = max(_cap_width(canvas, key) for key, _ in rows)
    return caps + 14, max(canvas.measure(deed, theme.HINT) for _, deed in rows) + 32


def _cap_width(canvas: "Canvas", key: str) -> float:
    return canvas.measure(key, theme.KEY) + 2 * _CAP_PADDING


def _draw_cap(canvas: "Canvas", key: str, x: float, y: float, opacity: float) -> float:
    width = _cap_width(canvas, key)
    canvas.panel((x, y - 10, width, 20), faded(NIGHT, 0.5 * opacity), faded(MUTED, 0.5 * opacity), 5)
    canvas.write(key, x + _CAP_PADDING, y, theme.KEY, faded(INK, opacity))
    return width
