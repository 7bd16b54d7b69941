"""What lingers on screen of the last few seconds: bursts, the log, the banner and the player's last hurt."""

from collections import deque
from math import inf
from typing import NamedTuple

from ...dsl.words import TICKS_PER_SECOND
from ..trace import Row
from .effects import Effects, Style

LOG_LINES = 4
LOG_SECONDS = 4  # nothing lingers for longer

EVENTS = frozenset({"death", "damage", "impact", "begin", "log"})


class Note(NamedTuple):
    text: str
    time: float


class Banner(NamedTuple):
    form: str
    name: str
    time: float


class Echoes:
    def __init__(self, seed: int) -> None:
        self.effects = Effects(seed)
        self.log: deque[Note] = deque(maxlen=LOG_LINES)
        self.banner: Banner | None = None
        self.player_hurt_at = -inf

    def hear(self, row: Row) -> None:
        # A tick's actors are drawn from the moment that the tick before ends, so its effects start then too.
        time = (row["tick"] - 1) / TICKS_PER_SECOND
        match row["event"]:
            case "death":
                self._burst(Style.PUFF if row["role"] in ("bullet", "pickup") else Style.EXPLOSION, row, time)
            case "despawn":
                self._burst(Style.PUFF if row["role"] == "pickup" else Style.SPARKS, row, time)
            case "damage" if row["role"] == "player" and row["amount"] > 0:
                self.player_hurt_at = time
                self._burst(Style.PUFF, row, time)
            case "begin":
                self._announce(Banner(row["form"], row["name"], time))
            case "log":
                self.log.append(Note(row["text"], time))

    def _burst(self, style: Style, row: Row, time: float) -> None:
        self.effects.add(style, row["x"], row["y"], row["size"], row["color"], time)

    def _announce(self, banner: Banner) -> None:
        # An encounter keeps the banner from the waves that it opens with.
        last = self.banner
        if last and last.time == banner.time and last.form == "encounter" != banner.form:
            return
        if banner.name != "main":
            self.banner = banner
