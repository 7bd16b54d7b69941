"""Scripts that ask for the impossible: each with its error's code and line, or None if it has a sound result."""

_BAT = "enemy bat:\n    health = 9\n"
_ZERO = "var zero = 0\n"

HOSTILE = {
    "a billion bats": (_BAT + "spawn 1000000000 bat at (9, 5)", ("too-many-actors", 3)),
    "twins at birth": (_BAT + "    on spawn: spawn 2 bat\nspawn bat at (9, 5)", ("too-deep", 3)),
    "triggers that feed each other": (
        _BAT + "    on ping overlap=stack: signal pong\n    on pong overlap=stack: signal ping\n"
        "spawn 2 bat at (9, 5)\nsignal ping",
        ("too-deep", 3),
    ),
    "every 0s": ("every 0s: log 1", ("bad-value", 1)),
    "every zero": (_ZERO + "every zero: log 1", ("runaway", 2)),
    "a tick of zero": (_ZERO + _BAT + "    on tick every zero: log 1\nspawn bat at (9, 5)", ("runaway", 4)),
    "a negative wait": ("wait -1s", ("bad-value", 1)),
    "a wait that turns out negative": (_ZERO + "wait zero - 1\nwait 9s", None),
    "a circle of zero": (_ZERO + _BAT + "spawn bat at (9, 5), then circle r=zero", ("not-positive", 4)),
    "a reach of zero": (_ZERO + _BAT + "spawn 2 bat at (9, 5), then heal 1 radius zero", None),
    "an infinite speed": (_BAT + "    speed = inf\nspawn bat at (9, 5), then chase", ("too-large", 3)),
}
