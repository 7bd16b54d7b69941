"""Holds off Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

_working: list[object] = []  # one for each thread inside `no_collection`
_last_ended = [0.0]


@contextmanager
def no_collection() -> Iterator[None]:
    """For work that makes many objects and frees few: walking them again and again would outgrow the work."""
    was_on = gc.isenabled()
    gc.disable()
    _working.append(None)
    try:
        yield
    finally:
        _last_ended[0] = perf_counter()
        _working.pop()
        if was_on:
            gc.enable()


def seconds_at_rest() -> float:
    """Since such work last ran, for whoever collects by hand."""
    return 0.0 if _working else perf_counter() - _last_ended[0]
