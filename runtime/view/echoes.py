"""What lingers on screen of the last few seconds: effects, the log, the banner and the players' hurts."""

from collections import deque
from math import inf
from typing import NamedTuple

from ...dsl.words import TICKS_PER_SECOND
from ..trace import Row
from .colors import color_of
from .effects import Effects, Style
from .ghosts import Ghosts
from .streaks import Trails
from .wording import as_figure, as_words, one_line

LOG_LINES = 4
LOG_SECONDS = 4  # a seek brings back nothing older
BANNER_SECONDS = 2.4
MOST_POPUPS = 400
POPUP_SECONDS = 0.9

_LONGEST_POPUP = 48

EVENTS = frozenset({"death", "damage", "impact", "begin", "log", "cue"})


class Note(NamedTuple):
    text: str
    time: float


class Banner(NamedTuple):
    form: str  # of the routine; empty for a script's own `banner`
    text: str
    time: float


class Popup(NamedTuple):
    text: str
    x: float
    y: float
    red: float
    green: float
    blue: float
    born: float
    sway: float  # from -1 to 1, so that several from one place part


class Echoes:
    def __init__(self, seed: int) -> None:
        self.effects = Effects(seed)
        self.ghosts = Ghosts()
        self.trails = Trails()
        self.popups: deque[Popup] = deque(maxlen=MOST_POPUPS)
        self.log: deque[Note] = deque(maxlen=LOG_LINES)
        self.banner: Banner | None = None
        self.player_hurt_at = -inf
        self.fallen: set[str] = set()  # the kinds of the players that have died

    def hear(self, row: Row) -> None:
        # A tick's actors are drawn from the moment that the tick before ends, so its effects start then too.
        time = (row["tick"] - 1) / TICKS_PER_SECOND
        match row["event"]:
            case "death":
                self._bury(row, time)
            case "cue":
                self._take_cue(row, time)
            case "despawn":
                self._burst(Style.PUFF if row["role"] == "pickup" else Style.SPARKS, row, time)
            case "damage" if row["role"] == "player" and row["amount"] > 0:
                self.player_hurt_at = time
                self._burst(Style.PUFF, row, time)
            case "begin" if row["name"] != "main":
                self._announce(Banner(row["form"], as_words(row["name"]), time))
            case "log":
                self.log.append(Note(row["text"], time))

    def _bury(self, row: Row, time: float) -> None:
        if row["role"] == "player":
            self.fallen.add(row["kind"])
        if row["fade"] > 0:
            self.ghosts.add_corpse(row, time)
        else:
            self._burst(Style.PUFF if row["role"] in ("bullet", "pickup") else Style.EXPLOSION, row, time)

    def _take_cue(self, row: Row, time: float) -> None:
        given = row["arguments"]
        match row["name"]:
            case "banner":
                self.banner = Banner("", given["text"] or "", time)
            case "popup":
                text = given["text"] or "" if given["number"] is None else as_figure(given["number"])
                x, y = given["at"]
                sway = 2 * self.effects.roll(x, y, time, len(text)) - 1
                look = (x, y, *color_of(given["color"])[:3])
                self.popups.append(Popup(one_line(text, _LONGEST_POPUP), *look, time, sway))
            case "burst":
                x, y = given["at"]
                self.effects.scatter(
                    int(given["count"] or 0), x, y, given["radius"] or 0, given["color"], time
                )
            case "pulse":
                x, y = given["at"]
                self.effects.pulse(x, y, given["radius"] or 0, given["color"], time, given["over"] or 0)
            case "afterimage" if "shape" in row:
                self.ghosts.add_afterimage(row, given["color"], time, given["over"] or 0)

    def _burst(self, style: Style, row: Row, time: float) -> None:
        self.effects.add(style, row["x"], row["y"], row["size"], row["color"], time)

    def _announce(self, banner: Banner) -> None:
        # An encounter keeps the banner from the waves that it opens with.
        last = self.banner
        if last and last.time == banner.time and last.form == "encounter" != banner.form:
            return
        # What the script says itself is left long enough to be read.
        if not last or last.form or banner.time - last.time > BANNER_SECONDS / 2:
            self.banner = banner
