"""The compiler's only way to the disk."""

import errno
import os
from pathlib import Path


class Files:
    """`tried` gains the absolute path of every file read or looked for, so a watcher knows what to watch."""

    def __init__(self) -> None:
        self.tried: set[Path] = set()

    def read(self, path: Path, most: int) -> bytes:
        """The file's first `most` bytes. Raises OSError if there is no such file to read."""
        self._note(path)
        if path.is_dir():
            raise OSError(errno.EISDIR, "it is a folder")
        with path.open("rb") as file:
            return file.read(most)

    def has(self, path: Path) -> bool:
        self._note(path)
        return path.is_file()

    def real(self, path: Path) -> str:
        """One name for a file, by whatever links it is reached."""
        return os.path.realpath(path)

    def has_other(self, path: Path) -> bool:
        """Whether something is there that is no plain file."""
        return path.exists() and not path.is_file()

    def names_in(self, folder: Path, suffix: str) -> list[str]:
        return sorted(path.name for path in folder.glob(f"*{suffix}"))

    def _note(self, path: Path) -> None:
        self.tried.add(Path(short_name(path.absolute())))


def short_name(path: Path) -> str:
    """The path without `folder/..`, unless a link makes that another file."""
    short = os.path.normpath(path)
    is_same = short == str(path) or os.path.realpath(short) == os.path.realpath(path)
    return short if is_same else str(path)
