"""A cell gives the value that a script would, or a message with its place."""

import pytest

from foescript.dsl import compile_source

from .support import plan_with, problems_with

SCRIPT = """
const boost = 2
enemy base:
    var title = "x"
    var flies = false
    var gold_drop = 0
"""


def one_cell(header, cell, other="", delimiter=","):
    rows = (["name", header, "luck"], ["bat", '"' + cell.replace('"', '""') + '"', f'"{other}"'])
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize(
    ("header", "cell", "line"),
    [
        ("health", " 10 ", "health = 10"),
        ("health", "+10", "health = 10"),
        ("health", "1.5E+03", "health = 1500"),
        ("health", "1,200,000", "health = 1200000"),
        ("health", "1.200,5", "health = 1200.5"),
        ("health", "1\u202f200", "health = 1200"),
        ("health", "1'200", "health = 1200"),
        ("health", "0,125", "health = 0.125"),
        ("health", "\uff11\uff10\uff5e\uff11\uff15", "health = 10..15"),
        ("health", "∞", "health = inf"),
        *(
            ("health", cell, "health = 10..15")
            for cell in (
                "10-15",
                "10..15",
                "10 - 15",
                "10\u201315",
                "10 to 15",
                "10…15",
                "'10-15",
                '="10-15"',
            )
        ),
        ("speed", "1,5-2,5", "speed = 1.5..2.5"),
        ("heading", "\u221290°", "heading = -90deg"),
        ("heading", "-10--5", "heading = -10..-5"),
        ("Damage Taken", "25%", "damage_taken = 25%"),
        ("DAMAGE_TAKEN", "12,5\u00a0%", "damage_taken = 12.5%"),
        ("damageTaken", "10-15%", "damage_taken = 10%..15%"),
        ("Opacity %", "50", "opacity = 50%"),
        ("lifespan", "2 sec", "lifespan = 2s"),
        ("lifespan", "500ms-2s", "lifespan = 0.5s..2s"),
        ("Lifespan (ms)", "500", "lifespan = 0.5s"),
        ("Lifespan (ms)", "2s", "lifespan = 2s"),
        *(("solid", cell, "solid = true") for cell in ("TRUE", "true", "Yes", "WAHR", "1", "x")),
        *(("solid", cell, "solid = false") for cell in ("FALSE", "no", "0")),
        ("color", "Red", "color = red"),
        ("color", "#FF8800", "color = rgb(255, 136, 0)"),
        ("shape", "STAR", "shape = star"),
        ("position", "(9, 5)", "position = (9, 5)"),
        ("about", 'A "bat",\n{big} \\ #1', r'about = "A \"bat\", \{big\} \\ #1"'),
        ("about", "10-15", 'about = "10-15"'),
        ("health", "(7..9) * boost", "health = (7..9) * boost"),
        ("health", "pick(1, 5)", "health = pick(1, 5)"),
        ("Gold Drop", "3", "var gold_drop = 3"),
        ("title", "The bat", 'var title = "The bat"'),
        ("flies", "1", "var flies = true"),
        ("var wing span", "2", "var wingSpan = 2"),
        *(("health", cell, "") for cell in ("", " ", "-", "\u2013", "\u2014")),
        *(
            (header, "28 / 25", "")
            for header in (
                "Notes",
                "speed notes",
                "# HP",
                "Description",
                "index",
                "Tier",
                "Image",
                "Stage",
                "Side",
                "Race",
                "Price",
                "Blast radius",
                "",
            )
        ),
    ],
)
def test_a_cell_is_a_line_of_script(header, cell, line):
    assert plan_with(one_cell(header, cell), SCRIPT) == compile_source(f"{SCRIPT}enemy bat:\n    {line}")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *(
            (cell, "not one value")
            for cell in (
                *(
                    "28 / 25 / 26",
                    "1/2",
                    "10+5",
                    "10-15-20",
                    "(5)",
                    "5m",
                    "$5",
                    "10 or 12",
                    "1,2,3",
                    "N/A",
                    "NaN",
                ),
                *("very high", "?", "5 # was 6", "boost # x", "boost then die", "2025-03", "1 2", "(boost"),
            )
        ),
        *((cell, "time of day") for cell in ("9:20", "09:20:00", "9:20 AM")),
        *((cell, "is a date") for cell in ("15-Oct", "Oct-15", "10/15/2025", "2025-10-15", "15.10.2025")),
        ("15-10", "high to low"),
        ("(10-15) * boost", "range or a subtraction"),
        ("#DIV/0!", "formula failed"),
        ("=B2*2", "without its result"),
        ("1" * 31, "at most 30 digits"),
    ],
)
def test_an_unclear_cell_is_never_guessed(cell, cause):
    (problem,) = problems_with(one_cell("health", cell), SCRIPT)
    assert cause in problem.message
    assert str(problem.span) == "enemies.csv, row 2, column B (health)"


@pytest.mark.parametrize(
    ("delimiter", "other", "cell", "value"),
    [
        (",", "", "1.200", "1.2"),
        (",", "", "1,200", None),
        (",", "2.5", "1,200", "1200"),
        (",", "2,5", "1.200", "1200"),
        (";", "", "1.200", None),
        (";", "", "1,200", None),
        (";", "2,5", "1,200", "1.2"),
        (";", "2,5", "1.200-1.500", "1200..1500"),
        (";", "2.5", "1.200", "1.2"),
        ("\t", "", "1.200", None),
        ("\t", "1.5-2,5", "1,200", None),
    ],
)
def test_a_mark_before_three_digits_follows_the_other_numbers(delimiter, other, cell, value):
    sheet = one_cell("health", cell, other, delimiter)
    if value:
        expected = compile_source(f"enemy bat: health = {value}").declarations["bat"].stats[0]
        assert plan_with(sheet).declarations["bat"].stats[0] == expected
    else:
        (problem,) = problems_with(sheet)
        assert problem.hint == f"write `1200` or `{cell}0`"


def test_a_decimal_comma_in_a_formula_is_not_taken_for_two_values():
    (problem,) = problems_with("name;health;speed\nbat;max(1,5, 2);2,5")
    assert problem.hint == "write `1.5` or `1, 5`"


@pytest.mark.parametrize(
    ("header", "cell", "code", "guilty"),
    [
        ("health", "2s", "wrong-unit", "2s"),
        ("health", "max(2, bost)", "unknown-name", "bost"),
        ("color", "gren", "unknown-name", "gren"),
        ("sprite", "bat.png", "bad-asset", "bat.png"),
        ("extends", "bse", "unknown-kind", "bse"),
        ("age", "2", "read-only", "2"),
    ],
)
def test_the_checker_points_into_the_cell(header, cell, code, guilty):
    (problem,) = problems_with(one_cell(header, cell), SCRIPT)
    span = problem.span
    assert (problem.code, str(span)) == (code, f"enemies.csv, row 2, column B ({header})")
    assert span.source.text.split("\n")[1][span.column - 1 : span.end_column - 1] == guilty


@pytest.mark.parametrize("row", ["bat,{}", "a{},x"], ids=["text", "name"])
def test_an_endless_cell_is_refused_and_not_dropped(row):
    (problem,) = problems_with("name,about\n" + row.format("\u0301\u0323" * 60_000))
    assert str(problem.span).startswith("enemies.csv, row 2")
