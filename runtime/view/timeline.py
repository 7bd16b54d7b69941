"""The bar along the bottom: all that has been played, its waves and reloads, and where the game stands."""

from typing import TYPE_CHECKING

from ...dsl.words import TICKS_PER_SECOND
from . import theme
from .colors import Color, faded
from .game import Game, RecordedGame
from .hud import MARGIN
from .theme import ACCENT, GOOD, INK, MUTED, NIGHT, WARNING
from .wording import as_clock, as_moment, as_words, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

_Y = 58
_REACH = 17  # above and below the bar, for the mouse
_INSET = MARGIN + 66  # leaves room for the times
_LEAST_TICKS = 10 * TICKS_PER_SECOND  # so that a young game's bar fills up, and does not just squeeze
_LONGEST_NAME = 22
_MARK_PITCH = 3  # marks closer than this are one


class Timeline:
    """Places are in the canvas's units."""

    def __init__(self) -> None:
        self.is_hovered = False
        self.is_dragged = False

    @staticmethod
    def covers(y: float) -> bool:
        return abs(y - _Y) <= _REACH

    @staticmethod
    def tick_at(game: Game, x: float, width: float) -> int:
        return round((x - _INSET) / (width - 2 * _INSET) * _span(game))

    def draw(self, canvas: "Canvas", game: Game) -> None:
        is_open = self.is_hovered or self.is_dragged or game.clock.paused or game.is_over
        opacity, thickness = (1, 6) if is_open else (0.55, 3)
        scale = (canvas.width - 2 * _INSET) / _span(game)

        def bar(first: int, last: int, color: Color, height: float = thickness) -> None:
            box = (_INSET + first * scale, _Y - height / 2, (last - first) * scale, height)
            canvas.panel(box, faded(color, opacity), rounding=height / 2)

        if is_open:
            box = (MARGIN - 8, 8, canvas.width - 2 * MARGIN + 16, _Y + 26)  # behind the keys too
            canvas.panel(box, faded(NIGHT, 0.72), rounding=8)
            canvas.write(as_moment(game.sim.tick), MARGIN, _Y, theme.KEY, INK)
            canvas.write(
                as_clock(game.end / TICKS_PER_SECOND), canvas.width - MARGIN, _Y, theme.KEY, MUTED, "right"
            )
        if game.loop and (start := game.loop.start(game.sim)) is not None:
            bar(start, game.sim.tick, faded(GOOD, 0.4), thickness + 8)
        bar(0, _span(game), faded(MUTED, 0.2))
        bar(0, game.end, faded(MUTED, 0.5))
        bar(0, game.sim.tick, ACCENT)
        _draw_marks(canvas, game, scale, opacity, is_open)
        radius = 7 if is_open else 4
        knob = (_INSET + game.sim.tick * scale - radius, _Y - radius, 2 * radius, 2 * radius)
        canvas.panel(knob, INK, faded(NIGHT, 0.8), radius)


def _span(game: Game) -> int:
    return max(game.end, 1 if isinstance(game, RecordedGame) else _LEAST_TICKS)


def _draw_marks(canvas: "Canvas", game: Game, scale: float, opacity: float, is_named: bool) -> None:
    spots = {
        (mark.form == "reload", int(mark.tick * scale / _MARK_PITCH)): mark
        for mark in game.sim.history.marks
        if mark.form != "stage"
    }
    free_from = 0.0
    for (is_reload, _), mark in spots.items():
        x = _INSET + mark.tick * scale
        if is_reload:
            canvas.panel((x - 4, _Y - 4, 8, 8), faded(WARNING, opacity), faded(NIGHT, opacity), 2)
            continue
        rise = 24 if is_named and x >= free_from else 7
        canvas.panel((x - 1, _Y - 6, 2, rise + 6), faded(INK, 0.7 * opacity))
        if is_named and x >= free_from:
            name = one_line(as_words(mark.name), _LONGEST_NAME)
            width = canvas.measure(name, theme.HINT)
            is_last = x + 6 + width > canvas.width - MARGIN
            if not is_last or x - 6 - width >= free_from:
                canvas.write(name, x - 6 - width if is_last else x + 6, _Y + 19, theme.HINT, MUTED)
            free_from = x + width + 14
