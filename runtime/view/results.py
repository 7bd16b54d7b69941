"""The screen at the outcome: who played, how long, and the script's own results."""

import re
from math import ceil
from typing import TYPE_CHECKING

from . import theme
from .cast import characters
from .colors import Color, faded
from .game import Game
from .keys import draw_keys, ending_keys
from .theme import DANGER, GOOD, INK, MUTED, NIGHT
from .wording import as_clock, as_name, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

_MOST_COLUMNS, _MOST_ROWS = 6, 4
_ROW_PITCH, _NARROWEST, _GAP = 62, 150, 36
_LONGEST_LABEL = 22


def result_figures(game: Game) -> dict[str, str]:
    """By caption. A script's result with the same label takes the place of one of the window's."""
    figures = {"CHARACTER": ", ".join(map(as_name, characters(game)))}
    figures |= {"TIME": as_clock(game.sim.time), "KILLS": f"{game.sim.kills:,}"}
    figures |= {
        one_line(label.upper(), _LONGEST_LABEL): _grouped(value)
        for label, value in game.sim.results().items()
    }
    figures.setdefault("SEED", str(game.seed))
    return {caption: figure for caption, figure in figures.items() if figure}


def _grouped(text: str) -> str:
    """A long whole number with commas, as the HUD has it."""
    return f"{int(text):,}" if re.fullmatch("-?[1-9][0-9]{3,15}", text) else text


def draw_results(canvas: "Canvas", game: Game, has_keys: bool = True) -> None:
    # It waits a moment, so that the last explosion is seen; no longer in slow motion.
    waited = (game.time - game.sim.time) / min(game.clock.speed, 1)
    opacity = min(1, (waited - 0.4) / 0.5)
    if opacity <= 0:
        return

    def shown(color: Color, strength: float = 1) -> Color:
        return faded(color, opacity * strength)

    figures = list(result_figures(game).items())[: _MOST_COLUMNS * _MOST_ROWS]
    rows = ceil(len(figures) / _MOST_COLUMNS)
    columns = ceil(len(figures) / rows)
    headline, color = ("VICTORY", GOOD) if game.sim.outcome == "victory" else ("DEFEAT", DANGER)
    height = (238 if has_keys else 178) + rows * _ROW_PITCH
    x, bottom = canvas.width / 2, (canvas.height - height) / 2
    canvas.panel((0, bottom, canvas.width + 1, height), shown(NIGHT, 0.88))
    for edge in (bottom, bottom + height - 2):
        canvas.panel((x - opacity * x, edge, opacity * canvas.width + 1, 2), shown(color, 0.8))
    canvas.write(headline, x, bottom + height - 80, theme.HEADLINE, shown(color), "center")
    for row in range(rows):
        y = bottom + height - 160 - row * _ROW_PITCH
        _draw_row(canvas, figures[row * columns : (row + 1) * columns], y, opacity)
    if has_keys:
        draw_keys(canvas, ending_keys(game), bottom + 48, opacity)


def _draw_row(canvas: "Canvas", figures: list[tuple[str, str]], y: float, opacity: float) -> None:
    room = 1.5 * (canvas.width - 100) / len(figures) - _GAP
    cells = [(caption, "".join(canvas.wrap(figure, theme.FIGURE, room, 1))) for caption, figure in figures]
    widths = [
        max(
            _NARROWEST,
            canvas.measure(caption, theme.CAPTION) + _GAP,
            canvas.measure(text, theme.FIGURE) + _GAP,
        )
        for caption, text in cells
    ]
    x = (canvas.width - sum(widths)) / 2
    for (caption, text), width in zip(cells, widths, strict=True):
        canvas.write(caption, x + width / 2, y, theme.CAPTION, faded(MUTED, opacity), "center")
        canvas.write(text, x + width / 2, y - 25, theme.FIGURE, faded(INK, opacity), "center")
        x += width
