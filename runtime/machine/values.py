"""Operands, and the heap that holds frames, lists and other blocks of values."""

from .enums import Life, Rest, Tag
from .jit import helper, inline, kernel
from .memory import clear_row, copy_row
from .records import DRAFT, Coroutine, Value
from .world import World, take


@inline
def value(w: World, co: Coroutine, operand: int) -> Value:
    """A negative operand is a cell of the coroutine's frame; any other is a static."""
    return w.statics[operand] if operand >= 0 else w.heap[co.frame - operand]


@inline
def number(w: World, co: Coroutine, operand: int) -> float:
    return value(w, co, operand).x


@inline
def put(cell: Value, tag: int, x: float, y: float) -> None:
    cell.tag = tag
    cell.x = x
    cell.y = y


@inline
def put_number(cell: Value, x: float) -> None:
    put(cell, Tag.NUMBER, x, 0.0)


@inline
def put_flag(cell: Value, flag: bool) -> None:
    put(cell, Tag.FLAG, 1.0 if flag else 0.0, 0.0)


@inline
def put_actor(w: World, cell: Value, slot: int) -> None:
    put(cell, Tag.ACTOR, slot, w.actors[slot].id)


@inline
def living(w: World, slot: int, actor_id: int) -> bool:
    return w.actors[slot].id == actor_id and w.actors[slot].life >= Life.DYING


@inline
def slot_of(w: World, co: Coroutine, handle: Value) -> int:
    """The actor behind a handle, or 0 if it is gone. A last handler still reaches its own."""
    if handle.tag != Tag.ACTOR:
        return 0
    slot = int(handle.x)
    actor = w.actors[slot]
    return slot if actor.id == int(handle.y) and (actor.life >= Life.DYING or slot == co.actor) else 0


@inline
def truth(w: World, cell: Value) -> bool:
    if cell.tag == Tag.ACTOR:
        return living(w, int(cell.x), int(cell.y))
    return cell.x != 0


@inline
def unboxed(w: World, cell: Value) -> Value:
    return w.heap[int(cell.y) + 1] if cell.tag == Tag.BOX else cell


@helper
def new_block(w: World, size: int, layout: int) -> int:
    """Its cells follow its header, from address + 1."""
    address = take(w, w.heap.space, size + 1)
    put(w.heap[address], Tag.HEADER, size, layout)
    for cell in range(address + 1, address + 1 + size):
        clear_row(w.heap[cell])
    return address


@inline
def block_size(w: World, address: int) -> int:
    return int(w.heap[address].x)


@inline
def new_frame(w: World, function: int) -> int:
    return new_block(w, w.functions[function].frame_size, function)


@helper
def pass_arguments(w: World, co: Coroutine, arguments: int, first_cell: int) -> None:
    """`arguments` is where a count, and then that many operands, stand in `operands`."""
    for k in range(w.operands[arguments].value):
        copy_row(w.heap[first_cell + k], value(w, co, w.operands[arguments + 1 + k].value))


@helper
def _keep(w: World, address: int) -> int:
    """Copies a block out of the old heap, once, and gives its new address."""
    if address == 0:
        return 0
    header = w.old_heap[address]
    if header.tag == Tag.MOVED:
        return int(header.y)
    moved = w.heap.space.used
    if w.layouts.space.used and header.y:
        layout = w.layouts[w.state.first_layout + int(header.y)]
        new_block(w, layout.size, layout.header)
        for k in range(layout.size):
            source = w.cell_sources[layout.first_source + k].value
            if source:
                copy_row(w.heap[moved + 1 + k], w.old_heap[address + source])
    else:
        w.heap.space.used += int(header.x) + 1
        for k in range(int(header.x) + 1):
            copy_row(w.heap[moved + k], w.old_heap[address + k])
    put(header, Tag.MOVED, 0.0, moved)
    return moved


@inline
def _keep_contents(w: World, cell: Value) -> None:
    if Tag.GROUP <= cell.tag <= Tag.LINK:
        cell.y = _keep(w, int(cell.y))
    if cell.tag == Tag.DICE and w.layouts.space.used:
        cell.x = w.layouts[w.state.first_layout + int(cell.x)].header
        if cell.x == 0:
            clear_row(cell)


@kernel
def collect(w: World) -> None:
    """Fills an empty `heap` with the blocks of `old_heap` that can still be reached.

    During a reload, `layouts` says how frames and actors' blocks change on the way.
    """
    for row in range(1, w.coroutines.space.used):
        co = w.coroutines[row]
        if co.rest != Rest.FREE:
            co.frame = _keep(w, co.frame)
            co.encounter = _keep(w, co.encounter)
    for slot in range(DRAFT, w.actors.space.used):
        actor = w.actors[slot]
        if actor.life != Life.FREE or slot == DRAFT:
            actor.block = _keep(w, actor.block)
            if actor.block == 0 and w.kinds[actor.kind].block_size:
                actor.block = new_block(w, w.kinds[actor.kind].block_size, -actor.kind)
            actor.group = _keep(w, actor.group)
            actor.encounter = _keep(w, actor.encounter)
    for operand in range(w.statics.space.used):
        _keep_contents(w, w.statics[operand])
    address = 1
    while address < w.heap.space.used:
        _keep_contents(w, w.heap[address])
        address += 1
