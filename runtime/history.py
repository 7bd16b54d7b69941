"""What a game has been through: every input and reload, and keyframes to run them again from."""

from array import array
from bisect import bisect_right
from copy import copy
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..dsl.plan import Plan
from .engine import Engine, Snapshot
from .inputs import Input

DEFAULT_HISTORY_BYTES = 200_000_000

_SPACING = 0.02  # seconds of work between keyframes, which is what a seek has to do again
# For a large world they are further apart, so that taking them costs about a fiftieth of the work.
_SECONDS_PER_BYTE = 50 * 0.5e-9
_RELOAD_WORK = 1.0  # what a reload counts as: enough for a keyframe of any world that fits
_TICKS_AFTER_RELOAD = 3
_BYTES_PER_INSTRUCTION = 1_000  # of a program, with its outline


class Reload(NamedTuple):
    tick: int
    plan: Plan


Change = Input | Reload


class Mark(NamedTuple):
    tick: int
    form: str  # of a routine that began, or "reload"
    name: str


class Stoppage(NamedTuple):
    """A run-time error that stopped something which nothing will start again."""

    tick: int
    actor: int  # its id; 0 for a routine or the top level
    code: str


@dataclass
class Keyframe:
    tick: int
    applied: int  # how many of the changes it has had
    snapshot: Snapshot
    work: float  # seconds that the game takes to get here from its start


class History:
    """`end` is the furthest tick played. Changes and marks are in order."""

    def __init__(self, most_bytes: int) -> None:
        self.changes: list[Change] = []
        self.marks: list[Mark] = []
        self.stoppages: dict[tuple[int, str], Stoppage] = {}  # the first of each actor and code
        self.checksums = array("I")  # by tick, if they are kept; 0 where they were not
        self.end = -1
        self.most_bytes = most_bytes
        self._keyframes: list[Keyframe] = []
        self._reloaded_at: int | None = None
        self.work = 0.0  # as in a Keyframe, for the present

    @property
    def size(self) -> int:
        """In bytes, of the keyframes and the programs that only they still need."""
        programs = {id(frame.snapshot.program): frame.snapshot.program for frame in self._keyframes}
        older = list(programs.values())[:-1]
        return sum(frame.snapshot.size for frame in self._keyframes) + _BYTES_PER_INSTRUCTION * sum(
            len(program.code) for program in older
        )

    def cut(self, tick: int, applied: int) -> None:
        """Forgets all that came after this moment."""
        if tick < self.end or applied < len(self.changes):
            del self.changes[applied:], self.checksums[tick + 1 :]
            self.marks = [mark for mark in self.marks if mark.tick <= tick]
            self.stoppages = {key: each for key, each in self.stoppages.items() if each.tick <= tick}
            self._keyframes = [
                frame for frame in self._keyframes if frame.tick <= tick and frame.applied <= applied
            ]
            self.end = tick

    def copy(self) -> "History":
        """It shares the keyframes, which never change."""
        twin = History(self.most_bytes)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def mark(self, mark: Mark) -> None:
        """A routine that begins many times in one tick is marked once."""
        if mark not in takewhile(lambda each: each.tick == mark.tick, reversed(self.marks)):
            self.marks.append(mark)

    def note_checksums(self, rows: np.ndarray) -> None:
        first = int(rows["tick"][0])
        self.checksums.extend([0] * (first - len(self.checksums)))
        self.checksums[first : first + len(rows)] = array("I", rows["value"].tolist())

    def keyframe_before(self, tick: int) -> Keyframe | None:
        place = bisect_right(self._keyframes, tick, key=lambda frame: frame.tick)
        return self._keyframes[place - 1] if place else None

    def reloaded(self, tick: int) -> None:
        """Doing it again would cost a seek dearly, but the frame that shows it is no time for a keyframe."""
        self._reloaded_at = tick

    def worked(self, seconds: float, engine: Engine, applied: int) -> None:
        """Counts the work that led to the present, and takes a keyframe if it is far enough past the last."""
        self.work += seconds
        if (
            self._reloaded_at is not None
            and engine.world.state.tick > self._reloaded_at + _TICKS_AFTER_RELOAD
        ):
            self.work, self._reloaded_at = self.work + _RELOAD_WORK, None
        last = self._keyframes[-1] if self._keyframes else None
        since = self.work - (last.work if last else 0.0)
        if since < _SPACING or (last and (last.tick, last.applied) >= (engine.world.state.tick, applied)):
            return
        size = engine.size
        if size > self.most_bytes or since < size * _SECONDS_PER_BYTE:
            return
        self._keyframes.append(Keyframe(engine.world.state.tick, applied, engine.snapshot(), self.work))
        while self.size > self.most_bytes:
            self._drop_one()

    def _drop_one(self) -> None:
        """The keyframe that leaves the smallest gap."""
        works = [0.0, *(frame.work for frame in self._keyframes)]
        gaps = [after - before for before, after in zip(works, works[2:], strict=False)]
        del self._keyframes[gaps.index(min(gaps)) if gaps else 0]
