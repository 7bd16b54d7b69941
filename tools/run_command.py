"""`foe run`: plays a script without a window."""

import io
import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from ..dsl import Plan, ScriptError, design_warnings
from ..dsl.diagnostics import printable
from ..dsl.drafts import may_replace, replacing
from ..dsl.words import TICKS_PER_SECOND
from .output import output_failure
from .terminal import SCRIPT_ERROR, Duration, entry_option, load_plan, print_diagnostics, set_option
from .timeline import Timeline

if TYPE_CHECKING:
    from ..runtime import Simulation
    from ..runtime.replays import Recorder

Listener = Callable[[dict[str, Any]], object]

# A script need not end, and the command must.
_DEFAULT_SECONDS = 3600.0
_ENDINGS = ("victory", "defeat")
_STDOUT = "-"
_TRACE_OPENING = b'{"tick": '


def ticks_in(seconds: float) -> int:
    """The first tick at or after this time."""
    return math.ceil(min(seconds, 1e9) * TICKS_PER_SECOND - 1e-6)


def _sample(sim: "Simulation", write: Listener) -> None:
    head = {"tick": sim.tick, "t": sim.time, "event": "sample"}
    fields = ["id", "kind", "x", "y", "health", "speed", "heading"]
    actors = sim.actors()
    for values in zip(*(actors[name].tolist() for name in fields), strict=True):
        write(head | dict(zip(fields, values, strict=True)))


def _play_to(sim: "Simulation", tick: int, recorder: "Recorder | None") -> None:
    if recorder is None:
        return sim.step(tick - sim.tick)
    recorder.follow(sim)
    try:
        while sim.tick < tick and not sim.outcome:
            sim.step(min(tick - sim.tick, TICKS_PER_SECOND))
            recorder.follow(sim)
    except ScriptError:
        _finish_tick(sim)  # so that the recording shows the error too
        raise


def _finish_tick(sim: "Simulation") -> None:
    sim.listen(None)
    while sim.history.end < sim.tick:
        with suppress(ScriptError):
            sim.step(0)


@contextmanager
def recording(path: str | None) -> Iterator["Recorder | None"]:
    """Exits at once if the file cannot be opened. A later failure is told when the game is over."""
    if path is None:
        yield None
        return
    from ..runtime.replays import Recorder

    recorder = Recorder(path)
    if recorder.problem:
        raise click.UsageError(printable(recorder.problem))
    try:
        yield recorder
    finally:
        recorder.close()
        if recorder.problem:  # also after an error in the script, or Ctrl-C
            raise click.ClickException(printable(recorder.problem))


@contextmanager
def _tracing(name: str | None) -> Iterator[IO[str] | None]:
    """An earlier trace stays if this one cannot be written."""
    if name is None or name == _STDOUT:
        yield sys.stdout if name else None
        return
    try:
        if not may_replace(Path(name), _TRACE_OPENING):
            raise click.UsageError(f"--trace would overwrite {name}, which is not a trace: name another file")
        with ExitStack() as draft:
            binary = draft.enter_context(replacing(Path(name)))
            file = io.TextIOWrapper(binary, "utf-8", newline="\n", write_through=True)
            try:
                yield file
            except (SystemExit, KeyboardInterrupt):  # what led up to it is the most wanted
                draft.close()
                raise
    except OSError as error:
        raise click.ClickException(f"cannot write {name}: {error.strerror}") from None


def run_headless(
    plan: Plan,
    *,
    seed: int,
    entry: str | None,
    player: Any = "bot",
    seconds: float = _DEFAULT_SECONDS,
    sample: float | None = None,
    trace: IO[str] | None = None,
    recorder: "Recorder | None" = None,
) -> None:
    """Writes the trace, or else prints a timeline. Exits with 1 for an error in the script."""
    from ..runtime import EntryError, Simulation
    from ..runtime.trace import EVENTS, ending_row

    timeline = Timeline()
    only_prints = not recorder and trace in (None, sys.stdout)

    def write(row: dict[str, Any]) -> None:
        if trace:
            trace.write(json.dumps(row) + "\n")
        else:
            timeline.hear(row)
        if only_prints and output_failure():
            sys.exit(0)

    only = EVENTS.difference(_ENDINGS) if trace else Timeline.EVENTS
    last = ticks_in(seconds)
    try:
        sim = Simulation(
            plan, seed, player, entry, listener=write, only=only, history_bytes=0, checksums=bool(recorder)
        )
        samples = 0
        while sample and (due := ticks_in(samples * sample)) <= last:
            _play_to(sim, due, recorder)
            if sim.tick < due:
                break
            _sample(sim, write)
            samples += 1
        _play_to(sim, last, recorder)
    except EntryError as error:
        raise click.UsageError(str(error)) from None
    except ScriptError as error:
        print_diagnostics(error.diagnostics)
        sys.exit(SCRIPT_ERROR)
    if not trace:
        timeline.conclude(sim)
    elif sim.outcome:
        write(ending_row(sim.tick, sim.outcome, sim.defeat_reason))


@click.command()
@click.argument("file")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same game.")
@click.option(
    "--for", "seconds", type=Duration(), default="60min", show_default=True, help="Stop after this time."
)
@entry_option()
@set_option
@click.option(
    "--player",
    type=click.Choice(["bot", "idle", "none"]),
    default="bot",
    show_default=True,
    help="The bot moves, dodges and shoots; an idle player presses nothing.",
)
@click.option("--sample", type=Duration(), help="Add every actor to the trace, this often.")
@click.option(
    "--trace",
    metavar="FILE|-",
    help="Write every event as JSON Lines, in place of the timeline.",
)
@click.option("--record", metavar="FILE", help="Write a replay, for `foe replay`.")
def run(
    file: str,
    seed: int,
    seconds: float,
    entry: str | None,
    params: dict[str, str],
    player: str,
    sample: float | None,
    trace: str | None,
    record: str | None,
) -> None:
    """Play a script without a window, and print what happened.

    \b
    Examples:
      foe run sky.foe
      foe run sky.foe --entry twoCircles --seed 7
      foe run sky.foe --for 10s --player none --sample 1s --trace -
    """
    if sample is not None and not trace:
        raise click.UsageError("--sample adds rows to the trace: add --trace FILE, or --trace -")
    if sample is not None and sample * TICKS_PER_SECOND < 1 - 1e-6:
        raise click.UsageError("--sample must be at least one tick, 1f")
    plan = load_plan(file, params)
    print_diagnostics(design_warnings(plan))
    if trace and record and Path(trace).resolve() == Path(record).resolve():
        raise click.UsageError("--trace and --record need a file each")
    with recording(record) as recorder, _tracing(trace) as rows:
        run_headless(
            plan,
            seed=seed,
            entry=entry,
            player=player,
            seconds=seconds,
            sample=sample,
            trace=rows,
            recorder=recorder,
        )
