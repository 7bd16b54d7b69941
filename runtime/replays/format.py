"""What the writer and the reader of replays agree on. `docs/replays.md` states the format."""

import base64
import math
import struct
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from typing import Any, get_args, get_origin, get_type_hints

from ...dsl import Diagnostic, Project
from ..history import Change
from ..inputs import Input, check_input

FORMAT = "foescript-replay"
VERSION = 1
SIGNATURE = f'{{"format":"{FORMAT}"'.encode()

# Dozens of hours of play.
MAX_BYTES = 100_000_000
# Room for the largest script, with every character escaped.
MAX_LINE_BYTES = 16_000_000
# A short line can start or reload a large script, so the file's size alone does not bound the compiling.
MAX_SCRIPTS = 5_000
MAX_SCRIPT_CHARACTERS = 100_000_000
# Each compile hashes its pictures and sounds again. This is some seconds' worth.
MAX_ASSET_BYTES_COMPILED = 10_000_000_000

Record = dict[str, Any]

# A new kind of input needs only to join `inputs.Input`. The names of its class and fields are the format.
INPUTS: Mapping[str, Any] = {kind.__name__.lower(): kind for kind in get_args(Input)}
_FIELDS = {kind: get_type_hints(kind) for kind in INPUTS.values()}
_NOUNS = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "an object",
}


class ReplayError(Exception):
    """A replay cannot be read or played. `diagnostics` are those of a script in it."""

    def __init__(self, message: str, line: int | None = None, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message if line is None else f"line {line}: {message}")
        self.line = line
        self.diagnostics = tuple(diagnostics)


class ScriptBudget:
    """Counts the compiling that a replay asks for."""

    def __init__(self) -> None:
        self._scripts = self._characters = self._asset_bytes = 0

    def spend(self, project: Project) -> None:
        self._scripts += 1
        self._characters += sum(len(file.text) for file in project.files)
        self._asset_bytes += sum(map(len, project.assets.values()))
        if self._asset_bytes > MAX_ASSET_BYTES_COMPILED:
            most = f"{MAX_ASSET_BYTES_COMPILED:,} bytes of pictures and sounds"
            raise ReplayError(f"a replay's games and reloads have at most {most}")
        if self._scripts > MAX_SCRIPTS:
            raise ReplayError(f"a replay has at most {MAX_SCRIPTS:,} games and reloads")
        if self._characters > MAX_SCRIPT_CHARACTERS:
            raise ReplayError(
                f"a replay's games and reloads have at most {MAX_SCRIPT_CHARACTERS:,} characters of script"
            )


def engine_version() -> str:
    return version("foescript")


def field(record: Record, name: str, wanted: Any) -> Any:
    """Raises ReplayError unless it is there and of this type."""
    if name not in record:
        raise ReplayError(f"`{name}` is missing")
    return checked(record[name], name, wanted)


def checked(value: Any, name: str, wanted: Any) -> Any:
    if get_origin(wanted) is tuple:
        return tuple(checked(item, name, get_args(wanted)[0]) for item in checked(value, name, list))
    if wanted is float and type(value) is int and abs(value) < 2**53:
        return float(value)
    if type(value) is not wanted or (wanted is float and not math.isfinite(value)):
        raise ReplayError(f"`{name}` must be {_NOUNS[wanted]}")
    return value


def input_record(change: Change) -> Record:
    fields = _FIELDS[type(change)].items()
    # A caller may have passed NumPy's numbers and flags.
    values = {name: (get_origin(wanted) or wanted)(getattr(change, name)) for name, wanted in fields}
    return {"type": type(change).__name__.lower(), **values}


def read_input(record: Record) -> Change:
    """A field that has a default may be absent, so that one can be added without a new version."""
    kind = INPUTS[record["type"]]
    change = kind(
        **{
            name: field(record, name, wanted)
            for name, wanted in _FIELDS[kind].items()
            if name in record or name not in kind._field_defaults
        }
    )
    try:
        check_input(change)
    except ValueError as error:
        raise ReplayError(str(error)) from None
    return change


def pack_checksums(checksums: Sequence[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(checksums)}I", *checksums)).decode()


def unpack_checksums(text: str) -> tuple[int, ...]:
    try:
        data = base64.b64decode(text, validate=True)
        return struct.unpack(f"<{len(data) // 4}I", data)
    except (ValueError, struct.error):
        raise ReplayError("`checksums` must be Base64, with four bytes a tick") from None
