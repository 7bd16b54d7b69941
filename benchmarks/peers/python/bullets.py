"""Pooled bullets, swept against an idle player who dies of one hit."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, radians, sin

from .scheduler import SECOND, Scheduler

ARENA_WIDTH, ARENA_HEIGHT = 18.0, 10.0
PLAYER_X, PLAYER_Y = 0.0, 0.0
PLAYER_SIZE, BULLET_SIZE = 0.3, 0.1
REACH = PLAYER_SIZE + BULLET_SIZE


@dataclass(slots=True, init=False, eq=False)
class Bullet:
    id: int
    slot: int
    x: float
    y: float
    speed: float
    heading: float
    velocity_x: float
    velocity_y: float
    moved_at: float
    expires_at: float
    despawns_offscreen: bool
    seen: bool


class Bullets:
    def __init__(self, scheduler: Scheduler) -> None:
        self.player_hit = False
        self._scheduler = scheduler
        self._alive: list[Bullet] = []
        self._pool: list[Bullet] = []
        self._fired = 0

    def fire(
        self, x: float, y: float, speed: float, heading: float, lifespan: float, despawns_offscreen: bool
    ) -> Bullet:
        bullet = self._pool.pop() if self._pool else Bullet()
        bullet.id, bullet.slot = self._fired, len(self._alive)
        bullet.x, bullet.y, bullet.speed = x, y, speed / SECOND
        bullet.moved_at = self._scheduler.now
        bullet.expires_at = bullet.moved_at + lifespan
        bullet.despawns_offscreen, bullet.seen = despawns_offscreen, False
        _aim(bullet, heading)
        self._alive.append(bullet)
        self._fired += 1
        return bullet

    def turn(self, bullet: Bullet, degrees: float) -> None:
        self._fly((bullet,), self._scheduler.now)
        _aim(bullet, bullet.heading + degrees)

    def update(self) -> None:
        for bullet in self._fly(self._alive, float(self._scheduler.tick)):
            last = self._alive.pop()
            if last is not bullet:
                self._alive[bullet.slot], last.slot = last, bullet.slot
            self._pool.append(bullet)

    def rows(self) -> list[tuple[float, ...]]:
        return [
            (bullet.id, bullet.x, bullet.y, bullet.speed * SECOND, bullet.heading) for bullet in self._alive
        ]

    def _fly(self, bullets: Iterable[Bullet], time: float) -> list[Bullet]:
        """Returns the spent ones. Takes many, because a call for each would cost as much as the flight."""
        spent: list[Bullet] = []
        for bullet in bullets:
            elapsed = time - bullet.moved_at
            bullet.moved_at = time
            bullet.x = x = bullet.x + bullet.velocity_x * elapsed
            bullet.y = y = bullet.y + bullet.velocity_y * elapsed
            near = REACH + bullet.speed
            if (
                -near <= x - PLAYER_X <= near
                and -near <= y - PLAYER_Y <= near
                and _swept_player(bullet, elapsed)
            ):
                self.player_hit = True
                spent.append(bullet)
            elif bullet.expires_at <= time:
                spent.append(bullet)
            elif bullet.despawns_offscreen:
                if 0.0 <= x <= ARENA_WIDTH and 0.0 <= y <= ARENA_HEIGHT:
                    bullet.seen = True
                elif bullet.seen:
                    spent.append(bullet)
        return spent


def _aim(bullet: Bullet, heading: float) -> None:
    bullet.heading = heading
    angle = radians(heading)
    bullet.velocity_x, bullet.velocity_y = bullet.speed * sin(angle), bullet.speed * cos(angle)


def _swept_player(bullet: Bullet, elapsed: float) -> bool:
    """Whether the bullet came within reach of the player in the last `elapsed` ticks."""
    dx, dy = bullet.x - PLAYER_X, bullet.y - PLAYER_Y
    closest_ago = (dx * bullet.velocity_x + dy * bullet.velocity_y) / (bullet.speed * bullet.speed)
    ago = min(max(closest_ago, 0.0), elapsed)
    dx, dy = dx - bullet.velocity_x * ago, dy - bullet.velocity_y * ago
    return dx * dx + dy * dy <= REACH * REACH
