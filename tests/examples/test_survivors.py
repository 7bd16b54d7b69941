"""The survivors example, and the libraries `survival` and `combat`."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from textwrap import dedent

import pytest
from games import Game, near
from view.conftest import display, play  # noqa: F401

from foescript.dsl import compile_file, compile_source
from foescript.runtime import Simulation

MAIN = Path(__file__).parents[2] / "examples" / "survivors" / "main.foe"
UNARMED = "tell weapon: vanish\n"


@cache
def night(**params):
    return compile_file(MAIN, params)


def scene(script, seconds=0, *, armed=False, player="idle", seed=1, **params):
    """Plays these statements in the garden, in place of the night. The firefly starts at (0, 0)."""
    text = f'import "main.foe"\n{"" if armed else UNARMED}{dedent(script)}\nwait 1000s'
    plan = compile_source(text, str(MAIN.with_name("scene.foe")), {"immortal": True} | params)
    game = Game(plan, player=player, seed=seed)
    while game.question:
        game.choose(0)
    return game.until(seconds)


def births(game, *fields, role="enemy"):
    return [row[1:] for row in game.events("spawn", "role", *fields) if row[0] == role]


def cues(game, name):
    return [arguments for each, arguments in game.events("cue", "name", "arguments") if each == name]


def shown(game):
    return {each.arguments["label"]: each.arguments for each in game.displays() if each.verb == "show"}


def test_the_camera_follows_and_the_stopwatch_runs():
    game = Game(night(immortal=True), player="human")
    game.choose(0)
    game.steer(1, 0)
    game.until(2)
    assert game.place("firefly") == near((7.4, 0), 0.1)
    assert game.view == near((7.4 - 12, -6.75, 24, 13.5), 0.1)
    assert (shown(game)["Dawn in"]["value"], game.results()["Time"]) == ("29:58", "0:02")


def test_the_first_wave_ends_on_time_and_keeps_a_minimum_alive():
    game = scene("start every 5s: tell enemies: vanish\nrun dusk\nlog time", 46)
    batches = Counter(t for (t,) in births(game, "t"))
    assert game.logs == ["45"]
    assert batches[0] == 10 and set(batches.values()) == {1, 2, 3, 10}
    assert all(0.98 < later - earlier < 1.52 for earlier, later in pairwise(batches))


def test_a_wave_ends_on_its_total_with_kinds_by_weight_from_just_out_of_view():
    game = scene("run firstWings\nlog time", 60)
    born = births(game, "kind", "x", "y", "t")
    assert len(born) == 160 and float(game.logs[0]) == near(born[-1][3], 1 / 60)
    assert Counter(kind for kind, *_ in born)["bat"] == near(160 * 3 / 5, 20)
    assert [max(abs(x) - 12, abs(y) - 6.75) for _, x, y, _ in born] == near([1] * 160)


def test_a_wave_with_a_total_and_a_time_ends_on_the_first():
    left_alone = scene("run hardShells\nlog time", 61)
    assert left_alone.logs == ["60"] and len(births(left_alone, "t")) < 300
    swept = scene("start every 1s: tell enemies: vanish\nrun hardShells\nlog time", 15)
    assert len(swept.logs) == 1 and len(births(swept, "t")) == 300


def test_the_stags_wave_ends_only_when_all_are_dead():
    script = "start:\n    wait 20s\n    tell stag: die\n    wait 2s\n    tell bug: die\nrun theStag\nlog time"
    assert scene(script, 23).logs == ["22"]


def test_hordes_stop_at_300():
    assert len(scene("horde mite batch=70 every 0.1s", 2).actors("bug")) == 300


@pytest.mark.heavy
def test_events_keep_to_their_first_delay_interval_and_earliest_time():
    game = Game(night(immortal=True), only=["begin"], player="idle").until(300)
    events = [(name, t) for form, name, t in game.events("begin", "form", "name", "t") if form == "event"]
    earliest = {"mothRush": 40, "dewfall": 40, "fairyRing": 90, "waspRaid": 120, "mothStorm": 180}
    assert len(events) >= 4 and all(t >= earliest[name] for name, t in events)
    assert all(later - earlier >= 22 for (_, earlier), (_, later) in pairwise(events))


def test_luck_wards_off_a_bad_event():
    script = "event gust chance=80% luck=1: log 1\nplayer.luck = {}\nevents [gust] every 0.01s for 4s"
    assert [len(scene(script.format(luck), 4).logs) for luck in (1, 2)] == near([320, 160], 35)


def test_a_storm_sends_mob_after_mob_from_its_arc_across_the_view():
    game = scene("run mothStorm", 20)
    born = births(game, "id", "x", "y", "t")
    assert sorted({t for *_, t in born}) == [0, 2, 4, 6, 8]
    # The arc is 30 degrees to each side of east, and a mob is 2 in radius at nearly 16 away.
    assert all(x > 0 and abs(math.degrees(math.atan2(y, x))) < 38 for _, x, y, _ in born)
    assert all(x > 12 or abs(y) > 6.75 for _, x, y, _ in born)
    gone = game.events("despawn", "x", kind="moth")
    assert len(gone) == len(born) and max(gone) < -5


def test_a_fairy_ring_is_an_oval_with_a_spawn_effect_and_a_lifespan():
    game = scene("run fairyRing", 17)
    assert [math.hypot(x / 9, y / 6) for x, y in births(game, "x", "y")] == near([1] * 52)
    assert len(cues(game, "pulse")) == 52
    assert game.events("despawn", "t", kind="toadstool") == [16] * 52


def test_an_event_can_place_pickups():
    game = scene("run dewfall")
    assert [math.hypot(dew.x, dew.y) for dew in game.actors("dew")] == near([4] * 16)


def test_chasers_crowd_without_stacking():
    found = [(bug.x, bug.y) for bug in scene("spawn 15 mite at (5, 0)", 10).actors("mite")]
    assert min(math.dist(a, b) for a, b in combinations(found, 2)) > 0.72 * 0.75
    assert max(math.hypot(*place) for place in found) < 2


def test_a_wasp_shows_its_line_and_keeps_to_it():
    game = scene("spawn wasp at (5, 0)", 0.5, player="human")
    assert [each.arguments["to"] for each in game.displays() if each.verb == "beam"] == [near((-4, 0))]
    game.steer(0, 1)
    assert game.until(1.8).place("wasp") == near((-4, 0))


def test_a_wisp_keeps_its_distance():
    game = scene("spawn wisp at (1, 0)\nspawn wisp at (-11, 0)", 4)
    assert list(game.actors("wisp").x) == near([5.5, -5.5], 0.05)


def test_out_of_view_an_enemy_stays_returns_or_despawns():
    script = """
        spawn wisp at (-11, 0) speed=0
        spawn mite at (-11, 3) speed=0
        spawn moth at (-11, -3) speed=0 offscreen=despawn
    """
    game = scene(script, player="human")
    game.steer(1, 0)
    game.until(1)
    assert (game.place("wisp"), len(game.actors("moth"))) == ((-11, 0), 0)
    assert game.place("mite")[0] > 12


def test_with_two_players_each_enemy_picks_one():
    script = "spawn firefly at (10, 0)\n" + UNARMED + "spawn 40 mite at (2, 0) solid=false"
    sides = Counter(round(bug.x) for bug in scene(script, 8).actors("mite"))
    assert set(sides) == {0, 10} and min(sides.values()) > 10


def test_two_players_each_choose_and_steer():
    game = Game(night(two_players=True), player="human")
    game.choose(1)
    game.choose(2)
    game.steer(0, 1, seat=1)
    game.until(1.5)
    assert list(game.players().y) == near([0, 1.5 * 3.7 * 1.08], 0.1)
    assert game.results() == {
        "Character": "Lumen",
        "Level": "1",
        "Partner": "Zephyr, level 1",
        "Time": "0:01",
    }


def test_two_players_cannot_leave_each_others_view():
    game = scene("spawn firefly at (1, 0)", player="human")
    game.steer(0, 1)
    game.steer(0, -1, seat=1)
    first, second = game.until(5).players()
    assert first.y - second.y == near(13.5 - 2 * 0.42, 0.2)


def test_knockback_is_not_renewed_while_one_runs():
    script = """
        let bug = spawn mite at (3, 0) speed=0
        for gap in [0.1s, 0.9s, 1s]:
            tell bug: hurt 1
            wait gap
    """
    game = scene(script, 0.9)
    assert game.place("mite") == near((3.45, 0))
    assert game.until(2).place("mite") == near((3.9, 0))


def test_a_jolt_dies_away_and_ends_with_its_owner():
    game = Game('import "combat"\njolt 1 over 1s\nfor 0.25s: jolt 5 over 9s\nwait 9s').until(0.5)
    assert [each.arguments for each in game.displays()] == [{"amount": 0.5}]
    assert game.until(1.1).displays() == []


def test_a_touch_hurts_twice_a_second():
    game = scene("spawn mite at (0.1, 0)", 1.2, immortal=False)
    assert game.events("damage", "amount", kind="firefly") == [5, 5, 5]


def test_a_hit_flashes_and_floats_its_number_and_a_death_fades():
    game = scene("spawn beetle at (5, 0) speed=0, then wait 1s, then hurt 2.6, then wait 1s, then hurt 99", 1)
    (beetle,) = (sprite for sprite in game.sprites() if sprite["x"] > 4)
    assert beetle["since_hit"] == 0
    assert [popup["text"] for popup in cues(game.until(3), "popup")] == ["3", "99"]
    assert game.events("death", "fade", kind="beetle") == near([0.3])


def test_a_kill_drops_at_most_one_item_and_leaving_drops_none():
    game = scene("spawn 400 mite at (100 + i, 0), then die\nspawn 50 mite at (-100, 0), then vanish")
    drops = births(game, "x", "kind", role="pickup")
    assert len(drops) == near(360, 25) and len({x for x, _ in drops}) == len(drops)
    assert min(x for x, _ in drops) >= 100
    assert 0.9 < sum(kind == "dew" for _, kind in drops) / len(drops) < 1


def test_no_experience_is_lost_when_gems_merge():
    script = """
        spawn 200 dew at (9, 0) worth=2
        let total = 0
        for each in dew: total += each.worth
        log "{count(dew)} {total}"
    """
    assert scene(script).logs == ["150 400"]


@pytest.mark.parametrize("weapon", ["halo", "petals", "lightning", "sickle", "acorns", "sparks"])
def test_each_weapon_fires_by_itself_once_it_has_a_rank(weapon):
    script = f"""
        wait 1f
        tell sparks: rank = 0
        spawn 8 stag at ring(1.8) speed=0 solid=false weight=inf
        wait 5s
        tell player: grant {weapon}
    """
    hits = scene(script, 10, armed=True).events("damage", "t", kind="stag")
    assert hits and min(hits) >= 5


def test_levels_earned_at_once_queue_and_pause_play():
    # Levels 1, 2 and 3 cost 6, 12 and 18.
    game = scene("spawn dew at (1, 0) worth=40", 2, armed=True, player="human")
    paused_at = game.tick
    for level in (2, 3, 4):
        game.step(60)
        assert (game.tick, game.question.title) == (paused_at, f"Ember reaches level {level}")
        assert len(set(game.question.options)) == 3
        game.choose(0)
    assert game.until(2).question is None
    bar = shown(game)["Ember, level 4"]
    assert (bar["number"], bar["of"]) == (4, 26)


def test_the_offer_shrinks_as_upgrades_reach_their_top():
    script = """
        wait 1f
        tell upgrade: rank = top_rank
        tell wings: rank = 4
        player.experience = 18
        wait 1s
        log "{rank_of(wings, player)} {player.level}"
    """
    game = scene(script, armed=True, player="human")
    game.step(5)
    assert game.question.options == ["Wings 5: fly 8% faster"]
    game.choose(0)
    assert game.until(2).logs == ["5 3"]


def test_frost_stops_even_a_charge():
    game = scene("spawn moth at (9, 3), then charge toward (-9, 3)\nspawn frost at (0, 0)", 5)
    assert game.place("moth") == near((9, 3), 0.2)


@pytest.mark.heavy
@pytest.mark.parametrize(("difficulty", "outcome", "moths"), [(0.1, "victory", 0), (1000, "defeat", 1)])
def test_at_dawn_the_game_is_won_only_if_the_moon_moth_is_dead(difficulty, outcome, moths):
    game = Simulation(night(immortal=True, dawn="3min", difficulty=difficulty))
    game.step(4 * 3600)
    assert (game.outcome, game.time, len(game.actors("moonMoth"))) == (outcome, 180, moths)
    assert game.results()["Time"] == "3:00"


@pytest.mark.heavy
@pytest.mark.parametrize(("seed", "minutes"), [(1, 10), (2, 10), (3, 10), (4, 30), (5, 10)])
def test_the_bot_plays_to_an_end_and_gets_its_results(seed, minutes):
    game = Simulation(night(dawn=f"{minutes}min"), seed)
    game.step(31 * 3600)
    results, seconds = game.results(), int(game.time)
    assert game.outcome == "defeat" or (game.outcome, seconds) == ("victory", 60 * minutes)
    assert results["Character"] in ("Ember", "Lumen", "Zephyr") and int(results["Level"]) > 5
    assert results["Time"] == f"{seconds // 60}:{seconds % 60:02}"


@pytest.mark.heavy
def test_a_seek_and_a_harmless_reload_keep_the_digest():
    game = Simulation(night(immortal=True))
    game.step(150 * 60)
    digest = game.digest()
    game.seek(100 * 60)
    game.seek(150 * 60)
    assert game.digest() == digest
    game.seek(120 * 60)
    game.reload(compile_source("# A comment.\n" + MAIN.read_text(), str(MAIN), {"immortal": True}))
    game.step(30 * 60)
    assert game.digest() == digest


def test_in_the_window_keys_pick_a_character_steer_and_take_a_level(play):  # noqa: F811
    window = play(None, "survivors", "--set", "immortal=true")
    window.until_shown("WHO FLIES TONIGHT?")
    window.tap("2")
    window.until_shown("Lumen, level 1")
    window.hold("d")
    window.until(lambda now: now.x > 1)
    window.release("d")
    window.tap("plus", "plus", "plus")
    paused = window.until_shown("LUMEN REACHES LEVEL 2")
    assert window.after_frames(3).tick == paused.tick
    window.tap("1")
    assert "Lumen, level 2" in window.until(lambda now: now.tick > paused.tick).texts
    assert "error" not in window.terminal
