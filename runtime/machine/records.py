"""The rows that make up a world. A reference to row 0, slot 0 or address 0 means none."""

from .memory import Float32, Int8, Int32, Record

DRAFT = 1  # the slot in which an actor is put together before its birth


class State(Record):
    tick: int
    last_tick: int  # `advance` returns after this one
    now: int  # the clock of whatever is running
    phase: int
    next_due: int  # in `due`
    cursor: int  # how far a sweep had come when it ran out of room
    moved_at: int  # when all bodies were last brought up to date
    outcome: int
    defeat: int
    seed: int

    cramped: int  # some table is short of room: Python must act before the machine goes on
    asking: int  # the running coroutine needs an answer from the embedding program
    answered: int
    host_calls: int
    fault: int
    fault_number: float
    fault_origin: int  # for a fault in no coroutine: the instruction that made the actor
    running: int  # the coroutine in the interpreter
    steps: int  # taken in this tick
    effort: int  # spent in this call
    overloaded: int  # 0, or 1 + the steps taken since something ran away in this tick
    contact_pairs: int  # looked at in this tick
    heap_full: int
    nesting: int  # births, starts and tells that are taking their first steps, one inside another

    tickets: int
    last_id: int
    bullet_holes: int  # rows of `bullets` that the next sweep will close
    round: int
    kills: int
    lives: float
    first_lives: float  # with none, running out is no defeat
    time_limit: int
    entry: int  # its coroutine, until it ends
    holding: int  # enemies, with those whose last handlers still run
    had_player: int  # how many have been born
    verdict: int  # the Outcome that the script has called for
    bot: int
    human: int
    answer: int  # 1 + the option that the player has just picked
    choice: int
    aims: int  # whether the script reads `pointer`
    has_solids: int
    small_reach: float  # the most that any small bullet's glance has had
    heard: int
    checking: int  # whether to write a checksum after each tick

    width: float
    height: float
    max_enemies: float
    columns: int  # of the board
    rows: int
    has_routes: int  # whether the tiles' `steps` are up to date
    flooded_from: int  # the tile that their `trial` counts from, while that is up to date
    follows: int
    left: float
    bottom: float

    lifespan_function: int
    first_layout: int  # the row of `layouts` for header 0
    var_names: int  # the row length of `var_cells`

    # While a draft's stats are evaluated, its spawner acts as the draft; these are the spawner's own.
    drafting: int
    given: int  # a bit for each stat that the draft has so far
    spawner_actor: int
    spawner_key: int
    spawner_draws: int


class Value(Record):
    tag: int
    x: float
    y: float


class Number(Record):
    value: Int32


class Rough(Record):
    value: Float32


class Word(Record):
    value: int


class Byte(Record):
    value: Int8


class Instruction(Record):
    """See `opcodes.Op` for what each one makes of these."""

    op: Int32
    to: Int32
    jump: Int32
    a: Int32
    b: Int32
    c: Int32
    d: Int32
    e: Int32
    key: int


class Function(Record):
    """Code with a frame of its own."""

    key: int
    entry: Int32
    frame_size: Int32


class Kind(Record):
    function: Int32  # sets its stats; 0 once a reload has removed the kind
    parent: Int32
    alive: Int32  # with its descendants
    triggers: Int32  # a bit for each that it has
    first_handler: Int32
    end_handler: Int32
    block_size: Int32
    plain: Int32
    style: Int32  # of its latest plain bullet


class Handler(Record):
    trigger: Int32
    topic: Int32  # a button or a signal
    function: Int32
    cell: Int32  # of its two in the actor's block


class Routine(Record):
    function: Int32
    odds: Int32  # the first of three statics: its chance, luck and earliest time


class Status(Record):
    function: Int32
    first_effect: Int32
    end_effect: Int32


class Effect(Record):
    stat: Int32
    change: Int32
    operand: Int32


class Layout(Record):
    """What a reload makes of the blocks that have one header."""

    header: Int32
    size: Int32
    first_source: Int32  # in `cell_sources`: for each new cell, the old one that it takes, or 0


class Coroutine(Record):
    # What renewing a status touches comes first.
    until: int
    status: Int32
    stacks: Int32
    actor: Int32
    rest: Int8
    duty: Int8
    awaited: Int8  # its parent counts its end
    owns: Int8  # the step that it is joining at owns what its descendants `start`

    next_duty: Int32  # in its actor's list of base motions, of wiggles or of statuses
    pc: Int32
    site: Int32  # the instruction that it last rested at
    frame: Int32
    bucket: Int32
    next_listed: Int32
    previous_listed: Int32
    wake: int
    alarm: int  # the ticket of its timer
    ticket: int  # of its latest turn to run
    began: int  # when its latest wait did
    pace: float
    key: int
    draws: int
    spun_at: int
    stalled_at: int  # when a motion last took no time because there was nowhere to go
    spins: Int32
    own_speed: Int8  # its motion's
    ease: Int8
    focus: Int8  # the seat that `player` means, if any
    redo: Int8  # a reload has changed its step: it does the step again, and keeps its progress

    parent: Int32
    first_child: Int32
    next_sibling: Int32  # or the next free row
    previous_sibling: Int32
    pending: Int32
    depth: Int32
    routine: Int32
    encounter: Int32
    quarry: Int32
    serial: int  # tells it from earlier users of the row
    lineage: int  # the key that the keys of its launches come from

    # The arguments and progress of its motion.
    quarry_id: int
    goal_x: float
    goal_y: float
    radius: float
    angle: float
    total: float
    done: float
    speed: float
    origin_x: float  # where a move began; a circle's `from`
    origin_y: float


class Body(Record):
    """Where an actor is, as a formula that holds from `since` until something changes it."""

    x: float  # at some moment of the current tick
    y: float
    previous_x: float
    previous_y: float
    size: float
    path: Int8
    present: Int8
    layer: Int8
    strikes: Int8  # the layer that it can touch
    offscreen: Int8
    seen: Int8
    steered: Int8  # its path is laid anew on each tick
    ease: Int8
    solid: Int8
    walls: Int8
    walled: Int8  # a wall has stopped it
    sheltered: Int8  # far from the view and the players' side, a sweep has nothing to do with it
    wiggles: Int32
    top_speed: float

    since: int
    anchor_x: float  # the start, or a circle's centre
    anchor_y: float
    rate: float
    gain: float  # of rate, each second
    limit: float
    along_x: float
    along_y: float
    radius: float
    angle: float  # at `since`; for a glide, the share of it done by then
    curl: float  # degrees per unit of a circle, or per second of an arc


class Span(Record):
    """The x that a body has covered in this tick: a short row, so that a sweep need not read far-off bodies."""

    least: Float32
    most: Float32
    seen: Int8


class Actor(Record):
    statuses: Int32
    kind: Int32
    id: int
    life: Int8
    role: Int8
    side: Int8
    seat: Int8  # 1 + its index in `seats`
    damaged: Int8
    has_hit: Int8
    focus: Int8
    solid: Int8
    walls: Int8
    blocks: Int8
    behaves: Int8  # its chain has ended, so its `does` has begun
    offscreen: Int8
    shape: Int8
    motion: Int32
    turner: Int32
    accelerator: Int32
    coroutines: Int32  # the first of those it owns, or the next free slot
    block: Int32  # its vars, and its handlers' records
    color: Int32
    sprite: Int32
    tile: Int32  # the one that it blocks

    heading: float
    turn_rate: float
    speed: float
    acceleration: float
    travelled: float
    health: float
    max_health: float
    size: float
    damage: float
    damage_taken: float
    grace: float
    lifespan: float
    luck: float
    pierce: float
    index: float
    glow: float
    opacity: float
    trail: float
    fade: float
    push_x: float  # by the crowd, in this tick
    push_y: float
    hit_share: float  # of its health, as its latest hit left it
    aura: float  # the radius of its latest effect, for the inspector

    key: int
    ticket: int  # an appointment with an earlier one is for an earlier user of the slot
    born: int
    hit_at: int
    immune_until: int
    touched_at: int
    parent_id: int
    parent: Int32
    first_child: Int32
    next_sibling: Int32
    previous_sibling: Int32
    group: Int32
    encounter: Int32
    timer: Int32  # the coroutine that ends its lifespan
    overridden: Int32  # a bit for each stat that its spawn set
    origin: Int32  # the instruction that made it


class Bullet(Record):
    """A plain bullet: one that only flies. It becomes an Actor if a script ever takes hold of it."""

    x: float  # at birth
    y: float
    heading: float
    speed: float
    born: int
    expires: int
    kind: Int32  # 0: gone
    style: Int32
    side: Int8
    offscreen: Int8
    seen: Int8
    walls: Int8

    parent: Int32
    id: int
    key: int
    parent_id: int
    index: Int32
    origin: Int32


class Style(Record):
    """The rest of a plain bullet's stats."""

    size: float
    damage: float
    glow: float
    color: Int32
    shape: Int32
    sprite: Int32
    overridden: Int32
    users: Int32
    next_free: Int32


class Seat(Record):
    actor: int
    dx: float
    dy: float
    buttons: int
    were_held: int
    aims: int
    aim_x: float  # from the view's corner
    aim_y: float


class Moment(Record):
    time: int


class Tile(Record):
    mark: Int32  # its character, as a text
    ground: Int32
    blockers: Int32
    steps: Int32  # to the nearest destination
    trial: Int32  # the same, from the latest flood
    queue: Int32


class Job(Record):
    work: Int32
    subject: Int32  # a coroutine or an actor
    stamp: int  # the ticket, serial or id that the subject must still have
    detail: Int32
    other: Int32
    other_id: int
    amount: float
    nesting: int


class Appointment(Record):
    time: int
    ticket: int
    due: Int32
    subject: Int32
    other: Int32  # the target of a contact, or the reason for an exit


class Alarm(Record):
    time: int
    ticket: int
    row: Int32
    next_chunk: Int32  # in the first alarm of a chunk


class Bucket(Record):
    first: Int32
    last: Int32
    count: Int32


class Grid(Record):
    built: int
    first_cell: int
    columns: int
    rows: int
    slack: float  # how far any actor may go from its entry in a tick
    extent: float  # and how far from any entry its actor may have touched something in this tick
    loose_work: int
    left: float  # a box around all that its actors touch in this tick
    right: float
    bottom: float
    top: float


class GridEntry(Record):
    x: Float32
    y: Float32
    slack: Float32
    slot: Int32


class Found(Record):
    slot: int
    score: float


class Event(Record):
    tick: int
    happening: Int32
    detail: Int32  # a reason, a status, a routine, or the tag of a logged value
    kind: Int32
    color: Int32
    id: int
    parent_id: int
    x: float
    y: float
    size: float
    health: float
    amount: float  # of damage; a newborn's speed; the address of a cue's arguments
    heading: float
    shape: Int32
    sprite: Int32
    fade: float


class Checksum(Record):
    tick: int
    value: int


class Census(Record):
    id: int
    kind: int
    color: int
    x: float
    y: float
    health: float
    max_health: float
    speed: float
    heading: float
    size: float


class Sprite(Record):
    x: Float32
    y: Float32
    previous_x: Float32
    previous_y: Float32
    size: Float32
    heading: Float32
    red: Float32
    green: Float32
    blue: Float32
    shape: Float32
    role: Float32
    side: Float32
    health: Float32
    since_hit: Float32
    grace: Float32
    age: Float32
    statuses: Float32
    glow: Float32
    opacity: Float32
    trail: Float32
    sprite: Float32
    id: Float32  # less whole multiples of 2 ** 24
