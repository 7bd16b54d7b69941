"""The report as text for a terminal, a pull request or a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ...dsl.diagnostics import printable
from .games import WHOLE_GAME, Tally
from .report import Report
from .sections import Section, changes, summary, troubles, wave_tables

_RULED = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)
_NEVER_WRAP = 100_000
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#@!]")
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@])')
_TOTALS = ("runs", "seconds", "enemy_health", "peak_enemies", "peak_bullets", "damage", "leaks")
_TOTALS += ("defeats", "dropped", "collected")


def plain_text(report: Report) -> str:
    """What needs attention comes last, where a terminal leaves it in view."""
    parts = []
    for section in (*wave_tables(report), summary(report), *changes(report), *troubles(report)):
        lines = map(printable, [section.title, *section.notes])
        parts.append("\n".join(lines))
        if section.rows:
            parts.append(_plain_table(section))
        if section.code:
            parts[-1] += "".join(f"\n  {line}".rstrip(" ") for line in section.code.split("\n"))
    return "\n\n".join(parts) + "\n"


def _plain_table(section: Section) -> str:
    columns = [
        Column(
            Text("\n".join(printable(title).rsplit(" ", 1))),
            justify="left" if index < section.text_columns else "right",
        )
        for index, title in enumerate(section.header)
    ]
    table = Table(*columns, box=_RULED, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False)
    for row in section.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    out = io.StringIO()
    Console(file=out, width=_NEVER_WRAP, height=1, color_system=None, force_jupyter=False).print(table)
    return "\n".join(f"  {line}".rstrip() for line in out.getvalue().splitlines())


def markdown_text(report: Report) -> str:
    """The verdict comes first, and the tables of waves are folded away."""
    parts = _markdown_blocks([summary(report)], "##")
    parts += _markdown_blocks([*changes(report), *troubles(report)], "###")
    if waves := _markdown_blocks(wave_tables(report), "###"):
        parts += ["<details><summary>Every wave</summary>", *waves, "</details>"]
    return "\n\n".join(parts) + "\n"


def _markdown_blocks(sections: Iterable[Section], heading: str) -> list[str]:
    blocks = []
    for section in sections:
        blocks += [f"{heading} {_escaped(section.title)}", *map(_escaped, section.notes)]
        if section.rows:
            rule = ["---" if index < section.text_columns else "---:" for index in range(len(section.header))]
            rows = (section.header, rule, *section.rows)
            blocks.append("\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows))
        if section.code:
            fence = "`" + max(["``", *re.findall("`+", section.code)], key=len)
            blocks.append(f"{fence}\n{section.code}\n{fence}")
    return blocks


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def csv_text(report: Report) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in _csv_rows(report))
    return out.getvalue()


def _csv_rows(report: Report) -> Iterator[list[object]]:
    varied = [f"param.{name}" for name in report.variants[0].varied]
    gains = [f"gained.{name}" for name in report.vars]
    yield ["version", "seed", "outcome", *varied, "wave", "never_ended", *_TOTALS, *gains, "error"]
    for variant in report.variants:
        for game in variant.games:
            head = ["old" if variant.is_old else "new", game.seed, game.outcome, *variant.varied.values()]
            for name, tally in game.waves.items():
                stalled = game.outcome == "unfinished" if name == WHOLE_GAME else name in game.never_ended
                yield [*head, name, int(stalled), *_totals(report, tally), ""]
            if game.error:
                blanks = [""] * (1 + len(_TOTALS) + len(gains))
                yield [*head, WHOLE_GAME, *blanks, f"{game.error.span}: {game.error.message}"]


def _totals(report: Report, tally: Tally) -> list[float]:
    return [*(getattr(tally, name) for name in _TOTALS), *(tally.gains.get(name, 0) for name in report.vars)]


def _inert(cell: object) -> object:
    """A spreadsheet would run a text that looks like a formula. In some countries, a `;` begins a cell."""
    if isinstance(cell, float):
        return f"{cell:.10g}"
    if not isinstance(cell, str) or re.fullmatch(r"-[0-9.]+", cell):
        return cell
    return _FORMULA.sub("'", printable(cell))
