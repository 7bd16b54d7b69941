"""The analysis without the protocol: its arithmetic, and its behaviour on the examples."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from foescript.dsl import compile_source
from foescript.dsl.analysis.completion import suggestions
from foescript.dsl.analysis.cursor import read_cursor, sites_at
from foescript.dsl.analysis.figures import Reckoner
from foescript.dsl.analysis.hover import hover_at
from foescript.dsl.analysis.renaming import rename
from foescript.dsl.analysis.workspace import Workspace

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CAST = """\
var score = 0
prop rock
enemy bat: health = 2
enemy ogre: health = 10
enemy capped:
    health = 9
    max_health = 4
enemy veteran: health = round
action flock(amount, gap=1s): spawn amount bat at (1, 1) every gap
action spiral(): wait 1s then spiral
encounter fight: spawn ogre at (1, 1)
wave w:
"""


@pytest.mark.parametrize(
    ("body", "seconds", "enemies", "health"),
    [
        ("spawn 3 bat at (1, 1) over 4s", 4, 3, 6),
        ("spawn 1 bat at (1, 1) over 4s", 0, 1, 2),
        ("spawn 3 bat at (1, 1) health=i + n", 0, 3, 12),
        ("spawn 2..4 pick(bat, ogre) at (1, 1) every 1s..2s", (2, 8), (2, 4), (4, 40)),
        ("spawn 5000 capped at (1, 1)", 0, 5000, 20000),
        ("spawn 3 rock at (1, 1) every 1s", 3, 0, 0),
        ("spawn 2 veteran at (1, 1)", 0, 2, None),
        ("spawn score bat at (1, 1)", 0, None, None),
        ("repeat 2: flock 3 gap=2s", 12, 6, 12),
        ("repeat 2 speedup=100%: wait 4s", 6, 0, 0),
        ("together:\n        flock 2\n        flock 5", 5, 7, 14),
        ("race:\n        flock 2\n        flock 5", 2, None, None),
        ("for 10s: flock 2", 10, 2, 4),
        ("for 10s: flock 20", 10, None, None),
        ("for kind in [bat, ogre]: spawn kind at (1, 1)", 0, 2, 12),
        ("if score > 0: flock 2", (0, 2), (0, 2), (0, 4)),
        ("let k = 1\n    k += 1\n    flock k", None, None, None),
        ("if score > 0: return\n    flock 2", None, None, None),
        ("run fight", None, 1, 10),
        ("spiral", None, None, None),
    ],
)
def test_a_waves_figures(body, seconds, enemies, health):
    plan = compile_source(f"{CAST}    {body}\n")
    expected = [(each, each) if isinstance(each, int) else each for each in (seconds, enemies, health)]
    assert list(Reckoner(plan).body(plan.declarations["w"].body, {})) == expected


def workspace():
    scripts = Workspace([EXAMPLES])
    scripts.survey()
    return scripts


@pytest.mark.parametrize("name", ["boss/moon.foe", "towers/shop.foe", "survivors/weapons.foe"])
def test_names_in_the_examples_can_be_renamed(name):
    """`rename` compiles its result, and refuses if a use was left behind."""
    scripts, path = workspace(), EXAMPLES / name
    defined = {
        each.symbol.form: each for each in scripts.game_of(path).occurrences(path) if each.is_definition
    }
    for form in sorted(defined.keys() - {"signal", "kind var"})[:3]:
        edits = rename(scripts, path, defined[form], "renamed")
        assert defined[form].span in [edit.span for edit in edits[path]]


def test_a_half_typed_line_always_gets_answers_within_the_text():
    scripts, path, dice = workspace(), EXAMPLES / "choppers" / "main.foe", random.Random(1)
    text = path.read_text(encoding="utf-8")
    for _ in range(120):
        cut = dice.randrange(len(text))
        typed = text[:cut] + dice.choice(["", *'"([{.,=:)é🦇\\#', " then ", "\n"])
        scripts.edit(path, typed + text[text.index("\n", cut) :])
        game, rows = scripts.game_of(path), typed.split("\n")
        place = len(rows), len(rows[-1]) + 1
        cursor = read_cursor(game.modules[path], *place)
        assert rows[-1].endswith(cursor.partial)
        assert all(each.name for each in suggestions(cursor, game.modules[path], game.names))
        assert all(
            site.param in (None, *site.callee.word.params) for site in sites_at(cursor, game.names, False)
        )
        assert (hover := hover_at(game, path, *place)) is None or hover[0].line == len(rows)
        written = game.source(path).text.split("\n")
        for span, symbol, *_ in game.occurrences(path):
            assert written[span.line - 1][span.column - 1 : span.end_column - 1] == symbol.name
        assert all(1 <= each.span.line <= each.span.source.text.count("\n") + 1 for each in game.diagnostics)


def test_the_server_imports_nothing_heavy():
    code = "import sys, foescript.tools.lsp; print({'numba', 'numpy', 'pyglet'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
