"""The four workloads and the tick loop."""

from math import inf, sqrt
from random import Random

from .bullets import Bullet, Bullets
from .enemies import Enemies, Enemy
from .scheduler import SECOND, Scheduler, Script


class Game:
    def __init__(self, workload: str, actors: int, seed: int) -> None:
        self.scheduler = Scheduler()
        self.enemies = Enemies(self.scheduler)
        self.bullets = Bullets(self.scheduler)
        self.roll = Random(seed).uniform
        self.scheduler.start(_WORKLOADS[workload](self, actors))

    def step(self, ticks: int) -> None:
        for _ in range(ticks):
            self.scheduler.next_tick()
            self.enemies.update()
            self.bullets.update()


def _chains(game: Game, actors: int) -> Script:
    def chopper(enemy: Enemy) -> Script:
        yield game.enemies.move_to(enemy, 14, 7.5)
        while True:
            yield game.enemies.circle(enemy, 2.0, 90, 2.5)
            yield game.enemies.circle(enemy, 2.0, 270, -2.5)

    for _ in range(actors):
        game.scheduler.start(chopper(game.enemies.spawn(game.roll(15, 30), game.roll(0, 10), 4)))
    yield from ()


def _swerve(game: Game, actors: int) -> Script:
    roll, turn = game.roll, game.bullets.turn

    def dart(bullet: Bullet) -> Script:
        while True:
            turn(bullet, roll(-30.0, 30.0))
            yield roll(5.0, 25.0)

    for _ in range(actors):
        bullet = game.bullets.fire(roll(100, 240), roll(100, 240), 4, roll(0, 360), inf, False)
        game.scheduler.start(dart(bullet))
    yield 3600 * SECOND


def _auras(game: Game, actors: int) -> Script:
    def drummer(enemy: Enemy) -> Script:
        game.enemies.circle(enemy, 2.0, 0, inf)
        while True:
            yield 0.5 * SECOND
            game.enemies.haste(enemy, 3.0, 0.25 * SECOND)

    side = sqrt(actors)
    for _ in range(actors):
        game.scheduler.start(drummer(game.enemies.spawn(game.roll(0, side), game.roll(0, side), 4)))
        yield 0.5 * SECOND / (actors - 1)


def _storm(game: Game, actors: int) -> Script:
    turret, pellets = game.enemies.spawn(9.0, 5.0, 0), actors // 40
    while True:
        heading = game.scheduler.now / SECOND * 37
        for index in range(pellets):
            game.bullets.fire(turret.x, turret.y, 1, heading + index * 360 / pellets, 4 * SECOND, True)
        yield 0.1 * SECOND


_WORKLOADS = {"chains": _chains, "swerve": _swerve, "auras": _auras, "storm": _storm}
