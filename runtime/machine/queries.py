"""What a script can ask about the board, an actor or an event."""

import math

from .arithmetic import put_nothing
from .board import (
    NO_WAY,
    can_block,
    centre_of,
    flood,
    is_solid,
    nearest_tile,
    next_centre,
    steps_from,
    tile_at,
    wall_share,
)
from .crowds import is_a
from .dice import draw
from .enums import Fault, Tag
from .jit import helper
from .limits import FINDS_PER_STEP, MAX_RANGE
from .maths import floor
from .memory import copy_row
from .opcodes import Op, Query
from .records import Coroutine, Instruction
from .schedule import retry
from .statuses import holder_of
from .values import block_size, new_block, put, put_flag, put_number, slot_of, value
from .world import World, fail, reserve


@helper
def query(w: World, co: Coroutine, instruction: Instruction) -> None:
    first, second = value(w, co, instruction.a), value(w, co, instruction.b)
    result, asked, x, y = value(w, co, instruction.to), instruction.c, first.x, first.y
    if asked == Query.IS_A:
        slot = slot_of(w, co, first)
        put_flag(result, slot != 0 and is_a(w, w.actors[slot].kind, int(second.x)))
    elif asked == Query.STACKS:
        put_number(result, w.coroutines[holder_of(w, slot_of(w, co, second), int(x))].stacks)
    elif asked <= Query.EARLIEST:
        odds = w.routines[int(x) if first.tag == Tag.ROUTINE else 0].odds
        copy_row(result, w.statics[odds + asked - Query.CHANCE_OF.value if odds else 0])
    elif first.tag != Tag.POINT or second.tag != Tag.POINT or w.state.columns == 0:
        put_nothing(result)
    elif asked == Query.TILE:
        put(result, Tag.TEXT, w.tiles[tile_at(w, x, y)].mark, 0.0)
    elif asked == Query.IS_WALL:
        put_flag(result, is_solid(w.tiles[tile_at(w, x, y)]))
    elif asked == Query.CAN_SEE:
        put_flag(result, wall_share(w, x, y, second.x - x, second.y - y) > 1)
    elif asked == Query.STEPS_LEFT:
        steps = steps_from(w, tile_at(w, x, y))
        put_number(result, math.inf if steps == NO_WAY else steps)
    elif asked == Query.NEXT_TILE:
        x, y = next_centre(w, x, y, False)
        put(result, Tag.POINT, x, y)
    elif asked == Query.CAN_BLOCK:
        put_flag(result, can_block(w, x, y))
    else:
        flood(w, nearest_tile(w, second.x, second.y))
        if asked == Query.NEXT_TILE_TO:
            x, y = next_centre(w, x, y, True)
            put(result, Tag.POINT, x, y)
        else:
            steps = w.tiles[nearest_tile(w, x, y)].trial
            put_number(result, math.inf if steps == NO_WAY else steps)


@helper
def make_list(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """TILES and SHUFFLE."""
    source, count = value(w, co, instruction.a), 0
    if instruction.op == Op.TILES:
        for index in range(1, w.tiles.space.used):
            count += int(w.tiles[index].mark == source.x)
    elif source.tag == Tag.LIST:
        count = block_size(w, int(source.y))
    if not reserve(w, w.heap.space, count):
        retry(w, row)
        return
    items, columns, filled = new_block(w, count, 0), w.state.columns, 0
    if instruction.op == Op.TILES:
        for k in range(w.tiles.space.used - 1):
            index = 1 + (w.state.rows - 1 - k // columns) * columns + k % columns
            if w.tiles[index].mark == source.x:
                filled += 1
                x, y = centre_of(w, index)
                put(w.heap[items + filled], Tag.POINT, x, y)
    else:
        for k in range(1, count + 1):
            other = 1 + int(draw(co) * k)
            copy_row(w.heap[items + k], w.heap[items + other])
            copy_row(w.heap[items + other], w.heap[int(source.y) + k])
    put(value(w, co, instruction.to), Tag.LIST, 0.0, items)


@helper
def count_up(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    low, high = value(w, co, instruction.a), value(w, co, instruction.b)
    first = 0.0 - floor(-low.x)
    count = floor(high.x) - first + 1 if low.tag == high.tag == Tag.NUMBER and low.x <= high.x else 0.0
    if not count <= MAX_RANGE:
        fail(w, Fault.TOO_LARGE, MAX_RANGE)
    elif reserve(w, w.heap.space, int(count)):
        items = new_block(w, int(count), 0)
        for k in range(int(count)):
            put_number(w.heap[items + 1 + k], first + k)
        put(value(w, co, instruction.to), Tag.LIST, 0.0, items)
        w.state.steps += int(count) // FINDS_PER_STEP
    else:
        retry(w, row)
