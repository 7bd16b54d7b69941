"""What is written over a game in play: health, figures, the encounter's name, the log and the keys."""

from math import ceil, isfinite
from typing import TYPE_CHECKING

from . import theme
from .colors import Color, faded
from .echoes import LOG_SECONDS
from .game import Game
from .keys import draw_keys, strip_keys
from .theme import ACCENT, DANGER, GOOD, INK, MUTED, NIGHT, WARNING
from .wording import as_clock, as_words, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

MARGIN = 24
BANNER_SECONDS = 2.4

_BAR_WIDTH = 220
_MOST_SEGMENTS = 20
_MOST_BARS = 4
_LONGEST_NAME = 28
_LONGEST_LOG = 90


def draw_hud(canvas: "Canvas", game: Game, mode: str | None) -> None:
    """`mode` is that of reloads, if there can be any."""
    _draw_health(canvas, game)
    _draw_figures(canvas, game, mode)
    if game.sim.outcome is not None:
        return
    if (routine := game.routine) not in (None, "main"):
        canvas.write(
            _title(routine), canvas.width / 2, canvas.height - MARGIN - 4, theme.HEADING, INK, "center"
        )
    if game.loop:
        canvas.write("LOOPING", canvas.width / 2, canvas.height - MARGIN - 26, theme.CAPTION, GOOD, "center")
    if not game.clock.paused:  # it would never fade
        _draw_banner(canvas, game)
    _draw_log(canvas, game)
    draw_keys(canvas, strip_keys(game), MARGIN, 0.8)


def _title(name: str) -> str:
    return one_line(as_words(name).upper(), _LONGEST_NAME)


def _fade(age: float, seconds: float) -> float:
    """Quickly in, slowly out."""
    return max(0, min(1, age / 0.2, (seconds - age) / 0.6))


def _draw_health(canvas: "Canvas", game: Game) -> None:
    y = canvas.height - MARGIN - 4
    canvas.write("HEALTH" if game.player == "human" else "BOT'S HEALTH", MARGIN, y, theme.CAPTION, MUTED)
    for health, most in game.player_health()[:_MOST_BARS] or [(0, 1)]:
        y -= 23
        share = health / most if health < most else 1
        color = ACCENT if share > 0.5 else WARNING if share > 0.25 else DANGER
        _draw_bar(canvas, y, share, int(most) if most <= _MOST_SEGMENTS and most % 1 == 0 else 1, color)
        figure = f"{ceil(health):,}" if isfinite(health) else "∞"
        canvas.write(figure, MARGIN + _BAR_WIDTH + 8, y, theme.FIGURE, INK)


def _draw_bar(canvas: "Canvas", y: float, share: float, segments: int, color: Color) -> None:
    segments = max(segments, 1)
    pitch = _BAR_WIDTH / segments
    for segment in range(segments):
        left, width = MARGIN + segment * pitch, pitch - 3
        canvas.panel((left, y - 6, width, 12), faded(NIGHT, 0.6), faded(MUTED, 0.35), 3)
        filled = min(1, share * segments - segment)
        if filled > 1e-6:
            canvas.panel((left, y - 6, max(width * filled, 2), 12), color, faded(INK, 0.4), 3)


def _draw_figures(canvas: "Canvas", game: Game, mode: str | None) -> None:
    speed = game.clock.speed
    figures = [
        ("SPEED", f"{speed:g}\N{MULTIPLICATION SIGN}", INK if speed == 1 else WARNING),
        ("TIME", as_clock(game.sim.time), INK),
        ("KILLS", f"{game.sim.kills:,}", INK),
    ]
    if game.sim.lives is not None:
        figures.append(("LIVES", f"{game.sim.lives:g}", INK))
    if mode:
        figures.append(("RELOAD", mode, ACCENT if mode == "live" else WARNING))
    x, y = canvas.width - MARGIN, canvas.height - MARGIN - 4
    for caption, figure, color in figures:
        canvas.write(caption, x, y, theme.CAPTION, MUTED, "right")
        x -= max(84, canvas.write(figure, x, y - 23, theme.FIGURE, color, "right") + 16)


def _draw_banner(canvas: "Canvas", game: Game) -> None:
    banner = game.echoes.banner
    if banner is None:
        return
    age = game.time - banner.time
    opacity = _fade(age, BANNER_SECONDS)
    if not opacity:
        return
    x, y = canvas.width / 2, canvas.height * 0.76
    canvas.write(banner.form.upper(), x, y + 34, theme.CAPTION, faded(ACCENT, opacity), "center")
    width = canvas.write(_title(banner.name), x, y, theme.TITLE, faded(INK, opacity), "center")
    rule = (width + 60) * (1 - (1 - min(1, age / 0.7)) ** 3)
    canvas.panel((x - rule / 2, y - 29, rule, 2), faded(ACCENT, 0.8 * opacity))


def _draw_log(canvas: "Canvas", game: Game) -> None:
    for row, note in enumerate(reversed(game.echoes.log)):
        age = game.time - note.time
        if age < LOG_SECONDS:
            # No fading in, or a script that logs on every tick would never be read.
            opacity = _fade(max(age, 1), LOG_SECONDS)
            y = MARGIN + 86 + row * 26
            canvas.panel((MARGIN, y - 9, 3, 18), faded(ACCENT, opacity))
            canvas.write(one_line(note.text, _LONGEST_LOG), MARGIN + 12, y, theme.BODY, faded(INK, opacity))
