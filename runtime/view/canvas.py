"""Text and panels, described afresh each frame and drawn sharp at any size of window."""

from collections import Counter
from functools import cache, lru_cache

import numpy as np
import pyglet
from pyglet.font.base import Font

from .camera import LEAST_CANVAS, type_scale
from .colors import Color
from .gpu import Quads
from .theme import CLEAR, MONOSPACE, SANS, Align, Type
from .wording import wrapped

_SHIFTS = {"left": 0, "center": 0.5, "right": 1}


@lru_cache(32)
def font_of(type: Type, scale: float) -> Font:
    """As a label of this type has it."""
    names, size = list(MONOSPACE if type.monospace else SANS), max(1, round(type.size * scale))
    return pyglet.font.load(names, size, weight="bold" if type.bold else "normal", dpi=72)


@lru_cache(256)
def _wrap(text: str, type: Type, scale: float, room: int, most_lines: int) -> list[str]:
    font = font_of(type, scale)

    @cache
    def width_of(letter: str) -> float:
        return sum(glyph.advance for glyph in font.get_glyphs(letter)[0]) / scale + type.tracking

    return wrapped(text, width_of, room, most_lines)


class Canvas:
    """One layer: its panels, and its text over them. The origin is at the bottom left."""

    def __init__(self) -> None:
        self.width, self.height = map(float, LEAST_CANVAS)
        self._pixels = (0, 0)
        self._scale = 1.0
        self._panel_quads = Quads("panels", (4, 2, 4, 4))
        self._panels: list[tuple[float, ...]] = []
        self._batch = pyglet.graphics.Batch()
        # Laying text out is slow, so a label lives for as long as each frame asks for it again.
        self._labels: dict[tuple[str, Type, int], pyglet.text.Label] = {}
        self._written: Counter[tuple[str, Type]] = Counter()
        self._measured: set[tuple[str, Type]] = set()

    def begin(self, pixels_wide: int, pixels_high: int) -> None:
        self._panels.clear()
        self._written.clear()
        self._measured.clear()
        if self._pixels != (pixels_wide, pixels_high):
            self._pixels = pixels_wide, pixels_high
            self._scale = type_scale(pixels_wide, pixels_high)
            self.width, self.height = pixels_wide / self._scale, pixels_high / self._scale
            self._drop_unused_labels()

    def panel(
        self, box: tuple[float, float, float, float], fill: Color, border: Color = CLEAR, rounding: float = 0
    ) -> None:
        pixels = (round(length * self._scale) for length in box)
        self._panels.append((*pixels, rounding * self._scale, max(1, round(self._scale)), *fill, *border))

    def measure(self, text: str, type: Type) -> float:
        self._measured.add((text, type))
        return self._label(text, type, 0).content_width / self._scale

    def wrap(self, text: str, type: Type, room: float, most_lines: int) -> list[str]:
        return _wrap(text, type, self._scale, int(room), most_lines)

    def write(self, text: str, x: float, y: float, type: Type, color: Color, align: Align = "left") -> float:
        """One line, with its capitals centred on `y`. Returns its width."""
        label = self._label(text, type, self._written[text, type])
        self._written[text, type] += 1
        # pyglet puts the tracking before each letter, the first too.
        left = (x - type.tracking * (1 - _SHIFTS[align])) * self._scale - label.content_width * _SHIFTS[align]
        position = (round(left), round((y - 0.36 * type.size) * self._scale), 0)
        red, green, blue, alpha = (round(255 * part) for part in color)
        if label.position != position:
            label.position = position
        if tuple(label.color) != (red, green, blue, alpha):
            label.color = (red, green, blue, alpha)
        return label.content_width / self._scale

    def finish(self) -> None:
        self._drop_unused_labels()
        self._panel_quads.draw(np.array(self._panels, np.float32), view=(0, 0, *self._pixels))
        self._batch.draw()

    @property
    def texts(self) -> list[str]:
        """What the last frame said."""
        return [text for text, _ in self._written]

    def _label(self, text: str, type: Type, copy: int) -> pyglet.text.Label:
        if (text, type, copy) not in self._labels:
            label = pyglet.text.Label(
                text,
                font_name=list(MONOSPACE if type.monospace else SANS),
                font_size=max(1, round(type.size * self._scale)),
                dpi=72,  # makes a point a pixel
                weight="bold" if type.bold else "normal",
                color=(0, 0, 0, 0),
                batch=self._batch,
            )
            if type.tracking:
                label.set_style("kerning", round(type.tracking * self._scale))
            self._labels[text, type, copy] = label
        return self._labels[text, type, copy]

    def _drop_unused_labels(self) -> None:
        for (text, type, copy), label in list(self._labels.items()):
            if copy < self._written.get((text, type), 0):
                continue
            if copy or (text, type) not in self._measured:
                self._labels.pop((text, type, copy)).delete()
            elif label.color[3]:
                label.color = (0, 0, 0, 0)
