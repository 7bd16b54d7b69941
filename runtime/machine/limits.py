"""The machine's units and limits."""

# A tick divides by every number up to 16, and a millisecond is whole too.
TICK = 3_603_600
SECOND = 60 * TICK
NEVER = 1 << 62
LONGEST_WAIT = 1e9  # seconds; anything longer never ends

# Positions, speeds and sizes stay far inside what a grid cell's integer can hold.
LARGEST = 1e9
LARGEST_AMOUNT = 1e15  # of health and damage: whole numbers are still exact

MAX_ACTORS = 1_000_000
MAX_PLAIN_BULLETS = 2_000_000
MAX_COROUTINES = 4_000_000
MAX_PLAYERS = 4
MAX_RANGE = 1_000_000  # whole numbers in a `for x in A..B`
MAX_VALUES = 20_000_000  # locals, list items and text arguments in use at once

MAX_DEPTH = 1_000  # nested actions, routines, blocks and funcs; also births that cause births at once
MAX_PASSES = 100_000  # of one coroutine's endless loops, with no time passing
MAX_STEPS = 10_000_000  # loop passes, launches and func calls in one tick
# After a runaway, each wake in that tick gets this many, so that a crowd of runaways stops quickly too.
STEPS_WHEN_OVERLOADED = 5_000
ALL_STEPS_WHEN_OVERLOADED = 30_000_000  # after these, no wake in that tick gets any
FINDS_PER_STEP = 16  # a search or a radius counts as one step for so many actors that it finds

# A pile of actors makes work that grows as its square. Past so many close pairs in a tick, it is an error.
MAX_CROWD_PAIRS = 50_000_000
MAX_CONTACT_PAIRS = 5_000_000

# Added to every reach, so that rounding cannot lose or double a touch that begins just as a tick ends.
HAIR = 1e-9
TOUCH_PERIOD = SECOND // 2
STRAY_AGE = 60 * SECOND  # a bullet that has not come into view by then, and is flying away, never will

BUTTONS = 62  # bits of a seat's `buttons`
FIRE_BUTTON = 1
MAX_OPTIONS = 9
