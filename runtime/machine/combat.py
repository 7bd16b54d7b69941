"""Hits, statuses gained, and the ways an actor leaves the world."""

from .births import count_actor, stand_at
from .board import block_tile
from .coroutines import new_call, push_cancel
from .dice import mix
from .enums import Duty, Happening, Life, Reason, Role, Stat, Trigger, Work
from .events import departure, report
from .grid import remove_from_grid
from .jit import helper
from .limits import LARGEST_AMOUNT
from .maths import duration
from .motions import settle
from .paths import place_of
from .schedule import push_job, resume
from .stats import stat_of
from .statuses import holder_of, restate
from .triggers import fire, fire_with
from .world import World


@helper
def push_hit(w: World, slot: int, amount: float) -> None:
    push_job(w, Work.HIT, slot, w.actors[slot].id).amount = amount


@helper
def push_departure(w: World, slot: int, reason: int) -> None:
    push_job(w, Work.DEPART, slot, w.actors[slot].id).detail = reason


@helper
def hit(w: World, slot: int, amount: float) -> None:
    actor, now = w.actors[slot], w.state.now
    if actor.life != Life.ALIVE or now < actor.immune_until or amount <= 0:
        return
    amount = min(min(amount, LARGEST_AMOUNT) * stat_of(w, slot, Stat.DAMAGE_TAKEN), LARGEST_AMOUNT)
    if amount <= 0:
        return
    # Ten hits of 0.1 must not leave a crumb of 1e-16.
    left = actor.health - amount
    actor.health = left if left > 1e-9 * min(amount, 1.0) else 0.0
    actor.hit_at, actor.immune_until = now, now + duration(stat_of(w, slot, Stat.GRACE))
    actor.hit_share = actor.health / actor.max_health
    report(w, Happening.DAMAGE, slot, 0, amount)
    if actor.health == 0:
        actor.life = Life.DYING
        push_departure(w, slot, Reason.DEATH)
    else:
        fire_with(w, slot, Trigger.NEAR_DEATH, 0, amount)
    if not actor.damaged:
        actor.damaged = 1
        fire_with(w, slot, Trigger.FIRST_DAMAGE, 0, amount)
    fire_with(w, slot, Trigger.DAMAGE, 0, amount)


@helper
def gain_status(w: World, slot: int, status: int, until: int, most_stacks: int) -> None:
    actor = w.actors[slot]
    row = holder_of(w, slot, status)
    settle(w, slot)
    if row == 0:
        function = w.statuses[status].function
        key = mix(mix(actor.key, w.functions[function].key), w.state.now)
        row = new_call(w, function, 0, slot, key)
        gained = w.coroutines[row]
        gained.duty, gained.status, gained.began = Duty.STATUS, status, w.state.now
        gained.total = until - w.state.now
        gained.next_duty, actor.statuses = actor.statuses, row
        report(w, Happening.STATUS, slot, status, 0.0)
        resume(w, row)
    held = w.coroutines[row]
    held.until = max(held.until, until)
    if held.stacks < max(most_stacks, 1):
        held.stacks += 1
    restate(w, slot)


@helper
def _leave_family(w: World, slot: int) -> None:
    actor = w.actors[slot]
    if actor.parent == 0 or w.actors[actor.parent].id != actor.parent_id:
        return
    if actor.next_sibling:
        w.actors[actor.next_sibling].previous_sibling = actor.previous_sibling
    if actor.previous_sibling:
        w.actors[actor.previous_sibling].next_sibling = actor.next_sibling
    else:
        w.actors[actor.parent].first_child = actor.next_sibling


@helper
def depart(w: World, slot: int, reason: int) -> None:
    """Takes a living actor out of the world, cancels its coroutines, and then fires its last handlers."""
    actor, body = w.actors[slot], w.bodies[slot]
    if actor.life == Life.DYING or reason == Reason.DEATH:
        reason, actor.health = Reason.DEATH.value, 0.0
        w.state.kills += int(actor.role == Role.ENEMY)
    if reason == Reason.LEAK:
        w.state.lives = max(w.state.lives - 1, 0.0)
    x, y = place_of(w, slot)
    settle(w, slot)
    stand_at(body, x, y)
    remove_from_grid(w, slot)
    body.present, body.wiggles, actor.life = 0, 0, Life.LEAVING
    actor.motion, actor.turn_rate, actor.acceleration = 0, 0.0, 0.0
    count_actor(w, actor.kind, -1)
    _leave_family(w, slot)
    block_tile(w, actor.tile, -1)
    if actor.group:
        w.heap[actor.group + 1].x -= 1
    if actor.seat:
        w.seats[actor.seat - 1].actor = 0
    report(w, departure(reason), slot, reason, 0.0)
    push_job(w, Work.BURY, slot, actor.id)
    fire(w, slot, Trigger.DEATH.value if reason == Reason.DEATH else Trigger.DESPAWN.value, 0)
    dismiss(w, slot)


@helper
def dismiss(w: World, slot: int) -> None:
    """Cancels the actor's coroutines, the newest first."""
    actor = w.actors[slot]
    if actor.coroutines:
        push_job(w, Work.DISMISS, slot, actor.id)
        push_cancel(w, Work.CANCEL, actor.coroutines)
