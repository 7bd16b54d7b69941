"""The instructions that wait, loop, call and branch."""

import math

from .coroutines import HOLDERS, OUTER, WAITER, launch_key, new_call, new_coroutine, push_cancel, take_step
from .crowds import gather, sort_found
from .dice import mix
from .enums import Fault, Happening, Rest, Tag, Work
from .events import heard, new_event
from .expressions import FUNC_ARGUMENTS, enter_func, new_func_frame
from .jit import helper, inline
from .limits import MAX_PASSES, TICK
from .maths import duration
from .memory import copy_row
from .opcodes import Fork, Join, Op
from .records import Coroutine, Instruction
from .schedule import resume, retry, suspend
from .timers import arm, disarm
from .values import block_size, new_block, number, pass_arguments, put, put_number, value
from .world import World, fail, reserve


@inline
def sleep_until(w: World, row: int, wake: int) -> None:
    arm(w, row, wake)
    suspend(w, row, Rest.WAITING)


@inline
def wait(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    if instruction.b:
        co.began = int(number(w, co, instruction.b))
    elif not co.redo:
        co.began = w.state.now
    co.redo = 0
    wake = co.began + duration(number(w, co, instruction.a) / co.pace)
    if wake > w.state.now:
        sleep_until(w, row, wake)


@inline
def loop(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    now = w.state.now
    if instruction.to:
        value(w, co, instruction.to).x += 1
    if instruction.a:
        co.spins = co.spins + 1 if co.spun_at == now else 1
        co.spun_at = now
        if co.spins > 1 and co.stalled_at == now:
            # It would have waited if its target were there, so the game is at fault, not the script.
            co.spins, co.spun_at = 1, (now // TICK + 1) * TICK
            sleep_until(w, row, co.spun_at)
        elif co.spins > MAX_PASSES:
            fail(w, Fault.RUNAWAY, MAX_PASSES)
    if take_step(w, co):
        co.pc = instruction.jump


@helper
def call_func(w: World, co: Coroutine, instruction: Instruction) -> None:
    dice = value(w, co, instruction.a if instruction.op == Op.ROLL_DICE else 0)
    if instruction.op == Op.ROLL_DICE and dice.tag != Tag.DICE:
        copy_row(value(w, co, instruction.to), dice)
    elif take_step(w, co):
        # Dice are two functions: one that rolls fractions, and then one that rolls whole numbers.
        function = int(dice.x) + instruction.b if instruction.op == Op.ROLL_DICE else instruction.a
        frame = new_func_frame(w, co, function, instruction.to)
        if instruction.op == Op.CALL_FUNC:
            pass_arguments(w, co, instruction.b, frame + FUNC_ARGUMENTS)
        elif dice.y:
            for k in range(block_size(w, int(dice.y))):
                copy_row(w.heap[frame + FUNC_ARGUMENTS + k], w.heap[int(dice.y) + 1 + k])
        enter_func(w, co, function, frame)


@helper
def make_block(w: World, co: Coroutine, instruction: Instruction) -> None:
    result = value(w, co, instruction.to)
    if instruction.op == Op.MAKE_BLOCK:
        block = new_block(w, w.operands[instruction.a].value, 0)
        pass_arguments(w, co, instruction.a, block + 1)
        put(result, instruction.b, instruction.c, block)
    elif instruction.op == Op.MAKE_GROUP and result.tag != Tag.GROUP:
        block = new_block(w, 1, 0)
        put_number(w.heap[block + 1], 0.0)
        put(result, Tag.GROUP, 0.0, block)
    elif instruction.op == Op.SHARE and result.tag != Tag.BOX:
        block = new_block(w, 1, 0)
        copy_row(w.heap[block + 1], result)
        put(result, Tag.BOX, 0.0, block)


@helper
def _set_deadline(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    co.owns, co.redo = instruction.c, 0
    if instruction.b:
        deadline = co.began + duration(number(w, co, instruction.b) / co.pace)
        if deadline > w.state.now:
            arm(w, row, deadline)
        else:
            co.pending = 0


@inline
def open_step(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    co.pending, co.began = instruction.a, w.state.now
    _set_deadline(w, row, co, instruction)


@helper
def reopen_step(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    awaited, child = instruction.a, co.first_child
    while child:
        awaited += w.coroutines[child].awaited
        child = w.coroutines[child].next_sibling
    co.pending = awaited if instruction.d == Join.ALL else int(awaited > 0 or instruction.d == Join.LASTING)
    _set_deadline(w, row, co, instruction)


@helper
def fork(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    if co.pending <= 0 or not take_step(w, co):
        return
    branch = new_coroutine(w, row, co.actor, launch_key(w, co, instruction))
    child = w.coroutines[branch]
    child.pc, child.frame, child.lineage = instruction.jump, co.frame, co.lineage
    child.awaited = int(instruction.a == Fork.AWAITED)
    if instruction.a == Fork.CLEANUP:
        child.rest, child.site = Rest.PARKED, co.pc - 1
    else:
        resume(w, row)
        resume(w, branch)


@helper
def close_step(w: World, row: int, co: Coroutine) -> None:
    disarm(w, row)
    if co.first_child:
        retry(w, row)
        push_cancel(w, Work.CANCEL, co.first_child)


@helper
def escape(w: World, row: int, instruction: Instruction) -> None:
    """Where it lands, a CLOSE cancels the escaping coroutine with the rest."""
    suspend(w, row, Rest.WAITING)
    for _ in range(instruction.a):
        row = w.coroutines[row].parent
    w.coroutines[row].pc = instruction.jump
    resume(w, row)


@helper
def call(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """Of an action, or of a routine, which has no actor."""
    function, slot = instruction.a, co.actor
    if instruction.op == Op.RUN:
        routine = value(w, co, instruction.a)
        function, slot = w.routines[int(routine.x) if routine.tag == Tag.ROUTINE else 0].function, 0
    if function == 0 or not take_step(w, co):
        return
    callee = new_call(w, function, row, slot, mix(launch_key(w, co, instruction), w.functions[function].key))
    pass_arguments(w, co, instruction.b, w.coroutines[callee].frame + 1)
    w.coroutines[callee].awaited = 1
    if co.actor:
        w.coroutines[callee].focus = w.actors[co.actor].focus
    co.pending, co.owns = 1, 0
    suspend(w, row, Rest.JOINING)
    resume(w, callee)


@helper
def start(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    if not take_step(w, co):
        return
    owner = co.parent
    while owner and not w.coroutines[owner].owns:
        owner = w.coroutines[owner].parent
    started = new_call(w, instruction.a, owner, co.actor, launch_key(w, co, instruction))
    w.coroutines[started].pace, w.coroutines[started].focus = co.pace, co.focus
    pass_arguments(w, co, instruction.b, w.coroutines[started].frame + 1)
    resume(w, row)
    w.state.nesting += 1
    resume(w, started)


@helper
def tell(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """Every recipient has its coroutine before the first runs, so the teller's death stops none of them."""
    gathered = gather(w, co, value(w, co, instruction.c), 0.0, 0.0, math.inf, True)
    count, cells = w.found.space.used, w.functions[instruction.a].frame_size + 1
    if not take_step(w, co):
        return
    if not (
        gathered
        and reserve(w, w.coroutines.space, count) & reserve(w, w.jobs.space, count)
        and reserve(w, w.heap.space, count * cells)
    ):
        w.state.steps -= 1
        retry(w, row)
        return
    sort_found(w)
    key = launch_key(w, co, instruction)
    resume(w, row)
    w.state.nesting += 1
    w.state.steps += count
    for k in range(count - 1, -1, -1):
        slot = w.found[k].slot
        told = new_call(w, instruction.a, 0, slot, mix(key, w.actors[slot].key))
        pass_arguments(w, co, instruction.b, w.coroutines[told].frame + 1)
        resume(w, told)


@helper
def begin_routine(w: World, co: Coroutine, instruction: Instruction) -> None:
    co.routine = instruction.a
    w.state.round += instruction.b
    if instruction.c:
        block = new_block(w, WAITER, 0)
        put_number(w.heap[block + HOLDERS], 0.0)
        put(w.heap[block + OUTER], Tag.LINK, 0.0, co.encounter)
        put(w.heap[block + WAITER], Tag.NOTHING, 0.0, co.serial)
        co.encounter = block
    if heard(w, Happening.BEGIN):
        new_event(w, Happening.BEGIN, co.routine)


@helper
def await_clear(w: World, row: int, co: Coroutine) -> None:
    # A reload may have made an encounter of a running wave, which has no count of its own.
    is_own = co.encounter != 0 and int(w.heap[co.encounter + WAITER].y) == co.serial
    if is_own and w.heap[co.encounter + HOLDERS].x > 0:
        put(w.heap[co.encounter + WAITER], Tag.NOTHING, row, co.serial)
        suspend(w, row, Rest.WAITING)
