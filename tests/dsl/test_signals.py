"""Signals, inputs, and the names that a trigger gives its handler."""

import pytest

from foescript.dsl import plan
from foescript.dsl.controls import MAX_INPUTS

from .support import as_actor, diagnostics_of, mistakes, plan_of, steps_of, value_of

DASH = 'input dash = "shift", "pad_b"\n'


def handlers_of(lines, declarations=""):
    return plan_of(f"player hero:\n    {lines}\n{declarations}").declarations["hero"].handlers


def test_a_signal_is_sent_heard_and_waited_for():
    go = plan.Signal("go")
    sent, waited, _ = steps_of("signal go to bat value=2\nwait for go for 3s\nlog value")
    assert sent == plan.Command(
        "signal", (("signal", go), ("to", plan.Global("bat")), ("value", plan.Number(2)))
    )
    assert waited == plan.Cut(plan.WaitFor("go"), plan.Number(3, "s"))
    (handler,) = handlers_of("on go cooldown=1s: log value", "signal go value=1")
    assert (handler.trigger, dict(handler.arguments)["signal"]) == ("signal", go)


def test_a_timed_wait_can_still_be_cut():
    assert steps_of("wait 5s for 2s")[0].step.verb == "wait"


def test_a_handler_may_begin_with_a_signal():
    (handler,) = handlers_of("on death signal gone")
    assert handler.body == (plan.Command("signal", (("signal", plan.Signal("gone")),)),)


def test_the_order_of_different_signals_changes_nothing():
    one, other = "on pause: log 1", "on resume: log 2"
    assert handlers_of(f"{one}\n    {other}") == handlers_of(f"{other}\n    {one}")


@pytest.mark.parametrize(
    "script",
    [
        "wait for a\nwait value\nwait for b\nlog value.x\nsignal a value=1s\nsignal b value=(1, 2)",
        "wait for a\nif true: wait for b\nwait value\nsignal a value=1s\nsignal b value=(1, 2)",
        "wait for pause",
        "wait for over\nsignal over",
        "var value = 1\nwait for go\nvalue += 1\nsignal go",
    ],
)
def test_what_a_script_may_do(script):
    assert mistakes(script) == []


@pytest.mark.parametrize(
    ("script", "code", "place"),
    [
        ("wait for go\nwait value\nsignal go value=(1, 2)", "wrong-type", "value"),
        (
            "action tell_all(a): signal go value=a\nwait for go\nwait value\ntell_all 1deg",
            "wrong-unit",
            "value",
        ),
        ("enemy imp:\n    on go: wait value\nsignal go value=player", "wrong-type", "value"),
        ('signal go value=1\nsignal go value="a"', "wrong-type", '"a"'),
        ("wait for go\nlog value\nsignal go", "unknown-name", "value"),
        ("wait for a\nwait for b\nlog value\nsignal a value=1\nsignal b", "unknown-name", "value"),
        ("do: wait for go\nlog value\nsignal go value=1", "unknown-name", "value"),
        ("let value = 1\nwait for go\nsignal go", "duplicate-name", "go"),
        ("wait for go\nlog value", "unknown-signal", "go"),
        ("wait for go\nsignal go value=1 +", "syntax", "+"),
        ("wait for 3s", "wrong-type", "3s"),
        ("signal death", "reserved-name", "death"),
        ('signal "go"\nwait for go', "wrong-type", '"go"'),
        ("wait 1s\nfinally: wait for pause", "finally-waits", "wait"),
        ("enemy imp:\n    on signal go: log 1\nsignal go", "unknown-trigger", "signal"),
        ('input dash = "shfit"', "unknown-control", '"shfit"'),
        ("input dash = shift", "not-literal", "shift"),
        ('input dash = "e", "e"', "repeated-argument", '"e"'),
        ('enemy imp:\n    input dash = "e"', "misplaced", 'input dash = "e"'),
        (DASH + "enemy imp:\n    on press dash: log 1", "misplaced", "press"),
        (DASH + "player hero:\n    on press dsah: log 1", "unknown-name", "dsah"),
        (DASH + "const b = dash\nplayer hero:\n    on press b: log 1", "wrong-type", "b"),
        (DASH + "player hero:\n    on press dash: log held_for", "unknown-name", "held_for"),
        (DASH + "player hero:\n    on release dash: turn by held_for", "wrong-unit", "held_for"),
        ("player hero:\n    on press: log 1", "missing-argument", "on press"),
        ('player hero:\n    on press "e": log 1', "syntax", '"e"'),
        ("enemy imp:\n    on death: log amount", "unknown-name", "amount"),
    ],
)
def test_a_mistake(script, code, place):
    assert mistakes(script) == [(code, place)]


@pytest.mark.parametrize(
    ("script", "hint"),
    [
        ("enemy imp:\n    on enragd: log 1\nsignal enraged", "`enraged`"),
        ("enemy imp:\n    on damge: log 1", "`damage`"),
        ("const gap = 1s\nwait for gap", "`wait gap`"),
        (DASH + "player hero:\n    on dash: log 1", "`on press dash:`"),
        (DASH + "wait until dash", "`held(dash)`"),
        (DASH + "if dash: log 1", "`held(dash)`"),
    ],
)
def test_a_hint(script, hint):
    (problem,) = diagnostics_of(script)
    assert hint in problem.hint


def test_an_input_is_a_global_and_the_undeclared_fire_a_choice():
    assert plan_of(DASH).declarations["dash"] == plan.Input("dash", ("shift", "pad_b"))
    press, release = handlers_of("on press dash log 1\n    on release fire: log held_for", DASH)
    assert (press.trigger, press.arguments) == ("press", (("button", plan.Global("dash")),))
    assert (release.trigger, release.arguments) == ("release", (("button", plan.Choice("button", "fire")),))


def test_declaring_fire_leaves_the_verb_alone():
    assert value_of("held(fire)", 'input fire = "z"').arguments == (("button", plan.Global("fire")),)
    assert mistakes(as_actor("fire pellet") + '\ninput fire = "z"') == []


def test_the_limit_on_inputs_counts_fire():
    def inputs(count):
        return "".join(f'input b{number} = "e"\n' for number in range(count))

    assert mistakes(inputs(MAX_INPUTS - 1) + 'input fire = "z"') == []
    assert mistakes(inputs(MAX_INPUTS)) == [("too-large", f"b{MAX_INPUTS - 1}")]


@pytest.mark.parametrize("trigger", ["damage", "first_damage", "near_death"])
def test_a_hit_gives_its_amount_unless_the_script_has_its_own(trigger):
    for declarations, amount in (("", plan.Local("amount")), ("var amount = 1", plan.Global("amount"))):
        (handler,) = handlers_of(f"on {trigger}: log amount", declarations)
        assert handler.body[0].arguments == (("message", amount),)
