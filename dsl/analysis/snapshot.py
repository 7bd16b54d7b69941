"""One game as it stands in the editor, taken only as far through the compiler as each question needs."""

import os
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path

from ..compiler import compile_loaded
from ..diagnostics import Diagnostic, ScriptError
from ..files import Files
from ..host import HostWords
from ..loader import LIBRARY, Loaded, Module, load_files, read_source
from ..plan import Plan
from ..resolve.namespace import Namespace
from ..resolve.script import resolve_script
from ..source import Source
from ..warnings import design_warnings
from .index import index_module, meanings_in
from .symbols import Meanings, Occurrence

# A part of the library relies on the script that imports it for a board and for signals.
_IMPORTERS_DUTIES = ("no-board", "unknown-signal", "unknown-trigger")


@lru_cache(maxsize=4096)
def real_path(path: str | Path) -> Path:
    """Kept until the workspace next looks at the disk."""
    return Path(os.path.realpath(path))


def is_in_library(path: Path) -> bool:
    return path.is_relative_to(real_path(LIBRARY))


def stamp_of(path: Path) -> tuple[int, int] | None:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class _BufferedFiles(Files):
    """Reads an open buffer in place of its file. `seen` holds each one's text, or else its file's stamp."""

    def __init__(self, buffers: Mapping[Path, str]) -> None:
        super().__init__()
        self._buffers = buffers
        self.seen: dict[Path, object] = {}

    def read(self, path: Path, most: int) -> bytes:
        text = self._buffer(path)
        return super().read(path, most) if text is None else text.encode(errors="replace")[:most]

    def has(self, path: Path) -> bool:
        return self._buffer(path) is not None or super().has(path)

    def real(self, path: Path) -> str:
        return str(real_path(path))

    def _note(self, path: Path) -> None:
        """`seen` serves for `tried`."""

    def _buffer(self, path: Path) -> str | None:
        path = real_path(path)
        text = self._buffers.get(path)
        if path not in self.seen:
            self.seen[path] = stamp_of(path) if text is None else text
        return text


class Snapshot:
    """Its properties raise OSError if the main file has gone."""

    def __init__(self, main: Path, buffers: Mapping[Path, str]) -> None:
        self.main = main
        self._files = _BufferedFiles(dict(buffers))
        self._files.has(main)
        self._loading_problems: list[Diagnostic] = []
        self._indexes: dict[Path, list[Occurrence]] = {}

    def updated(self, buffers: Mapping[Path, str]) -> "Snapshot":
        """Itself if none of its files has changed."""
        is_current = all(
            seen == (buffers[path] if path in buffers else stamp_of(path))
            for path, seen in self._files.seen.items()
        )
        return self if is_current else Snapshot(self.main, buffers)

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What `foe check` says: the errors, or if there are none, the warnings."""
        try:
            script = compile_loaded(self.loaded, self._loading_problems)
        except ScriptError as error:
            excused = _IMPORTERS_DUTIES if is_in_library(self.main) else ()
            return tuple(problem for problem in error.diagnostics if problem.code not in excused)
        return () if is_in_library(self.main) else tuple(design_warnings(script))

    @cached_property
    def loaded(self) -> Loaded:
        source = read_source(self.main, str(self.main), self._files, self._loading_problems)
        return load_files(source, self.main, self._files, self._loading_problems)

    @cached_property
    def modules(self) -> dict[Path, Module]:
        """A library file that is itself the main file counts as a script."""
        return {real_path(module.source.name): module for module in reversed(self.loaded.written)}

    @cached_property
    def names(self) -> Namespace:
        return Namespace(self.loaded.modules, self.loaded.assets, HostWords(), [])

    @cached_property
    def plan(self) -> Plan:
        """It may hold mistakes."""
        return resolve_script(self.names, self.loaded.modules, {}).plan

    @cached_property
    def _meanings(self) -> Meanings:
        return meanings_in(self.plan)

    def source(self, path: Path) -> Source:
        return self.modules[path].source

    def occurrences(self, path: Path) -> list[Occurrence]:
        """Every name in one file, in reading order."""
        if path not in self._indexes:
            self._indexes[path] = index_module(self.modules[path], self.names, self._meanings)
        return self._indexes[path]

    def occurrence_at(self, path: Path, line: int, column: int) -> Occurrence | None:
        """A cursor just after a name is still on it."""
        touching = [
            each
            for each in self.occurrences(path)
            if each.span.line == line and each.span.column <= column <= each.span.end_column
        ]
        return touching[-1] if touching else None

    def occurrences_like(self, wanted: Occurrence) -> list[Occurrence]:
        name = wanted.symbol.name
        return [
            each
            for path, module in self.modules.items()
            # An accent has two spellings, and a sheet may spell a name in any case.
            if name in module.source.text or not name.isascii() or module.sheet
            for each in self.occurrences(path)
            if each.symbol == wanted.symbol
        ]
