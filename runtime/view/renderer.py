"""One whole frame of a game. It needs a GL context, and no event loop."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.math import Mat4
from pyglet.window import BaseWindow

from .camera import letterbox
from .canvas import Canvas
from .game import Game
from .hud import draw_hud
from .overlays import draw_errors, draw_screen
from .scene import Scene


class Renderer:
    def __init__(self, surface: BaseWindow) -> None:
        """`surface` owns the context and the pixels. It may be hidden or headless."""
        self._surface = surface
        self._scene = Scene()
        self._layers = self._hud, self._screens, self._errors = Canvas(), Canvas(), Canvas()

    def draw(self, game: Game) -> None:
        # In real pixels throughout, which on a dense screen are more than the window's size.
        width, height = self._surface.get_framebuffer_size()
        if width < 1 or height < 1:
            return
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        field = letterbox(game.view, width, height)
        gl.glViewport(*field)
        self._scene.draw(game, pixels_high=field[3])

        gl.glViewport(0, 0, width, height)
        self._surface.projection = Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
        for layer in self._layers:
            layer.begin(width, height)
        draw_hud(self._hud, game)
        draw_screen(self._screens, game)
        if game.sim.faults and game.show_faults:
            draw_errors(self._errors, game.sim.faults)
        for layer in self._layers:
            layer.finish()

    def picture(self) -> NDArray[np.uint8]:
        """What `draw` drew, indexed by row from the top, column, and red, green or blue."""
        width, height = self._surface.get_framebuffer_size()
        pixels = np.empty((height, width, 4), np.uint8)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3]

    @property
    def texts(self) -> list[str]:
        """Every line of text in the last frame."""
        return [text for layer in self._layers for text in layer.texts]
