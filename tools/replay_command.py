"""`foe replay`: shows a recorded game, or checks that it still plays the same."""

import sys
from typing import TYPE_CHECKING

import click

from ..dsl.diagnostics import printable
from ..dsl.words import TICKS_PER_SECOND
from .play_command import watch
from .terminal import print_diagnostics
from .timeline import Timeline

if TYPE_CHECKING:
    from ..runtime.replays import Difference, Game, Replay

_DIFFERS = 1


@click.command()
@click.argument("file")
@click.option("--verify", is_flag=True, help="Play it with no window, and name the first tick that differs.")
@click.option(
    "--game",
    "number",
    type=click.IntRange(min=1),
    metavar="N",
    help="Which of the file's games. By default it shows the last, and verifies them all.",
)
def replay(file: str, verify: bool, number: int | None) -> None:
    """Show a game that `--record` wrote, or check that it still plays the same.

    The file holds the scripts, so nothing else is needed. With no display, it prints what happened.

    \b
    Examples:
      foe play sky.foe --record sky.replay
      foe replay sky.replay
      foe replay sky.replay --verify
    """
    from ..runtime.replays import ReplayError

    try:
        games = _read(file).games
        if number and number > len(games):
            raise click.UsageError(f"there is no game {number} in this replay; it has {len(games)}")
        if verify:
            _verify(games, number)
        else:
            if not number and len(games) > 1:
                _note(f"This is the last of {len(games)} games; --game N shows another.")
            _show(games[number - 1 if number else -1])
    except ReplayError as error:
        print_diagnostics(error.diagnostics)
        raise click.ClickException(printable(f"{file}: {error}")) from None


def _note(text: str) -> None:
    click.echo(printable(text), err=True)


def _read(file: str) -> "Replay":
    from ..runtime.replays import engine_version, read_replay

    try:
        recording = read_replay(file)
    except OSError as error:
        raise click.UsageError(printable(f"cannot read {file}: {error.strerror or error}")) from None
    if recording.engine != engine_version():
        _note(
            f"Foescript {recording.engine[:40]} recorded this, and this is {engine_version()}: it may differ."
        )
    if recording.is_torn:
        _note("The recording was cut short; its unfinished last line is left out.")
    return recording


def _verify(games: list["Game"], only: int | None) -> None:
    from ..runtime.replays import play_back

    differs = False
    for number, game in enumerate(games, 1):
        if only in (None, number):
            difference = play_back(game, stop_at_difference=True).difference
            verdict = _describe(difference) if difference else f"the same through {_moment(game.end)}"
            click.echo(f"game {number}: {verdict}")
            differs |= difference is not None
    if differs:
        sys.exit(_DIFFERS)


def _show(game: "Game") -> None:
    from ..runtime.history import DEFAULT_HISTORY_BYTES
    from ..runtime.replays import play_back

    # Playing it through first finds any refused script, and gives the timeline bar its marks and keyframes.
    sim, difference = play_back(game, history_bytes=DEFAULT_HISTORY_BYTES)
    if difference:
        _note(f"This game {_describe(difference)}.")
    sim.seek(0)
    if not watch(sim):
        _note("Here is what happened, as in `foe run`.")
        timeline = Timeline()
        sim = play_back(game, listener=timeline.hear, only=Timeline.EVENTS).sim
        print_diagnostics(sim.faults)
        timeline.conclude(sim)


def _moment(tick: int) -> str:
    minutes, seconds = divmod(tick / TICKS_PER_SECOND, 60)
    return f"tick {tick} ({minutes:.0f}:{seconds:05.2f})"


def _describe(difference: "Difference") -> str:
    found = f"differs from its recording at {_moment(difference.tick)}"
    if difference.earliest == difference.tick:
        return found
    return f"{found}, perhaps unseen since tick {difference.earliest}"
