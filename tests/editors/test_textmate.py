"""The TextMate grammar, run by VS Code's own engine, gives each token the role that the parser does."""

import json
from pathlib import Path

import pytest
from programs import random_program

from foescript.dsl.source import Source
from foescript.dsl.syntax.numbers import UNIT_SPELLINGS
from foescript.dsl.syntax.outline import read_outline
from foescript.dsl.syntax.parser import build_parser
from foescript.dsl.syntax.roles import EXPECT_LABELS, PREPOSITIONS, assign_roles
from foescript.dsl.syntax.tokens import scan

ROOT = Path(__file__).parents[2]

# Keywords used as names, and what the examples happen not to use.
CORNERS = """
let start = (1, 2)
start.x = radius
wave += 1
prices[0] /= 2
grow radius - 1
haste radius -1 for every
hurt radius at x
spawn 2 bat,  # more
    # still more
    at (1, 2),
    speed=3
    then die
let 敵 = spawn café at start, then test 1
on press dash cooldown=1s: x *= 2
on release dash jump
on death gold -= 0
on tick every 1s: start does die
test "all" seeds=2:
    expect always x != near
    expect x near near by 1 within 2s
until x <= inf: race: break
while true or false: return
"""
SCOPES = {
    "VERB": ("support.function.verb",),
    "KEY": ("variable.parameter",),
    "PREPOSITION": ("keyword.other.preposition",),
    "NUMBER": ("constant.numeric",),
    "TEXT": ("string.quoted",),
    "BUTTON": ("variable.other",),
    "NAME": ("variable.other", "entity.", "support.constant.trigger"),
}
KEYWORD = ("keyword.control", "keyword.operator", "storage.", "constant.language")
PUNCTUATION = ("(", ")", "[", "]", "CALL", "INDEX", ",", ":", ".")


@pytest.fixture(scope="module")
def highlight(node):
    return lambda *scripts: json.loads(node("highlight.js", scripts))


def roles(script):
    """Each token of the script, and its place."""
    problems = []
    lines = read_outline(Source("script", script), problems)
    assert problems == []
    for line in lines:
        lines += line.children
        for token in assign_roles(scan(line.text, []), []):
            yield token, line.span(token)


def test_it_agrees_with_the_parser_on_every_token_and_the_scripts_use_the_whole_grammar(highlight):
    paths = [path for folder in ("examples", "scripts") for path in (ROOT / folder).rglob("*.foe")]
    scripts = [CORNERS, *(path.read_text(encoding="utf-8") for path in paths), *map(random_program, range(3))]
    scripts += [f"move {word} 1" for word in PREPOSITIONS] + [f"expect a {word} 1" for word in EXPECT_LABELS]
    wrong, seen = [], set()
    for script, scopes in zip(scripts, highlight(*scripts), strict=True):
        for token, span in roles(script):
            seen.add(token.kind)
            scope = scopes[span.line - 1][span.column - 1]
            if token.kind not in PUNCTUATION and not scope.startswith(SCOPES.get(token.kind, KEYWORD)):
                wrong.append((script.split("\n")[span.line - 1], token.text, token.kind, scope))
    assert wrong == []
    # So a word that is new in the Lark grammar fails here until it is highlighted.
    assert {terminal.pattern.value for terminal in build_parser().terminals} - seen == set()


def test_every_unit_is_known(highlight):
    lines = [f"wait 1{unit}" for unit in sorted(set(UNIT_SPELLINGS.values()))]
    *known, unknown = highlight("\n".join([*lines, "wait 1sec"]))[0]
    assert {scopes[-1] for scopes in known} == {"keyword.other.unit"}
    assert unknown[-1] == "invalid.illegal.unit"


def test_texts_holes_and_comments(highlight):
    line = r'log "#a \{ {gold + len("b")} \q" # "c"'
    scopes = highlight(line)[0][0]
    assert {piece: scopes[line.index(piece)] for piece in ("#a", "\\{", "gold", "b", "\\q", "c")} == {
        "#a": "string.quoted.double",
        "\\{": "constant.character.escape",
        "gold": "variable.other",
        "b": "string.quoted.double",
        "\\q": "invalid.illegal.escape",
        "c": "comment.line.number-sign",
    }


@pytest.mark.parametrize(
    "unfinished", ['log "open', 'log "{a', 'log "{f(}"', "wait f(1, [", "action a(", "on"]
)
def test_a_half_typed_line_does_not_spoil_the_next_declaration(highlight, unfinished):
    declaration = "enemy bat: speed = 2"
    after, alone = highlight(f"{unfinished}\n{declaration}", declaration)
    assert after[1] == alone[0]
