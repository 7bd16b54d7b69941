"""Names and text reach a terminal, a shell or a spreadsheet whole, and as nothing but text."""

import csv
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from foescript.tools import command_lines
from foescript.tools.command_lines import foe_command

ODD = "a\x1b]0;x\x07\x9b2J\u202e[red]"
FAILS = 'wave été:\n    log "Жук \\u001b[2J"\n    log 1 / count(enemies)\nrun été\ntest "t": expect false\n'
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def foe(*words, **variables):
    command = [sys.executable, "-c", "from foescript.tools.cli import main; main()", *words]
    done = subprocess.run(command, capture_output=True, env=os.environ | variables)
    return (done.stdout + done.stderr).decode()


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "check @.foe @bad.foe @none.foe",
        "plan @.foe @bad.foe",
        "fmt",
        "run @.foe --entry @",
        "run @.foe --trace @none/rows",
        "run @.foe",
        "replay @.foe",
        "new @new",
        "test",
        "test --update",
        "balance @.foe --seeds 1",
    ],
)
def test_no_control_code_reaches_the_terminal(line):
    Path(f"{ODD}.foe").write_text(FAILS, encoding="utf-8")
    Path(f"{ODD}bad.foe").write_text(f"wait {ODD}", encoding="utf-8")
    stale = Path("__snapshots__", ODD, f"{ODD}.plan")
    stale.parent.mkdir(parents=True)
    stale.write_text("")
    said = foe(*(word.replace("@", ODD) for word in line.split()))
    assert said.replace("\n", "").isprintable()
    assert "\\x1b]0;x" in said and "[red]" in said and "Traceback" not in said


def test_output_is_utf8_where_the_system_would_choose_a_code_page():
    Path("Жук.foe").write_text(FAILS, encoding="utf-8")
    said = foe("run", "Жук.foe", PYTHONIOENCODING="cp1252")
    assert "wave été" in said and "Жук \\x1b[2J" in said and "Жук.foe:3" in said


@posix_only
def test_a_report_holds_no_formula_and_opens_in_any_alphabet():
    Path("=a;=b é.foe").write_text(FAILS, encoding="utf-8")
    for _ in range(2):  # the second replaces the first
        assert "overwrite" not in foe("balance", "=a;=b é.foe", "--seeds", "1", "--csv", "out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["error"].startswith("'=a;'=b é.foe:3:")


@posix_only
def test_a_printed_command_has_the_same_words_in_a_shell():
    words = ["--entry", 'test it\'s $(over); `now` & "then"']
    assert shlex.split(foe_command("play", "-my sky.foe", *words)) == ["foe", "play", "./-my sky.foe", *words]
    assert foe("new", "my $game").splitlines()[-1] == "  foe play 'my $game'"


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("levels\\été.foe", "levels\\été.foe"),
        ("a&b;c", '"a&b;c"'),
        ("my games\\", '"my games\\\\"'),
        ('title="x & y"', '"title=""x & y"""'),
        ("$(b)`", '"\\u0024(b)\\u0060"'),
    ],
)
def test_a_printed_command_is_quoted_for_the_shells_of_windows(word, quoted, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(command_lines.sys, "platform", "win32")
        command = foe_command("play", word)
    assert command == f"foe play {quoted}"
