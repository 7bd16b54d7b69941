"""Makes what is bright bleed light. The blur works on small copies, which a software driver can afford."""

import numpy as np
from pyglet import gl

from .gpu import Quads, Texture

_BLURRED_HEIGHT = 90  # in texels, so that the light spreads as far in any window
_STRONGEST = 3


class _Target:
    def __init__(self, width: int, height: int) -> None:
        self.texture = Texture(width, height)
        self._id = gl.GLuint()
        gl.glGenFramebuffers(1, self._id)
        self.begin()
        gl.glFramebufferTexture2D(
            gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture.id, 0
        )

    def begin(self) -> None:
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self._id)
        gl.glViewport(0, 0, *self.texture.size)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, self._id)
        self.texture.delete()


class Bloom:
    def __init__(self) -> None:
        self._gather, self._blur, self._add = (
            Quads("bloom", (2,), {step: 1}, screens=step == "ADD") for step in ("GATHER", "BLUR", "ADD")
        )
        self._targets: list[_Target] = []

    def draw(self, field: tuple[int, int, int, int], amount: float) -> None:
        """Over this rectangle of the window's pixels, which is the viewport before and after."""
        left, bottom, width, height = field
        across = min(max(1, round(_BLURRED_HEIGHT * width / height)), 8 * _BLURRED_HEIGHT)
        if not self._targets or self._targets[1].texture.size[0] != across:
            for target in self._targets:
                target.delete()
            self._targets = [_Target(across * times, _BLURRED_HEIGHT * times) for times in (4, 1, 1)]
        copy, first, second = self._targets

        copy.begin()
        corners = (left, bottom, left + width, bottom + height, 0, 0, *copy.texture.size)
        gl.glBlitFramebuffer(*corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR)
        for quads, source, target, step in (
            (self._gather, copy, first, (0.25, 0.25)),
            (self._blur, first, second, (1, 0)),
            (self._blur, second, first, (0, 1)),
        ):
            target.begin()
            source.texture.bind()
            quads.draw(np.array([np.divide(step, target.texture.size)], np.float32))

        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        gl.glViewport(*field)
        first.texture.bind()
        self._add.draw(np.zeros((1, 2), np.float32), amount=min(amount, _STRONGEST))
