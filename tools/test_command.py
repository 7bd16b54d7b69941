"""`foe test`: the pytest plugin, for people who write no Python."""

import os
import sys
from pathlib import Path

import click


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

    if stray := [path for path in paths if path.is_file() and path.suffix != ".foe"]:
        raise click.UsageError(f"{click.format_filename(stray[0])} is not a .foe script")

    class Filter:
        def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector:
            return pytest.Dir.from_parent(parent, path=path)  # never a package, whose `__init__.py` would run

        def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
            others = [item for item in items if only and only.lower() not in item.nodeid.lower()]
            config.hook.pytest_deselected(items=others)
            items[:] = [item for item in items if item not in others]

    # A folder of scripts may come from anyone, so no Python or configuration in it is read.
    sealed = [
        "-c",
        os.devnull,
        "--rootdir",
        ".",
        "--noconftest",
        "-o",
        "python_files=",
        "--disable-plugin-autoload",
    ]
    plugins = [
        "-p",
        "syrupy",
        "-p",
        f"{__package__}.testing.plugin",
        "-p",
        "no:cacheprovider",
        "-p",
        "no:doctest",
    ]
    options = [
        "--foe",
        f"--snapshot-default-extension={__package__}.testing.snapshots.PlanFile",
        "-q",
        "-rN",
        *(["--snapshot-update"] if update else []),
    ]
    code = pytest.main(
        [*sealed, *plugins, *options, *(str(path.absolute()) for path in paths or [Path()])], [Filter()]
    )
    if code == pytest.ExitCode.NO_TESTS_COLLECTED:
        raise click.UsageError("found no script with a `test` block, a stage or top-level statements")
    sys.exit(0 if code == pytest.ExitCode.OK else 1)
