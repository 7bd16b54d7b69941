"""Turns the trace of a game into a tally for each wave."""

import math
from collections.abc import Mapping
from typing import Any

from ...dsl.words import TICKS_PER_SECOND
from .games import WHOLE_GAME, Tally

_WAVE_FORMS = ("wave", "encounter")


class Observer:
    """A wave is credited with all that happens while it runs, and afterwards until another begins."""

    EVENTS = frozenset(["begin", "end", "spawn", "death", "despawn", "damage"])

    def __init__(self) -> None:
        self.tallies = {WHOLE_GAME: Tally(runs=1)}
        self.running: dict[str, list[int]] = {WHOLE_GAME: [0]}  # when each of its unfinished runs began
        self.credited = dict(self.tallies)
        self.enemies_by_second: list[int] = []
        self.bullets_by_second: list[int] = []
        self._tick = self._enemies = 0
        self._hostile_bullets: set[int] = set()
        self._friends: set[int] = set()  # the dead too, since their last handlers may fire
        self._fullest: dict[int, float] = {}  # by player: the most health that it has been seen with

    def hear(self, row: dict[str, Any]) -> None:
        if row["tick"] != self._tick:
            self.advance(row["tick"])
        match row["event"]:
            case "spawn":
                self._spawn(row)
            case "death" | "despawn":
                self._depart(row)
            case "damage" if row["role"] == "player":
                self._hurt(row)
            case "begin" if row["form"] in _WAVE_FORMS:
                self._begin(row["name"])
            case "end" if row["form"] in _WAVE_FORMS:
                self._end(row["name"])

    def advance(self, tick: int) -> None:
        for name, tally in self.credited.items():
            if self._enemies or name in self.running:
                tally.ticks += tick - self._tick
        while len(self.enemies_by_second) * TICKS_PER_SECOND < tick:
            self.enemies_by_second.append(self._enemies)
            self.bullets_by_second.append(len(self._hostile_bullets))
        self._tick = tick

    def note_gains(self, before: Mapping[str, float], after: Mapping[str, float]) -> None:
        for name, value in after.items():
            if 0 < (gain := value - before.get(name, value)) < math.inf:
                for tally in self.credited.values():
                    tally.gains[name] = tally.gains.get(name, 0.0) + gain

    def _begin(self, name: str) -> None:
        self.tallies.setdefault(name, Tally(first_tick=self._tick)).runs += 1
        self.running.setdefault(name, []).append(self._tick)
        self.credited = {each: self.tallies[each] for each in self.running}
        self._note_peaks()

    def _end(self, name: str) -> None:
        # The trace does not say which of several runs has ended. Keeping the oldest start never hides a stall.
        self.running[name].pop()
        if not self.running[name]:
            del self.running[name]

    def _note_peaks(self) -> None:
        for tally in self.credited.values():
            tally.peak_enemies = max(tally.peak_enemies, self._enemies)
            tally.peak_bullets = max(tally.peak_bullets, len(self._hostile_bullets))

    def _spawn(self, row: dict[str, Any]) -> None:
        role = row["role"]
        if role == "enemy":
            self._enemies += 1
            self._note_peaks()
            if row["health"] < math.inf:
                for tally in self.credited.values():
                    tally.enemy_health += row["health"]
        elif role in ("player", "tower") or (role != "pickup" and row["parent"] in self._friends):
            self._friends.add(row["id"])
        elif role == "bullet":
            self._hostile_bullets.add(row["id"])
            self._note_peaks()
        if role == "player":
            self._fullest[row["id"]] = row["health"]
        elif role == "pickup":
            for tally in self.credited.values():
                tally.dropped += 1

    def _depart(self, row: dict[str, Any]) -> None:
        match row["role"]:
            case "bullet":
                self._hostile_bullets.discard(row["id"])
            case "enemy":
                self._enemies -= 1
                for tally in self.credited.values():
                    tally.leaks += row.get("reason") == "leak"
            case "pickup" if row.get("reason") == "hit":
                for tally in self.credited.values():
                    tally.collected += 1

    def _hurt(self, row: dict[str, Any]) -> None:
        player, amount = row["id"], row["amount"]
        if row["health"]:
            self._fullest[player] = max(self._fullest[player], row["health"] + amount)
        # One `hurt 1000000` would otherwise drown every other game in the mean.
        for tally in self.credited.values():
            tally.damage += min(amount, self._fullest[player])
