"""`foe render`: a picture or an animation of a script, with no display."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from ..dsl import Files, ParamError, Plan, ScriptError, compile_file
from ..dsl.diagnostics import printable
from ..dsl.drafts import replacing
from .examples import find_script
from .run_command import ticks_in
from .terminal import SCRIPT_ERROR, Duration, entry_option, print_diagnostics, set_option

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

    from ..runtime.view.film import Film

Size = tuple[int, int]

_STILL_SIZE, _ANIMATION_SIZE = (1296, 720), (864, 480)  # the default arena's proportions
_SHORTEST_SIDE, _LONGEST_SIDE = 64, 4096
_ANIMATION_SECONDS = 5
_MOST_GIF_FPS = 50  # browsers slow a faster one right down


def _read_size(_context: click.Context, _option: click.Parameter, given: str | None) -> Size | None:
    if given is None:
        return None
    sides = re.fullmatch("([0-9]{1,4})[xX]([0-9]{1,4})", given)
    if not sides or not all(_SHORTEST_SIDE <= int(side) <= _LONGEST_SIDE for side in sides.groups()):
        raise click.BadParameter(
            f"write WIDTHxHEIGHT, such as 864x480, each from {_SHORTEST_SIDE} to {_LONGEST_SIDE}"
        )
    return int(sides[1]), int(sides[2])


@click.command()
@click.argument("script", metavar="FILE | EXAMPLE")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="A .png for a still; a .gif or .webp for an animation.",
)
@click.option("--at", "start", type=Duration(), default="0s", show_default=True, help="The first moment.")
@click.option(
    "--for", "seconds", type=Duration(), help=f"An animation's length.  [default: {_ANIMATION_SECONDS}s]"
)
@click.option("--trails", is_flag=True, help="Draw where everything goes in the next 3 s.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same game.")
@entry_option()
@set_option
@click.option(
    "--player",
    type=click.Choice(["bot", "idle"]),
    default="bot",
    show_default=True,
    help="The bot moves, dodges and shoots; an idle player presses nothing.",
)
@click.option(
    "--size",
    metavar="WxH",
    callback=_read_size,
    help="In pixels.  [default: {}x{}; an animation, {}x{}]".format(*_STILL_SIZE, *_ANIMATION_SIZE),
)
@click.option(
    "--fps", type=click.IntRange(1, 60), default=25, show_default=True, help="An animation's frames a second."
)
def render(
    script: str,
    output: Path,
    start: float,
    seconds: float | None,
    trails: bool,
    seed: int,
    entry: str | None,
    params: dict[str, str],
    player: Literal["bot", "idle"],
    size: Size | None,
    fps: int,
) -> None:
    """Draw a script or an example to a picture or an animation, with no display.

    \b
    Examples:
      foe render sky.foe -o sky.png --at 12s
      foe render choppers -o paths.png --entry twoCircles --at 3s --player idle --trails
      foe render boss -o moon.webp --at 40s --for 6s --size 960x540
    """
    _check_output(output, seconds, fps)
    is_still = output.suffix.lower() == ".png"
    ticks = 0 if is_still else ticks_in(_ANIMATION_SECONDS if seconds is None else seconds)
    try:
        plan = _compile(find_script(script), params, output)

        from ..runtime.entry import EntryError
        from ..runtime.view.film import Film
        from ..runtime.view.game import Game
        from ..runtime.view.wording import as_moment

        try:
            game = Game(plan, seed=seed, entry=entry, player=player)
        except EntryError as error:
            raise click.UsageError(printable(str(error))) from None
        film = Film(game, ticks_in(start), ticks, fps)
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        sys.exit(SCRIPT_ERROR)
    if film.is_cut_short:
        click.echo(
            f"Cut short: the game ended in {film.outcome} at {as_moment(film.outcome_tick)}.", err=True
        )
    surface = _open_surface(size or (_STILL_SIZE if is_still else _ANIMATION_SIZE))
    _write(output, film, surface, trails, fps)


def _check_output(output: Path, seconds: float | None, fps: int) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".png", ".gif", ".webp"):
        raise click.UsageError(f"-o must end in .png, .gif or .webp, and `{printable(output.name)}` does not")
    if not os.path.isdir(output.parent):  # noqa: PTH112
        raise click.UsageError(f"there is no folder `{printable(str(output.parent))}` to write in")
    if suffix == ".png" and seconds is not None:
        raise click.UsageError("a .png is one moment: use --at, or write a .gif or .webp")
    if suffix == ".gif" and fps > _MOST_GIF_FPS:
        raise click.UsageError(
            f"a .gif shows at most {_MOST_GIF_FPS} frames a second: lower --fps, or use .webp"
        )


def _compile(path: Path, params: Mapping[str, str], output: Path) -> Plan:
    files = Files()
    try:
        plan = compile_file(path, params, files=files)
        if output.exists() and any(each.exists() and output.samefile(each) for each in files.tried):
            raise click.UsageError("-o would overwrite a file that the script uses: name another")
    except ParamError as error:
        raise click.UsageError(printable(str(error))) from None
    except OSError as error:
        problem = f"cannot use {error.filename or path}: {error.strerror or error}"
        raise click.UsageError(printable(problem)) from None
    return plan


def _open_surface(size: Size) -> "BaseWindow":
    from ..runtime.view.display import NoDisplayError, open_offscreen

    try:
        return open_offscreen(*size)
    except NoDisplayError as error:
        raise click.ClickException(
            f"cannot draw without a display: {printable(str(error))}\n"
            "It takes EGL and OpenGL 3.3. On Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri"
        ) from None


def _write(output: Path, film: "Film", surface: "BaseWindow", trails: bool, fps: int) -> None:
    from ..runtime.view.film import BadPictureError
    from .picture_files import WRITERS

    is_quiet = film.frame_count == 1 or not sys.stderr.isatty()
    pictures = film.pictures(surface, trails)
    try:
        with (
            replacing(output) as file,
            click.progressbar(pictures, film.frame_count, "Drawing", is_quiet, file=sys.stderr) as frames,
        ):
            WRITERS[output.suffix.lower()](file, frames, fps)
    except BadPictureError as error:
        raise click.ClickException(printable(str(error))) from None
    except OSError as error:
        raise click.ClickException(printable(f"cannot write {output}: {error.strerror or error}")) from None
