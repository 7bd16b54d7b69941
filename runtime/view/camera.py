"""Where the world's view lands in the window."""

from typing import NamedTuple

# The canvas is at least this large in its own units, and as large as that lets the text be.
LEAST_CANVAS = (1100, 720)


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    def toward(self, other: "Box", share: float) -> "Box":
        return Box(*(start + (end - start) * share for start, end in zip(self, other, strict=True)))


def letterbox(view: Box, width: int, height: int) -> tuple[int, int, int, int]:
    """The largest centred rectangle of pixels with the view's proportions: left, bottom, width, height."""
    scale = min(width / view.width, height / view.height)
    inner_width, inner_height = max(1, round(view.width * scale)), max(1, round(view.height * scale))
    return (width - inner_width) // 2, (height - inner_height) // 2, inner_width, inner_height


def world_point(view: Box, width: int, height: int, x: float, y: float) -> tuple[float, float]:
    """What is under a point of a window of this size."""
    left, bottom, across, up = letterbox(view, width, height)
    return view.left + (x - left) / across * view.width, view.bottom + (y - bottom) / up * view.height


def type_scale(width: int, height: int) -> float:
    """How many of a window's pixels make one unit of text and panels."""
    return min(width / LEAST_CANVAS[0], height / LEAST_CANVAS[1])
