"""All that a window shows, from launch to close: its games, and the saves that change them."""

import gc
from collections.abc import Callable
from math import inf
from queue import SimpleQueue
from time import perf_counter
from typing import Literal, NamedTuple

from ...dsl.diagnostics import ScriptError
from ...dsl.plan import Plan
from ..entry import choose_entry
from ..history import Stoppage
from ..reload import Prepared
from ..simulation import Simulation
from ..watching import Save
from .game import Game, Pilot, RecordedGame
from .mending import mended, open_stoppages
from .tasks import Task, Work, collect_if_due, strides
from .wording import as_moment

Mode = Literal["live", "replay"]


class Setup(NamedTuple):
    seed: int = 1
    entry: str | None = None
    player: Pilot = "human"
    first_tick: int = 0  # until then the bot plays for a human
    checksums: bool = False  # for a recording
    starts_paused: bool = False


class Toast(NamedTuple):
    title: str
    lines: list[str]
    shown_at: float  # by `perf_counter`


class Session:
    """`game` is None until some save has been good. `problem` is what is wrong with the latest.

    While there is a `task`, the game stands still. Only `receive` may be called from another thread.
    """

    def __init__(self, setup: Setup, on_error: Callable[[Exception], object] = lambda _: None) -> None:
        self.setup = setup
        self.game: Game | None = None
        self.mode: Mode = "live"
        self.problem: Exception | None = None
        self.show_problem = True
        self.task: Task | None = None
        self.toast = Toast("", [], -inf)
        self._on_error = on_error
        self._saves: SimpleQueue[Plan | Prepared | Exception] = SimpleQueue()
        self._starting: int | None = None  # the seed of the game that the task is starting
        self._plan: Plan | None = None  # the newest good one, which the game may not have yet

    @classmethod
    def of_recording(cls, sim: Simulation) -> "Session":
        session = cls(Setup(sim.seed))
        session.game = RecordedGame(sim)
        return session

    @property
    def is_recording(self) -> bool:
        return isinstance(self.game, RecordedGame)

    def receive(self, save: Save) -> None:
        """Does what it can of a reload on the caller's thread, and leaves the rest to the next frame."""
        if isinstance(save.result, Exception):
            self._saves.put(save.result)
            return
        try:
            choose_entry(save.result, self.setup.entry)  # a good script is one that a new game could start on
            self._saves.put(self.game.sim.prepare(save.result) if self.game else save.result)
        except Exception as error:  # the game must outlive any save
            self._saves.put(error)

    def advance(self, seconds: float) -> None:
        """Lets one frame of real time pass."""
        self._attend()
        game = self.game
        is_still = game is not None and not self.task and (game.clock.paused or game.is_over)
        collect_if_due(is_still)
        if game is None or self.task:
            return
        if game.is_behind and not is_still and not game.is_travelling:
            self.task = Task("Reloading", self._catch_up(game))
        else:
            game.advance(seconds)

    def settle(self) -> None:
        """Returns once every save received has had its effect."""
        self._attend()
        while self.task:
            self.task.wait()
            self._attend()

    def close(self) -> None:
        if self.task:
            self.task.cancel()
            self.task.wait()

    def restart(self, seed: int) -> None:
        if self._plan:
            self._begin("Starting", self._start(self._plan, seed))
            self._starting = seed
        elif self.game:
            self.game.restart(seed)

    def toggle_mode(self) -> None:
        if self.is_recording:
            return
        self.mode = "replay" if self.mode == "live" else "live"
        meaning = {
            "live": "a save changes the fight as it stands",
            "replay": "a save plays your inputs again from the start",
        }
        self.tell(f"{self.mode} reload", meaning[self.mode])

    def toggle_loop(self) -> None:
        if self.game and not self.is_recording:
            self.game.toggle_loop()

    def tell(self, title: str, *lines: str) -> None:
        self.toast = Toast(title, list(lines), perf_counter())

    def warn(self, title: str, error: ValueError) -> None:
        """Of something wrong that is not the script."""
        self.tell(title, *str(error).split("\n"))
        self._on_error(ValueError(str(error).replace("\n", "; ")))

    def _attend(self) -> None:
        if self.task and self.task.is_done:
            task, self.task, self._starting = self.task, None, None
            try:
                task.finish()
            except ScriptError as error:
                if self.game:
                    self.game.plan = self.game.sim.plan
                self._complain(error)
        # A reload on the way to a tick would forget all that lies between.
        while not self._saves.empty() and not (self.game and self.game.is_travelling):
            save = self._saves.get()
            if isinstance(save, Exception):
                self._complain(save)
            else:
                self._accept(save)

    def _complain(self, error: Exception) -> None:
        self.problem, self.show_problem = error, True
        self.toast = self.toast._replace(shown_at=-inf)
        self._on_error(error)

    def _accept(self, save: Plan | Prepared) -> None:
        self.problem = None
        self._plan = plan = save.program.plan if isinstance(save, Prepared) else save
        game = self.game
        if game is None or self._starting is not None:
            self.restart(self.setup.seed if self._starting is None else self._starting)
            return
        game.plan = plan
        self._drop_task()
        if self.mode == "replay":
            # A run that ended early must not shorten the next.
            self._begin("Replaying", self._replay(game, plan, game.end if game.is_over else game.sim.tick))
        elif stoppages := open_stoppages(game.sim):
            self._begin("Reloading", self._mend(game, save, stoppages))
        else:
            self._reload_live(game, save)

    def _reload_live(self, game: Game, save: Plan | Prepared) -> None:
        if game.is_over:
            self.tell("saved", "rewind or start again to see it")
        elif isinstance(save, Prepared) and save.earlier.plan is game.sim.plan:
            self._reload(game, save)
        else:
            self._begin("Reloading", self._catch_up(game))

    def _begin(self, title: str, work: Work) -> None:
        self._drop_task()
        self.task = Task(title, work)

    def _drop_task(self) -> None:
        if self.task:
            self.task.cancel()
        self.task = None

    def _reload(self, game: Game, prepared: Prepared) -> None:
        self.tell("reloaded", *game.reload(prepared).lines())

    def _catch_up(self, game: Game) -> Work:
        prepared = game.sim.prepare(game.plan)
        yield 1
        return lambda: self._reload(game, prepared)

    def _mend(self, game: Game, save: Plan | Prepared, stoppages: list[Stoppage]) -> Work:
        twin = yield from mended(game.sim, game.plan, stoppages)
        if twin is None:
            return lambda: self._reload_live(game, save)

        def adopt() -> None:
            game.adopt(twin, has_all_inputs=False)
            self.tell("reloaded", f"went back to {as_moment(twin.tick)}, where the error was")

        return adopt

    def _replay(self, game: Game, plan: Plan, tick: int) -> Work:
        gc.collect()  # as in `Game.restart`
        twin = game.sim.fresh(plan)
        yield from strides(twin, tick)

        def adopt() -> None:
            game.adopt(twin)
            ending = [f"it now ends in {twin.outcome}"] if twin.outcome else []
            self.tell("replayed", f"your inputs up to {as_moment(twin.tick)}, under the new script", *ending)

        return adopt

    def _start(self, plan: Plan, seed: int) -> Work:
        _, entry, player, first_tick, checksums, starts_paused = self.setup
        game = Game(
            plan,
            seed=seed,
            entry=entry,
            player=player,
            checksums=checksums,
            on_fault=lambda f: self._on_error(ScriptError([f])),
        )
        if first_tick:
            if player == "human":
                game.sim.autopilot(True)
            yield from strides(game.sim, first_tick)
            game.adopt(game.sim)
        if starts_paused:
            game.seek(game.sim.tick)

        def hand_over() -> None:
            if last := self.game:
                game.clock.speed, game.controls = last.clock.speed, last.controls
                game.controls.forget_taps()
                game.rebind()
            self.game = game
            if game.sim.tick < first_tick and player == "idle":
                self.tell("cut short", f"the game ended in {game.sim.outcome} at {as_moment(game.sim.tick)}")
            elif game.sim.tick < first_tick:
                self.tell(
                    "cut short",
                    f"the bot's game ended in {game.sim.outcome} at {as_moment(game.sim.tick)}",
                    "rewind to take over",
                )

        return hand_over
