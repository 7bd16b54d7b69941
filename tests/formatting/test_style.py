"""The style, rule by rule."""

import re
from pathlib import Path

import pytest

from foescript.dsl import ScriptError, formatting
from foescript.dsl.formatting import format_source

ROOT = Path(__file__).parents[2]


def assert_formats(written, formatted):
    assert format_source(written) == formatted
    assert format_source(formatted) == formatted


@pytest.mark.parametrize(
    ("written", "formatted"),
    [
        ("gold+=1+2*3", "gold += 1 + 2 * 3"),
        ("spawn  6 bat at( 1 ,2 ) ,then  circle r = 2", "spawn 6 bat at (1, 2), then circle r=2"),
        ("wait 1s .. 2s", "wait 1s..2s"),
        ("wait 1 .. .5", "wait 1...5"),
        ("let k=pick( a :2,b : 1 , )", "let k = pick(a: 2, b: 1,)"),
        ("let k = any( bats , where = it . x>=1 ) . y", "let k = any(bats, where=it.x >= 1).y"),
        ("if(a)and not(b) :die", "if (a) and not (b): die"),
        ("action hop ( far , dice high = - 1 ) : die", "action hop(far, dice high=-1): die"),
        ("func twice(k)=2*k", "func twice(k) = 2 * k"),
        ("on death gold=0", "on death gold = 0"),
        ("on damage cooldown = 1s : gold=0", "on damage cooldown=1s: gold = 0"),
        ('test  "a"  seeds = 2 :expect  always  x<1', 'test "a" seeds=2: expect always x < 1'),
        ("expect x near - 1 by(2)within 1s", "expect x near -1 by (2) within 1s"),
        # What depends on spacing.
        ("orbit - 2", "orbit -2"),
        ("grow radius-1", "grow radius - 1"),
        ("grow  radius  -1", "grow radius -1"),
        ("spawn 3 -lost bat", "spawn 3 - lost bat"),
        ("spawn f  (x)", "spawn f (x)"),
        ("spawn f( x )", "spawn f(x)"),
        ("spawn kinds  [ a ]", "spawn kinds [a]"),
        ("spawn kinds[ a ]", "spawn kinds[a]"),
        ("let k = 1- - -a", "let k = 1 - - -a"),
        ("let k=spawn  --1", "let k = spawn --1"),
        # What is the author's.
        ('log   "a  #b {1+  2} \\"  "', 'log "a  #b {1+  2} \\"  "'),
        ("let cafe\u0301=01.50", "let cafe\u0301 = 01.50"),
        ("#no   space", "#no   space"),
    ],
)
def test_spacing(written, formatted):
    assert_formats(written, f"{formatted}\n")


@pytest.mark.parametrize("unit", [" ", "  ", "\t", " " * 8])
def test_a_block_is_indented_by_four(unit):
    assert_formats(f"do:\n{unit}do:\n{unit * 2}a\n{unit}b\nc\n", "do:\n    do:\n        a\n    b\nc\n")


@pytest.mark.parametrize(
    ("written", "formatted"),
    [
        ("let k = [\n1,\n\n  # two\n      2,\n   ]\n", "let k = [\n    1,\n\n    # two\n    2,\n]\n"),
        ("let k = f([\n 1, g(\n 2),\n 3])\n", "let k = f([\n    1, g(\n        2),\n    3])\n"),
        ("let k = f(g(\n 1), h(\n 2))\n", "let k = f(g(\n    1), h(\n    2))\n"),
        ("spawn a,\nat b\nthen die\n", "spawn a,\n    at b\n    then die\n"),
        ("if (a\n or b):\n die\n", "if (a\n        or b):\n    die\n"),
    ],
)
def test_continued_lines(written, formatted):
    assert_formats(written, formatted)


def test_blank_lines():
    assert_formats("\n\na\n\n\n\ndo:\n\n b  \n \n\n c\n\n\n", "a\n\n\ndo:\n    b\n\n    c\n")
    assert_formats(" \n\n", "")


def test_a_comment_stays_in_its_block():
    assert_formats(
        "do:\n# first\n  do:\n    a\n    # inner\n  # outer\n# top\nb\n   # stray\nenemy c:\n # to do\n",
        "do:\n    # first\n    do:\n        a\n        # inner\n    # outer\n# top\nb\n# stray\n"
        "enemy c:\n    # to do\n",
    )


def test_comments_beside_code_share_a_column():
    long, huge = "w" * 35, "w" * 90
    assert_formats("a # one\n  # more\n# next\nb\n", f"{'a':32}# one\n{'':32}# more\n# next\nb\n")
    assert_formats(f"a#1\n{long} #2\n{huge} #3\n", f"{'a':40}#1\n{long:40}#2\n{huge}  #3\n")
    assert_formats("敵 # wide\n", f"敵{'':30}# wide\n")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_line_endings_and_the_byte_order_mark_stay(ending, mark):
    assert_formats(f"{mark}do:{ending} a\n b", f"{mark}do:{ending}    a{ending}    b{ending}")


def test_a_syntax_error_is_raised_with_its_place():
    with pytest.raises(ScriptError, match=r"never closed\n.*sky.foe:2:6"):
        format_source("die\nwait (1\n", "sky.foe")


def test_a_layout_that_changed_the_meaning_would_be_refused(monkeypatch):
    monkeypatch.setattr(formatting, "_wants_space", lambda *_: True)
    with pytest.raises(ScriptError, match=r"would change.*\n.*:2:1"):
        format_source("die\ngrow f(x)\n")


def test_the_output_stays_in_proportion_to_the_input():
    nested = "let k = " + "[\n" * 2000 + "]\n" * 2000
    assert len(format_source(nested)) < 40 * len(nested)
    lopsided = "w" * 10_000 + " # wide\n" + "a # narrow\n" * 2000
    assert len(format_source(lopsided)) < 4 * len(lopsided)


@pytest.mark.parametrize("folder", ["examples", "scripts"])
def test_the_projects_scripts_are_formatted(folder):
    texts = {path: path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.foe")}
    assert texts
    assert [path for path, text in texts.items() if format_source(text) != text] == [], "run `foe fmt`"


def test_the_manuals_example_is_what_the_formatter_does():
    page = (ROOT / "docs" / "formatting.md").read_text(encoding="utf-8")
    before, after = re.findall(r"^```foe\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert_formats(before, after)
