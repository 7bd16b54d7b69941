"""The cards of a `choose`, and which of them is under the mouse."""

from math import ceil
from typing import TYPE_CHECKING

from ..displays import Question
from . import theme
from .camera import Box, type_scale
from .colors import faded
from .keys import draw_keys
from .theme import ACCENT, INK, MUTED, NIGHT, SLATE, WARNING
from .wording import one_line

if TYPE_CHECKING:
    from .canvas import Canvas

_MOST_IN_ROW = 5
_WIDEST, _GAP, _PADDING = 260, 18, 18
_LONGEST_TITLE = 36
_LONGEST_NAME = 40
_KEYS = (("Number / Click", "choose"), ("Arrows", "select"), ("Enter", "confirm"))


def option_boxes(count: int, width: float, height: float) -> list[Box]:
    """On a canvas of this size."""
    rows = ceil(count / _MOST_IN_ROW)
    columns = ceil(count / rows)
    across, up = min(_WIDEST, (width - 60) / columns - _GAP), 190 if rows == 1 else 400 / rows - _GAP
    top = (height + rows * (up + _GAP) - _GAP) / 2 - 10
    boxes = []
    for option in range(count):
        row, column = divmod(option, columns)
        left = (width - min(columns, count - row * columns) * (across + _GAP) + _GAP) / 2
        boxes.append(Box(left + column * (across + _GAP), top - up - row * (up + _GAP), across, up))
    return boxes


def option_at(count: int, width: int, height: int, x: float, y: float) -> int | None:
    """Which of `count` cards is under a point of a window of this size."""
    scale = type_scale(max(width, 1), max(height, 1))
    for option, box in enumerate(option_boxes(count, width / scale, height / scale)):
        if 0 <= x / scale - box.left <= box.width and 0 <= y / scale - box.bottom <= box.height:
            return option
    return None


def draw_choice(canvas: "Canvas", question: Question, highlighted: int | None) -> None:
    boxes = option_boxes(len(question.options), canvas.width, canvas.height)
    x, top = canvas.width / 2, boxes[0].bottom + boxes[0].height
    canvas.panel((-2, -2, canvas.width + 4, canvas.height + 4), faded(NIGHT, 0.62))
    canvas.write(one_line(question.title.upper(), _LONGEST_TITLE), x, top + 62, theme.TITLE, INK, "center")
    if question.waiting:
        canvas.write(f"{question.waiting:,} MORE TO COME", x, top + 26, theme.CAPTION, WARNING, "center")
    for option, (text, box) in enumerate(zip(question.options, boxes, strict=True)):
        _draw_card(canvas, option + 1, text, box, option == highlighted)
    draw_keys(canvas, _KEYS, boxes[-1].bottom - 36)


def _draw_card(canvas: "Canvas", number: int, text: str, box: Box, is_highlighted: bool) -> None:
    """`Name: what it does` is set as a heading and a body."""
    color = ACCENT if is_highlighted else MUTED
    if is_highlighted:
        halo = (box.left - 5, box.bottom - 5, box.width + 10, box.height + 10)
        canvas.panel(halo, faded(ACCENT, 0.25), rounding=17)
    canvas.panel(box, SLATE, faded(color, 1 if is_highlighted else 0.45), 12)
    x, y, room = box.left + box.width / 2, box.bottom + box.height - 32, box.width - 2 * _PADDING
    canvas.panel((x - 15, y - 15, 30, 30), ACCENT if is_highlighted else NIGHT, faded(color, 0.6), 15)
    canvas.write(str(number), x, y, theme.NAME, NIGHT if is_highlighted else INK, "center")

    name, colon, rest = text.partition(": ")
    if len(name) > _LONGEST_NAME:
        name, rest = "", name + colon + rest
    y -= 20
    for line in canvas.wrap(name, theme.FIGURE, room, 2):
        y -= 26
        canvas.write(line, x, y, theme.FIGURE, ACCENT if is_highlighted else INK, "center")
    y -= 10
    for line in canvas.wrap(rest[:1].upper() + rest[1:], theme.BODY, room, int(y - box.bottom - 16) // 22):
        y -= 22
        canvas.write(line, x, y, theme.BODY, faded(INK, 0.8), "center")
