"""Enemies: their motions, haste, and the grid that finds their neighbours."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, hypot, inf, radians, sin, tau

from .scheduler import SECOND, Scheduler

HASTE_BONUS = 0.5
CELL_SIZE = 3.0
ROW_STRIDE = 4096


@dataclass(slots=True, eq=False)
class Enemy:
    id: int
    x: float
    y: float
    speed: float
    moved_at: float
    hasted_until: float = -inf
    cell: float = inf
    circling: bool = False
    direction_x: float = 0.0
    direction_y: float = 0.0
    centre_x: float = 0.0
    centre_y: float = 0.0
    radius: float = 0.0
    curvature: float = 0.0
    angle: float = 0.0


class Enemies:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._alive: list[Enemy] = []
        self._grid: defaultdict[float, list[Enemy]] = defaultdict(list)
        self._grid_tick = -1

    def spawn(self, x: float, y: float, speed: float) -> Enemy:
        enemy = Enemy(len(self._alive), x, y, speed / SECOND, self._scheduler.now)
        self._alive.append(enemy)
        return enemy

    def move_to(self, enemy: Enemy, x: float, y: float) -> float:
        """Starts a straight motion and returns its duration."""
        _move((enemy,), self._scheduler.now)
        distance = hypot(x - enemy.x, y - enemy.y)
        enemy.circling = False
        enemy.direction_x, enemy.direction_y = (x - enemy.x) / distance, (y - enemy.y) / distance
        return distance / enemy.speed

    def circle(self, enemy: Enemy, radius: float, start: float, rotations: float) -> float:
        """Starts a circle, anticlockwise if `rotations` is negative, and returns its duration."""
        _move((enemy,), self._scheduler.now)
        enemy.circling = True
        enemy.angle = radians(start)
        enemy.centre_x = enemy.x - radius * sin(enemy.angle)
        enemy.centre_y = enemy.y - radius * cos(enemy.angle)
        enemy.radius = radius
        enemy.curvature = (1 if rotations > 0 else -1) / radius
        return abs(rotations) * tau * radius / enemy.speed

    def haste(self, caster: Enemy, radius: float, duration: float) -> None:
        self._refresh_grid()
        now = self._scheduler.now
        until, x, y, radius_squared = now + duration, caster.x, caster.y, radius * radius
        columns = range(int((x - radius) // CELL_SIZE), int((x + radius) // CELL_SIZE) + 1)
        for row in range(int((y - radius) // CELL_SIZE), int((y + radius) // CELL_SIZE) + 1):
            for column in columns:
                for ally in self._grid[row * ROW_STRIDE + column]:
                    dx, dy = ally.x - x, ally.y - y
                    if dx * dx + dy * dy <= radius_squared and ally.hasted_until < until:
                        if ally.hasted_until < now:
                            _move((ally,), now)  # The way up to now was covered at the old speed.
                        ally.hasted_until = until

    def update(self) -> None:
        _move(self._alive, float(self._scheduler.tick))

    def rows(self) -> list[tuple[float, ...]]:
        tick = self._scheduler.tick
        return [
            (
                enemy.id,
                enemy.x,
                enemy.y,
                enemy.speed * SECOND * (1 + HASTE_BONUS * (enemy.hasted_until > tick)),
                0,
            )
            for enemy in self._alive
        ]

    def _refresh_grid(self) -> None:
        """Refiles those who changed cell, and only on ticks with a query."""
        if self._grid_tick == self._scheduler.tick:
            return
        self._grid_tick = self._scheduler.tick
        for enemy in self._alive:
            cell = enemy.y // CELL_SIZE * ROW_STRIDE + enemy.x // CELL_SIZE
            if cell != enemy.cell:
                if enemy.cell != inf:
                    self._grid[enemy.cell].remove(enemy)
                self._grid[cell].append(enemy)
                enemy.cell = cell


def _move(enemies: Iterable[Enemy], time: float) -> None:
    """Takes many enemies, because a call for each would cost as much as the motion."""
    for enemy in enemies:
        elapsed = time - enemy.moved_at
        if enemy.hasted_until >= time:
            elapsed += HASTE_BONUS * elapsed
        elif enemy.hasted_until > enemy.moved_at:
            elapsed += HASTE_BONUS * (enemy.hasted_until - enemy.moved_at)
        enemy.moved_at = time
        distance = enemy.speed * elapsed
        if enemy.circling:
            enemy.angle = angle = enemy.angle + enemy.curvature * distance
            enemy.x = enemy.centre_x + enemy.radius * sin(angle)
            enemy.y = enemy.centre_y + enemy.radius * cos(angle)
        else:
            enemy.x += enemy.direction_x * distance
            enemy.y += enemy.direction_y * distance
