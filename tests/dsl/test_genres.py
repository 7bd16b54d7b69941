"""Props, layouts, boards, effects and the library's hordes."""

from pathlib import Path

import pytest

from foescript.dsl import compile_file, compile_source, plan
from foescript.dsl.checks.board import MAX_BOARD_SIDE
from foescript.dsl.loader import LIBRARY
from foescript.tools.reference import pages

from .support import mistakes, plan_of, value_of

BOARD = 'arena:\n    board = ["S.D"]\n'


def test_every_form_prints_as_text_that_means_the_same(snapshot):
    script = compile_file(Path(__file__).parent / "genres.foe")
    assert str(script) == snapshot
    assert compile_source(str(script)) == script


def test_a_prop_is_a_kind():
    assert plan_of("prop gun\nprop rifle extends gun").declarations["rifle"].role == "prop"


def test_a_status_is_a_value_that_hides_no_stat():
    assert value_of("stacks(haste)").arguments == (("status", plan.Global("std.haste")),)
    assert value_of("glow", "status glow") == plan.Member(None, "glow")


def test_a_name_in_two_families_is_of_the_one_that_is_wanted():
    assert value_of("square") == plan.Choice("shape", "square")
    assert dict(value_of("tone(1, wave=square)").arguments).keys() == {"pitch"}


@pytest.mark.parametrize(
    "script",
    [
        "popup 1 at player\nburst at (1, 2)\npulse at player\nbeam from (0, 0) to player",
        "log stacks(haste, of=player)",
        "func has(status) = stacks(status, of=player) > 0\nlog has(haste)",
        "const order = shuffled([1s, 2s])\nwait order[0]",
        BOARD + 'const gates = tiles("S")\nif tile(gates[0]) == "S": log gates[0].x',
        "spawn bat at mob(distance=5)",
        "const top = view_size.y",
        "shake 1\nfinally: log 1",
        "together:\n    shake 1\n    bloom 1",
    ],
)
def test_what_a_script_may_do(script):
    assert mistakes(script) == []


@pytest.mark.parametrize(
    ("script", "code", "place"),
    [
        ("log stacks(haste)", "no-actor", "stacks"),
        ("log stacks(hast, of=player)", "unknown-name", "hast"),
        ("popup 1", "no-actor", "popup"),
        ("burst", "no-actor", "burst"),
        ("pulse", "no-actor", "pulse"),
        ("beam to player", "no-actor", "beam"),
        ('show "Gold"\nwait 1s', "never-ends", 'show "Gold"'),
        ("loop:\n    wait 1s", "foreign-syntax", "loop"),
        ('play "hit.wav"', "wrong-type", '"hit.wav"'),
        ('enemy imp:\n    about = "{health}"', "not-literal", '"{health}"'),
        ("enemy imp:\n    on death about=3: log 1", "not-literal", "3"),
        ("enemy imp:\n    on death: log about", "misplaced", "about"),
        ("log player.about", "misplaced", "about"),
        ('spawn bat at (1, 2) about="a"', "unknown-argument", "about"),
        ('choose "a" from []', "bad-value", "[]"),
        ('choose "a" from [1, 2]', "wrong-type", "[1, 2]"),
        ("const spot = edge", "not-fixed", "edge"),
        ("param order = shuffled([1, 2])", "not-fixed", "shuffled"),
        ("arena:\n    size = view_size", "not-fixed", "view_size"),
        ("wait shuffled([1deg])[0]", "wrong-unit", "shuffled([1deg])[0]"),
        ("log is_wall((1, 2))", "no-board", "is_wall"),
        (BOARD + "const shut = is_wall((1, 2))", "not-fixed", "is_wall"),
        (BOARD + 'log tiles("SD")', "bad-value", '"SD"'),
        ("let place = ring(3)", "misplaced", "ring"),
        ("spawn 3 bat at ring(3) + (1, 0)", "misplaced", "ring"),
        ("spawn 3 bat at ring(3, around=mob(distance=2))", "misplaced", "mob"),
        ("spawn bat at ring(3)", "missing-argument", "ring(3)"),
        ("spawn bat at line(edge, edge)", "missing-argument", "line(edge, edge)"),
        ("spawn 3 bat at grid(columns=0, around=edge)", "bad-value", "0"),
        ("spawn 3 bat at mob(distance=9, bearing=i * 10)", "misplaced", "i"),
        ("arena:\n    board = []", "bad-board", "[]"),
        ('arena:\n    board = "S.D"', "wrong-type", '"S.D"'),
        ('arena:\n    board = ["{1}"]', "not-literal", '"{1}"'),
        ('arena:\n    board = ["a"] if true else ["b"]', "not-literal", '["a"] if true else ["b"]'),
        ("arena:\n    board = nope\nlog is_wall((1, 2))", "unknown-name", "nope"),
        ("const a = b\nconst b = a\narena:\n    board = a", "cycle", "b"),
        ("horde opening", "wrong-type", "opening"),
        ("events [bat]", "wrong-type", "[bat]"),
    ],
)
def test_a_mistake(script, code, place):
    assert mistakes(script) == [(code, place)]


def test_a_board_is_written_out_from_its_consts():
    script = plan_of('const wall = "##"\nconst map = [wall, "SD"]\narena:\n    board = map')
    assert script.arena == (("board", plan.ListOf((plan.Text(("##",)), plan.Text(("SD",))))),)


def test_a_written_size_is_kept_beside_a_board():
    assert "size" in dict(plan_of(BOARD + "    size = (18, 10)").arena)


@pytest.mark.parametrize(
    ("wider", "higher", "codes"), [(0, 0, []), (1, 0, ["bad-board"]), (0, 1, ["bad-board"])]
)
def test_the_largest_board(wider, higher, codes):
    rows = ", ".join([f'"{"." * (MAX_BOARD_SIDE + wider)}"'] * (MAX_BOARD_SIDE + higher))
    assert [code for code, _ in mistakes(f"arena:\n    board = [{rows}]")] == codes


def test_a_library_actions_defaults_are_left_out():
    assert plan_of("horde bat batch=1 every 1 minimum=0 total=inf") == plan_of("horde bat")


def test_the_reference_has_every_part_of_the_library():
    reference = pages()["reference.md"]
    assert [path.stem for path in LIBRARY.glob("*.foe") if f"### {path.stem}\n" not in reference] == []
