"""The catalogue of the compiler's errors. Each example runs as a test, and is shown in docs/errors.md."""

from typing import NamedTuple

from .accents import MAX_COMPOSED
from .assets import MAX_ASSET_BYTES, MAX_IMAGE_SIDE
from .checks.board import MAX_BOARD_SIDE
from .checks.cycles import MAX_CHAIN
from .controls import MAX_INPUTS
from .loader import MAX_FILE_BYTES, MAX_FILES, MAX_GAME_BYTES
from .resolve.context import MAX_DEPTH
from .syntax.builder import MAX_PARAMETERS


class Code(NamedTuple):
    """`wrong` gives this error and no other, and `right` is the same script mended."""

    name: str
    meaning: str
    wrong: str | bytes
    right: str


def _example(name: str, meaning: str, script: str, wrong: str, right: str) -> Code:
    """`script` has a `@` where the two versions differ."""
    return Code(name, meaning, script.replace("@", wrong), script.replace("@", right))


_BAT = "enemy bat:\n    "
_SPAWN = "enemy bat\nspawn "
_GUNNER = "bullet pellet\nenemy gunner:\n    does"

_TEXT = (
    _example(
        "syntax", "A line does not have the shape of any statement.", _SPAWN + "bat at @", "9, 5", "(9, 5)"
    ),
    _example("missing-colon", "A block begins with a colon.", "repeat 3@\n    wait 1s", "", ":"),
    _example(
        "foreign-syntax",
        "This is how C#, Lua or Python would say it.",
        "wait until round > 2 @ time > 60s",
        "&&",
        "and",
    ),
    _example(
        "bad-character",
        "A character has no meaning in code. Curly quotes and non-breaking spaces come from word processors.",
        "log @",
        "“hello”",
        '"hello"',
    ),
    _example("bad-number", "A number has an unknown or detached unit.", "wait @", "2sec", "2s"),
    _example(
        "bad-text",
        "A brace or a backslash in text is not part of a hole or an escape.",
        'log "round @"',
        "{round",
        "{round}",
    ),
    _example("unclosed-text", "Text ends on the line where it begins.", 'log "hello@', "", '"'),
    _example("unclosed-bracket", "A bracket has no partner.", _SPAWN + "bat at (9, 5@", "", ")"),
    _example("bad-indent", "A line's indentation matches no open block.", "wait 1s\n@wait 2s", "    ", ""),
    _example(
        "mixed-indent",
        "A file indents with tabs or with spaces, not both.",
        "repeat 3:\n    wait 1s\n@wait 2s",
        "\t",
        "    ",
    ),
    _example(
        "empty-block", "Only a kind or a status may have an empty block.", "repeat 3:\n@wait 1s", "", "    "
    ),
    Code(
        "not-utf8",
        "A script is saved as UTF-8, with or without a byte-order mark.",
        'log "café"'.encode("latin-1"),
        'log "café"',
    ),
    Code(
        "too-large",
        f"A script has at most {MAX_FILE_BYTES:,} bytes. A game has at most {MAX_FILES} files, {MAX_GAME_BYTES:,} "
        f"bytes of scripts and sheets, and {MAX_INPUTS} inputs. A name or a text has at most {MAX_COMPOSED:,} "
        f"characters, and an action or a func at most {MAX_PARAMETERS} parameters. "
        "[Sheets](sheets.md#limits) have limits of their own.",
        b"#" * (MAX_FILE_BYTES + 1),
        "",
    ),
    _example(
        "too-deep",
        f"Blocks, `else if`s and operators nest at most {MAX_DEPTH} deep. At most {MAX_CHAIN} values may "
        "each be defined by way of the next, and about as many actions may each call the next.",
        "log @",
        " + ".join(["1"] * (MAX_DEPTH + 1)),
        str(MAX_DEPTH + 1),
    ),
)

_NAMES = (
    _example(
        "bad-import",
        "An import names a `.foe` file or a sheet, relative to the importing one, or a part of the library.",
        'import "@"',
        "prelud",
        "prelude",
    ),
    Code(
        "bad-sheet",
        "A sheet's file, one of its headers or one of its cells cannot be read without a guess. "
        "[Sheets](sheets.md#messages) lists the cases.",
        b'import "enemies.xls"',
        "",
    ),
    _example("unknown-name", "Nothing in scope has this name.", "var gold = 0\n@ += 5", "glod", "gold"),
    _example(
        "unknown-kind",
        "No kind has this name.",
        "enemy greenChopper\nspawn 6 @ at (19, 7.5), then chase",
        "greenChoper",
        "greenChopper",
    ),
    _example(
        "unknown-routine",
        "No wave, encounter, event or stage has this name.",
        "wave opening:\n    wait 1s\nrun @",
        "openning",
        "opening",
    ),
    _example("unknown-verb", "No verb, action or status has this name.", "@ 1s", "wiat", "wait"),
    _example("unknown-function", "No function has this name.", "wait @", "random(1, 3)", "1..3"),
    _example(
        "unknown-stat", "No stat, and no var of a kind, has this name.", _BAT + "@ = 10", "hp", "health"
    ),
    _example(
        "unknown-trigger",
        "No trigger has this name, and nothing sends a signal of this name.",
        _BAT + 'on @: log "gone"',
        "die",
        "death",
    ),
    _example(
        "unknown-signal",
        "Nothing sends a signal of this name.",
        _BAT + "on death signal opened\nspawn bat at (9, 5)\nwait for @",
        "opend",
        "opened",
    ),
    _example("unknown-control", "No key or button has this name.", 'input dash = "@"', "shfit", "shift"),
    _example(
        "duplicate-name",
        "A name is declared twice. A script and its imports share one set of names.",
        "enemy bat\nenemy @",
        "bat",
        "redBat",
    ),
    _example("reserved-name", "A keyword cannot be this name.", "action @:\n    wait 1s", "start", "begin"),
    _example("misplaced", "A statement belongs in another kind of block.", _BAT + "@circle r=2", "", "does "),
    _example(
        "wrong-parent",
        "A kind extends only a kind of the same role.",
        "enemy bat\n@ dart extends bat",
        "bullet",
        "enemy",
    ),
    _example(
        "cycle",
        "A value or a kind is defined by way of itself.",
        "const gap = rest / 2\nconst rest = @",
        "gap * 2",
        "4s",
    ),
)

_ARGUMENTS = (
    _example(
        "unknown-argument",
        "The word takes no argument of this name.",
        _BAT + "does circle @=2",
        "radius",
        "r",
    ),
    _example(
        "missing-argument",
        "A required argument is missing, or one that another depends on.",
        _BAT + "does wiggle amplitude=1@",
        "",
        " period=2s",
    ),
    _example("extra-argument", "A value needs its name.", _BAT + "does move @(9, 5)", "", "to "),
    _example(
        "repeated-argument", "An argument is given twice.", _BAT + "does circle r=2 @=3", "r", "rotations"
    ),
    _example(
        "conflicting-arguments",
        "Two arguments set the same thing.",
        _BAT + "does move to (9, 5) over 2s@",
        " speed=3",
        "",
    ),
    _example(
        "bad-value",
        "This number cannot be what was meant.",
        _BAT + "on near_death below=@: haste",
        "30",
        "30%",
    ),
    _example(
        "not-literal",
        "This is needed before play, so it is written out and not worked out.",
        "result @ value=round",
        '"Wave {round}"',
        '"Wave"',
    ),
)

_BOARDS_AND_ASSETS = (
    _example(
        "bad-board",
        f"A board's rows are all as long, and it is at most {MAX_BOARD_SIDE} tiles each way.",
        'arena:\n    board = ["S..", "@"]',
        ".D",
        "..D",
    ),
    _example(
        "no-board",
        "A function that reads the board needs one in the arena.",
        '@log tiles("S")[0]',
        "",
        'arena:\n    board = ["S.D"]\n',
    ),
    _example(
        "bad-asset",
        f"A picture is a PNG file of at most {MAX_IMAGE_SIDE} pixels each way, whose width divides by its "
        f"`frames`. A sound is an uncompressed WAV file. Each has at most {MAX_ASSET_BYTES:,} bytes, and is "
        "named from the script's folder.",
        "play @",
        'sound("hit.wav")',
        "tone(440)",
    ),
)

_TYPES = (
    _example(
        "wrong-type",
        "A value is not of the type that its place wants.",
        "wait until @",
        "count(enemies)",
        "count(enemies) > 0",
    ),
    _example(
        "wrong-unit",
        "Times and angles do not mix. A bare number stands for either.",
        "action rest(pause):\n    wait pause\nrest @",
        "90deg",
        "2s",
    ),
    _example(
        "fractional-roll",
        "A range rolls fractions, except as a count or in `whole`.",
        'let side = @\nif side == 1: log "left"',
        "1..2",
        "whole(1..2)",
    ),
    _example(
        "unclear-percentage",
        "A percentage is a share of `max_health` only where it alone meets `health`.",
        _BAT + "on damage: speed @",
        "+= 10%",
        "*= 110%",
    ),
    _example(
        "unclear-stat",
        "In `where=`, a bare stat could be the candidate's or the running actor's.",
        "log count(enemies, where=@health < 5)",
        "",
        "it.",
    ),
    _example(
        "unclear-then",
        "After `fire`, `then` could mean the bullet or the shooter.",
        _GUNNER + ":\n        fire pellet@wait 1s",
        " then ",
        "\n        ",
    ),
    _example(
        "unclear-aim",
        "`fire ... at` an actor would make the bullet appear on top of it.",
        _GUNNER + " fire pellet @ player",
        "at",
        "toward",
    ),
)

_RULES = (
    _example(
        "no-actor",
        "A verb, stat or name needs a running actor. Routines and the top level have none.",
        "enemy bat\nstage sky:\n    spawn bat at (9, 5)@circle r=2",
        "\n    ",
        ", then ",
    ),
    _example(
        "not-fixed",
        "Consts, params, the arena and a status's effects are settled before play. "
        "Of these only a const may hold dice.",
        "@ = 1 + round / 10",
        "const pace",
        "func pace()",
    ),
    _example(
        "read-only", "This cannot be assigned, or not from here.", "@ gold = 0\ngold += 5", "const", "var"
    ),
    _example(
        "never-waits",
        "`for T` cuts a command short, so the command must take time.",
        _SPAWN + "bat at (9, 5) @5s",
        "for ",
        "lifespan=",
    ),
    _example(
        "never-ends",
        "`show`, `beam`, `shake`, `bloom`, `loop` and `hold` go on until cut short, so no step can follow them.",
        "shake 0.3@\nwait 1s",
        "",
        " for 0.5s",
    ),
    _example(
        "finally-waits",
        "`finally` cannot wait, `start` or `run`, even through an action.",
        "wait 1s\nfinally:\n    @",
        "wait 1s",
        'log "over"',
    ),
    _example(
        "start-cancelled",
        "What `start` begins ends with its owner, so something must keep the owner going.",
        'wave drums:\n    @every 1s: log "beat"',
        "start ",
        "for 5s: ",
    ),
    _example(
        "only-in-tests",
        "`expect` and the words that stand in for the player belong in tests, and in actions that only tests use.",
        "@:\n    expect count(enemies) == 0",
        "wave calm",
        'test "calm"',
    ),
    _example(
        "bad-jump",
        "`break` needs a loop. Neither it nor `return` can leave a `start` or a `finally`.",
        "wave short:\n    if round > 3: @\n    wait 1s",
        "break",
        "return",
    ),
)

CATALOGUE = {
    "Text": _TEXT,
    "Names": _NAMES,
    "Arguments": _ARGUMENTS,
    "Types and meanings": _TYPES,
    "Boards, pictures and sounds": _BOARDS_AND_ASSETS,
    "Actors and time": _RULES,
}
CODES = {code.name: code for codes in CATALOGUE.values() for code in codes}
