"""`foe new`: copies an example to start from."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import click

from ..dsl.diagnostics import printable
from .command_lines import foe_command
from .examples import example_scripts


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "name",
    type=click.Choice(list(example_scripts())),
    default="choppers",
    show_default=True,
    help="The example to copy.",
)
def new(folder: Path, name: str) -> None:
    """Start a game of your own, as a copy of an example.

    \b
    Examples:
      foe new sky
      foe new crypt --from survivors
    """
    shown = printable(str(folder))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise click.UsageError(f"{shown} is already there: name a new or an empty folder")
        _copy(example_scripts()[name].parent, folder)
    except OSError as error:
        raise click.ClickException(f"cannot write {shown}: {error.strerror}") from None
    click.echo(f"Copied {name} to {shown}. Play it, and edit it as it runs:\n  {foe_command('play', folder)}")


def _copy(source: Path, folder: Path) -> None:
    """All or nothing, so that it can be tried again."""
    with ExitStack() as undo:
        # File by file, since an installed example may be read-only, and its copy must not be.
        for file in sorted(path for path in source.rglob("*") if path.is_file()):
            target = folder / file.relative_to(source)
            for parent in reversed(target.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            undo.callback(target.unlink, missing_ok=True)
            shutil.copyfile(file, target)
        undo.pop_all()
