"""The stats that every actor has."""

from ..plan import Choice, Flag, Number
from .records import FOREVER, ONE, ZERO, Stat, table

STATS = table(
    Stat("health", "number", "What is left of its life, from 0 to `max_health`.", ONE, set_by="script"),
    Stat(
        "max_health",
        "number",
        "The most health it can have: by default, what it is born with.",
        set_by="script",
    ),
    Stat("speed", "number", "Units a second.", ONE, (("bullet", Number(5)), ("player", Number(6)))),
    Stat("heading", "angle", "Where it faces: 0 is up, 90 is right.", Number(0, "deg"), set_by="script"),
    Stat(
        "size",
        "number",
        "Its radius, for collisions and drawing.",
        Number(0.4),
        (("bullet", Number(0.1)), ("player", Number(0.3)), ("pickup", Number(0.25)), ("prop", Number(0.3))),
    ),
    Stat("damage", "number", "What it deals on touch.", ZERO, (("enemy", ONE), ("bullet", ONE))),
    Stat("damage_taken", "number", "A factor on each hit it takes; 0 makes it immune.", ONE),
    Stat("grace", "time", "How long it is immune after a hit.", Number(0, "s")),
    Stat("lifespan", "time", "It despawns this long after its birth.", FOREVER, set_by="birth"),
    Stat("luck", "number", "A number for scripts to weigh chances with.", ONE),
    Stat("pierce", "number", "How many opponents a bullet passes through.", ZERO, set_by="script"),
    Stat(
        "offscreen",
        "offscreen",
        "What happens when it leaves the view, once it has been in it; `respawn` is at the opposite edge.",
        Choice("offscreen", "stay"),
        (("bullet", Choice("offscreen", "despawn")),),
        set_by="script",
    ),
    Stat("color", "color", "Its color; by default, one that follows from its kind."),
    Stat("shape", "shape", "Its form; by default, one that follows from its kind."),
    Stat(
        "position",
        "point",
        "Where it is. In a kind: where it starts if it has neither an `at` nor a spawning actor.",
        set_by="script",
    ),
    Stat("sprite", "image", "A picture to draw in place of its shape, as wide as the actor and facing up."),
    Stat("glow", "number", "How brightly it glows.", ONE),
    Stat("opacity", "number", "From 0, which is invisible, to 1.", ONE),
    Stat("trail", "time", "It leaves a streak that lasts this long.", Number(0, "s")),
    Stat(
        "fade",
        "time",
        "When it dies it fades away over this time, in place of bursting.",
        Number(0, "s"),
        set_by="script",
    ),
    Stat(
        "solid", "flag", "Whether it and other solid actors of its side push each other apart.", Flag(False)
    ),
    Stat(
        "walls",
        "walls",
        "What a wall does to it: nothing, turn it aside, or despawn it.",
        Choice("walls", "pass"),
        (
            ("enemy", Choice("walls", "slide")),
            ("player", Choice("walls", "slide")),
            ("bullet", Choice("walls", "stop")),
        ),
    ),
    Stat(
        "blocks",
        "flag",
        "Whether the tile that it was born on is a wall while it lives.",
        Flag(False),
        set_by="birth",
    ),
    Stat(
        "about",
        "text",
        "A description for the bestiary and for hovering. Plain text, which scripts cannot read.",
        set_by="birth",
    ),
    Stat("index", "number", "The `i` of its spawn.", set_by="nobody"),
    Stat("age", "time", "The time since its birth.", set_by="nobody"),
)
