"""The cookbook's own scripts do what the page says."""

import math
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from textwrap import indent

import pytest
from games import Game, near

PAGE = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## (.*?)\n.*?^```foe\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
GHOST = "player ghost:\n    position = (2, 5)\n    damage_taken = 0\n"


def cook(title, meanwhile="", **options):
    """Plays a recipe against a harmless player, who runs the statements of `meanwhile`."""
    script = RECIPES[title] + GHOST + (f"    does:\n{indent(meanwhile, ' ' * 8)}" if meanwhile else "")
    return Game(script, player="idle", **options)


def beginnings(game):
    return game.events("begin", "t")


@pytest.mark.parametrize("title", RECIPES)
def test_every_recipe_is_linked_short_and_playable_as_it_stands(title):
    assert f"[{title}](#{title.lower().replace(',', '').replace(' ', '-')})" in PAGE
    assert len([line for line in RECIPES[title].splitlines() if line]) <= 18
    assert Game(RECIPES[title], player="bot").until(20).events("spawn", "kind")[1:]


def raids(seed):
    game = cook("A wave with a budget", "wait 0.5s\nevery 1s: tell enemies: die", seed=seed).until(30)
    waves = []
    for row in game.trace:
        if row["event"] == "begin":
            waves.append([])
        elif row["event"] == "spawn" and row["kind"] != "ghost":
            waves[-1].append(row["kind"])
    return waves


def test_a_budget_is_spent_exactly_on_unlocked_kinds_by_weight():
    costs, firsts, earliest = {"rat": 1, "wolf": 2, "ogre": 3}, Counter(), {}
    for seed in range(30):
        waves = raids(seed)
        assert [sum(map(costs.get, kinds)) for kinds in waves[:30]] == [w // 3 + 1 for w in range(30)]
        firsts.update(kinds[0] for kinds in waves[10:30])
        for w, kinds in enumerate(waves):
            earliest |= {kind: min(w, earliest.get(kind, w)) for kind in kinds}
    assert earliest == {"rat": 0, "wolf": 5, "ogre": 10}
    assert [firsts[kind] for kind in costs] == near([300, 200, 100], 40)


def test_an_unharmed_wave_is_followed_after_25_to_31_seconds():
    gaps = [b - a for a, b in pairwise(beginnings(cook("A wave with a budget").until(600)))]
    assert 25 <= min(gaps) < 27 and 29 < max(gaps) <= 31


def test_a_wave_at_half_health_is_followed_at_once():
    game = cook("A wave with a budget", "wait 3s\ntell rat: hurt 0.9\nwait 2s\ntell rat: hurt 0.1")
    assert beginnings(game.until(20)) == [0, 5]


def test_a_wave_ends_with_three_left_however_many_support_it():
    game = cook("Ending a wave on stragglers", "wait 20s\nrepeat 9:\n    wait 1s\n    tell any(soldier): die")
    game.until(28.9)
    assert (beginnings(game), len(game.actors("soldier")), len(game.actors("medic"))) == ([0], 4, 6)
    assert beginnings(game.until(30)) == [0, 29]


def test_a_wave_of_stragglers_ends_after_a_minute_and_its_support_stops():
    game = cook("Ending a wave on stragglers").until(119)
    assert beginnings(game) == [0, 60]
    assert sum(t > 60 for t in game.events("spawn", "t", kind="medic")) == 11


@pytest.mark.parametrize(
    ("name", "total", "ends", "spawned"),
    [
        ("onTime", 10, 20, 20),
        ("onTotal", 10, 9, 10),
        ("onEither", 10, 9, 10),
        ("onEither", 30, 20, 20),
        ("onBoth", 10, 20, 10),
        ("onBoth", 30, 29, 30),
        ("onAllDead", 10, 40, 10),
    ],
)
def test_each_way_to_end_a_wave(name, total, ends, spawned):
    recipe = RECIPES["Five ways to end a wave"].replace("total=10", f"total={total}")
    probe = (
        f"stage probe:\n    start:\n        wait 40s\n        tell bat: die\n    run {name}\n    log time\n"
    )
    game = Game(recipe + probe, entry="probe").until(45)
    assert (float(game.logs[0]), len(game.events("spawn", "t"))) == (near(ends), spawned)


def test_a_mirrored_entry_is_symmetric_smooth_and_passes_through_its_points():
    game, track = cook("A curved, mirrored entry"), []
    for _ in range(180):
        game.step()
        left, right = game.actors("moth")
        assert (right.x, right.y) == near((18 - left.x, left.y))
        track.append((left.x, left.y))
    assert track[-1] == near((7, 8))
    assert all(min(math.dist(point, place) for place in track) < 0.08 for point in [(3, 6), (6, 3), (8, 5)])
    steps = [complex(*b) - complex(*a) for a, b in pairwise(track)]
    assert max(abs(b - a) for a, b in pairwise(steps)) < 0.03  # a corner would be about 0.1
    assert abs(steps[0]) > 20 * abs(steps[-1])


def test_forty_bees_fill_a_swaying_grid_with_no_jump():
    game, last = cook("Flights that fill a grid"), {}
    for _ in range(5 * 60):
        game.step()
        now = {bee.id: (bee.x, bee.y) for bee in game.actors("bee")}
        assert all(math.dist(place, last.get(bee, place)) < 0.3 for bee, place in now.items())
        last = now
    for seconds in (31.5, 34.5):
        sway = math.sin(math.radians(seconds * 60))
        found = [(bee.x, bee.y) for bee in game.until(seconds).actors("bee")]
        assert found == [near((4.5 + k % 10 + sway, 9 - k // 10)) for k in range(40)]
    assert game.events("spawn", "x", kind="bee") == [-1, 19] * 20


def test_a_flight_waits_until_the_one_before_has_landed_or_died():
    flying = (5 + math.sqrt(13) + 2.5 + math.sqrt(3.25)) / 8 + 1
    births = cook("Flights that fill a grid").until(30).events("spawn", "t", kind="bee")
    assert [births[k] - births[k - 1] for k in (8, 16, 24, 32)] == near([flying] * 4, 0.02)
    shot_down = cook("Flights that fill a grid", "wait 1.5s\ntell bee: die").until(2)
    assert shot_down.events("spawn", "t", kind="bee")[8] == near(1.5, 0.02)


def test_a_seeker_turns_at_its_rate_and_a_shell_splits_where_it_stops():
    game = cook("Bullets that steer").until(0.99)
    assert game.one("seeker").heading % 360 == near(300, 3.1)
    assert game.until(1).events("spawn", "x", "y", kind="shard") == [near((11.5, 5), 0.05)] * 10
    assert len(game.actors("shell")) == 0


@pytest.mark.parametrize(("meanwhile", "ends"), [("", 20), ("wait 4.5s\ntell queen: hurt 60", 4.5)])
def test_a_phase_ends_on_time_or_health_and_clears_its_bullets(meanwhile, ends):
    game = cook("Boss phases", meanwhile).until(ends - 0.1)
    assert len(game.actors("pellet")) > 20
    assert (len(game.until(ends + 0.05).actors("pellet")), game.one("queen").health) == (3, 50)
    assert (game.until(60).outcome, game.time) == ("victory", near(ends + 30, 0.02))


def test_a_queen_and_her_drones_signal_each_other_and_go_together():
    game = cook("A boss and its minions", "wait 3s\ntell any(drone): die\nwait 2s\ntell queen: die")
    assert game.until(4.5).one("queen").health == 45
    assert Counter(game.events("spawn", "t", kind="sting")) == {2: 4, 4: 3}
    assert (game.until(6).outcome, game.kills, len(game.actors("drone"))) == ("victory", 2, 0)


def test_a_drop_table_rolls_once_and_pays_only_on_a_kill():
    game = cook("A drop table", "wait 0.5s\nevery 1s: tell slime: die").until(1000)
    drops = [(t, kind) for t, kind in game.events("spawn", "t", "kind") if kind in ("coin", "gem")]
    assert len({t for t, _ in drops}) == len(drops)
    assert Counter(kind for _, kind in drops) == near({"coin": 300, "gem": 100}, 35)
    assert set(cook("A drop table").until(100).events("spawn", "kind")) == {"ghost", "slime"}


def test_the_guard_leaves_its_patrol_for_the_noise():
    game = Game(RECIPES["A guard that investigates"])
    # From (2.5, 2.5) it is four tiles round the wall, at two a second.
    assert [game.until(seconds).place("guard") for seconds in (3.01, 4.9)] == [near((2.5, 0.5))] * 2
    assert game.until(7.5).place("guard") == near((1.5, 2.5), 0.01)
