"""Follows a Simulation from frame to frame, and writes down what is new in its history."""

import os
from collections.abc import Callable

from ..history import Change, Reload
from ..simulation import Simulation
from .format import ReplayError, input_record, pack_checksums
from .writer import Writer

# What a crash may lose, in ticks and in frames. Writing more often would make the file mostly brackets.
_WRITE_EVERY = 30
DIGEST_EVERY = 600
_TICKS_PER_LINE = 3_600


class Recorder:
    """Never raises: at a failure it sets `problem` and stops, and what it has written stays usable.

    Each Simulation that it follows is one game in the file. Make them with `checksums=True`, or else ticks
    played before the first `follow` have none.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.problem: str | None = None
        self._path = path
        self._writer: Writer | None = None
        self._game: _Follower | None = None
        self._attempt(self._open)

    def _open(self) -> None:
        self._writer = Writer(self._path)

    def follow(self, sim: Simulation) -> None:
        """Call it once a frame."""
        self._attempt(lambda: self._follow(sim))

    def _follow(self, sim: Simulation) -> None:
        if self._writer is None:
            return
        if self._game and self._game.sim is sim:
            self._game.follow()
            return
        self._finish_game()
        self._game = _Follower(sim, self._writer)

    def _finish_game(self) -> None:
        if self._game:
            self._game.write(is_last=True)

    def close(self) -> None:
        self._attempt(self._finish_game)
        self._stop()

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except (OSError, ReplayError) as error:
            self.problem = f"cannot record to {self._path}: {getattr(error, 'strerror', None) or error}"
            self._stop()

    def _stop(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = self._game = None


class _Follower:
    """One game's recording. It goes by comparing the history with what it wrote, so it misses nothing."""

    def __init__(self, sim: Simulation, writer: Writer) -> None:
        self.sim = sim
        self._writer = writer
        self._changes: list[Change] = []  # those written
        self._end = -1  # the last tick written
        self._digested = -1  # the tick of the last digest
        self._frames = 0  # since the last write
        sim.keep_checksums()
        start = {"type": "game", "seed": int(sim.seed), "player": sim.player, "entry": sim.entry}
        writer.add_with_script(start, sim.first_plan)
        self.write()

    def follow(self) -> None:
        self._frames += 1
        history = self.sim.history
        # A reload is the likeliest thing to bring a game down, so it is not left waiting.
        has_reloaded = (
            bool(history.changes) and isinstance(history.changes[-1], Reload) and not self._is_level()
        )
        if has_reloaded or max(self._frames, history.end - self._end) >= _WRITE_EVERY:
            self.write()

    def _is_level(self) -> bool:
        return bool(self._changes) and self._changes[-1] is self.sim.history.changes[-1]

    def write(self, is_last: bool = False) -> None:
        self._frames = 0
        self._add_rewind()
        self._add_changes()
        self._add_ticks()
        sim = self.sim
        is_due = is_last or self._end - self._digested >= DIGEST_EVERY
        if is_due and sim.tick == self._end and not sim.engine.world.state.fault:
            self._writer.add({"type": "digest", "tick": self._end, "digest": sim.digest()})
            self._digested = self._end
        self._writer.flush()

    def _add_rewind(self) -> None:
        written, history = self._changes, self.sim.history
        kept = min(len(written), len(history.changes))
        while kept and written[kept - 1] is not history.changes[kept - 1]:
            kept -= 1
        # Play may have branched and passed the old end since: the two part at the first change that differs.
        parting = [changes[kept].tick for changes in (written, history.changes) if kept < len(changes)]
        tick = min(self._end, history.end, *parting)
        if tick < self._end or kept < len(written):
            self._writer.add({"type": "rewind", "tick": tick, "changes": kept})
            del written[kept:]
            self._end, self._digested = tick, min(self._digested, tick)

    def _add_changes(self) -> None:
        history = self.sim.history
        for place in range(len(self._changes), len(history.changes)):
            change = history.changes[place]
            if change.tick > history.end:  # a replay reload starts with inputs that are yet to be played
                break
            if isinstance(change, Reload):
                self._writer.add_with_script({"type": "reload", "tick": change.tick}, change.plan)
            else:
                self._writer.add(input_record(change))
            self._changes.append(change)

    def _add_ticks(self) -> None:
        history = self.sim.history
        for first in range(self._end + 1, history.end + 1, _TICKS_PER_LINE):
            ticks = min(_TICKS_PER_LINE, history.end + 1 - first)
            kept = history.checksums[first : first + ticks]
            checksums = pack_checksums([*kept, *[0] * (ticks - len(kept))])
            self._writer.add({"type": "ticks", "first": first, "checksums": checksums})
        self._end = history.end
