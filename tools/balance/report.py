"""The games that were played, and the figures that follow from them."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from .estimates import Estimate, wilson
from .games import WHOLE_GAME, Game, Tally
from .measures import MEASURES, Measure, gain_of


@dataclass(frozen=True)
class Variant:
    """One version of the script with one value for each param."""

    file: str
    params: dict[str, str]  # all that were given, as Foescript text
    varied: dict[str, str]
    is_old: bool
    games: tuple[Game, ...] = ()  # in the order of the seeds

    @cached_property
    def played(self) -> list[Game]:
        """The games that the figures rest on: all but those that hit a run-time error."""
        return [game for game in self.games if game.outcome != "error"]

    def count(self, outcome: str) -> int:
        return sum(game.outcome == outcome for game in self.games)

    @property
    def win_rate(self) -> Estimate | None:
        return wilson(self.count("victory"), len(self.played)) if self.played else None

    def survival(self, share: float = 0.5, outcome: str | None = None) -> float | None:
        """The seconds within which this share of the games had ended, or of those with one outcome."""
        times = sorted(game.seconds for game in self.played if outcome in (None, game.outcome))
        if not times:
            return None
        index, part = divmod(share * (len(times) - 1), 1)
        below, above = times[int(index)], times[min(int(index) + 1, len(times) - 1)]
        return below + part * (above - below)

    def tallies(self, wave: str) -> list[Tally]:
        """One from each game in which it began."""
        return [game.waves[wave] for game in self.played if wave in game.waves]

    @cached_property
    def waves(self) -> dict[str, dict[str, Estimate | None]]:
        """By wave, and then by measure."""
        names = dict.fromkeys(name for game in self.played for name in game.waves)
        measures = [*MEASURES, *map(gain_of, self.vars)]
        return {name: {each.key: each.estimate(self.tallies(name)) for each in measures} for name in names}

    @cached_property
    def vars(self) -> list[str]:
        return sorted({name for game in self.played for name in game.waves[WHOLE_GAME].gains})

    def figure(self, wave: str, measure: Measure) -> Estimate | None:
        known = self.waves.get(wave, {})
        return known[measure.key] if measure.key in known else measure.estimate(self.tallies(wave))

    @property
    def never_ended(self) -> dict[str, list[int]]:
        """The seeds in which each wave was still running when time ran out."""
        seeds: dict[str, list[int]] = {}
        for game in self.games:
            for name in game.never_ended:
                seeds.setdefault(name, []).append(game.seed)
        return seeds


@dataclass(frozen=True)
class Report:
    variants: tuple[Variant, ...]  # each old one stands just before its new one
    seeds: tuple[int, ...]
    seconds: float
    entry: str | None

    @property
    def pairs(self) -> list[tuple[Variant, Variant]]:
        """Old and new, if there was a script to compare against."""
        return [(old, self.variants[index + 1]) for index, old in enumerate(self.variants) if old.is_old]

    @cached_property
    def wave_names(self) -> list[str]:
        """In the order in which they tend to come, and then the whole game."""
        starts: dict[str, list[int]] = {}
        for game in (game for variant in self.variants for game in variant.played):
            for name, tally in game.waves.items():
                starts.setdefault(name, []).append(tally.first_tick)
        return sorted(starts, key=lambda name: (name == WHOLE_GAME, fmean(starts[name])))

    @cached_property
    def vars(self) -> list[str]:
        return sorted({name for variant in self.variants for name in variant.vars})

    @cached_property
    def measures(self) -> list[Measure]:
        """Those that are not zero throughout."""
        return [
            measure
            for measure in (*MEASURES, *map(gain_of, self.vars))
            if any(
                (figure := variant.figure(WHOLE_GAME, measure)) and figure.value for variant in self.variants
            )
        ]

    def text(self) -> str:
        """The tables that `foe balance` prints."""
        from .texts import plain_text

        return plain_text(self)

    def markdown(self) -> str:
        from .texts import markdown_text

        return markdown_text(self)

    def csv(self) -> str:
        from .texts import csv_text

        return csv_text(self)

    def html(self) -> str:
        from .page import page_text

        return page_text(self)
