"""Reads a replay file into plain data, and trusts none of it."""

import base64
import json
import os
from array import array
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple, get_args

from ...dsl import Project, ProjectFile
from ...dsl.loader import MAX_FILE_BYTES
from ..history import Change
from ..simulation import Player
from .format import (
    FORMAT,
    INPUTS,
    MAX_BYTES,
    MAX_LINE_BYTES,
    VERSION,
    Record,
    ReplayError,
    ScriptBudget,
    checked,
    field,
    read_input,
    unpack_checksums,
)

_TOO_LARGE = f"a replay has at most {MAX_BYTES:,} bytes"


class Script(NamedTuple):
    """What a game starts with or reloads, still to be compiled. `line` is the replay's."""

    tick: int
    project: Project
    line: int


class Digest(NamedTuple):
    tick: int
    applied: int  # how many of the game's changes the world had had
    value: str


@dataclass
class Game:
    """What was left after every rewind. `checksums` has one for each tick, or 0 where none was kept."""

    script: Script
    seed: int
    player: Player
    entry: str | None
    changes: list[Change | Script]
    checksums: "array[int]"
    digests: list[Digest]

    @property
    def end(self) -> int:
        return len(self.checksums) - 1


class Replay(NamedTuple):
    engine: str  # the version that recorded it
    games: list[Game]  # at least one
    is_torn: bool  # whether an unfinished last line was left out


def read_replay(path: str | os.PathLike[str]) -> Replay:
    """Raises ReplayError for anything wrong in the file, and OSError if it cannot be read."""
    with Path(path).open("rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES:
            raise ReplayError(_TOO_LARGE)
        return _Reader(file).read()


def _parse(line: bytes) -> Record | None:
    try:
        record = json.loads(line.decode())
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _script_text(text: str) -> str:
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise ReplayError("this text is not Unicode") from None
    if size > MAX_FILE_BYTES:
        raise ReplayError(f"a script has at most {MAX_FILE_BYTES:,} bytes")
    return text


def _asset_bytes(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise ReplayError("`data` must be Base64") from None


def _within(value: int, name: str, first: int, last: int) -> int:
    if not first <= value <= last:
        raise ReplayError(f"`{name}` does not follow from the lines above")
    return value


class _Reader:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._size = 0
        self._line = 1
        self._texts: list[str] = []
        self._assets: list[bytes] = []
        self._games: list[Game] = []
        self._budget = ScriptBudget()

    def read(self) -> Replay:
        try:
            engine = self._read_header()
            is_torn = self._read_records()
        except ReplayError as error:
            raise ReplayError(str(error), self._line) from None
        games = [game for game in self._games if game.end >= 0]
        if not games:
            raise ReplayError("it ends before its first tick", self._line)
        for game in games:  # a crash may come between an input and the ticks that led to it
            game.changes = [change for change in game.changes if change.tick <= game.end]
        return Replay(engine, games, is_torn)

    def _next_line(self) -> bytes:
        line = self._file.readline(MAX_LINE_BYTES + 1)
        self._size += len(line)
        return line

    def _read_header(self) -> str:
        line = self._next_line()
        header = _parse(line)
        if not header or header.get("format") != FORMAT:
            raise ReplayError("this is not a Foescript replay" if line else "the file is empty")
        version = field(header, "version", int)
        if version > VERSION:
            raise ReplayError(
                f"its format is version {version}, and {VERSION} is the last known here: upgrade Foescript"
            )
        if version < 1:
            raise ReplayError("versions count from 1")
        return field(header, "engine", str)

    def _read_records(self) -> bool:
        """Returns whether the last line is torn."""
        for self._line in count(2):
            line = self._next_line()
            if self._size > MAX_BYTES:  # a pipe has no size to ask for
                raise ReplayError(_TOO_LARGE)
            if len(line) > MAX_LINE_BYTES:
                raise ReplayError(f"a line has at most {MAX_LINE_BYTES:,} bytes")
            record = _parse(line)
            if record is not None:
                self._take(record)
            elif line.endswith(b"\n"):
                raise ReplayError("this line is damaged: it is not a JSON object")
            else:
                return bool(line)
        raise AssertionError

    def _take(self, record: Record) -> None:
        match kind := field(record, "type", str):
            case "text":
                self._texts.append(_script_text(field(record, "text", str)))
            case "asset":
                self._assets.append(_asset_bytes(field(record, "data", str)))
            case "game":
                self._begin_game(record)
            case "reload":
                self._add_change(self._script(record, field(record, "tick", int)))
            case "ticks":
                _within(field(record, "first", int), "first", self._game.end + 1, self._game.end + 1)
                self._game.checksums.extend(unpack_checksums(field(record, "checksums", str)))
            case "digest":
                self._add_digest(record)
            case "rewind":
                self._rewind(record)
            case _ if kind in INPUTS:
                self._add_change(read_input(record))
            case _:
                raise ReplayError(
                    f"this Foescript knows no `{kind[:40]}` line; a newer one may have written it"
                )

    @property
    def _game(self) -> Game:
        if not self._games:
            raise ReplayError("no game has begun")
        return self._games[-1]

    def _begin_game(self, record: Record) -> None:
        seed, player = field(record, "seed", int), field(record, "player", str)
        if player not in get_args(Player):
            raise ReplayError(f"`player` must be one of: {', '.join(get_args(Player))}")
        entry = None if record.get("entry") is None else field(record, "entry", str)
        self._games.append(Game(self._script(record, 0), seed, player, entry, [], array("I"), []))

    def _script(self, record: Record, tick: int) -> Script:
        listed = field(record, "files", tuple[dict, ...])
        if not listed:
            raise ReplayError("`files` is empty")
        files = tuple(self._project_file(file, len(listed)) for file in listed)
        params = field(record, "params", dict).items()
        texts = {name: _script_text(checked(text, "params", str)) for name, text in params}
        assets = {
            path: self._assets[_within(checked(number, "assets", int), "assets", 0, len(self._assets) - 1)]
            for path, number in checked(record.get("assets", {}), "assets", dict).items()
        }
        project = Project(files, texts, assets)
        self._budget.spend(project)
        return Script(tick, project, self._line)

    def _project_file(self, record: Record, files: int) -> ProjectFile:
        text = self._texts[_within(field(record, "text", int), "text", 0, len(self._texts) - 1)]
        imports = field(record, "imports", dict)
        for place in imports.values():
            _within(checked(place, "imports", int), "imports", 0, files - 1)
        return ProjectFile(field(record, "name", str), text, field(record, "library", bool), imports)

    def _add_change(self, change: Change | Script) -> None:
        if change.tick < max(self._game.end, self._last_change_tick()):
            raise ReplayError("`tick` goes back with no `rewind` line")
        self._game.changes.append(change)

    def _last_change_tick(self) -> int:
        return self._game.changes[-1].tick if self._game.changes else 0

    def _add_digest(self, record: Record) -> None:
        game = self._game
        tick = _within(field(record, "tick", int), "tick", max(game.end, self._last_change_tick()), game.end)
        digest = Digest(tick, len(game.changes), field(record, "digest", str))
        if game.digests and game.digests[-1][:2] == digest[:2]:
            game.digests.pop()  # each costs a hash of the whole world to check
        game.digests.append(digest)

    def _rewind(self, record: Record) -> None:
        game = self._game
        kept = _within(field(record, "changes", int), "changes", 0, len(game.changes))
        del game.changes[kept:]
        tick = _within(field(record, "tick", int), "tick", self._last_change_tick(), game.end)
        del game.checksums[tick + 1 :]
        while game.digests and (game.digests[-1].tick > tick or game.digests[-1].applied > kept):
            game.digests.pop()
