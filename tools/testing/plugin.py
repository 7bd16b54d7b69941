"""The pytest plugin: snapshot fixtures, and with `--foe` the tests and plans of scripts themselves."""

from pathlib import Path

import pytest
from syrupy.assertion import SnapshotAssertion

from .snapshots import PlanFile, TraceFile


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("foescript").addoption(
        "--foe",
        action="store_true",
        help="Run the test blocks of .foe scripts, and check their plan snapshots.",
    )


def pytest_configure(config: pytest.Config) -> None:
    # Or syrupy's update would delete, as unknown, the snapshots of any test that is not in this run.
    ignored = getattr(config.option, "ignore_file_extensions", None) or []
    config.option.ignore_file_extensions = [*ignored, PlanFile.file_extension, TraceFile.file_extension]


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # Macs and editors leave hidden files that are named like a script.
    is_found = parent.config.option.foe and not file_path.name.startswith(".")
    if file_path.suffix.lower() != ".foe" or not (is_found or parent.session.isinitpath(file_path)):
        return None
    from .collection import ScriptFile

    return ScriptFile.from_parent(parent, path=file_path)


@pytest.fixture
def plan_snapshot(snapshot: SnapshotAssertion) -> SnapshotAssertion:
    """`assert compile_file("sky.foe") == plan_snapshot`"""
    return snapshot.use_extension(PlanFile)


@pytest.fixture
def trace_snapshot(snapshot: SnapshotAssertion) -> SnapshotAssertion:
    """`assert trace(plan, seed=3, seconds=20) == trace_snapshot`, or the Plan itself for the defaults."""
    return snapshot.use_extension(TraceFile)
