"""The instruction set. `to`, `jump`, `a` to `e` and `key` are an Instruction's fields.

Unless marked with #, a field is an operand: see `values.value`. Operand 0 is one that was not given.
`arguments` are as in `values.pass_arguments`. A `counter` is a cell that counts the launches called `key`.
"""

from enum import IntEnum, auto


class Op(IntEnum):
    # These need no room in any table.
    COPY = 0  # to = a
    ADD = auto()  # to = a + b, and likewise down to EQUAL
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    LESS = auto()
    AT_MOST = auto()
    EQUAL = auto()  # or, with c, not equal
    TRUTH = auto()  # to = whether a's truth is #b
    JUMP = auto()
    JUMP_IF = auto()  # a's truth is #b
    REQUIRE = auto()  # jumps if a is nothing; with #b, that stalls the coroutine
    MATH = auto()  # to = Math #c of a and b
    MAKE_POINT = auto()  # to = (a, b)
    AS_POINT = auto()  # to = a, or its position
    COORDINATE = auto()  # to = the point a's x, or with #b its y
    ROLL = auto()  # to = a..b, whole with #c
    RESEED = auto()  # the stream becomes the one called `key`
    READ = auto()  # to = Reading #a; a button is #b
    GET_STAT = auto()  # to = Stat #b of a, or of this actor; with #c, without statuses
    GET_VAR = auto()  # to = var #b of a, or of this actor
    SET_VAR = auto()  # var #b of a, or of this actor, = c
    SET_LIVES = auto()  # to a
    UNBOX = auto()  # to = a, which may be shared
    STORE = auto()  # to, which may be shared, = a
    ITEM = auto()  # to = a[b]
    NEXT_ITEM = auto()  # to = a[b] and b += 1, or jumps after the last
    FORGET_ITEM = auto()  # a[b - 1] = nothing
    RETURN = auto()  # a, from a func
    CHECK = auto()  # fails with Fault #b unless a is above 0
    SET_PACE = auto()  # to a
    QUERY = auto()  # to = Query #c of a and b
    FOCUS = auto()  # on the player a
    SET_BUTTON = auto()  # the first player's button a, to #b
    STEER = auto()  # the first player, along a
    AIM = auto()  # the first player's pointer at a
    DECIDE = auto()  # the game, as Outcome #a
    UNLESS_GIVEN = auto()  # jumps if its spawn set Stat #a, or the var in cell #b; else reseeds
    DRAFT_STAT = auto()  # Stat #b = a

    # These may take rows from the headroom.
    LOOP = auto()  # jumps back and counts the pass in `to`; #a marks a loop with no count
    MAKE_BLOCK = auto()  # to = a value of Tag #b whose x is #c and whose cells are the arguments #a
    MAKE_GROUP = auto()  # to, unless it is one
    SHARE = auto()  # puts `to` in a box, unless it is in one
    CALL_FUNC = auto()  # to = function #a of arguments #b
    ROLL_DICE = auto()  # to = a roll of a, whole with #b
    SEARCH = auto()  # to = Search #d of the crowd a within radius b of the point c
    SET_STAT = auto()  # Stat #b of a, or of this actor, = c
    WAIT = auto()  # for a, counted from the clock reading b if given
    POLL = auto()  # jumps when bucket #a next has its turn
    LOG = auto()  # a
    CUE = auto()  # verb #a with the list b of arguments
    ARENA = auto()  # size a, camera b, lives c, most enemies d, time limit e
    HOST = auto()  # to = the static d, once Python has answered Ask #c about word #a and the list b
    TILES = auto()  # to = those marked a
    COUNT_UP = auto()  # to = a list of the whole numbers from a to b
    SHUFFLE = auto()  # to = the list a
    SIGNAL = auto()  # #a with the value b, to the crowd c or to all
    LISTEN = auto()  # waits for signal #a; to = its value
    CHOOSE = auto()  # waits for the player to pick from the list a

    END = auto()
    OPEN = auto()  # a step that ends with #a children, or after the time b; with #c it is an owner
    FORK = auto()  # a child at `jump`, in Fork mode #a, with counter d
    JOIN = auto()
    CLOSE = auto()  # cancels what is left of the children
    ESCAPE = auto()  # the ancestor #a levels up goes on at `jump`
    CALL = auto()  # action #a with arguments #b and counter d, as a child
    START = auto()  # function #a with arguments #b and counter d, under the nearest owner
    TELL = auto()  # the crowd c to run function #a with arguments #b and counter d
    RUN = auto()  # the routine a, with counter d
    BEGIN = auto()  # routine #a, which is a wave with #b and an encounter with #c
    AWAIT_CLEAR = auto()

    DRAFT = auto()  # a newborn of kind a at b with index c and counter d; #e gives it this actor's heading
    # DRAFT and STAY jump if they cannot be done.
    DRAFT_KIND = auto()  # calls the function that sets the rest of its stats
    BIRTH = auto()  # to = the draft, aimed at a and turned by b, with chain #c of arguments #d, in group e
    # A `key` marks the chain as empty: a bullet goes without it.
    BEHAVE = auto()  # starts this actor's `does`
    EXPIRE = auto()  # its lifespan is over
    TRIGGER = auto()  # fires handler function #a, whose cell is #b
    ADMIT = auto()  # jumps unless the handler in cell #a may fire: cooldown b, overlap c, only once with #d
    HURT = auto()  # by a, a share with #d; radius b reaches the crowd c
    HEAL = auto()  # likewise
    APPLY = auto()  # status #d for the time a with e stacks at most; radius b reaches the crowd c
    CURE = auto()  # of the status a; radius b reaches the crowd c
    LAST = auto()  # waits until this status wears off
    DEPART = auto()  # for Reason #a

    # Each starts a motion and waits for its end; ARRIVE follows. The speed is e.
    MOVE = auto()  # to a, or with #d by a; over b with ease c if given
    CIRCLE = auto()  # radius a, from b, rotations c, reverse d
    WIGGLE = auto()  # amplitude a, period b, along c
    CHASE = auto()  # a, or the player, at distance b
    CHARGE = auto()  # toward a
    TURN = auto()  # by a, or to b, or toward c; over d
    ACCELERATE = auto()  # to a over d
    STAY = auto()  # at a; does not wait
    ARRIVE = auto()

    # For reloads.
    LINGER = auto()  # rests at the end of a chain or of the top level, in case steps are added
    REDO = auto()  # the step that follows keeps its progress, and rolls the last #a dice again
    REOPEN = auto()  # as OPEN, for a step that has its children and #a more to come; it joins as Join #d
    CARRY_ON = auto()  # rests again as Rest #c, at instruction #a, to go on at #b
    PASS = auto()  # cell #b of the running action's frame = a


FIRST_COMMAND = Op.LOOP


class Math(IntEnum):
    MIN = 0
    MAX = auto()
    ABS = auto()
    FLOOR = auto()
    CEIL = auto()
    ROUND = auto()
    SQRT = auto()
    POW = auto()
    MOD = auto()
    SIN = auto()
    COS = auto()
    DIRECTION = auto()
    DISTANCE = auto()
    BEARING = auto()
    LEN = auto()


class Reading(IntEnum):
    TIME = 0
    ROUND = auto()
    LIVES = auto()
    PLAYER = auto()
    SELF = auto()
    PARENT = auto()
    HELD = auto()
    CLOCK = auto()
    PACE = auto()
    HIT_SHARE = auto()
    EDGE = auto()
    VIEW_CENTRE = auto()
    VIEW_SIZE = auto()
    MAX_ENEMIES = auto()
    POINTER = auto()
    AUTOPILOT = auto()
    CHOICE = auto()
    STEERING = auto()
    VICTORY = auto()
    DEFEAT = auto()


class Query(IntEnum):
    IS_A = 0
    STACKS = auto()
    CHANCE_OF = auto()
    LUCK_OF = auto()
    EARLIEST = auto()
    TILE = auto()
    IS_WALL = auto()
    CAN_SEE = auto()
    STEPS_LEFT = auto()
    NEXT_TILE = auto()
    STEPS_LEFT_TO = auto()
    NEXT_TILE_TO = auto()
    CAN_BLOCK = auto()


class Search(IntEnum):
    COUNT = 0
    TOTAL_HEALTH = auto()
    NEAREST = auto()
    WEAKEST = auto()
    FURTHEST_ALONG = auto()
    ANY = auto()
    MEMBERS = auto()  # a new list, oldest first
    ITEMS = auto()  # likewise, but a list stays as it is


class Ask(IntEnum):
    CALL = 0
    BEGIN = auto()
    NEXT = auto()
    CLOSE = auto()


class Join(IntEnum):
    ALL = 0
    FIRST = auto()
    LASTING = auto()  # even with no child left


class Fork(IntEnum):
    AWAITED = 0
    BACKGROUND = auto()
    CLEANUP = auto()
