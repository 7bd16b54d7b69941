"""How text is read: lines, blocks, numbers, operators and soft keywords."""

import math

import pytest

from foescript.dsl import compile_source, parse_duration
from foescript.dsl.plan import Binary, Command, Conditional, Do, If, Local, Number, Range, Text, Unary
from foescript.dsl.syntax.parser import build_parser

from .support import as_actor, mistakes, plan_of, steps_of, value_of

ONE, TWO, THREE = Number(1), Number(2), Number(3)


def test_the_grammar_has_no_conflicts():
    build_parser(strict=True)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2.5", Number(2.5)),
        (".5", Number(0.5)),
        ("-3", Number(-3)),
        ("inf", Number(math.inf)),
        ("25%", Number(0.25, "%")),
        ("250ms", Number(0.25, "s")),
        ("6f", Number(0.1, "s")),
        ("1.1s", Number(1.1, "s")),
        ("1100ms", Number(1.1, "s")),
        ("5min", Number(300, "s")),
        ("90deg", Number(90, "deg")),
    ],
)
def test_numbers(text, number):
    assert value_of(text) == number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", Binary("+", ONE, Binary("*", TWO, THREE))),
        ("1 - 2 - 3", Binary("-", Binary("-", ONE, TWO), THREE)),
        ("(1 + 2) mod 3", Binary("mod", Binary("+", ONE, TWO), THREE)),
        ("1..2 + 3", Range(ONE, Binary("+", TWO, THREE))),
        ("-1..1", Range(Number(-1), ONE)),
        ("not 1 < 2", Unary("not", Binary("<", ONE, TWO))),
        ("1 if 1 < 2 else 3", Conditional(Binary("<", ONE, TWO), ONE, THREE)),
        (r'"a {1 + 2} \{b\} \" # c"', Text(("a ", Binary("+", ONE, TWO), ' {b} " # c'))),
    ],
)
def test_operators_and_text(text, value):
    assert value_of(text) == value


def test_and_binds_tighter_than_or():
    assert value_of("true or false and true") == value_of("true or (false and true)")


def test_a_hole_may_hold_text():
    (hole,) = value_of('"{"a" if true else "b"}"').parts
    assert hole.then == Text(("a",))


def test_a_count_is_an_expression_before_the_kind():
    (spawn,) = steps_of("spawn 3 - 1 bat at (1, 2)")
    assert dict(spawn.arguments)["count"] == Binary("-", THREE, ONE)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("grow -2", {"amount": Number(-2)}),
        ("grow radius", {"amount": Local("radius")}),
        ("grow radius - 1", {"amount": Binary("-", Local("radius"), ONE)}),
        ("grow radius -1", {"radius": Number(-1)}),
        ("grow radius 3", {"radius": THREE}),
        ("grow radius=3", {"radius": THREE}),
        ("grow radius radius", {"radius": Local("radius")}),
        ("grow radius radius 3", {"amount": Local("radius"), "radius": THREE}),
        ("grow radius radius=3", {"amount": Local("radius"), "radius": THREE}),
        ("grow 1, radius(3)", {"amount": ONE, "radius": THREE}),
    ],
)
def test_a_soft_keyword_names_an_argument_only_before_a_value(call, arguments):
    _, step = steps_of(f"let radius = 1\n{call}", "action grow(amount=0, radius=0): log amount + radius")
    assert dict(step.arguments) == arguments


def test_a_verb_with_no_plain_value_is_in_no_doubt():
    assert steps_of("turn by - 30") == steps_of("turn by-30") == steps_of("turn by=-30")


def test_statement_words_are_names_elsewhere():
    script = "var stage = 1\nconst start = (0, 5)\nstage += start.x\nfor tower in towers: log tower.size"
    assert mistakes(script) == []


@pytest.mark.parametrize(
    "spelling",
    [
        "spawn bat at (1, 2) then wait 1s then die",
        "spawn bat at (1, 2), then wait 1s, then die",
        "spawn bat,\n    at (1, 2),  # a comment\n\n    then wait 1s\n    then die",
        "spawn bat at (\n1,\n2\n)\nthen wait 1s then die",
        "spawn bat at (1, 2): wait 1s then die",
    ],
)
def test_ways_to_write_one_chain(spelling):
    assert plan_of(spelling) == plan_of("spawn bat at (1, 2):\n    wait 1s\n    die")


def test_then_after_another_command_is_the_next_step():
    assert steps_of("drop gem then hurt 1 then die") == steps_of("drop gem\nhurt 1\ndie")


def test_a_chain_is_one_branch():
    (race,) = steps_of("race:\n    wait 1s then die\n    vanish")
    assert race.branches == (Do(steps_of("wait 1s\ndie")), Command("vanish"))


def test_else_belongs_to_the_if_that_it_lines_up_with():
    (outer,) = steps_of("if true: if false: die\nelse if false: leak\nelse: vanish")
    assert outer.then[0].otherwise == ()
    assert outer.otherwise == (If(value_of("false"), (Command("leak"),), (Command("vanish"),)),)


def test_a_trigger_takes_a_command_with_or_without_a_colon():
    def kind(line):
        return plan_of(f"var gold = 0\nenemy imp:\n    {line}").declarations["imp"]

    assert kind("on death gold = 5") == kind("on death: gold = 5")
    assert kind("on near_death haste radius 3") == kind("on near_death:\n        haste radius=3")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace("    ", " "),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.rstrip() + "  # no final newline",
    ],
)
def test_how_a_file_is_saved_changes_nothing(save):
    text = as_actor("repeat 2:\n    wait 1s\ndie\n")
    assert compile_source(save(text)) == compile_source(text)


@pytest.mark.parametrize("name", ["летучаяМышь", "コウモリ", "चमगादड़", "ค้างคาว", "خفاش"])
def test_names_in_any_alphabet(name):
    assert mistakes(f"enemy {name}\nspawn {name} at (1, 2)") == []


def test_an_accent_is_the_same_however_it_is_stored():
    assert mistakes("enemy b\u00eate\nspawn be\u0302te at (1, 2)") == []


@pytest.mark.parametrize(
    ("text", "seconds"), [("9s", 9), ("15f", 0.25), ("250ms", 0.25), ("5min", 300), ("3", 3)]
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "s", "soon", "-1s", "90deg", "5%", "inf", "1 s", "\u0663"])
def test_what_is_no_duration(text):
    with pytest.raises(ValueError, match="is not a time"):
        parse_duration(text)
