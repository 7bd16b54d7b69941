"""The editor's questions, in a game that has a sheet."""

from pathlib import Path

import pytest

from foescript.dsl import design_warnings
from foescript.dsl.analysis.completion import suggestions
from foescript.dsl.analysis.cursor import read_cursor
from foescript.dsl.analysis.hover import hover_at
from foescript.dsl.analysis.renaming import RenameError, rename
from foescript.dsl.analysis.workspace import Workspace

from .support import plan_with, workbook

ROWS = [["name", "health", "toll", "notes"], ["Bat", "3 * boost", "", "1"], ["imp", "4", "2", "1"]]
SHEETS = {"enemies.csv": "\n".join(map(",".join, ROWS)), "enemies.xlsx": workbook(ROWS)}
SCRIPT = """const boost = 2
enemy bat: speed = 1
enemy orc:
    var toll = 1
    var rage = 0
spawn pick(bat, imp, orc) at (1, 1)
"""


@pytest.fixture(params=SHEETS)
def editor(request):
    plan_with(SHEETS[request.param], SCRIPT, request.param)
    scripts, main = Workspace([Path.cwd()]), Path("main.foe").resolve()
    scripts.edit(main, main.read_text())
    return scripts, main


def occurrence(editor, name):
    scripts, main = editor
    return next(each for each in scripts.game_of(main).occurrences(main) if each.symbol.name == name)


def test_a_kind_is_defined_in_the_script_or_else_in_its_row(editor):
    game = editor[0].game_of(editor[1])
    bat, imp = (
        [each.span for each in game.occurrences_like(occurrence(editor, name)) if each.is_definition]
        for name in ("bat", "imp")
    )
    assert [(span.source.name[-8:], span.line) for span in bat] == [("main.foe", 3)]
    assert [str(span)[-22:] for span in imp] == ["row 3, column A (name)"]


def test_a_hover_shows_the_sheets_stats_after_an_edit_too(editor):
    scripts, main = editor
    for speed in (1, 5):
        scripts.edit(main, main.read_text().replace("speed = 1", f"speed = {speed}"))
        _, text = hover_at(scripts.game_of(main), main, 3, 8)
        assert "health = 3 * boost" in text
        assert f"speed = {speed}" in text
    assert "enemies" in hover_at(scripts.game_of(main), main, 1, 10)[1]


@pytest.mark.parametrize(
    ("old", "new"),
    [*((name, "other_name") for name in ("bat", "imp", "boost", "toll")), ("orc", "imp"), ("rage", "notes")],
)
def test_a_rename_that_would_change_what_a_sheet_means_is_refused(editor, old, new):
    with pytest.raises(RenameError):
        rename(*editor, occurrence(editor, old), new)


def test_any_other_rename_edits_only_scripts(editor):
    assert list(rename(*editor, occurrence(editor, "orc"), "ogre")) == [editor[1]]


def test_sheets_are_offered_to_an_import(editor):
    scripts, main = editor
    for name in ("bosses.tsv", "~$bosses.xlsx"):
        Path(name).touch()
    scripts.edit(main, 'import "')
    game = scripts.game_of(main)
    offered = suggestions(read_cursor(game.modules[main], 1, 9), game.modules[main], game.names)
    assert [each.name for each in offered if "bosses" in each.name] == ["bosses.tsv"]


def test_a_misspelt_name_is_warned_of():
    script = "enemy beetle\nspawn beetle at (1, 1)"
    (warning,) = design_warnings(plan_with("name,health\nbeetel,3\nspare,4", script))
    assert (warning.span.line, warning.hint) == (2, "did you mean `beetle`?")
    assert design_warnings(plan_with("name,health\nbeetle,3\nbeetle2,4", script)) == []
