"""The tree of coroutines: making, ending and cancelling them.

A coroutine has children only while it stands at a compound step, such as a phase or an action's call, and
they end with that step. One with no parent belongs to its actor, or is the entry.
"""

from .dice import mix
from .enums import Duty, Fault, Happening, Life, Rest, Role, Work
from .events import heard, new_event
from .jit import helper, inline
from .limits import MAX_COROUTINES, MAX_DEPTH, MAX_STEPS, NEVER
from .memory import clear_row
from .motions import end_motion
from .records import Coroutine, Instruction
from .schedule import READY, enlist, push_job, resume
from .statuses import lose_status
from .timers import disarm
from .values import new_frame, put_number, value
from .world import World, fail, next_ticket, take

# The cells of an encounter's block.
HOLDERS = 1  # how many of its enemies hold it open
OUTER = 2
WAITER = 3  # the row and serial of the coroutine that waits for it to clear


@helper
def take_step(w: World, co: Coroutine) -> bool:
    """Counts a loop pass, launch or call against the limits. False after failing on one."""
    state = w.state
    state.steps += 1
    state.overloaded += int(state.overloaded != 0)
    if state.steps > MAX_STEPS:
        fail(w, Fault.TOO_MANY_STEPS, MAX_STEPS)
    elif co.depth >= MAX_DEPTH or state.nesting >= MAX_DEPTH:
        fail(w, Fault.TOO_DEEP, MAX_DEPTH)
    elif w.coroutines.space.used > MAX_COROUTINES and not w.coroutines.space.free:
        fail(w, Fault.TOO_MANY_COROUTINES, MAX_COROUTINES)
    elif state.heap_full:
        fail(w, Fault.TOO_MANY_VALUES, 0.0)
    return state.fault == Fault.NONE


@inline
def launch_key(w: World, co: Coroutine, instruction: Instruction) -> int:
    """From the launcher's key, the name of what it launches, and which launch of that name this is."""
    counter = value(w, co, instruction.d)
    put_number(counter, counter.x + 1)
    return mix(mix(co.lineage, instruction.key), int(counter.x))


@inline
def link(w: World, row: int, parent: int) -> None:
    """Makes it the newest child of the parent, or with no parent the newest of its actor's."""
    co = w.coroutines[row]
    co.parent, co.previous_sibling, co.next_sibling = parent, 0, 0
    if parent:
        co.next_sibling, w.coroutines[parent].first_child = w.coroutines[parent].first_child, row
    elif co.actor:
        co.next_sibling, w.actors[co.actor].coroutines = w.actors[co.actor].coroutines, row
    if co.next_sibling:
        w.coroutines[co.next_sibling].previous_sibling = row


@inline
def unlink(w: World, row: int) -> None:
    co = w.coroutines[row]
    if co.next_sibling:
        w.coroutines[co.next_sibling].previous_sibling = co.previous_sibling
    if co.previous_sibling:
        w.coroutines[co.previous_sibling].next_sibling = co.next_sibling
    elif co.parent:
        w.coroutines[co.parent].first_child = co.next_sibling
    elif co.actor:
        w.actors[co.actor].coroutines = co.next_sibling


@helper
def new_coroutine(w: World, parent: int, slot: int, key: int) -> int:
    space = w.coroutines.space
    row = space.free
    if row:
        space.free = w.coroutines[row].next_sibling
    else:
        row = take(w, space, 1)
    co = w.coroutines[row]
    clear_row(co)
    co.rest, co.serial, co.key, co.lineage = Rest.WAITING, next_ticket(w), key, key
    co.actor, co.stalled_at, co.pace, co.encounter = slot, -NEVER, 1.0, w.actors[slot].encounter
    if parent:
        above = w.coroutines[parent]
        co.pace, co.depth, co.encounter = above.pace, above.depth + 1, above.encounter
        co.focus = above.focus
    link(w, row, parent)
    return row


@helper
def new_call(w: World, function: int, parent: int, slot: int, key: int) -> int:
    """A coroutine at the start of a function, with a fresh frame. It has yet to be resumed."""
    row = new_coroutine(w, parent, slot, key)
    co = w.coroutines[row]
    co.pc = co.site = w.functions[function].entry
    co.frame = new_frame(w, function)
    return row


@helper
def hold_encounters(w: World, encounter: int, change: int) -> None:
    """An enemy holds open the encounter that it comes from, those round that one, and victory."""
    w.state.holding += change
    while encounter:
        holders, waiter = w.heap[encounter + HOLDERS], w.heap[encounter + WAITER]
        holders.x += change
        if holders.x == 0 and waiter.x:
            if w.coroutines[int(waiter.x)].serial == int(waiter.y):
                enlist(w, int(waiter.x), READY)
            waiter.x = 0.0
        encounter = int(w.heap[encounter + OUTER].y)


@helper
def bury_if_done(w: World, slot: int) -> None:
    """Frees the slot of an actor that is gone, once its last handlers have ended."""
    actor = w.actors[slot]
    if actor.life != Life.CORPSE or actor.coroutines:
        return
    if actor.role == Role.ENEMY:
        hold_encounters(w, actor.encounter, -1)
    actor.life, actor.id = Life.FREE, 0
    actor.coroutines, w.actors.space.free = w.actors.space.free, slot


@helper
def _free(w: World, row: int) -> None:
    co = w.coroutines[row]
    disarm(w, row)
    if co.duty == Duty.STATUS:
        lose_status(w, row)
    elif co.duty != Duty.NONE:
        end_motion(w, row, False)
    if co.routine and heard(w, Happening.END):
        new_event(w, Happening.END, co.routine)
    unlink(w, row)
    if co.actor and not co.parent:
        bury_if_done(w, co.actor)
    if row == w.state.entry:
        w.state.entry = 0
    co.rest, co.ticket, co.serial = Rest.FREE, 0, 0
    co.next_sibling, w.coroutines.space.free = w.coroutines.space.free, row


@helper
def finish(w: World, row: int) -> None:
    """Ends a coroutine that has no children, and lets a parent that waited only for it go on."""
    co = w.coroutines[row]
    if co.awaited:
        above = w.coroutines[co.parent]
        above.pending -= 1
        above.stalled_at = max(above.stalled_at, co.stalled_at)
        if above.pending <= 0 and above.rest == Rest.JOINING:
            resume(w, co.parent)
    _free(w, row)


@helper
def push_cancel(w: World, work: int, row: int) -> None:
    push_job(w, work, row, w.coroutines[row].serial)


@helper
def cancel(w: World, work: int, row: int) -> None:
    """One step of a CANCEL or STOP job: the newest child goes first, and a `finally` runs as it goes."""
    co = w.coroutines[row]
    if co.first_child:
        co.rest, co.ticket = Rest.WAITING, 0
        push_cancel(w, work, row)
        push_cancel(w, Work.CANCEL, co.first_child)
    elif co.rest == Rest.PARKED:
        push_cancel(w, work, row)
        resume(w, row)
    else:
        if work == Work.CANCEL:
            co.awaited = 0
        finish(w, row)


@helper
def stop_after_fault(w: World, row: int) -> None:
    """Stops the whole chain of calls that the coroutine is in, up to the nearest owner."""
    co = w.coroutines[row]
    while co.parent and co.awaited and not co.routine and not w.coroutines[co.parent].owns:
        row = co.parent
        co = w.coroutines[row]
    co.stalled_at = w.state.now
    push_cancel(w, Work.STOP, row)
