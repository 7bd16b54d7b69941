"""What is written over a game in play: health, figures, the encounter's name, the log and the keys."""

from math import ceil, isfinite
from typing import TYPE_CHECKING

from . import theme
from .cast import can_be_hurt, characters
from .colors import Color, faded
from .echoes import BANNER_SECONDS, LOG_SECONDS
from .game import Game
from .gauges import SIDE_WIDTH, draw_gauges
from .keys import draw_keys, strip_keys
from .theme import ACCENT, DANGER, GOOD, INK, MARGIN, MUTED, NIGHT, WARNING
from .wording import as_clock, as_words, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

_BAR_WIDTH = SIDE_WIDTH + 3
_FIGURE_HEIGHT = 54  # with its caption
_MOST_SEGMENTS = 20
_MOST_BARS = 4
_COUNTDOWN_SECONDS = 120  # before the time limit
_LONGEST_NAME = 28
_LONGEST_LOG = 90


def draw_hud(canvas: "Canvas", game: Game, mode: str | None, has_tools: bool = True) -> tuple[float, float]:
    """`mode` is that of reloads, if there can be any. A picture has no tools: no keys, and no play speed.

    Returns where there is room below it, on the left and on the right.
    """
    below_health = _draw_health(canvas, game, has_tools)
    _draw_figures(canvas, game, mode, has_tools)
    below_figures = canvas.height - MARGIN - 4 - _FIGURE_HEIGHT
    if game.shows_outcome:
        return below_health, below_figures
    if (routine := game.routine) not in (None, "main"):
        canvas.write(
            _title(routine), canvas.width / 2, canvas.height - MARGIN - 4, theme.HEADING, INK, "center"
        )
    below_left, below_top, below_right = draw_gauges(canvas, game.displays, below_health, below_figures)
    if game.loop:
        canvas.write("LOOPING", canvas.width / 2, below_top + 4, theme.CAPTION, GOOD, "center")
    if game.clock.paused and has_tools:
        _draw_paused(canvas, game, min(canvas.height - 84, below_top - (30 if game.loop else 10)))
    if not game.clock.paused and not game.sim.question:  # it would never fade
        _draw_banner(canvas, game, min(canvas.height * 0.76, below_top - 44))
    _draw_log(canvas, game)
    if has_tools:
        draw_keys(canvas, strip_keys(game), MARGIN, 0.8)
    return below_left, below_right


def _draw_paused(canvas: "Canvas", game: Game, y: float) -> None:
    """Small, since a designer pauses to look at the game."""
    x = canvas.width / 2
    canvas.panel((x - 72, y - 17, 144, 34), faded(NIGHT, 0.8), WARNING, 17)
    canvas.write("PAUSED", x, y, theme.HEADING, WARNING, "center")
    if game.is_behind:
        canvas.write("under an older script; resuming reloads", x, y - 32, theme.HINT, INK, "center")


def _title(name: str) -> str:
    return one_line(as_words(name).upper(), _LONGEST_NAME)


def _fade(age: float, seconds: float) -> float:
    """Quickly in, slowly out."""
    return max(0, min(1, age / 0.2, (seconds - age) / 0.6))


def _draw_health(canvas: "Canvas", game: Game, has_tools: bool) -> float:
    """Of the players that can be hurt. Returns where there is room below."""
    y, everyone = canvas.height - MARGIN - 4, game.sim.players()
    players = [each for each in everyone if can_be_hurt(game.sim.plan, each["kind"])]
    bars = [(each["kind"], float(each["health"]), float(each["max_health"])) for each in players]
    if not len(everyone):
        bars = [(kind, 0, 1) for kind in characters(game)]
    for seat, (kind, health, most) in enumerate(bars[:_MOST_BARS], 1):
        caption = "BOT'S HEALTH" if has_tools and game.player == "bot" else "HEALTH"
        canvas.write(f"{seat}  {_title(kind)}" if len(bars) > 1 else caption, MARGIN, y, theme.CAPTION, MUTED)
        share = health / most if health < most else 1
        color = ACCENT if share > 0.5 else WARNING if share > 0.25 else DANGER
        figure = f"{ceil(health):,}" if isfinite(health) else "∞"
        width = _BAR_WIDTH + 8 + canvas.write(figure, MARGIN + _BAR_WIDTH + 8, y - 23, theme.FIGURE, INK)
        _draw_shade(canvas, MARGIN, y, width)
        _draw_bar(canvas, y - 23, share, int(most) if most <= _MOST_SEGMENTS and most % 1 == 0 else 1, color)
        y -= _FIGURE_HEIGHT
    return y


def _draw_shade(canvas: "Canvas", left: float, y: float, width: float) -> None:
    """Behind a caption at `y` and its figure, so that they can be read over a crowd."""
    canvas.panel((left - 10, y - 38, width + 20, _FIGURE_HEIGHT - 2), faded(NIGHT, 0.5), rounding=8)


def _draw_bar(canvas: "Canvas", y: float, share: float, segments: int, color: Color) -> None:
    segments = max(segments, 1)
    pitch = _BAR_WIDTH / segments
    for segment in range(segments):
        left, width = MARGIN + segment * pitch, pitch - 3
        canvas.panel((left, y - 6, width, 12), faded(NIGHT, 0.6), faded(MUTED, 0.35), 3)
        filled = min(1, share * segments - segment)
        if filled > 1e-6:
            canvas.panel((left, y - 6, max(width * filled, 2), 12), color, faded(INK, 0.4), 3)


def _draw_figures(canvas: "Canvas", game: Game, mode: str | None, has_tools: bool) -> None:
    speed = game.clock.speed
    left = game.sim.time_left
    is_closing = left is not None and left < _COUNTDOWN_SECONDS
    clock = (
        ("LEFT", as_clock(ceil(left or 0)), WARNING) if is_closing else ("TIME", as_clock(game.sim.time), INK)
    )
    figures = [clock, ("KILLS", f"{game.sim.kills:,}", INK)]
    if has_tools:
        figures.insert(0, ("SPEED", f"{speed:g}\N{MULTIPLICATION SIGN}", INK if speed == 1 else WARNING))
    if game.sim.lives is not None:
        figures.append(("LIVES", f"{game.sim.lives:g}", INK))
    if mode:
        figures.append(("RELOAD", mode, ACCENT if mode == "live" else WARNING))
    x, y = canvas.width - MARGIN, canvas.height - MARGIN - 4
    for caption, figure, color in figures:
        canvas.write(caption, x, y, theme.CAPTION, MUTED, "right")
        x -= max(84, canvas.write(figure, x, y - 23, theme.FIGURE, color, "right") + 16)
    _draw_shade(canvas, x + 16, y, canvas.width - MARGIN - x - 16)


def _draw_banner(canvas: "Canvas", game: Game, y: float) -> None:
    banner = game.echoes.banner
    if banner is None:
        return
    age = game.time - banner.time
    opacity = _fade(age, BANNER_SECONDS)
    if not opacity:
        return
    x, room = canvas.width / 2, canvas.width - 2 * (MARGIN + SIDE_WIDTH)
    canvas.write(banner.form.upper(), x, y + 34, theme.CAPTION, faded(ACCENT, opacity), "center")
    # A few words are a title, and more are a sentence.
    is_title = len(banner.text) <= _LONGEST_NAME
    text, type = (banner.text.upper(), theme.TITLE) if is_title else (banner.text, theme.FIGURE)
    width = 0.0
    for row, line in enumerate(canvas.wrap(text, type, canvas.width if is_title else room, 3)):
        y -= 28 if row else 0
        width = max(width, canvas.write(line, x, y, type, faded(INK, opacity), "center"))
    rule = (width + 60) * (1 - (1 - min(1, age / 0.7)) ** 3)
    canvas.panel((x - rule / 2, y - 29, rule, 2), faded(ACCENT, 0.8 * opacity))


def _draw_log(canvas: "Canvas", game: Game) -> None:
    for row, note in enumerate(reversed(game.echoes.log)):
        age = game.time - note.time
        if age < LOG_SECONDS:
            # No fading in, or a script that logs on every tick would never be read.
            opacity = _fade(max(age, 1), LOG_SECONDS)
            y = MARGIN + 106 + row * 26
            canvas.panel((MARGIN, y - 9, 3, 18), faded(ACCENT, opacity))
            canvas.write(one_line(note.text, _LONGEST_LOG), MARGIN + 12, y, theme.BODY, faded(INK, opacity))
