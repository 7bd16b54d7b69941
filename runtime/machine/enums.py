"""The small closed sets that rows and instructions refer to."""

from enum import IntEnum, auto


class Tag(IntEnum):
    """What a Value holds. From GROUP to LINK, `y` is the address of a block in the heap."""

    NOTHING = 0  # read from an actor that is gone; it spreads through arithmetic and skips commands
    NUMBER = auto()
    FLAG = auto()
    POINT = auto()
    ACTOR = auto()  # x: slot, y: id
    KIND = auto()
    ROUTINE = auto()
    STATUS = auto()
    CROWD = auto()
    GROUP = auto()
    LIST = auto()
    TEXT = auto()  # x: template
    DICE = auto()  # x: function
    BOX = auto()  # a local that a `start` shares with its starter
    LINK = auto()
    HEADER = auto()  # of a block; x: length, y: the function whose frame it is, or minus the actor's kind
    MOVED = auto()  # a header during collection; y: the new address


class Role(IntEnum):
    ENEMY = 0
    BULLET = auto()
    TOWER = auto()
    PLAYER = auto()
    PICKUP = auto()
    PROP = auto()


class Crowd(IntEnum):
    """The first six are the roles."""

    ENEMIES = 0
    BULLETS = auto()
    TOWERS = auto()
    PLAYERS = auto()
    PICKUPS = auto()
    PROPS = auto()
    ALLIES = auto()
    OPPONENTS = auto()
    CHILDREN = auto()
    SHOTS = auto()


class Layer(IntEnum):
    """Which grid an actor is in. The first two are also the sides."""

    ENEMIES = 0
    FRIENDS = auto()
    PICKUPS = auto()
    NONE = auto()


class Stat(IntEnum):
    HEALTH = 0
    MAX_HEALTH = auto()
    SPEED = auto()
    HEADING = auto()
    SIZE = auto()
    DAMAGE = auto()
    DAMAGE_TAKEN = auto()
    GRACE = auto()
    LIFESPAN = auto()
    LUCK = auto()
    PIERCE = auto()
    OFFSCREEN = auto()
    COLOR = auto()
    SHAPE = auto()
    SPRITE = auto()
    GLOW = auto()
    OPACITY = auto()
    TRAIL = auto()
    FADE = auto()
    SOLID = auto()
    WALLS = auto()
    BLOCKS = auto()
    POSITION = auto()
    INDEX = auto()
    AGE = auto()


class Offscreen(IntEnum):
    STAY = 0
    DESPAWN = auto()
    RESPAWN = auto()


class Walls(IntEnum):
    PASS = 0
    SLIDE = auto()
    STOP = auto()


class Ground(IntEnum):
    OPEN = 0
    WALL = auto()
    SPAWN = auto()
    DESTINATION = auto()


class Ease(IntEnum):
    LINEAR = 0
    EASE_IN = auto()
    EASE_OUT = auto()
    SMOOTH = auto()


class Overlap(IntEnum):
    SKIP = 0
    RESTART = auto()
    STACK = auto()


class Change(IntEnum):
    SET = 0
    ADD = auto()
    MULTIPLY = auto()


class Trigger(IntEnum):
    SPAWN = 0
    TICK = auto()
    DAMAGE = auto()
    FIRST_DAMAGE = auto()
    NEAR_DEATH = auto()
    NEAR_TOWER = auto()
    DEATH = auto()
    DESPAWN = auto()
    HIT = auto()
    PRESS = auto()
    RELEASE = auto()
    SIGNAL = auto()
    WATCH = auto()  # at birth: starts the coroutines that fire `tick` and `near_tower`
    DOES = auto()


class Life(IntEnum):
    FREE = 0
    LEAVING = auto()  # gone from the world; its coroutines are being cancelled and its last handlers fired
    CORPSE = auto()  # kept until those handlers end
    DYING = auto()  # killed, with `damage` handlers still to run
    ALIVE = auto()


class Reason(IntEnum):
    DEATH = 0
    LIFESPAN = auto()
    OFFSCREEN = auto()
    LEAK = auto()
    HIT = auto()
    SCRIPT = auto()
    WALL = auto()


class Rest(IntEnum):
    """Why a coroutine is not running."""

    FREE = 0
    RUNNING = auto()
    WAITING = auto()  # for a timer, a motion, a condition or the end of an encounter
    JOINING = auto()  # for its children
    PARKED = auto()  # a `finally`, which runs when it is cancelled


class Duty(IntEnum):
    """What a coroutine is doing to its actor, and must undo when it ends."""

    NONE = 0
    MOVE = auto()
    GLIDE = auto()  # `move ... over`
    CIRCLE = auto()
    CHARGE = auto()
    CHASE = auto()  # and `hover`
    STAY = auto()  # the last of the base motions
    WIGGLE = auto()
    TURN = auto()
    ACCELERATE = auto()
    STATUS = auto()


class Path(IntEnum):
    STILL = 0
    LINE = auto()
    CIRCLE = auto()
    GLIDE = auto()
    ARC = auto()  # a bullet that is turning


class Work(IntEnum):
    """The kinds of Job."""

    RUN = 0
    CANCEL = auto()
    STOP = auto()  # cancels a coroutine, but its parent sees it as finished
    FIRE = auto()
    HIT = auto()
    GAIN = auto()
    DEPART = auto()
    DISMISS = auto()
    BURY = auto()
    LAUNCH = auto()


class Due(IntEnum):
    """The kinds of Appointment."""

    WAKE = 0
    CONTACT = auto()
    EXIT = auto()
    PLAIN_CONTACT = auto()
    PLAIN_EXIT = auto()


class Phase(IntEnum):
    """What a tick does next, once nothing is left to run."""

    BEGIN = 0
    MOVE = auto()
    AIM = auto()  # the camera
    SWEEP_ACTORS = auto()
    SWEEP_BULLETS = auto()
    POLL = auto()
    JUDGE = auto()


class Outcome(IntEnum):
    NONE = 0
    VICTORY = auto()
    DEFEAT = auto()


class Defeat(IntEnum):
    SCRIPT = 1
    PLAYER = auto()
    LIVES = auto()
    TIME_LIMIT = auto()


class Happening(IntEnum):
    """The kinds of Event; `State.heard` has a bit for each."""

    SPAWN = 0
    DEATH = auto()
    DESPAWN = auto()
    IMPACT = auto()  # a despawn on a hit or a wall
    DAMAGE = auto()
    STATUS = auto()
    STATUS_END = auto()
    BEGIN = auto()
    END = auto()
    LOG = auto()
    SIGNAL = auto()
    CUE = auto()


class Fault(IntEnum):
    NONE = 0
    RUNAWAY = auto()
    TOO_MANY_STEPS = auto()
    TOO_DEEP = auto()
    TOO_MANY_ACTORS = auto()
    TOO_MANY_BULLETS = auto()
    TOO_MANY_COROUTINES = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_MANY_VALUES = auto()
    TOO_CROWDED = auto()
    DIVISION_BY_ZERO = auto()
    NOT_A_NUMBER = auto()
    TOO_LARGE = auto()
    NO_SUCH_ITEM = auto()
    NO_SUCH_VAR = auto()
    NO_HEALTH = auto()
    NEGATIVE = auto()
    NOT_POSITIVE = auto()
    EMPTY_POOL = auto()
    EMPTY_RANGE = auto()
    BAD_CHOICE = auto()
    EXPECTATION_FAILED = auto()
