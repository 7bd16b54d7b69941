"""The little of OpenGL that the view needs: instanced quads and textures, both straight from NumPy."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.graphics.vertexbuffer import BufferObject

_FLOAT_BYTES = 4


@cache
def _source(name: str) -> str:
    return (Path(__file__).parent / "shaders" / f"{name}.glsl").read_text(encoding="utf-8")


def _program(name: str, constants: Mapping[str, float]) -> ShaderProgram:
    """One file holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`."""

    def text(stage: str) -> str:
        defines = (f"#define {key} {value}" for key, value in {stage: 1, **constants}.items())
        return "\n".join(("#version 330 core", *defines, _source("common"), "#line 1", _source(name)))

    return ShaderProgram(Shader(text("VERTEX"), "vertex"), Shader(text("FRAGMENT"), "fragment"))


class Quads:
    """Draws `quads_per_row` quads for each row of an array of float32.

    `widths` cuts a row into the shader's inputs, by location. Shaders give premultiplied colors, so one
    blend mode both covers (alpha 1) and glows (alpha 0). Light that `screens` adds less to what is bright.
    """

    def __init__(
        self,
        shader: str,
        widths: Sequence[int],
        constants: Mapping[str, float] | None = None,
        quads_per_row: int = 1,
        screens: bool = False,
    ) -> None:
        self._program = _program(shader, constants or {})
        self._weight = gl.GL_ONE_MINUS_DST_COLOR if screens else gl.GL_ONE
        self._row_bytes = sum(widths) * _FLOAT_BYTES
        self._layout = VertexArray()
        self._rows = BufferObject(self._row_bytes)
        corners = (np.arange(quads_per_row)[:, None] * 4 + (0, 1, 2, 2, 1, 3)).astype(np.uint32)
        self._corner_count = corners.size
        self._corners = BufferObject(corners.nbytes)
        with self._layout:
            self._corners.bind_to_index_buffer()
            gl.glBufferData(
                gl.GL_ELEMENT_ARRAY_BUFFER,
                gl.GLsizeiptr(corners.nbytes),
                corners.ctypes.data,
                gl.GL_STATIC_DRAW,
            )
            self._rows.bind()
            for location, width in enumerate(widths):
                offset = sum(widths[:location]) * _FLOAT_BYTES
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(location, width, gl.GL_FLOAT, gl.GL_FALSE, self._row_bytes, offset)
                gl.glVertexAttribDivisor(location, 1)

    def draw(self, rows: np.ndarray, **uniforms: float | Sequence[float]) -> None:
        if not len(rows):
            return
        # The driver reads raw memory, so a mismatch here would crash or draw nonsense.
        if not rows.flags.c_contiguous or rows.nbytes != len(rows) * self._row_bytes:
            raise ValueError(f"the shader takes contiguous rows of {self._row_bytes} bytes")
        for name, value in uniforms.items():
            self._program[name] = value
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(self._weight, gl.GL_ONE_MINUS_SRC_ALPHA)
        with self._program, self._layout:
            self._rows.bind()
            gl.glBufferData(
                gl.GL_ARRAY_BUFFER, gl.GLsizeiptr(rows.nbytes), rows.ctypes.data, gl.GL_STREAM_DRAW
            )
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, self._corner_count, gl.GL_UNSIGNED_INT, 0, len(rows))


class Layers:
    """A stack of smoothly sampled images, from an array indexed by layer, row, column and three channels."""

    def __init__(self, texels: NDArray[np.float32]) -> None:
        texels = np.ascontiguousarray(texels, np.float32)
        depth, height, width, _ = texels.shape
        self._id = gl.GLuint()
        gl.glGenTextures(1, self._id)
        self.bind()
        target = gl.GL_TEXTURE_2D_ARRAY
        gl.glTexImage3D(
            target, 0, gl.GL_RGB32F, width, height, depth, 0, gl.GL_RGB, gl.GL_FLOAT, texels.ctypes.data
        )
        _sample_smoothly(target)

    def bind(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(gl.GL_TEXTURE_2D_ARRAY, self._id)


class Texture:
    """A smoothly sampled image with four channels."""

    def __init__(self, width: int, height: int, address: int | None = None) -> None:
        self.size = width, height
        self.id = gl.GLuint()
        gl.glGenTextures(1, self.id)
        self.bind()
        target = gl.GL_TEXTURE_2D
        gl.glTexImage2D(target, 0, gl.GL_RGBA8, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, address)
        _sample_smoothly(target)

    @classmethod
    def of(cls, texels: NDArray[np.uint8]) -> "Texture":
        """From an array indexed by row from the bottom, column and channel. It stays smooth when shrunk."""
        texels = np.ascontiguousarray(texels)
        texture = cls(texels.shape[1], texels.shape[0], texels.ctypes.data)
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_NEAREST)
        return texture

    def bind(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)

    def delete(self) -> None:
        gl.glDeleteTextures(1, self.id)


def _sample_smoothly(target: int) -> None:
    for sampling in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(target, sampling, gl.GL_LINEAR)
    for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(target, axis, gl.GL_CLAMP_TO_EDGE)
