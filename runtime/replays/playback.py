"""Plays a recorded game again, and compares it with its recording."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...dsl import ParamError, ScriptError, compile_project
from ..entry import EntryError
from ..history import Change
from ..simulation import Listener, Simulation
from .format import ReplayError
from .reader import Digest, Game, Script

_TICKS_AT_ONCE = 600


class Difference(NamedTuple):
    """`tick` is the first at which the two are known to differ, and `earliest` the first at which they may.

    They are one tick, unless only a digest shows the difference, or the ticks before it have no checksums.
    """

    tick: int
    earliest: int


class Playback(NamedTuple):
    sim: Simulation  # at the last tick played, with the game in its history
    difference: Difference | None


def play_back(
    game: Game,
    *,
    stop_at_difference: bool = False,
    listener: Listener | None = None,
    only: Collection[str] | None = None,
    history_bytes: int = 0,
) -> Playback:
    """Raises ReplayError if a script in it is refused. Run-time errors go to `sim.faults`."""
    with _blaming(game.script):
        sim = Simulation(
            compile_project(game.script.project),
            game.seed,
            game.player,
            game.entry,
            keep_going=True,
            listener=listener,
            only=only,
            history_bytes=history_bytes,
            checksums=True,
        )
    rerun = _Rerun(game, sim, stop_at_difference)
    for event in _in_order(game):
        if not rerun.play_to(event.tick):
            break
        rerun.take(event)
    else:
        rerun.play_to(game.end)
    return Playback(sim, rerun.difference)


def _in_order(game: Game) -> Iterator[Change | Script | Digest]:
    applied = 0
    for digest in game.digests:
        yield from game.changes[applied : digest.applied]
        yield digest
        applied = digest.applied
    yield from game.changes[applied:]


@contextmanager
def _blaming(script: Script) -> Iterator[None]:
    try:
        yield
    except ScriptError as error:
        raise ReplayError("this Foescript refuses its script", script.line, error.diagnostics) from None
    except (ParamError, EntryError) as error:
        raise ReplayError(str(error), script.line) from None


class _Rerun:
    def __init__(self, game: Game, sim: Simulation, stop_at_difference: bool) -> None:
        self.difference: Difference | None = None
        self._game = game
        self._sim = sim
        self._stop_at_difference = stop_at_difference
        self._compared = -1  # the last tick whose checksum was looked at
        self._same_checksum = self._same_digest = -1  # the last ticks at which they matched

    def play_to(self, tick: int) -> bool:
        """Returns whether it got there, and is to go on."""
        sim = self._sim
        while True:
            self._compare_checksums()
            if self.difference and self._stop_at_difference:
                return False
            if sim.tick >= tick:
                return True
            if sim.outcome:  # the recording goes on, so it had none at this tick
                self._differ(sim.tick, sim.tick)
                return False
            sim.step(min(tick - sim.tick, _TICKS_AT_ONCE))

    def take(self, event: Change | Script | Digest) -> None:
        sim = self._sim
        if isinstance(event, Digest):
            if sim.digest() == event.value:
                self._same_digest = event.tick
            else:
                self._differ(event.tick, self._same_digest + 1)
        elif isinstance(event, Script):
            with _blaming(event):
                sim.reload(compile_project(event.project))
        else:
            sim.history.changes.append(event)
            sim.step(0)

    def _compare_checksums(self) -> None:
        recorded, played = self._game.checksums, self._sim.history.checksums
        for tick in range(self._compared + 1, min(len(recorded), len(played))):
            if recorded[tick] == played[tick]:
                self._same_checksum = tick
            elif recorded[tick]:
                self._differ(tick, max(self._same_checksum, self._same_digest) + 1)
        self._compared = len(played) - 1

    def _differ(self, tick: int, earliest: int) -> None:
        self.difference = self.difference or Difference(tick, min(earliest, tick))
