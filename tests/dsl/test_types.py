"""Types, units, dice and percentages."""

import pytest

from foescript.dsl.plan import Global, HealthShare, Local, Number, walk

from .support import as_actor, diagnostics_of, mistakes, plan_of, steps_of, underlined

HALF = Number(0.5, "%")


def shares(tree):
    return [node.share for node in walk(tree) if isinstance(node, HealthShare)]


@pytest.mark.parametrize(
    "script",
    [
        "wait 2 * 3s + 1",
        "turn to time * 37 + 90deg",
        "move by (speed * 2s, 0)",
        "repeat 4s / 2s: die",
        "move to player + direction(heading) * 2 - (1, 1) / 2",
        "move by -position",
        "follow [player, (1, 2)]",
        "tell [self, parent]: haste",
        "for ally in allies: log ally.health",
        "if nearest(enemies, where=it.health < self.health) and not parent: die",
        'if color == red or "a" != "b" or self == player or bat == orc or (1, 2) == position: die',
        "run [opening][0]",
        "let last = 0\nlast = time\nwait last",
        "spawn 1..3 bat",
        "spawn 2 * (1..3) bat",
        "let k = whole(1..3)\nif k == 2: spawn k bat",
        "if pick(1, 2) == 1: die",
        "hurt damage * 50%",
        "hurt 5 * (1 + 10%)",
        "if health / max_health < 50%: die",
        "damage_taken += 10%",
    ],
)
def test_sound(script):
    assert mistakes(as_actor(script)) == []


@pytest.mark.parametrize(
    ("script", "code", "guilty"),
    [
        ("wait 90deg", "wrong-unit", "90deg"),
        ("wait 2 * heading", "wrong-unit", "2 * heading"),
        ("wait 2s + 90deg", "wrong-unit", "2s + 90deg"),
        ("turn by 2s", "wrong-unit", "2s"),
        ("speed = 2s", "wrong-unit", "2s"),
        ("wait 1s..90deg", "wrong-unit", "90deg"),
        ("if time > 90deg: die", "wrong-unit", "90deg"),
        ("let last = 0\nif true: last = time\nturn by last", "wrong-unit", "last"),
        ("if health: die", "wrong-type", "health"),
        ("if true and 1: die", "wrong-type", "1"),
        ("move to 3", "wrong-type", "3"),
        ("move to position + 1", "wrong-type", "position + 1"),
        ("move to 2 / position", "wrong-type", "2 / position"),
        ("spawn opening", "wrong-type", "opening"),
        ("follow [1, 2]", "wrong-type", "[1, 2]"),
        ("log [1, true]", "wrong-type", "true"),
        ("log bat.health", "wrong-type", "bat"),
        ("color = orb", "wrong-type", "orb"),
        ("if [1] == [1]: die", "wrong-type", "[1]"),
        ('if "{time}" == "1": die', "wrong-type", '"{time}"'),
        ("if parent == bat: die", "wrong-type", "parent == bat"),
        ("let k = 1\nk = true", "wrong-type", "true"),
        ("spawn bat rage=true", "wrong-type", "true"),
        ("spawn pick([bat, orc])", "wrong-type", "pick([bat, orc])"),
        ("if 1..3 == 2: die", "fractional-roll", "1..3"),
        ("let k = 1..3\nif k + 1 != 2: die", "fractional-roll", "k + 1"),
        ("let k = 1..3\nrepeat k: die", "fractional-roll", "k"),
        ("let k = 1..3\nlog whole(k)", "fractional-roll", "k"),
        ("spawn bat health=50%", "unclear-percentage", "50%"),
        ("hurt 10% * round", "unclear-percentage", "10% * round"),
        ("hurt pick(10%, 5)", "unclear-percentage", "pick(10%, 5)"),
        ("let left = health\nif left < 50%: die", "unclear-percentage", "50%"),
    ],
)
def test_mistaken(script, code, guilty):
    assert mistakes(as_actor(script)) == [(code, guilty)]


@pytest.mark.parametrize(
    "script",
    [
        "if health < 50%: die",
        "if 50% >= parent.health: die",
        "health -= 50%",
        "health = 50%",
        "heal 50% radius 2",
    ],
)
def test_a_percentage_against_health_is_a_share(script):
    assert shares(steps_of(script)) == [HALF]


@pytest.mark.parametrize(
    "script", ["health *= 50%", "hurt 0.5", "hurt max_health * 50%", "if luck < 50%: die"]
)
def test_other_numbers_are_not(script):
    assert shares(steps_of(script)) == []


def test_a_share_is_followed_through_names():
    assert shares(steps_of("hurt low", "const low = 25%")) == [Global("low")]
    assert shares(steps_of("let low = 10%..20%\nhurt low")) == [Local("low")]
    assert shares(plan_of("action sting(k): tell bat: hurt k\nsting 5%").declarations["sting"]) == [
        Local("k")
    ]


def test_one_plus_a_percentage_of_something_is_a_factor():
    assert shares(steps_of("hurt power(4)", "func power(base) = base * (1 + 15% * round)")) == []
    assert shares(steps_of("hurt (1 - round * 5%) * 4")) == []


def test_a_parameter_cannot_be_a_share_in_one_call_and_points_in_another():
    assert mistakes("action sting(k): tell bat: hurt k\nsting 5%\nsting 5") == [("unclear-percentage", "5")]


def test_a_bad_argument_is_blamed_at_each_call_and_shows_its_use():
    script = """
        action rest(pause, loud=false): wait pause
        action outer(gap): rest gap loud=true
        outer 90deg
        outer 2s
        outer 45deg
    """
    problems = diagnostics_of(script)
    assert [underlined(problem.span) for problem in problems] == ["90deg", "45deg"]
    assert {underlined(problem.related[0][0]) for problem in problems} == {"pause"}


def test_a_mistake_in_an_action_is_told_once_however_often_it_is_called():
    assert mistakes("action rest(k): wait 90deg\nrest 1\nrest true") == [("wrong-unit", "90deg")]


def test_a_default_is_checked_even_with_no_call():
    assert mistakes("action rest(pause=90deg): wait pause") == [("wrong-unit", "90deg")]


def test_a_func_has_the_type_of_its_result_for_each_call():
    script = "func twice(k) = k + k\nwait twice(1s)\nwait twice(1deg)"
    assert mistakes(script) == [("wrong-unit", "twice(1deg)")]


def test_types_are_followed_through_recursion():
    fall = "func fall(k) = 0deg if k < 1 else fall(k - 1) + 1deg\n"
    assert mistakes(fall + "wait fall(3)") == [("wrong-unit", "fall(3)")]
    swap = "action swap(a, b):\n    wait a\n    swap b b=a\n"
    assert mistakes(swap + "swap 1s b=2s") == []
    assert mistakes(swap + "swap 1s b=2deg") == [("wrong-unit", "2deg")]
    assert mistakes("action wrap(k):\n    wait 1s\n    wrap [k]\nwrap 1") == []


def test_a_dice_parameter_takes_a_range_unrolled():
    body = ": spawn many bat at (1, 2)\nswarm 1..3"
    assert mistakes("action swarm(dice many)" + body) == []
    assert mistakes("action swarm(many)" + body) == [("fractional-roll", "1..3")]


def test_a_const_holds_its_dice():
    assert mistakes("const few = 1..3\nspawn few bat at (1, 2)") == []
    assert mistakes("const few = 1..3\nif few == 2: log 1") == [("fractional-roll", "few")]


def test_a_var_takes_its_unit_from_any_assignment():
    script = "var last = 0\nwave a: log sin(last)\nwave b: last = time"
    assert mistakes(script) == [("wrong-unit", "last")]


def test_two_kinds_may_give_one_var_name_different_types():
    script = "enemy imp:\n    var rage = false\n    does if rage: die\nspawn bat at (1, 2): rage += 1"
    assert mistakes(script) == []


def test_a_var_that_starts_as_nobody_holds_an_actor():
    script = "var boss = nobody\nboss = nearest(enemies, around=player)\nif boss: boss = nobody"
    assert mistakes(script) == []
    assert mistakes("enemy imp:\n    var prey = nobody\naction chase(prey=nobody): log 1") == []
    assert mistakes("nobody = player") != []


@pytest.mark.parametrize(
    "script", ["var boss = false\nboss = player", "let boss = player\nboss = false", "var boss = None"]
)
def test_other_ways_to_write_an_empty_handle_point_to_nobody(script):
    (problem,) = diagnostics_of(script)
    assert "`nobody`" in problem.hint
