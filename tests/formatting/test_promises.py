"""Whatever the layout: the plan is the same, every comment stays, and a second pass changes nothing."""

import random
import re
from pathlib import Path

import pytest
from programs import random_program

from foescript.dsl import ScriptError, compile_source
from foescript.dsl.formatting import format_source
from foescript.dsl.syntax.parser import parse_line
from foescript.dsl.syntax.tokens import scan

ROOT = Path(__file__).parents[2]


def respaced(row, dice):
    """Other gaps between the tokens, but for those beside `-` or before a bracket, which have meaning."""
    tokens = scan(row, [])
    text, last = "", None
    for token in tokens:
        if last:
            gap = row[last.end : token.start]
            if "-" in (last.text, token.text) or token.text in "([":
                gap *= dice.randint(1, 3)
            elif last.text in ",:=([" or token.text in ",:=)]":
                gap = dice.choice(("", " ", "\t"))
            else:
                gap += dice.choice(("", "  "))
            text += gap
        text, last = text + token.text, token
    return text


def untidy(script, dice, breaks):
    """The same script, badly laid out. With `breaks`, it gains numbered comments and continued lines."""
    unit, rows = dice.choice((" ", "  ", "\t", " " * 7)), []
    for row in script.splitlines():
        indent, code = unit * ((len(row) - len(row.lstrip())) // 4), respaced(row, dice)
        if breaks:
            while dice.random() < 0.25:
                rows.append(" " * dice.randint(0, 40) + dice.choice(("", f'#{len(rows)}  "(:')))
            if '"' not in code and dice.random() < 0.4:
                joint = dice.choice(("\n", "\n\n", f" #{len(rows)} a\n", f"\n#{len(rows)} b\n"))
                code = code.replace(",", f",{joint}{indent}{unit * dice.randint(0, 3)}", dice.randint(1, 3))
            if dice.random() < 0.3:
                code += " " * dice.randint(0, 9) + f"#{len(rows)} c,"
        rows.append(indent + code + " " * dice.randint(0, 2))
    return "\n".join(rows)


def comments(text):
    return [comment.rstrip() for comment in re.findall("#.*", text)]


@pytest.mark.parametrize("seed", range(25))
def test_the_plan_and_the_comments_stay_and_one_pass_is_enough(seed):
    script = random_program(seed)
    written = untidy(script, random.Random(seed), breaks=True)
    formatted = format_source(written)
    assert str(compile_source(formatted)) == str(compile_source(written)) == str(compile_source(script))
    assert comments(formatted) == comments(written) != []
    assert format_source(formatted) == formatted


@pytest.mark.parametrize("seed", range(10))
def test_there_is_one_style(seed):
    script = random_program(seed)
    assert format_source(untidy(script, random.Random(seed), breaks=False)) == format_source(script)


def syntax(node):
    """A parsed line without its offsets."""
    if not isinstance(node, tuple):
        return node
    fields = getattr(node, "_fields", range(len(node)))
    kept = (value for field, value in zip(fields, node, strict=True) if field not in ("start", "end"))
    return type(node).__name__, *map(syntax, kept)


def test_any_line_that_parses_keeps_its_syntax_tree():
    dice = random.Random(1)
    heads = ("grow ", "turn ", "expect ", "repeat ", "let k = ", "let k = spawn ", "on hit ", "x")
    words = ("a", "radius", "at", "by", "near", "always", "not", "1", ".5", "2%", '"t"', "(1)", "[1]")
    words += ("-", "-", "-", "..", ".", "=", ",", "<", "*")
    checked = 0
    for _ in range(12_000):
        parts = (dice.choice(words) + dice.choice(("", " ", " ")) for _ in range(dice.randint(1, 6)))
        line = (dice.choice(heads) + "".join(parts)).strip()
        if not (parsed := parse_line(line)).slips:
            formatted = format_source(line)
            assert syntax(parse_line(formatted).chain) == syntax(parsed.chain), line
            assert format_source(formatted) == formatted, line
            checked += 1
    assert checked > 1000


def test_a_damaged_script_is_formatted_or_refused_for_its_own_mistake():
    dice = random.Random(1)
    scripts = [path.read_text(encoding="utf-8") for path in sorted((ROOT / "scripts").glob("*.foe"))]
    accepted = 0
    for _ in range(400):
        text = dice.choice(scripts)
        for _ in range(2):
            at = dice.randrange(len(text))
            stray = dice.choice(
                ("", "\n", "\r", " ", "\t", "#", ",", "-", '"', "(", "\x0c", "\xa0", "\u2028")
            )
            text = text[:at] + stray + text[at + dice.randint(0, 2) :]
        try:
            formatted = format_source(text)
        except ScriptError as error:
            assert "formatter" not in error.diagnostics[0].hint, text
        else:
            assert format_source(formatted) == formatted
            accepted += 1
    assert 50 < accepted < 400
