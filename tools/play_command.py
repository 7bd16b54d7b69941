"""`foe play`: a script in a window."""

import sys
from pathlib import Path
from typing import Literal

import click

from ..dsl import Plan, ScriptError
from ..dsl.diagnostics import printable
from .run_command import run_headless
from .terminal import SCRIPT_ERROR, load_plan, print_diagnostics, set_option

EXAMPLES = Path(__file__).parent.parent / "examples"


@click.command()
@click.argument("script", metavar="[FILE | EXAMPLE]", default="choppers")
@click.option("--seed", type=int, default=1, show_default=True, help="The first game's dice.")
@click.option("--entry", metavar="NAME", help="Play this stage, encounter, wave or event alone.")
@set_option
@click.option(
    "--player",
    type=click.Choice(["human", "bot"]),
    default="human",
    show_default=True,
    help="Who is at the controls.",
)
def play(
    script: str, seed: int, entry: str | None, params: dict[str, str], player: Literal["human", "bot"]
) -> None:
    """Play a script or an example in a window; by default the side-scroller.

    The keys are shown on screen. With no display, it runs the game as `foe run` does.

    \b
    Examples:
      foe play
      foe play sky.foe --entry twoCircles
      foe play choppers --set encounters=2 --player bot
    """
    plan = load_plan(find_script(script), params)

    from ..runtime import EntryError

    try:
        _play(plan, f"{printable(script)} - Foescript", seed, entry, player)
    except EntryError as error:
        raise click.UsageError(printable(str(error))) from None
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        sys.exit(SCRIPT_ERROR)


def find_script(name: str) -> Path:
    """A file, else a folder's `main.foe`, else an example's."""
    examples = {main.parent.name: main for main in sorted(EXAMPLES.glob("*/main.foe"))}
    for candidate in (Path(name), Path(name, "main.foe")):
        try:
            if candidate.exists() and not candidate.is_dir():
                return candidate
        except OSError:
            return candidate  # reading it will say what is wrong
    if name in examples:
        return examples[name]
    raise click.UsageError(
        f"there is no script or example called `{printable(name)}`. The examples are: {', '.join(examples)}"
    )


def _play(plan: Plan, title: str, seed: int, entry: str | None, player: Literal["human", "bot"]) -> None:
    from ..runtime.view.display import NoDisplayError, open_surface

    try:
        surface = open_surface(title)
    except NoDisplayError as error:
        click.echo(f"No display to open a window on: {printable(str(error))}", err=True)
        click.echo("The bot plays instead, as in `foe run`.", err=True)
        run_headless(plan, seed=seed, entry=entry)
        return

    from ..runtime.view.game import Game
    from ..runtime.view.window import GameWindow

    game = Game(
        plan, seed=seed, entry=entry, player=player, on_fault=lambda fault: print_diagnostics([fault])
    )
    GameWindow(surface, game).run()
