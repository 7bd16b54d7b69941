"""The twin-stick example, and the library of rooms that it is built on."""

import math
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from shutil import copytree

import games
import pytest
from games import Game, logs, near
from view.conftest import display, play  # noqa: F401

from foescript.dsl import compile_file
from foescript.dsl.words import COLORS

FOLDER = Path(__file__).parents[2] / "examples" / "twinstick"

# The hero starts in a small room whose west wall is at x = 1. The first zone lies due east, from x = 13.
START = (4.5, 22.5)
HERO_SIZE, HERO_SPEED = 0.34, 5.5
DOOR_TILES = 36

YARD = """
import "rooms"
arena:
    board = [
        "1.........",
        "....##....",
        "....##...1",
        "....##....",
        "..........",
    ]
player hero:
    position = (1.5, 2.5)
    health = 99
enemy rat:
    speed = 3
"""


@cache
def plan():
    return compile_file(FOLDER / "main.foe")


@pytest.fixture
def game():
    return Game(plan(), player="human")


def hold(game, seconds, *buttons, way=(0, 0)):
    game.steer(*way, buttons)
    return game.until(game.time + seconds)


def tap(game, button):
    return hold(hold(game, 1 / 60, button), 1 / 60)


def aim(game, dx, dy):
    """From the hero, who is in the middle of the view."""
    game.aim(game.view[2] / 2 + dx, game.view[3] / 2 + dy)
    return hold(game, 0.05)


def look(game, kind):
    sprites = game.sprites()
    (sprite,) = sprites[sprites["id"] == game.one(kind).id]
    return sprite


def color(sprite):
    return int.from_bytes(bytes(round(sprite[part] * 255) for part in ("red", "green", "blue")), "big")


def cues(game, name):
    return [arguments for verb, arguments in game.events("cue", "name", "arguments") if verb == name]


def showing(game):
    return {each.verb: each.arguments for each in game.displays()}


def lit_lamps(game):
    sprites = game.sprites()
    lit = set(sprites[sprites["opacity"] == 1]["id"])
    return [lamp for lamp in game.actors("lamp") if lamp.id in lit]


def test_the_hero_slides_along_a_wall(game):
    hold(game, 1, way=(-1, 0))
    assert game.place("hero") == near((1 + HERO_SIZE, START[1]))
    hold(game, 0.4, way=(-0.8, 0.6))
    assert game.place("hero") == near((1 + HERO_SIZE, START[1] + 0.6 * HERO_SPEED * 0.4))


def test_a_rounded_corner_lets_the_hero_into_a_corridor_that_it_would_have_clipped(game):
    # The corridor's north wall is at y = 24, and the hero sets off 0.25 too far north to clear it.
    hold(game, 0.25, way=(0, 1))
    hold(game, 1 / 60, way=(0, 0.4))
    assert game.place("hero")[1] == near(24 - HERO_SIZE + 0.25, 0.01)
    x, y = hold(game, 1.2, way=(1, 0)).place("hero")
    assert x > 10 and y == near(24 - HERO_SIZE, 0.01)


def test_a_zone_starts_its_encounter_locks_the_doors_and_switches_the_lamps_on(game):
    hold(game, 1.5, way=(1, 0))
    assert game.place("hero")[0] < 13
    assert (game.routines(), len(game.actors("door")), len(lit_lamps(game))) == ([("stage", "main")], 0, 4)
    hold(game, 0.1, way=(1, 0))
    assert (game.routines()[-1], len(game.actors("door"))) == (("encounter", "cargoBay"), DOOR_TILES)
    hold(game, 1, way=(-1, 0))
    assert game.place("hero")[0] == near(11 + HERO_SIZE)
    assert sorted(lamp.x for lamp in lit_lamps(game)) == [2.5, 2.5, 6.5, 6.5, 12.5, 12.5, 28.5, 28.5]


def test_a_cleared_room_opens_and_offers_salvage(game):
    game.autopilot(True)
    while "cargoBay" not in game.events("end", "name") and game.time < 60:
        game.step(10)
    assert (len(game.actors("door")), game.results()) == (0, {"Rooms cleared": "1"})
    game.autopilot(False)
    assert hold(game, 2).question.title == "Salvage"
    game.choose(1)
    assert game.one("hero").max_health == 12


def test_each_action_has_a_key_or_mouse_button_and_a_pad_button(game):
    assert set(game.inputs) == {"fire", "dash", "charge_shot", "next_weapon", "previous_weapon", "fire_rate"}
    for controls in game.inputs.values():
        assert {control.startswith("pad_") for control in controls} == {True, False}


@pytest.mark.parametrize(("dx", "dy", "heading"), [(0, 3, 0), (2, -2, 135), (-4, 0, 270)])
def test_the_body_and_the_weapon_turn_to_the_crosshair(game, dx, dy, heading):
    aim(game, dx, dy)
    assert (game.one("hero").heading % 360, game.one("weapon").heading % 360) == near((heading, heading))
    reach = 0.55 / math.hypot(dx, dy)
    assert game.place("weapon") == near((START[0] + dx * reach, START[1] + dy * reach))


def test_the_weapon_keeps_up_with_a_dash(game):
    aim(game, 0, 5).steer(1, 0, ["dash"])
    for _ in range(20):
        game.step()
        assert math.dist(game.place("weapon"), game.place("hero")) == near(0.55, 0.01)


def test_a_dash_lasts_a_fifth_of_a_second_with_afterimages_trail_and_glow(game):
    aim(game, 5, 0)
    hold(game, 0.1, "dash")
    assert (look(game, "hero")["glow"], look(game, "hero")["trail"]) == (3, 0.25)
    assert game.place("hero") == near((START[0] + 1.6, START[1]))
    assert hold(game, 0.1, "dash").place("hero") == near((START[0] + 3.2, START[1]))
    assert hold(game, 1, "dash").place("hero") == near((START[0] + 3.2, START[1]))
    assert (look(game, "hero")["glow"], look(game, "hero")["trail"]) == (1, 0)
    assert len(cues(game, "afterimage")) == 5


def test_a_dash_goes_the_way_that_the_hero_walks_and_has_a_cooldown(game):
    hold(aim(game, 0, 5), 0.1, way=(1, 0))
    hold(game, 0.2, "dash", way=(1, 0))
    assert game.place("hero") == near((START[0] + 0.1 * HERO_SPEED + 3.2, START[1]), 0.1)
    tap(hold(game, 0.3), "dash")
    assert game.events("status", "name").count("dashing") == 1
    tap(hold(game, 0.3), "dash")
    assert game.events("status", "name").count("dashing") == 2


def test_next_and_previous_weapon_go_round(game):
    buttons = ["next_weapon"] * 3 + ["previous_weapon"] * 2
    drawn = [tap(game, button).one("weapon").kind for button in buttons]
    assert drawn == ["scattergun", "railgun", "blaster", "railgun", "scattergun"]
    assert "Scattergun" in [each.arguments.get("label") for each in game.displays()]


@pytest.mark.parametrize(("switches", "shots"), [(0, ["bolt"]), (1, ["pellet"] * 7), (2, ["slug"])])
def test_each_weapon_has_its_own_shot(game, switches, shots):
    for _ in range(switches):
        tap(game, "next_weapon")
    assert list(tap(game, "fire").actors("shot").kind) == shots


@pytest.mark.parametrize(("switches", "gap"), [(0, 0.2), (1, 0.1), (2, 0.2)])
def test_the_fire_rate_can_be_switched(game, switches, gap):
    for _ in range(switches):
        tap(game, "fire_rate")
    times = hold(hold(game, 0.95, "fire"), 1).events("spawn", "t", kind="bolt")
    assert [later - earlier for earlier, later in pairwise(times)] == near([gap] * (round(1 / gap) - 1))


def test_a_charge_grows_hums_and_shakes_and_then_fires(game):
    hold(game, 0.25, "charge_shot")
    early_size, early_shake = game.one("spark")["size"], showing(game)["shake"]["amount"]
    hold(game, 0.7, "charge_shot")
    assert (
        game.one("spark")["size"] > 2 * early_size and showing(game)["shake"]["amount"] > 3 * early_shake > 0
    )
    assert "loop" in showing(game) and not game.events("spawn", "t", kind="nova")
    hold(game, 0.1, "charge_shot")
    assert game.events("spawn", "t", kind="nova") == near([1], 0.02)
    assert len(game.actors("spark")) == 0 and "loop" not in showing(game)


def test_an_early_release_cancels_the_charge_with_its_sound_and_shake(game):
    hold(hold(game, 0.9, "charge_shot"), 1 / 60)
    assert len(game.actors("spark")) == 0 and not {"loop", "shake"} & set(showing(game))
    hold(game, 2, "fire")
    assert not game.events("spawn", "t", kind="nova")
    assert game.events("spawn", "t", kind="bolt")[0] < 1


@pytest.mark.parametrize(("button", "kind"), [("charge_shot", "spark"), ("fire", "bolt")])
def test_a_rest_follows_a_charged_shot(game, button, kind):
    hold(hold(game, 1.1, "charge_shot"), 0.55, button)
    (fired,) = game.events("spawn", "t", kind="nova")
    assert game.events("spawn", "t", kind=kind)[-1] == near(fired + 0.5)


def test_the_weapon_shows_whether_it_is_idle_firing_or_charging(game):
    steps = [(0.1,), (0.05, "fire"), (0.5,), (0.5, "charge_shot"), (0.1,)]
    seen = [color(look(hold(game, *step), "weapon")) for step in steps]
    assert seen == [COLORS[name] for name in ("cyan", "white", "cyan", "magenta", "cyan")]


def test_a_shot_stops_at_a_wall_in_sparks(game):
    hold(tap(aim(game, -5, 0), "fire"), 1)
    ((reason, x, y),) = game.events("despawn", "reason", "x", "y", kind="bolt")
    assert (reason, x) == ("wall", near(1, 0.01))
    assert [burst["at"] for burst in cues(game, "burst")] == [(x, y)]


def test_the_script_and_the_host_hear_of_pause_and_resume(game):
    game.until(1).trace.clear()
    game.pause(True)
    game.pause(False)
    assert game.events("signal", "name") == ["pause", "resume"]
    assert [pulse["at"] for pulse in cues(game, "pulse")] == [START]


def test_the_middle_of_some_tiles():
    assert logs(YARD + 'log middle_of("1")') == ["(5, 3.5)"]


def test_a_warp_keeps_clear_of_the_player_and_is_harmless_until_it_ends():
    script = (
        YARD
        + 'warp_in rat marks="1" number=6 every 0s warning=1s\ntell rat: hurt 5\nwait 1.1s\ntell rat: hurt 5'
    )
    game = games.play(script, 2, player="idle")
    assert game.events("spawn", "x", kind="rat") == near([9.5] * 6, 0.1)
    assert game.events("death", "t") == near([1.1] * 6)


@pytest.mark.parametrize(("how", "arrives"), [("hunt", True), ("chase", False)])
def test_a_hunter_gets_round_a_wall_that_stops_a_chaser(how, arrives):
    for seed in range(3):
        game = games.play(YARD + f"spawn rat at (8.5, 2.5), then {how}", 8, player="idle", seed=seed)
        assert bool(game.events("damage", "t", kind="hero")) == arrives


def test_a_dart_passes_through_an_enemy_unhurt_but_not_through_a_wall():
    game = games.play(YARD + "spawn rat at (2.5, 2.5)\ntell player: dart 90 distance=7", 1, player="idle")
    assert (game.events("damage", "t"), game.place("hero")) == ([], near((4 - 0.3, 2.5)))


def test_what_is_held_goes_with_its_holder():
    game = games.play(YARD + "prop torch\nspawn rat at (8, 1) lifespan=1s: spawn torch, then be_held", 2)
    assert game.events("despawn", "t", kind="torch") == near([1], 0.02)


def test_the_bot_plays_to_an_end_and_does_not_always_win():
    played = [Game(plan(), player="bot", seed=seed, only=["begin"]).until(600) for seed in range(1, 13)]
    assert {game.outcome for game in played} == {"victory", "defeat"}
    for game in played:
        assert game.time > 120
        assert (game.results()["Rooms cleared"] == "6") == (game.outcome == "victory")


def test_a_seek_and_a_harmless_reload_keep_the_game(tmp_path):
    edited = copytree(FOLDER, tmp_path / "twinstick") / "hero.foe"
    edited.write_text("# A note.\n" + edited.read_text())
    game = Game(plan(), player="bot", listener=None)
    middle, end = game.until(55).digest(), game.until(70).digest()
    game.seek(55 * 60)
    assert game.digest() == middle
    game.reload(compile_file(edited.with_name("main.foe")))
    assert game.until(70).digest() == end


def test_a_reload_retunes_the_weapon_in_hand(game, tmp_path):
    edited = copytree(FOLDER, tmp_path / "twinstick") / "weapons.foe"
    edited.write_text(edited.read_text().replace("speed = 5\n", "speed = 2\n"))
    hold(game, 0.5, "fire").reload(compile_file(edited.with_name("main.foe")))
    *_, earlier, later = hold(game, 2, "fire").events("spawn", "t", kind="bolt")
    assert later - earlier == near(0.5)


def test_in_the_window_with_keys_the_mouse_and_changed_bindings(play, tmp_path):  # noqa: F811
    sample = (FOLDER / "controls.toml").read_text()
    (tmp_path / "mine.toml").write_text(re.sub(r"^# (?=\w+ = )", "", sample, flags=re.MULTILINE))
    window = play(None, "twinstick", "--controls", "mine.toml")
    window.point(0.9, 0.5)
    window.until_shown("Blaster")
    window.tap("x", "f")
    window.until(lambda now: {"Scattergun", "rapid"} <= set(now.texts))
    window.tap("space")
    window.until(lambda now: now.x > START[0] + 3.1)

    window.tap("minus", "minus")  # a charge now takes four seconds
    window.xdotool("mousedown", 3)
    window.until(lambda now: now.voices == 1)
    window.tap("p")
    window.until(lambda now: now.voices == 0)
    window.tap("p")
    window.until(lambda now: now.voices == 1)
    window.xdotool("mouseup", 3)
    window.until(lambda now: now.voices == 0)

    window.tap("equal", "equal")
    window.hold("d")
    window.until_shown("CARGO BAY")
    assert "error" not in window.terminal
