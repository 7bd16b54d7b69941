"""The manual's set-up lines, with Neovim itself as the client."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MANUAL = HERE.parents[1] / "docs" / "editors.md"
MAIN = 'import "bats.foe"\nlog "é🦇" then spawn {} at (1, 2)\n'


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or later")
def test_neovim_gets_a_diagnostic_a_completion_and_a_rename(tmp_path):
    (tmp_path / "init.lua").write_text(block("lua"), encoding="utf-8")
    (tmp_path / "bats.foe").write_text("enemy bat\n", encoding="utf-8")
    (tmp_path / "main.foe").write_text(MAIN.format("bta"), encoding="utf-8")
    homes = {f"XDG_{name}_HOME": str(tmp_path / ".home") for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join((os.environ["PATH"], sysconfig.get_path("scripts")))
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-u", "init.lua", "-l", str(HERE / "session.lua")],
        cwd=tmp_path,
        env=os.environ | homes | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
        timeout=90,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"code": "unknown-kind", "underlined": "bta", "offered": "bat"}
    assert (tmp_path / "main.foe").read_text(encoding="utf-8") == MAIN.format("mött")
    assert (tmp_path / "bats.foe").read_text(encoding="utf-8") == "enemy mött\n"


def test_the_lines_for_helix_name_the_server_that_they_declare():
    settings = tomllib.loads(block("toml"))
    (name,) = settings["language"][0]["language-servers"]
    assert settings["language-server"][name] == {"command": "foe", "args": ["lsp"]}
