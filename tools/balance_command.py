"""`foe balance`: lets the bot play many seeds, and reports how hard a script is."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ..dsl import ScriptError
from ..dsl.accents import composed
from ..dsl.diagnostics import printable
from ..dsl.drafts import may_replace, replacing
from .examples import find_script
from .terminal import SCRIPT_ERROR, Duration, entry_option, print_diagnostics, set_option

# How each kind of report begins. Any other file with something in it is the user's own.
_OPENINGS = {
    "csv": b"version,seed,outcome,",
    "html": b'<!doctype html>\n<meta name="generator" content="foe balance">',
    "markdown": b"## Balance of ",
}
_PIECES = re.compile(r'"(?:\\.|[^"\\])*"|.', re.DOTALL)
_MOST_SEEDS = 1_000_000


def _split_values(text: str) -> list[str]:
    """At the commas that are outside brackets and quotes."""
    values, depth = [""], 0
    for piece in _PIECES.findall(text):
        depth += (piece in "([") - (piece in ")]")
        if piece == "," and depth == 0:
            values.append("")
        else:
            values[-1] += piece
    return [value.strip() for value in values]


def _read_vary(
    _context: click.Context, _option: click.Parameter, given: Iterable[str]
) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for setting in given:
        name, _, text = setting.partition("=")
        if not all(values := _split_values(text)):
            raise click.BadParameter(
                f"write NAME=VALUE,VALUE, such as difficulty=1,2,3, not `{printable(setting)}`"
            )
        vary.setdefault(composed(name.strip()), []).extend(values)
    return vary


def _check_outputs(outputs: dict[str, Path]) -> None:
    """Before the games, which may take minutes."""
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise click.UsageError("--csv, --html and --markdown need a file each")
    for form, path in outputs.items():
        if not path.parent.is_dir():
            raise click.UsageError(printable(f"--{form}: there is no folder {path.parent}"))
        if not may_replace(path, _OPENINGS[form]):
            raise click.UsageError(
                printable(f"--{form} would overwrite {path}, which is not such a report: name another file")
            )


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """On a terminal only, and from the first game on, so that it leaves the compiler's notice alone."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("")

    def update(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield update
    finally:
        if not bar.disable:
            bar.stop()


_output = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.argument("file")
@click.option(
    "--seeds",
    type=click.IntRange(1, _MOST_SEEDS),
    default=200,
    show_default=True,
    metavar="N",
    help="Play seeds 1 to N.",
)
@click.option(
    "--vary",
    metavar="NAME=A,B,C",
    multiple=True,
    callback=_read_vary,
    help="Play each of these values of a param. If repeated, every combination.",
)
@click.option("--against", metavar="OLD_FILE", help="Play an older version too, and say what changed.")
@set_option
@entry_option()
@click.option(
    "--for",
    "seconds",
    type=Duration(),
    default="60min",
    show_default=True,
    help="Stop a game after this time.",
)
@click.option(
    "--workers", type=click.IntRange(min=1), metavar="N", help="How many processes; by default one to a core."
)
@click.option("--csv", type=_output, help="Write a row for each seed and wave.")
@click.option("--html", type=_output, help="Write a page of charts.")
@click.option("--markdown", type=_output, help="Write the tables, for a pull request.")
def balance(
    file: str,
    seeds: int,
    vary: dict[str, list[str]],
    against: str | None,
    params: dict[str, str],
    entry: str | None,
    seconds: float,
    workers: int | None,
    **wanted: Path | None,
) -> None:
    """Let the bot play many seeds, and report how hard the script is.

    Gives the win rate, the survival time and figures for each wave, and names the seeds in which a wave never
    ended or the script hit an error.

    \b
    Examples:
      foe balance sky.foe --html sky.html
      foe balance sky.foe --seeds 500 --vary difficulty=1,2,3 --csv sky.csv
      foe balance sky.foe --against ../old/sky.foe --markdown changes.md
    """
    from concurrent.futures import BrokenExecutor

    from .balance import balance as play_seeds

    outputs = {form: path for form, path in wanted.items() if path}
    try:
        _check_outputs(outputs)
        with _progress_bar() as progress:
            report = play_seeds(
                find_script(file),
                seeds,
                params=params,
                vary=vary,
                against=against and find_script(against),
                entry=entry,
                seconds=seconds,
                workers=workers,
                progress=progress,
            )
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        sys.exit(SCRIPT_ERROR)
    except ValueError as error:
        raise click.UsageError(printable(str(error))) from None
    except OSError as error:
        action = f"read {error.filename or file}"
        raise click.UsageError(printable(f"cannot {action}: {error.strerror or error}")) from None
    except BrokenExecutor:
        raise click.ClickException("a worker died, perhaps for lack of memory; try fewer --workers") from None

    failures = []
    for form, path in outputs.items():
        text = getattr(report, form)()
        # Without the mark, Excel reads other alphabets as rubbish.
        encoding = "utf-8-sig" if form == "csv" and not text.isascii() else "utf-8"
        try:
            with replacing(path) as written:
                written.write(text.encode(encoding))
        except OSError as error:
            failures.append(f"cannot write {path}: {error.strerror}")
    click.echo(report.text(), nl=False)
    if failures:
        raise click.ClickException(printable("; ".join(failures)))
    if any(variant.count("error") for variant in report.variants if not variant.is_old):
        sys.exit(SCRIPT_ERROR)
