"""Completion, signatures, hover and formatting."""

import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

# With two mistakes of its own, which must not get in the way.
BROKEN = """\
bullet pellet
enemy bät:
    var rage = 0
    health = = 3
# Jumps.
action hop(height, pause=0.5s):
    wait nonsense
input dash = "shift"
wave trickle:
    signal enraged
"""
STEP = 'wave w:\n    log "é🦇" then '


async def offered(editor, marked):
    answer = await editor.client.text_document_completion_async(
        types.CompletionParams(**editor.type("sky.foe", marked))
    )
    return {item.label: item for item in answer.items}


@pytest.mark.parametrize(
    ("typed", "present", "absent"),
    [
        (STEP + "sp‸", "spawn hop haste repeat", "bät enemy health"),
        (STEP + "spawn 3 ‸", "bät pellet pick", "trickle spawn at"),
        (STEP + "spawn 3 bät at (1, 2) ‸", "every toward health rage as then", "at bät"),
        (STEP + "spawn 3 bät at (i, 2),\n        ‸", "every toward", "at spawn"),
        (STEP + "spawn 3 bät at (‸", "i n player", "toward"),
        (STEP + "spawn bät color=‸", "red teal", "orb bät"),
        (STEP + "spawn bät, then circle r=2 ‸", "rotations from for", "r"),
        (STEP + "hop 2 ‸", "pause", "height"),
        (STEP + "run pick(trickle, ‸", "trickle", "bät"),
        (STEP + "wait for ‸", "enraged pause", "bät"),
        (STEP + "wait until count(enemies, ‸", "radius where", "crowd"),
        (STEP + "log player.‸", "health rage x", "bät about"),
        (STEP + 'log "é {ro‸', "round", "spawn"),
        (
            "action a(far):\n    let near = 1\n    for each in [1]:\n        wait ‸",
            "far near each speed",
            "height",
        ),
        ("enemy é:\n    ‸", "health on does var", "spawn age"),
        ("enemy é extends bät:\n    ra‸", "rage", "spawn"),
        ("enemy é extends ‸", "bät", "pellet é"),
        ("enemy é:\n    shape = ‸", "rotor", "red"),
        ("enemy é:\n    on ‸", "death tick enraged", "spawn_ health"),
        ("enemy é:\n    on tick ‸", "every cooldown fire", "death"),
        ("enemy é:\n    on hit: tell ‸", "other bät", "amount"),
        ("player é:\n    on press ‸", "dash fire", "bät"),
        ("arena:\n    ‸", "size camera", "health"),
        ("en‸", "enemy encounter import spawn", "health"),
        ('import "‸', "patterns bats.foe more", "sky.foe prelude notes.txt"),
        ('import "more/‸"', "rats.foe", "patterns bats.foe"),
    ],
)
async def test_completion_knows_the_place(editor, typed, present, absent):
    for name in ("bats.foe", "more/rats.foe", "notes.txt", "sky.foe"):
        editor.save(name, "")
    labels = (await offered(editor, BROKEN + typed + "\n")).keys()
    assert set(present.split()) - labels == set()
    assert set(absent.split()) & labels == set()


@pytest.mark.parametrize("typed", ["# é sp‸", 'log "é sp‸"', "enemy ‸", "wait 2‸"])
async def test_nothing_is_offered_where_no_name_fits(editor, typed):
    assert await offered(editor, typed) == {}


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("spawn bä‸", "bät", "spawn bät"),
        ("circle rot‸", "rotations", "circle rotations="),
        ("move t‸", "to", "move to "),
    ],
)
async def test_a_completion_replaces_the_word_in_hand(editor, typed, label, result):
    item = (await offered(editor, BROKEN + STEP + typed))[label]
    if item.text_edit:
        assert editor.edited(editor.uri("sky.foe"), [item.text_edit]) == BROKEN + STEP + result
    else:  # the editor replaces the word itself
        assert label.isascii()
        assert f"{typed.split()[0]} {item.insert_text or item.label}" == result


@pytest.mark.parametrize(
    ("typed", "begins", "active"),
    [
        ("circle r=2 from ‸", "circle r=NUMBER [from ANGLE]", "[from ANGLE]"),
        ("hop ‸", "hop height pause=0.5s", "height"),
        ("hop (1 + 2) pause=‸", "hop height", "pause=0.5s"),
        ("wait count(enemies, radius=max(1, 2) + ‸", "count(CROWD, ", "[radius=NUMBER]"),
    ],
)
async def test_a_signature_marks_the_argument_in_hand(editor, typed, begins, active):
    params = types.SignatureHelpParams(**editor.type("sky.foe", BROKEN + STEP + typed))
    (signature,) = (await editor.client.text_document_signature_help_async(params)).signatures
    assert signature.label.startswith(begins)
    assert signature.label[slice(*signature.parameters[signature.active_parameter].label)] == active


async def hover(editor, marked):
    answer = await editor.client.text_document_hover_async(
        types.HoverParams(**editor.type("sky.foe", marked))
    )
    return editor.quote(editor.uri("sky.foe"), answer.range), answer.contents.value


@pytest.mark.parametrize(
    ("typed", "name", "help"),
    [
        ("cir‸cle r=2", "circle", "Goes round a circle"),
        ("circle r=2 rot‸ations=1", "rotations", "How many times round."),
        ("h‸op 2", "hop", "action hop(height, pause=0.5s)\n```\n\nJumps."),
        ("has‸te", "haste", "speed *= 1.5\n```\n\nMoves half as fast again."),
        ("log player.gr‸ace", "grace", "How long it is immune"),
        ("ra‸ce: wait 1s", "race", "ends with the first"),
    ],
)
async def test_hover_gives_the_help(editor, typed, name, help):
    word, text = await hover(editor, BROKEN + STEP + typed)
    assert word == name
    assert help in text


KINDS = """\
param tough = 2
enemy bat:
    health = 3
    speed = health / 2
# See ![](a.png) <b>.
enemy ogre extends bat:
    health = 5 * tough
"""


async def test_hover_resolves_a_kinds_stats_and_keeps_its_comment_as_text(editor):
    assert (await hover(editor, KINDS + STEP + "spawn og‸re at (1, 1)"))[1] == (
        "```foescript\nenemy ogre extends bat:\n    health = 5 * tough  # 10\n"
        "    speed = health / 2  # 5, from bat\n```\n\nSee !\\[\\](a.png) \\<b\\>."
    )


async def test_hover_sums_up_a_wave(editor):
    wave = "wave 波‸:\n    spawn 4 bat at (1, 1) every 0.5s\n    wait 1s\n    spawn 2 ogre at (1, 1)\n"
    assert (await hover(editor, KINDS + wave))[1].endswith("- Length: 3 s\n- Enemies: 6\n- Total health: 32")


@pytest.mark.parametrize(
    ("text", "formatted"),
    [
        ('log   "é🦇"', 'log "é🦇"\n'),
        ("wait 1s\nwait   2s\nwait 3s\n", "wait 1s\nwait 2s\nwait 3s\n"),
        ("\n\nwait 1s\n\n\n\n\nwait  2s\n \n", "wait 1s\n\n\nwait 2s\n"),
        ("\ufeff\nwait 1s\nwait  2s", "\ufeffwait 1s\nwait 2s\n"),
        ("wait (", "wait ("),
    ],
)
async def test_formatting(editor, text, formatted):
    editor.type("sky.foe", text)
    params = types.DocumentFormattingParams(editor.document("sky.foe"), types.FormattingOptions(4, True))
    edits = await editor.client.text_document_formatting_async(params)
    assert editor.edited(editor.uri("sky.foe"), edits or []) == formatted
