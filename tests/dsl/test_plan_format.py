"""What docs/plans.md promises of a Plan's text and data."""

import decimal
import json
import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from foescript.dsl import compile_file, compile_source, loader
from foescript.dsl.plan_data import plan_data
from foescript.dsl.plan_text import plan_text
from foescript.dsl.plan_view import VERSION
from foescript.dsl.words import FUNCTIONS, VALUES, VERBS

from .support import as_actor, plan_of

HERE = Path(__file__).parent
PINNED = HERE / f"version{VERSION}"
GAME = (PINNED / "game.foe").read_text(encoding="utf-8")
TEXT = (PINNED / "game.plan").read_text(encoding="utf-8")
# An import, a declaration or the one top-level statement, with the lines under it.
BLOCKS = re.split(r"\n(?=\w)", GAME)[1:]


def text_of(script):
    return str(compile_source(script))


def test_the_format_does_not_change_within_a_version():
    """If this fails, undo the change, or raise VERSION and pin the new one in a folder of its own."""
    plan = compile_source(GAME)
    assert str(plan) == TEXT
    assert plan_data(plan) == json.loads((PINNED / "game.json").read_text(encoding="utf-8"))
    assert TEXT.startswith(f"# foescript plan {VERSION}\n")


def test_the_manuals_example_is_true():
    manual = (HERE.parents[1] / "docs/plans.md").read_text(encoding="utf-8")
    script, text = re.findall(r"```(?:foe|text)\n(.*?)```", manual, re.DOTALL)
    assert text_of(script) == text


def test_the_text_with_its_imports_means_the_same():
    assert text_of('import "combat"\nimport "paths"\n' + TEXT) == TEXT


@pytest.mark.parametrize("seed", range(12))
def test_files_order_line_ends_and_units_change_nothing(seed, tmp_path):
    dice = random.Random(seed)
    files = {"main.foe": ['import "a.foe"'], "a.foe": ['import "é/b.foe"'], "é/b.foe": ['import "rooms"']}
    for block in dice.sample(BLOCKS, len(BLOCKS)):
        respelt = re.sub(r"(?<![\w.])(\d+)s\b", lambda time: f"{int(time[1]) * 1000}ms", block)
        respelt = re.sub(r"\b(\w+=[\d.]+s?) (\w+=[\d.]+s?)", r"\2 \1", respelt)
        files["main.foe" if block.startswith("run") else dice.choice(list(files))].append(respelt)
    (tmp_path / "é").mkdir()
    for name, blocks in files.items():
        text = dice.choice(["", "\ufeff"]) + "\n# a note\n".join(blocks)
        (tmp_path / name).write_text(text, encoding="utf-8", newline=dice.choice(["\n", "\r\n"]))
    assert str(compile_file(tmp_path / "main.foe")) == TEXT


def test_a_time_has_one_spelling():
    for count in random.Random(1).sample(range(1, 100_000), 100):
        spellings = (f"{count * 150}ms", f"{count * 15 / 100}s", f"{count * 9}f", f"{count / 400:.4f}min")
        assert len({text_of(f"wait {time}") for time in spellings}) == 1, spellings


def test_each_number_changed_in_an_imported_file_shows_in_one_line(tmp_path):
    game = GAME.replace("run sky", "").replace('test "no part of it": expect gold near 0', "")
    numbers = list(re.finditer(r"(?<![\w.])\d+(\.\d+)?(?![\d.]*\.\.)|(?<=\.\.)\d+", game))[
        1:
    ]  # not the comment's
    assert len(numbers) > 50
    (tmp_path / "main.foe").write_text('import "game.foe"\nrun sky')
    for number in numbers:
        (tmp_path / "game.foe").write_text(f"{game[: number.end()]}1{game[number.end() :]}")
        plan = compile_file(tmp_path / "main.foe")
        pairs = zip(TEXT.splitlines(), str(plan).splitlines(), strict=True)
        assert sum(before != after for before, after in pairs) == 1
        assert plan_data(plan) != plan_data(compile_source(GAME))


def test_a_param_shows_the_value_that_it_was_given():
    assert str(compile_source(GAME, params={"pace": 2})) == TEXT.replace("pace = 1.5s", "pace = 2s")


def test_refactoring_the_library_changes_nothing(tmp_path, monkeypatch):
    library = shutil.copytree(loader.LIBRARY, tmp_path / "library")
    monkeypatch.setattr(loader, "LIBRARY", library)
    prelude, paths = ((library / name).read_text() for name in ("prelude.foe", "paths.foe"))
    prelude = prelude.replace("kinds", "pool").replace("wait (every)", "pause every * 1")
    prelude = prelude.replace("total=inf", "total=inf, extra=0").replace("shipShot", "bolt")
    (library / "prelude.foe").write_text(prelude + "\naction pause(gap): wait gap\n")
    (library / "paths.foe").write_text(
        re.sub("func blend.*", "func blend(p, q, t) = q * t + p * (1 - t)", paths)
    )
    plan = compile_source(GAME.replace("share=0.5", "0.5"))
    assert "std.pause" in plan.declarations
    assert str(plan) == TEXT


def test_a_library_name_has_one_meaning():
    """A Plan's text has no imports, so it cannot tell which of two was meant."""
    declared = re.compile(r"^(?!import)\w+ (\w+)", re.MULTILINE)
    names = Counter(
        name for path in loader.LIBRARY.glob("*.foe") for name in declared.findall(path.read_text())
    )
    names.update({*VERBS, *FUNCTIONS, *VALUES})
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("short", "default", "other"),
    [
        ("horde bat", "every 1000ms", "every 2s"),
        ("damage_number 3", "tint=white", "tint=red"),
        ("fire_fan pellet", "toward player", "toward parent"),
        ("march", "offset=(0, 0)", "offset=(0, 1)"),
        ("scenario [opening]", 'label="Next wave"', 'label="Soon"'),
        ("charge", "toward player", "toward parent"),
    ],
)
def test_a_default_is_left_out(short, default, other):
    head = 'import "combat"\nimport "defence"\nimport "patterns"\narena: board = ["SD"]\n'
    texts = [str(plan_of(head + as_actor(f"{short} {more}"))) for more in ("", default, other)]
    assert texts[0] == texts[1] != texts[2]


def test_adding_tests_changes_nothing():
    game = "var gap = 0\naction set_gap(to): gap = to\ngap += 1\n"
    tests = """
action check: expect gap == 0
action check_twice: check then check
action play_badly: stand at (1, 1) then press fire
test "all of it" seeds=3:
    check_twice then play_badly
    gap = 2s
    set_gap 3s
    haste_all
action haste_all: tell enemies: haste then expect true
"""
    assert text_of(game + tests) == text_of(game)
    assert plan_data(compile_source(game + tests)) == plan_data(compile_source(game))


@pytest.mark.parametrize(
    ("entry", "names"),
    [
        ("ambush", {"gold", "ambush"}),
        ("swarm", {"swarm", "bat", "gem", "lane"}),
        ("bats", {"bats", "bat", "gem", "lane", "orbit", "wobble", "pace", "gold"}),
    ],
)
def test_an_entry_has_what_it_uses_with_the_arena_and_the_players(entry, names):
    plan = compile_source(GAME)
    assert {each["name"] for each in plan_data(plan, entry)["declarations"]} == names | {"hero", "dash"}
    narrow = plan_text(plan, entry)
    assert set(narrow.splitlines()) < set(TEXT.splitlines()) - {"run sky"}


def test_an_entry_has_the_parents_of_its_kinds():
    plan = compile_source("enemy a\nenemy b extends a\nenemy c extends a\nwave w: spawn b at (1, 1)")
    assert [each["name"] for each in plan_data(plan, "w")["declarations"]] == ["a", "b", "w"]


@pytest.mark.parametrize("entry", ["bat", "test no part of it", "skyy", ""])
def test_an_entry_is_a_routine(entry):
    with pytest.raises(ValueError, match="no stage, encounter, wave or event"):
        plan_text(compile_source(GAME), entry)


def test_control_characters_are_spelt_out():
    text = text_of('log "\x1b[2J\u2028é"')
    assert text.endswith('log "\\u001b[2J\\u2028é"\n')
    assert text_of(text) == text


def test_the_callers_decimal_precision_changes_nothing():
    plan = compile_source("wait 1.2345s\nlog 12.345%")
    with decimal.localcontext(prec=2):
        assert str(plan).endswith("wait 1.2345s\nlog 12.345%\n")


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_command_prints_the_same_bytes_whatever_the_locale(hash_seed, tmp_path):
    (tmp_path / "game.foe").write_text(GAME + 'log "é"', encoding="utf-8")
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-c", "from foescript.tools.plan_command import plan; plan()", "game.foe"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert done.stdout == f'{TEXT}log "é"\n'.encode()
