"""What each name means, and where it reaches."""

import pytest

from foescript.dsl.plan import Builtin, Choice, Cut, Global, Group, KindVar, Local, Member, Number, walk
from foescript.dsl.resolve.namespace import MAX_SUGGESTIONS

from .support import as_actor, diagnostics_of, mistakes, plan_of, steps_of, value_of


def test_only_what_is_used_of_the_library_is_in_the_plan():
    plan = plan_of("player pilot\nenemy imp:\n    on damage haste")
    assert [key for key in plan.declarations if key.startswith("std.")] == ["std.haste"]
    assert list(plan.declarations) == sorted(plan.declarations)


def test_a_script_with_no_player_gets_the_ship_and_its_gun():
    plan = plan_of("")
    assert plan.players == ("std.ship",)
    assert "std.shipShot" in plan.declarations


def test_the_players_are_those_that_nothing_extends():
    assert plan_of("player base\nplayer b extends base\nplayer a extends ship").players == ("a", "b")


def test_a_script_shadows_the_library_without_disturbing_it():
    plan = plan_of("const shipShot = 1\nconst cyan = 2\naction fire: log 1\nplayer ship extends ship")
    assert plan.declarations["ship"].parent == "std.ship"
    assert plan.declarations["std.ship"] == plan_of("").declarations["std.ship"]


def test_a_script_shadows_builtins_and_stats_and_self_still_reaches_the_stat():
    assert value_of("size") == value_of("self.size") == Member(None, "size")
    assert value_of("size", "const size = 2") == Global("size")
    assert value_of("self.size", "const size = 2") == Member(None, "size")
    assert value_of("round") == Builtin("round")
    assert value_of("round", "var round = 2") == Global("round")


def test_a_value_does_not_shadow_a_verb_or_a_function():
    assert mistakes("const count = 2\nvar charge = 0\n" + as_actor("log count(bat) + count\ncharge")) == []


def test_a_choice_beats_a_kind_only_where_its_family_is_wanted():
    script = "bullet orb\nenemy imp:\n    shape = orb\n    does if orb == shape: fire orb"
    imp = plan_of(script).declarations["imp"]
    assert imp.stats == (("shape", Choice("shape", "orb")),)
    assert imp.does[0].condition.left == Choice("shape", "orb")
    assert imp.does[0].then[0].arguments == (("kind", Global("orb")),)


def test_a_const_beats_a_choice():
    imp = plan_of("const red = blue\nenemy imp:\n    color = red").declarations["imp"]
    assert imp.stats == (("color", Global("red")),)


def test_a_spawn_sorts_its_arguments_from_stats_and_vars():
    (spawn,) = steps_of("spawn 2 bat rage=i heading=90 every 1s as pair")
    assert [name for name, _ in spawn.arguments] == ["count", "every", "kind"]
    assert spawn.stats == (("heading", Number(90, "deg")),)
    assert spawn.vars == (("rage", Local("i")),)
    assert spawn.group == "pair"


def test_a_child_may_set_its_parents_var():
    assert plan_of("enemy imp extends bat:\n    rage = 2").declarations["imp"].vars == (("rage", Number(2)),)


def test_an_action_may_use_any_kinds_var():
    (step,) = plan_of("action calm: rage = 0").declarations["calm"].body
    assert step.target == KindVar(None, "rage")


def test_a_group_is_in_scope_before_its_spawn():
    first, _ = steps_of("log count(squad)\nif true: spawn bat as squad")
    assert Group("squad") in walk(first)


def test_for_cuts_a_command_but_is_a_statuss_own_argument():
    cut, status = steps_of("chase for 2s\nhaste for 2s")
    assert isinstance(cut, Cut)
    assert status.arguments == (("for", cut.duration),)


def test_a_cycle_through_a_func_shows_each_link():
    (problem,) = diagnostics_of("const a = twice(1)\nfunc twice(k) = k * a")
    assert (problem.code, problem.span.line, problem.related[0][0].line) == ("cycle", 1, 2)


@pytest.mark.parametrize(
    "script",
    [
        "spawn 2 bat at (i, n): spawn 3 orc at (i, n) health=health",
        "let k = 1\nspawn bat at (1, 2): wait k",
        "let queen = spawn bat at (1, 2)\nqueen.rage += 1\nqueen.speed = 2\ntell queen: rage = 0",
        "if true:\n    let k = 1\nlet k = 2",
        "for steps in [1, 2]: log steps",
        "lives -= 1",
        "enemy imp:\n    on hit: tell other: haste",
        "enemy imp:\n    var base = 3 + round + index\n    speed = base\n    size = max_health / 2",
        "func fall(k) = 1 if k < 1 else k * fall(k - 1)\nconst big = fall(5)",
        "action spiral(k):\n    if k > 0: spiral k - 1",
        "action down(k):\n    while k > 0: k -= 1",
        "status hot targets=opponents:\n    does every 1s: hurt 1",
        "event raid chance=50% luck=1 after 100s: log 1",
    ],
)
def test_sound(script):
    assert mistakes(script) == []


@pytest.mark.parametrize(
    ("script", "code", "guilty"),
    [
        ("spawn bat at (i, 2)", "unknown-name", "i"),
        ("spawn 2 bat at (1, 2) over i", "unknown-name", "i"),
        ("if true:\n    let k = 1\nlog k", "unknown-name", "k"),
        ("let k = 1\nwave late: log k", "unknown-name", "k"),
        ("spawn bat at (1, 2) as squad\nwave late: log count(squad)", "unknown-name", "squad"),
        ("let queen = spawn bat at (1, 2): log queen", "unknown-name", "queen"),
        ("enemy imp:\n    on damage: log other", "unknown-name", "other"),
        ("spawn orc at (1, 2): rage = 1", "unknown-name", "rage"),
        ("spawn orc at (1, 2) rage=1", "unknown-argument", "rage"),
        ("spawn orc at (1, 2) index=1", "unknown-argument", "index"),
        ("let k = 1\nif true: let k = 2", "duplicate-name", "k"),
        ("action a(k, k): log k", "duplicate-name", "k"),
        ("var rage = 1", "duplicate-name", "rage"),
        ("enemy imp:\n    speed = 1\n    speed = 2", "duplicate-name", "speed"),
        ("enemy imp:\n    does die\n    does vanish", "duplicate-name", "does"),
        ("arena: lives = 1\narena: lives = 2", "duplicate-name", "arena"),
        ("let k = 1\nspawn bat at (1, 2): k = 2", "read-only", "k"),
        ("let k = 1\ntell bat: k += 2", "read-only", "k"),
        ("spawn 2 bat at (1, 2): i = 2", "read-only", "i"),
        ("param k = 1\nk = 2", "read-only", "k"),
        ("round = 2", "read-only", "round"),
        ("player.lifespan = 2s", "read-only", "player.lifespan"),
        ("enemy imp:\n    age = 2s", "read-only", "age"),
        ("status hot:\n    health -= 1", "read-only", "health"),
        ("enemy a extends b\nenemy b extends a", "cycle", "a"),
        ("var a = b\nvar b = a", "cycle", "b"),
        ("enemy imp:\n    health = max_health / 2", "cycle", "max_health"),
        ("enemy a:\n    size = speed\nenemy b extends a:\n    speed = size", "cycle", "speed"),
        ("func big() = size * 2\nenemy imp:\n    size = big()", "cycle", "big()"),
        ("var gold = 0\nconst a = gold", "not-fixed", "gold"),
        ("func now() = time\nconst a = now()", "not-fixed", "now"),
        ("const a = 1..2\nparam b = a", "not-fixed", "a"),
        ("status hot:\n    speed *= 1..2", "not-fixed", "1..2"),
        ("arena:\n    lives = round", "not-fixed", "round"),
    ],
)
def test_mistaken(script, code, guilty):
    assert mistakes(script) == [(code, guilty)]


@pytest.mark.parametrize(
    ("line", "code", "guilty"),
    [
        ("fire pellet toward player heading=90", "conflicting-arguments", "heading=90"),
        ("fire 2 pellet every 1s over 2s", "conflicting-arguments", "over 2s"),
        ("fire pellet over 2s", "missing-argument", "over 2s"),
        ("fire pellet spread=30", "missing-argument", "spread=30"),
        ("move", "missing-argument", "move"),
        ("move to (1, 2) by (1, 2)", "conflicting-arguments", "by (1, 2)"),
        ("move to (1, 2) ease=smooth", "missing-argument", "ease=smooth"),
        ("turn over 1s", "missing-argument", "turn"),
        ("turn by 1 toward player", "conflicting-arguments", "toward player"),
        ("hurt 1 targets=allies", "missing-argument", "targets=allies"),
        ("haste targets=allies", "missing-argument", "targets=allies"),
        ("wait -1s", "bad-value", "-1s"),
        ("every 0s: die", "bad-value", "0s"),
        ("wait 3..1", "bad-value", "3..1"),
        ("let gap = 3..1s", "bad-value", "3..1s"),
        ("drop gem chance=50", "bad-value", "50"),
    ],
)
def test_arguments_that_do_not_go_together(line, code, guilty):
    assert mistakes(as_actor(line)) == [(code, guilty)]


def test_only_the_first_mistakes_are_compared_with_every_name():
    script = "const pace = 1\n" + "".join(f"const c{k} = pase\n" for k in range(MAX_SUGGESTIONS + 1))
    suggested = [each.hint == "did you mean `pace`?" for each in diagnostics_of(script)]
    assert suggested == [True] * MAX_SUGGESTIONS + [False]
