"""No text gives anything but a Plan or diagnostics, and each limit holds just under and just over."""

import cProfile
import random
import re
from pathlib import Path

import pytest

from foescript.dsl import ScriptError, compile_source
from foescript.dsl.accents import MAX_COMPOSED
from foescript.dsl.checks.cycles import MAX_CHAIN
from foescript.dsl.codes import CODES
from foescript.dsl.resolve.context import MAX_DEPTH
from foescript.dsl.source import Source
from foescript.dsl.syntax.builder import MAX_PARAMETERS
from foescript.dsl.syntax.outline import read_outline
from foescript.dsl.syntax.tokens import MOST_SLIPS

from .support import mistakes

pytestmark = pytest.mark.usefixtures("capped")

HERE = Path(__file__).parent
TOUR = (HERE / "tour.foe").read_text(encoding="utf-8")
PIECES = re.findall(r"\w+|\n *|.", TOUR)
SPARE = [
    *PIECES,
    *re.findall(r"\w+|\S", (HERE / "slips.txt").read_text(encoding="utf-8")),
    *"\t\0\\\u00a0\u201c\ud800",
]


def mutated(dice):
    pieces = list(PIECES)
    for _ in range(dice.choice([1, 1, 2, 20])):
        at = dice.randrange(len(pieces))
        pieces[at : at + dice.choice([0, 1, 1, 3])] = dice.choices(SPARE, k=dice.choice([0, 1, 1, 2]))
    return "".join(pieces)


def shuffled_lines(dice):
    lines = TOUR.split("\n")
    for _ in range(3):
        lines.insert(dice.randrange(len(lines)), " " * dice.choice([0, 4, 8]) + dice.choice(lines).strip())
        del lines[dice.randrange(len(lines))]
    return "\n".join(lines)


def soup(dice):
    return " ".join(dice.choices(SPARE, k=40))


def swapped_words(dice):
    """Keeps the syntax, so as to reach the later passes."""
    values = ["self", "enemies", "(1, 2)", "[]", '"t"', "true", "50%", "90deg", "1..3", "wobble(1s)", "inf"]
    words = [at for at, piece in enumerate(PIECES) if piece.isalnum()]
    pieces = list(PIECES)
    pieces[dice.choice(words)] = dice.choice([dice.choice(values), PIECES[dice.choice(words)]])
    return "".join(pieces)


def compile_anything(text):
    try:
        plan = compile_source(text)
    except ScriptError as error:
        for problem in error.diagnostics:
            assert problem.code in CODES
            assert problem.hint
            assert 1 <= problem.span.line <= text.count("\n") + 1
            assert problem.span.column >= 1
        assert str(error).replace("\n", "").replace("\u00a0", " ").isprintable()
    else:
        assert str(compile_source(str(plan))) == str(plan)


@pytest.mark.parametrize("make", [mutated, shuffled_lines, soup, swapped_words])
def test_garbage_never_crashes(make):
    for seed in range(200):
        compile_anything(make(random.Random(seed)))


def nested_blocks(depth):
    return "".join(" " * level + "do:\n" for level in range(depth - 1)) + " " * depth + "return"


def long_sum(depth):
    return "log " + " + ".join(["1"] * (depth - 1))


def else_ifs(depth):
    return "if true: return\n" + "else if true: return\n" * (depth - 2)


def newborns(depth):
    return "spawn bat at (1, 2)" + " then spawn bat" * (depth - 2) + " then die"


@pytest.mark.parametrize("make", [nested_blocks, long_sum, else_ifs, newborns])
def test_the_limit_on_nesting(make):
    assert mistakes(make(MAX_DEPTH)) == []
    for depth in (MAX_DEPTH + 1, 2000):
        assert [code for code, _ in mistakes(make(depth))] == ["too-deep"]


def test_the_limit_on_chains_of_values():
    def chain(length):
        return "const c1 = 1\n" + "".join(f"const c{k + 1} = c{k} + 1\n" for k in range(1, length))

    assert mistakes(chain(MAX_CHAIN)) == []
    assert mistakes(chain(MAX_CHAIN + 1)) == [("too-deep", f"c{MAX_CHAIN + 1}")]


def test_a_long_chain_of_actions_is_a_message_and_not_a_crash():
    def chain(length):
        return (
            "".join(f"action a{k}(t): a{k + 1} t\n" for k in range(length))
            + f"action a{length}(t): wait t\na0 1s"
        )

    assert mistakes(chain(MAX_CHAIN)) == []
    assert [code for code, _ in mistakes(chain(2000))] == ["too-deep"]


@pytest.mark.parametrize(
    "line",
    [
        "log " + "(" * 5000 + "1" + ")" * 5000,
        "log " + "[" * 5000,
        "log " + "- " * 5000 + "time",
        "log " + "9" * 5000,
        "a " + "to " * 5000 + "+",
    ],
    ids=["brackets", "unclosed", "signs", "digits", "prepositions"],
)
def test_a_huge_line(line):
    compile_anything(line)


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (lambda size: "enemy " + "a" * size, MAX_COMPOSED),
        (lambda size: 'log "' + "\u0301" * (size - 2) + '"', MAX_COMPOSED),
        (lambda size: f"func f({', '.join(f'p{k}=1' for k in range(size))}) = 1", MAX_PARAMETERS),
    ],
    ids=["name", "text", "parameters"],
)
def test_the_limits_within_a_line(make, most):
    assert mistakes(make(most)) == []
    assert [code for code, _ in mistakes(make(most + 1))] == ["too-large"]


def test_a_line_of_another_language_is_not_read_to_its_end():
    assert mistakes("log true" + " && true" * 10_000) == [("foreign-syntax", "&&")] * MOST_SLIPS


@pytest.mark.parametrize(
    "make",
    [lambda n: "/*\n" * n, lambda n: "on a b = 1 then " * n + ":"],
    ids=["comments never closed", "handlers"],
)
def test_twice_the_text_is_twice_the_work(make):
    def calls(text):
        with cProfile.Profile() as profile:
            read_outline(Source("", text), [])
        return sum(entry.callcount for entry in profile.getstats())

    calls(make(1))
    assert calls(make(1000)) < 2.1 * calls(make(500))
