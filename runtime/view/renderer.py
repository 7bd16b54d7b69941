"""One whole frame of a session. It needs a GL context, and no event loop."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.math import Mat4
from pyglet.window import BaseWindow

from .camera import Box, letterbox, type_scale
from .canvas import Canvas
from .cards import draw_cards
from .game import Game
from .hud import draw_hud
from .inspector import Inspector
from .keys import draw_help
from .lore import Bestiary, Tooltip
from .marks import NO_MARKS, Marks
from .overlays import draw_bad_pictures, draw_faults, draw_problem, draw_screen, draw_task, draw_toast
from .results import draw_results
from .scene import Scene
from .session import Session
from .timeline import Timeline


class Renderer:
    def __init__(self, surface: BaseWindow) -> None:
        """`surface` owns the context and the pixels. It may be hidden or headless."""
        self._surface = surface
        self._scene = Scene()
        self._layers = tuple(Canvas() for _ in range(5))
        self._tooltip, self._bestiary = Tooltip(), Bestiary()
        self.inspector = Inspector()
        self.timeline = Timeline()

    @property
    def width(self) -> float:
        """In the units of the text and panels."""
        return self._layers[0].width

    def draw(self, session: Session) -> None:
        # In real pixels throughout, which on a dense screen are more than the window's size.
        width, height = self._surface.get_framebuffer_size()
        if width < 1 or height < 1:
            return
        self._clear()
        game = session.game
        if game and not game.shows_bestiary:
            under = self.inspector.marks_under(game, is_scrubbing=self.timeline.is_dragged)
            self._draw_world(game, under, self.inspector.marks_over(game))
        self._begin_layers()
        figures = self._bestiary.draw(self._layers[0], game) if game and game.shows_bestiary else []
        self._write(session)
        bottom, *others = self._layers
        bottom.finish()
        box = Box(0, 0, bottom.width, bottom.height)
        for entry, sprites in figures:
            self._scene.actors.draw(sprites, entry.program, box, bottom.width / width, 1, 0)
        for layer in others:
            layer.finish()

    def draw_without_tools(self, game: Game, under: Marks) -> None:
        """The world, the HUD and the results, with these marks under the actors."""
        self._clear()
        self._draw_world(game, under, NO_MARKS)
        self._begin_layers()
        hud, screens, *_ = self._layers
        draw_hud(hud, game, None, has_tools=False)
        if game.sim.outcome:
            draw_results(screens, game, has_keys=False)
        hud.finish()
        screens.finish()

    @staticmethod
    def _clear() -> None:
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def _draw_world(self, game: Game, under: Marks, over: Marks) -> None:
        width, height = self._surface.get_framebuffer_size()
        field = letterbox(game.view, width, height)
        gl.glViewport(*field)
        self._scene.draw(game, field, type_scale(width, height), under, over)

    def _begin_layers(self) -> None:
        width, height = self._surface.get_framebuffer_size()
        gl.glViewport(0, 0, width, height)
        self._surface.projection = Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
        for layer in self._layers:
            layer.begin(width, height)

    def _write(self, session: Session) -> None:
        hud, screens, cards, news, topmost = self._layers
        game = session.game
        if game and not game.shows_bestiary:
            self.timeline.draw(hud, game)
            below_hud = draw_hud(hud, game, None if session.is_recording else session.mode)
            draw_screen(screens, game)
            if not game.sim.outcome and not game.sim.question:
                self._tooltip.draw(screens, game)
            draw_cards(cards, game, self.inspector, below_hud[self.inspector.on_right])
        if session.problem and session.show_problem:
            draw_problem(news, session.problem, is_playing=game is not None)
        elif game and game.sim.faults and game.show_faults:
            draw_faults(news, game)
        elif game and self._scene.actors.problems and game.show_faults:
            draw_bad_pictures(news, self._scene.actors.problems)
        draw_toast(news, session.toast)
        if game and self.inspector.shows["help"]:
            draw_help(topmost, game)
        elif session.task:
            draw_task(topmost, session.task)

    def picture(self) -> NDArray[np.uint8]:
        """What `draw` drew, indexed by row from the top, column, and red, green or blue."""
        width, height = self._surface.get_framebuffer_size()
        pixels = np.empty((height, width, 4), np.uint8)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3]

    @property
    def bad_pictures(self) -> list[str]:
        """What is wrong with each of the script's images that could not be drawn."""
        return list(self._scene.actors.problems)

    @property
    def texts(self) -> list[str]:
        """Every line of text in the last frame."""
        return [text for layer in self._layers for text in layer.texts]
