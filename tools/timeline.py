"""The short account of a game that `foe run` prints."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from ..dsl.diagnostics import printable

if TYPE_CHECKING:
    from ..runtime import Simulation

_MOST_LINES = 200
_REASONS = {"script": " by `lose`", "lives": " with no lives left", "time_limit": " at the time limit"}
_COLORS = {"victory": "green", "defeat": "red"}


def _clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes:>2}:{hundredths / 100:05.2f}"


def _count(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"


class Timeline:
    """Prints routines and logs as they happen, and counts kills and hits on the player between them."""

    EVENTS = frozenset(["begin", "end", "log", "death", "damage"])

    def __init__(self) -> None:
        self._totals: Counter[str] = Counter()
        self._at_begin: dict[str, Counter[str]] = {}
        self._lines = 0

    def hear(self, row: dict[str, Any]) -> None:
        match row["event"], row.get("role"):
            case "begin", _:
                self._at_begin[row["name"]] = self._totals.copy()
                self._line(row["t"], click.style(f"{row['form']} {printable(row['name'])}", bold=True))
            case "end", _:
                tally = _tally(self._totals - self._at_begin[row["name"]])
                self._line(row["t"], click.style(f"  end of {printable(row['name'])}{tally}", dim=True))
            case "log", _:
                self._line(row["t"], f"  {printable(row['text'])}")
            case "death", "enemy":
                self._totals["kills"] += 1
            case "damage", "player":
                self._totals["hits"] += 1
            case "death", "player":
                self._line(row["t"], f"  {printable(row['kind'])} dies")

    def _line(self, seconds: float, text: str) -> None:
        self._lines += 1
        if self._lines <= _MOST_LINES:
            click.echo(f"{_clock(seconds)}  {text}")

    def conclude(self, sim: "Simulation") -> None:
        if self._lines > _MOST_LINES:
            click.echo(
                f"{'':10}{_count(self._lines - _MOST_LINES, 'more line', 'more lines')}: --trace has them all"
            )
        outcome = click.style(sim.outcome or "still going", fg=_COLORS.get(sim.outcome or ""), bold=True)
        outcome += _REASONS.get(sim.defeat_reason or "", "")
        left = int((sim.actors()["role"] == "enemy").sum())
        remaining = f", {_count(left, 'enemy', 'enemies')} left" if left else ""
        click.echo(f"{_clock(sim.time)}  {outcome}{_tally(self._totals, always=True)}{remaining}")


def _tally(counts: Counter[str], always: bool = False) -> str:
    if not (always or counts):
        return ""
    return f": {_count(counts['kills'], 'enemy', 'enemies')} killed, {_count(counts['hits'], 'hit', 'hits')} taken"
