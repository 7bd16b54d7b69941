"""The open buffers, and the game that each file is a part of."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..loader import MAX_FILE_BYTES, SUFFIX
from .snapshot import Snapshot, is_in_library, real_path, stamp_of

# An editor may be opened on a home folder, which must not be searched to its end.
MAX_FOLDERS = 2_000
# How far above a file its importer is looked for, whatever folder the editor has open.
_LEVELS_UP = 2
_NOT_SEARCHED = ("node_modules", "__pycache__", "site-packages")
_IMPORT = re.compile(rf'^\ufeff?import[ \t]*"([^"\n\x00]+{re.escape(SUFFIX)})"', re.MULTILINE)
_TEST = re.compile(r'^test[ \t]*"', re.MULTILINE)
_ENTRY = re.compile(r"^stage\b", re.MULTILINE)


class _Summary(NamedTuple):
    version: object
    imports: frozenset[Path]
    only_tests: bool


class Workspace:
    """Every path is a `real_path`."""

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        self.folders = list(folders)
        self.buffers: dict[Path, str] = {}
        self._summaries: dict[Path, _Summary] = {}
        self._snapshots: dict[Path, Snapshot] = {}

    def survey(self) -> None:
        """Finds the scripts on the disk again, and what each imports."""
        real_path.cache_clear()
        found = {*self.buffers, *(path for folder in self.folders for path in _scripts_under(folder))}
        for folder in {folder for path in self.buffers for folder in path.parents[: _LEVELS_UP + 1]}:
            found.update(map(real_path, folder.glob(f"*{SUFFIX}")))
        self._summaries = {path: self._summary(path) for path in found}
        self._snapshots = {main: game for main, game in self._snapshots.items() if main in found}

    def edit(self, path: Path, text: str) -> None:
        self.buffers[path] = text
        self._summaries[path] = self._summary(path)

    def close(self, path: Path) -> None:
        self.buffers.pop(path, None)
        self.survey()

    def game_of(self, path: Path) -> Snapshot:
        """The file as its outermost importer sees it. A file of tests is no part of the game that it tests."""
        for main in self._outermost(path, through_tests=False):
            # The summaries may be behind the disk.
            if main == path or (self._summary(main) == self._summaries[main] and self._exists(main)):
                game = self._snapshot(main)
                if main == path or path in game.modules:
                    return game
        return self._snapshot(path)

    def games_with(self, path: Path) -> list[Snapshot]:
        """Every game and file of tests that the file is a part of."""
        mains = filter(self._exists, self._outermost(path, through_tests=True))
        games = [self.game_of(path), *map(self._snapshot, mains)]
        return [game for game in dict.fromkeys(games) if path in game.modules]

    def _exists(self, path: Path) -> bool:
        return path in self.buffers or (path.is_file() and os.access(path, os.R_OK))

    def _snapshot(self, main: Path) -> Snapshot:
        known = self._snapshots.get(main)
        self._snapshots[main] = known.updated(self.buffers) if known else Snapshot(main, self.buffers)
        return self._snapshots[main]

    def _outermost(self, path: Path, through_tests: bool) -> list[Path]:
        """The importers that nothing imports, the likeliest first."""
        if is_in_library(path):
            return [path]
        reached, outermost = [path], []
        for part in reached:  # grows by the importers
            importers = [
                other
                for other, summary in self._summaries.items()
                if part in summary.imports and (through_tests or not summary.only_tests)
            ]
            reached += [other for other in importers if other not in reached]
            if not importers:
                outermost.append(part)

        def unlikeliness(main: Path) -> tuple[bool, bool, Path]:
            return not path.is_relative_to(main.parent), main.stem != "main", main

        return sorted(outermost or reached, key=unlikeliness)  # files may import each other

    def _summary(self, path: Path) -> _Summary:
        text = self.buffers.get(path)
        version = stamp_of(path) if text is None else text
        if (known := self._summaries.get(path)) and known.version == version:
            return known
        text = _read(path) if text is None else text
        imports = frozenset(real_path(path.parent / name) for name in _IMPORT.findall(text))
        only_tests = bool(_TEST.search(text)) and not _ENTRY.search(text) and path.stem != "main"
        self._summaries[path] = _Summary(version, imports, only_tests)
        return self._summaries[path]


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open(encoding="utf-8", errors="replace") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError:
        return ""


def _scripts_under(top: Path) -> Iterator[Path]:
    for folder, children, files in islice(os.walk(top), MAX_FOLDERS):
        children[:] = [name for name in children if name[0] != "." and name not in _NOT_SEARCHED]
        yield from (real_path(Path(folder, name)) for name in files if name.endswith(SUFFIX))
