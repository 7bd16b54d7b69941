"""`foe plan`."""

import json

import click

from ..dsl.diagnostics import printable
from ..dsl.plan_data import plan_data
from ..dsl.plan_text import plan_text
from .terminal import entry_option, load_plan, set_option


@click.command()
@click.argument("file")
@entry_option("Only this stage, encounter, wave or event, and what it uses.")
@click.option("--json", "as_json", is_flag=True, help="Print the same as JSON.")
@set_option
def plan(file: str, entry: str | None, as_json: bool, params: dict[str, str]) -> None:
    """Print a script's kinds, triggers and action chains.

    The text has one spelling for each meaning, so comments, spacing and order do not change it.

    \b
    Examples:
      foe plan sky.foe
      foe plan sky.foe --entry ambush
      foe plan sky.foe --json
      foe plan sky.foe --set difficulty=2 > hard.plan
    """
    script = load_plan(file, params)
    try:
        text = json.dumps(plan_data(script, entry), indent=2) + "\n" if as_json else plan_text(script, entry)
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--entry") from None
    # As bytes, so that a saved plan is the same file on every platform.
    click.echo(text.encode(), nl=False)
