"""Draws the world: the sky, the actors and the effects, each in one call."""

from math import exp, sin

import numpy as np

from ...dsl.words import CHOICES, TICKS_PER_SECOND
from ..machine.enums import Role
from .effects import Style
from .game import Game
from .gpu import Layers, Quads
from .marks import MARK_INPUTS, Marks
from .shapes import REACH, shape_fields

# The columns of `Simulation.sprites()` and of `effects.Burst`, as the shaders group them.
_SPRITE_INPUTS = (4, 2, 3, 3, 4, 1)
_BURST_INPUTS = (4, 3, 3)

_PARTICLES_PER_BURST = 36
_STARS = 220
_SKY_CELLS = (96, 54)
_HURT_FADE = 7  # per second
_SHAKE = 0.008  # of the view's height


class Scene:
    def __init__(self) -> None:
        shapes = {name.upper(): index for index, name in enumerate(CHOICES["shape"])}
        roles = {role.name: role.value for role in Role}
        styles = {style.name: style.value for style in Style}
        columns, rows = _SKY_CELLS
        self._sky = Quads("sky", (1,), {"COLUMNS": columns, "ROWS": rows}, quads_per_row=columns)
        self._sky_rows = np.arange(rows, dtype=np.float32)
        self._stars = Quads("stars", (4,))
        self._star_rolls = np.random.default_rng(7).random((_STARS, 4), np.float32)
        constants = {"REACH": REACH, "TICKS_PER_SECOND": TICKS_PER_SECOND, **shapes, **roles}
        self._actors = Quads("actors", _SPRITE_INPUTS, constants)
        self._shapes = Layers(shape_fields())
        self._bursts = Quads("bursts", _BURST_INPUTS, styles, quads_per_row=_PARTICLES_PER_BURST)
        self._marks = Quads("marks", MARK_INPUTS)

    def draw(self, game: Game, pixels_high: int, under: Marks, over: Marks) -> None:
        """Fills the current viewport. The marks go under and over the actors."""
        time, view = game.time, game.view
        alarm = exp(-_HURT_FADE * max(time - game.echoes.player_hurt_at, 0))
        shake = 0 if game.clock.paused else alarm * _SHAKE * view.height
        view = view._replace(
            left=view.left + shake * sin(time * 83), bottom=view.bottom + shake * sin(time * 61)
        )
        pixel = view.height / pixels_high

        self._sky.draw(self._sky_rows, view=view, time=time, alarm=alarm)
        self._stars.draw(self._star_rolls, view=view, time=time, pixel=pixel)
        # Under the actors, so that no explosion hides a bullet.
        self._bursts.draw(game.echoes.effects.rows(time), view=view, time=time, pixel=pixel)
        self._marks.draw(under, view=view, pixel=pixel)
        self._shapes.bind()
        self._actors.draw(
            game.sim.sprites(), view=view, pixel=pixel, blend=game.blend, since_tick=time - game.sim.time
        )
        self._marks.draw(over, view=view, pixel=pixel)
