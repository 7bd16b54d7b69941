"""An actor's stats: the base values, and what its statuses make of them."""

from .enums import Change, Stat
from .jit import helper, inline
from .limits import LARGEST, SECOND
from .maths import modulo, power
from .records import Actor
from .world import World


@inline
def seconds_since(w: World, time: int) -> float:
    return (w.state.now - time) / SECOND


@helper
def base_stat(w: World, slot: int, stat: int) -> float:
    actor = w.actors[slot]
    match stat:
        case Stat.HEALTH:
            return actor.health
        case Stat.MAX_HEALTH:
            return actor.max_health
        case Stat.SPEED:
            return actor.speed + actor.acceleration * seconds_since(w, w.bodies[slot].since)
        case Stat.HEADING:
            return modulo(actor.heading + actor.turn_rate * seconds_since(w, w.bodies[slot].since), 360.0)
        case Stat.SIZE:
            return actor.size
        case Stat.DAMAGE:
            return actor.damage
        case Stat.DAMAGE_TAKEN:
            return actor.damage_taken
        case Stat.GRACE:
            return actor.grace
        case Stat.LIFESPAN:
            return actor.lifespan
        case Stat.LUCK:
            return actor.luck
        case Stat.PIERCE:
            return actor.pierce
        case Stat.OFFSCREEN:
            return float(actor.offscreen)
        case Stat.COLOR:
            return float(actor.color)
        case Stat.SHAPE:
            return float(actor.shape)
        case Stat.SPRITE:
            return float(actor.sprite)
        case Stat.GLOW:
            return actor.glow
        case Stat.OPACITY:
            return actor.opacity
        case Stat.TRAIL:
            return actor.trail
        case Stat.FADE:
            return actor.fade
        case Stat.SOLID:
            return float(actor.solid)
        case Stat.WALLS:
            return float(actor.walls)
        case Stat.BLOCKS:
            return float(actor.blocks)
        case Stat.INDEX:
            return actor.index
        case _:
            return seconds_since(w, actor.born)


@helper
def store_stat(actor: Actor, stat: int, amount: float) -> None:
    match stat:
        case Stat.HEALTH:
            actor.health = amount
        case Stat.MAX_HEALTH:
            actor.max_health = amount
        case Stat.SPEED:
            actor.speed = amount
        case Stat.HEADING:
            actor.heading = modulo(amount, 360.0)
        case Stat.SIZE:
            actor.size = amount
        case Stat.DAMAGE:
            actor.damage = amount
        case Stat.DAMAGE_TAKEN:
            actor.damage_taken = amount
        case Stat.GRACE:
            actor.grace = amount
        case Stat.LIFESPAN:
            actor.lifespan = amount
        case Stat.LUCK:
            actor.luck = amount
        case Stat.PIERCE:
            actor.pierce = amount
        case Stat.OFFSCREEN:
            actor.offscreen = int(amount)
        case Stat.COLOR:
            actor.color = int(amount)
        case Stat.SHAPE:
            actor.shape = int(amount)
        case Stat.SPRITE:
            actor.sprite = int(amount)
        case Stat.GLOW:
            actor.glow = amount
        case Stat.OPACITY:
            actor.opacity = amount
        case Stat.TRAIL:
            actor.trail = amount
        case Stat.FADE:
            actor.fade = amount
        case Stat.SOLID:
            actor.solid = int(amount)
        case Stat.WALLS:
            actor.walls = int(amount)
        case Stat.BLOCKS:
            actor.blocks = int(amount)


@helper
def _apply_statuses(w: World, actor: Actor, stat: int, base: float) -> float:
    """The newest `=` replaces the base; then all sums apply, and then all factors."""
    replaced, added, factor = False, 0.0, 1.0
    row = actor.statuses
    while row:
        held = w.coroutines[row]
        status = w.statuses[held.status]
        for k in range(status.first_effect, status.end_effect):
            effect = w.effects[k]
            if effect.stat != stat:
                continue
            amount = min(max(w.statics[effect.operand].x, -LARGEST), LARGEST)
            if effect.change == Change.ADD:
                added += amount * held.stacks
            elif effect.change == Change.MULTIPLY:
                factor = min(
                    max(factor * min(max(power(amount, held.stacks), -LARGEST), LARGEST), -LARGEST), LARGEST
                )
            elif not replaced:
                base, replaced = amount, True
        row = held.next_duty
    if factor == 0:
        return 0.0
    changed = (base + added) * factor
    if stat == Stat.SPEED:
        return min(max(changed, -LARGEST), LARGEST)
    return min(max(changed, 0.0), LARGEST) if stat == Stat.SIZE else changed


@inline
def with_statuses(w: World, actor: Actor, stat: int, base: float) -> float:
    return _apply_statuses(w, actor, stat, base) if actor.statuses else base


@inline
def stat_of(w: World, slot: int, stat: int) -> float:
    return with_statuses(w, w.actors[slot], stat, base_stat(w, slot, stat))
