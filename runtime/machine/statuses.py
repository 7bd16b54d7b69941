"""A status on an actor is a coroutine that the actor owns. Renewing it only moves its `until`."""

from .enums import Duty, Happening, Life, Stat
from .events import report
from .jit import helper, inline
from .motions import set_off, settle, without
from .stats import stat_of
from .world import World


@inline
def holder_of(w: World, slot: int, status: int) -> int:
    row = w.actors[slot].statuses
    while row and w.coroutines[row].status != status:
        row = w.coroutines[row].next_duty
    return row


@helper
def restate(w: World, slot: int) -> None:
    """Sets a settled actor off again, after a change to its stats or statuses."""
    body = w.bodies[slot]
    body.size = stat_of(w, slot, Stat.SIZE)
    body.offscreen = w.actors[slot].offscreen
    set_off(w, slot)


@helper
def lose_status(w: World, row: int) -> None:
    co = w.coroutines[row]
    actor = w.actors[co.actor]
    co.duty = Duty.NONE
    actor.statuses = without(w, actor.statuses, row)
    if actor.life >= Life.DYING:
        settle(w, co.actor)
        restate(w, co.actor)
        report(w, Happening.STATUS_END, co.actor, co.status, 0.0)
