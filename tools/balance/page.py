"""The report as one HTML page, whose charts are SVG and CSS: it loads nothing and runs nothing."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from ...dsl.diagnostics import printable
from . import sections
from .estimates import Estimate
from .games import WHOLE_GAME, Game
from .measures import Measure
from .report import Report, Variant

Points = list[tuple[float, float]]

# Okabe and Ito's, which most colour-blind readers can tell apart.
_COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#999933", "#777777")
_TIME_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)
_MOST_POINTS = 150
_WIDTH, _HEIGHT = 290, 150  # of a line chart's plot


class Series(NamedTuple):
    variant: Variant
    label: str
    color: str


class Bar(NamedTuple):
    """Its lengths are percentages of the chart's width."""

    series: Series
    text: str
    detail: str
    length: float = 0
    low: float = 0
    high: float = 0


class BarChart(NamedTuple):
    measure: Measure
    rows: dict[str, list[Bar]]


class LineChart(NamedTuple):
    title: str
    meaning: str
    lines: list[tuple[Series, str]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def page_text(report: Report) -> str:
    per_color = 2 if report.pairs else 1
    series = [
        Series(variant, sections.label(report, variant), _COLORS[index // per_color % len(_COLORS)])
        for index, variant in enumerate(report.variants)
    ]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["printable"] = printable
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.render(
        summary=sections.summary(report),
        series=series,
        win_rates=[_bar(each, each.variant.win_rate, 1, sections.percent) for each in series],
        line_charts=_line_charts(report, series),
        bar_charts=[_bar_chart(report, series, measure) for measure in report.measures],
        changes=list(sections.changes(report)),
        troubles=list(sections.troubles(report)),
        tables=list(sections.wave_tables(report)),
        width=_WIDTH,
        height=_HEIGHT,
    )


def _bar(series: Series, figure: Estimate | None, most: float, spell: Callable[[float], str]) -> Bar:
    if figure is None:
        return Bar(series, "-", "no figure")
    value, low, high = figure
    detail = f"95% interval {spell(max(low, 0))} to {spell(high)}"
    if high == math.inf:
        low, high, detail = value, value, "from one game"
    lengths = (round(100 * min(max(each / most, 0), 1), 1) for each in (value, low, high))
    return Bar(series, spell(value), detail, *lengths)


def _bar_chart(report: Report, series: Sequence[Series], measure: Measure) -> BarChart:
    # The whole game's totals would dwarf the waves'.
    names = [name for name in report.wave_names if name != WHOLE_GAME] or [WHOLE_GAME]
    figures = {name: [each.variant.figure(name, measure) for each in series] for name in names}
    most = 1.15 * max((figure.value for row in figures.values() for figure in row if figure), default=0)
    most, spell = (1, sections.percent) if measure.is_share else (most or 1, sections.number)
    rows = {
        name: [_bar(each, figure, most, spell) for each, figure in zip(series, row, strict=True)]
        for name, row in figures.items()
    }
    return BarChart(measure, rows)


def _line_charts(report: Report, series: Sequence[Series]) -> list[LineChart]:
    drawn = [each for each in series if each.variant.played]
    games = [game for each in drawn for game in each.variant.played]
    # A few games that hang for an hour must not squeeze the rest into the margin.
    finished = [game for game in games if game.outcome != "unfinished"]
    end = max((game.seconds for game in (finished if 2 * len(finished) > len(games) else games)), default=0)
    if not end:
        return []
    survival = [(each, _undefeated(each.variant.played, end)) for each in drawn]
    charts = [_line_chart("Survival", "games not yet lost", survival, end, is_share=True)]
    for title, meaning, counts in (
        ("Enemies alive", "mean of the games still going", lambda game: game.enemies),
        ("Hostile bullets", "mean of the games still going", lambda game: game.bullets),
    ):
        lines = [(each, _mean_over_time(list(map(counts, each.variant.played)), end)) for each in drawn]
        if any(y for _, points in lines for _, y in points):
            charts.append(_line_chart(title, meaning, lines, end))
    return charts


def _undefeated(games: Sequence[Game], end: float) -> Points:
    points: Points = [(0, 1)]
    for lost, time in enumerate(sorted(game.seconds for game in games if game.outcome == "defeat"), 1):
        points += [(time, points[-1][1]), (time, 1 - lost / len(games))]
    return [*points, (end, points[-1][1])]


def _mean_over_time(games: Sequence[Sequence[int]], end: float) -> Points:
    stride = math.ceil(end / _MOST_POINTS)
    return [
        (start, fmean([count for counts in games for count in counts[start : start + stride]]))
        for start in range(0, min(max(map(len, games)), math.ceil(end)), stride)
    ]


def _line_chart(
    title: str, meaning: str, lines: Sequence[tuple[Series, Points]], end: float, is_share: bool = False
) -> LineChart:
    highest = max(y for _, points in lines for _, y in points)
    power = 10 ** math.floor(math.log10(highest / 5))
    rise = 0.25 if is_share else next(power * each for each in (1, 2, 5, 10) if 5 * power * each >= highest)
    rises = math.ceil(highest / rise)
    run = next((each for each in _TIME_STEPS if 5 * each >= end), 3600 * math.ceil(end / 18000))

    def place(x: float, y: float) -> tuple[float, float]:
        return round(_WIDTH * x / end, 1), round(_HEIGHT * (1 - y / (rises * rise)), 1)

    spell = sections.percent if is_share else "{:,g}".format
    return LineChart(
        title,
        meaning,
        [(each, " ".join("{},{}".format(*place(*point)) for point in points)) for each, points in lines],
        [(place(x, 0)[0], sections.clock(x)) for x in range(0, int(end) + 1, run)],
        [(place(0, step * rise)[1], spell(step * rise)) for step in range(rises + 1)],
    )
