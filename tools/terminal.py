"""What the commands share: loading a script, and telling the person at the terminal what is wrong."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from ..dsl import Diagnostic, ParamError, Plan, ScriptError, compile_file, parse_duration
from ..dsl.accents import composed
from ..dsl.diagnostics import printable
from .examples import find_script

SCRIPT_ERROR = 1


def _split_settings(
    _context: click.Context, _option: click.Parameter, given: Iterable[str]
) -> dict[str, str]:
    settings: dict[str, str] = {}
    for setting in given:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"write NAME=VALUE, such as difficulty=2, not `{printable(setting)}`")
        settings[composed(name.strip())] = value.strip()
    return settings


# Gives the command a `params` argument, ready for `load_plan`.
set_option = click.option(
    "--set",
    "params",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_split_settings,
    help="Give one of the script's params a value. May be repeated.",
)


def entry_option(meaning: str = "Start with this stage, encounter, wave or event.") -> Callable[[Any], Any]:
    return click.option("--entry", metavar="NAME", type=composed, help=meaning)


class Duration(click.ParamType):
    """An option such as `--for 90s`, in seconds."""

    name = "time"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            return parse_duration(value) if isinstance(value, str) else float(value)
        except ValueError as error:
            self.fail(printable(str(error)), param, ctx)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """Writes them to stderr, in color only on a terminal."""
    color = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
    for diagnostic in diagnostics:
        click.echo(diagnostic.render(color) + "\n", err=True)


def compile_or_report(path: str | Path, params: Mapping[str, str] | None = None) -> Plan | None:
    """The script's Plan, or None once its mistakes are printed. A wrong call exits with 2."""
    try:
        return compile_file(find_script(path), params)
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        return None
    except ParamError as error:
        raise click.UsageError(printable(str(error))) from None
    except OSError as error:
        raise click.UsageError(printable(f"cannot read {path}: {error.strerror or error}")) from None


def load_plan(path: str | Path, params: Mapping[str, str] | None = None) -> Plan:
    """The script's Plan. Exits with 1 if the script has mistakes, and with 2 for a wrong call."""
    plan = compile_or_report(path, params)
    if plan is None:
        sys.exit(SCRIPT_ERROR)
    return plan
