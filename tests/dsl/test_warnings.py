"""Warnings of design mistakes: each speaks where it should, and all are quiet on correct scripts."""

from pathlib import Path
from textwrap import dedent

import pytest

from foescript.dsl import compile_file, compile_source, design_warnings

from .support import underlined

ROOT = Path(__file__).parents[2]
# With `_` in front, none of these is reported as unused.
CAST = "\nenemy _bat\nbullet _shot\n"


def warnings_of(script, **options):
    found = design_warnings(compile_source(dedent(script) + CAST, **options))
    return [(each.code, underlined(each.span)) for each in found]


def codes_of(script):
    return [code for code, _ in warnings_of(script)]


def then_a_step(steps, declarations=""):
    body = "".join(f"        {row}\n" for row in steps.split("\n"))
    return f"enemy imp:\n    does:\n{body}        log 1\n{declarations}"


@pytest.mark.parametrize(
    "steps",
    [
        *("chase", "hover distance=2", "charge", "circle r=2", "circle r=2 rotations=inf", "stay at (1, 2)"),
        *("wiggle amplitude=1 period=1s", "wait inf", "wait until false", "fire _shot every 1s"),
        *("repeat: wait 1s", "every 1s: log 2", "while true: wait 1s", "repeat 3: chase", "do: chase"),
        *("horde _bat", "horde _bat total=inf", "return", "repeat:\n    wait 1s\n    if age > 3s: return"),
        "together:\n    chase\n    wait 1s",
        "race:\n    chase\n    charge",
        "if age > 1s: chase\nelse: charge",
        "repeat:\n    repeat:\n        wait 1s\n        break",
    ],
)
def test_a_step_after_one_that_never_ends(steps):
    assert codes_of(then_a_step(steps)) == ["unreachable-step"]


@pytest.mark.parametrize(
    "steps",
    [
        *("chase for 2s", "chase parent", "circle r=2 rotations=1", "stay at parent", "charge toward parent"),
        *(
            "fire 3 _shot every 1s",
            "start chase",
            "for 2s: chase",
            "until age > 1s: chase",
            "tell self: chase",
        ),
        *("horde _bat total=9", "if age > 1s: chase", "while age < 1s: chase", "repeat index: chase"),
        "race:\n    chase\n    wait 1s",
        "repeat:\n    wait 1s\n    if age > 3s: break",
        "repeat:\n    for 1s:\n        break",
        "repeat:\n    together:\n        chase\n        break",
        "spawn _bat, then chase",
    ],
)
def test_a_step_after_one_that_may_end(steps):
    assert codes_of(then_a_step(steps)) == []


@pytest.mark.parametrize(
    ("action", "warns"),
    [
        ("action go: chase", True),
        ("action go(laps=inf): circle r=1 rotations=laps", True),
        ("action go(laps=inf):\n    laps = 2\n    circle r=1 rotations=laps", False),
        ("action go:\n    if age > 1s: return\n    chase", False),
        ("action go:\n    wait 1s\n    if age < 9s: go", False),
        ("param laps = inf\naction go: circle r=1 rotations=laps", False),
    ],
)
def test_an_action_ends_as_its_body_does(action, warns):
    assert warnings_of(then_a_step("go", action)) == [("unreachable-step", "go")] * warns


def test_finally_is_reached_when_the_block_is_cut_short():
    assert codes_of("enemy imp:\n    does:\n        chase\n        finally: log 1") == []


def test_only_the_first_dead_step_of_a_block_is_told():
    assert warnings_of(then_a_step("chase\ncharge")) == [("unreachable-step", "chase")]


def test_a_routine_that_never_ends_holds_up_its_runner():
    assert warnings_of("wave rain: repeat: wait 1s\nrun rain\nwin") == [("unreachable-step", "run rain")]


FLYBY = "encounter e: spawn imp at (19, 5), then move to (-1, 5)"


@pytest.mark.parametrize(
    ("script", "warns"),
    [
        ("encounter e: spawn _bat at (9, 5) every 1s\nrun e", True),
        ("encounter e: spawn _bat at (9, 5) every 1s\nrun e for 9s", False),
        ("encounter e: spawn _bat at (9, 5) every 1s\nwave w: run e\nuntil time > 9s: run w", False),
        ("wave e: spawn _bat at (9, 5) every 1s\nrun e", False),
        ("encounter e: every 1s: if time > 9s: win\nrun e", False),
        ("encounter e: spawn _bat at (9, 5) damage_taken=0", True),
        ("encounter e: spawn _bat at (9, 5) damage_taken=0 lifespan=2s", False),
        ("encounter e: spawn _bat at (9, 5) damage_taken=0, then wait 1s, then damage_taken = 1", False),
        ("encounter e:\n    spawn _bat at (9, 5) damage_taken=0\n    tell _bat: die", False),
        (f"enemy imp\n{FLYBY}", True),
        (f"enemy imp\n{FLYBY}, then vanish", False),
        (f"enemy imp: offscreen = despawn\n{FLYBY}", False),
        (f"enemy imp: does chase\n{FLYBY}", False),
        (f"enemy imp: on tick: if position.x < 0: leak\n{FLYBY}", False),
        ("encounter e: spawn _bat at (19, 5), then charge", True),
    ],
)
def test_an_encounter_that_cannot_finish(script, warns):
    assert codes_of(script) == ["endless-encounter"] * warns


@pytest.mark.parametrize(
    ("script", "warns"),
    [
        # The view is 18 by 10, and an enemy's radius is 0.4.
        ("spawn _bat at (18.5, 5)", True),
        ("spawn _bat at (18.3, 5)", False),
        ("spawn _bat at (9, -0.5)", True),
        ("spawn _bat at (19, 5) size=2", False),
        ("spawn 5 _bat at (12 + 2 * i, 5)", True),
        ("spawn 4 _bat at (12 + 2 * i, 5)", False),
        ("spawn _bat at (19..25, 1..9)", True),
        ("spawn _bat at (10..25, 1..9)", False),
        ("spawn _bat at edge", True),
        ("const gate = (20, 5)\nspawn _bat at gate", True),
        ("param gate = (20, 5)\nspawn _bat at gate", False),
        ("arena: size = (30, 10)\nspawn _bat at (20, 5)", False),
        ("arena: camera = follow\nspawn _bat at (20, 5)", False),
        ("spawn _bat at (20, 5), then every 1s: fire _shot", True),
        ("spawn _bat at (20, 5), then position = (9, 5)", False),
        ("spawn _bat at (20, 5) lifespan=3s", False),
        ("spawn _bat at (20, 5)\ntell enemies: chase", False),
        ("spawn _bat at (20, 5)\ntell bullets: vanish", True),
        ("let b = spawn _bat at (20, 5)\nb.position = (9, 5)", False),
        ("action enter: chase\nenemy a: does enter\nenemy b extends a\nspawn b at (20, 5)", False),
        ("enemy gate: does every 1s: spawn _bat, then chase\nspawn gate at (20, 5)", False),
        ("prop rock\nspawn rock at (20, 5)", False),
        ('test "far": spawn _bat at (20, 5)', False),
    ],
)
def test_an_enemy_out_of_view(script, warns):
    assert codes_of(script) == ["out-of-view"] * warns


DECLARATIONS = """
enemy base
enemy imp extends base
const gap = 1s
param level = 1
var score = 0
input dash = "shift"
func twice(a) = a * 2
action rest: wait gap
action again: again
status hot
wave late: wait 1s
player hero
"""


def test_each_form_of_unused_declaration():
    names = ["imp", "level", "score", "dash", "twice", "rest", "again", "hot", "late"]
    expected = [("unused-declaration", name) for name in names]
    assert warnings_of(DECLARATIONS + "wait 1s") == expected
    assert warnings_of(DECLARATIONS + "stage main: wait 1s") == expected


def test_a_file_of_declarations_may_serve_any_game(tmp_path):
    shared = DECLARATIONS + "action shout: signal alarm"
    assert warnings_of(shared) == []
    (tmp_path / "shared.foe").write_text(shared)
    assert warnings_of('import "shared.foe"\nwait 1s', name=str(tmp_path / "main.foe")) == []


def test_a_misspelt_signal_is_matched_with_its_listener():
    script = "enemy imp: on alarm: die\nspawn imp at (9, 5)\nsignal alarm\nsignal alram\nsignal alram"
    (found,) = design_warnings(compile_source(script))
    assert (found.code, found.span.line, found.hint) == ("unheard-signal", 4, "did you mean `alarm`?")


def test_the_window_and_an_embedding_program_send_signals_too():
    assert warnings_of("wait for pause\nwait for opened\nsignal seen", signals=["opened"]) == []


def test_long_chains_of_consts_and_calls_are_no_burden():
    consts = "".join(f"const c{k + 1} = c{k} + c{k}\n" for k in range(40))
    actions = "".join(f"action a{k + 1}:\n    a{k}\n" for k in range(40))
    assert codes_of(f"const c0 = 0\n{consts}action a0: wait 1s\n{actions}a40\nspawn _bat at (c40, 1)") == []


def test_the_layout_of_a_warning():
    (found,) = design_warnings(compile_source("repeat: wait 1s\nwin", "sky.foe"))
    assert found.render().split("\n") == [
        "warning[unreachable-step]: this `repeat` never ends, so the next step never runs",
        "  --> sky.foe:1:1",
        "   |",
        " 1 | repeat: wait 1s",
        "   | ^^^^^^ give it a count, as in `repeat 3:`; to go on meanwhile, put `start` before it",
        "  --> sky.foe:2:1",
        "   |",
        " 2 | win",
        "   | --- never reached",
    ]


@pytest.mark.parametrize(
    "path",
    sorted([*ROOT.glob("examples/*/main.foe"), *ROOT.glob("examples/*/tests.foe")]),
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_quiet_on_the_examples(path):
    assert [each.render() for each in design_warnings(compile_file(path))] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("scripts/*.foe")), ids=lambda path: path.name)
def test_quiet_on_the_library_as_a_file_of_ones_own(path):
    script = path.read_text("utf-8") + 'arena: board = ["S.D"]\n'
    assert warnings_of(script, name=str(path), signals=["hurry", "early"]) == []
