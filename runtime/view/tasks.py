"""Slow work on a thread of its own, while the frames go on."""

import gc
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from threading import Thread
from time import perf_counter

from ...dsl.garbage import seconds_at_rest
from ..simulation import Simulation

# Work yields the share of it that is done, and returns what the frame's thread must do to finish it.
Work = Generator[float, None, Callable[[], object]]

# Every GL call gives up the interpreter's lock, and a busy thread then keeps it for this long. At Python's
# 5 ms, one frame would outlast a whole compile.
_SWITCH_SECONDS = 50e-6
_STRIDE_SECONDS = 0.02
_REST_SECONDS = 0.1
_YOUNG_OBJECTS = 1_000
_YOUNG_COLLECTIONS = 10  # between partial ones
_PARTIAL_COLLECTIONS = 20  # between full ones


class Task:
    def __init__(self, title: str, work: Work) -> None:
        self.title = title
        self.progress = 0.0
        self.began_at = perf_counter()
        self._is_cancelled = False
        self._ending: Callable[[], object] | Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), name=title, daemon=True)
        self._thread.start()

    def _run(self, work: Work) -> None:
        try:
            while not self._is_cancelled:
                self.progress = next(work)
        except StopIteration as stop:
            self._ending = stop.value
        except Exception as error:
            self._ending = error

    @property
    def is_done(self) -> bool:
        return self._ending is not None

    def cancel(self) -> None:
        self._is_cancelled = True

    def wait(self) -> None:
        self._thread.join()

    def finish(self) -> None:
        """Raises what the work raised."""
        if isinstance(self._ending, Exception):
            raise self._ending
        if self._ending:
            self._ending()


def strides(sim: Simulation, tick: int) -> Iterator[float]:
    """Seeks a few milliseconds at a time, and yields the share of the way that is behind."""
    stride, keyframe = 1, sim.history.keyframe_before(tick)
    start = keyframe.tick if keyframe else 0
    if not start <= sim.tick <= tick:
        sim.seek(start)
    while sim.tick < tick and sim.outcome is None:
        began = perf_counter()
        sim.seek(min(sim.tick + stride, tick))
        stride = stride * 2 if perf_counter() - began < _STRIDE_SECONDS else max(1, stride // 2)
        yield sim.tick / tick


@contextmanager
def steady_frames() -> Iterator[None]:
    """Keeps other threads and the garbage collector from holding up a frame."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(0)  # `collect_if_due` picks the moments
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


def collect_if_due(is_still: bool) -> None:
    """Never on the way from a save to its frame.

    A full collection walks Numba's objects and every program in the history, which takes many frames. So
    that is left for when the game stands still.
    """
    if seconds_at_rest() < _REST_SECONDS:
        return
    objects, young, middle = gc.get_count()
    if is_still and middle > _PARTIAL_COLLECTIONS:
        gc.collect()
    elif objects > _YOUNG_OBJECTS:
        gc.collect(int(young >= _YOUNG_COLLECTIONS))
