"""`foe test`: the pytest plugin, for people who write no Python."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..dsl.accents import composed

if TYPE_CHECKING:
    import pytest


@click.command()
@click.argument("paths", metavar="[FILE | DIR]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--update", is_flag=True, help="Write the plan snapshots anew, in place of checking them.")
@click.option("-k", "only", metavar="TEXT", help="Only the tests whose title or file has this in it.")
def test(paths: tuple[Path, ...], update: bool, only: str | None) -> None:
    """Run the `test` blocks in a folder's scripts, and check their plans against their snapshots.

    \b
    Examples:
      foe test
      foe test --update
      foe test sky.foe -k circles
    """
    import pytest

    if stray := [path for path in paths if path.is_file() and path.suffix.lower() != ".foe"]:
        raise click.UsageError(f"{click.format_filename(stray[0])} is not a .foe script")
    wanted = [Path(os.path.abspath(path)) for path in paths or [Path()]]  # noqa: PTH100

    class Filter:
        def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
            if any(path.is_relative_to(collection_path) for path in wanted):
                return False
            return None if any(map(collection_path.is_relative_to, wanted)) else True

        def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector:
            return pytest.Dir.from_parent(parent, path=path)  # never a package, whose `__init__.py` would run

        def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
            others = [item for item in items if only and not _is_chosen(item, only)]
            config.hook.pytest_deselected(items=others)
            items[:] = [item for item in items if item not in others]

    # A folder of scripts may come from anyone, so no Python or configuration in it is read.
    sealed = ["-c", os.devnull, "--rootdir=.", "--noconftest", "-opython_files=", "--disable-plugin-autoload"]
    plugins = ["syrupy", f"{__package__}.testing.plugin", "no:cacheprovider", "no:doctest"]
    options = [
        "--foe",
        f"--snapshot-default-extension={__package__}.testing.snapshots.PlanFile",
        "--capture=no",  # capturing needs room on the disk, and would hide the compiler's notice
        "-q",
        "-rN",
        *(["--snapshot-update"] if update else []),
    ]
    loaded = [word for plugin in plugins for word in ("-p", plugin)]
    code = pytest.main([*sealed, *loaded, *options, *map(_way_to, wanted)], [Filter()])
    if code == pytest.ExitCode.NO_TESTS_COLLECTED:
        raise click.UsageError("found no script with a `test` block, a stage or top-level statements")
    sys.exit(0 if code == pytest.ExitCode.OK else 1)


def _is_chosen(item: "pytest.Item", text: str) -> bool:
    """A script that does not compile may hold the test that is wanted."""
    from .testing.collection import BrokenItem

    return isinstance(item, BrokenItem) or composed(text).lower() in composed(item.nodeid).lower()


def _way_to(path: Path) -> str:
    """pytest reads `[` and `::` as the name of a test, so it starts from the folder above one that has them."""
    here = Path.cwd()
    start = path.relative_to(here) if path.is_relative_to(here) else path
    plain = next(each for each in (start, *start.parents) if "[" not in str(each) and "::" not in str(each))
    return os.path.join(".", plain)  # noqa: PTH118  # a leading `-` or `@` would be read as an option
