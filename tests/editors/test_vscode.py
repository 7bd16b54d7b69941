"""The VS Code extension: its package, and its behaviour against a stand-in for the editor."""

import json
import os
import re
import shutil
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from foescript.dsl.syntax.roles import ROUTINES

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "tools" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
SCRIPT = "enemy bat:\n    speed = 1\nwave café after 2s:\n    wait 1s\n# note\n\n    wait 2s\nrun café"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and `#!` scripts")


@pytest.fixture
def drive(node, tmp_path):
    """`bin/my foe` prints its arguments."""
    program = tmp_path / "bin" / "my foe"
    program.parent.mkdir()
    program.write_text(
        f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\nsys.exit('broken' in sys.argv)\n"
    )
    program.chmod(0o755)
    usual = {"program": "bin/my foe", "folder": str(tmp_path), "file": str(tmp_path / "sky.foe")}
    return lambda **given: json.loads(
        node("drive_extension.js", {**usual, "text": SCRIPT, "line": 3, **given})
    )


@posix_only
def test_it_builds_to_a_vsix_with_all_that_its_manifest_names(node, tmp_path):
    copy = tmp_path / "tools" / "vscode"
    shutil.copytree(EXTENSION, copy, ignore=shutil.ignore_patterns("node_modules", "dist", "*.vsix"))
    shutil.copytree(ROOT / "grammars", tmp_path / "grammars")
    (copy / "node_modules").symlink_to(EXTENSION / "node_modules", target_is_directory=True)
    node(copy / "build.js")
    parts = MANIFEST["contributes"]
    named = [MANIFEST["main"], parts["grammars"][0]["path"], parts["languages"][0]["configuration"]]
    with zipfile.ZipFile(copy / "foescript.vsix") as package:
        code, grammar, _ = (package.read(f"extension/{name.removeprefix('./')}").decode() for name in named)
    assert json.loads(grammar)["scopeName"] == parts["grammars"][0]["scopeName"]
    assert "textDocument/didOpen" in code, "the language client is bundled"


def test_it_has_the_projects_version():
    assert MANIFEST["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def test_enter_indents_after_a_colon_that_opens_a_block():
    (rule,) = json.loads((EXTENSION / "language-configuration.json").read_text())["onEnterRules"]
    lines = {"do:": True, 'test "#1":  # why': True, "do: die": False, "# so:": False, 'log "a:': False}
    assert {line: bool(re.search(rule["beforeText"], line)) for line in lines} == lines


def test_the_server_follows_the_setting(drive, tmp_path):
    seen = drive(program="", nextProgram="env/foe")
    assert seen["servers"] == [["foe", "lsp"], "stop", [str(tmp_path / "env" / "foe"), "lsp"]]
    assert seen["commands"] == [each["command"] for each in MANIFEST["contributes"]["commands"]]


def test_nothing_runs_until_the_workspace_is_trusted(drive):
    seen = drive(trusted=False, play=[])
    assert (seen["servers"], seen["output"]) == ([], "")
    assert seen["messages"] == ["Trust this workspace to play its scripts."]
    assert drive(trusted=False, grantsTrust=True, program="foe")["servers"] == [["foe", "lsp"]]


@posix_only
def test_the_code_lens_saves_and_plays_a_file_of_any_name(drive, tmp_path):
    file = str(tmp_path / "it's $HOME & ${file}; 空.foe")
    seen = drive(file=file, play=[file, "raid"])
    assert json.loads(seen["output"]) == ["play", file, "--entry", "raid"]
    assert (seen["saved"], seen["revealed"]) == (True, False)


@posix_only
@pytest.mark.parametrize(("form", "line"), list(zip(ROUTINES, (2, 3, 4, 6), strict=True)))
def test_the_palette_plays_the_routine_at_the_cursor(drive, form, line):
    seen = drive(text=SCRIPT.replace("wave", form), line=line, play=[])
    assert json.loads(seen["output"])[2:] == ["--entry", "café"]


@posix_only
def test_the_palette_plays_an_imported_routine_through_the_file_that_its_lens_names(drive, tmp_path):
    main = str(tmp_path / "main.foe")
    seen = drive(play=[], lenses=[[str(tmp_path / "other.foe"), "raid"], [main, "café"]])
    assert (json.loads(seen["output"])[1], seen["saved"]) == (main, True)


@posix_only
def test_a_game_that_fails_shows_its_output(drive, tmp_path):
    assert drive(play=[str(tmp_path / "sky.foe"), "broken"])["revealed"]


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"line": 1}, "Put the cursor in"),
        ({"line": 7}, "Put the cursor in"),
        ({"scheme": "untitled"}, "Save this script"),
        ({"saves": False}, "could not be saved"),
        ({"program": "bin/missing"}, "foescript.path"),
    ],
)
def test_it_says_why_it_cannot_play(drive, given, advice):
    seen = drive(play=[], **given)
    (message,) = seen["messages"]
    assert advice in message and seen["output"] == ""
