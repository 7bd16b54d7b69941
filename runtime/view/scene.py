"""Draws the world, from the ground up."""

from math import exp, sin

import numpy as np

from .actors import Actors
from .backdrop import Backdrop
from .bloom import Bloom
from .camera import Box
from .effects import PARTICLES_PER_BURST, Style
from .game import Game
from .gpu import Quads
from .marks import MARK_INPUTS, Marks, crosshairs
from .popups import Popups
from .streaks import STREAK_INPUTS, beams

_BURST_INPUTS = (4, 3, 4)  # the columns of `effects.Burst`, as the shader groups them

_HURT_FADE = 7  # per second
_HURT_SHAKE, _WILDEST_SHAKE = 0.008, 0.25  # of the view's height
_ENDING_FADE = 2.5  # per second


class Scene:
    def __init__(self) -> None:
        self.actors = Actors()
        self._backdrop = Backdrop()
        styles = {style.name: style.value for style in Style}
        self._bursts = Quads("bursts", _BURST_INPUTS, styles, quads_per_row=PARTICLES_PER_BURST)
        self._streaks = Quads("streaks", STREAK_INPUTS)
        self._marks = Quads("marks", MARK_INPUTS)
        self._popups = Popups()
        self._bloom = Bloom()

    def draw(
        self, game: Game, field: tuple[int, int, int, int], type_scale: float, under: Marks, over: Marks
    ) -> None:
        """Fills the viewport, which is `field`. The marks go under and over the actors."""
        time, echoes, program = game.time, game.echoes, game.sim.engine.program
        since_tick = time - game.sim.time
        # The world stands still at the outcome, so nothing would ever cut its displays short.
        liveliness = min(max(1 - since_tick * _ENDING_FADE, 0), 1)
        alarm = exp(-_HURT_FADE * max(time - echoes.player_hurt_at, 0))
        view = _shaken(game, alarm * _HURT_SHAKE * game.view.height + liveliness * _amount(game, "shake"))
        pixel = view.height / field[3]
        sprites = game.sim.sprites()

        self._backdrop.draw(program, view, time, pixel, alarm)
        # Under the actors, so that no effect hides a bullet.
        self._bursts.draw(echoes.effects.rows(time), view=view, time=time, pixel=pixel)
        self._marks.draw(under, view=view, pixel=pixel)
        echoes.trails.extend(sprites, game.blend, time)
        streaks = [echoes.trails.rows(time), beams(game.displays, sprites, game.blend, liveliness)]
        self._streaks.draw(np.concatenate(streaks), view=view, pixel=pixel)
        if len(ghosts := echoes.ghosts.sprites(time, since_tick)):
            sprites = np.concatenate([ghosts, sprites])
        self.actors.draw(sprites, program, view, pixel, game.blend, since_tick)
        if bloom := _amount(game, "bloom"):
            self._bloom.draw(field, bloom)
        self._popups.draw(echoes.popups, time, view, pixel, type_scale)
        self._marks.draw(over, view=view, pixel=pixel)
        # Unshaken, as the mouse is.
        self._marks.draw(crosshairs(game.pointers, pixel * type_scale), view=game.view, pixel=pixel)


def _amount(game: Game, verb: str) -> float:
    """The strongest of those that are running."""
    return max([0, *(each.arguments["amount"] or 0 for each in game.displays if each.verb == verb)])


def _shaken(game: Game, reach: float) -> Box:
    view, time = game.view, game.time
    if game.clock.paused or game.sim.question:
        return view
    reach = min(reach, _WILDEST_SHAKE * view.height)
    return view._replace(left=view.left + reach * sin(time * 83), bottom=view.bottom + reach * sin(time * 61))
