"""Fuzzes a script's whole way to a Plan, its warnings and its formatted text.

    uv run --group fuzz python tests/fuzz/fuzz_scripts.py CORPUS_FOLDER -max_total_time=600 -timeout=20

An empty folder is first filled with pieces of the project's own scripts.
"""

import random
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["foescript"]):
    from foescript.dsl import ScriptError, compile_source, design_warnings
    from foescript.dsl.diagnostics import printable
    from foescript.dsl.formatting import format_source
    from foescript.dsl.plan_data import plan_data

ROOT = Path(__file__).parents[2]
PIECE = re.compile(r"\w+|\n *|.", re.DOTALL)


def samples():
    for page in sorted((ROOT / "docs").glob("*.md")):
        yield from re.findall(r"```foe\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for script in sorted((ROOT / "tests").rglob("*.foe")):
        yield from script.read_text(encoding="utf-8").split("\n\n")
    yield from (ROOT / "tests" / "dsl" / "slips.txt").read_text(encoding="utf-8").split("\n\n")


SAMPLES = list(samples())
SPARE = sorted({*PIECE.findall("".join(SAMPLES)), *"\t\r\f\0\\\x1b\x85\xa0\u0301\u200d\u201c\u2028\ufeffडड़"})
WORDS = [piece for piece in SPARE if piece.isalnum()]
VALUES = ["self", "enemies", "(1, 2)", "[]", '"{1}"', "50%", "90deg", "1..3", "inf", "-inf", "0", "(0 / 0)"]


def mutate(data, most, seed):
    """Bytes at random seldom get past the parser, so most changes are of whole words and lines."""
    dice = random.Random(seed)
    pieces = PIECE.findall(data.decode(errors="replace"))
    words = [at for at, piece in enumerate(pieces) if piece.isalnum()]
    if not words or dice.random() < 0.2:
        return atheris.Mutate(data, most)
    at = dice.randrange(len(pieces))
    match dice.randrange(5):
        case 0:
            pieces[at : at + dice.randrange(3)] = dice.choices(SPARE, k=dice.randrange(3))
        case 1:
            pieces[dice.choice(words)] = dice.choice(dice.choice([WORDS, VALUES]))
        case 2:
            pieces[dice.choice(words)] = pieces[dice.choice(words)]
        case 3:
            pieces[at:at] = pieces[at : at + dice.randrange(1, 8)] * dice.choice([1, 3, 80])
        case _:
            at = dice.choice([at for at, piece in enumerate(pieces) if piece[0] == "\n"] or [at])
            pieces.insert(at, pieces[at] + dice.choice(dice.choice(SAMPLES).split("\n")).strip())
    return "".join(pieces).encode()[:most]


def check_messages(diagnostics):
    for diagnostic in diagnostics:
        assert diagnostic.hint
        assert 1 <= diagnostic.span.line <= diagnostic.span.source.text.count("\n") + 1
        assert diagnostic.span.column >= 1
        assert all(printable(row) == row for row in diagnostic.render().split("\n"))


def check(data):
    text, plan = data.decode(errors="replace"), None
    try:
        plan = compile_source(text)
    except ScriptError as error:
        check_messages(error.diagnostics)
    else:
        check_messages(design_warnings(plan))
        plan_data(plan, None)
        # A plan's text leaves out the library and the tests, which may be all that sends a signal.
        if "import" not in text and "test" not in text:
            assert str(compile_source(str(plan))) == str(plan)
    try:
        formatted = format_source(text)
    except ScriptError as error:
        assert plan is None
        assert "bug in the formatter" not in error.diagnostics[0].hint
    else:
        assert format_source(formatted) == formatted
        assert plan is None or str(compile_source(formatted)) == str(plan)


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, sample in enumerate([] if any(corpus.iterdir()) else SAMPLES):
        (corpus / f"{number}.foe").write_text(sample, encoding="utf-8")
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()
