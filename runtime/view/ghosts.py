"""What is left where an actor was: after-images, and the dead as they fade. Both are drawn as sprites."""

from collections import deque

import numpy as np

from ...dsl.words import CHOICES
from ..machine.enums import Role
from ..machine.memory import dtype_of
from ..machine.records import Sprite
from ..trace import Row
from .colors import color_of

MOST_GHOSTS = 512
SILHOUETTE = max(Role) + 1  # in place of a role, for the shader

_AFTERIMAGE_OPACITY = 0.6
_LONG_AGO = 1e9
_TRAITS = ("born", "seconds", "x", "y", "size", "heading", "shape", "sprite", "role", "red", "green", "blue")


class Ghosts:
    def __init__(self) -> None:
        self._ghosts: deque[tuple[float, ...]] = deque(maxlen=MOST_GHOSTS)

    def add_afterimage(self, actor: Row, color: int, born: float, seconds: float) -> None:
        self._add(actor, SILHOUETTE, color, born, seconds)

    def add_corpse(self, actor: Row, born: float) -> None:
        self._add(actor, Role.PROP, actor["color"], born, actor["fade"])

    def _add(self, actor: Row, role: int, color: int, born: float, seconds: float) -> None:
        if seconds > 0:
            place = (actor[name] for name in ("x", "y", "size", "heading"))
            look = (CHOICES["shape"].index(actor["shape"]), actor["sprite"], role, *color_of(color)[:3])
            self._ghosts.append((born, seconds, *place, *look))

    def sprites(self, time: float, since_tick: float) -> np.ndarray:
        """As `Simulation.sprites()`, to whose times the shader adds `since_tick`."""
        showing = [ghost for ghost in self._ghosts if time < ghost[0] + ghost[1]]
        traits = dict(zip(_TRAITS, np.reshape(showing, (-1, len(_TRAITS))).T, strict=True))
        age = np.maximum(time - traits.pop("born"), 0)
        left, is_corpse = 1 - age / traits.pop("seconds"), traits["role"] != SILHOUETTE
        sprites = np.zeros(len(showing), dtype_of(Sprite))
        for name, column in traits.items():
            sprites[name] = column
        sprites["previous_x"], sprites["previous_y"] = traits["x"], traits["y"]
        sprites["health"], sprites["glow"], sprites["age"] = 1, left, -since_tick
        sprites["since_hit"] = np.where(is_corpse, age - since_tick, _LONG_AGO)  # the last blow flashes too
        sprites["opacity"] = left * np.where(is_corpse, left, _AFTERIMAGE_OPACITY)
        return sprites
