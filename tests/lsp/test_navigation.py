"""Definitions, references, rename, and the views of a whole file."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")

BATS = """\
enemy bät:
    var rage = 0
    on enraged: rage += 1
action flock(amount, every=1s):
    spawn (amount) bät at (1, 2) every (every) rage=1
"""
MAIN = """\
import "bats.foe"
const gap = 2s
stage main:
    let size = 3
    log "é🦇 {size}" then flock size every gap
    log "é🦇" then spawn bät at (1, 2) size=size as pack, then haste
    signal enraged to pack
"""
TESTS = 'import "main.foe"\ntest "bät":\n    expect count(bät) == 0\n'


def marked(editor, mark):
    """Opens the main file with the cursor where the mark shows it."""
    editor.save("bats.foe", BATS)
    editor.save("tests.foe", TESTS)
    editor.save("main.foe", MAIN)
    return editor.type("main.foe", MAIN.replace(mark.replace("‸", ""), mark, 1))


@pytest.mark.parametrize(
    ("mark", "place"),
    [
        ("b‸ät", ("bats.foe", 1, "bät")),
        ("flock‸", ("bats.foe", 4, "flock")),
        ("‸every", ("bats.foe", 4, "every")),
        ("{si‸ze}", ("main.foe", 4, "size")),
        ("to pa‸ck", ("main.foe", 6, "pack")),
        ("ha‸ste", ("prelude.foe", 4, "haste")),
        ("ba‸ts.foe", ("bats.foe", 1, "")),
    ],
)
async def test_definition(editor, mark, place):
    found = await editor.client.text_document_definition_async(types.DefinitionParams(**marked(editor, mark)))
    assert editor.places(found) == [place]


async def test_references_reach_the_parts_and_the_tests(editor):
    params = types.ReferenceParams(context=types.ReferenceContext(False), **marked(editor, "b‸ät"))
    found = await editor.client.text_document_references_async(params)
    assert editor.places(found) == [("bats.foe", 5, "bät"), ("main.foe", 6, "bät"), ("tests.foe", 3, "bät")]


async def test_highlights_tell_a_local_from_the_stat_of_its_name(editor):
    params = types.DocumentHighlightParams(**marked(editor, "let si‸ze"))
    found = await editor.client.text_document_document_highlight_async(params)
    assert [each.range.start.line + 1 for each in found] == [4, 5, 5, 6]


async def renamed(editor, place, new):
    edit = await editor.client.text_document_rename_async(types.RenameParams(new_name=new, **place))
    return {uri.rpartition("/")[2]: editor.edited(uri, edits) for uri, edits in edit.changes.items()}


async def test_rename_across_files_leaves_text_alone(editor):
    place = marked(editor, "b‸ät")
    span = await editor.client.text_document_prepare_rename_async(types.PrepareRenameParams(**place))
    assert editor.quote(editor.uri("main.foe"), span) == "bät"
    assert await renamed(editor, place, "蝙蝠") == {
        "bats.foe": BATS.replace("bät", "蝙蝠"),
        "main.foe": MAIN.replace("bät", "蝙蝠"),
        "tests.foe": TESTS.replace("(bät)", "(蝙蝠)"),
    }


async def test_a_renamed_argument_gains_its_equals_sign(editor):
    assert await renamed(editor, marked(editor, "ev‸ery"), "pace") == {
        "bats.foe": BATS.replace("every=", "pace=").replace("(every)", "(pace)"),
        "main.foe": MAIN.replace("every gap", "pace=gap"),
    }


async def test_rename_a_signal_and_a_kinds_var(editor):
    assert await renamed(editor, marked(editor, "enr‸aged"), "woken") == {
        "bats.foe": BATS.replace("enraged", "woken"),
        "main.foe": MAIN.replace("enraged", "woken"),
    }
    place = editor.type("bats.foe", BATS.replace("var rage", "var ra‸ge"))
    assert await renamed(editor, place, "fury") == {"bats.foe": BATS.replace(" rage", " fury")}


@pytest.mark.parametrize(
    ("mark", "new", "reason"),
    [
        ("ha‸ste", "hurry", "belongs to the library"),
        ("sp‸awn", "make", "built into"),
        ("b‸ät", "two words", "one word"),
        ("b‸ät", "then", "keyword"),
        ("b‸ät", "gap", "declared twice"),
        ("const g‸ap", "size", "already means something else"),
    ],
)
async def test_a_rename_that_would_change_the_game_is_refused(editor, mark, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        await renamed(editor, marked(editor, mark), new)


@pytest.mark.parametrize("text", ["stage ma‸in: wait 1s\nstage other: wait 2s\n", 'input fi‸re = "x"\n'])
async def test_a_name_that_the_game_looks_for_stays(editor, text):
    with pytest.raises(JsonRpcException, match=r"Cannot rename: .*`(main|fire)`"):
        await renamed(editor, editor.type("sky.foe", text), "own")


async def test_a_rename_waits_for_a_broken_line_that_uses_the_name(editor):
    place = editor.type("sky.foe", "enemy b‸at\nspawn bat at (\n")
    with pytest.raises(JsonRpcException, match=r"first mend sky\.foe:2"):
        await renamed(editor, place, "rat")


async def test_outline_and_folds(editor):
    editor.type("bats.foe", BATS + "# One.\n# Two.\n")
    document = editor.document("bats.foe")
    kind, action = await editor.client.text_document_document_symbol_async(
        types.DocumentSymbolParams(document)
    )
    assert (kind.detail, editor.quote(document.uri, kind.selection_range)) == ("enemy", "bät")
    assert [child.name for child in kind.children] == ["rage", "on enraged"]
    assert editor.quote(document.uri, action.range) == BATS[BATS.index("action") : -1]
    folds = await editor.client.text_document_folding_range_async(types.FoldingRangeParams(document))
    assert [(fold.start_line, fold.end_line) for fold in folds] == [(0, 2), (3, 4), (5, 6)]


async def test_semantic_tokens(editor):
    editor.type("sky.foe", 'enemy bät\nlog "🦇{round}" then spawn 2 bät color=red  # é\n')
    document = editor.document("sky.foe")
    data = (
        await editor.client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))
    ).data
    found, line, start = [], 0, 0
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, right if down else start + right
        span = types.Range(types.Position(line, start), types.Position(line, start + length))
        found.append(f"{editor.quote(document.uri, span)}:{editor.client.legend.token_types[kind]}")
    assert " ".join(found) == (
        'enemy:keyword bät:class log:function "🦇{:string round:variable }":string then:keyword '
        "spawn:function 2:number bät:class color:property red:enumMember # é:comment"
    )


async def test_play_starts_the_game_that_the_wave_is_a_part_of(editor):
    marked(editor, "‸import")
    editor.type("bats.foe", BATS + "wave späť: flock 2\n")
    (lens,) = await editor.client.text_document_code_lens_async(
        types.CodeLensParams(editor.document("bats.foe"))
    )
    assert (lens.command.title, lens.command.command) == ("Play", "foescript.play")
    assert list(lens.command.arguments) == [str(editor.folder / "main.foe"), "späť"]
