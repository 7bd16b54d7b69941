"""Appends records to a replay file, within the limits that a reader holds it to."""

import base64
import json
import os
from contextlib import suppress
from pathlib import Path

from ...dsl import Plan
from .format import (
    FORMAT,
    MAX_BYTES,
    SIGNATURE,
    VERSION,
    Record,
    ReplayError,
    ScriptBudget,
    engine_version,
)


def _may_replace(path: Path) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(len(SIGNATURE))
    return start in (b"", SIGNATURE)


class Writer:
    """Raises OSError or ReplayError. An earlier replay at the path stays until the first `flush`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        if not _may_replace(self._path):
            raise ReplayError("it exists and is not a replay")
        self._is_new = not os.path.lexists(path)
        self._file = self._path.open("ab")
        self._size = 0
        self._pending: list[Record] = [{"format": FORMAT, "version": VERSION, "engine": engine_version()}]
        self._texts: dict[str, int] = {}
        self._assets: dict[bytes, int] = {}
        self._budget = ScriptBudget()

    def add(self, record: Record) -> None:
        self._pending.append(record)

    def add_with_script(self, record: Record, plan: Plan) -> None:
        if plan.project is None:
            raise ReplayError("this Plan was not compiled from text")
        if needed := [*plan.host_words, *plan.host_signals]:
            raise ReplayError(
                f"the script needs `{needed[0]}` from its host program, which a replay cannot hold"
            )
        self._budget.spend(plan.project)
        files = [
            {
                "name": file.name,
                "text": self._number_of(file.text),
                "library": file.in_library,
                "imports": dict(file.imports),
            }
            for file in plan.project.files
        ]
        assets = {path: self._number_of_asset(data) for path, data in plan.project.assets.items()}
        script = {"params": dict(plan.project.params), "files": files}
        self.add(record | script | ({"assets": assets} if assets else {}))

    def _number_of(self, text: str) -> int:
        if text not in self._texts:
            self._texts[text] = len(self._texts)
            self.add({"type": "text", "text": text})
        return self._texts[text]

    def _number_of_asset(self, data: bytes) -> int:
        if data not in self._assets:
            self._assets[data] = len(self._assets)
            self.add({"type": "asset", "data": base64.b64encode(data).decode()})
        return self._assets[data]

    def flush(self) -> None:
        if not self._pending:
            return
        data = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in self._pending).encode()
        self._pending.clear()
        if self._size + len(data) > MAX_BYTES:
            raise ReplayError(f"a replay has at most {MAX_BYTES:,} bytes")
        if not self._size:
            self._file.truncate(0)
        self._size += len(data)
        self._file.write(data)
        self._file.flush()

    def close(self) -> None:
        """Never raises: `flush` has already told of any failure."""
        with suppress(OSError):
            self._file.close()
            if self._is_new and not self._size:
                self._path.unlink()
