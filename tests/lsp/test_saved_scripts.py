"""However a script is saved, the editor gets the same answers."""

from unicodedata import normalize

import pytest
from lsprotocol import types
from saving import MISSAVES, SAVES

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAME = "mes jeux (été) 游戏/ciel.foe"


# The stand-in for an editor counts lines by their `\n`.
@pytest.mark.parametrize("way", [way for way in SAVES if way != "cr"])
async def test_every_use_of_a_name_is_found(editor, way):
    text = SAVES[way]
    editor.save(NAME, text)
    for name, uses in {"bête": 4, "ตัวนี้": 2, "fâché": 2, "चमगादड़ों_की_ré": 2}.items():
        at = max(text.rfind(name), text.rfind(normalize("NFD", name))) + 1
        place = editor.type(NAME, f"{text[:at]}‸{text[at:]}")
        found = await editor.client.text_document_references_async(
            types.ReferenceParams(context=types.ReferenceContext(True), **place)
        )
        assert [normalize("NFC", written) for *_, written in editor.places(found)] == [name] * uses
    await editor.diagnostics(NAME)


@pytest.mark.parametrize("way", MISSAVES)
async def test_the_cause_is_named(editor, way):
    text, code, cause = MISSAVES[way]
    editor.type(NAME, text)
    (problem,) = await editor.diagnostics(NAME, code)
    assert cause in problem.message
