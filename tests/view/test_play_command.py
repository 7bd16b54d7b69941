"""`foe play` where no window opens."""

import os
import subprocess
import sys

import pytest

from foescript.tools.examples import EXAMPLES, find_script

only_x11 = pytest.mark.skipif(sys.platform != "linux", reason="only X11 loses its display with DISPLAY")


def foe(*arguments, cwd=None, display=None):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    if display:
        environment["DISPLAY"] = display
    command = [sys.executable, "-c", "from foescript.tools.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=300)


@only_x11
def test_with_no_display_it_says_so_and_runs_the_same_game_as_foe_run(tmp_path):
    options = ("--seed", 5, "--set", "encounters=1")
    played = foe("play", *options, cwd=tmp_path)
    ran = foe("run", EXAMPLES / "choppers" / "main.foe", *options)
    assert played.returncode == ran.returncode == 0
    assert "No display" in played.stderr
    assert "Cleared 1 of 1" in played.stdout
    assert played.stdout == ran.stdout


def test_with_too_old_an_opengl_it_runs_without_a_window_too(display, monkeypatch):
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    done = foe("play", "--set", "encounters=1", display=display)
    assert done.returncode == 0
    assert "No display" in done.stderr
    assert "Cleared 1 of 1" in done.stdout


def test_an_unknown_name_lists_the_examples():
    done = foe("play", "chopers")
    assert done.returncode == 2
    assert "cannot read chopers" in done.stderr
    assert "choppers" in done.stderr


def test_a_users_file_or_folder_comes_before_an_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "choppers").mkdir()
    assert find_script("choppers") == EXAMPLES / "choppers" / "main.foe"
    (tmp_path / "choppers" / "main.foe").touch()
    assert find_script("choppers").resolve() == (tmp_path / "choppers" / "main.foe").resolve()


@only_x11
@pytest.mark.parametrize(
    ("script", "options", "status", "said"),
    [
        ("spawn ghost at (1, 1)\n", (), 1, "game.foe:1:7"),
        ("enemy bat:\n    health = 1\n", (), 1, "error["),
        ("wait 1s\n", ("--record", "./game.foe"), 2, "overwrite"),
        ('import "later.foe"\n', ("--record", "later.foe"), 2, "overwrite"),
        ("wait 1s\n", ("--record", "nowhere/game.replay"), 2, "cannot record"),
        ("wait 1s\n", ("--at", "soon"), 2, "--at"),
        ("wave bats:\n    wait 1s\n", ("--entry", "rats"), 2, "rats"),
        ("wait 1s\n", ("--set", "level=2"), 2, "level"),
        ("wait 1s\n", ("--controls", "mine.toml"), 2, "cannot read mine.toml"),
        ("wait 1s\n", ("--controls", "game.foe"), 2, "game.foe:1: this is not TOML"),
    ],
    ids=[
        "a mistake",
        "nothing to play",
        "recording over the script",
        "recording over a missing import",
        "recording to no folder",
        "no time",
        "an unknown entry",
        "an unknown param",
        "no controls file",
        "a bad controls file",
    ],
)
def test_what_cannot_be_played_ends_with_a_message(tmp_path, script, options, status, said):
    (tmp_path / "game.foe").write_text(script)
    done = foe("play", "game.foe", *options, cwd=tmp_path)
    assert done.returncode == status
    assert said in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "game.foe").read_text() == script
