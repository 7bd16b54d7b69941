"""What statuses, events, tests, the arena and triggers take."""

from ..plan import Choice, Number, Point
from .records import FOREVER, ONE, TICKS_PER_SECOND, ZERO, Param, Word, plain, table
from .verbs import RADIUS, TARGETS

_STACKS = Param("stacks", "count", "How many times it adds up when applied again.", ONE)

APPLY_STATUS = Word(
    "STATUS",
    "A status's name applies it to the actor or, with a radius, to its allies and itself. It never waits.",
    (
        Param("for", "time", "How long it lasts; by default as declared."),
        RADIUS,
        TARGETS,
        Param("stacks", "count", "How many times it adds up; by default as declared."),
    ),
    needs_actor=True,
)

STATUS = Word(
    "status",
    "Declares a passing change to an actor's stats.",
    (Param("for", "time", "How long it lasts.", FOREVER), _STACKS, TARGETS),
)

EVENT = Word(
    "event",
    "Declares a routine with odds. `run` starts it whatever they are.",
    (
        Param("chance", "number", "How likely it is to happen.", Number(1, "%")),
        Param("luck", "number", "How much the player's luck wards it off.", ZERO),
        Param("after", "time", "The earliest time for it.", Number(0, "s")),
    ),
)

# Each seed is a whole game, so more than this is more likely a slip than a wish.
MAX_SEEDS = 10_000

TEST = Word(
    "test",
    "Declares a test, which `foe test` runs in a fresh world with an idle player and no entry running.",
    (
        Param(
            "seeds",
            "count",
            f"It runs with each seed from 1 to this: a plain number up to {MAX_SEEDS:,}.",
            ONE,
        ),
    ),
)

EXPECT = Word(
    "expect",
    "Fails the test unless the condition holds. After `expect always` it must hold on every tick, in the "
    "background until the test, phase or actor that began it ends.",
    (
        plain("condition", "flag", "With `near`, a number, time, angle or point."),
        Param("near", "any", "What it should be close to."),
        Param("by", "quantity", "How far from `near` it may be, on each axis; by default 0.01."),
        Param("within", "time", "Waits until it holds, for at most this long."),
        Param("for", "time", "With `always`: waits, and checks for this long."),
    ),
    for_tests=True,
)

ARENA = Word(
    "arena",
    "Sets up the field.",
    (
        Param("size", "point", "The width and height of the view.", Point(Number(18), Number(10))),
        Param(
            "camera",
            "camera",
            "`fixed` shows (0, 0) to `size`; `follow` centres on the player.",
            Choice("camera", "fixed"),
        ),
        Param("lives", "count", "Defeat comes when they run out; 0 means that they cannot.", ZERO),
        Param(
            "max_enemies", "count", "`horde` spawns no more while this many are alive; 0 means no cap.", ZERO
        ),
        Param(
            "board",
            "board",
            "Unit tiles up and right from (0, 0), written out: `#` is a wall, `S` a spawn point, `D` a destination, "
            "and any other character open ground. With a fixed camera, it sets the default `size`.",
        ),
        Param("time_limit", "time", "Defeat comes when it passes.", FOREVER),
    ),
)

_FIRING = (
    Param("cooldown", "time", "The least time from one firing to the next.", Number(0, "s")),
    Param(
        "about",
        "text",
        "Describes the ability, in plain text, for the bestiary and for hovering.",
        is_literal=True,
    ),
    Param("overlap", "overlap", "What to do if the last firing still runs.", Choice("overlap", "skip")),
)

TRIGGERS = table(
    Word("spawn", "At birth.", _FIRING),
    Word(
        "tick",
        "Again and again, first after one period.",
        (Param("every", "time", "The period.", Number(1 / TICKS_PER_SECOND, "s")), *_FIRING),
    ),
    Word("damage", "On each hit that it takes, which is `amount`.", _FIRING),
    Word("first_damage", "On the first hit, which is `amount`, after `damage`.", _FIRING),
    Word(
        "near_death",
        "Once, when a hit leaves it alive with little health.",
        (Param("below", "number", "At or below this share of `max_health`.", Number(0.25, "%")), *_FIRING),
    ),
    Word(
        "near_tower",
        "On coming within range of any tower; again only after leaving them all.",
        (Param("radius", "number", "Centre to centre.", Number(3)), *_FIRING),
    ),
    Word(
        "death", "Once, when it is killed. The handler outlives the actor and sees its last state.", _FIRING
    ),
    Word("despawn", "When it goes with no death. The handler outlives the actor.", _FIRING),
    Word("press", "When its player presses a button.", (plain("button", "button", ""), *_FIRING)),
    Word(
        "release",
        "When its player lets a button go, after holding it for `held_for`.",
        (plain("button", "button", ""), *_FIRING),
    ),
    Word(
        "signal",
        "Written `on NAME`: when it hears that signal, which carries `value`. The window sends `pause` and `resume`.",
        (plain("signal", "signal", ""), *_FIRING),
    ),
    Word("hit", "When this bullet, enemy or pickup touches its target, which is `other`.", _FIRING),
)

# The locals that a handler is given, and their types. A signal's `value` has the type that its senders give.
TRIGGER_LOCALS: dict[str, dict[str, str]] = {
    "damage": {"amount": "number"},
    "first_damage": {"amount": "number"},
    "near_death": {"amount": "number"},
    "release": {"held_for": "time"},
    "hit": {"other": "actor"},
}

# The signals that need no sender in the script.
WINDOW_SIGNALS = ("pause", "resume")
