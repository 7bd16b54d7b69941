"""`foe fmt`: finds scripts, and replaces each with its formatted self in one step."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from ..dsl import Diagnostic, Files, ScriptError
from ..dsl.diagnostics import printable
from ..dsl.drafts import replacing
from ..dsl.formatting import format_source
from ..dsl.loader import MAX_FILE_BYTES, SUFFIX, read_source
from .terminal import SCRIPT_ERROR, print_diagnostics

_STDIN = "-"
_NOT_FORMATTED = 1
_CANNOT_READ_OR_WRITE = 2


@click.command()
@click.argument("paths", metavar="[FILE | DIR]...", nargs=-1, type=click.Path(exists=True, allow_dash=True))
@click.option("--check", is_flag=True, help="Change nothing; list what would change, and exit with 1 if any.")
def fmt(paths: tuple[str, ...], check: bool) -> None:
    """Lay scripts out in the one style; by default, all those under this folder.

    It mends indentation, spacing and blank lines, and keeps your comments and line breaks. A script with a
    syntax error is left as it is. With `-`, it reads standard input and writes standard output.

    \b
    Examples:
      foe fmt
      foe fmt sky.foe levels
      foe fmt --check
      foe fmt - < sky.foe
    """
    if _STDIN in paths:
        if len(paths) > 1:
            raise click.UsageError("`-` reads standard input, and cannot be given with files")
        sys.exit(_format_stdin(check))
    unreadable: list[OSError] = []
    scripts = list(_find_scripts(map(Path, paths or ["."]), unreadable))
    codes = [_complain(f"cannot read {error.filename}", error) for error in unreadable]
    if not scripts and not codes:
        raise click.UsageError(f"found no {SUFFIX} script")
    codes += [_format_file(script, check) for script in scripts]
    if not any(codes):
        click.echo("1 script is in order" if len(scripts) == 1 else f"{len(scripts)} scripts are in order")
    sys.exit(max(codes))


def _find_scripts(paths: Iterable[Path], unreadable: list[OSError]) -> Iterator[Path]:
    seen: set[str] = set()
    for path in paths:
        if not path.is_dir() and not (path.suffix.lower() == SUFFIX and path.is_file()):
            raise click.UsageError(printable(f"{path} is not a {SUFFIX} script"))
        for script in _scripts_under(path, unreadable) if path.is_dir() else [path]:
            if (real := os.path.realpath(script)) not in seen:
                seen.add(real)
                yield script


def _scripts_under(top: Path, unreadable: list[OSError]) -> Iterator[Path]:
    """Follows no link: a folder may come from anyone, and a link in it may lead to any file."""
    for folder, folders, names in os.walk(top, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if not _is_foreign(Path(folder, name)))
        for name in sorted(names):
            path = Path(folder, name)
            is_script = path.suffix.lower() == SUFFIX and not name.startswith(".")
            if is_script and os.path.isfile(path) and not path.is_symlink():  # noqa: PTH113
                yield path


def _is_foreign(folder: Path) -> bool:
    """Hidden folders, and those of installed packages, hold scripts that are not the user's."""
    return folder.name.startswith(".") or folder.name in ("node_modules", "site-packages")


def _format_stdin(check: bool) -> int:
    original = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    try:
        formatted = _format_bytes(original, "<stdin>")
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        return SCRIPT_ERROR
    except OSError as error:
        return _complain("cannot format <stdin>", error)
    if not check:
        click.echo(formatted, nl=False)
    elif formatted != original:
        click.echo("<stdin>: not formatted")
        return _NOT_FORMATTED
    return 0


def _format_file(path: Path, check: bool) -> int:
    try:
        original = Files().read(path, MAX_FILE_BYTES + 1)
        formatted = _format_bytes(original, str(path))
        if formatted == original:
            return 0
        if not check:
            with replacing(path, only_if_still=original) as file:
                file.write(formatted)
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        return SCRIPT_ERROR
    except OSError as error:
        return _complain(f"{path} is left as it was", error)
    click.echo(printable(f"{path}: {'not formatted' if check else 'formatted'}"))
    return _NOT_FORMATTED if check else 0


def _complain(what: str, error: OSError) -> int:
    click.echo(printable(f"error: {what}: {error.strerror or error}"), err=True)
    return _CANNOT_READ_OR_WRITE


class _AlreadyRead(Files):
    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.data = data

    def read(self, path: Path, most: int) -> bytes:
        return self.data


def _format_bytes(original: bytes, name: str) -> bytes:
    problems: list[Diagnostic] = []
    read_source(
        Path(name), name, _AlreadyRead(original), problems
    )  # the compiler's word on size and encoding
    if problems:
        raise ScriptError(problems)
    formatted = format_source(original.decode(), name).encode()
    if len(formatted) > MAX_FILE_BYTES:
        raise OSError(errno.EFBIG, f"formatted, it would pass the limit of {MAX_FILE_BYTES:,} bytes")
    return formatted
