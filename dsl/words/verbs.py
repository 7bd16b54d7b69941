"""The built-in verbs."""

from ..plan import Builtin, Choice, Flag, Number
from .records import FOREVER, ONE, Param, Word, plain, table

_SPEED = Param("speed", "number", "By default the actor's stat. Statuses scale it either way.")
_BIRTHS = (
    Param("count", "count", "How many. Writing it puts `i` and `n` in scope.", plain=True),
    plain("kind", "kind", "What to make."),
    Param("at", "point", "Where; by default the running actor's position."),
    Param("every", "time", "The gap after each one. With no count it goes on until cut short."),
    Param("over", "time", "Spreads them evenly: the first at once, the last after this time."),
    Param("toward", "point", "Aims each one at this, as it is made."),
    Param("spread", "angle", "Fans them out, both ends included; 360 is a ring."),
)
RADIUS = Param("radius", "number", "Reaches the actors whose centre is this close, and never bullets.")
TARGETS = Param("targets", "crowd", "Whom the radius reaches: `allies`, `opponents` or a kind.")
_OVER = Param("over", "time", "Changes steadily for this long; by default at once.", Number(0, "s"))
_QUARRY = Param("target", "actor", "By default the player. It ends when a given target is gone.", plain=True)

_SPOT = Param("at", "point", "By default the running actor.")
_TINT = Param("color", "color", "By default the running actor's, or white.")
_VOLUME = Param("volume", "number", "From 0 to 1.", ONE)

VERBS = table(
    Word("wait", "Lets time pass.", (plain("duration", "time", ""),), waits="always"),
    Word("log", "Writes a line to the trace and the timeline.", (plain("message", "any", ""),)),
    Word("run", "Runs a routine and waits for it.", (plain("routine", "routine", ""),), waits="always"),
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
        (plain("kind", "kind", "What to leave."), Param("chance", "number", "How likely.", Number(1, "%"))),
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
            Param("rotations", "number", "How many times round.", FOREVER),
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
        (plain("points", "points", ""), _SPEED),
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
        (plain("amount", "amount", ""), RADIUS, TARGETS),
        needs_actor=True,
    ),
    Word(
        "heal",
        "Gives health to the actor itself or, with a radius, to its allies and itself.",
        (plain("amount", "amount", ""), RADIUS, TARGETS),
        needs_actor=True,
    ),
    Word(
        "cure",
        "Ends a status, with all its stacks, on the actor itself or, with a radius, on its allies and itself.",
        (plain("status", "status", ""), RADIUS, TARGETS),
        needs_actor=True,
    ),
    Word(
        "signal",
        "Is heard at once by `on NAME` and `wait for NAME`.",
        (
            plain("signal", "signal", ""),
            Param("to", "crowd", "Who hears it; by default every actor and routine."),
            Param("value", "any", "What it carries: `value` to those who hear it."),
        ),
    ),
    Word(
        "focus",
        "Makes `player` mean this player, for the running actor or routine and all that it spawns.",
        (plain("player", "actor", ""),),
    ),
    Word(
        "choose",
        "Pauses the game until the player picks an option; `choice` then says which. Several wait their turn.",
        (
            plain("title", "text", ""),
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
    Word("banner", "Announces a text.", (plain("text", "text", ""),), shown="once"),
    Word(
        "popup",
        "A number or a text that floats up and fades.",
        (plain("text", "any", ""), _SPOT, _TINT),
        shown="once",
    ),
    Word(
        "burst",
        "A puff of particles.",
        (
            Param("count", "count", "How many.", Number(12), plain=True),
            _SPOT,
            _TINT,
            Param("radius", "number", "How far they fly.", ONE),
        ),
        shown="once",
    ),
    Word(
        "pulse",
        "A ring that grows and fades.",
        (
            _SPOT,
            _TINT,
            Param("radius", "number", "How far it grows.", ONE),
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
    Word("play", "Plays a sound once.", (plain("sound", "sound", ""), _VOLUME), shown="once"),
    Word(
        "loop",
        "Plays a sound or music round and round, until cut short.",
        (plain("sound", "sound", ""), _VOLUME),
        waits="always",
        shown="while",
    ),
    Word(
        "shake",
        "Shakes the camera, until cut short.",
        (plain("amount", "number", "How far, in units."),),
        waits="always",
        shown="while",
    ),
    Word(
        "bloom",
        "Makes all that is bright bleed light, until cut short.",
        (plain("amount", "number", "1 is strong."),),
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
            Param("opacity", "number", "", ONE),
        ),
        waits="always",
        shown="while",
    ),
    Word(
        "show",
        "Keeps a value on the HUD, until cut short.",
        (
            plain("label", "text", ""),
            Param("value", "any", "With none, only the label shows."),
            Param("of", "number", "Shows the value as a bar that is full at this."),
            _TINT,
            Param("place", "place", "", Choice("place", "left")),
        ),
        waits="always",
        shown="while",
    ),
    Word(
        "hold",
        "Holds down one of the player's buttons, until cut short.",
        (plain("button", "button", ""),),
        waits="always",
        for_tests=True,
    ),
    Word(
        "steer",
        "Steers the player, until cut short.",
        (plain("way", "point", "As a stick does: `(1, 0)` is right, at full speed."),),
        waits="always",
        for_tests=True,
    ),
    Word(
        "aim",
        "Puts the player's pointer at a point.",
        (Param("at", "point", "", required=True),),
        for_tests=True,
    ),
    Word("die", "Kills the actor: `on death` runs.", needs_actor=True),
    Word("vanish", "Removes the actor with no death: `on despawn` runs.", needs_actor=True),
    Word("leak", "Costs a life and removes the actor.", needs_actor=True),
)
