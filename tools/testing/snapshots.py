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
    def discovery_dirname(cls, *, test_location: Any) -> str:
        return cls.dirname(test_location=test_location)

    def discover_snapshots(self, **options: Any) -> SnapshotCollections:
        """An update deletes what is discovered and unused, so only this file's own snapshots are."""
        own = SnapshotCollections()
        for collection in super().discover_snapshots(test_location=options["test_location"]):
            if Path(collection.location).suffix == f".{self.file_extension}":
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
