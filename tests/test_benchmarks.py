"""The benchmarks are fair: all three engines play the scripts as written. Nothing here judges a time."""

from math import pi

import numpy as np
import pytest

from benchmarks.agreement import UnfairComparisonError
from benchmarks.catalog import WORKLOADS
from benchmarks.engines import ENGINES, Generators, LuaJit
from benchmarks.timing import measure

ACTORS = 400

every_engine = pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)


@pytest.mark.parametrize("workload", WORKLOADS.values(), ids=WORKLOADS)
def test_the_engines_agree(workload):
    measure(workload, ACTORS, [engine(workload, ACTORS) for engine in ENGINES], rounds=1)


@every_engine
def test_choppers_lose_no_time_between_motions(engine):
    game = engine(WORKLOADS["chains"], ACTORS)
    born = game.actors()
    game.step(13 * 60)
    # By now each has made its way to the circle, gone round clockwise, and turned back at 270 degrees.
    way_back = 4 * 13 - np.hypot(born["x"] - 14, born["y"] - 7.5) - 10 * pi
    angle = 1.5 * pi - way_back / 2
    assert game.actors()["x"] == pytest.approx(12 + 2 * np.sin(angle), abs=1e-4)
    assert game.actors()["y"] == pytest.approx(7.5 + 2 * np.cos(angle), abs=1e-4)


@every_engine
def test_the_first_drummers_haste_exactly_their_neighbours(engine):
    # Later on nearly everyone is hasted, whatever the radius.
    game = engine(WORKLOADS["auras"], ACTORS)
    game.step(31)
    born_per_tick = (ACTORS - 1) // 30 + 1
    drummers = game.actors()[:-born_per_tick]  # The youngest may have been born after a cast.
    casters = drummers[:born_per_tick, None]
    to_nearest_caster = np.hypot(drummers["x"] - casters["x"], drummers["y"] - casters["y"]).min(axis=0)
    moved_since = 0.2
    assert drummers["speed"][to_nearest_caster < 3 - moved_since] == pytest.approx(6)
    assert drummers["speed"][to_nearest_caster > 3 + moved_since] == pytest.approx(4)


def test_a_peer_one_tick_ahead_is_refused():
    storm = WORKLOADS["storm"]
    ahead = LuaJit(storm, ACTORS)
    ahead.step(1)
    with pytest.raises(UnfairComparisonError, match="disagree on x"):
        measure(storm, ACTORS, [ahead, Generators(storm, ACTORS)], rounds=1)


def test_dice_do_not_excuse_another_distribution():
    chains = WORKLOADS["chains"]
    ahead = LuaJit(chains, ACTORS)
    ahead.step(300)
    with pytest.raises(UnfairComparisonError, match="disagree"):
        measure(chains, ACTORS, [ahead, Generators(chains, ACTORS)], rounds=1)


def test_a_game_that_has_ended_is_refused(monkeypatch):
    monkeypatch.setattr("benchmarks.peers.python.bullets.PLAYER_X", 7.0)
    monkeypatch.setattr("benchmarks.peers.python.bullets.PLAYER_Y", 5.0)
    storm = WORKLOADS["storm"]
    with pytest.raises(UnfairComparisonError, match="ended in defeat"):
        measure(storm, ACTORS, [Generators(storm, ACTORS)], rounds=1)
