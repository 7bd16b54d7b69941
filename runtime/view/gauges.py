"""The values and bars that a script keeps on the HUD with `show`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..displays import Display
from . import theme
from .colors import Color, color_of, faded
from .theme import INK, MARGIN, MUTED, NIGHT
from .wording import as_figure, one_line

if TYPE_CHECKING:
    from .canvas import Canvas

SIDE_WIDTH = 217

_TOP_WIDTH, _BOTTOM_BAR_WIDTH = 400, 190
_LONGEST_LABEL, _LONGEST_VALUE = 80, 40
_LOWEST = 220  # a column stops here, above the log
_BOTTOM_Y, _CHIP_HEIGHT, _CHIP_PADDING, _CHIP_GAP = 94, 32, 12, 8
_MOST_BOTTOM_ROWS = 3


class Gauge(NamedTuple):
    label: str
    value: str
    share: float | None  # of a bar
    color: Color


def gauges_at(place: str, displays: Iterable[Display]) -> list[Gauge]:
    found = []
    for verb, _, shown in displays:
        if verb != "show" or shown["place"] != place:
            continue
        number, full, share = shown["number"], shown["of"], None
        value = one_line(shown["value"] or "", _LONGEST_VALUE) if number is None else as_figure(number)
        if number is not None and full is not None:
            share = min(max(number / full, 0), 1) if full > 0 else 0
            # A bar that is full at 1 is a share, and says all that there is to say.
            value = "" if full == 1 else f"{as_figure(max(number, 0))} / {as_figure(full)}"
        label = one_line(shown["label"] or "", _LONGEST_LABEL)
        if label or value or share is not None:
            found.append(Gauge(label, value, share, color_of(shown["color"])))
    return found


def draw_gauges(
    canvas: "Canvas", displays: Sequence[Display], left_top: float, right_top: float
) -> tuple[float, float, float]:
    """The columns at the sides begin at these heights. Returns where the left, the top and the right one end."""
    below_left = _draw_side(canvas, gauges_at("left", displays), left_top, "left")
    below_right = _draw_side(canvas, gauges_at("right", displays), right_top, "right")
    _draw_bottom(canvas, gauges_at("bottom", displays))
    y, left = canvas.height - MARGIN - 32, (canvas.width - _TOP_WIDTH) / 2
    for gauge in gauges_at("top", displays):
        if y < canvas.height / 2:
            break
        if gauge.share is None:
            _draw_chip(canvas, gauge, (canvas.width - _chip_width(canvas, gauge)) / 2, y - 2, 26)
            y -= 30
        else:
            _draw_barred(canvas, gauge, left, y - 9, _TOP_WIDTH, 40)
            y -= 44
    return below_left, y, below_right


def _draw_side(canvas: "Canvas", gauges: Sequence[Gauge], y: float, side: str) -> float:
    for gauge in gauges:
        if y < _LOWEST:
            break
        width = _chip_width(canvas, gauge) if gauge.share is None else SIDE_WIDTH
        left = MARGIN if side == "left" else canvas.width - MARGIN - width
        if gauge.share is None:
            _draw_chip(canvas, gauge, left, y - 2, 26)
            y -= 30
        else:
            _draw_barred(canvas, gauge, left, y - 7, width, 36)
            y -= 40
    return y


def _draw_bottom(canvas: "Canvas", gauges: Sequence[Gauge]) -> None:
    """Side by side, in as many centred rows as they need."""
    rows: list[list[tuple[Gauge, float]]] = []
    room = 0.0
    for gauge in gauges:
        width = _chip_width(canvas, gauge)
        width = width if gauge.share is None else max(width, _BOTTOM_BAR_WIDTH)
        if width > room:
            rows.append([])
            room = canvas.width - 2 * MARGIN
        rows[-1].append((gauge, width))
        room -= width + _CHIP_GAP
    for number, row in enumerate(reversed(rows[:_MOST_BOTTOM_ROWS])):
        y = _BOTTOM_Y + number * (_CHIP_HEIGHT + _CHIP_GAP)
        x = (canvas.width + _CHIP_GAP - sum(width + _CHIP_GAP for _, width in row)) / 2
        for gauge, width in row:
            if gauge.share is None:
                _draw_chip(canvas, gauge, x, y, _CHIP_HEIGHT)
            else:
                _draw_barred(canvas, gauge, x, y, width, _CHIP_HEIGHT)
            x += width + _CHIP_GAP


def _chip_width(canvas: "Canvas", gauge: Gauge) -> float:
    value = canvas.measure(gauge.value, theme.NAME) + 8 if gauge.value else 0
    return canvas.measure(gauge.label, theme.LABEL) + value + 2 * _CHIP_PADDING


def _draw_plate(canvas: "Canvas", left: float, y: float, width: float, height: float) -> None:
    canvas.panel((left, y - height / 2, width, height), faded(NIGHT, 0.66), faded(MUTED, 0.22), 7)


def _draw_chip(canvas: "Canvas", gauge: Gauge, left: float, y: float, height: float) -> None:
    _draw_plate(canvas, left, y, _chip_width(canvas, gauge), height)
    x = left + _CHIP_PADDING
    x += canvas.write(gauge.label, x, y, theme.LABEL, MUTED if gauge.value else gauge.color)
    if gauge.value:
        canvas.write(gauge.value, x + 8, y, theme.NAME, gauge.color)


def _draw_barred(canvas: "Canvas", gauge: Gauge, left: float, y: float, width: float, height: float) -> None:
    _draw_plate(canvas, left, y, width, height)
    bottom, thickness = y - height / 2 + 5, height / 2 - 11
    left, width, y = left + _CHIP_PADDING, width - 2 * _CHIP_PADDING, y + height / 2 - 11
    room = width - canvas.write(gauge.value, left + width, y, theme.KEY, faded(INK, 0.8), "right")
    for label in canvas.wrap(gauge.label, theme.LABEL, room, 1):
        canvas.write(label, left, y, theme.LABEL, INK)
    canvas.panel((left, bottom, width, thickness), faded(NIGHT, 0.7), faded(MUTED, 0.35), 3)
    if gauge.share:
        canvas.panel((left, bottom, max(width * gauge.share, 2), thickness), gauge.color, faded(INK, 0.3), 3)
