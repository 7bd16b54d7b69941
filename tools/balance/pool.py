"""Processes on this computer, which stop at once when their work is abandoned."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

_MOST_ON_WINDOWS = 61


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _hold_lifeline(lifeline: Any) -> None:
    """Ctrl-C is for the parent. It closes the lifeline, as its death would, and that ends a worker mid-game."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """A worker starts here and inherits the mask, so that Ctrl-C cannot break into its imports."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    # Spawn is all that Windows has, and using it everywhere leaves one way to go wrong.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    workers = min(workers, _MOST_ON_WINDOWS) if os.name == "nt" else workers
    with lifeline, held, _Pool(workers, context, _hold_lifeline, (lifeline,)) as pool:
        try:
            yield pool
        except BaseException:
            held.close()
            raise
