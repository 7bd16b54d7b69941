"""What covers the game: the pause, a choice, the results, a script's errors, and news of reloads."""

from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from ...dsl.diagnostics import ScriptError
from . import theme
from .choices import draw_choice
from .colors import faded
from .game import Game
from .results import draw_results
from .session import Toast
from .tasks import Task
from .theme import ACCENT, DANGER, GOOD, INK, MARGIN, MUTED, NIGHT
from .wording import as_error, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

TOAST_SECONDS = 5

_QUICK_TASK = 0.15  # seconds; one that is over by then would only flicker
_LONGEST_TOAST_LINE = 72
_MOST_ERROR_LINES = 14
_LONGEST_ERROR_LINE = 116


def draw_screen(canvas: "Canvas", game: Game) -> None:
    if game.shows_outcome:
        draw_results(canvas, game)
    elif (question := game.sim.question) and not game.clock.paused:
        draw_choice(canvas, question, game.highlighted)


def draw_toast(canvas: "Canvas", toast: Toast) -> None:
    opacity = min(1, (toast.shown_at + TOAST_SECONDS - perf_counter()) / 0.5)
    if opacity <= 0:
        return
    title, lines = toast.title.upper(), [one_line(line, _LONGEST_TOAST_LINE) for line in toast.lines]
    padding, pitch, bottom = 14, 19, 104
    widths = [canvas.measure(title, theme.CAPTION), *(canvas.measure(line, theme.HINT) for line in lines)]
    width, height = max(widths) + 2 * padding, (len(lines) + 1) * pitch + 1.4 * padding
    left = (canvas.width - width) / 2
    canvas.panel((left, bottom, width, height), faded(NIGHT, 0.88 * opacity), faded(GOOD, 0.8 * opacity), 8)
    x, y = left + padding, bottom + height - padding - 4
    canvas.write(title, x, y, theme.CAPTION, faded(GOOD, opacity))
    for row, line in enumerate(lines, 1):
        canvas.write(line, x, y - row * pitch, theme.HINT, faded(INK, opacity))


def draw_task(canvas: "Canvas", task: Task) -> None:
    if perf_counter() - task.began_at < _QUICK_TASK:
        return
    x, y = canvas.width / 2, canvas.height / 2
    canvas.panel((x - 150, y - 34, 300, 68), faded(NIGHT, 0.9), faded(ACCENT, 0.7), 8)
    canvas.write(task.title.upper(), x, y + 12, theme.HEADING, INK, "center")
    canvas.panel((x - 126, y - 17, 252, 6), faded(MUTED, 0.3), rounding=3)
    canvas.panel((x - 126, y - 17, max(6, 252 * task.progress), 6), ACCENT, rounding=3)


def draw_faults(canvas: "Canvas", game: Game) -> None:
    """The newest run-time error; in a test the first, which is the one that failed it."""
    faults = game.sim.faults
    if game.has_failed_test:
        fault, advice = faults[0], "The test failed. [ goes back a second. E hides this."
    elif game.clock.paused:
        fault, advice = faults[-1], "P goes on. E hides this."
    else:
        fault, advice = faults[-1], "The game goes on. E hides this."
    _draw_error(canvas, fault.render(), len(faults) - 1, advice)


def draw_bad_pictures(canvas: "Canvas", problems: Sequence[str]) -> None:
    text = "\n".join(f"error: {problem}" for problem in problems)
    _draw_error(canvas, text, 0, "Export it as PNG again. Its shape stands in until then. E hides this.")


def draw_problem(canvas: "Canvas", problem: Exception, is_playing: bool) -> None:
    """What is wrong with the latest save: the first of its mistakes."""
    advice = (
        "The last good script plays on. E hides this." if is_playing else "Save a fix, and the game starts."
    )
    if isinstance(problem, ScriptError):
        _draw_error(canvas, problem.diagnostics[0].render(), len(problem.diagnostics) - 1, advice)
    else:
        _draw_error(canvas, as_error(problem), 0, advice)


def _draw_error(canvas: "Canvas", text: str, others: int, advice: str) -> None:
    """As the terminal shows it."""
    lines = [one_line(line, _LONGEST_ERROR_LINE) for line in text.splitlines()[:_MOST_ERROR_LINES]]
    footer = f"{others} more in the terminal. {advice}" if others else advice
    padding, pitch = 16, 19
    width = max(canvas.measure(footer, theme.HINT), *(canvas.measure(line, theme.CODE) for line in lines))
    height = (len(lines) + 1.4) * pitch + 2 * padding
    top = canvas.height - 112
    canvas.panel((MARGIN, top - height, width + 2 * padding, height), faded(NIGHT, 0.94), DANGER, 8)
    x, y = MARGIN + padding, top - padding - pitch / 2
    for row, line in enumerate(lines):
        canvas.write(line, x, y - row * pitch, theme.CODE, INK if row else DANGER)
    canvas.write(footer, x, y - (len(lines) + 0.4) * pitch, theme.HINT, MUTED)
