"""Lists the world for those who watch it. Python makes the room first."""

from .dice import mix, wrapped
from .enums import Role, Stat
from .jit import helper, inline, kernel
from .limits import MAX_PLAYERS, NEVER, SECOND, TICK
from .maths import modulo
from .paths import bullet_place
from .records import DRAFT, Sprite
from .stats import seconds_since, stat_of
from .world import World, take

_LONG_AGO = 1e9


@inline
def _paint(sprite: Sprite, color: int) -> None:
    sprite.red = ((color >> 16) & 255) * (1 / 255)
    sprite.green = ((color >> 8) & 255) * (1 / 255)
    sprite.blue = (color & 255) * (1 / 255)


@kernel
def list_sprites(w: World) -> int:
    count, now = 0, w.state.now
    for slot in range(DRAFT + 1, w.actors.space.used):
        actor, body = w.actors[slot], w.bodies[slot]
        if not body.present:
            continue
        sprite = w.sprites[count]
        count += 1
        sprite.x, sprite.y, sprite.size = body.x, body.y, body.size
        sprite.previous_x, sprite.previous_y = body.previous_x, body.previous_y
        sprite.heading, sprite.shape = stat_of(w, slot, Stat.HEADING), stat_of(w, slot, Stat.SHAPE)
        _paint(sprite, int(stat_of(w, slot, Stat.COLOR)))
        sprite.role, sprite.side, sprite.health = actor.role, actor.side, actor.health / actor.max_health
        sprite.since_hit = seconds_since(w, actor.hit_at) if actor.damaged else _LONG_AGO
        sprite.grace, sprite.age = max(actor.immune_until - now, 0) / SECOND, seconds_since(w, actor.born)
        statuses, row = 0, actor.statuses
        while row:
            held = w.coroutines[row]
            # A mere marker, or a perk for life, is no news to the player.
            acts = (
                w.statuses[held.status].first_effect < w.statuses[held.status].end_effect
                or held.first_child != 0
            )
            statuses, row = statuses + int(acts and held.until < NEVER), held.next_duty
        sprite.statuses, sprite.id = statuses, actor.id & 0xFFFFFF
        sprite.glow, sprite.opacity = stat_of(w, slot, Stat.GLOW), stat_of(w, slot, Stat.OPACITY)
        sprite.trail, sprite.sprite = stat_of(w, slot, Stat.TRAIL), stat_of(w, slot, Stat.SPRITE)
    for index in range(w.bullets.space.used):
        bullet = w.bullets[index]
        if bullet.kind == 0:
            continue
        sprite, style = w.sprites[count], w.styles[bullet.style]
        count += 1
        (x, y), (previous_x, previous_y) = bullet_place(bullet, now), bullet_place(bullet, now - TICK)
        sprite.x, sprite.y, sprite.previous_x, sprite.previous_y = x, y, previous_x, previous_y
        sprite.size, sprite.heading, sprite.shape = style.size, bullet.heading, style.shape
        _paint(sprite, style.color)
        sprite.role, sprite.side, sprite.health = Role.BULLET.value, bullet.side, 1.0
        sprite.since_hit, sprite.grace, sprite.statuses = _LONG_AGO, 0.0, 0.0
        sprite.glow, sprite.opacity, sprite.trail = style.glow, 1.0, 0.0
        sprite.sprite, sprite.id = style.sprite, bullet.id & 0xFFFFFF
        sprite.age = (now - bullet.born) * (1 / SECOND)
    return count


@helper
def _enter(w: World, count: int, slot: int) -> int:
    actor, body, row = w.actors[slot], w.bodies[slot], w.census[count]
    if not body.present:
        return count
    row.id, row.kind, row.x, row.y, row.size = actor.id, actor.kind, body.x, body.y, body.size
    row.health, row.max_health, row.color = actor.health, actor.max_health, int(stat_of(w, slot, Stat.COLOR))
    row.speed, row.heading = stat_of(w, slot, Stat.SPEED), stat_of(w, slot, Stat.HEADING)
    return count + 1


@kernel
def list_players(w: World) -> int:
    count = 0
    for seat in range(MAX_PLAYERS):
        count = _enter(w, count, w.seats[seat].actor)
    return count


@kernel
def take_census(w: World) -> int:
    count = 0
    for slot in range(DRAFT + 1, w.actors.space.used):
        count = _enter(w, count, slot)
    for index in range(w.bullets.space.used):
        bullet = w.bullets[index]
        if bullet.kind:
            row, style = w.census[count], w.styles[bullet.style]
            count += 1
            row.id, row.kind, row.size, row.color = bullet.id, bullet.kind, style.size, style.color
            row.x, row.y = bullet_place(bullet, w.state.now)
            row.health = row.max_health = w.blueprints[bullet.kind].health
            row.speed, row.heading = bullet.speed, bullet.heading
    return count


@helper
def _blend(key: int, first: float, second: float, third: float) -> int:
    for amount in (first, second, third):
        key = mix(key, int(modulo(amount, 65536.0) * 2.0**36))
    return key


@helper
def write_checksum(w: World) -> None:
    """Far cheaper than a digest, and blind to what has yet to show: it finds the tick at which two runs part."""
    state = w.state
    total = _blend(state.last_id, state.lives, state.round, state.kills)
    for slot in range(DRAFT + 1, w.actors.space.used):
        body = w.bodies[slot]
        if body.present:
            total = wrapped(total + _blend(w.actors[slot].id, body.x, body.y, w.actors[slot].health))
    for index in range(w.bullets.space.used):
        bullet = w.bullets[index]
        if bullet.kind:
            x, y = bullet_place(bullet, state.now)
            total = wrapped(total + _blend(bullet.id, x, y, 1.0))
    checksum = w.checksums[take(w, w.checksums.space, 1)]
    checksum.tick, checksum.value = state.tick, max(total & 0xFFFFFFFF, 1)
