"""What only an `.xlsx` file can hold."""

import datetime
import subprocess
import sys
import zipfile

import pytest

from foescript.dsl import compile_source
from foescript.dsl.sheets.grid import MAX_ROWS, MAX_WORKBOOK_BYTES

from .support import plan_with, problems_with, rewritten, workbook

BAT = [["name", "health"], ["bat", 3]]
SAME = compile_source("enemy bat: health = 3")


def plan_of(book, script="", worksheet=""):
    return plan_with(book, script, f"enemies.xlsx{worksheet}")


def problem_of(book, worksheet=""):
    (problem,) = problems_with(book, name=f"enemies.xlsx{worksheet}")
    return problem


def formatted(header, value, number_format):
    rows = [["name", header, "luck"], ["bat", value, "1,5"]]
    return workbook(rows, lambda sheet: setattr(sheet["B2"], "number_format", number_format))


@pytest.mark.parametrize(
    ("header", "value", "number_format", "written"),
    [
        ("health", 1.234, "General", "1.234"),
        ("health", 1234, "#,##0", "1234"),
        ("health", 0.1 + 0.2, "0.00", "0.3"),
        ("health", 1e-7, "0.00E+00", "0.0000001"),
        ("opacity", 0.07, "0%", "7%"),
        ("opacity", 0.01125, "0.0%", "1.125%"),
        ("health", 25, '0"%"', "25"),
        ("solid", True, "General", "true"),
        ("health", "10-15", "@", "10..15"),
        ("about", "one_x000D_\ntwo", "General", '"one two"'),
    ],
)
def test_a_cell_gives_its_value_whatever_the_other_cells_notation(header, value, number_format, written):
    script = f"enemy bat:\n  luck = 1.5\n  {header} = {written}"
    assert plan_of(formatted(header, value, number_format)) == compile_source(script)


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (datetime.datetime(2025, 10, 15), "d-mmm", "`2025-10-15` is a date"),
        (datetime.time(9, 20), "h:mm", "time of day"),
        (datetime.timedelta(hours=28, minutes=25), "[h]:mm", "`28:25:00`"),
        ("=1+2", "General", "without its result"),
        ("#REF!", "General", "formula failed"),
        ("1.200", "@", "could be 1200"),
    ],
)
def test_a_cell_that_the_spreadsheet_changed_is_refused(value, number_format, cause):
    problem = problem_of(formatted("health", value, number_format))
    assert cause in problem.message
    assert str(problem.span) == "enemies.xlsx, worksheet Sheet, row 2, column B (health)"


def test_a_formula_gives_its_saved_result():
    book = workbook([["name", "health", "speed", "notes"], ["bat", "=1+2", '=""', "=NOW()"]])
    book = rewritten(book, "<f>1+2</f><v />", "<f>1+2</f><v>3</v>")
    assert plan_of(rewritten(book, '<c r="C2">', '<c r="C2" t="str">')) == SAME


def test_merged_titles_are_skipped_and_merged_values_shared():
    def merge(sheet):
        for block in ("A1:C1", "A3:C3", "B4:B5"):
            sheet.merge_cells(block)

    rows = [["Health"], ["name", "health", "speed"], ["Bats"], ["bat", 3], ["imp", None, 2]]
    script = "enemy bat: health = 3\nenemy imp:\n  health = 3\n  speed = 2"
    assert plan_of(workbook(rows, merge)) == compile_source(script)


def with_worksheets(state="visible", **others):
    def add(sheet):
        for title, rows in others.items():
            other = sheet.parent.create_sheet(title, 0)
            other.sheet_state = state
            for row in rows:
                other.append(row)
        sheet.parent.active = sheet

    return workbook(BAT, add)


def test_the_worksheet_with_stats_is_found():
    assert plan_of(with_worksheets(Notes=[["Speed", "is in tiles"]], Empty=[])) == SAME
    assert plan_of(with_worksheets("hidden", Old=[["name", "health"], ["bat", 9]])) == SAME
    assert plan_of(workbook(BAT), 'import "enemies.xlsx#sheet"') == SAME


def test_of_several_worksheets_with_stats_each_is_named():
    book = with_worksheets(Bosses=[["name", "health"], ["queen", 90]])
    assert problem_of(book).message == "several worksheets hold stats: `Bosses` and `Sheet`"
    assert problem_of(book, "#Boses").hint == "did you mean `Bosses`?"
    both = plan_of(book, 'import "enemies.xlsx#Bosses"', "#Sheet")
    assert both == compile_source("enemy bat: health = 3\nenemy queen: health = 90")


ENTITIES = '<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><worksheet'
DAMAGED = {
    "empty": b"",
    "text": b"name,health\nbat,3",
    "cut short": workbook(BAT)[:-200],
    "bad XML": rewritten(workbook(BAT), "</row>", ""),
    "entities": rewritten(workbook(BAT), "<worksheet", ENTITIES),
    "bzip2": rewritten(workbook(BAT), "<row", "<row", compression=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_workbook_is_named_as_such(name):
    assert "damaged" in problem_of(DAMAGED[name]).message


def test_a_workbook_is_limited_packed_and_unpacked(tmp_path):
    book = workbook(BAT)
    (tmp_path / "plain.zip").write_bytes(book)
    with zipfile.ZipFile(tmp_path / "plain.zip") as archive:
        room = MAX_WORKBOOK_BYTES - sum(part.file_size for part in archive.infolist())
    assert plan_of(rewritten(book, "<row", " " * room + "<row")) == SAME
    assert "once it is unpacked" in problem_of(rewritten(book, "<row", " " * (room + 1) + "<row")).message
    assert plan_of(book.rjust(MAX_WORKBOOK_BYTES)) == SAME
    assert problem_of(book.rjust(MAX_WORKBOOK_BYTES + 1)).code == "too-large"


def test_far_places_cost_nothing():
    far = '<row r="999999999"><c r="XFD999999999"{}</row></sheetData>'
    everything = '<mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>'
    assert plan_of(rewritten(workbook(BAT), "</sheetData>", far.format("/>") + everything)) == SAME
    problem = problem_of(rewritten(workbook(BAT), "</sheetData>", far.format("><v>1</v></c>")))
    assert problem.message == f"a sheet has at most {MAX_ROWS:,} rows"


def test_one_long_text_in_many_cells_counts_each_time():
    book = workbook([["name", "health", "notes"], *([f"bat{row}", 3, "x" * 30_000] for row in range(70))])
    assert problem_of(book).code == "too-large"


def test_openpyxl_is_loaded_only_for_a_workbook():
    plan_with("name,health\nbat,3")
    code = (
        "import sys, foescript.dsl as dsl; dsl.compile_file('main.foe'); sys.exit('openpyxl' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
