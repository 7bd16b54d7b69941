"""A sheet in a running game."""

from pathlib import Path

import pytest

from foescript.dsl import compile_file
from foescript.runtime import Simulation
from foescript.runtime.replays import Recorder, play_back, read_replay

from .support import plan_with, workbook

SCRIPT = "enemy bat: does move to (1, 9)\nspawn bat at (17, 9)\nwait 99s"
SHEETS = {
    "enemies.csv": lambda speed: f"name,speed\nbat,{speed}",
    "enemies.xlsx": lambda speed: workbook([["name", "speed"], ["bat", speed]]),
}


@pytest.mark.parametrize("name", SHEETS)
def test_an_edited_cell_reaches_the_living_and_the_replay(name):
    recorder = Recorder("game.replay")
    sim = Simulation(plan_with(SHEETS[name](1), SCRIPT, name), 1, "human", checksums=True)
    recorder.follow(sim)
    sim.step(60)
    recorder.follow(sim)
    sim.reload(plan_with(SHEETS[name](4), SCRIPT, name))
    sim.step(60)
    recorder.follow(sim)
    recorder.close()
    assert list(sim.actors("bat").x) == [pytest.approx(17 - 1 - 4)]

    Path(name).unlink()
    (game,) = read_replay("game.replay").games
    again, difference = play_back(game)
    assert (difference, again.digest()) == (None, sim.digest())


def test_a_stat_may_move_between_the_sheet_and_the_script():
    plans = [plan_with("name,speed\nbat,2", "enemy bat: size = 1")]
    plans.append(plan_with("name,size,speed\nbat,1,2", "enemy bat"))
    plans.append(plan_with("name,size\nbat,-", "enemy bat:\n    size = 1\n    speed = 2"))
    assert plans == [compile_file("main.foe")] * 3
