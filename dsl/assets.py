"""Reads the pictures and sounds that a script names, from the disk or from a stored project."""

import io
import posixpath
import struct
import wave
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from .accents import on_disk
from .files import Files
from .spelling import suggest

# About four minutes of 22 kHz mono. As Base64 it still fits one line of a replay.
MAX_ASSET_BYTES = 10_000_000
# Any graphics card takes a texture of this size.
MAX_IMAGE_SIDE = 4096

_DIGEST_LENGTH = 16
# The signature, and the length and name of the chunk that every PNG begins with.
_PNG_START = b"\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"
_PNG_SIZE = struct.Struct(">II")


class BadAsset(Exception):
    def __init__(self, message: str, hint: str) -> None:
        self.message = message
        self.hint = hint


class Home(NamedTuple):
    """Where a script is: its name in the project, and its folder unless it was stored."""

    name: str
    folder: Path | None


class Assets:
    """`used` gains each file that is read, by its path from the main file's folder."""

    def __init__(self, origin: Files | Mapping[str, bytes]) -> None:
        self.used: dict[str, bytes] = {}
        self._origin = origin
        self._on_disk: dict[Path, bytes] = {}
        self._digests: dict[str, str] = {}

    def read(self, name: str, home: Home) -> tuple[str, bytes]:
        """The path and the bytes of a file that the script at `home` names. Raises BadAsset."""
        if PureWindowsPath(name).anchor or "\\" in name or not name.isprintable():
            raise BadAsset(
                "a file is named from the script's folder, with `/`", 'write it as in `"art/bat.png"`'
            )
        path = posixpath.normpath(posixpath.join(posixpath.dirname(home.name), name))
        if isinstance(self._origin, Files):
            assert home.folder
            data = self._from_disk(self._origin, on_disk(home.folder, name), name)
        elif (data := self._origin.get(path)) is None:
            raise BadAsset("this file was not stored with the script", "store the script again")
        if len(data) > MAX_ASSET_BYTES:
            message = f"a picture or a sound has at most {MAX_ASSET_BYTES:,} bytes"
            raise BadAsset(message, "make it smaller; a sound can be mono, at a lower rate")
        if self.used.setdefault(path, data) != data:  # by way of an import with an absolute path
            raise BadAsset(f"two different files are called `{path}`", "rename one of them")
        return path, data

    def digest(self, path: str) -> str:
        """A short hash of a file that has been read."""
        if path not in self._digests:
            self._digests[path] = sha256(self.used[path]).hexdigest()[:_DIGEST_LENGTH]
        return self._digests[path]

    def _from_disk(self, files: Files, file: Path, name: str) -> bytes:
        if file in self._on_disk:
            return self._on_disk[file]
        try:
            if not files.has(file):
                beside = [name.removesuffix(file.name) + other for other in files.names_in(file.parent, "")]
                hint = suggest(name, beside, "the path starts from this script's folder")
                raise BadAsset(f"there is no file `{name}`", hint)
            self._on_disk[file] = files.read(file, MAX_ASSET_BYTES + 1)
        except OSError as error:
            message = f"cannot read `{name}`: {error.strerror}"
            raise BadAsset(message, "check the file's name and permissions") from None
        return self._on_disk[file]


def check_image(name: str, data: bytes, frames: int) -> None:
    """Reads only the header. Raises BadAsset."""
    if not data.startswith(_PNG_START) or len(data) < len(_PNG_START) + _PNG_SIZE.size:
        raise BadAsset(f"`{name}` is not a PNG file", "export it as PNG")
    width, height = _PNG_SIZE.unpack_from(data, len(_PNG_START))
    if not (0 < width <= MAX_IMAGE_SIDE and 0 < height <= MAX_IMAGE_SIDE):
        message = f"`{name}` is {width} by {height} pixels, and a side has from 1 to {MAX_IMAGE_SIDE}"
        raise BadAsset(message, "resize it")
    if width % frames:
        message = f"`{name}` is {width} pixels wide, which does not divide into {frames} frames"
        raise BadAsset(message, "put the frames side by side, all of one width")


def check_sound(name: str, data: bytes) -> None:
    """Reads only the header. Raises BadAsset."""
    try:
        with wave.open(io.BytesIO(data)) as sound:
            is_empty = not sound.getnframes() or not sound.getframerate()
    except (wave.Error, EOFError, RuntimeError):  # the last is for a chunk that overruns the file
        raise BadAsset(f"`{name}` is not an uncompressed WAV file", "export it as 16-bit PCM WAV") from None
    if is_empty:
        raise BadAsset(f"`{name}` holds no sound", "export it again")
