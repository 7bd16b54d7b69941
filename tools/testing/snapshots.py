"""How plans and traces are stored: one readable file for each snapshot."""

import re
from pathlib import Path
from typing import Any

from syrupy.data import SnapshotCollections
from syrupy.extensions.base import AbstractSyrupyExtension
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from .traces import trace


class _TextFile(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT

    @classmethod
    def get_snapshot_name(cls, *, test_location: Any, index: Any = 0) -> str:
        """Spells out what a file's name cannot have, where syrupy would drop it and let two tests share a file."""
        name = AbstractSyrupyExtension.get_snapshot_name(test_location=test_location, index=index)
        return re.sub(r'[\x00-\x1f"%*/:<>?\\|]', lambda found: f"%{ord(found[0]):02X}", name)

    @classmethod
    def write_snapshot_collection(cls, *, snapshot_collection: Any, **_: Any) -> None:
        """As bytes, so that it is the same file on Windows."""
        from ...dsl.drafts import replacing

        with replacing(Path(snapshot_collection.location)) as file:
            file.write(next(iter(snapshot_collection)).data.encode())

    @classmethod
    def discovery_dirname(cls, *, test_location: Any) -> str:
        return cls.dirname(test_location=test_location)

    def discover_snapshots(self, **options: Any) -> SnapshotCollections:
        """An update deletes what is discovered and unused, so only this file's own snapshots are.

        Nor is one with a control code in its name, which syrupy would print as it is.
        """
        from ...dsl.diagnostics import printable

        own = SnapshotCollections()
        for collection in super().discover_snapshots(test_location=options["test_location"]):
            path = collection.location
            if path.endswith(f".{self.file_extension}") and printable(path) == path:
                own.add(collection)
        return own


class PlanFile(_TextFile):
    file_extension = "plan"

    def serialize(self, data: Any, **_: Any) -> str:
        return str(data)


class TraceFile(_TextFile):
    file_extension = "trace"

    def serialize(self, data: Any, **_: Any) -> str:
        return data if isinstance(data, str) else trace(data)
