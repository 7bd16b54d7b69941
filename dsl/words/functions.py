"""The built-in values and functions."""

from ..plan import Choice, Number, Point, Range
from .records import FOREVER, ONE, Param, Word, plain, table

VALUES = table(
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
    Word("choice", "The answer to the latest `choose` of the whole game, from 0.", type="number"),
    Word("steering", "Where the player is steering: each part is from -1 to 1.", type="point"),
    Word("victory", "Whether the game is won, and so ends with this tick.", type="flag"),
    Word("defeat", "Whether the game is lost, and so ends with this tick.", type="flag"),
    Word("props", "Every prop.", type="crowd"),
    Word("enemies", "Every enemy.", type="crowd"),
    Word("bullets", "Every bullet.", type="crowd"),
    Word("towers", "Every tower.", type="crowd"),
    Word("players", "Every player.", type="crowd"),
    Word("pickups", "Every pickup.", type="crowd"),
)

_VALUE = plain("value", "quantity", "")
_VALUES = Param("values", "quantity", "Two or more.", required=True, plain=True, variadic=True)
_ANGLE = plain("angle", "angle", "")
_PLACE = plain("at", "point", "")
_GOAL = Param("to", "point", "The goal; by default the nearest `D`.")
_EVENT = plain("event", "routine", "")
_SEARCH = (
    plain("crowd", "crowd", "Whom to look among."),
    Param("radius", "number", "Only those whose centre is this close.", FOREVER),
    Param("around", "point", "The centre of the search; by default the running actor."),
    Param("where", "flag", "Only those for which this holds; `it` is the candidate."),
)

FUNCTIONS = table(
    Word("min", "The smallest.", (_VALUES,), "quantity"),
    Word("max", "The largest.", (_VALUES,), "quantity"),
    Word(
        "clamp",
        "The value, kept between two bounds.",
        (_VALUE, plain("low", "quantity", ""), plain("high", "quantity", "")),
        "quantity",
    ),
    Word("abs", "The value without its sign.", (_VALUE,), "quantity"),
    Word("floor", "Rounded down.", (_VALUE,), "quantity"),
    Word("ceil", "Rounded up.", (_VALUE,), "quantity"),
    Word("round", "Rounded to the nearest whole number, halves upward.", (_VALUE,), "quantity"),
    Word("whole", "Rolls a range as whole numbers, both ends included.", (_VALUE,), "quantity"),
    Word("sqrt", "The square root.", (plain("value", "number", ""),), "number"),
    Word("pow", "A power.", (plain("base", "number", ""), plain("exponent", "number", "")), "number"),
    Word("sin", "The sine of an angle in degrees.", (_ANGLE,), "number"),
    Word("cos", "The cosine of an angle in degrees.", (_ANGLE,), "number"),
    Word("direction", "The point one unit from (0, 0) at this angle.", (_ANGLE,), "point"),
    Word(
        "distance",
        "How far one point is from another.",
        (plain("from", "point", ""), plain("to", "point", "")),
        "number",
    ),
    Word(
        "bearing",
        "The heading that leads from one point to another, from 0 up to 360.",
        (plain("from", "point", ""), plain("to", "point", "")),
        "angle",
    ),
    Word(
        "near",
        "Whether two numbers, times, angles or points are close. An `expect` writes it `A near B by D`.",
        (
            plain("value", "any", ""),
            plain("expected", "any", ""),
            Param("by", "quantity", "How far apart they may be, on each axis.", Number(0.01)),
        ),
        "flag",
    ),
    Word("len", "How many items a list has.", (plain("items", "list", ""),), "number"),
    Word(
        "chance", "Dice that come up true this often.", (plain("odds", "number", "Such as `25%`."),), "flag"
    ),
    Word(
        "rgb",
        "A color from its parts, each from 0 to 255.",
        (plain("red", "number", ""), plain("green", "number", ""), plain("blue", "number", "")),
        "color",
    ),
    Word("held", "Whether the player holds this button.", (plain("button", "button", ""),), "flag"),
    Word("shuffled", "Dice: the list's items in a random order.", (plain("items", "list", ""),), "list"),
    Word(
        "is_a",
        "Whether the actor is of this kind, or of one that extends it.",
        (plain("actor", "actor", ""), plain("kind", "kind", "")),
        "flag",
    ),
    Word(
        "stacks",
        "How many times an actor has a status: 0 if it has not.",
        (plain("status", "status", ""), Param("of", "actor", "By default the running actor.")),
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
        (plain("mark", "text", ""),),
        "points",
    ),
    Word("is_wall", "Whether there is a wall, or an actor that `blocks`, at a point.", (_PLACE,), "flag"),
    Word(
        "can_see",
        "Whether no wall lies between two points.",
        (plain("from", "point", ""), plain("to", "point", "")),
        "flag",
    ),
    Word(
        "steps_left",
        "How many tiles it is from a point to the goal; `inf` if there is no way.",
        (_PLACE, _GOAL),
        "number",
    ),
    Word(
        "next_tile",
        "The centre of the next tile on the shortest way to the goal; at the end, of this one.",
        (_PLACE, _GOAL),
        "point",
    ),
    Word(
        "can_block",
        "Whether the tile is open, is no `S` or `D`, has no enemy on or beside it, "
        "and as a wall would leave every `S` and enemy a way.",
        (_PLACE,),
        "flag",
    ),
    Word(
        "image",
        "A PNG file, relative to the script. Its arguments are written out, not worked out.",
        (
            plain("file", "text", ""),
            Param("frames", "count", "How many frames stand side by side in it.", ONE),
            Param("rate", "number", "Frames a second.", Number(10)),
        ),
        "image",
    ),
    Word(
        "sound",
        "A WAV file, relative to the script. Its name is written out.",
        (plain("file", "text", ""),),
        "sound",
    ),
    Word(
        "tone",
        "A synthesised sound.",
        (
            plain("pitch", "number", "In hertz."),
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
            plain("r", "number", "The radius."),
            Param("around", "point", "The centre; by default the running actor, or else the player."),
            Param("scale", "point", "Stretches it into an oval.", Point(ONE, ONE)),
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
        (plain("from", "point", ""), plain("to", "point", "")),
        "point",
        is_layout=True,
    ),
    Word(
        "grid",
        "A layout: in rows from the top left.",
        (
            Param("columns", "count", "", required=True),
            Param("around", "point", "Its centre.", required=True),
            Param("spacing", "point", "From one to the next, across and down.", Point(ONE, ONE)),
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
