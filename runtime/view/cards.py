"""The inspector's panels: what an actor is doing, and why each routine is still running."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isfinite
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from ...dsl.source import Span
from ..inspection import Activity, ActorReport, RoutineReport
from . import theme
from .colors import Color, faded
from .game import Game
from .inspector import Inspector
from .theme import ACCENT, INK, MARGIN, MUTED, NIGHT, WARNING
from .wording import one_line

if TYPE_CHECKING:
    from .canvas import Canvas

_WIDTH, _PADDING, _GAP = 356, 14, 10
_ABOVE, _BELOW = 84, 104  # kept free for the HUD and the timeline
_LETTERS = 45  # of `theme.SMALL_CODE` across a card
_MOST_OFF_SCREEN = 3
_MOST_KINDS = 4
_MOST_ACTIVITIES = 4  # of a routine


class Line(NamedTuple):
    """Text from the left, and an aside on the right."""

    text: str
    color: Color = INK
    aside: str = ""
    aside_color: Color = MUTED
    type: theme.Type = theme.SMALL_CODE
    height: float = 17


def _caption(text: str) -> Line:
    return Line(text, MUTED, type=theme.CAPTION, height=27)


def _place(span: Span) -> str:
    return f"{one_line(PurePath(span.source.name).name, 20)}:{span.line}"


def _source(span: Span) -> str:
    """Its line; from the step on, if that is a later part of a chain."""
    lines = span.source.text.split("\n", span.line)
    line = lines[span.line - 1] if span.line <= len(lines) else ""
    is_later_part = line[: span.column - 1].rstrip().endswith((" then", ":"))
    return (line[span.column - 1 :] if is_later_part else line).strip()


def _activity_lines(activities: Sequence[Activity], titled: bool) -> Iterator[Line]:
    for index, activity in enumerate(activities):
        indent = " " * min(activity.depth, 6)
        if titled and not activity.depth:
            yield Line(activity.title, ACCENT, height=21 if index else 17)
        yield Line(indent + _source(activity.span), INK, _place(activity.span))
        is_waiting_for_next = index + 1 < len(activities) and activities[index + 1].depth > activity.depth
        if not is_waiting_for_next:
            yield Line(f"{indent}  {activity.waiting}", WARNING)


def actor_lines(actor: ActorReport) -> Iterator[Line]:
    yield Line(actor.kind, INK, f"{actor.role} {actor.id}", type=theme.NAME, height=20)
    stats = [f"{name} {value}" for name, value in actor.stats.items()]
    yield _caption("STATS")
    for row in _packed([*stats, f"at ({actor.x:.1f}, {actor.y:.1f})"]):
        yield Line(row)
    if actor.statuses:
        yield _caption("STATUSES")
    for name, left, stacks in actor.statuses:
        lasts = f"{left:.1f}s left" if isfinite(left) else "for good"
        yield Line(name if stacks == 1 else f"{name} x{stacks}", INK, lasts, WARNING)
    if actor.vars:
        yield _caption("VARS")
    for row in _packed([f"{name} = {value}" for name, value in actor.vars.items()]):
        yield Line(row)
    if actor.origin:
        yield _caption("SPAWNED BY")
        yield Line(_source(actor.origin), INK, _place(actor.origin))
    if actor.activities:
        yield _caption("DOING")
    yield from _activity_lines(actor.activities, titled=True)


def _packed(items: Sequence[str]) -> Iterator[str]:
    """Two to a row where they fit."""
    half, pending = (_LETTERS + 1) // 2, list(reversed(items))
    while pending:
        first = pending.pop()
        is_pair = pending and max(len(first), len(pending[-1])) < half
        yield first.ljust(half) + pending.pop() if is_pair else first


def routine_lines(reports: Sequence[RoutineReport]) -> Iterator[Line]:
    yield Line("Why is this still running?", type=theme.NAME, height=20)
    if not reports:
        yield Line("nothing is running", MUTED, height=24)
    for report in reports:
        yield Line(f"{report.form} {report.name}".strip(), ACCENT, height=25)
        yield from _activity_lines(report.activities[-_MOST_ACTIVITIES:], titled=False)
        yield from _holder_lines(report)


def _holder_lines(report: RoutineReport) -> Iterator[Line]:
    if not report.holders:
        return
    total = len(report.holders)
    yield Line(f"waits for {total:,} {'enemy' if total == 1 else 'enemies'}", WARNING)
    kinds = Counter(holder.kind for holder in report.holders).most_common()
    for kind, count in kinds[:_MOST_KINDS]:
        yield Line(f"  {count:,} {kind}")
    if rest := sum(count for _, count in kinds[_MOST_KINDS:]):
        yield Line(f"  {rest:,} of other kinds")
    unseen = [holder for holder in report.holders if holder.is_dead or not holder.on_screen]
    if unseen:
        yield Line(f"{len(unseen):,} out of sight", WARNING)
    for holder in unseen[:_MOST_OFF_SCREEN]:
        where = "dead, still in a handler" if holder.is_dead else f"at ({holder.x:.1f}, {holder.y:.1f})"
        yield Line(f"  {holder.kind} {holder.id}", INK, where)


def draw_cards(canvas: "Canvas", game: Game, inspector: Inspector, below_hud: float) -> None:
    cards: list[Iterator[Line]] = []
    if actor := inspector.actor(game):
        cards.append(actor_lines(actor))
    elif inspector.selected is not None:
        gone = Line(inspector.selected_kind, MUTED, "not alive now", type=theme.NAME, height=20)
        cards.append(iter([gone]))
    if inspector.shows["why"]:
        cards.append(routine_lines(inspector.routines(game)))

    ceiling = top = min(canvas.height - _ABOVE, max(below_hud + 6, 0.65 * canvas.height))
    inset = MARGIN
    for card in cards:
        lines = _fitted(card, ceiling - _BELOW - 2 * _PADDING)
        height = sum(line.height for line in lines) + 2 * _PADDING
        if top - height < _BELOW:
            top, inset = ceiling, inset + _WIDTH + _GAP
        left = canvas.width - inset - _WIDTH if inspector.on_right else inset
        canvas.panel((left, top - height, _WIDTH, height), faded(NIGHT, 0.86), faded(MUTED, 0.45), 8)
        _write(canvas, lines, left + _PADDING, top - _PADDING)
        top -= height + _GAP


def _fitted(card: Iterator[Line], room: float) -> list[Line]:
    more, lines = Line("…", MUTED), []
    for line in card:
        room -= line.height
        if room < more.height:
            return [*lines, more]
        lines.append(line)
    return lines


def _write(canvas: "Canvas", lines: Sequence[Line], x: float, y: float) -> None:
    for line in lines:
        y -= line.height
        aside = one_line(line.aside, _LETTERS * 2 // 3)
        letters = _LETTERS - len(aside) - bool(aside)
        if line.type is theme.NAME:
            letters = letters * 2 // 3
        # Small letters are rounded to whole pixels, so a count of them may not fit.
        room = _WIDTH - 2 * _PADDING - (canvas.measure(aside + " ", theme.SMALL_CODE) if aside else 0)
        text = one_line(line.text, letters)
        if (width := canvas.measure(text, line.type)) > room:
            text = one_line(text, max(1, int(len(text) * room / width)))
        canvas.write(text, x, y + 9, line.type, line.color)
        if aside:
            canvas.write(aside, x + _WIDTH - 2 * _PADDING, y + 9, theme.SMALL_CODE, line.aside_color, "right")
