"""The command that a failing `test` block prints opens the moment of the failure."""

import shlex
import subprocess
import sys

import pytest

from foescript.dsl import compile_source
from foescript.runtime.testing import run_test
from foescript.runtime.view.session import Session, Setup
from foescript.runtime.watching import Save

SCRIPT = """
enemy bat:
    health = 1

test "the bat's gone":
    spawn bat at (14, 8)
    {}
"""
KEY = "test the bat's gone"


def opened(plan, tick, errors):
    session = Session(Setup(1, KEY, "idle", tick, starts_paused=True), errors.append)
    session.receive(Save(plan, 0, 0))
    session.settle()
    return session


@pytest.mark.parametrize(
    ("line", "tick"),
    [
        ("expect count(bat) == 0", 0),
        ("expect count(bat) == 0 within 6s", 360),
        ("expect always time < 1s\n    wait 4s", 60),
    ],
    ids=["at once", "at a deadline", "in the background"],
)
def test_it_stands_paused_at_the_failure(line, tick):
    plan, errors = compile_source(SCRIPT.format(line), "game.foe"), []
    failure = run_test(plan, KEY, 1)
    session = opened(plan, failure.tick, errors)
    session.advance(0.1)
    game = session.game
    assert game.sim.tick == tick
    assert game.clock.paused
    assert not game.shows_outcome
    assert game.sim.faults == [failure.diagnostic]
    assert len(errors) == 1
    assert game.sim.history.changes == []  # no autopilot, and no `pause` signal


def test_a_test_that_passes_still_ends_in_victory():
    game = opened(compile_source(SCRIPT.format("wait 1s")), 60, []).game
    assert (game.sim.outcome, game.shows_outcome) == ("victory", True)


def test_the_printed_command_shows_the_failure_in_the_window(play, tmp_path):
    (tmp_path / "game.foe").write_text(SCRIPT.format("expect count(bat) == 0 within 5s"))
    command = [sys.executable, "-c", "from foescript.tools.cli import main; main()", "test", "game.foe"]
    failed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    printed = next(line for line in failed.stdout.splitlines() if line.strip().startswith("foe play"))

    window = play(None, *shlex.split(printed)[2:])
    now = window.after_frames(5)
    assert (now.tick, len(now.enemies)) == (300, 1)
    assert "PAUSED" in now.texts
    assert any("expect count(bat) == 0 within 5s" in text for text in now.texts)

    window.tap("bracketleft")
    window.until(lambda now: now.tick == 240)
    window.tap("p")
    window.until(lambda now: now.tick == 300)
    assert "VICTORY" not in window.after_frames(60).texts
