"""The side-scroller keeps the rules that its comments state."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest

from foescript.dsl import compile_file
from foescript.runtime import Simulation
from foescript.tools.examples import EXAMPLES

SCRIPT = EXAMPLES / "choppers" / "main.foe"
ENCOUNTERS = {"nineFromTheRight": 9, "fourFromEachSide": 8, "wigglers": 8, "twoCircles": 12}
TEN_MINUTES = 36_000


def start(entry=None, player="none", seed=1, **params):
    rows = []
    plan = compile_file(SCRIPT, {name: str(value) for name, value in params.items()})
    return Simulation(plan, seed=seed, player=player, entry=entry, listener=rows.append), rows


def select(rows, event, **fields):
    return [row for row in rows if row["event"] == event and fields.items() <= row.items()]


def choppers(sim):
    actors = sim.actors()
    return np.sort(actors[actors["role"] == "enemy"], order="id")


def paths(sim, seconds):
    """Indexed by tenth of a second, then by chopper."""
    samples = []
    for _ in range(round(seconds * 10)):
        sim.step(6)
        samples.append(choppers(sim))
    return np.array(samples)


def test_green_choppers_fire_one_shot_and_blue_ones_three_and_never_from_off_screen():
    sim, rows = start("twoCircles", player="idle")
    sim.step(6 * 60)
    kinds = {row["id"]: row["kind"] for row in select(rows, "spawn")}
    volleys = defaultdict(list)
    for shot in select(rows, "spawn", kind="pellet"):
        assert 0 < shot["x"] < 18
        mine = volleys[shot["parent"]]
        if not mine or shot["t"] - mine[-1][0] > 1:
            mine.append([])
        mine[-1].append(shot["t"])
    finished = [(kinds[shooter], volley) for shooter, mine in volleys.items() for volley in mine]
    sizes = {(kind, len(volley)) for kind, volley in finished if volley[0] < sim.time - 0.5}
    assert sizes == {("greenChopper", 1), ("blueChopper", 3)}


@pytest.mark.parametrize(("entry", "sides"), [("nineFromTheRight", (0, 9)), ("fourFromEachSide", (4, 4))])
def test_choppers_come_from_beyond_their_side(entry, sides):
    sim, rows = start(entry)
    sim.step(5 * 60)
    xs = [row["x"] for row in select(rows, "spawn") if row["kind"] != "pellet"]
    assert (sum(x < 0 for x in xs), sum(x > 18 for x in xs), len(xs)) == (*sides, sum(sides))


def test_wigglers_sweep_up_and_down():
    sim, _ = start("wigglers")
    sim.step(6 * 60)
    assert np.ptp(paths(sim, 5)["y"], axis=0) == pytest.approx([7] * 8, abs=0.1)


def test_two_even_circles_of_six_turn_against_each_other():
    sim, _ = start("twoCircles")
    sim.step(6 * 60)
    path = paths(sim, 1)
    turns = []
    for circle, y in ((path[:, :6], 7.3), (path[:, 6:], 2.7)):
        spokes = circle["x"] - 12.3 + 1j * (circle["y"] - y)
        assert abs(spokes) == pytest.approx(1.7, abs=0.01)
        assert abs(np.angle(spokes[0, 1:] / spokes[0, :-1], deg=True)) == pytest.approx(60, abs=1)
        turns.append(set(np.sign(np.angle(spokes[1:] / spokes[:-1])).flat))
    assert turns == [{1}, {-1}]


@pytest.mark.parametrize(("entry", "count"), ENCOUNTERS.items())
def test_a_chopper_left_alive_stays_in_view_and_keeps_coming_before_the_gun(entry, count):
    sim, _ = start(entry)
    sim.step(120 * 60)
    path = paths(sim, 15)
    assert path.shape[1] == count
    assert ((path["x"] > 0) & (path["x"] < 18) & (path["y"] > 0) & (path["y"] < 10)).all()
    assert (path["x"].max(axis=0) > 12).all()


def test_the_wounded_leader_hastes_its_neighbours():
    sim, rows = start("nineFromTheRight", player="human")
    sim.steer(0, 0, ("fire",))
    sim.step(4 * 60)
    wound = next(row for row in select(rows, "damage", kind="redLeader") if row["health"] <= 10)
    hasted = select(rows, "status", name="haste")
    assert {row["tick"] for row in hasted} == {wound["tick"]}
    assert 0 < Counter(row["kind"] for row in hasted)["greenChopper"] < 8


def test_the_stage_runs_the_set_number_of_encounters_to_the_last_chopper_with_rests_between():
    sim, rows = start(player="bot", encounters=3)
    sim.step(TEN_MINUTES)
    begins, ends = (select(rows, event, form="encounter") for event in ("begin", "end"))
    assert len(begins) == len(ends) == 3
    for begin, end in zip(begins, ends, strict=True):
        deaths = [row for row in select(rows, "death") if begin["tick"] <= row["tick"] <= end["tick"]]
        assert len(deaths) == ENCOUNTERS[begin["name"]]
    for (_, end), (begin, _) in pairwise(zip(begins, ends, strict=True)):
        assert begin["tick"] - end["tick"] == pytest.approx(300, abs=1)
    assert (sim.outcome, sim.tick) == ("victory", pytest.approx(ends[-1]["tick"], abs=1))


def test_the_bot_usually_wins_but_gets_hit_and_meets_every_encounter():
    outcomes, drawn, hits = Counter(), set(), 0
    for seed in range(1, 21):
        sim, rows = start(player="bot", seed=seed)
        sim.step(TEN_MINUTES)
        outcomes[sim.outcome] += 1
        drawn |= {row["name"] for row in select(rows, "begin", form="encounter")}
        hits += len(select(rows, "damage", kind="ship"))
    assert outcomes[None] == 0
    assert outcomes["victory"] >= 15
    assert hits >= 4
    assert drawn == set(ENCOUNTERS)
