"""Appends records to a replay file, within the limits that a reader holds it to."""

import base64
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ...dsl import Plan
from ...dsl.drafts import check_writable, may_replace, replacing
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


class Writer:
    """Raises OSError or ReplayError. An earlier replay at the path stays until a `flush` has worked."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        if self._path.exists() and not (self._path.is_file() and may_replace(self._path, SIGNATURE)):
            raise ReplayError("it exists and is not a replay")
        check_writable(self._path)
        self._file: BinaryIO | None = None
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
        self._size += len(data)
        if self._file:
            self._file.write(data)
            self._file.flush()
        else:
            with replacing(self._path) as first:
                first.write(data)
            self._file = self._path.open("ab")

    def close(self) -> None:
        """Never raises: `flush` has already told of any failure."""
        if self._file:
            with suppress(OSError):
                self._file.close()
