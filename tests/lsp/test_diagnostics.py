"""Diagnostics as the text changes, and their fixes."""

from pathlib import Path

import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROOT = Path(__file__).parents[2]
WAVE = 'enemy bat\nstage main:\n    log "é🦇" then spawn {} at (1, 2)\n'


async def test_a_mistake_is_underlined_fixed_and_cleared(editor):
    editor.type("sky.foe", WAVE.format("bat"))
    await editor.diagnostics("sky.foe")
    editor.type("sky.foe", WAVE.format("bta"))
    (problem,) = await editor.diagnostics("sky.foe", "unknown-kind")
    uri = editor.uri("sky.foe")
    assert editor.quote(uri, problem.range) == "bta"
    assert problem.message == "there is no enemy called `bta`\ndid you mean `bat`?"
    assert problem.severity == types.DiagnosticSeverity.Error
    params = types.CodeActionParams(
        editor.document("sky.foe"), problem.range, types.CodeActionContext([problem])
    )
    (fix,) = await editor.client.text_document_code_action_async(params)
    mended = editor.edited(uri, fix.edit.changes[uri])
    assert mended == WAVE.format("bat")
    editor.type("sky.foe", mended)
    await editor.diagnostics("sky.foe")


async def test_an_error_moves_with_its_line_while_another_is_typed(editor):
    text = "func own() = speed\nstage main: wait own()\n"
    editor.type("sky.foe", text)
    await editor.diagnostics("sky.foe", "no-actor")
    editor.type("sky.foe", "wave w: wait nonsense\n" + text)
    first = await editor.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert [(each.code, each.range.start.line) for each in first.diagnostics] == [
        ("unknown-name", 0),
        ("no-actor", 2),
    ]


async def test_the_fix_for_an_import_keeps_its_quotes(editor):
    editor.type("sky.foe", 'import "pattrens"\n')
    (problem,) = await editor.diagnostics("sky.foe", "bad-import")
    params = types.CodeActionParams(editor.document("sky.foe"), problem.range, types.CodeActionContext([]))
    (fix,) = await editor.client.text_document_code_action_async(params)
    assert editor.edited(editor.uri("sky.foe"), *fix.edit.changes.values()) == 'import "patterns"\n'


async def test_an_unsaved_buffer_counts_until_it_is_closed(editor):
    editor.save("bats.foe", "enemy bat\n")
    editor.type("main.foe", 'import "bats.foe"\nspawn bat at (1, 2)\n')
    await editor.diagnostics("main.foe")
    editor.type("bats.foe", "enemy rat\n")
    await editor.diagnostics("main.foe", "unknown-kind")
    editor.close("bats.foe")
    await editor.diagnostics("main.foe")


async def test_a_part_is_judged_through_its_importer(editor):
    editor.save("main.foe", 'import "parts/bats.foe"\nconst tough = 3\nspawn bat at (1, 2)\n')
    editor.type("parts/bats.foe", "enemy bat: health = tough\n")
    await editor.diagnostics("parts/bats.foe")
    editor.type("parts/bats.foe", "enemy moth: health = tough\n")
    await editor.diagnostics("main.foe", "unknown-kind")
    editor.close("parts/bats.foe")
    await editor.diagnostics("main.foe")


async def test_a_change_on_the_disk_is_noticed(editor):
    editor.type("main.foe", 'import "bats.foe"\nspawn bat at (1, 2)\n')
    await editor.diagnostics("main.foe", "bad-import")
    editor.save("bats.foe", "enemy bat\n")
    event = types.FileEvent(editor.uri("bats.foe"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.diagnostics("main.foe")


async def test_an_import_that_is_typed_takes_effect(editor):
    editor.save("bats.foe", "enemy bat\n")
    editor.type("main.foe", "spawn bat at (1, 2)\n")
    await editor.diagnostics("main.foe", "unknown-kind")
    editor.type("main.foe", 'import "bats.foe"\nspawn bat at (1, 2)\n')
    await editor.diagnostics("main.foe")


async def test_a_design_mistake_is_a_warning(editor):
    editor.type("sky.foe", "const größe = 1\n" + WAVE.format("bat"))
    (warning,) = await editor.diagnostics("sky.foe", "unused-declaration")
    assert editor.quote(editor.uri("sky.foe"), warning.range) == "größe"
    assert warning.severity == types.DiagnosticSeverity.Warning


async def test_a_second_place_is_linked(editor):
    editor.type("sky.foe", "enemy bat\nenemy bat\n")
    (problem,) = await editor.diagnostics("sky.foe", "duplicate-name")
    assert editor.places(each.location for each in problem.related_information) == [("sky.foe", 1, "bat")]


async def test_a_buffer_with_no_file_and_windows_line_ends(editor):
    editor.type("untitled:Untitled-1", WAVE.format("bta").replace("\n", "\r\n"))
    (problem,) = await editor.diagnostics("untitled:Untitled-1", "unknown-kind")
    assert editor.quote("untitled:Untitled-1", problem.range) == "bta"


@pytest.mark.parametrize(
    "name", ["examples/boss/moon.foe", "examples/towers/bugs.foe", "scripts/defence.foe"]
)
async def test_a_part_of_an_example_or_of_the_library_is_clean(editor, name):
    editor.type(ROOT / name, (ROOT / name).read_text(encoding="utf-8"))
    assert await editor.diagnostics(ROOT / name) == []
