"""A full disk or a closed pipe loses nothing, and a full disk is told."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from foescript.dsl import compile_source
from foescript.runtime import Simulation
from foescript.runtime.replays import read_replay

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no limit on a file's size")

GAME = "wave chat:\n    repeat 50:\n        log time\n        wait 1s\nrun chat\n"
UNTIDY = GAME.replace("    ", " ")
# A limit on a file's size stands in for the disk. The locks of a pool are files too, and smaller.
NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50));"
FOE = "from foescript.tools.cli import main; main()"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    Simulation(compile_source(GAME))  # fills the machine's cache while there is room
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    Path("game.foe").write_text(GAME)


def foe(line, setup="", stdout=subprocess.PIPE):
    command = [sys.executable, "-B", "-c", setup + FOE, *line.split()]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=600)


def foe_unread(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        return foe(line, stdout=pipe)


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("line", "name", "earlier"),
    [
        ("run game.foe --trace old", "old", '{"tick": 0}\n'),
        ("run game.foe --record old", "old", '{"format":"foescript-replay"}\n'),
        ("balance game.foe --seeds 1 --csv old", "old", "version,seed,outcome,\n"),
        ("render game.foe -o old.png --size 64x64", "old.png", "a picture"),
        ("test --update", "__snapshots__/game/plan.plan", "wait 1s\n"),
        ("fmt", "old.foe", UNTIDY),
        ("new games/sky", "games/notes.txt", ""),
    ],
    ids=lambda part: part.split("\n")[0],
)
def test_with_no_room_every_file_stays_as_it_was(line, name, earlier):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(earlier)
    before = everything()
    done = foe(line, NO_ROOM)
    if "without a display" in done.stderr:
        pytest.skip("needs EGL")
    said = done.stdout + done.stderr
    assert done.returncode and "File too large" in said and "Traceback" not in said, said
    assert everything() == before


@pytest.mark.parametrize(
    "line", ["--help", "plan game.foe", "check --json game.foe", "run game.foe --trace -", "test"]
)
def test_output_that_finds_no_room_is_told(line):
    with Path("output").open("w") as output:
        done = foe(line, NO_ROOM, output)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert done.stderr.endswith("Error: cannot write the output: File too large\n")


def test_with_no_reader_the_files_are_still_written():
    for name in ("a.foe", "b.foe"):
        Path(name).write_text(UNTIDY)
    for line in ("fmt", "test --update", "run game.foe --record game.replay", "replay game.replay --verify"):
        done = foe_unread(line)
        assert (done.returncode, done.stderr) == (0, "")
    assert Path("b.foe").read_text() == GAME
    assert len(list(Path().rglob("*.plan"))) == 3
    assert read_replay("game.replay").games[0].end == 50 * 60


def test_with_no_reader_a_mistake_still_fails_the_check():
    Path("bad.foe").write_text("wait 90deg")
    assert foe_unread("check game.foe bad.foe").returncode == 1


def test_a_trace_replaces_only_a_trace_and_keeps_what_came_before_an_error():
    Path("notes.txt").write_text("mine")
    assert (foe("run game.foe --trace notes.txt").returncode, Path("notes.txt").read_text()) == (2, "mine")
    Path("bad.foe").write_text("log 7\nlog 1 / count(enemies)")
    assert foe("run game.foe --trace rows").returncode == 0
    assert foe("run bad.foe --trace rows").returncode == 1
    assert Path("rows").read_text().splitlines()[-1].endswith('"text": "7"}')
