"""Generators as coroutines: each yields how many ticks to sleep, and waits in a timer wheel."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

SECOND = 60
WHEEL_SLOTS = 1024

Script = Iterator[float]


@dataclass(slots=True)
class _Task:
    script: Script
    wakes_at: float


class Scheduler:
    def __init__(self) -> None:
        self.tick = 0
        self.now = 0.0
        """The running coroutine's exact clock, which may lie between two ticks."""
        self._wheel: list[list[_Task]] = [[] for _ in range(WHEEL_SLOTS)]

    def start(self, script: Script) -> None:
        """Runs a script at once, from its starter's exact time."""
        now = self.now
        self._resume(_Task(script, now))
        self.now = now

    def next_tick(self) -> None:
        self.tick += 1
        slot = self.tick % WHEEL_SLOTS
        sleepers, self._wheel[slot] = self._wheel[slot], []
        for task in sleepers:
            self._resume(task)

    def _resume(self, task: _Task) -> None:
        while task.wakes_at <= self.tick:
            self.now = task.wakes_at
            delay = next(task.script, None)
            if delay is None:
                return
            task.wakes_at += delay
        self._wheel[ceil(task.wakes_at) % WHEEL_SLOTS].append(task)
