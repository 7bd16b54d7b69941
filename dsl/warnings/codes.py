"""The catalogue of the warnings. Each example runs as a test, and is shown in docs/errors.md."""

from ..codes import Code

_BAT = "enemy bat\n"
_PASS = "encounter flyby:\n    spawn bat at (19, 5), then move to (-1, 5)\nrun flyby"
_EARLY = "wait for early"

WARNINGS = (
    Code(
        "unreachable-step",
        "A step stands after one that never ends, such as `chase`, `every 1s:` or a `circle` with no "
        "`rotations`, or after a `break` or a `return`.",
        _BAT + "spawn bat at (9, 5), then circle r=2, then vanish",
        _BAT + "spawn bat at (9, 5), then circle r=2 rotations=1, then vanish",
    ),
    Code(
        "endless-encounter",
        "An encounter's body never ends, or it waits for an enemy that nothing can hurt, or for one that "
        "leaves the view and stays there. An encounter that the script cuts short, or runs with `start`, "
        "needs no end.",
        _BAT + _PASS,
        "enemy bat:\n    offscreen = despawn\n" + _PASS,
    ),
    Code(
        "out-of-view",
        "An enemy is born outside a fixed camera's view, and nothing moves or removes it. Bullets despawn at "
        "the edge, so the player may never reach it. One that spawns others is taken for a hidden gate.",
        _BAT + "spawn bat at (19, 5)",
        _BAT + "spawn bat at (19, 5), then move to (14, 5)",
    ),
    Code(
        "unused-declaration",
        "Nothing uses a declaration in a game's main file. Imported files, files with no stage or top-level "
        "statement, and names that begin with `_` are left alone.",
        _BAT + "enemy rat\nspawn bat at (9, 5)",
        _BAT + "enemy rat\nspawn pick(bat, rat) at (9, 5)",
    ),
    Code(
        "hidden-stat",
        "A kind sets a stat, and its steps use a `const`, `param` or `var` of the same name, which hides it.",
        "param speed = 2\nenemy bat:\n    speed = 1\n    on damage: log speed\nspawn bat at (9, speed)",
        "param speed = 2\nenemy bat:\n    speed = 1\n    on damage: log self.speed\nspawn bat at (9, speed)",
    ),
    Code(
        "unheard-signal",
        "A game's main file sends a signal that no `on NAME` or `wait for NAME` hears.",
        "enemy bat:\n    on death: signal fallen\nspawn bat at (9, 5)",
        "enemy bat:\n    on death: signal fallen\nspawn bat at (9, 5)\nwait for fallen",
    ),
    Code(
        "unsent-signal",
        "A game's main file listens for a signal whose only sender is in a part of the library that the game "
        "does not use. With no sender anywhere, it is the error [unknown-signal](#unknown-signal).",
        'import "defence"\n' + _EARLY,
        'import "defence"\nstart countdown "Next wave" seconds=10s\n' + _EARLY,
    ),
)
