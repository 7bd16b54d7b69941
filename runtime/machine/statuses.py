"""A status on an actor is a coroutine that the actor owns. Renewing it only moves its `until`."""

from .board import block_tile, tile_at
from .enums import Duty, Happening, Layer, Life, Offscreen, Stat
from .events import report
from .jit import helper, inline
from .motions import set_off, settle, without
from .stats import with_statuses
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
    actor, body = w.actors[slot], w.bodies[slot]
    body.size = with_statuses(w, actor, Stat.SIZE, actor.size)
    body.offscreen, body.walls = actor.offscreen, int(with_statuses(w, actor, Stat.WALLS, actor.walls))
    body.sheltered = int(body.offscreen == Offscreen.STAY and body.strikes != Layer.ENEMIES)
    body.solid = int(body.layer != Layer.NONE and with_statuses(w, actor, Stat.SOLID, actor.solid) != 0)
    w.state.has_solids |= body.solid
    tile = (actor.tile or tile_at(w, body.x, body.y)) if actor.blocks else 0
    if tile != actor.tile:
        block_tile(w, actor.tile, -1)
        block_tile(w, tile, 1)
        actor.tile = tile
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
