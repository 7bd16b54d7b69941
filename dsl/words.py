"""Every built-in word, declared once. The checker, the lowering and the reference all read these records."""

from dataclasses import dataclass
from math import inf
from typing import Literal, TypeVar

from .plan import Builtin, Choice, Expression, Flag, Number, Point, Range

TICKS_PER_SECOND = 60


@dataclass(frozen=True, slots=True)
class Param:
    """`type` is a family of `CHOICES` or one of `TYPES`."""

    name: str
    type: str
    help: str
    default: Expression | None = None
    required: bool = False
    plain: bool = False  # written without its name
    variadic: bool = False
    is_literal: bool = False  # plain text, which is needed before play


@dataclass(frozen=True, slots=True)
class Word:
    name: str
    help: str
    params: tuple[Param, ...] = ()
    type: str = ""  # of the value, for functions and values
    needs_actor: bool = False
    # "paced": only with `every` or `over`.
    waits: Literal["never", "always", "paced"] = "never"
    # For verbs that only the window heeds. "once" is a cue in the trace; "while" shows until it is cut short,
    # and reads its arguments again on each tick.
    shown: Literal["", "once", "while"] = ""
    is_layout: bool = False  # for functions that can only be the `at` of a spawn


@dataclass(frozen=True, slots=True)
class Stat:
    name: str
    type: str
    help: str
    default: Expression | None = None
    by_role: tuple[tuple[str, Expression], ...] = ()
    # "birth": in a kind or a spawn only. "script": also by assignment. "status": also by a status.
    set_by: Literal["nobody", "birth", "script", "status"] = "status"

    def default_for(self, role: str) -> Expression | None:
        return dict(self.by_role).get(role, self.default)


Named = TypeVar("Named", Word, Stat)


def _table(*words: Named) -> dict[str, Named]:
    return {word.name: word for word in words}


def _plain(name: str, type: str, help: str) -> Param:
    return Param(name, type, help, required=True, plain=True)


TYPES = {
    "number": "a number, such as `2.5` or `25%`",
    "count": "a whole number; a range rolls whole numbers here, and a fraction is rounded down",
    "amount": "a number of health points, or a percentage of `max_health`",
    "time": "a time, such as `2s`; a bare number is seconds",
    "angle": "an angle, such as `90deg`; a bare number is degrees",
    "quantity": "a number, time or angle; the result has the same unit",
    "flag": "`true` or `false`; an actor is true while it is there",
    "point": "a point, such as `(9, 5)`, or an actor",
    "points": "a list of points",
    "list": "a list",
    "text": "text in double quotes",
    "actor": "a handle to one actor",
    "crowd": "a kind, a group, an actor, a list of actors, or a name such as `enemies`",
    "kind": "the name of an enemy, bullet, tower, player, pickup or prop",
    "routine": "the name of a wave, encounter, event or stage",
    "status": "the name of a status",
    "signal": "the name of a signal, which needs no declaration",
    "image": "a picture, from `image(...)`",
    "sound": "a sound, from `sound(...)` or `tone(...)`",
    "board": "a list of texts, one for each row of tiles from the top",
    "texts": "a list of texts",
    "any": "any value",
}

COLORS = {
    "red": 0xFF4D5E,
    "orange": 0xFF9A3D,
    "yellow": 0xFFE14D,
    "lime": 0xB6F24A,
    "green": 0x46E67A,
    "teal": 0x2ED9B8,
    "cyan": 0x4DE3FF,
    "blue": 0x4D8DFF,
    "violet": 0xA070FF,
    "magenta": 0xF25CF0,
    "pink": 0xFF8FBF,
    "white": 0xF2F6FF,
    "gray": 0x8C96AA,
}

CHOICES: dict[str, tuple[str, ...]] = {
    "color": tuple(COLORS),
    "shape": (
        *("orb", "ring", "needle", "triangle", "diamond", "square", "hexagon", "star", "cross"),
        *("arrow", "jet", "rotor"),
    ),
    "offscreen": ("stay", "despawn", "respawn"),
    "ease": ("linear", "ease_in", "ease_out", "smooth"),
    "overlap": ("skip", "restart", "stack"),
    "camera": ("fixed", "follow"),
    "button": ("fire",),  # and each `input` that the script declares
    "place": ("left", "right", "top", "bottom"),
    "walls": ("pass", "slide", "stop"),
    "waveform": ("square", "sine", "saw", "noise"),
}

_ZERO, _ONE, _FOREVER = Number(0), Number(1), Number(inf)

STATS = _table(
    Stat("health", "number", "What is left of its life, from 0 to `max_health`.", _ONE, set_by="script"),
    Stat(
        "max_health",
        "number",
        "The most health it can have: by default, what it is born with.",
        set_by="script",
    ),
    Stat("speed", "number", "Units a second.", _ONE, (("bullet", Number(5)), ("player", Number(6)))),
    Stat("heading", "angle", "Where it faces: 0 is up, 90 is right.", Number(0, "deg"), set_by="script"),
    Stat(
        "size",
        "number",
        "Its radius, for collisions and drawing.",
        Number(0.4),
        (("bullet", Number(0.1)), ("player", Number(0.3)), ("pickup", Number(0.25)), ("prop", Number(0.3))),
    ),
    Stat("damage", "number", "What it deals on touch.", _ZERO, (("enemy", _ONE), ("bullet", _ONE))),
    Stat("damage_taken", "number", "A factor on each hit it takes; 0 makes it immune.", _ONE),
    Stat("grace", "time", "How long it is immune after a hit.", Number(0, "s")),
    Stat("lifespan", "time", "It despawns this long after its birth.", _FOREVER, set_by="birth"),
    Stat("luck", "number", "A number for scripts to weigh chances with.", _ONE),
    Stat("pierce", "number", "How many opponents a bullet passes through.", _ZERO, set_by="script"),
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
    Stat("glow", "number", "How brightly it glows.", _ONE),
    Stat("opacity", "number", "From 0, which is invisible, to 1.", _ONE),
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

VALUES = _table(
    Word("time", "The time since the game began.", type="time"),
    Word("round", "How many waves have begun.", type="number"),
    Word("lives", "The lives that are left. Scripts may assign to it.", type="number"),
    Word("player", "The player; with several, the nearest.", type="actor"),
    Word("self", "The running actor.", type="actor", needs_actor=True),
    Word("parent", "The actor that spawned or fired this one.", type="actor", needs_actor=True),
    Word("nobody", "No actor, so always false. It starts a var that will hold an actor.", type="actor"),
    Word("children", "What this actor spawned, bullets aside.", type="crowd", needs_actor=True),
    Word("shots", "The bullets that this actor fired.", type="crowd", needs_actor=True),
    Word(
        "allies", "The actors on this one's side, bullets and pickups aside.", type="crowd", needs_actor=True
    ),
    Word(
        "opponents",
        "The actors on the other side, bullets and pickups aside.",
        type="crowd",
        needs_actor=True,
    ),
    Word("edge", "Dice: a point a unit or so outside the view.", type="point"),
    Word("view_centre", "The middle of what is in view.", type="point"),
    Word("view_size", "The arena's `size`.", type="point"),
    Word("max_enemies", "The arena's `max_enemies`, or `inf` if it has none.", type="number"),
    Word("pointer", "Where the player's mouse or crosshair is.", type="point"),
    Word(
        "autopilot", "Whether the bot is playing, so that a script can do for it what it cannot.", type="flag"
    ),
    Word("choice", "Which option this coroutine's latest `choose` got, from 0.", type="number"),
    Word("props", "Every prop.", type="crowd"),
    Word("enemies", "Every enemy.", type="crowd"),
    Word("bullets", "Every bullet.", type="crowd"),
    Word("towers", "Every tower.", type="crowd"),
    Word("players", "Every player.", type="crowd"),
    Word("pickups", "Every pickup.", type="crowd"),
)

_VALUE = _plain("value", "quantity", "")
_VALUES = Param("values", "quantity", "Two or more.", required=True, plain=True, variadic=True)
_ANGLE = _plain("angle", "angle", "")
_PLACE = _plain("at", "point", "")
_EVENT = _plain("event", "routine", "")
_SEARCH = (
    _plain("crowd", "crowd", "Whom to look among."),
    Param("radius", "number", "Only those whose centre is this close.", _FOREVER),
    Param("around", "point", "The centre of the search; by default the running actor."),
    Param("where", "flag", "Only those for which this holds; `it` is the candidate."),
)

FUNCTIONS = _table(
    Word("min", "The smallest.", (_VALUES,), "quantity"),
    Word("max", "The largest.", (_VALUES,), "quantity"),
    Word(
        "clamp",
        "The value, kept between two bounds.",
        (_VALUE, _plain("low", "quantity", ""), _plain("high", "quantity", "")),
        "quantity",
    ),
    Word("abs", "The value without its sign.", (_VALUE,), "quantity"),
    Word("floor", "Rounded down.", (_VALUE,), "quantity"),
    Word("ceil", "Rounded up.", (_VALUE,), "quantity"),
    Word("round", "Rounded to the nearest whole number, halves upward.", (_VALUE,), "quantity"),
    Word("whole", "Rolls a range as whole numbers, both ends included.", (_VALUE,), "quantity"),
    Word("sqrt", "The square root.", (_plain("value", "number", ""),), "number"),
    Word("pow", "A power.", (_plain("base", "number", ""), _plain("exponent", "number", "")), "number"),
    Word("sin", "The sine of an angle in degrees.", (_ANGLE,), "number"),
    Word("cos", "The cosine of an angle in degrees.", (_ANGLE,), "number"),
    Word("direction", "The point one unit from (0, 0) at this angle.", (_ANGLE,), "point"),
    Word(
        "distance",
        "How far one point is from another.",
        (_plain("from", "point", ""), _plain("to", "point", "")),
        "number",
    ),
    Word(
        "bearing",
        "The heading that leads from one point to another, from 0 up to 360.",
        (_plain("from", "point", ""), _plain("to", "point", "")),
        "angle",
    ),
    Word("len", "How many items a list has.", (_plain("items", "list", ""),), "number"),
    Word(
        "chance", "Dice that come up true this often.", (_plain("odds", "number", "Such as `25%`."),), "flag"
    ),
    Word(
        "rgb",
        "A color from its parts, each from 0 to 255.",
        (_plain("red", "number", ""), _plain("green", "number", ""), _plain("blue", "number", "")),
        "color",
    ),
    Word("held", "Whether the player holds this button.", (_plain("button", "button", ""),), "flag"),
    Word("shuffled", "Dice: the list's items in a random order.", (_plain("items", "list", ""),), "list"),
    Word(
        "is_a",
        "Whether the actor is of this kind, or of one that extends it.",
        (_plain("actor", "actor", ""), _plain("kind", "kind", "")),
        "flag",
    ),
    Word(
        "stacks",
        "How many times an actor has a status: 0 if it has not.",
        (_plain("status", "status", ""), Param("of", "actor", "By default the running actor.")),
        "number",
    ),
    Word("chance_of", "An event's `chance`.", (_EVENT,), "number"),
    Word("luck_of", "An event's `luck`.", (_EVENT,), "number"),
    Word("earliest", "An event's `after`.", (_EVENT,), "time"),
    Word(
        "tile", "The board's character at a point, as a text; an empty text off the board.", (_PLACE,), "text"
    ),
    Word(
        "tiles",
        "The centres of the tiles that have this character, in reading order.",
        (_plain("mark", "text", ""),),
        "points",
    ),
    Word("is_wall", "Whether there is a wall, or an actor that `blocks`, at a point.", (_PLACE,), "flag"),
    Word(
        "can_see",
        "Whether no wall lies between two points.",
        (_plain("from", "point", ""), _plain("to", "point", "")),
        "flag",
    ),
    Word(
        "steps_left",
        "How many tiles it is from a point to the nearest `D`; `inf` if there is no way.",
        (_PLACE,),
        "number",
    ),
    Word(
        "next_tile",
        "The centre of the next tile on the shortest way to a `D`; at the end, of this one.",
        (_PLACE,),
        "point",
    ),
    Word(
        "can_block",
        "Whether the tile is open, is no `S` or `D`, has no enemy on or beside it, and as a wall would leave every `S` and enemy a way.",
        (_PLACE,),
        "flag",
    ),
    Word(
        "image",
        "A PNG file, relative to the script. Its arguments are written out, not worked out.",
        (
            _plain("file", "text", ""),
            Param("frames", "count", "How many frames stand side by side in it.", _ONE),
            Param("rate", "number", "Frames a second.", Number(10)),
        ),
        "image",
    ),
    Word(
        "sound",
        "A WAV file, relative to the script. Its name is written out.",
        (_plain("file", "text", ""),),
        "sound",
    ),
    Word(
        "tone",
        "A synthesised sound.",
        (
            _plain("pitch", "number", "In hertz."),
            Param("to", "number", "The pitch that it slides to; by default it stays."),
            Param("over", "time", "Its length.", Number(0.15, "s")),
            Param("wave", "waveform", "", Choice("waveform", "square")),
        ),
        "sound",
    ),
    Word(
        "ring",
        "A layout: evenly round a circle, clockwise.",
        (
            _plain("r", "number", "The radius."),
            Param("around", "point", "The centre; by default the running actor, or else the player."),
            Param("scale", "point", "Stretches it into an oval.", Point(_ONE, _ONE)),
            Param("from", "angle", "Where the first one stands.", Number(0, "deg")),
        ),
        "point",
        is_layout=True,
    ),
    Word(
        "mob",
        "A layout: scattered in a disc that lies at one bearing from the player.",
        (
            Param("distance", "number", "From the player to the disc's centre.", required=True),
            Param("radius", "number", "Of the disc.", Number(2)),
            Param(
                "bearing",
                "angle",
                "Rolled once for the whole command.",
                Range(Number(0, "deg"), Number(360, "deg")),
            ),
        ),
        "point",
        is_layout=True,
    ),
    Word(
        "line",
        "A layout: evenly along a line, both ends included.",
        (_plain("from", "point", ""), _plain("to", "point", "")),
        "point",
        is_layout=True,
    ),
    Word(
        "grid",
        "A layout: in rows from the top left.",
        (
            Param("columns", "count", "", required=True),
            Param("around", "point", "Its centre.", required=True),
            Param("spacing", "point", "From one to the next, across and down.", Point(_ONE, _ONE)),
        ),
        "point",
        is_layout=True,
    ),
    Word("total_health", "The health of a crowd, added up.", _SEARCH, "number"),
    Word("count", "How many of a crowd there are.", _SEARCH, "number"),
    Word("nearest", "The closest of a crowd, the running actor aside.", _SEARCH, "actor"),
    Word("weakest", "The one with the least health, the running actor aside.", _SEARCH, "actor"),
    Word("furthest_along", "The one that has travelled furthest, the running actor aside.", _SEARCH, "actor"),
    Word("any", "One of a crowd at random, the running actor aside.", _SEARCH, "actor"),
)

_SPEED = Param("speed", "number", "By default the actor's stat. Statuses scale it either way.")
_BIRTHS = (
    Param("count", "count", "How many. Writing it puts `i` and `n` in scope.", plain=True),
    _plain("kind", "kind", "What to make."),
    Param("at", "point", "Where; by default the running actor's position."),
    Param("every", "time", "The gap after each one. With no count it goes on until cut short."),
    Param("over", "time", "Spreads them evenly: the first at once, the last after this time."),
    Param("toward", "point", "Aims each one at this, as it is made."),
    Param("spread", "angle", "Fans them out, both ends included; 360 is a ring."),
)
_RADIUS = Param("radius", "number", "Reaches the actors whose centre is this close, and never bullets.")
_TARGETS = Param("targets", "crowd", "Whom the radius reaches: `allies`, `opponents` or a kind.")
_OVER = Param("over", "time", "Changes steadily for this long; by default at once.", Number(0, "s"))
_QUARRY = Param("target", "actor", "By default the player. It ends when a given target is gone.", plain=True)

_SPOT = Param("at", "point", "By default the running actor.")
_TINT = Param("color", "color", "By default the running actor's, or white.")
_VOLUME = Param("volume", "number", "From 0 to 1.", _ONE)

VERBS = _table(
    Word("wait", "Lets time pass.", (_plain("duration", "time", ""),), waits="always"),
    Word("log", "Writes a line to the trace and the timeline.", (_plain("message", "any", ""),)),
    Word("run", "Runs a routine and waits for it.", (_plain("routine", "routine", ""),), waits="always"),
    Word("spawn", "Makes actors. It also takes `as GROUP` and `stat=value`.", _BIRTHS, waits="paced"),
    Word(
        "fire",
        "Makes actors at the shooter, along its heading. It also takes `as GROUP` and `stat=value`.",
        _BIRTHS,
        needs_actor=True,
        waits="paced",
    ),
    Word(
        "drop",
        "Leaves an actor where this one is. It also takes `stat=value`.",
        (_plain("kind", "kind", "What to leave."), Param("chance", "number", "How likely.", Number(1, "%"))),
        needs_actor=True,
    ),
    Word(
        "move",
        "Goes straight to a point.",
        (
            Param("to", "point", "Where to."),
            Param("by", "point", "How far from here, in place of `to`."),
            _SPEED,
            Param("over", "time", "How long it takes, in place of a speed."),
            Param("ease", "ease", "How it starts and stops; needs `over`.", Choice("ease", "linear")),
        ),
        needs_actor=True,
        waits="always",
    ),
    Word(
        "circle",
        "Goes round a circle, clockwise, from where it stands.",
        (
            Param("r", "number", "The radius.", required=True),
            Param("from", "angle", "Where on the circle the actor stands; 0 is the top.", Number(0, "deg")),
            Param("rotations", "number", "How many times round.", _FOREVER),
            Param("reverse", "flag", "Goes anticlockwise.", Flag(False)),
            _SPEED,
        ),
        needs_actor=True,
        waits="always",
    ),
    Word(
        "wiggle",
        "Adds a sine wave to any other motion, until cut short. The offset stays when it ends.",
        (
            Param("amplitude", "number", "How far to each side.", required=True),
            Param("period", "time", "The time of one full wave.", required=True),
            Param("along", "angle", "The direction of the first swing.", Number(0, "deg")),
        ),
        needs_actor=True,
        waits="always",
    ),
    Word("chase", "Faces its target and goes for it.", (_QUARRY, _SPEED), needs_actor=True, waits="always"),
    Word(
        "hover",
        "Faces its target and keeps a distance from it.",
        (_QUARRY, Param("distance", "number", "The distance to keep.", required=True), _SPEED),
        needs_actor=True,
        waits="always",
    ),
    Word(
        "charge",
        "Aims once, and goes that way until cut short.",
        (Param("toward", "point", "What to aim at.", Builtin("player")), _SPEED),
        needs_actor=True,
        waits="always",
    ),
    Word(
        "stay",
        "Stays at a point that is read again each tick. It ends when the point's actor is gone.",
        (Param("at", "point", "Where.", required=True),),
        needs_actor=True,
        waits="always",
    ),
    Word(
        "follow",
        "Goes to each point of a list in turn.",
        (_plain("points", "points", ""), _SPEED),
        needs_actor=True,
        waits="always",
    ),
    Word(
        "turn",
        "Changes the heading. `to` and `toward` take the shorter way round.",
        (
            Param("by", "angle", "This much, clockwise."),
            Param("to", "angle", "To this heading."),
            Param("toward", "point", "To face where this is now."),
            _OVER,
        ),
        needs_actor=True,
        waits="paced",
    ),
    Word(
        "accelerate",
        "Changes the `speed` stat.",
        (Param("to", "number", "The new speed.", required=True), _OVER),
        needs_actor=True,
        waits="paced",
    ),
    Word(
        "hurt",
        "Deals a hit to the actor itself or, with a radius, to its opponents.",
        (_plain("amount", "amount", ""), _RADIUS, _TARGETS),
        needs_actor=True,
    ),
    Word(
        "heal",
        "Gives health to the actor itself or, with a radius, to its allies and itself.",
        (_plain("amount", "amount", ""), _RADIUS, _TARGETS),
        needs_actor=True,
    ),
    Word(
        "signal",
        "Is heard at once by `on NAME` and `wait for NAME`.",
        (
            _plain("signal", "signal", ""),
            Param("to", "crowd", "Who hears it; by default every actor and routine."),
            Param("value", "any", "What it carries: `value` to those who hear it."),
        ),
    ),
    Word(
        "focus",
        "Makes `player` mean this player, for the running actor or routine and all that it spawns.",
        (_plain("player", "actor", ""),),
    ),
    Word(
        "choose",
        "Pauses the game until the player picks an option; `choice` then says which. Several wait their turn.",
        (
            _plain("title", "text", ""),
            Param("from", "texts", "The options: from one to nine.", required=True),
        ),
        waits="always",
    ),
    Word("win", "Ends the game in victory, at the end of this tick."),
    Word("lose", "Ends the game in defeat, at the end of this tick."),
    Word(
        "result",
        "Sets a line of the results screen. The label is written out.",
        (
            Param("label", "text", "", required=True, plain=True, is_literal=True),
            Param("value", "any", "", required=True),
        ),
    ),
    Word("banner", "Announces a text.", (_plain("text", "text", ""),), shown="once"),
    Word(
        "popup",
        "A number or a text that floats up and fades.",
        (_plain("text", "any", ""), _SPOT, _TINT),
        shown="once",
    ),
    Word(
        "burst",
        "A puff of particles.",
        (
            Param("count", "count", "How many.", Number(12), plain=True),
            _SPOT,
            _TINT,
            Param("radius", "number", "How far they fly.", _ONE),
        ),
        shown="once",
    ),
    Word(
        "pulse",
        "A ring that grows and fades.",
        (
            _SPOT,
            _TINT,
            Param("radius", "number", "How far it grows.", _ONE),
            Param("over", "time", "", Number(0.4, "s")),
        ),
        shown="once",
    ),
    Word(
        "afterimage",
        "Leaves a fading copy of the actor.",
        (_TINT, Param("over", "time", "", Number(0.25, "s"))),
        needs_actor=True,
        shown="once",
    ),
    Word("play", "Plays a sound once.", (_plain("sound", "sound", ""), _VOLUME), shown="once"),
    Word(
        "loop",
        "Plays a sound or music round and round, until cut short.",
        (_plain("sound", "sound", ""), _VOLUME),
        waits="always",
        shown="while",
    ),
    Word(
        "shake",
        "Shakes the camera, until cut short.",
        (_plain("amount", "number", "How far, in units."),),
        waits="always",
        shown="while",
    ),
    Word(
        "bloom",
        "Makes all that is bright bleed light, until cut short.",
        (_plain("amount", "number", "1 is strong."),),
        waits="always",
        shown="while",
    ),
    Word(
        "beam",
        "Draws a line of light, until cut short. It touches nothing.",
        (
            Param("to", "point", "", required=True),
            Param("from", "point", "By default the running actor."),
            Param("width", "number", "", Number(0.1)),
            _TINT,
            Param("opacity", "number", "", _ONE),
        ),
        waits="always",
        shown="while",
    ),
    Word(
        "show",
        "Keeps a value on the HUD, until cut short.",
        (
            _plain("label", "text", ""),
            Param("value", "any", "With none, only the label shows."),
            Param("of", "number", "Shows the value as a bar that is full at this."),
            _TINT,
            Param("place", "place", "", Choice("place", "left")),
        ),
        waits="always",
        shown="while",
    ),
    Word("die", "Kills the actor: `on death` runs.", needs_actor=True),
    Word("vanish", "Removes the actor with no death: `on despawn` runs.", needs_actor=True),
    Word("leak", "Costs a life and removes the actor.", needs_actor=True),
)

_STACKS = Param("stacks", "count", "How many times it adds up when applied again.", _ONE)

APPLY_STATUS = Word(
    "STATUS",
    "A status's name applies it to the actor or, with a radius, to its allies and itself. It never waits.",
    (
        Param("for", "time", "How long it lasts; by default as declared."),
        _RADIUS,
        _TARGETS,
        Param("stacks", "count", "How many times it adds up; by default as declared."),
    ),
    needs_actor=True,
)

STATUS = Word(
    "status",
    "Declares a passing change to an actor's stats.",
    (Param("for", "time", "How long it lasts.", _FOREVER), _STACKS, _TARGETS),
)

EVENT = Word(
    "event",
    "Declares a routine with odds. `run` starts it whatever they are.",
    (
        Param("chance", "number", "How likely it is to happen.", Number(1, "%")),
        Param("luck", "number", "How much the player's luck wards it off.", _ZERO),
        Param("after", "time", "The earliest time for it.", Number(0, "s")),
    ),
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
        Param("lives", "count", "Defeat comes when they run out; 0 means that they cannot.", _ZERO),
        Param(
            "max_enemies", "count", "`horde` spawns no more while this many are alive; 0 means no cap.", _ZERO
        ),
        Param(
            "board",
            "board",
            "Unit tiles up and right from (0, 0), written out: `#` is a wall, `S` a spawn point, `D` a destination, "
            "and any other character open ground. With a fixed camera, it sets the default `size`.",
        ),
        Param("time_limit", "time", "Defeat comes when it passes.", _FOREVER),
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

TRIGGERS = _table(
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
    Word("press", "When its player presses a button.", (_plain("button", "button", ""), *_FIRING)),
    Word(
        "release",
        "When its player lets a button go, after holding it for `held_for`.",
        (_plain("button", "button", ""), *_FIRING),
    ),
    Word(
        "signal",
        "Written `on NAME`: when it hears that signal, which carries `value`. The window sends `pause` and `resume`.",
        (_plain("signal", "signal", ""), *_FIRING),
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
