"""The Plan's text changes exactly when the meaning does."""

import difflib
import random
import re
from pathlib import Path

import pytest

from foescript.dsl import compile_source
from foescript.dsl.plan import walk
from foescript.dsl.plan_text import expression_text, step_text
from foescript.dsl.source import NOWHERE

from .support import as_actor, plan_of, steps_of, value_of

TOUR = (Path(__file__).parent / "tour.foe").read_text(encoding="utf-8")


def test_the_tour(snapshot):
    assert str(compile_source(TOUR)) == snapshot


def test_the_text_compiles_to_the_same_plan():
    plan = compile_source(TOUR)
    assert compile_source(str(plan)) == plan


def test_every_node_knows_its_place():
    plan = compile_source(TOUR)
    nodes = list(walk((*plan.declarations.values(), plan.arena, plan.main)))
    assert len(nodes) > 200
    assert [node for node in nodes if node.span is NOWHERE] == []


def test_places_follow_a_line_that_moves():
    script = "wait 1s,\n    then wait 2s"
    compile_source(script)
    span = compile_source("\n\nif true:\n  " + script).main[0].then[1].span
    assert (span.line, span.column, span.end_column) == (5, 10, 17)


@pytest.mark.parametrize("seed", range(10))
def test_comments_spacing_order_and_path_change_nothing(seed):
    dice = random.Random(seed)
    blocks = re.split(r"\n(?=\w)", TOUR)
    dice.shuffle(blocks)
    lines = [
        line + dice.choice(["", "  ", ' # a "note', "\n", "\n# (note"])
        for line in "\n".join(blocks).split("\n")
    ]
    edited = (
        "\n".join(lines)
        .replace("    ", dice.choice(["\t", "  "]))
        .replace(" = ", dice.choice(["=", "  =  "]))
    )
    plan, original = compile_source(edited, "elsewhere.foe"), compile_source(TOUR)
    assert plan == original
    assert str(plan) == str(original)


def test_each_changed_number_is_a_diff_of_one_line():
    before = str(compile_source(TOUR)).splitlines()
    numbers = list(re.finditer(r"(?<![\w.])[0-9]+(?![0-9.]*\.\.)|(?<=\.\.)[0-9]+", TOUR))
    assert len(numbers) > 50
    for number in numbers:
        is_share = TOUR[number.end() :].startswith(".3 ")
        end = number.end() + 2 * is_share
        after = str(compile_source(TOUR[:end] + "1" + TOUR[end:])).splitlines()
        assert [line[0] for line in difflib.ndiff(before, after) if line[0] in "+-"] == ["-", "+"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("wait 2s", "wait 2000ms"),
        ("wait 2s", "wait 2"),
        ("wait 1s..2s", "wait 1..120f"),
        ("if time > 5s: die", "if time > 5: die"),
        ("heading += 90deg", "heading += 90"),
        ("rest 2s", "rest pause=2"),
        ("circle r=2 from=90 reverse=false", "circle from 90deg r=(2)"),
        ("drop gem chance=25%", "drop gem chance=0.25"),
        ("log pick(1, 2)", "log pick(1: 1, 2: 1)"),
        ("log self.health", "log health"),
        ("race: wait 1s then die", "race:\n    do:\n        wait 1s\n        die"),
    ],
)
def test_one_meaning_has_one_plan(one, other):
    first, second = (plan_of(as_actor(steps) + "\naction rest(pause): wait pause") for steps in (one, other))
    assert first == second
    assert str(first) == str(second)


def test_handlers_keep_their_order_only_within_a_trigger():
    def text(*lines):
        return str(plan_of("enemy imp:\n    " + "\n    ".join(lines)))

    assert text("on death log 1", "on spawn log 2") == text("on spawn log 2", "on death log 1")
    assert text("on death log 1", "on death log 2") != text("on death log 2", "on death log 1")


@pytest.mark.parametrize(
    "text",
    [
        "1 - (2 - 3)",
        "(1 + 2) * 3",
        "-(1..2)",
        "(1 < 2) == true",
        "0.1s",
        "8f",
        "7%",
        "0.0000001",
        r'"\{{1}\"\n"',
    ],
)
def test_a_value_is_spelt_with_the_brackets_it_needs(text):
    assert expression_text(value_of(text)) == text


def test_a_steps_text_is_its_first_line():
    (step,) = steps_of("spawn bat every 1 for 3: die")
    assert step_text(step) == "spawn bat every 1s for 3s"
