"""`foe check`."""

import json
import sys
from collections.abc import Mapping

import click

from ..dsl import Diagnostic, ParamError, ScriptError, compile_file, design_warnings
from ..dsl.diagnostics import printable
from ..dsl.source import Span
from .examples import find_script
from .terminal import SCRIPT_ERROR, print_diagnostics, set_option

# Raised when a field goes or changes its meaning.
JSON_VERSION = 1


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the errors and warnings as JSON.")
@set_option
def check(files: tuple[str, ...], as_json: bool, params: dict[str, str]) -> None:
    """List every mistake in scripts, without running them.

    A script with no errors may still get warnings of design mistakes. They leave the exit code at 0.

    \b
    Examples:
      foe check sky.foe
      foe check levels/*.foe
      foe check sky.foe --json
    """
    # Scripts that share an import share its mistakes, and each is told once.
    told: dict[Diagnostic, None] = {}
    verdicts: list[dict[str, object]] = []
    for file in files:
        found = _diagnose(file, params)
        compiles = all(each.severity == "warning" for each in found)
        verdicts.append({"file": file, "ok": compiles})
        if not as_json:
            print_diagnostics(each for each in found if each not in told)
            if compiles:
                click.echo(f"{printable(file)}: {_verdict(len(found))}")
        told.update(dict.fromkeys(found))
    if as_json:
        report = {"version": JSON_VERSION, "files": verdicts, "diagnostics": [_data(each) for each in told]}
        click.echo(json.dumps(report, indent=2))
    if not all(verdict["ok"] for verdict in verdicts):
        sys.exit(SCRIPT_ERROR)


def _diagnose(file: str, params: Mapping[str, str]) -> list[Diagnostic]:
    try:
        plan = compile_file(find_script(file), params)
    except ScriptError as error:
        return list(error.diagnostics)
    except ParamError as error:
        raise click.UsageError(printable(str(error))) from None
    except OSError as error:
        raise click.UsageError(printable(f"cannot read {file}: {error.strerror or error}")) from None
    return design_warnings(plan)


def _verdict(warnings: int) -> str:
    return f"ok, with {warnings} warning{'s' if warnings > 1 else ''}" if warnings else "ok"


def _data(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        **_place(diagnostic.span),
        "related": [{"message": label, **_place(span)} for span, label in diagnostic.related],
        "notes": list(diagnostic.notes),
    }


def _place(span: Span) -> dict[str, object]:
    return {
        "file": span.source.name,
        "line": span.line,
        "column": span.column,
        "end_line": span.end_line,
        "end_column": span.end_column,
    }
