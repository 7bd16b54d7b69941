"""Beams and trails, as rows for the shader `streaks`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ...dsl.words import TICKS_PER_SECOND
from ..displays import Display
from ..machine.enums import Role
from .colors import color_of
from .marks import drawn_places

STREAK_INPUTS = (
    4,
    4,
    4,
    2,
)  # two ends; each one's radius and opacity; color, and 1 for a beam; the point before
MOST_STRETCHES = 8192

_FARTHEST = 1e5  # past this a place is no use to a float32
_TRAIL_OPACITY = 0.7
_SLOWEST_JUMP = 2  # units in one tick
# A stretch of trail: its ends, when the actor was at each, its radius, how long it lasts, its color,
# and where the stretch before it began.
_PLACES, _TIMES, _RADIUS, _SECONDS, _COLOR = slice(0, 4), slice(4, 6), slice(6, 7), slice(7, 8), slice(8, 11)
_BEFORE = slice(11, 13)


def beams(
    displays: Iterable[Display], sprites: np.ndarray, blend: float, opacity: float
) -> NDArray[np.float32]:
    listed = [
        (
            *shown["from"],
            *shown["to"],
            *(max(shown["width"], 0) / 2, min(max(shown["opacity"], 0), 1) * opacity) * 2,
            *color_of(shown["color"]),
            *shown["to"],  # a point ahead bends nothing
        )
        for verb, _, shown in displays
        if verb == "beam"
    ]
    rows = np.clip(listed, -_FARTHEST, _FARTHEST).astype(np.float32).reshape(-1, sum(STREAK_INPUTS))
    if len(rows):
        # An end that is on an actor is drawn with it, between two ticks.
        actors = sprites[sprites["role"] != Role.BULLET]
        places = zip(actors["x"].tolist(), actors["y"].tolist(), strict=True)
        drawn = dict(zip(places, np.transpose(drawn_places(actors, blend)).tolist(), strict=True))
        ends = [drawn.get((x, y), (x, y)) for x, y in rows[:, :4].reshape(-1, 2).tolist()]
        rows[:, :4] = np.reshape(ends, (-1, 4))
    return rows


class Trails:
    """Gathered from the frames as they are drawn."""

    def __init__(self) -> None:
        self._stretches = np.zeros((0, _BEFORE.stop))
        self._last_places: dict[float, tuple[float, ...]] = {}  # by id: the last two, newest first
        self._last_time = 0.0

    def extend(self, sprites: np.ndarray, blend: float, time: float) -> None:
        if time <= self._last_time:
            return
        leaving = sprites[sprites["trail"] > 0]
        x, y = (part.tolist() for part in drawn_places(leaving, blend))
        places = dict(zip(leaving["id"].tolist(), zip(x, y, strict=True), strict=True))
        lasts = {id: self._last_places.get(id, place * 2) for id, place in places.items()}
        if places:
            starts, befores = np.hsplit(np.array(list(lasts.values())), 2)
            times = np.tile((self._last_time, time), (len(starts), 1))
            looks = (leaving[name] for name in ("size", "trail", "red", "green", "blue"))
            stretches = np.column_stack([starts, x, y, times, *looks, befores])
            # A jump is no part of the path: it is far longer than the actor's stride would make it.
            stride = np.hypot(leaving["x"] - leaving["previous_x"], leaving["y"] - leaving["previous_y"])
            longest = (
                _SLOWEST_JUMP
                + np.where(stride < _SLOWEST_JUMP, stride, 0)
                * (time - self._last_time)
                * 1.5
                * TICKS_PER_SECOND
            )
            length = np.hypot(starts[:, 0] - x, starts[:, 1] - y)
            joined = stretches[(length > 0) & (length < longest)]
            self._stretches = np.concatenate([self._stretches, joined])[-MOST_STRETCHES:]
        self._last_places = {id: place + lasts[id][:2] for id, place in places.items()}
        self._last_time = time

    def rows(self, time: float) -> NDArray[np.float32]:
        left = np.clip(1 - (time - self._stretches[:, _TIMES]) / self._stretches[:, _SECONDS], 0, 1)
        is_showing = left[:, 1] > 0
        self._stretches = stretches = self._stretches[is_showing]
        left = left[is_showing]
        forms = np.dstack([stretches[:, _RADIUS] * (0.2 + 0.7 * left), left * _TRAIL_OPACITY]).reshape(-1, 4)
        columns = [
            stretches[:, _PLACES],
            forms,
            stretches[:, _COLOR],
            np.zeros(len(left)),
            stretches[:, _BEFORE],
        ]
        return np.column_stack(columns).astype(np.float32)
