"""However a script is saved, each command reads the same game, or names the cause."""

from pathlib import Path
from unicodedata import normalize

import pytest
from click.testing import CliRunner
from saving import GAME, MISSAVES, SAVES

from foescript.dsl import compile_file, compile_source
from foescript.tools.cli import main

SCRIPT = Path("mes jeux (été) 游戏", "ciel.foe")
NOT_UTF8 = {
    name: (GAME.encode(name, "replace"), "not-utf8", "UTF-8") for name in ("cp1252", "utf-16", "utf-16-be")
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SCRIPT.parent.mkdir()


def foe(command, *options, code=0):
    result = CliRunner().invoke(main, [command, str(SCRIPT), *options], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


@pytest.mark.parametrize("way", SAVES)
def test_it_is_the_same_game(way):
    SCRIPT.write_bytes(SAVES[way].encode())
    assert foe("check") == f"{SCRIPT}: ok\n"
    assert foe("plan") == str(compile_source(GAME))
    assert [line[10:] for line in foe("run").splitlines() if "grr" in line or "été" in line] == [
        "  été: 2",
        "  grr, ถอยไป",
        "  grr, ถอยไป",
    ]
    assert "1 passed" in foe("test", "-k", "deux bêtes")
    foe("fmt")
    assert normalize("NFC", SCRIPT.read_text(encoding="utf-8-sig")) == GAME


@pytest.mark.parametrize("way", MISSAVES | NOT_UTF8)
def test_the_cause_is_named_once_and_the_file_is_left(way):
    text, code, cause = (MISSAVES | NOT_UTF8)[way]
    data = text.encode() if isinstance(text, str) else text
    SCRIPT.write_bytes(data)
    for command in ("check", "plan", "fmt", "run", "test"):
        (message,) = [line for line in foe(command, code=1).splitlines() if "error[" in line]
        assert message.startswith(f"error[{code}]") and cause in message
    assert SCRIPT.read_bytes() == data


def test_a_name_on_the_command_line_may_have_its_accents_apart():
    SCRIPT.write_bytes(GAME.encode())
    options = ["--entry", "चमगादड़ों_की_ré", "--set", "difficulté=3"]
    assert foe("plan", *(normalize("NFD", word) for word in options)) == foe("plan", *options)


@pytest.mark.parametrize("in_script", ["NFC", "NFD"])
@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
def test_a_file_is_found_however_its_accents_are_stored(in_script, on_disk):
    folder = SCRIPT.parent / normalize(on_disk, "données")
    folder.mkdir()
    picture = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\1\0\0\0\1"
    (folder / normalize(on_disk, "bête.png")).write_bytes(picture)
    (folder / normalize(on_disk, "bêtes.foe")).write_text("enemy bat")
    text = 'import "données/bêtes.foe"\nspawn bat at (9, 5) sprite=image("données/bête.png")'
    SCRIPT.write_bytes(normalize(in_script, text).encode())
    assert compile_file(SCRIPT).assets == {"données/bête.png": picture}
