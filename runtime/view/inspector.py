"""What the designer has chosen to look at, and the answers, kept for as long as they hold."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..inspection import ActorReport, RoutineReport, actor_at, auras, inspect_actor, routine_reports
from ..simulation import Simulation
from . import marks
from .game import Game
from .marks import NO_MARKS, Marks
from .theme import INK


class _Moment:
    """Of one game at one tick under one script, each worked out when first asked for."""

    def __init__(self, sim: Simulation, selected: int | None) -> None:
        self.sim, self.tick, self.plan, self.selected = sim, sim.tick, sim.plan, selected
        self.future: np.ndarray | None = None

    def is_now(self, sim: Simulation) -> bool:
        return self.sim is sim and self.tick == sim.tick and self.plan is sim.plan

    @cached_property
    def actor(self) -> ActorReport | None:
        return None if self.selected is None else inspect_actor(self.sim, self.selected)

    @cached_property
    def routines(self) -> list[RoutineReport]:
        return routine_reports(self.sim)

    @cached_property
    def auras(self) -> Marks:
        return marks.aura_circles(auras(self.sim))

    @cached_property
    def trails(self) -> Marks:
        if self.future is None:
            self.future = marks.foresee(self.sim)
        return marks.trails(self.future, self.tick, self.sim.view[3], self.selected)


class Inspector:
    def __init__(self) -> None:
        self.selected: int | None = None
        self.selected_kind = ""
        self.on_right = False  # which side the cards are on: away from what was clicked
        self.shows = {"trails": True, "hits": False, "auras": False, "why": False, "help": False}
        self._moment: _Moment | None = None

    def toggler(self, name: str) -> Callable[[], None]:
        def toggle() -> None:
            self.shows[name] = not self.shows[name]

        return toggle

    def select_at(self, game: Game, x: float, y: float) -> None:
        """A click on nothing lets go."""
        self.selected = actor_at(game.sim, x, y)
        if report := self.actor(game):
            self.selected_kind = report.kind
        self.on_right = report is not None and x < game.view.left + game.view.width / 2

    def actor(self, game: Game) -> ActorReport | None:
        """None while it is not alive; a seek may bring it back."""
        return self._now(game).actor

    def routines(self, game: Game) -> list[RoutineReport]:
        return self._now(game).routines

    def marks_under(self, game: Game, is_scrubbing: bool) -> Marks:
        has_trails = self.shows["trails"] and game.clock.paused and not is_scrubbing
        trails = self._now(game).trails if has_trails else NO_MARKS
        return np.concatenate([self._now(game).auras, trails]) if self.shows["auras"] else trails

    def marks_over(self, game: Game) -> Marks:
        parts = [marks.hit_circles(game.sim.sprites(), game.blend) if self.shows["hits"] else NO_MARKS]
        if actor := self.actor(game):
            parts.append(marks.selection_ring(game.sim.sprites(), game.blend, actor.x, actor.y, INK))
        return np.concatenate(parts)

    def _now(self, game: Game) -> _Moment:
        last = self._moment
        if last and last.is_now(game.sim) and last.selected == self.selected:
            return last
        self._moment = _Moment(game.sim, self.selected)
        if last and last.is_now(game.sim):
            self._moment.future = last.future
        return self._moment
