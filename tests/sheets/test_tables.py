"""A file as people save it reads like the clean one, and its rows join the script's kinds."""

import shutil
from pathlib import Path

import pytest

from foescript.dsl import ScriptError, compile_file, compile_project, compile_source
from foescript.dsl.sheets import cells, grid, headers, rows

from .support import plan_with, problems_with, workbook

ROOT = Path(__file__).parents[2]
CLEAN = "name,health,speed\nbat,3,2.5\nredBat,10..15,\n"
SAME = compile_source("enemy bat:\n    health = 3\n    speed = 2.5\nenemy redBat: health = 10..15")
FORMS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "semicolons": "name;health;speed\nbat;3;2,5\nredBat;10-15;-\n",
    "sep line": "sep=;\nname;health;speed\nbat;3;2,5\nredBat;10-15\n",
    "tabs": CLEAN.replace(",", "\t"),
    "quotes": '"name","health","speed"\n"bat", "3","2,5" \n"redBat","10..15",""\n',
    "headers": CLEAN.replace("name,health,speed", " Enemy Name ,HEALTH, Speed (tiles/s)"),
    "titles": "Enemy\nName:,Cave; bats,\n,Health,Speed\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing cells": CLEAN.replace("\n", ",,,\n"),
    "margin": "".join(f",{row}\n" for row in CLEAN.split()),
    "notes": 'id,name,Notes,health,speed,\n1,bat,"slow,\n""ish""",3,2.5,9:20\n2,redBat,,10..15,,\n',
    "other first header": CLEAN.replace("name", "Creature"),
    "no first header": CLEAN.replace("name", ""),
    "names last": "speed,health,name\n2.5,3,bat\n,10..15,redBat\n",
    "name of two words": CLEAN.replace("redBat", "Red Bat"),
    "totals": CLEAN + "Total:,1.200,#DIV/0!\nAverage,3,=C2\n",
    "headings": CLEAN.replace("redBat", "The big ones\n# troll,99,1\nname,health,speed\nredBat") + "* v2,,\n",
}


@pytest.mark.parametrize("name", ["enemies.csv", "enemies.tsv", "Énemies 2.CSV"])
@pytest.mark.parametrize("form", FORMS)
def test_it_reads_like_the_clean_file(form, name):
    plan = plan_with(FORMS[form], name=name)
    assert (plan, str(plan)) == (SAME, str(SAME))


@pytest.mark.parametrize(
    ("sheet", "script", "whole"),
    [
        ("name,health\nbat,3", "enemy bat", "enemy bat: health = 3"),
        ("name,health\nBat,3", "enemy bat: does chase", "enemy bat:\n  health = 3\n  does chase"),
        ("name,size\nBig Gun,3", "tower big_gun: luck = 2", "tower big_gun:\n  size = 3\n  luck = 2"),
        ("name,extends\nimp,Bat\nbat,", "", "enemy bat\nenemy imp extends bat"),
        ("name,extends\nimp,bat", "enemy bat\nenemy imp", "enemy bat\nenemy imp extends bat"),
        ("name,extends\nimp,bat", "enemy bat\nenemy imp extends bat", "enemy bat\nenemy imp extends bat"),
        (
            "name,extends,toll\nimp,bat,4",
            "enemy bat: var toll = 1",
            "enemy bat: var toll = 1\nenemy imp extends bat: toll = 4",
        ),
        (
            "name,worth\nruby,5",
            'import "survival"\npickup ruby extends gem',
            'import "survival"\npickup ruby extends gem: worth = 5',
        ),
        ('name,position\nbat,"(1, 2)"', "spawn bat", "enemy bat: position = (1, 2)\nspawn bat"),
        ("name,health\nAverage,3", "enemy average", "enemy average: health = 3"),
        ("name,health\nRed Bat,-", "", "enemy redBat"),
        ("name,damage,Damage type\nbat,2,bite", "", "enemy bat: damage = 2"),
        ("name,health\n", "", ""),
        ("name\nbat\n", "", "enemy bat"),
    ],
)
def test_a_row_declares_or_completes_a_kind(sheet, script, whole):
    assert plan_with(sheet, script) == compile_source(whole)


def test_two_sheets_may_complete_one_kind_but_not_one_stat():
    Path("looks.tsv").write_text("name\tcolor\nbat\tred")
    script = 'import "looks.tsv"\nimport "./looks.tsv"'
    assert plan_with("name,health\nbat,3", script) == compile_source(
        "enemy bat:\n  health = 3\n  color = red"
    )
    (problem,) = problems_with("name,color\nbat,blue", script)
    assert str(problem.span) == "looks.tsv, row 2, column B (color)"
    assert str(problem.related[0][0]) == "enemies.csv, row 2, column B (color)"


def test_a_sprite_is_found_beside_its_sheet():
    Path("data/art").mkdir(parents=True)
    shutil.copy(ROOT / "examples/survivors/art/bat.png", "data/art")
    assert list(plan_with("name,sprite\nbat,art\\bat.png", name="data/a.csv").assets) == ["data/art/bat.png"]


MISTAKES = {
    "set in both": ("name,health\nbat,3", "enemy bat:\n    health = 4"),
    "two parents": ("name,extends\nbat,orc\norc,\nimp,", "enemy bat extends imp"),
    "misspelt stats": ("Enemies\n\nname,Helth,HP,Colour,tol\nbat,3,4,red,1", "enemy orc: var toll = 1"),
    "unknown unit": ("name,lifespan (hours)\nbat,3", ""),
    "duplicate name": ("name,health\nbat,3\n\nBat,4", ""),
    "duplicate column": ("name,health,Health\nbat,3,4", ""),
    "name of a wave": ("name,health\nbat,3", "wave bat: wait 1s"),
    "three values": ('name;notes;health\nbat;"two\nlines";3\norc;;28 / 25 / 26', "spawn orc at (1, 2)"),
    "bad names": ("name,health\n,3\n2nd,4\nif,5\nbat (old),6", ""),
    "slipped columns": ("name,speed,health\nbat,2,5,3", ""),
    "unclosed quote": ('name,health,notes\nbat,3,"slow\norc,4,\nimp,5,"fast"\n', ""),
    "second table": ("name,health\nbat,3\n\nname,speed\npellet,4", ""),
    "no header": ("bat,3\norc,4", "spawn bat at (1, 2)"),
    "empty": ("", ""),
    "no names": ("health,speed\n3,4", ""),
    "Windows-1252": ("name,about\nbat,café".encode("cp1252"), ""),
    "UTF-16": (CLEAN.encode("utf-16"), ""),
    "control codes": ("name,health\nbat,\x1b[2J", ""),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_told_with_its_place(name, snapshot):
    assert str(ScriptError(problems_with(*MISTAKES[name]))) == snapshot


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        ("Hit points", "health"),
        ("Max HP", "max_health"),
        ("DMG", "damage"),
        ("Move speed", "speed"),
        ("walkSpeed", "speed"),
        ("Lifetime (s)", "lifespan"),
        ("extend", "extends"),
    ],
)
def test_another_word_for_a_stat_is_not_taken_for_notes(header, meant):
    (problem,) = problems_with(f"name,{header}\nbat,3")
    assert problem.hint.startswith(f"write `{meant}`;")


def test_a_sheet_is_not_taken_for_a_script():
    Path("enemies.csv").write_text(CLEAN)
    with pytest.raises(ScriptError) as caught:
        compile_file("enemies.csv")
    assert [each.hint for each in caught.value.diagnostics] == [
        'give a script that has `import "enemies.csv"`'
    ]


def test_a_missing_sheet_suggests_no_lock_file():
    Path("~$enemys.xlsx").touch()
    (problem,) = problems_with(CLEAN, 'import "enemys.xlsx"', name="enemies.tsv")
    assert "~$" not in problem.hint


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("a.csv", FORMS["semicolons"]),
        ("a.xlsx#Sheet", workbook([["name", "health", "speed"], ["bat", 3, 2.5], ["redBat", "10-15"]])),
    ],
    ids=["text", "workbook"],
)
def test_a_stored_project_carries_its_sheet(name, sheet):
    project = plan_with(sheet, name=name).project
    Path(name.partition("#")[0]).unlink()
    assert compile_project(project) == SAME


LIMITS = {
    "rows": (grid.MAX_ROWS, lambda n: "name,health" + "\n" * (n - 1) + "bat,3" + "\n,," * 9),
    "columns": (grid.MAX_COLUMNS, lambda n: f"name{',' * (n - 1)}health,,\nbat{',' * (n - 1)}3,,"),
    "bytes": (grid.MAX_TEXT_BYTES, lambda n: "name,health\nbat,3".ljust(n)),
    "titles": (headers.MAX_TITLE_ROWS, lambda n: "a title\n" * n + "name,health\nbat,3"),
    "value": (cells.MAX_VALUE_LENGTH, lambda n: 'name,health\nbat,"max(3,' + " " * (n - 8) + '1)"'),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_holds_where_it_is_stated(name):
    most, sheet = LIMITS[name]
    assert f"| {most:,} |" in (ROOT / "docs/sheets.md").read_text("utf-8")
    assert plan_with(sheet(most)).declarations["bat"].stats
    (problem,) = problems_with(sheet(most + 1))
    assert f"{most:,}" in problem.message


def test_a_spoilt_column_is_not_reported_to_its_end():
    sheet = "name,health\n" + "".join(f"bat{row},9:20\n" for row in range(grid.MAX_ROWS - 1))
    assert len(problems_with(sheet)) == rows.MAX_PROBLEMS


def test_the_manual_shows_its_own_sheet():
    sheet, page = ((ROOT / "docs" / name).read_text("utf-8") for name in ("enemies.csv", "sheets.md"))
    assert f"```csv\n{sheet}```" in page
