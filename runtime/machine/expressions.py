"""The instructions that compute: they need no room, and never rest."""

from .arithmetic import apply_function, as_pair, compare_equal, operate, put_nothing, put_point, roll
from .births import set_draft_stat
from .camera import edge_point
from .dice import mix
from .enums import Fault, Outcome, Stat, Tag
from .jit import helper, inline
from .limits import BUTTONS, SECOND
from .memory import copy_row
from .opcodes import Op, Reading
from .paths import nearest_player, place_of
from .queries import query
from .records import Coroutine, Instruction, Value
from .seats import pointer_of, seat_of
from .stats import base_stat, with_statuses
from .values import (
    block_size,
    new_frame,
    put,
    put_actor,
    put_flag,
    put_number,
    slot_of,
    truth,
    unboxed,
    value,
)
from .verdict import verdict_now
from .world import World, fail

# The first cells of a func's frame; its arguments follow.
RETURN_TO = 1  # the caller's pc, and the operand for the result
CALLER = 2
FUNC_ARGUMENTS = 3


@helper
def new_func_frame(w: World, co: Coroutine, function: int, result: int) -> int:
    frame = new_frame(w, function)
    put(w.heap[frame + RETURN_TO], Tag.NOTHING, co.pc, result)
    put(w.heap[frame + CALLER], Tag.LINK, 0.0, co.frame)
    return frame


@inline
def enter_func(w: World, co: Coroutine, function: int, frame: int) -> None:
    co.frame, co.pc = frame, w.functions[function].entry
    co.depth += 1


@inline
def _leave_func(w: World, co: Coroutine, result: Value) -> None:
    frame = co.frame
    co.pc, co.frame = int(w.heap[frame + RETURN_TO].x), int(w.heap[frame + CALLER].y)
    co.depth -= 1
    operand = int(w.heap[frame + RETURN_TO].y)
    if operand:
        copy_row(value(w, co, operand), result)
    if frame + block_size(w, frame) + 1 == w.heap.space.used:
        w.heap.space.used = frame


@inline
def subject_of(w: World, co: Coroutine, instruction: Instruction) -> int:
    return slot_of(w, co, value(w, co, instruction.a)) if instruction.a else co.actor


@helper
def _read(w: World, co: Coroutine, instruction: Instruction, result: Value) -> None:
    state, actor = w.state, w.actors[co.actor]
    match instruction.a:
        case Reading.TIME:
            put_number(result, state.now / SECOND)
        case Reading.ROUND:
            put_number(result, state.round)
        case Reading.LIVES:
            put_number(result, state.lives)
        case Reading.PLAYER:
            focus = w.seats[co.focus - 1].actor if co.focus and not co.actor else 0
            put_actor(w, result, focus or nearest_player(w, co.actor))
        case Reading.SELF:
            put_actor(w, result, co.actor)
        case Reading.PARENT:
            put(result, Tag.ACTOR, actor.parent, actor.parent_id)
        case Reading.HELD:
            button = int(value(w, co, instruction.b).x)
            put_flag(result, (w.seats[seat_of(w, co)].buttons >> (button & 63)) & 1 == 1)
        case Reading.CLOCK:
            put_number(result, state.now)
        case Reading.PACE:
            put_number(result, co.pace)
        case Reading.HIT_SHARE:
            put_number(result, actor.hit_share)
        case Reading.EDGE | Reading.POINTER:
            x, y = edge_point(state, co) if instruction.a == Reading.EDGE else pointer_of(w, seat_of(w, co))
            put(result, Tag.POINT, x, y)
        case Reading.VIEW_CENTRE:
            put(result, Tag.POINT, state.left + state.width / 2, state.bottom + state.height / 2)
        case Reading.VIEW_SIZE:
            put(result, Tag.POINT, state.width, state.height)
        case Reading.MAX_ENEMIES:
            put_number(result, state.max_enemies)
        case Reading.AUTOPILOT:
            put_flag(result, state.bot != 0)
        case Reading.CHOICE:
            put_number(result, state.choice)
        case Reading.STEERING:
            seat = w.seats[seat_of(w, co)]
            put(result, Tag.POINT, seat.dx, seat.dy)
        case Reading.VICTORY:
            put_flag(result, verdict_now(w)[0] == Outcome.VICTORY)
        case Reading.DEFEAT:
            put_flag(result, verdict_now(w)[0] == Outcome.DEFEAT)


@helper
def _get_stat(w: World, co: Coroutine, instruction: Instruction, result: Value) -> None:
    slot, stat = subject_of(w, co, instruction), instruction.b
    if slot == 0:
        put_nothing(result)
    elif stat == Stat.POSITION:
        x, y = place_of(w, slot)
        put(result, Tag.POINT, x, y)
    else:
        base = base_stat(w, slot, stat)
        put_number(result, base if instruction.c else with_statuses(w, w.actors[slot], stat, base))


@helper
def _use_var(w: World, co: Coroutine, instruction: Instruction, result: Value) -> None:
    slot = subject_of(w, co, instruction)
    actor = w.actors[slot]
    cell = w.var_cells[actor.kind * w.state.var_names + instruction.b].value
    if slot and cell == 0:
        fail(w, Fault.NO_SUCH_VAR, actor.kind)
    elif instruction.op == Op.SET_VAR:
        if slot:
            copy_row(w.heap[actor.block + cell], value(w, co, instruction.c))
    elif slot:
        copy_row(result, w.heap[actor.block + cell])
    else:
        put_nothing(result)


@helper
def _use_list(w: World, co: Coroutine, instruction: Instruction, result: Value) -> None:
    items, index = value(w, co, instruction.a), value(w, co, instruction.b)
    count = block_size(w, int(items.y)) if items.tag == Tag.LIST else 0
    if instruction.op == Op.FORGET_ITEM:
        put_nothing(w.heap[int(items.y) + int(index.x)])
    elif instruction.op == Op.NEXT_ITEM:
        if index.x < count:
            put_number(index, index.x + 1)
            copy_row(result, w.heap[int(items.y) + int(index.x)])
        else:
            co.pc = instruction.jump
    elif items.tag != Tag.LIST or index.tag != Tag.NUMBER:
        put_nothing(result)
    elif 0 <= index.x < count:
        copy_row(result, w.heap[int(items.y) + 1 + int(index.x)])
    else:
        fail(w, Fault.NO_SUCH_ITEM, index.x)


@inline
def _reseed(co: Coroutine, parent: int, key: int) -> None:
    co.key, co.draws = mix(parent, key), 0


@inline
def compute(w: World, co: Coroutine, instruction: Instruction) -> None:
    op, result = instruction.op, value(w, co, instruction.to)
    match op:
        case Op.COPY:
            copy_row(result, value(w, co, instruction.a))
        case Op.ADD | Op.SUBTRACT | Op.MULTIPLY | Op.DIVIDE:
            operate(w, co, op, result, value(w, co, instruction.a), value(w, co, instruction.b))
        case Op.LESS | Op.AT_MOST:
            left, right = value(w, co, instruction.a), value(w, co, instruction.b)
            holds = left.x < right.x if op == Op.LESS else left.x <= right.x
            put_flag(result, holds and left.tag == Tag.NUMBER and right.tag == Tag.NUMBER)
        case Op.EQUAL:
            left, right = value(w, co, instruction.a), value(w, co, instruction.b)
            compare_equal(w, co, result, left, right, instruction.c != 0)
        case Op.TRUTH:
            put_flag(result, truth(w, value(w, co, instruction.a)) == (instruction.b != 0))
        case Op.JUMP:
            co.pc = instruction.jump
        case Op.JUMP_IF:
            if truth(w, value(w, co, instruction.a)) == (instruction.b != 0):
                co.pc = instruction.jump
        case Op.REQUIRE:
            if value(w, co, instruction.a).tag == Tag.NOTHING:
                co.pc = instruction.jump
                if instruction.b:
                    co.stalled_at = w.state.now
        case Op.MATH:
            apply_function(w, instruction.c, result, value(w, co, instruction.a), value(w, co, instruction.b))
        case Op.MAKE_POINT:
            left, right = value(w, co, instruction.a), value(w, co, instruction.b)
            if left.tag == Tag.NUMBER and right.tag == Tag.NUMBER:
                put_point(w, result, left.x, right.x)
            else:
                put_nothing(result)
        case Op.AS_POINT | Op.COORDINATE:
            exists, x, y = as_pair(w, co, value(w, co, instruction.a))
            if not exists:
                put_nothing(result)
            elif op == Op.AS_POINT:
                put_point(w, result, x, y)
            else:
                put_number(result, y if instruction.b else x)
        case Op.ROLL:
            roll(w, co, result, value(w, co, instruction.a), value(w, co, instruction.b), instruction.c != 0)
        case Op.RESEED:
            _reseed(co, co.lineage, instruction.key)
        case Op.READ:
            _read(w, co, instruction, result)
        case Op.GET_STAT:
            _get_stat(w, co, instruction, result)
        case Op.GET_VAR | Op.SET_VAR:
            _use_var(w, co, instruction, result)
        case Op.SET_LIVES:
            w.state.lives = max(value(w, co, instruction.a).x, 0.0)
        case Op.UNBOX:
            copy_row(result, unboxed(w, value(w, co, instruction.a)))
        case Op.STORE:
            copy_row(unboxed(w, result), value(w, co, instruction.a))
        case Op.ITEM | Op.NEXT_ITEM | Op.FORGET_ITEM:
            _use_list(w, co, instruction, result)
        case Op.RETURN:
            _leave_func(w, co, value(w, co, instruction.a))
        case Op.CHECK:
            if value(w, co, instruction.a).x <= 0:
                fail(w, instruction.b, value(w, co, instruction.a).x)
        case Op.SET_PACE:
            co.pace = min(max(value(w, co, instruction.a).x, 1e-9), 1e9)
        case Op.QUERY:
            query(w, co, instruction)
        case Op.FOCUS:
            seat = w.actors[slot_of(w, co, value(w, co, instruction.a))].seat
            if co.actor:
                w.actors[co.actor].focus = seat
            else:
                co.focus = seat
        case Op.SET_BUTTON:
            seat, bit = w.seats[0], 1 << (int(value(w, co, instruction.a).x) % BUTTONS)
            seat.buttons = seat.buttons | bit if instruction.b else seat.buttons & ~bit
        case Op.STEER:
            seat, way = w.seats[0], value(w, co, instruction.a)
            seat.dx, seat.dy = min(max(way.x, -1.0), 1.0), min(max(way.y, -1.0), 1.0)
        case Op.AIM:
            seat, target = w.seats[0], value(w, co, instruction.a)
            seat.aims, seat.aim_x, seat.aim_y = 1, target.x - w.state.left, target.y - w.state.bottom
        case Op.DECIDE:
            w.state.verdict = w.state.verdict or instruction.a
        case Op.UNLESS_GIVEN:
            actor = w.actors[co.actor]
            if instruction.b:
                given = w.heap[actor.block + instruction.b].tag != Tag.NOTHING
            else:
                given = (actor.overridden >> instruction.a) & 1 == 1
            if given:
                co.pc = instruction.jump
            _reseed(co, actor.key, instruction.key)
        case Op.DRAFT_STAT:
            set_draft_stat(w, instruction.b, value(w, co, instruction.a))
