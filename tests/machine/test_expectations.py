"""`test` blocks, each form of `expect`, and the stand-in for the player."""

from textwrap import indent

import pytest
from games import plan_of

from foescript.runtime.testing import run_test

CAST = """
input dash = "shift"
var dashes = 0
var held_time = 0s
player hero extends ship:
    on press dash: dashes += 1
    on release dash: held_time = held_for
enemy bat:
    health = 10
    speed = 2
enemy orc:
    health = 10
encounter pair:
    spawn 2 bat at (15, 3 + 4 * i), then move by (-4, 0)
action expect_bats(wanted):
    expect count(bat) == wanted
"""


def failure_of(*steps, seed=1):
    """The first step is on line 2."""
    return run_test(plan_of('test "it":\n' + indent("\n".join(steps), "    ") + CAST), "test it", seed)


@pytest.mark.parametrize(
    "steps",
    [
        ["expect count(enemies) == 0 and time == 0s"],
        ["start run pair", "expect count(bat) == 2"],
        ["start run pair", "expect any(bat).x near 11 within 3s", "expect time near 2s by 1f"],
        ["expect time > 1s within 2s", "expect time near 1s by 2f"],
        ["expect true within 1s", "expect time == 0s"],
        ["expect always lives == 0"],
        ["expect always time < 9s", "expect time == 0s", "wait 1s"],
        ["expect always time < 9s for 2s", "expect time == 2s", "wait 9s"],
        ["for 1s:", "    expect always time < 2s", "    wait 1s", "wait 5s"],
        ["expect 1 near 1.01", "expect 1 near 3 by 2", "expect 90deg near 91 by 1deg"],
        ["expect (1, 2) near (1.5, 2.5) by 0.5", "expect player near (2, 5)"],
        ["let b = spawn bat at (9, 5)", "expect b", "tell b: expect health == 100%"],
        ["spawn bat at (9, 5), then expect position.x == 9", "expect_bats 1"],
        ["stand at (7, 8)", "expect player near (7, 8)", "wait 1s", "expect player near (7, 8)"],
        ["press dash", "press dash", "expect dashes == 2", "expect not held(dash)"],
        ["hold dash for 2s", "wait 1f", "expect held_time near 2s by 1f"],
        ["start hold fire", "expect count(bullets) > 0 within 2f"],
        ["aim at (3, 4)", "expect pointer near (3, 4) within 1f"],
        ["start run pair", "start deal 5", "expect count(bat) == 0 within 5s", "expect time near 4s by 3f"],
        [
            "let close = spawn bat at (5, 5)",
            "let far = spawn orc at (15, 5)",
            "start deal 2 to orc",
            "start deal 3",
            "wait 121f",
            "expect close.health near 4 by 0.06",
            "expect far.health near 6 by 0.06",
        ],
    ],
    ids=" / ".join,
)
def test_what_holds_passes(steps):
    assert failure_of(*steps) is None


@pytest.mark.parametrize(
    ("step", "values", "tick"),
    [
        ("expect count(bat) == 3", "the left is 2, and the right is 3", 60),
        ("expect count(bat) > 1 and false", "it is false", 60),
        ("expect any(bat).x near 13.02", "the left is 13, and the right is 13.02", 60),
        ("expect time near 3s by 1s", "the left is 1, and the right is 3", 60),
        ("expect (1, 2) near (1, 3) by 0.5", "the left is (1, 2), and the right is (1, 3)", 60),
        ("expect count(bat) == 0 within 2s", "the left is 2, and the right is 0", 180),
        ("expect any(bat).x near 5 by 1 within 2s", "the left is 11, and the right is 5", 180),
        ("expect always time < 2s", "the left is 2, and the right is 2", 120),
        ("expect always time < 2.5s for 3s", "the left is 2.5, and the right is 2.5", 150),
        ("expect always time near 1s by 0.49s", "the left is 1.5, and the right is 1", 90),
        ("tell any(bat): expect health < 10", "the left is 10, and the right is 10", 60),
        (
            "spawn orc at (9, 9), then wait 1s then expect health == 1",
            "the left is 10, and the right is 1",
            120,
        ),
    ],
)
def test_a_wrong_expect_fails_with_its_line_its_values_and_its_time(step, values, tick):
    failure = failure_of("start run pair", "wait 1s", step, "wait 9s", seed=7)
    problem = failure.diagnostic
    assert (problem.code, problem.span.line, problem.hint) == ("expectation-failed", 4, values)
    assert (failure.seed, failure.tick) == (7, tick)


def test_an_always_on_the_last_line_is_still_checked():
    assert failure_of("expect always false").diagnostic.code == "expectation-failed"


def test_a_wrong_expect_in_an_action_fails_there():
    problem = failure_of("expect_bats 1").diagnostic
    assert problem.span.source.text.splitlines()[problem.span.line - 1] == "    expect count(bat) == wanted"


def test_each_seed_rolls_its_own_dice():
    assert {failure_of("expect chance(50%)", seed=seed) is None for seed in range(1, 13)} == {True, False}


def test_a_game_that_ends_first_fails_its_test():
    assert failure_of("lose", "wait 1s").diagnostic.code == "test-unfinished"
