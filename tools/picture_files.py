"""Writes pictures to files a frame at a time. Pillow's own animation writers keep every frame until the end."""

import io
from collections.abc import Callable, Iterable, Iterator
from errno import EFBIG
from itertools import count
from typing import BinaryIO

from PIL import GifImagePlugin, Image

_WEBP_QUALITY = 90
_RIFF_HEADER_BYTES = 12
_MOST_RIFF_BYTES = 2**32 - 10
_IS_ANIMATED = _DO_NOT_BLEND = b"\x02"


def _delays(fps: int, units_per_second: int) -> Iterator[int]:
    """Whole units, whose rounding does not add up."""
    for frame in count():
        yield (frame + 1) * units_per_second // fps - frame * units_per_second // fps


def write_png(file: BinaryIO, frames: Iterable[Image.Image], _fps: int) -> None:
    (frame,) = frames
    frame.save(file, "PNG", optimize=True)


def write_gif(file: BinaryIO, frames: Iterable[Image.Image], fps: int) -> None:
    """Each frame has its own 256 colors."""
    for number, (frame, hundredths) in enumerate(zip(frames, _delays(fps, 100), strict=False)):
        indexed = _in_256_colors(frame)
        if number == 0:
            file.writelines(GifImagePlugin.getheader(indexed.copy(), info={"loop": 0})[0])
        parts = GifImagePlugin.getdata(indexed, duration=10 * hundredths, include_color_table=True)
        file.writelines(parts)
        parts.clear()  # a class holds this list, and would keep it until a full collection
    file.write(b";")


def _in_256_colors(frame: Image.Image) -> Image.Image:
    """Median cut alone dulls small bright actors, and an octree alone bands the backdrop. Each picks half."""
    common = frame.reduce(4).quantize(128, Image.Quantize.MEDIANCUT).getpalette() or []
    distinct = frame.quantize(128, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(common + distinct)
    return frame.quantize(palette=palette, dither=Image.Dither.NONE)


def write_webp(file: BinaryIO, frames: Iterable[Image.Image], fps: int) -> None:
    """Pillow encodes each frame as a still, and the container's chunks make those an animation."""
    file.write(b"RIFF\0\0\0\0WEBP")
    for number, (frame, milliseconds) in enumerate(zip(frames, _delays(fps, 1000), strict=False)):
        size = _three_bytes(frame.width - 1, frame.height - 1)
        if number == 0:
            file.write(_chunk(b"VP8X", _IS_ANIMATED + bytes(3) + size))
            file.write(_chunk(b"ANIM", bytes(6)))  # no background, and it loops for ever
        still = io.BytesIO()
        frame.save(still, "WEBP", quality=_WEBP_QUALITY)
        head = _three_bytes(0, 0) + size + _three_bytes(milliseconds) + _DO_NOT_BLEND
        file.write(_chunk(b"ANMF", head + still.getvalue()[_RIFF_HEADER_BYTES:]))
        if file.tell() > _MOST_RIFF_BYTES:
            raise OSError(EFBIG, "a WebP file holds at most 4 GB")
    length = file.tell() - 8
    file.seek(4)
    file.write(length.to_bytes(4, "little"))


def _three_bytes(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)


WRITERS: dict[str, Callable[[BinaryIO, Iterable[Image.Image], int], None]] = {
    ".png": write_png,
    ".gif": write_gif,
    ".webp": write_webp,
}
