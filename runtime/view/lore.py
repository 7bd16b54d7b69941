"""What the window says of kinds: the bestiary's pages, and the description of what is under the mouse."""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...dsl import plan as tree
from .. import readings
from ..bestiary import Ability, Description, Entry, bestiary, describe
from . import theme
from .camera import Box, letterbox
from .colors import Color, faded
from .game import Game
from .keys import draw_keys, strip_keys
from .theme import ACCENT, INK, MARGIN, MUTED, NIGHT, SLATE, WARNING
from .wording import as_name, as_words

if TYPE_CHECKING:
    from .canvas import Canvas

PAGE_SIZE = 5

_PADDING, _GAP = 14, 12
_CARD_BOTTOM, _LINEUP_HEIGHT, _HEADER_HEIGHT = 48, 140, 60
_PORTRAIT = 58
_DRAWN_REACH = 1.25  # of most shapes, in sizes
_SPRITE_IDS = 0xFFFFFF  # the bits of an id that a sprite keeps
_HOVER_REACH = 0.2  # beyond an actor's edge
_HOVER_SECONDS = 1.5  # it lingers, since what is described walks out from under the mouse
_HOVER_WIDTH, _HOVER_BOTTOM, _HOVER_MOST_HEIGHT = 270, 120, 300


class _Line(NamedTuple):
    text: str
    type: theme.Type
    color: Color
    height: float


def _prose(canvas: "Canvas", text: str, room: float) -> Iterator[_Line]:
    return (_Line(line, theme.HINT, faded(INK, 0.88), 17) for line in canvas.wrap(text, theme.HINT, room, 6))


def _ability_lines(canvas: "Canvas", abilities: Sequence[Ability], room: float) -> Iterator[_Line]:
    """Those with nothing to say of themselves share one paragraph, at the end."""
    paragraphs = [(_title(ability), ability.about) for ability in abilities if ability.about]
    others = dict.fromkeys(_title(ability) for ability in abilities if not ability.about)
    rest = "; ".join(title for title in others if title not in dict(paragraphs))
    for title, about in [*paragraphs, (rest, "")]:
        for row, line in enumerate(canvas.wrap(title, theme.KEY, room, 5)):
            yield _Line(line, theme.KEY, WARNING if about else faded(MUTED, 0.7), 15 if row else 22)
        yield from _prose(canvas, about, room)


def _title(ability: Ability) -> str:
    cooldown = f", cooldown {ability.cooldown}" if ability.cooldown else ""
    return f"on {ability.trigger.replace('_', ' ')}{cooldown}"


def _write(canvas: "Canvas", lines: Sequence[_Line], x: float, y: float, lowest: float) -> None:
    for row, line in enumerate(lines, 1):
        y -= line.height
        if row < len(lines) and y - lines[row].height < lowest:
            canvas.write("…", x, y + 8, theme.HINT, MUTED)
            return
        canvas.write(line.text, x, y + 8, line.type, line.color)


class Tooltip:
    """Docked in a corner, where it hides neither the fight nor the crosshair."""

    def __init__(self) -> None:
        self._plan: tree.Plan | None = None
        self._described: dict[str, Description] = {}  # by key: the kinds that have something to say
        self._key, self._hovered_at = "", -inf

    def draw(self, canvas: "Canvas", game: Game) -> None:
        description = self._subject(game)
        if description is None:
            return
        room = _HOVER_WIDTH - 2 * _PADDING
        names = canvas.wrap(as_name(description.name), theme.NAME, room, 1)
        lines = [
            *(_Line(name, theme.NAME, INK, 20) for name in names),
            _Line("", theme.HINT, INK, 3),
            *_prose(canvas, description.about, room),
            *_ability_lines(canvas, [each for each in description.abilities if each.about], room),
        ]
        height = min(sum(line.height for line in lines), _HOVER_MOST_HEIGHT) + 2 * _PADDING - 4
        left = canvas.width - MARGIN - _HOVER_WIDTH
        if game.hover and _is_toward_corner(game.view, *game.hover):
            left = MARGIN
        canvas.panel((left, _HOVER_BOTTOM, _HOVER_WIDTH, height), faded(NIGHT, 0.86), faded(MUTED, 0.45), 8)
        _write(canvas, lines, left + _PADDING, _HOVER_BOTTOM + height - _PADDING + 4, _HOVER_BOTTOM + 4)

    def _subject(self, game: Game) -> Description | None:
        if (plan := game.sim.plan) is not self._plan:
            self._plan = plan
            kinds = {
                key: describe(plan, key)
                for key, each in plan.declarations.items()
                if isinstance(each, tree.Kind)
            }
            self._described = {
                key: kind
                for key, kind in kinds.items()
                if kind.role not in ("bullet", "player")
                and (kind.about or any(each.about for each in kind.abilities))
            }
        if key := self._hovered(game):
            self._key, self._hovered_at = key, game.time
        elif game.clock.paused or not 0 <= game.time - self._hovered_at < _HOVER_SECONDS:
            self._key = ""
        return self._described.get(self._key)

    def _hovered(self, game: Game) -> str | None:
        if not self._described or (point := game.hover) is None:
            return None
        actors, kinds = readings.census(game.sim.engine), game.sim.engine.program.symbols.kinds
        distances = np.hypot(actors["x"] - point[0], actors["y"] - point[1])
        near = np.flatnonzero(distances <= actors["size"] + _HOVER_REACH)
        if len(near):
            sprites = game.sim.sprites()
            near = near[np.isin(actors["id"][near] & _SPRITE_IDS, sprites["id"][sprites["opacity"] > 0])]
        keys = [kinds.name(number) for number in actors["kind"][near[np.argsort(distances[near])]].tolist()]
        # Scenery must not hide what stands on it.
        return min(
            (key for key in keys if key in self._described),
            key=lambda key: self._described[key].role == "prop",
            default=None,
        )


def _is_toward_corner(view: Box, x: float, y: float) -> bool:
    return x > view.left + 0.72 * view.width and y < view.bottom + 0.55 * view.height


class Bestiary:
    def __init__(self) -> None:
        self._plan: tree.Plan | None = None
        self._entries: list[Entry] = []

    def draw(self, canvas: "Canvas", game: Game) -> list[tuple[Entry, np.ndarray]]:
        """Returns the sprites to draw over the canvas, in its units."""
        if game.sim.plan is not self._plan:
            self._plan, self._entries = game.sim.plan, bestiary(game.sim.plan)
        pages = max(ceil(len(self._entries) / PAGE_SIZE), 1)
        page = game.bestiary_page % pages
        entries = self._entries[page * PAGE_SIZE :][:PAGE_SIZE]
        true_scale = letterbox(game.view, round(canvas.width), round(canvas.height))[3] / game.view.height
        largest = max([1e-9, *(size for entry in entries for size in entry.sprite["size"].tolist())])
        scale = min(true_scale, _LINEUP_HEIGHT / 2 / _DRAWN_REACH / largest)

        canvas.panel((-2, -2, canvas.width + 4, canvas.height + 4), NIGHT)
        y, right = canvas.height - _HEADER_HEIGHT / 2 - 2, canvas.width - MARGIN
        canvas.write("BESTIARY", MARGIN, y, theme.TITLE, INK)
        canvas.write(f"{page + 1} / {pages}", right, y, theme.FIGURE, INK, "right")
        share = "TRUE SIZE" if scale == true_scale else f"{scale / true_scale:.0%} OF TRUE SIZE"
        canvas.write(share, canvas.width / 2, y, theme.CAPTION, MUTED, "center")
        draw_keys(canvas, strip_keys(game), MARGIN)

        floor = canvas.height - _HEADER_HEIGHT - _LINEUP_HEIGHT
        _draw_ruler(canvas, floor, scale)
        pitch = (canvas.width - 2 * MARGIN + _GAP) / PAGE_SIZE
        figures = []
        for column, entry in enumerate(entries):
            box = Box(MARGIN + column * pitch, _CARD_BOTTOM, pitch - _GAP, floor - _GAP - _CARD_BOTTOM)
            _draw_card(canvas, entry, box)
            radius = entry.sprite["size"] * scale
            inset = _PADDING + _PORTRAIT / 2
            standing = _posed(entry, box.left + box.width / 2, floor + radius * _DRAWN_REACH + 2, radius)
            filling = np.where(entry.sprite["sprite"], 0.44, 0.28) * _PORTRAIT  # a shape outgrows its size
            portrait = _posed(entry, box.left + inset, box.bottom + box.height - inset, filling)
            figures.append((entry, np.concatenate([standing, portrait])))
        return figures


def _posed(entry: Entry, x: float, y: float | np.ndarray, radius: float | np.ndarray) -> np.ndarray:
    sprite = entry.sprite.copy()
    sprite["x"] = sprite["previous_x"] = x
    sprite["y"] = sprite["previous_y"] = y
    sprite["size"], sprite["heading"], sprite["health"], sprite["opacity"] = radius, 0, 1, 1
    return sprite


def _draw_ruler(canvas: "Canvas", floor: float, scale: float) -> None:
    """A line for each unit of height, as behind a police line-up."""
    width = canvas.width - 2 * MARGIN
    canvas.panel((MARGIN, floor - 1, width, 2), faded(ACCENT, 0.6))
    step = ceil(24 / scale)
    for units in range(step, int(_LINEUP_HEIGHT / scale) + 1, step):
        canvas.panel((MARGIN + 24, floor + units * scale, width - 24, 1), faded(MUTED, 0.16))
        canvas.write(str(units), MARGIN, floor + units * scale, theme.KEY, faded(MUTED, 0.7))


def _draw_card(canvas: "Canvas", entry: Entry, box: Box) -> None:
    description, room = entry.description, box.width - 2 * _PADDING
    x, top = box.left + _PADDING, box.bottom + box.height - _PADDING
    canvas.panel(box, SLATE, faded(MUTED, 0.3), 10)
    canvas.panel((x, top - _PORTRAIT, _PORTRAIT, _PORTRAIT), NIGHT, faded(MUTED, 0.3), 8)
    names = canvas.wrap(as_name(description.name), theme.NAME, room - _PORTRAIT - 12, 2)
    y = top - 30 + 10 * len(names)
    for name in names:
        canvas.write(name, x + _PORTRAIT + 12, y, theme.NAME, INK)
        y -= 20
    canvas.write(description.role.upper(), x + _PORTRAIT + 12, y, theme.CAPTION, ACCENT)

    y = top - _PORTRAIT - 4
    for stat, value in entry.stats.items():
        y -= 17
        beside = room - canvas.write(as_words(stat), x, y, theme.HINT, MUTED) - 10
        for row, line in enumerate(canvas.wrap(value, theme.SMALL_CODE, beside, 2)):
            y -= 15 if row else 0
            canvas.write(line, x + room, y, theme.SMALL_CODE, INK, "right")
    canvas.panel((x, y - 16, room, 1), faded(MUTED, 0.2))
    lines = [*_prose(canvas, description.about, room), *_ability_lines(canvas, description.abilities, room)]
    _write(canvas, lines, x, y - 23, box.bottom + 8)
