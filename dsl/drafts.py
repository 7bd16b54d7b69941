"""Writes a file so that, whatever goes wrong and whenever, it holds the whole of its old or its new bytes."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

_drafts: set[Path] = set()


@contextmanager
def replacing(path: Path, only_if_still: bytes | None = None) -> Iterator[BinaryIO]:
    """A file that takes this one's place once it is whole. Raises OSError.

    A pipe or a device has nothing to lose, and is written directly.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))  # a link stays a link
    check_writable(path)
    draft = path.with_name(f".foe-{token_hex(8)}.tmp")
    _drafts.add(draft)
    try:
        with draft.open("xb") as file:
            if path.exists():
                _copy_permissions(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if only_if_still is not None and path.read_bytes() != only_if_still:
            raise OSError(errno.EBUSY, "another program saved it meanwhile")
        draft.replace(path)
    finally:
        _drafts.remove(draft)
        draft.unlink(missing_ok=True)


def discard_drafts() -> None:
    """For a process that is about to end without unwinding."""
    for draft in list(_drafts):
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """A rename needs only the folder's permission, and would get round the file's."""
    anyone = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & anyone):
        raise OSError(errno.EACCES, "it is read-only")
    path.parent.stat()  # raises if there is no such folder
    if not os.access(path.parent, os.W_OK):
        raise OSError(errno.EACCES, "its folder is read-only")


def _copy_permissions(path: Path, draft: Path) -> None:
    """As far as it is allowed: anyone may keep a group that they are in, and only root an owner."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, path.stat().st_gid)
            os.chown(draft, path.stat().st_uid, -1)
    with suppress(PermissionError):  # a FAT disk has no modes
        shutil.copystat(path, draft)
    os.utime(draft)  # editors and watchers must see that it changed


def may_replace(path: Path, opening: bytes) -> bool:
    """Whether nothing would be lost but an earlier file of one kind, which begins like this."""
    if not path.is_file():
        return True
    with path.open("rb") as file:
        start = file.read(2 * len(opening) + 3)
    return not start or start.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").startswith(opening)
