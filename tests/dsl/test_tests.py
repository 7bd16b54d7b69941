"""How `test` and `expect` compile."""

import pytest

from foescript.dsl import ScriptError, compile_file, plan
from foescript.dsl.words import MAX_SEEDS

from .support import mistakes, plan_of

TRUE, SECOND = plan.Flag(True), plan.Number(1, "s")
NEAR = (("expected", plan.Number(2)), ("value", plan.Number(1)))


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("expect true", plan.Expect(TRUE)),
        ("expect true within 1", plan.Expect(TRUE, SECOND)),
        ("expect always true", plan.Start((plan.Expect(TRUE, always=True),))),
        ("expect always (true) for 1s", plan.Cut(plan.Expect(TRUE, always=True), SECOND)),
        ("expect 1 near 2 by 0.01", plan.Expect(plan.BuiltinCall("near", NEAR))),
        (
            "expect 1 near 2 within 1s by 3",
            plan.Expect(plan.BuiltinCall("near", (("by", plan.Number(3)), *NEAR)), SECOND),
        ),
    ],
)
def test_each_form_of_expect(line, step):
    assert plan_of(f'test "a b": {line}').declarations["test a b"] == plan.Routine(
        "test a b", "test", (), (step,)
    )


def test_seeds_go_up_to_the_limit():
    test = plan_of(f'test "a" seeds={MAX_SEEDS}: wait 1s').declarations["test a"]
    assert test.arguments == (("seeds", plan.Number(MAX_SEEDS)),)


def test_the_words_of_tests_are_still_names():
    names = "var test = 1\nvar always = 1\nvar near = 1\nvar within = 1\naction press(k): log k\npress test\n"
    assert (
        mistakes(names + 'test "a":\n expect always near near always\n expect within > 0 within within') == []
    )


@pytest.mark.parametrize(
    ("script", "code", "place"),
    [
        ('test "a": win\ntest "a": lose', "duplicate-name", '"a"'),
        ('test "a {1}":\n    expect true', "not-literal", '"a {1}"'),
        ('test "":\n    expect true', "not-literal", '""'),
        ("test bats:\n    expect true", "syntax", "test"),
        ('test "a"\n    expect true', "missing-colon", ""),
        ('test "a" seeds=0: win', "bad-value", "0"),
        ('test "a" seeds=1.5: win', "bad-value", "1.5"),
        (f'test "a" seeds={MAX_SEEDS + 1}: win', "bad-value", str(MAX_SEEDS + 1)),
        ('test "a" seeds=1 + 1: win', "not-literal", "1 + 1"),
        ('wave w:\n    test "a": win', "misplaced", 'test "a"'),
        ('test "a": expect 3', "wrong-type", "3"),
        ('test "a": expect round = 3', "foreign-syntax", "="),
        ('test "a": expect health > 1', "no-actor", "health"),
        ('test "a": expect true by 1', "missing-argument", "by 1"),
        ('test "a": expect true for 1s', "missing-argument", "for 1s"),
        ('test "a": expect always true within 1s', "conflicting-arguments", "within 1s"),
        ('test "a": expect true within 9deg', "wrong-unit", "9deg"),
        ('test "a": expect time near 9deg', "wrong-unit", "9deg"),
        ('test "a": expect time near 1 by 9deg', "wrong-unit", "9deg"),
        ('test "a": expect player near 3', "wrong-type", "3"),
        ('test "a": expect 1 near 1 by -1', "bad-value", "-1"),
        ('test "a": expect player.health near 50%', "unclear-percentage", "50%"),
        ('test "a": hold fire then win', "never-ends", "hold fire"),
        ('test "a": press 3', "wrong-type", "3"),
        ('test "a": start deal 5', "start-cancelled", "start"),
        ("expect true", "only-in-tests", "expect"),
        ("wave w: spawn bat at (1, 1), then expect true", "only-in-tests", "expect"),
        ("enemy imp: on death aim at self", "only-in-tests", "aim"),
        ("status s: does hold fire", "only-in-tests", "hold"),
        ("stand at (1, 1)", "only-in-tests", "stand"),
        ("action a: tell bat: expect true\naction b: a\nwave w: b", "only-in-tests", "b"),
    ],
)
def test_a_mistake(script, code, place):
    assert mistakes(script) == [(code, place)]


def test_a_file_of_tests_imports_a_game_whose_statements_do_not_run(tmp_path):
    (tmp_path / "main.foe").write_text('enemy bat\nspawn bat at (1, 1)\ntest "theirs": win')
    tests = tmp_path / "tests.foe"
    tests.write_text('import "main.foe"\ntest "mine": expect count(bat) == 0\n')
    script = compile_file(tests)
    assert (script.main, script.for_tests) == ((), {"test mine", "test theirs"})
    tests.write_text(tests.read_text() + "wait 1s")
    with pytest.raises(ScriptError, match="an imported file only declares"):
        compile_file(tests)
