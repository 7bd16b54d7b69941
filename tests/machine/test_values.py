"""Numbers, points, lists, text and variables."""

import math
import random

import pytest
from games import logs, near, numbers


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("-(2 + 3)", "-5"),
        ("7 mod 3", "1"),
        ("-1 mod 3", "2"),
        ("25% * 8", "2"),
        ("250ms + 30f + 1min", "60.75"),
        ("inf > 1000000", "true"),
        ("1 < 2 and not 2 < 1", "true"),
        ("1 >= 2 or 2 != 2", "false"),
        ("3 if 1 == 2 else 4", "4"),
        ("min(3, 1, 2) + max(3, 7, 2)", "8"),
        ("clamp(12, 0, 10) + clamp(-1, 0, 10)", "10"),
        ("[floor(-1.5), ceil(-1.5), ceil(-0.5), abs(-2)]", "[-2, -1, 0, 2]"),
        ("[round(2.5), round(-2.5), round(2.4)]", "[3, -2, 2]"),
        ("sqrt(81) + pow(2, 10)", "1033"),
        ("[sin(90), cos(90), sin(180), cos(180deg)]", "[1, 0, 0, -1]"),
        ("[direction(0), direction(90), direction(270)]", "[(0, 1), (1, 0), (-1, 0)]"),
        ("bearing((1, 1), (0, 1))", "270"),
        ("distance((1, 1), (4, 5))", "5"),
        ("(1, 2) + (3, 4) * 2", "(7, 10)"),
        ("-(2, 4) / 2", "(-1, -2)"),
        ("(3, 4).x * (3, 4).y", "12"),
        ("(1, 2) == (1, 2)", "true"),
        ("[10, 20, 30][1] + len([1, 2, 3])", "23"),
        ("[10, 20, 30][1.9]", "20"),
        ("rgb(255, 0, 300) == rgb(255, -5, 255)", "true"),
        ('"{1 + 1} and {1 / 4}"', "2 and 0.25"),
        ("0.1 + 0.2", "0.3"),
    ],
)
def test_an_expression_has_its_arithmetic_value(expression, text):
    assert logs(f"log {expression}") == [text]


def test_a_param_is_set_from_outside():
    assert logs("param base = 4\nconst double = base * 2\nlog double", params={"base": 10}) == ["20"]


def test_a_text_keeps_the_values_it_was_made_with():
    assert logs("""
        let gold = 1
        let note = "gold {gold}"
        gold = 2
        log "{note}, then {gold}"
    """) == ["gold 1, then 2"]


def test_a_scripts_name_shadows_a_stat_and_self_still_reaches_it():
    script = """
        const size = 7
        enemy bat:
            does log "{size} {self.size}"
        spawn bat at (9, 5) size=2
    """
    assert logs(script, 0) == ["7 2"]


def errors(cases):
    """How far each expression is from the value that Python gives, in units of 1e-12."""
    return numbers("\n".join(f"log ({text} - ({value:.20f})) * 1000000000000" for text, value in cases))


def test_sine_and_cosine_agree_with_the_maths_library():
    dice = random.Random(1)
    angles = [round(dice.uniform(-800, 800), 4) for _ in range(40)] + [45, 135, -45]
    cases = [(f"{f.__name__}({a})", f(math.radians(a))) for a in angles for f in (math.sin, math.cos)]
    assert errors(cases) == near([0] * len(cases), 0.01)


def test_bearing_agrees_with_the_maths_library():
    dice = random.Random(2)
    steps = [(dice.randint(-99, 99), dice.randint(-99, 99)) for _ in range(60)] + [(1, 1), (0, -1), (-2, 2)]
    cases = [(f"bearing((0, 0), {step})", math.degrees(math.atan2(*step)) % 360) for step in steps]
    assert errors(cases) == near([0] * len(cases), 1)


def test_pow_agrees_with_the_maths_library():
    dice = random.Random(3)
    pairs = [(round(dice.uniform(0.3, 4), 3), round(dice.uniform(-3, 3), 3)) for _ in range(40)]
    cases = [(f"pow{pair}", math.pow(*pair)) for pair in [*pairs, (-2, 3), (5, 0), (0, 2)]]
    assert errors(cases) == near([0] * len(cases), 1)
