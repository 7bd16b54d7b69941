"""Decodes a script's PNG files."""

import numpy as np
from numpy.typing import NDArray
from pyglet.extlibs import png


def decode_png(data: bytes) -> NDArray[np.uint8]:
    """Premultiplied, and indexed by row from the bottom, column and four channels. Raises ValueError."""
    try:
        width, height, rows, info = png.Reader(bytes=data).asDirect()
        # No more than the header promises, however much the data would inflate to.
        parts = np.array([np.array(row, np.uint16) for _, row in zip(range(height), rows, strict=False)])
        parts = parts.reshape(height, width, info["planes"]).astype(np.float32) / (2 ** info["bitdepth"] - 1)
    except Exception as error:  # the decoder lets through whatever broken data leads to
        raise ValueError("it is damaged or cut short") from error
    alpha = parts[..., -1:] if info["alpha"] else np.ones((height, width, 1), np.float32)
    color = parts[..., [0, 0, 0] if info["greyscale"] else [0, 1, 2]]
    return np.rint(np.dstack([color * alpha, alpha])[::-1] * 255).astype(np.uint8)
