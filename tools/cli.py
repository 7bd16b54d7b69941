"""The `foe` command. Nothing here imports NumPy, Numba or pyglet until a command needs them."""

import atexit
import gc
from typing import Any

import click

from ..dsl.diagnostics import printable
from .balance_command import balance
from .check_command import check
from .fmt_command import fmt
from .interrupts import prompt_interrupts
from .lsp_command import lsp
from .new_command import new
from .output import guarded_output
from .plan_command import plan
from .play_command import play
from .render_command import render
from .replay_command import replay
from .run_command import run
from .test_command import test


class _Foe(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        atexit.register(gc.freeze)  # a last search for cycles would be a tenth of a short command
        with guarded_output(), prompt_interrupts():
            return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException as error:  # click's own messages may quote a file's name
            vars(error)["message"] = "\n".join(map(printable, error.message.split("\n")))
            raise


@click.group(cls=_Foe, context_settings={"help_option_names": ["-h", "--help"]})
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
