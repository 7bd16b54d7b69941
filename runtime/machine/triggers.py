"""Fires an actor's handlers. Each has two cells in the actor's block: who runs it, and its last firing."""

from .coroutines import new_call, push_cancel, take_step
from .dice import mix
from .enums import Life, Overlap, Rest, Tag, Trigger, Work
from .jit import helper, inline
from .maths import duration
from .opcodes import Op
from .records import Coroutine, Instruction
from .schedule import push_job, resume, suspend
from .timers import arm
from .values import number, put
from .world import World


@helper
def _push_firing(
    w: World, slot: int, trigger: int, topic: int, start: int, other: int, other_id: int, amount: float
) -> None:
    """A job for the kind's first handler of this trigger from `start` on, if there is one."""
    actor = w.actors[slot]
    for index in range(start, w.kinds[actor.kind].end_handler):
        if w.handlers[index].trigger == trigger and w.handlers[index].topic == topic:
            job = push_job(w, Work.FIRE, slot, actor.id)
            job.detail, job.other, job.other_id, job.amount = index, other, other_id, amount
            return


@inline
def fire(w: World, slot: int, trigger: int, other: int) -> None:
    kind = w.kinds[w.actors[slot].kind]
    if (kind.triggers >> trigger) & 1:
        _push_firing(w, slot, trigger, 0, kind.first_handler, other, w.actors[other].id, 0.0)


@inline
def fire_with(w: World, slot: int, trigger: int, topic: int, amount: float) -> None:
    kind = w.kinds[w.actors[slot].kind]
    if (kind.triggers >> trigger) & 1:
        _push_firing(w, slot, trigger, topic, kind.first_handler, 0, 0, amount)


@helper
def launch_handler(w: World, slot: int, function: int, cell: int) -> int:
    actor = w.actors[slot]
    key = mix(actor.key, w.functions[function].key)
    if cell:
        firings = w.heap[actor.block + cell + 1]
        firings.y += 1
        key = mix(key, int(firings.y))
    row = new_call(w, function, 0, slot, key)
    resume(w, row)
    return row


@helper
def trigger(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """A `tick` handler lets those written before it go first, if they are due at this moment too."""
    other = w.actors[co.actor].coroutines if instruction.b > 1 else 0
    while other:
        watcher = w.coroutines[other]
        due = w.code[watcher.pc]
        if watcher.alarm and watcher.wake == w.state.now and due.op == Op.TRIGGER and due.b < instruction.b:
            arm(w, row, w.state.now)
            suspend(w, row, Rest.WAITING)
            co.pc -= 1
            return
        other = watcher.next_sibling
    resume(w, row)
    launch_handler(w, co.actor, instruction.a, instruction.b)


@helper
def do_firing(w: World, slot: int, index: int, other: int, other_id: int, amount: float) -> None:
    handler = w.handlers[index]
    is_last = handler.trigger == Trigger.DEATH or handler.trigger == Trigger.DESPAWN
    if w.actors[slot].life < Life.DYING and not is_last:
        return
    _push_firing(w, slot, handler.trigger, handler.topic, index + 1, other, other_id, amount)
    row = launch_handler(w, slot, handler.function, handler.cell)
    if handler.trigger == Trigger.HIT:
        put(w.heap[w.coroutines[row].frame + 1], Tag.ACTOR, other, other_id)
    elif handler.trigger == Trigger.RELEASE or Trigger.DAMAGE <= handler.trigger <= Trigger.NEAR_DEATH:
        put(w.heap[w.coroutines[row].frame + 1], Tag.NUMBER, amount, 0.0)


@helper
def admit(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    if not take_step(w, co):
        return
    cell = w.actors[co.actor].block + instruction.a
    runner, last = w.heap[cell], w.heap[cell + 1]
    earlier, overlap = int(runner.x), int(number(w, co, instruction.c))
    busy = earlier != 0 and w.coroutines[earlier].serial == int(runner.y)
    cooldown = duration(number(w, co, instruction.b))
    too_soon = last.tag != Tag.NOTHING and (instruction.d != 0 or w.state.now - int(last.x) < cooldown)
    if too_soon or (busy and overlap == Overlap.SKIP):
        co.pc = instruction.jump
        return
    if busy and int(last.x) == w.state.now:
        w.state.nesting += 1  # it may have set itself off
    put(runner, Tag.NOTHING, row, co.serial)
    put(last, Tag.POINT, w.state.now, last.y)
    if busy and overlap == Overlap.RESTART:
        resume(w, row)
        push_cancel(w, Work.CANCEL, earlier)
