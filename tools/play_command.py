"""`foe play`: a script in a window."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from ..dsl import ParamError, ScriptError
from ..dsl.diagnostics import printable
from .examples import find_script
from .run_command import recording, run_headless, ticks_in
from .terminal import SCRIPT_ERROR, Duration, entry_option, print_diagnostics, set_option

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

    from ..runtime import Simulation
    from ..runtime.replays import Recorder
    from ..runtime.view.controls_file import ControlsFile
    from ..runtime.view.session import Setup
    from ..runtime.watching import Watcher


@click.command()
@click.argument("script", metavar="[FILE | EXAMPLE]", default="choppers")
@click.option("--seed", type=int, default=1, show_default=True, help="The first game's dice.")
@entry_option("Play this stage, encounter, wave or event alone.")
@click.option("--at", "start", type=Duration(), help="Start this far in; the bot plays for you until then.")
@set_option
@click.option(
    "--player",
    type=click.Choice(["human", "bot", "idle"]),
    default="human",
    show_default=True,
    help="Who is at the controls. An idle player presses nothing, and --at then opens paused.",
)
@click.option("--record", metavar="FILE", help="Write a replay, for `foe replay`.")
@click.option(
    "--controls",
    metavar="FILE",
    help="Read key bindings from here, not from controls.toml beside the script.",
)
def play(
    script: str,
    seed: int,
    entry: str | None,
    start: float | None,
    params: dict[str, str],
    player: Literal["human", "bot", "idle"],
    record: str | None,
    controls: str | None,
) -> None:
    """Play a script or an example in a window; by default the side-scroller.

    Save the script, and the game changes as it runs. H lists the keys. With no display, it runs the game as
    `foe run` does.

    \b
    Examples:
      foe play
      foe play sky.foe --entry twoCircles
      foe play sky.foe --at 5min --record sky.replay
      foe play choppers --set encounters=2 --player bot
      foe play sky.foe --entry 'test two choppers come' --player idle --at 60f
    """
    path = find_script(script)

    from ..runtime.view.session import Setup
    from ..runtime.watching import Watcher

    watcher = Watcher(path, params)
    _check_call(watcher, path, entry, record)
    controls_file = _controls_file(path, controls, record)
    if surface := _open_window(printable(script)):
        with recording(record) as recorder:
            starts_paused = player == "idle" and start is not None
            setup = Setup(seed, entry, player, ticks_in(start or 0), bool(recorder), starts_paused)
            _play(surface, watcher, setup, recorder, controls_file)
    elif isinstance(watcher.first.result, Exception):
        _print_error(watcher.first.result)
        sys.exit(SCRIPT_ERROR)
    else:
        pilot, news = ("idle", "It runs") if player == "idle" else ("bot", "The bot plays")
        click.echo(f"{news} instead, from the start, as in `foe run`.", err=True)
        with recording(record) as recorder:
            run_headless(watcher.first.result, seed=seed, entry=entry, player=pilot, recorder=recorder)


def watch(sim: "Simulation") -> bool:
    """Shows the game that is in this history, until the window is closed. False if there is no display."""
    surface = _open_window("Replay")
    if surface is None:
        return False

    from ..runtime.view.session import Session
    from ..runtime.view.window import GameWindow

    GameWindow(surface, Session.of_recording(sim)).run()
    return True


def _check_call(watcher: "Watcher", path: Path, entry: str | None, record: str | None) -> None:
    """A mistake in the script can be mended while the window waits. One in the command cannot."""
    from ..runtime.entry import EntryError, choose_entry

    result = watcher.first.result
    if isinstance(result, OSError):
        raise click.UsageError(printable(f"cannot read {path}: {result.strerror or result}"))
    if isinstance(result, ParamError):
        raise click.UsageError(printable(str(result)))
    if record and any(_is_same_place(record, file) for file in watcher.files):
        raise click.UsageError("--record would overwrite the script: name another file")
    if entry is not None and not isinstance(result, Exception):
        try:
            choose_entry(result, entry)
        except EntryError as error:
            raise click.UsageError(printable(str(error))) from None


def _controls_file(script: Path, named: str | None, record: str | None) -> "ControlsFile":
    """A file that was asked for by name must be good. One that was only found is the window's to report."""
    from ..runtime.view.controls_file import FILE_NAME, ControlsError, ControlsFile

    file = ControlsFile(script.parent / FILE_NAME) if named is None else ControlsFile(Path(named), True)
    if record and _is_same_place(record, file.path):
        raise click.UsageError("--record would overwrite the controls file: name another file")
    if named is not None:
        try:
            file.refresh()
        except ControlsError as error:
            raise click.UsageError("\n".join(map(printable, str(error).split("\n")))) from None
    return file


def _is_same_place(first: str, second: Path) -> bool:
    try:
        return second.samefile(first)
    except OSError:  # an import may be yet to be written
        return os.path.realpath(first) == os.path.realpath(second)


def _print_error(error: Exception) -> None:
    from ..runtime.view.wording import as_error

    if isinstance(error, ScriptError):
        print_diagnostics(error.diagnostics)
    else:
        click.echo(as_error(error) + "\n", err=True)


def _open_window(subject: str) -> "BaseWindow | None":
    from ..runtime.view.display import NoDisplayError, open_surface

    try:
        return open_surface(f"{subject} - Foescript")
    except NoDisplayError as error:
        click.echo(f"No display to open a window on: {printable(str(error))}", err=True)
        return None


def _play(
    surface: "BaseWindow",
    watcher: "Watcher",
    setup: "Setup",
    recorder: "Recorder | None",
    controls_file: "ControlsFile",
) -> None:
    from ..runtime.view.session import Session
    from ..runtime.view.window import GameWindow

    session = Session(setup, on_error=_print_error)

    def record(sim: "Simulation") -> None:
        if recorder and not recorder.problem:
            recorder.follow(sim)
            if recorder.problem:
                session.tell("recording stopped", recorder.problem)

    with closing(session), closing(watcher):
        session.receive(watcher.first)
        if not setup.first_tick:  # else the window shows how far the bot has got
            session.settle()
        watcher.start(session.receive)
        GameWindow(surface, session, record, controls_file).run()
