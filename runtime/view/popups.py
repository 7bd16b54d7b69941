"""Floating numbers and words, as instanced glyphs: a label for each would cost a hundred times as much."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from . import theme
from .camera import Box
from .canvas import font_of
from .echoes import POPUP_SECONDS, Popup
from .gpu import Quads

_GLYPH_INPUTS = (4, 4, 2, 4)
_MOST_LAYOUTS = 2048
_RISE, _SWAY = 2.4, 0.7  # in heights of the type

Layout = dict[int, NDArray[np.float32]]  # each glyph's corners on screen and in its atlas, by the atlas's id


class Popups:
    def __init__(self) -> None:
        self._outlines = Quads("glyphs", _GLYPH_INPUTS, quads_per_row=4)
        self._letters = Quads("glyphs", _GLYPH_INPUTS)
        self._scale = 1.0
        self._font = font_of(theme.POPUP, self._scale)  # its atlases live for as long as it does
        self._layouts: dict[str, Layout] = {}

    def draw(self, popups: Sequence[Popup], time: float, view: Box, pixel: float, scale: float) -> None:
        """`scale` is the pixels to a unit of type."""
        if scale != self._scale or len(self._layouts) > _MOST_LAYOUTS:
            self._scale, self._font, self._layouts = scale, font_of(theme.POPUP, scale), {}
        showing = [popup for popup in popups if time < popup.born + POPUP_SECONDS]
        if not showing:
            return
        x, y, red, green, blue, born, sway = np.array([popup[1:] for popup in showing]).T
        progress = np.clip((time - born) / POPUP_SECONDS, 0, 1)
        travel = (1 - (1 - progress) ** 3) * theme.POPUP.size * scale
        x, y = (x - view.left) / pixel + _SWAY * sway * travel, (y - view.bottom) / pixel + _RISE * travel
        heat, opacity = np.maximum(0.8 - 5 * progress, 0.15), np.minimum(3 * (1 - progress), 1)
        tint = (part + (1 - part) * heat for part in (red, green, blue))
        places = np.column_stack([np.round(x), np.round(y), *tint, opacity])

        by_atlas: defaultdict[int, list[tuple[int, np.ndarray]]] = defaultdict(list)
        for owner, popup in enumerate(showing):
            for atlas, glyphs in self._layout(popup.text).items():
                by_atlas[atlas].append((owner, glyphs))
        pixels = (0, 0, view.width / pixel, view.height / pixel)
        for atlas, parts in by_atlas.items():
            owners, glyphs = zip(*parts, strict=True)
            owned = places[np.repeat(owners, [len(each) for each in glyphs])]
            rows = np.hstack([np.concatenate(glyphs), owned]).astype(np.float32)
            gl.glBindTexture(gl.GL_TEXTURE_2D, atlas)
            self._outlines.draw(rows, view=pixels, outline=max(1, round(scale)))
            self._letters.draw(rows, view=pixels, outline=0)

    def _layout(self, text: str) -> Layout:
        if text not in self._layouts:
            glyphs, _ = self._font.get_glyphs(text)
            x, y = (
                -(sum(glyph.advance for glyph in glyphs) // 2),
                -round(0.36 * theme.POPUP.size * self._scale),
            )
            rows: defaultdict[int, list[tuple[float, ...]]] = defaultdict(list)
            for glyph in glyphs:
                corners = np.add(glyph.vertices, (x, y, x, y))
                rows[glyph.id or 0].append((*corners, *glyph.tex_coords[0:2], *glyph.tex_coords[6:8]))
                x += glyph.advance
            self._layouts[text] = {atlas: np.array(each, np.float32) for atlas, each in rows.items()}
        return self._layouts[text]
