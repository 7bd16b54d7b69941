"""A stretch of a game, as the moments to draw and as pictures of them. Game time is the only clock."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

from PIL import Image

from ...dsl.diagnostics import ScriptError
from ...dsl.words import TICKS_PER_SECOND
from . import marks
from .echoes import LOG_SECONDS
from .game import Game

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

# Played and not sought, since the trails behind actors are gathered as they move.
_LEAD_TICKS = LOG_SECONDS * TICKS_PER_SECOND
# Long enough after the outcome for the last explosion to clear, and for the results to be read.
AFTERMATH_TICKS = 3 * TICKS_PER_SECOND


class BadPictureError(ValueError):
    """One of the script's images cannot be drawn."""


class Film:
    """Of a new game. It has at least one frame, and stops soon after the outcome.

    Raises ScriptError if the script has a run-time error before the film is over.
    """

    def __init__(self, game: Game, first_tick: int, ticks: int, fps: int) -> None:
        self._game, self._fps = game, fps
        sim, last_tick = game.sim, first_tick + ticks
        sim.seek(last_tick)
        if sim.faults:
            raise ScriptError(sim.faults)
        self.outcome, self.outcome_tick = sim.outcome, sim.tick
        if sim.outcome:
            last_tick = min(last_tick, sim.tick + AFTERMATH_TICKS)
        self.is_cut_short = last_tick < first_tick + ticks
        self._first_tick = min(first_tick, last_tick)
        self.frame_count = max(1, ceil((last_tick - self._first_tick) * fps / TICKS_PER_SECOND))

    def moments(self) -> Iterator[Game]:
        """The game, as it stands for each frame in turn."""
        game = self._game
        game.seek(self._first_tick - _LEAD_TICKS)
        game.clock.paused = False
        tick = game.sim.tick  # which goes on after the outcome, as the game's does not
        for frame in range(self.frame_count):
            due = self._first_tick + frame * TICKS_PER_SECOND / self._fps
            while tick < due:
                game.clock.blend = 1.0
                game.echoes.trails.extend(game.sim.sprites(), game.blend, game.time)
                game.step()
                tick += 1
            game.clock.blend = 1 - (tick - due)
            yield game

    def pictures(self, surface: "BaseWindow", shows_future: bool) -> Iterator[Image.Image]:
        """`shows_future` adds the trails of a paused game: where everything goes next."""
        from .renderer import Renderer  # it needs a GL context even to be imported

        renderer = Renderer(surface)
        for game in self.moments():
            sim, under = game.sim, marks.NO_MARKS
            if shows_future and not sim.outcome:
                under = marks.trails(marks.foresee(sim), sim.tick, sim.view[3], None)
            renderer.draw_without_tools(game, under)
            if renderer.bad_pictures:
                raise BadPictureError("; ".join(renderer.bad_pictures))
            yield Image.fromarray(renderer.picture())
