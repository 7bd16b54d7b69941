"""The bullet hell example, and the libraries of paths and patterns that it is made of."""

import math
import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from games import Game, near
from view.conftest import display, play  # noqa: F401

from foescript.dsl import compile_file, compile_source

MAIN = Path(__file__).parents[2] / "examples" / "boss" / "main.foe"
LIBRARY = (
    'import "paths"\nimport "patterns"\nbullet pellet\nplayer hero:\n    health = 9\n    position = (9, 1)\n'
)
PHASES = {
    "moon": {"Moonrise": 25, "Spring Tide": 30, "Crescent": 30},
    "comet": {"Long Tail": 30, "Breakup": 30, "Bad Omen": 30},
    "sun": {"Orrery": 35, "Solar Flare": 30, "Gravity Well": 30, "Supernova": 40},
}
SAFE = "tell pilot: damage_taken = 0"


@cache
def whole_game(difficulty=1):
    return compile_file(MAIN, {"difficulty": difficulty})


def scene(*steps, difficulty=1, player="idle"):
    """Plays the example with these statements as its entry."""
    probe = "stage probe:\n" + "".join(f"    {step}\n" for step in (*steps, "wait 200s"))
    plan = compile_source(MAIN.read_text(encoding="utf-8") + probe, str(MAIN), {"difficulty": difficulty})
    return Game(plan, player=player, entry="probe")


def gunner(does, seconds, extra=""):
    """An enemy at (9, 6) does this, with the player five units below it."""
    script = f"{LIBRARY}{extra}\nenemy gunner:\n    does {does}\nspawn gunner at (9, 6)"
    return Game(script, player="idle").until(seconds)


def headings(game, kind="pellet"):
    return [float(each.heading) % 360 for each in game.actors(kind)]


def banners(game):
    return {row["arguments"]["text"]: row["t"] for row in game.trace if row.get("name") == "banner"}


@pytest.mark.parametrize("boss", PHASES)
def test_phases_end_on_time_and_clear_every_bullet(boss):
    game, ends = scene(SAFE, f"spawn {boss}"), 0
    for name, limit in PHASES[boss].items():
        ends += 2 + limit
        assert len(game.until(ends - 0.05).actors("shot")) > 20
        assert {name, "Ends in"} <= {shown.arguments.get("label") for shown in game.displays()}
        assert len(game.until(ends + 0.05).actors("shot")) == 0
    assert (len(game.actors(boss)), list(banners(game))) == (0, list(PHASES[boss]))
    assert game.results()["Flawless phases"] == "0"


def test_a_phase_ends_on_health_with_no_overkill_and_pays_a_prize():
    game = scene(SAFE, "spawn moon", "wait 5s", "tell moon: hurt 29%", "wait 1s", "tell moon: hurt 20%")
    assert len(game.until(5.9).actors("shot")) > 100
    moon = game.until(7).one("moon")
    assert (banners(game)["Spring Tide"], len(game.actors("shot"))) == (near(6), 0)
    assert (moon.health, game.results()["Flawless phases"]) == (near(0.7 * moon.max_health), "1")


def test_killing_a_boss_clears_its_bullets_and_its_minions_vanish():
    game = scene(SAFE, "spawn sun", "wait 6s", "tell sun: die").until(5.9)
    assert len(game.actors("planet")) == 5 and len(game.actors("shot")) > 50
    game.until(6.1)
    assert [len(game.actors(kind)) for kind in ("planet", "shot", "halo")] == [0, 0, 0]
    assert game.events("death", "kind") == ["sun"]


def test_a_lost_planet_hurts_the_sun():
    sun = scene(SAFE, "spawn sun", "wait 4s", "tell any(planet): die").until(5).one("sun")
    assert sun.max_health - sun.health == 30


def test_difficulty_makes_more_and_faster_bullets():
    games = [scene("spawn moon", difficulty=level).until(2.5) for level in (0, 1, 3)]
    assert [len(game.actors("pearl")) for game in games] == [25, 36, 58]
    flown = [math.dist((12, 10), (pearl.x, pearl.y)) - 1 for pearl in (g.actors("pearl")[0] for g in games)]
    assert flown == near([1.5 * 0.85, 1.5, 1.5 * 1.3])


def test_the_finale_has_thousands_of_bullets_and_a_lane_between_them():
    game = scene(SAFE, "spawn sun").until(115)
    flames = game.actors("flame")
    assert len(flames) > 2000
    far = [each for each in flames if 5.8 < math.dist((12, 10), (each.x, each.y)) < 6.2]
    assert (
        len({int(math.degrees(math.atan2(each.x - 12, 10 - each.y)) // 5) for each in far if each.y < 6}) < 16
    )


def test_a_ring_is_even_and_may_leave_a_gap():
    game = gunner("fire_ring pellet count=4 from=10 r=2", 0)
    assert headings(game) == near([10, 100, 190, 280])
    assert [math.dist((9, 6), (each.x, each.y)) for each in game.actors("pellet")] == near([2] * 4)
    assert headings(gunner("fire_ring pellet count=4 gap=60", 0)) == near([30, 130, 230, 330])


def test_a_fan_is_aimed_and_its_rows_differ_in_speed():
    game = gunner("fire_fan pellet count=3 spread=40 rows=2 slowest=1 fastest=3", 1)
    assert headings(game) == near([160, 180, 200] * 2)
    assert [math.dist((9, 6), (each.x, each.y)) for each in game.actors("pellet")] == near([1] * 3 + [3] * 3)


def test_a_spiral_turns_from_volley_to_volley():
    game = gunner("fire_spiral pellet arms=2 step=10 every 0.1s", 0.25)
    assert headings(game) == near([0, 180, 10, 190, 20, 200])


def test_a_homing_bullet_turns_no_faster_than_its_rate_and_then_hits():
    game = gunner("fire seeker heading=90 speed=2", 0.49, "bullet seeker: does home rate=100deg")
    assert headings(game, "seeker") == near([140])
    assert game.until(5).events("damage", "kind") == ["hero"]


def test_a_bullet_splits_about_its_own_heading():
    shell = "bullet shell:\n    does:\n        wait 1s\n        split pellet count=3 spread=90"
    game = gunner("fire shell heading=90", 1, shell)
    assert (headings(game), len(game.actors("shell"))) == (near([45, 90, 135]), 0)
    assert game.events("spawn", "x", "y", kind="pellet") == [near((14, 6))] * 3


def test_a_pouncing_bullet_stops_and_then_accelerates_at_the_player():
    hawk = "bullet hawk: does pounce brake=1s rest=1s to=4 over 1s"
    game = gunner("fire hawk heading=0 speed=2", 1.5, hawk)
    assert [game.until(t).place("hawk")[1] for t in (2, 2.5, 3)] == near([7, 6.5, 5], 0.05)


def test_a_laser_warns_harmlessly_and_then_burns():
    game = gunner("laser 180deg warning=1s burn=1s width=0.5", 0.9)
    assert ([shown.arguments["width"] for shown in game.displays()], game.one("hero").health) == ([0.05], 9)
    assert [shown.arguments["width"] for shown in game.until(1.05).displays()] == [0.5]
    assert game.until(3).events("damage", "t") == near([1, 1.5], 0.02)
    assert game.displays() == []


@pytest.mark.parametrize(
    ("arguments", "first_hit"),
    [
        ("174deg", 1),  # 5 sin 6 = 0.52, within half the width plus the player's 0.3
        ("173deg", None),
        ("0deg", None),
        ("180deg length=4", None),
        ("150deg sweep=60deg", 1.4),
    ],
)
def test_a_laser_hits_only_what_is_on_it(arguments, first_hit):
    hits = gunner(f"laser {arguments}", 3).events("damage", "t")
    assert hits[:1] == ([near(first_hit, 0.02)] if first_hit else [])


@pytest.mark.parametrize("ease", ["linear", "ease_in", "ease_out", "smooth"])
def test_a_straight_curve_is_the_same_as_a_move(ease):
    curved = gunner(f"curve [(10, 6), (15, 6)] over 1.01s ease={ease}", 0)
    straight = gunner(f"move to (15, 6) over 1.01s ease={ease}", 0)
    for seconds in (0.25, 0.5, 1, 2):
        assert curved.until(seconds).place("gunner") == near(straight.until(seconds).place("gunner"))
    assert (curved.place("gunner"), headings(curved, "gunner")) == ((15, 6), near([90]))


def test_a_curve_may_repeat_a_point_or_go_nowhere():
    assert gunner("curve [(9, 6)]", 1).place("gunner") == (9, 6)
    assert gunner("curve [(9, 6), (11, 6), (11, 6)] mirror=true", 3).place("gunner") == (7, 6)


def test_holding_slow_slows_the_ship_and_narrows_its_guns():
    for buttons, speed, spread in [(["fire"], 7.5, 18), (["fire", "slow"], 7.5 * 0.45, 4.5)]:
        game = scene(player="human")
        game.steer(1, 0, buttons)
        before = game.until(0.5).place("pilot")[0]
        assert game.until(1).place("pilot")[0] - before == near(speed / 2)
        assert headings(game, "dart")[-1] == near(spread / 2)


def test_a_bomb_clears_the_field_and_there_are_only_three():
    game, cleared = scene(SAFE, "spawn moon", player="human"), []
    for seconds in (4, 8, 12, 16):
        game.until(seconds).steer(0, 0, ["bomb"])
        cleared.append(len(game.until(seconds + 0.05).actors("shot")) == 0)
        game.steer(0, 0)
    assert cleared == [True, True, True, False]


def test_a_refit_gives_what_was_chosen():
    game = scene("refit", player="human").until(3)
    game.choose(0)
    game.steer(0, 0, ["fire"])
    assert len(game.until(2.05).actors("dart")) == 5


def test_the_bot_plays_five_seeds_to_an_end_and_can_win():
    games = [Game(whole_game(), player="bot", seed=seed, only=["damage"]).until(600) for seed in range(1, 6)]
    outcomes = Counter(game.outcome for game in games)
    assert outcomes["victory"] >= 1 and outcomes[None] == 0
    assert all(game.time > 180 and game.events("damage", "t", kind="pilot") for game in games)


def test_a_seek_and_a_harmless_reload_keep_the_digest(tmp_path):
    game = Game(whole_game(), player="bot", listener=None).until(60)
    digest = game.until(200).digest()
    game.seek(150 * 60)
    edited = shutil.copytree(MAIN.parent, tmp_path / "boss") / "main.foe"
    edited.write_text("# A remark.\nconst unused = 1\n" + MAIN.read_text(encoding="utf-8"), encoding="utf-8")
    game.reload(compile_file(edited))
    assert game.until(200).digest() == digest


def test_in_the_window_keys_move_the_ship_shoot_the_boss_and_drop_a_bomb(play):  # noqa: F811
    window = play(None, "boss", "--entry", "theMoon")
    window.until(lambda now: {"Moonrise", "330 / 330", "Ends in"} <= set(now.texts))
    window.hold("space")
    window.until(lambda now: any(text.endswith("/ 330") and text != "330 / 330" for text in now.texts))
    window.tap("x")
    window.until(lambda now: now.texts[now.texts.index("Bombs") + 1] == "2")
    window.hold("Shift_L", "Left")
    assert window.until(lambda now: now.x < 11).y == 2
    assert "error" not in window.terminal
