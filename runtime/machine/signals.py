"""Signals, and the choices that a game stops for."""

import math

from .coroutines import take_step
from .crowds import gather, sort_found
from .dice import mix
from .enums import Happening, Trigger
from .events import heard, new_event
from .jit import helper
from .memory import copy_row
from .records import DRAFT, Coroutine, Instruction
from .schedule import CHOOSING, LISTENING, delist, resume, retry
from .triggers import launch_handler
from .values import value
from .world import World, reserve


@helper
def _is_found(w: World, slot: int) -> bool:
    """`found` is sorted."""
    low, high, wanted = 0, w.found.space.used, w.actors[slot].id
    while low < high:
        middle = (low + high) >> 1
        if w.found[middle].score < wanted:
            low = middle + 1
        else:
            high = middle
    return low < w.found.space.used and w.found[low].slot == slot


@helper
def _deliver(w: World, co: Coroutine, instruction: Instruction, really: bool) -> tuple[int, int]:
    """Handlers hear it oldest actor first, and then those who wait, longest first. Gives the rows and cells needed."""
    carried, rows, cells = value(w, co, instruction.b), 0, 0
    row = w.buckets[LISTENING].last
    while row:
        listener = w.coroutines[row]
        listening, earlier = w.code[listener.site], listener.previous_listed
        if listening.a == instruction.a and (instruction.c == 0 or _is_found(w, listener.actor)):
            rows += 1
            if really:
                copy_row(value(w, listener, listening.to), carried)
                delist(w, row)
                resume(w, row)
        row = earlier
    for k in range(w.found.space.used - 1, -1, -1):
        slot = w.found[k].slot
        kind = w.kinds[w.actors[slot].kind]
        for index in range(kind.end_handler - 1, kind.first_handler - 1, -1):
            handler = w.handlers[index]
            if handler.trigger == Trigger.SIGNAL and handler.topic == instruction.a:
                rows, cells = rows + 1, cells + w.functions[handler.function].frame_size + 1
                if really:
                    fired = launch_handler(w, slot, handler.function, handler.cell)
                    copy_row(w.heap[w.coroutines[fired].frame + 1], carried)
    return rows, cells


@helper
def send_signal(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    w.found.space.used = 0
    if instruction.c and not gather(w, co, value(w, co, instruction.c), 0.0, 0.0, math.inf, True):
        if not w.state.fault:
            retry(w, row)
        return
    for slot in range(DRAFT + 1, w.actors.space.used if instruction.c == 0 else 0):
        if w.bodies[slot].present and (w.kinds[w.actors[slot].kind].triggers >> Trigger.SIGNAL.value) & 1:
            w.found[w.found.space.used].slot = slot
            w.found.space.used += 1
    sort_found(w)
    rows, cells = _deliver(w, co, instruction, False)
    if not (
        reserve(w, w.coroutines.space, rows)
        and reserve(w, w.jobs.space, rows)
        and reserve(w, w.heap.space, cells)
    ):
        retry(w, row)
    elif take_step(w, co):
        if heard(w, Happening.SIGNAL):
            new_event(w, Happening.SIGNAL, instruction.a)
        resume(w, row)
        w.state.nesting += 1
        w.state.steps += rows
        _deliver(w, co, instruction, True)


@helper
def answer_choice(w: World) -> int:
    """The coroutine whose choice has been made, or 0 while a person has yet to make it."""
    state, row = w.state, w.buckets[CHOOSING].first
    co = w.coroutines[row]
    if state.answer == 0 and state.human and not state.bot:
        return 0
    options = max(int(co.total), 1)
    if state.answer:
        state.choice = min(state.answer, options) - 1
    else:
        state.choice = (mix(co.key, state.now + co.draws) & 0xFFFF) % options if state.bot else 0
    state.answer = 0
    delist(w, row)
    return row
