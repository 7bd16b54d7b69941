"""The report in words and tables, which the terminal, Markdown and the page each lay out in their own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..command_lines import foe_command
from .estimates import Estimate, difference
from .games import Game
from .measures import Measure
from .report import Report, Variant

_NOTHING = "-"
_MOST_SEEDS_NAMED = 30


@dataclass
class Section:
    title: str
    notes: list[str] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    text_columns: int = 1  # the rest hold numbers
    code: str = ""


def clock(seconds: float | None) -> str:
    return _NOTHING if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))


def number(value: float) -> str:
    if abs(value) >= 1e9 or 0 < abs(value) < 0.005:
        return f"{value:.2g}"
    return f"{value:,.{0 if abs(value) >= 100 or not value else 1 if abs(value) >= 1 else 2}f}"


def percent(share: float) -> str:
    """One defeat in a thousand games must not read as none."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def figure_text(measure: Measure, figure: Estimate | None) -> str:
    return _NOTHING if figure is None else (percent if measure.is_share else number)(figure.value)


def label(report: Report, variant: Variant) -> str:
    version = ["old" if variant.is_old else "new"] if report.pairs else []
    return " ".join(version + _settings(variant.varied)) or variant.file


def _settings(params: dict[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in params.items()]


def _seeds(games: Sequence[Game]) -> str:
    named = ", ".join(str(game.seed) for game in games[:_MOST_SEEDS_NAMED])
    rest = len(games) - _MOST_SEEDS_NAMED
    return f"seed{'s' * (len(games) > 1)} {named}" + (f" and {rest} more (see the CSV)" if rest > 0 else "")


def summary(report: Report) -> Section:
    last = report.variants[-1]
    fixed = _settings({name: value for name, value in last.params.items() if name not in last.varied})
    terms = [
        f"The bot played {len(report.seeds):,} seed{'s' * (len(report.seeds) > 1)}",
        f"for at most {clock(min(report.seconds, 1e9))} each",
        *([f"from {report.entry}"] if report.entry else []),
        *([f"with {' '.join(fixed)}"] if fixed else []),
    ]
    rows = [_summary_row(report, variant) for variant in report.variants]
    counts = {
        "timed out": [sum(game.is_timed_out for game in variant.games) for variant in report.variants],
        **{
            outcome: [variant.count(outcome) for variant in report.variants]
            for outcome in ("unfinished", "error")
        },
    }
    outcomes = [title for title, numbers in counts.items() if any(numbers)]
    for place, row in enumerate(rows):
        row += [str(counts[title][place]) for title in outcomes]
    header = ["", "win rate", "95% interval", "won", "lost", "median survival", "middle 80%", "median defeat"]
    against = f" against {report.variants[0].file}" if report.pairs else ""
    return Section(f"Balance of {last.file}{against}", [", ".join(terms) + "."], header + outcomes, rows)


def _summary_row(report: Report, variant: Variant) -> list[str]:
    rate = variant.win_rate
    return [
        label(report, variant),
        percent(rate.value) if rate else _NOTHING,
        f"{percent(rate.low)}-{percent(rate.high)}" if rate else _NOTHING,
        str(variant.count("victory")),
        str(variant.count("defeat")),
        clock(variant.survival()),
        f"{clock(variant.survival(0.1))}-{clock(variant.survival(0.9))}" if rate else _NOTHING,
        clock(variant.survival(outcome="defeat")),
    ]


def wave_tables(report: Report) -> Iterator[Section]:
    header = ["", "games", *(measure.title for measure in report.measures)]
    for variant in report.variants:
        rows = [
            [
                name,
                str(len(variant.tallies(name))),
                *(figure_text(measure, variant.figure(name, measure)) for measure in report.measures),
            ]
            for name in report.wave_names
            if name in variant.waves
        ]
        if rows:
            title = "Waves" if len(report.variants) == 1 else f"Waves: {label(report, variant)}"
            yield Section(title, [], header, rows)


def changes(report: Report) -> Iterator[Section]:
    for old, new in report.pairs:
        title = " at ".join(filter(None, ["What changed", " ".join(_settings(new.varied))]))
        if old.games == new.games:
            yield Section(title, ["Nothing: every seed gave the same figures."])
            continue
        rows, doubtful = _changed_figures(report, old, new)
        notes = list(_changed_outcomes(old, new))
        for version, has, lacks in (("new", new, old), ("old", old, new)):
            if only := [name for name in has.waves if name not in lacks.waves and lacks.played]:
                notes.append(f"Seen only in the {version} script: {', '.join(only)}.")
        if doubtful:
            notes.append(f"Figures left out for moving no more than chance could explain: {doubtful}.")
        yield Section(title, notes, ["wave", "figure", "old", "new", "change"], rows, text_columns=2)


def _changed_outcomes(old: Variant, new: Variant) -> Iterator[str]:
    if (before := old.win_rate) and (after := new.win_rate):
        change = difference(before, after)
        verdict = "Harder" if change.value < 0 else "Easier"
        yield (
            f"{verdict if change.excludes_zero else 'No clear change in wins'}: "
            f"the win rate goes from {percent(before.value)} to {percent(after.value)}, "
            f"{100 * change.value:+.0f} points (95% interval {100 * change.low:+.0f} to {100 * change.high:+.0f})."
        )
        yield f"Median survival goes from {clock(old.survival())} to {clock(new.survival())}."
    for words, has, lacks in (("No longer won", old, new), ("Newly won", new, old)):
        pairs = zip(has.games, lacks.games, strict=True)
        if flipped := [won for won, other in pairs if won.outcome == "victory" != other.outcome]:
            yield f"{words}: {_seeds(flipped)}."


def _changed_figures(report: Report, old: Variant, new: Variant) -> tuple[list[list[str]], int]:
    """The rows for the clear changes, and how many others there are."""
    rows, doubtful = [], 0
    for name in report.wave_names:
        for measure in report.measures:
            before, after = old.figure(name, measure), new.figure(name, measure)
            texts = [figure_text(measure, before), figure_text(measure, after)]
            if before is None or after is None or texts[0] == texts[1]:
                continue
            if not (change := difference(before, after)).excludes_zero:
                doubtful += 1
            elif measure.is_share:
                rows.append([name, measure.title, *texts, f"{100 * change.value:+.0f} points"])
            else:
                share = f"{change.value / before.value:+.0%}" if before.value else f"+{texts[1]}"
                rows.append([name, measure.title, *texts, share])
    return rows, doubtful


def troubles(report: Report) -> Iterator[Section]:
    """The seeds that a designer has to look at, each group with the command that plays its first."""
    for variant in report.variants:
        where = f" ({label(report, variant)})" if len(report.variants) > 1 else ""
        for name in variant.never_ended:
            games = [game for game in variant.games if name in game.never_ended]
            first = games[0]
            notes = [
                f"In {_seeds(games)}.",
                f"In seed {first.seed} it began at {clock(first.never_ended[name])}, "
                f"and time ran out at {clock(first.seconds)}.",
            ]
            yield Section(f"{name} never ended{where}", notes, code=_command(report, variant, first))
        if games := [game for game in variant.games if game.outcome == "unfinished" and not game.never_ended]:
            notes = [f"In {_seeds(games)}. No wave was running when time ran out."]
            yield Section(f"The game never ended{where}", notes, code=_command(report, variant, games[0]))
        errors: dict[tuple[str, str], list[Game]] = {}
        for game in variant.games:
            if game.error:
                errors.setdefault((game.error.code, str(game.error.span)), []).append(game)
        for games in errors.values():
            assert games[0].error
            notes = [f"In {_seeds(games)}, which the figures leave out."]
            code = f"{games[0].error.render()}\n\n{_command(report, variant, games[0])}"
            yield Section(f"Run-time error{where}", notes, code=code)


def _command(report: Report, variant: Variant, game: Game) -> str:
    words = ["--seed", str(game.seed)]
    words += ["--entry", report.entry] if report.entry else []
    words += [word for setting in _settings(variant.params) for word in ("--set", setting)]
    words += ["--for", f"{report.seconds:.10g}s"] if game.outcome == "unfinished" else []
    return foe_command("run", variant.file, *words)
