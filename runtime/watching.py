"""Compiles a script again whenever it, or anything that it reads, is saved."""

import io
import os
import zipfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from threading import Event, Thread
from time import perf_counter
from typing import NamedTuple

import watchfiles

from ..dsl import Files, Plan, compile_file
from ..dsl.assets import MAX_ASSET_BYTES
from ..dsl.compiler import Params
from ..dsl.sheets.grid import MAX_WORKBOOK_BYTES
from ..dsl.sheets.reading import WORKBOOK, suffix_of

# Editors empty a file or move it aside before they write it, so that is believed only after this long.
GRACE_SECONDS = 1.0

_QUIET_MS = 3  # a save is over once its folder has been still for this long
_LONGEST_BURST_MS = 40  # or after this long, in a folder that is never still
_POLL_MS = 250  # for the changes that no event tells of, as on a network drive
# Enough to tell any file that the compiler takes from one that it does not.
_MOST_BYTES = max(MAX_ASSET_BYTES, MAX_WORKBOOK_BYTES) + 1

Contents = dict[Path, bytes | None]  # None for a file that cannot be read


class Save(NamedTuple):
    """A plan, or why there is none. The times are `perf_counter`'s."""

    result: Plan | Exception
    noticed_at: float
    compiled_at: float


class Watcher:
    """`first` is the script as it stood at the start. `files` is all that the last compile looked for."""

    def __init__(self, path: Path, params: Params | None = None) -> None:
        self._path, self._params = path, params
        self._contents = _read([path.absolute()])
        self._stop = Event()
        self._thread: Thread | None = None
        while (first := self._compile()) is None:
            pass
        self.first = first

    @property
    def files(self) -> Collection[Path]:
        return self._contents.keys()

    def start(self, on_save: Callable[[Save], object]) -> None:
        """`on_save` is called on the watcher's own thread."""
        self._thread = Thread(target=self._watch, args=(on_save,), name="watcher", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _compile(self) -> Save | None:
        """None if the result may be out of date already: a file changed meanwhile, or is new to us."""
        began, files = perf_counter(), Files()
        try:
            result = compile_file(self._path, self._params, files=files)
        except Exception as error:  # whatever it is, the next save must still be heard
            result = error
        before, self._contents = self._contents, _read({self._path.absolute(), *files.tried})
        # A pipe can be read only once.
        if self._contents.items() <= before.items() or not self._path.is_file():
            return Save(result, began, perf_counter())
        return None

    def _watch(self, on_save: Callable[[Save], object]) -> None:
        for _ in self._disturbances():
            told = self._contents
            while (now := self._settled(told)) != told or self._contents is not told:
                if self._stop.is_set():
                    return
                self._contents = now
                if save := self._compile():
                    on_save(save)
                    break

    def _settled(self, before: Contents) -> Contents:
        """What the files hold, once any that has just lost its text has had time to get it back."""
        deadline = perf_counter() + GRACE_SECONDS
        while True:
            now = _read(self.files)
            is_midway = any(
                _is_whole(path, before.get(path)) and not _is_whole(path, data)
                for path, data in now.items()
                if data != before.get(path)
            )
            if not is_midway or perf_counter() > deadline or self._stop.wait(_QUIET_MS / 1000):
                return now

    def _disturbances(self) -> Iterator[None]:
        """Yields whenever a file may have changed. Folders are watched, since a save may replace the file."""
        stamps = None
        while not self._stop.is_set():
            folders = _folders(self.files)
            for named in self._events(folders):
                stamps, earlier = {path: _stamp(path) for path in self.files}, stamps
                # A spreadsheet may lock its file for a while, and nothing tells when it lets go.
                is_locked = any(stamps[path] and data is None for path, data in self._contents.items())
                if stamps != earlier or is_locked or any(path.name in named for path in self.files):
                    yield
                    if _folders(self.files) != folders:
                        break

    def _events(self, folders: Collection[Path]) -> Iterator[set[str]]:
        """The names of the files that changed, or now and then none."""
        try:
            for changes in watchfiles.watch(
                *folders,
                watch_filter=None,
                debounce=_LONGEST_BURST_MS,
                step=_QUIET_MS,
                stop_event=self._stop,
                rust_timeout=_POLL_MS,
                yield_on_timeout=True,
                recursive=False,
            ):
                yield {Path(path).name for _, path in changes}
        except (OSError, RuntimeError):  # a folder has gone, or the system has no watches left
            while not self._stop.wait(_POLL_MS / 1000):
                yield set()


def _read(paths: Collection[Path]) -> Contents:
    def read(path: Path) -> bytes | None:
        try:
            return Files().read(path, _MOST_BYTES) if path.is_file() else None
        except OSError:
            return None

    return {path: read(path) for path in paths}


def _is_whole(path: Path, data: bytes | None) -> bool:
    """A workbook's list of parts is written last."""
    return bool(data) and (suffix_of(path.name) != WORKBOOK or zipfile.is_zipfile(io.BytesIO(data or b"")))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _folders(paths: Collection[Path]) -> set[Path]:
    """Those that exist, of the files and of what they link to. Polling finds a folder that is made later."""
    both = {folder for path in paths for folder in (path.parent, Path(os.path.realpath(path)).parent)}
    return {folder for folder in both if os.path.isdir(folder)}  # noqa: PTH112 - Path.is_dir can raise
