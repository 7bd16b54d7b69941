"""The `foe` command. Nothing here imports NumPy, Numba or pyglet until a command needs them."""

import io
import sys

import click

from .balance_command import balance
from .check_command import check
from .fmt_command import fmt
from .lsp_command import lsp
from .new_command import new
from .plan_command import plan
from .play_command import play
from .render_command import render
from .replay_command import replay
from .run_command import run
from .test_command import test


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="foescript", message="foe %(version)s")
def main() -> None:
    """Foescript: a small language for scripting game enemies.

    \b
    Examples:
      foe play                 play the side-scroller
      foe play sky.foe         play your own script
      foe run sky.foe          play it without a window, and print what happened
      foe check sky.foe        list its mistakes
      foe test                 run this folder's tests and check its snapshots
      foe balance sky.foe      let the bot play many seeds, and report the difficulty
      foe render sky.foe -o sky.gif
                               draw a picture or an animation, with no display
      foe replay sky.replay    show a game that --record wrote

    Exits with 1 for a mistake in a script, and with 2 for a wrong call.
    """
    # Names may be in any alphabet, and a console may not have them all.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


main.add_command(check)
main.add_command(plan)
main.add_command(play)
main.add_command(replay)
main.add_command(run)
main.add_command(new)
main.add_command(balance)
main.add_command(test)
main.add_command(render)
main.add_command(fmt)
main.add_command(lsp)
