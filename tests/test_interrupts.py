"""Ctrl-C ends a command even while compiled code runs."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from caps import running
from games import play

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

# One tick of it is minutes of work, in one call to the machine.
SLOW = """
enemy bat
tower post
stage main:
    spawn post at (1, 1)
    spawn 200000 bat at (90, 5)
    wait 2f
    repeat 9000000: let best = weakest(towers)
test "slow": run main
"""
BUSY_SECONDS = 5  # of processor time, by which a command has come to that tick


def busiest(pid):
    """The processor time of the process, or of a child of it."""
    folder = Path(f"/proc/{pid}")
    own = int((folder / "stat").read_text().rpartition(")")[2].split()[11]) / os.sysconf("SC_CLK_TCK")
    try:
        return max([own, *map(busiest, (folder / f"task/{pid}/children").read_text().split())])
    except OSError:  # a child has just ended
        return own


def assert_ctrl_c_ends(process):
    os.killpg(process.pid, signal.SIGINT)
    said, _ = process.communicate(timeout=20)  # a worker that lived on would hold the pipe open
    assert process.returncode == 1 and "Traceback" not in said, said


@pytest.mark.heavy
@pytest.mark.parametrize(
    "command", ["run game.foe --trace rows", "test", "balance game.foe", "render game.foe --at 1s -o out.png"]
)
def test_in_the_middle_of_a_long_tick(tmp_path, command):
    play("wait 1f")  # so that the machine is compiled
    with running(tmp_path, SLOW, *command.split()) as process:
        while busiest(process.pid) < BUSY_SECONDS:
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.1)
        assert_ctrl_c_ends(process)
    assert [path.name for path in tmp_path.iterdir()] == ["game.foe"]


def test_in_the_first_compile(tmp_path, monkeypatch):
    monkeypatch.setenv("FOE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "0")
    with running(tmp_path, "wait 1f", "run", "game.foe") as process:
        assert "Compiling the machine" in process.stdout.readline()
        assert_ctrl_c_ends(process)
