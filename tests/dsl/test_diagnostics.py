"""What a person sees when a script is wrong."""

import re
from pathlib import Path

import pytest

from foescript import dsl
from foescript.dsl import Diagnostic, ScriptError, compile_source
from foescript.dsl.codes import CODES
from foescript.dsl.source import NOWHERE, Source, Span
from foescript.dsl.warnings.codes import WARNINGS
from foescript.tools.reference import DOCS, diagnose, pages

from .support import diagnostics_of, mistakes

ALL_CODES = CODES | {code.name: code for code in WARNINGS}
# Each is `## what the writer did`, and then a script.
SLIPS = dict(
    re.findall(
        r"^## (.*)\n((?:(?!## ).*\n)*)", (Path(__file__).parent / "slips.txt").read_text("utf-8"), re.M
    )
)


@pytest.mark.parametrize("code", ALL_CODES.values(), ids=ALL_CODES)
def test_each_codes_example(code):
    (problem,) = diagnose(code.wrong)
    assert problem.code == code.name
    assert problem.severity == ("warning" if code in WARNINGS else "error")
    assert problem.hint
    assert diagnose(code.right) == ()


def test_each_code_is_in_the_catalogue():
    source = "".join(path.read_text("utf-8") for path in Path(dsl.__file__).parent.rglob("*.py"))
    words = set(re.findall(r'"([a-z]+-[a-z]+[0-9]?)"', source))
    assert words - {"latin-1", "site-packages"} <= ALL_CODES.keys()


def test_the_generated_pages_are_current():
    for name, text in pages().items():
        assert (DOCS / name).read_text("utf-8") == text, "run `python -m foescript.tools.reference`"


@pytest.mark.parametrize("name", SLIPS)
def test_a_newcomers_slip(name, snapshot):
    problems = diagnostics_of(SLIPS[name])
    assert problems
    assert str(ScriptError(problems)) == snapshot


def test_every_mistake_is_found_in_one_pass_and_in_order():
    script = """
        enemy imp
            helth = 3
            on tick every 2s
                fire pelet
        spawn imp at (1, 2
        wait 90deg
        repeat 3 3 +:
            wait 1s 2s
        circle r=2
    """
    assert [code for code, _ in mistakes(script)] == [
        *("missing-colon", "unknown-stat", "missing-colon", "unknown-kind", "unclosed-bracket"),
        *("wrong-unit", "syntax", "extra-argument", "no-actor"),
    ]


@pytest.mark.parametrize(
    "script",
    [
        "const gap = 1 +\nwait gap\nwait gap * 2",
        "let gap = nope\nwait gap + 1s",
        "gap = 2\nwait gap",
        "action dive(y,,):\n    move to (1, y)\nspawn bat at (1, 2): dive 3",
        "enemy imp extends nope:\n    fury = 1\nspawn imp",
        "spawn 3 bat at (1, 2) as squad $:\n    move to (i, 2)\nlog count(squad)",
        "spawn nope\n",
        "wiat 1s *",
        "start opening",
        "log hello world",
        "spawn bat x=3 y=4",
        "spawn bat at (3, 4) and chase",
        "spawn bat at (3, 4), then hurt player 3",
        "spawn 3 bat if round > 1 else orc at (1, 2)",
        "if 1 +:\n    log 1\nelse:\n    log 2",
        "start wait 1s\nwiat 2s",
        "wait 1s\n    wait 2s\n    wait 3s\nwait 4s",
    ],
)
def test_one_mistake_gives_one_message(script):
    assert len(mistakes(script)) == 1


def test_the_layout_of_a_message():
    with pytest.raises(ScriptError) as caught:
        compile_source("enemy greenChopper:\n    health = 10\n\nspawn 6 greenChoper at (19, 7.5)", "sky.foe")
    assert str(caught.value).split("\n") == [
        "error[unknown-kind]: there is no enemy called `greenChoper`",
        "  --> sky.foe:4:9",
        "   |",
        " 4 | spawn 6 greenChoper at (19, 7.5)",
        "   |         ^^^^^^^^^^^ did you mean `greenChopper`?",
    ]


def render(line, column, end_column, **parts):
    return Diagnostic(
        "code", "message", Span(Source("a.foe", line), 1, column, 1, end_column), **parts
    ).render()


def test_the_underline_allows_for_tabs_and_wide_letters():
    assert render("\t敵 bad", 4, 7).split("\n")[-2:] == [" 1 |     敵 bad", "   |        ^^^"]


def test_a_long_line_is_shown_around_the_mistake():
    *_, quote, underline = render("a" * 5000 + "X" + "b" * 5000, 5001, 5002).split("\n")
    assert len(quote) < 200
    assert quote.index("X") == underline.index("^")


def test_a_script_cannot_command_the_terminal():
    text = render("\x1b[2J \u202e", 1, 2, hint="\x07", notes=("\x1b]0;",))
    assert text.replace("\n", "").isprintable()
    assert "\\x1b[2J" in text


def test_notes_and_a_place_with_no_text():
    problem = Diagnostic("code", "message", NOWHERE, "hint", notes=("at 2s",))
    assert problem.render().split("\n")[2:] == ["   = hint", "   = at 2s"]
    assert "\x1b[" in problem.render(color=True)


def test_a_mistake_that_shows_in_the_library_is_laid_once_to_the_line_that_leads_there():
    with pytest.raises(ScriptError) as caught:
        compile_source("enemy guard\nspawn guard at (1, 1), then walk to (3, 3)")
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.line, found.span.column) == ("no-board", 2, 29)
    assert found.related[0][0].source.name.endswith("prelude.foe")
