"""The built wheel works in a fresh environment, far from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

TEST = """
from foescript.dsl import compile_file

def test_sky(plan_snapshot):
    assert compile_file("sky/main.foe") == plan_snapshot
"""


def test_a_designer_snapshots_an_edit(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("needs uv")
    environment = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")
    }
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    work = tmp_path / "my work"
    work.mkdir()

    def run(*command, code=0):
        done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    # A copy, since a build leaves files behind.
    shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*", "build", "docs", "tests", "*.egg-info", "node_modules"),
    )
    run(uv, "build", "--wheel", "--out-dir", tmp_path, tmp_path / "source")
    run(uv, "venv", "--python", sys.executable, tmp_path / "env")
    run(uv, "pip", "install", "--python", programs / "python", *tmp_path.glob("*.whl"))

    run(programs / "foe", "new", "sky")
    (work / "test_sky.py").write_text(TEST)
    run(programs / "pytest", "--snapshot-update")
    assert "1 snapshot passed" in run(programs / "pytest")

    script = work / "sky" / "main.foe"
    script.write_text(script.read_text().replace("wait 5s", "wait 4s"))
    changed = [
        line[1:].split()
        for line in run(programs / "pytest", "-rN", code=1).splitlines()
        if line.startswith("E")
    ]
    assert [words for words in changed if words[:1] in (["-"], ["+"])] == [
        ["-", "wait", "5s"],
        ["+", "wait", "4s"],
    ]
    run(programs / "pytest", "--snapshot-update")
    run(programs / "pytest")

    run(programs / "foe", "test", "--update")
    assert "passed" in run(programs / "foe", "test")
    run(programs / "foe", "check", *(tmp_path / "env").rglob("foescript/examples/*/main.foe"))
