"""Words that people bring from C#, Lua and Python, and what to write in their place."""

# Read as the Foescript that they stand for, so that the rest of the line is still checked.
FOREIGN_KEYWORDS = {
    **dict.fromkeys(("elif", "elseif", "elsif"), "else if"),
    "local": "let",
    "foreach": "for",
}

FOREIGN_DECLARATIONS = {
    **dict.fromkeys(
        ("def", "function", "fn", "void", "public", "private", "static"),
        "write `action NAME(a, b):` for steps, or `func NAME(a, b) = VALUE` for a value",
    ),
    **dict.fromkeys(("class", "struct"), "declare a kind, as in `enemy bat:`"),
}

_DICE = "write a range such as `1..5`, or `pick(a, b)`"

FOREIGN_TYPES = ("int", "float", "double", "bool", "string")

FOREIGN_STATEMENTS = {
    **FOREIGN_DECLARATIONS,
    **dict.fromkeys(FOREIGN_TYPES, "write `let NAME = VALUE`; types are inferred"),
    **dict.fromkeys(("using", "require", "include"), 'write `import "enemies.foe"`'),
    **dict.fromkeys(("yield", "sleep", "await", "delay"), "write `wait 1s` or `wait until CONDITION`"),
    **dict.fromkeys(("print", "echo"), 'write `log "text"`'),
    **dict.fromkeys(("switch", "match", "case"), "write `if` and `else if`"),
    **dict.fromkeys(("destroy", "kill"), "write `die` or `vanish`"),
    "end": "remove it; a block ends where its indentation does",
    "pass": "remove it; a kind may have no block, and `wait 0s` fills any other",
    "continue": "put the rest of the loop in an `if`",
    "forever": "write `repeat:`",
    "shoot": "write `fire`",
    **dict.fromkeys(("face", "look", "look_at"), "write `turn toward player`"),
    "say": 'write `popup "text"`, or `banner "text"`',
    **dict.fromkeys(
        ("remove", "dispel", "cleanse"), "write `cure STATUS` to end a status, or `vanish` for an actor"
    ),
    "rotate": "write `turn by 90`",
    "apply": "a status's name applies it, as in `haste for 2s`",
    "after": "write `wait 2s`, and the steps after it",
    "parallel": "write `together:`",
    "unless": "write `if not CONDITION:`",
    "when": "write `on TRIGGER:` in a kind, or `wait until CONDITION` among steps",
    "global": "remove it; a top-level `var` can be assigned anywhere",
    "from": 'write `import "survival"`, which brings in all of its names',
    "assert": "write `expect CONDITION`, in a `test`",
    "StartCoroutine": "write `start COMMAND`, or `run WAVE` to wait for it",
    "Instantiate": "write `spawn KIND at (9, 5)`",
    "Destroy": "write `die` or `vanish`",
    **dict.fromkeys(("try", "except", "catch"), "remove it; a command whose actor is gone is just skipped"),
    **dict.fromkeys(("emit", "broadcast", "send"), "write `signal NAME`"),
    **dict.fromkeys(("game_over", "gameover", "quit", "exit"), "write `win` or `lose`"),
}

FOREIGN_VALUES = {
    **dict.fromkeys(
        ("None", "null", "nil", "none"), "write `nobody` for no actor, and test a handle with `if NAME:`"
    ),
    **dict.fromkeys(("math", "Math", "Mathf"), "functions need no prefix: write `sin(a)`"),
    **dict.fromkeys(("random", "Random"), _DICE),
    **dict.fromkeys(
        ("dt", "deltaTime", "delta"), "one tick is `1f`; to move steadily, write `move by (1, 0) over 1s`"
    ),
    "Time": "`time` is the time since the game began, and one tick is `1f`",
    "Color": "a color is a bare name, such as `red`",
    "this": "write `self`",
    "True": "write `true`",
    "False": "write `false`",
    "pi": "angles are in degrees, so half a turn is `180deg`",
}

FOREIGN_FUNCTIONS = {
    **dict.fromkeys(("random", "rand", "randint", "uniform"), _DICE),
    **dict.fromkeys(("Vector2", "vec2", "point", "Point"), "write a point as `(x, y)`"),
    **dict.fromkeys(("str", "tostring"), 'put the value in text, as in `"gold {gold}"`'),
    "range": "write `repeat 3:` to count, or `1..3` for dice",
    "int": "write `floor(...)`",
    "atan2": "write `bearing(from, to)`",
    "choice": "write `pick(a, b)`",
}

# By the method's name in lower case.
FOREIGN_METHODS = {
    **dict.fromkeys(("log", "writeline", "write", "print"), 'write `log "text"`'),
    **dict.fromkeys(
        ("append", "add", "push", "insert", "remove", "pop"),
        "lists do not change; to collect actors, write `spawn ... as NAME`",
    ),
    **dict.fromkeys(("time", "clock"), "write `time`"),
    "sleep": "write `wait 1s`",
}
