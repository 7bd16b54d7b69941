"""Reads a user's `controls.toml`, and reads it again when it changes."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ...dsl.controls import CONTROLS
from ...dsl.spelling import listing, suggest
from .bindings import DEAD_ZONE, DIRECTIONS, Layout, Preferences, Table

FILE_NAME = "controls.toml"
VERSION = 1

_MOST_BYTES = 100_000
_WIDEST_DEAD_ZONE = 0.9

Keys = tuple[str, ...]  # the way to a value, from the top of the file


class ControlsError(ValueError):
    """Its first line has the place and the mistake, and its second what to do."""


class ControlsFile:
    """`preferences` are the last good ones. Unless it `must_exist`, no file means no preferences."""

    def __init__(self, path: Path, must_exist: bool = False) -> None:
        self.path = path
        self.preferences = Preferences()
        self._must_exist = must_exist
        self._seen: bytes | str | None = None  # the bytes, or why they could not be read
        self._text = ""

    def refresh(self) -> bool:
        """Whether it has changed. Raises ControlsError, once for each bad version of the file."""
        before, self._seen = self._seen, self._read()
        if self._seen == before:
            return False
        if isinstance(self._seen, str):
            raise ControlsError(f"cannot read {self.path}: {self._seen}")
        text = (self._seen or b"").decode("utf-8-sig", "replace")
        self.preferences = _Reader(self.path, text).preferences() if text.strip() else Preferences()
        self._text = text
        return True

    def check_names(self, inputs: Collection[str]) -> None:
        """Raises ControlsError for an input that the script does not have. The rest of the file still holds."""
        tables = {("inputs",): self.preferences.first, ("player2", "inputs"): self.preferences.second}
        for keys, layout in tables.items():
            _Reader(self.path, self._text).check_keys(layout.buttons, keys, inputs, "the script has no input")

    def _read(self) -> bytes | str | None:
        try:
            if not self.path.is_file():  # opening a pipe would stop the game
                return "there is no such file" if self._must_exist else None
            with self.path.open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
        except OSError as error:
            return error.strerror or str(error)
        return data if len(data) <= _MOST_BYTES else f"it has over {_MOST_BYTES:,} bytes"


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text

    def preferences(self) -> Preferences:
        top = self._parse()
        version = top.get("version")
        if type(version) is not int or version < 1:
            raise self._error(
                ("version",), "the format's version is missing", f"begin with `version = {VERSION}`"
            )
        if version > VERSION:
            message = f"this is format {version}, and this Foescript reads up to {VERSION}"
            raise self._error(("version",), message, "upgrade Foescript")
        self.check_keys(top, (), ("version", "dead_zone", "move", "inputs", "player2"), "there is no setting")
        second = self._table(top, ("player2",))
        self.check_keys(second, ("player2",), ("move", "inputs"), "there is no setting")
        dead_zone = top.get("dead_zone", DEAD_ZONE)
        if type(dead_zone) not in (int, float) or not 0 <= dead_zone <= _WIDEST_DEAD_ZONE:
            message = f"`dead_zone` is a number from 0 to {_WIDEST_DEAD_ZONE}"
            raise self._error(("dead_zone",), message, f"by default it is {DEAD_ZONE}")
        return Preferences(self._layout(top, ()), self._layout(second, ("player2",)), dead_zone)

    def check_keys(self, names: Collection[str], keys: Keys, known: Collection[str], lack: str) -> None:
        for name in names:
            if name not in known:
                hint = suggest(name, known, f"use {listing(known, 'or')}")
                raise self._error((*keys, name), f"{lack} `{name}`", hint)

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            message, _, place = str(error).partition(" (at ")
            line = next(iter(re.findall(r"\d+", place)), len(self._text.splitlines()))
            hint = 'a binding is written as `dash = ["shift", "pad_b"]`'
            raise ControlsError(f"{self._path}:{line}: this is not TOML: {message}\n{hint}") from None

    def _layout(self, owner: dict[str, Any], keys: Keys) -> Layout:
        move = self._table(owner, (*keys, "move"))
        self.check_keys(move, (*keys, "move"), DIRECTIONS, "there is no direction")
        inputs = self._table(owner, (*keys, "inputs"))
        return Layout(self._bindings(move, (*keys, "move")), self._bindings(inputs, (*keys, "inputs")))

    def _table(self, owner: dict[str, Any], keys: Keys) -> dict[str, Any]:
        table = owner.get(keys[-1], {})
        if not isinstance(table, dict):
            raise self._error(keys, f"`{keys[-1]}` is a table", f"begin it with `[{'.'.join(keys)}]`")
        return table

    def _bindings(self, table: dict[str, Any], keys: Keys) -> Table:
        return {name: self._controls(value, (*keys, name)) for name, value in table.items()}

    def _controls(self, value: Any, keys: Keys) -> tuple[str, ...]:
        controls = value if isinstance(value, list) else [value]
        for control in controls:
            if not isinstance(control, str):
                message = f"`{keys[-1]}` takes a control in quotes, or a list of them"
                raise self._error(keys, message, 'write it as in `"1"` or `["shift", "pad_b"]`')
            if control not in CONTROLS:
                hint = suggest(control, CONTROLS, "use one such as `q`, `space`, `mouse_right` or `pad_a`")
                raise self._error(keys, f"there is no control `{control}`", hint)
        return tuple(controls)

    def _error(self, keys: Keys, message: str, hint: str) -> ControlsError:
        return ControlsError(f"{self._path}:{self._line_of(keys)}: {message}\n{hint}")

    def _line_of(self, keys: Keys) -> int:
        """The first line that names the most of these keys. `tomllib` keeps no places."""
        table: list[str] = []
        best_line, best_depth = 1, 0
        for number, line in enumerate(self._text.split("\n"), 1):
            head = re.split(r"[=#\]]", line)[0].strip()
            names = [name.strip(" \t\"'[") for name in head.split(".")]
            if head.startswith("["):
                table, names = names, []
            shared = list(zip(table + names, keys, strict=False))
            if len(shared) > best_depth and all(name == key for name, key in shared):
                best_line, best_depth = number, len(shared)
        return best_line
