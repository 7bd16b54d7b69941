"""Runs one coroutine until it rests, ends, or makes way for others."""

import math

from .births import begin_draft, give_birth
from .coroutines import finish
from .crowds import search
from .enums import Fault, Happening, Rest, Role, Tag, Trigger
from .events import heard, new_event, report
from .expressions import compute, enter_func, new_func_frame
from .flow import (
    await_clear,
    begin_routine,
    call,
    call_func,
    close_step,
    escape,
    fork,
    loop,
    make_block,
    open_step,
    reopen_step,
    start,
    tell,
    wait,
)
from .jit import helper, inline
from .limits import LARGEST, MAX_OPTIONS
from .maths import duration
from .memory import copy_row
from .opcodes import FIRST_COMMAND, Op
from .queries import count_up, make_list
from .records import DRAFT, Coroutine, Instruction
from .schedule import CHOOSING, LISTENING, enlist, resume, retry, suspend
from .signals import send_signal
from .timers import disarm
from .triggers import admit, fire, trigger
from .values import block_size, number, unboxed, value
from .verbs import affect, arrive, begin_motion, begin_ramp, expire, last, leave, set_stat, stay
from .world import World, fail


@helper
def _set_arena(w: World, co: Coroutine, instruction: Instruction) -> None:
    state, size = w.state, value(w, co, instruction.a)
    if min(size.x, size.y) < 1 / LARGEST:
        fail(w, Fault.NOT_POSITIVE, min(size.x, size.y))
        return
    state.width, state.height, state.follows = size.x, size.y, int(number(w, co, instruction.b))
    # After a reload, the lives that were lost stay lost.
    lives = min(max(number(w, co, instruction.c), 0.0), LARGEST)
    state.lives, state.first_lives = max(state.lives + (lives - state.first_lives), 0.0), lives
    state.max_enemies = number(w, co, instruction.d) or math.inf
    state.time_limit = duration(number(w, co, instruction.e))


@inline
def _perform(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    match instruction.op:
        case Op.LOOP:
            loop(w, row, co, instruction)
        case Op.WAIT:
            wait(w, row, co, instruction)
        case Op.MAKE_BLOCK | Op.MAKE_GROUP | Op.SHARE:
            make_block(w, co, instruction)
        case Op.CALL_FUNC | Op.ROLL_DICE:
            call_func(w, co, instruction)
        case Op.SEARCH:
            search(w, row, co, instruction)
        case Op.SET_STAT:
            set_stat(w, row, co, instruction)
        case Op.POLL:
            enlist(w, row, instruction.a)
            suspend(w, row, Rest.WAITING)
            co.pc = instruction.jump
        case Op.LOG:
            if heard(w, Happening.LOG):
                message = value(w, co, instruction.a)
                event = new_event(w, Happening.LOG, message.tag)
                event.x, event.y = message.x, message.y
        case Op.CUE:
            report(w, Happening.CUE, co.actor, instruction.a, value(w, co, instruction.b).y)
        case Op.HOST:
            if w.state.answered:
                w.state.answered = 0
                copy_row(value(w, co, instruction.to), value(w, co, instruction.d))
            else:
                w.state.asking = w.state.cramped = 1
                retry(w, row)
        case Op.TILES | Op.SHUFFLE:
            make_list(w, row, co, instruction)
        case Op.COUNT_UP:
            count_up(w, row, co, instruction)
        case Op.SIGNAL:
            send_signal(w, row, co, instruction)
        case Op.LISTEN:
            enlist(w, row, LISTENING)
            suspend(w, row, Rest.WAITING)
        case Op.CHOOSE:
            options = value(w, co, instruction.a)
            co.total = block_size(w, int(options.y)) if options.tag == Tag.LIST else 0
            if 1 <= co.total <= MAX_OPTIONS:
                enlist(w, row, CHOOSING)
                suspend(w, row, Rest.WAITING)
            else:
                fail(w, Fault.BAD_CHOICE, co.total)
        case Op.ARENA:
            _set_arena(w, co, instruction)
        case Op.END:
            finish(w, row)
        case Op.OPEN:
            open_step(w, row, co, instruction)
        case Op.FORK:
            fork(w, row, co, instruction)
        case Op.JOIN:
            if co.pending > 0:
                suspend(w, row, Rest.JOINING)
        case Op.CLOSE:
            close_step(w, row, co)
        case Op.ESCAPE:
            escape(w, row, instruction)
        case Op.CALL | Op.RUN:
            call(w, row, co, instruction)
        case Op.START:
            start(w, row, co, instruction)
        case Op.TELL:
            tell(w, row, co, instruction)
        case Op.BEGIN:
            begin_routine(w, co, instruction)
        case Op.AWAIT_CLEAR:
            await_clear(w, row, co)
        case Op.DRAFT:
            begin_draft(w, co, instruction)
        case Op.DRAFT_KIND:
            w.actors[DRAFT].overridden = w.state.given
            function = w.kinds[w.actors[DRAFT].kind].function
            enter_func(w, co, function, new_func_frame(w, co, function, 0))
        case Op.BIRTH:
            give_birth(w, row, co, instruction)
        case Op.BEHAVE:
            if not w.actors[co.actor].behaves:
                w.actors[co.actor].behaves = 1
                resume(w, row)
                fire(w, co.actor, Trigger.DOES, 0)
        case Op.LINGER:
            if co.actor == 0:
                w.state.entry = 0
            if w.actors[co.actor].role != Role.BULLET:
                suspend(w, row, Rest.WAITING)
        case Op.REDO:
            co.redo, co.draws = 1, co.draws - instruction.a
            disarm(w, row)
        case Op.REOPEN:
            reopen_step(w, row, co, instruction)
        case Op.CARRY_ON:
            co.pc, co.site = instruction.b, instruction.a
            if instruction.c != Rest.JOINING or co.pending > 0:
                co.rest, co.ticket = instruction.c, 0
        case Op.PASS:
            if co.first_child:
                copy_row(
                    unboxed(w, w.heap[w.coroutines[co.first_child].frame + instruction.b]),
                    value(w, co, instruction.a),
                )
        case Op.EXPIRE:
            expire(w, row, co)
        case Op.TRIGGER:
            trigger(w, row, co, instruction)
        case Op.ADMIT:
            admit(w, row, co, instruction)
        case Op.HURT | Op.HEAL | Op.APPLY | Op.CURE:
            affect(w, row, co, instruction)
        case Op.LAST:
            last(w, row, co)
        case Op.DEPART:
            leave(w, row, co.actor, instruction.a)
        case Op.MOVE | Op.CIRCLE | Op.WIGGLE | Op.CHASE | Op.CHARGE:
            begin_motion(w, row, co, instruction)
        case Op.TURN | Op.ACCELERATE:
            begin_ramp(w, row, co, instruction)
        case Op.STAY:
            stay(w, row, co, instruction)
        case Op.ARRIVE:
            arrive(w, row, co)


@helper
def run(w: World, row: int) -> None:
    """Whatever stops the coroutine changes its ticket."""
    co = w.coroutines[row]
    ticket = co.ticket
    w.state.running = row
    while co.ticket == ticket:
        instruction = w.code[co.pc]
        co.pc += 1
        if instruction.op < FIRST_COMMAND:
            compute(w, co, instruction)
        elif w.state.cramped:
            retry(w, row)
        else:
            _perform(w, row, co, instruction)
