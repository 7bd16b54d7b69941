"""Draws rows of `Simulation.sprites()`: one call for each run of shapes, or of one picture."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...dsl.plan import Asset
from ...dsl.words import CHOICES, TICKS_PER_SECOND
from ..lowering import Program
from ..machine.enums import Role
from .camera import Box
from .ghosts import SILHOUETTE
from .gpu import Layers, Quads, Texture
from .pictures import decode_png
from .shapes import REACH, shape_fields
from .thinning import thinned

_SPRITE_INPUTS = (4, 2, 3, 3, 4, 4, 2)  # the columns, as the shader groups them
_BOTTOM_UP = (Role.PROP, SILHOUETTE, Role.PICKUP, Role.TOWER, Role.ENEMY, Role.PLAYER, Role.BULLET)
_LEVELS = np.argsort(_BOTTOM_UP)  # by role


class _Picture(NamedTuple):
    data: bytes
    texture: Texture | None
    problem: str = ""


class Actors:
    def __init__(self) -> None:
        shapes = {name.upper(): index for index, name in enumerate(CHOICES["shape"])}
        roles = {role.name: role.value for role in Role} | {"SILHOUETTE": SILHOUETTE}
        constants = {"REACH": REACH, "TICKS_PER_SECOND": TICKS_PER_SECOND, **shapes, **roles}
        self._shaped = Quads("actors", _SPRITE_INPUTS, constants)
        self._pictured = Quads("actors", _SPRITE_INPUTS, constants | {"PICTURE": 1})
        self._shapes = Layers(shape_fields())
        self._pictures: dict[str, _Picture] = {}  # by path

    @property
    def problems(self) -> list[str]:
        """With the pictures that would not decode. Their actors are drawn as shapes."""
        return [picture.problem for picture in self._pictures.values() if picture.problem]

    def draw(
        self, sprites: np.ndarray, program: Program, view: Box, pixel: float, blend: float, since_tick: float
    ) -> None:
        self._forget_changed(program)
        sprites = thinned(sprites, view)
        if not len(sprites):
            return
        images = program.symbols.images
        numbers = np.where(sprites["sprite"] < images.size, sprites["sprite"], 0).astype(int)
        order = np.argsort(_LEVELS[sprites["role"].astype(int)] * images.size + numbers, kind="stable")
        rows, numbers = sprites.view(np.float32).reshape(len(sprites), -1)[order], numbers[order]
        uniforms = {"view": view, "pixel": pixel, "blend": blend, "since_tick": since_tick}
        for first, end in pairwise([0, *np.flatnonzero(np.diff(numbers)) + 1, len(rows)]):
            image = images.name(numbers[first]) if numbers[first] else None
            if image and (texture := self._texture(image, program)):
                texture.bind()
                sheet = (*texture.size, image.frames, image.rate)
                self._pictured.draw(rows[first:end], sheet=sheet, **uniforms)
            else:
                self._shapes.bind()
                self._shaped.draw(rows[first:end], **uniforms)

    def _forget_changed(self, program: Program) -> None:
        for path, picture in list(self._pictures.items()):
            data = program.plan.assets.get(path)
            if data == picture.data:
                # From now on they are one object, which compares at once.
                self._pictures[path] = picture._replace(data=data)
            elif texture := self._pictures.pop(path).texture:
                texture.delete()

    def _texture(self, image: Asset, program: Program) -> Texture | None:
        data = program.plan.assets.get(image.path)
        if data is None:  # an actor has outlived the script that named it
            return None
        if image.path not in self._pictures:
            try:
                self._pictures[image.path] = _Picture(data, Texture.of(decode_png(data)))
            except ValueError as error:
                self._pictures[image.path] = _Picture(data, None, f"cannot draw `{image.path}`: {error}")
        return self._pictures[image.path].texture
