"""The World: every table that the machine reads or writes."""

from . import records
from .enums import Fault
from .jit import helper, inline
from .memory import Root, Space, Table


class World(Root):
    state: records.State

    # The program.
    code: Table[records.Instruction]
    operands: Table[records.Number]
    functions: Table[records.Function]
    kinds: Table[records.Kind]
    blueprints: Table[records.Actor]  # by kind: an actor with default stats
    var_cells: Table[records.Number]  # by kind and var name: its place in the actor's block
    handlers: Table[records.Handler]
    routines: Table[records.Routine]
    statuses: Table[records.Status]
    effects: Table[records.Effect]

    # The game.
    statics: Table[records.Value]  # constants, vars and temporaries
    heap: Table[records.Value]  # frames, lists and other blocks
    coroutines: Table[records.Coroutine]
    buckets: Table[records.Bucket]
    wheel: Table[records.Bucket]  # by tick
    alarms: Table[records.Alarm]
    actors: Table[records.Actor]
    bodies: Table[records.Body]  # by actor's slot
    bullets: Table[records.Bullet]
    styles: Table[records.Style]
    seats: Table[records.Seat]
    presses: Table[records.Moment]  # by seat and button
    tiles: Table[records.Tile]
    population: Table[records.Number]  # by role

    # Empty, or free to forget, between ticks.
    jobs: Table[records.Job]
    due: Table[records.Alarm]
    unsorted: Table[records.Alarm]
    bins: Table[records.Number]
    agenda: Table[records.Appointment]
    events: Table[records.Event]
    checksums: Table[records.Checksum]
    found: Table[records.Found]
    spans: Table[records.Span]  # by slot
    unsure: Table[records.Number]
    renewed: Table[records.Number]  # by slot: the status that was last renewed, as a guess at the next
    grids: Table[records.Grid]  # by layer
    grid_entries: Table[records.GridEntry]
    unfiled: Table[records.GridEntry]
    filed: Table[records.Number]  # by slot: its grid entry, or -1 - its place on the loose list
    grid_cells: Table[records.Number]
    loose: Table[records.Number]
    glance_x: Table[records.Rough]  # these go by plain bullet: see `glances`
    glance_y: Table[records.Rough]
    glance_dx: Table[records.Rough]
    glance_dy: Table[records.Rough]
    glance_reach: Table[records.Rough]  # negative on the players' side
    glance_until: Table[records.Number]
    glance_suspect: Table[records.Byte]
    suspect_words: Table[records.Word]  # the same bytes, eight to a row
    danger_map: Table[records.Byte]
    old_heap: Table[records.Value]
    layouts: Table[records.Layout]
    cell_sources: Table[records.Number]
    census: Table[records.Census]
    sprites: Table[records.Sprite]


@inline
def take(w: World, space: Space, count: int) -> int:
    """The first of `count` new rows. They come out of the headroom, which Python then restores."""
    first = space.used
    space.used = first + count
    if space.used + space.headroom > space.capacity:
        w.state.cramped = 1
    return first


@inline
def reserve(w: World, space: Space, count: int) -> bool:
    """Whether `count` rows are free beyond the headroom. If not, try again after Python has made room."""
    if space.used + space.headroom + count <= space.capacity:
        return True
    space.wanted = count
    w.state.cramped = 1
    return False


@inline
def next_ticket(w: World) -> int:
    """Tickets put things in order. Only their order means anything."""
    w.state.tickets += 1
    return w.state.tickets


@helper
def fail(w: World, fault: int, number: float) -> None:
    """Stops the running coroutine after this instruction. `number` goes into the message."""
    if w.state.fault == Fault.NONE:
        w.state.fault = fault
        w.state.fault_number = number
        w.coroutines[w.state.running].ticket = 0


@helper
def fail_crowded(w: World, origin: int, most: int) -> None:
    """Stops no coroutine. The fault is laid to the instruction that made one of the crowd."""
    w.state.running, w.state.fault_origin = 0, origin
    fail(w, Fault.TOO_CROWDED, most)
