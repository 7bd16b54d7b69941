"""What covers the game: the pause, victory and defeat screens, and a script's errors."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...dsl.diagnostics import Diagnostic
from . import theme
from .colors import Color, faded
from .game import Game
from .hud import MARGIN, draw_keys
from .theme import DANGER, GOOD, INK, MUTED, NIGHT
from .wording import as_clock, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

_END_KEYS = (("N", "new game"), ("R", "retry"), ("Esc", "quit"))
_MOST_ERROR_LINES = 14
_LONGEST_ERROR_LINE = 116


def draw_screen(canvas: "Canvas", game: Game) -> None:
    if game.sim.outcome is not None:
        _draw_ending(canvas, game)
    elif game.clock.paused:
        # Small, since a designer pauses to look at the game.
        x, y = canvas.width / 2, canvas.height - 84
        canvas.panel((x - 72, y - 17, 144, 34), faded(NIGHT, 0.8), theme.WARNING, 17)
        canvas.write("PAUSED", x, y, theme.HEADING, theme.WARNING, "center")


def draw_errors(canvas: "Canvas", errors: Sequence[Diagnostic]) -> None:
    """The newest error, as the terminal shows it."""
    lines = errors[-1].render().splitlines()[:_MOST_ERROR_LINES]
    lines = [one_line(line, _LONGEST_ERROR_LINE) for line in lines]
    others = f"{len(errors) - 1} more in the terminal. " if len(errors) > 1 else ""
    footer = f"{others}The game goes on. E hides this."
    padding, pitch = 16, 19
    width = max(canvas.measure(footer, theme.HINT), *(canvas.measure(line, theme.CODE) for line in lines))
    height = (len(lines) + 1.4) * pitch + 2 * padding
    top = canvas.height - 112
    canvas.panel((MARGIN, top - height, width + 2 * padding, height), faded(NIGHT, 0.86), DANGER, 8)
    x, y = MARGIN + padding, top - padding - pitch / 2
    for row, line in enumerate(lines):
        canvas.write(line, x, y - row * pitch, theme.CODE, INK if row else DANGER)
    canvas.write(footer, x, y - (len(lines) + 0.4) * pitch, theme.HINT, MUTED)


def _draw_ending(canvas: "Canvas", game: Game) -> None:
    # It waits a moment, so that the last explosion is seen; no longer in slow motion.
    waited = (game.time - game.sim.time) / min(game.clock.speed, 1)
    opacity = min(1, (waited - 0.4) / 0.5)
    if opacity <= 0:
        return

    def shown(color: Color, strength: float = 1) -> Color:
        return faded(color, opacity * strength)

    headline, color = ("VICTORY", GOOD) if game.sim.outcome == "victory" else ("DEFEAT", DANGER)
    x, y = canvas.width / 2, canvas.height / 2
    canvas.panel((0, y - 150, canvas.width + 1, 300), shown(NIGHT, 0.88))
    for edge in (y - 150, y + 148):
        canvas.panel((x - opacity * x, edge, opacity * canvas.width + 1, 2), shown(color, 0.8))
    canvas.write(headline, x, y + 70, theme.HEADLINE, shown(color), "center")
    figures = (("TIME", as_clock(game.sim.time)), ("KILLS", f"{game.kills:,}"), ("SEED", str(game.seed)))
    for column, (caption, figure) in enumerate(figures, -1):
        canvas.write(caption, x + column * 150, y - 10, theme.CAPTION, shown(MUTED), "center")
        canvas.write(figure, x + column * 150, y - 35, theme.FIGURE, shown(INK), "center")
    draw_keys(canvas, _END_KEYS, y - 102, opacity)
