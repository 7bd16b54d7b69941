"""What `foe check` adds to the compiler: warnings, and JSON."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from foescript.tools.cli import main


@pytest.fixture(autouse=True)
def scripts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.foe").write_text("wait 1s\n")
    Path("odd.foe").write_text("repeat: wait 1s\nwin\n")
    Path("bad.foe").write_text('log "敵🦇" then wiat 1s\n', encoding="utf-8")


def check(*arguments):
    return CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False)


def place(file, line, column, end_column):
    return {"file": file, "line": line, "column": column, "end_line": line, "end_column": end_column}


def test_a_warning_leaves_the_exit_code_alone():
    done = check("odd.foe", "good.foe")
    assert (done.exit_code, done.stdout) == (0, "odd.foe: ok, with 1 warning\ngood.foe: ok\n")
    assert done.stderr.startswith("warning[unreachable-step]")
    assert check("odd.foe", "--json").exit_code == 0


def test_json_holds_every_diagnostic():
    done = check("--json", "bad.foe", "odd.foe")
    assert (done.exit_code, done.stderr) == (1, "")
    assert json.loads(done.stdout) == {
        "version": 1,
        "files": [{"file": "bad.foe", "ok": False}, {"file": "odd.foe", "ok": True}],
        "diagnostics": [
            {
                "severity": "error",
                "code": "unknown-verb",
                "message": "there is no command called `wiat`",
                "hint": "did you mean `wait`?",
                **place("bad.foe", 1, 15, 19),
                "related": [],
                "notes": [],
            },
            {
                "severity": "warning",
                "code": "unreachable-step",
                "message": "this `repeat` never ends, so the next step never runs",
                "hint": "give it a count, as in `repeat 3:`; to go on meanwhile, put `start` before it",
                **place("odd.foe", 1, 1, 7),
                "related": [{"message": "never reached", **place("odd.foe", 2, 1, 4)}],
                "notes": [],
            },
        ],
    }


def test_a_shared_imports_mistake_is_told_once():
    Path("shared.foe").write_text("enemy bat: does chase, then die\n")
    for name in ("a.foe", "b.foe"):
        Path(name).write_text('import "shared.foe"\nspawn bat at (9, 5)\n')
    assert check("a.foe", "b.foe").stderr.count("warning[") == 1
    (found,) = json.loads(check("a.foe", "b.foe", "--json").stdout)["diagnostics"]
    assert found["file"] == "shared.foe"


@pytest.mark.parametrize("arguments", [["good.foe", "gone.foe"], ["good.foe", "--set", "gap=1"]])
def test_a_wrong_call_prints_no_json(arguments):
    done = check("--json", *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
