"""The tower defence example, and the library under it."""

import math
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
from games import Game, near
from view.conftest import display, play  # noqa: F401

from foescript.dsl import compile_file, compile_source

FOLDER = Path(__file__).parents[2] / "examples" / "towers"
IMPORTS = 'import "waves.foe"\nimport "shop.foe"\n'
PURSE = """
start show "Gold" value=gold
start show "Gems" value=gems
start show "Embers" value=embers
"""
PRICES = {"wall": 2, "laser": 20, "mortar": 35, "frost": 25}
GOLD, GROWTH = 120, 1.17
GATES = {(8.5, 13.5), (1.5, 8.5), (8.5, 3.5)}
EXITS = {(26.5, 11.5), (26.5, 4.5)}

LANE = """
import "defence"
arena:
    lives = 9
    board = [
        "......",
        "S....D",
    ]
enemy orc:
    walls = pass
    does:
        march
        leak
"""


def scene_plan(script, folder=FOLDER):
    return compile_source(f"{IMPORTS}{PURSE}{dedent(script)}\nwait 10min", str(folder / "scene.foe"))


def scene(script, seconds=0, player="human", **options):
    """The example's board, kinds and cursor, under another entry. `then wait 99s` keeps an enemy still."""
    return Game(scene_plan(script), player=player, **options).until(seconds)


def whole_game(player, seed=1, **params):
    return Game(compile_file(FOLDER / "main.foe", params=params), player=player, seed=seed)


def press(game, button, at=None):
    if at:
        game.aim(*at)
    for buttons in ([button], []):
        game.steer(0, 0, buttons)
        game.step(1)


def build(game, item, at):
    press(game, f"choose_{item}")
    press(game, "fire", at)


def shown(game, label):
    (number,) = (each.arguments["number"] for each in game.displays() if each.arguments.get("label") == label)
    return number


def popups(game):
    return [cue["text"] for name, cue in game.events("cue", "name", "arguments") if name == "popup"]


def tile_of(x, y):
    return math.floor(x) + 0.5, math.floor(y) + 0.5


# The board, and building on it.


def test_enemies_come_in_at_every_gate_and_cost_a_life_at_either_exit():
    game = scene("sequence 15 kinds=mite every 0.1s", 20)
    assert set(game.events("spawn", "x", "y", kind="mite")) == GATES
    assert {tile_of(*place) for place in game.events("despawn", "x", "y", kind="mite")} == EXITS
    assert game.lives == 20 - 15


@pytest.mark.parametrize("item", PRICES)
def test_a_click_buys_the_chosen_item_for_the_tile_under_the_mouse(item):
    game = scene("")
    build(game, item, (17.9, 10.2))
    assert (game.place(item), shown(game, "Gold")) == ((17.5, 10.5), GOLD - PRICES[item])


def test_the_wheel_goes_round_the_shop():
    game = scene("")
    for _ in range(3):
        press(game, "previous_item")
    press(game, "fire", (17.5, 10.5))
    assert game.place("frost") == (17.5, 10.5)


@pytest.mark.parametrize(
    ("script", "place", "reason"),
    [
        ("gold = 19", (17.5, 10.5), "Not enough gold"),
        ("", (13.5, 11.5), "No room"),
        ("", (-3, 40), "No room"),
    ],
)
def test_a_purchase_that_cannot_be_made_costs_nothing(script, place, reason):
    game = scene(script)
    before = shown(game, "Gold")
    build(game, "laser", place)
    assert (len(game.actors("laser")), shown(game, "Gold"), popups(game)) == (0, before, [reason])


def test_a_drag_lays_walls_but_not_the_one_that_would_seal_the_way():
    game = scene("")
    press(game, "choose_wall")
    for y in (6.5, 7.5, 8.5, 9.5):
        game.aim(13.5, y)
        game.steer(0, 0, ["fire"])
        game.step(2)
    game.steer(0, 0)
    game.step(1)
    press(game, "fire")
    assert list(game.actors("wall").y) == [6.5, 7.5, 8.5]
    assert (shown(game, "Gold"), popups(game)) == (GOLD - 3 * 2, ["That would block the way"])


def test_a_tower_takes_a_walls_place_and_sells_for_most_of_its_price():
    game = scene("")
    build(game, "wall", (17.5, 10.5))
    build(game, "laser", (17.5, 10.5))
    assert (len(game.actors("wall")), shown(game, "Gold")) == (0, GOLD - 2 + 1 - 20)
    press(game, "sell")
    assert (len(game.actors("laser")), shown(game, "Gold")) == (0, GOLD - 2 + 1 - 20 + 14)


def test_clicks_on_a_tower_upgrade_it_for_gems_up_to_the_top_level():
    game = scene("gems = 9\nwait 1s\nspawn tank at (17.5, 7) health=999, then wait 99s")
    for _ in range(4):
        build(game, "laser", (17.5, 10.5))
    assert (popups(game), shown(game, "Gems")) == (["level 2", "level 3", "Top level"], 9 - 2 - 3)
    assert game.until(2).events("damage", "amount")[0] == near(12 * 1.7**2 / 4)


def test_an_enemy_goes_round_a_wall_that_is_built_in_mid_step():
    script = """
        prop wall:
            blocks = true
        spawn orc at (0.5, 0.5), then march (-0.4, 0), then leak
        wait 1.65s
        log can_block((3.5, 0.5))
        spawn wall at (3.5, 0.5)
    """
    game = Game(LANE + dedent(script))
    visited = {tile_of(*game.until(tick / 10).place("orc")) for tick in range(60)}
    assert game.logs == ["true"] and (3.5, 1.5) in visited and (3.5, 0.5) not in visited
    assert game.until(10).lives == 8


# Towers.


def test_a_laser_burns_the_leading_enemy_within_its_reach():
    script = """
        spawn laser at (17.5, 9.5)
        for x in [16, 19, 21]: spawn tank at (x, 8.5) health=100, then wait 99s
    """
    game = scene(script, 2.1)
    assert list(game.actors("tank").health) == [100, 100 - 2 * 12, 100]
    assert [each.arguments["to"] for each in game.displays() if each.verb == "beam"] == [(19, 8.5)]


def test_a_shell_hurts_all_near_where_it_lands():
    script = """
        spawn mortar at (17.5, 11.5)
        for x in [15.5, 18.2, 18.5]: spawn tank at (x, 8.5) health=100, then wait 99s
    """
    assert list(scene(script, 1).actors("tank").health) == [100, 85, 85]


def test_frost_slows_only_those_near_it():
    script = "spawn frost at (17.5, 9.5)\nfor x in [16.5, 21]: spawn tank at (x, 8.5) speed=1, then wait 99s"
    assert list(scene(script, 0.5).actors("tank").speed) == near([0.55, 1])


def test_a_meteor_costs_embers():
    game = scene("spawn tank at (17, 8) health=100, then wait 99s")
    for _ in range(2):
        build(game, "meteor", (16, 8))
    assert (game.until(1).one("tank").health, shown(game, "Embers")) == (near(55), 0)
    assert popups(game) == ["Not enough embers"]


# Enemies.


def test_each_family_has_three_sizes_and_each_enemy_rolls_its_own_numbers():
    for family in (("mite", "beetle", "stag"), ("drone", "walker", "tank")):
        game = scene("\n".join(f"spawn 9 {kind} at west" for kind in family))
        small, medium, large = (game.actors(kind) for kind in family)
        for stat in ("size", "health"):
            assert max(small[stat]) < min(medium[stat]) and max(medium[stat]) < min(large[stat])
        assert min(small.speed) > max(medium.speed) and min(medium.speed) > max(large.speed)
        assert all(len(set(medium[stat])) == 9 for stat in ("size", "speed", "health"))


def test_each_enemy_keeps_its_own_offset_from_the_path():
    game = scene("spawn 9 mite at west", 2)
    offsets = game.actors("mite").y - 8.5
    assert len(set(offsets)) == 9 and max(abs(offsets)) <= 0.35
    assert game.until(4).actors("mite").y - 8.5 == near(offsets)


def test_health_grows_with_each_wave():
    game = scene("wave empty: wait 1s\nrepeat 5: run empty\nspawn 9 mite at west", 5)
    assert all(7 <= health / GROWTH**4 <= 9 for health in game.actors("mite").health)


def test_the_campaign_has_twenty_kinds_of_enemy():
    game = scene("lives = 9999\nrepeat 3:\n    for each in campaign: start run each", 20)
    assert len({kind for kind, role in game.events("spawn", "kind", "role") if role == "enemy"}) == 20


@pytest.mark.parametrize(
    ("kind", "cause", "status", "affected"),
    [
        ("thief", "", "haste", {"thief"}),
        ("queen", "", "haste", {"queen", "drone", "tank"}),
        ("warden", "wait 1.5s", "shielded", {"warden", "drone"}),
        ("turtle", "tell subject: hurt 1", "fortify", {"turtle"}),
        ("drummer", "tell subject: hurt 1", "haste", {"drummer", "drone"}),
        ("mole", "tell subject: hurt 1", "burrowed", {"mole"}),
        ("colossus", "tell subject: hurt 1", "fortify", {"colossus", "drone"}),
        ("troll", "tell subject: hurt 70%", "mending", {"troll"}),
        ("skitter", "spawn turret at (17, 9)", "haste", {"skitter"}),
        ("jammer", "spawn turret at (17, 9)", "jammed", {"turret"}),
        ("martyr", "tell subject: die", "fortify", {"drone"}),
    ],
)
def test_an_ability_waits_for_its_trigger_and_reaches_whom_it_should(kind, cause, status, affected):
    script = f"""
        spawn drone at (18, 8), then wait 99s
        spawn tank at (2, 8), then wait 99s
        let subject = spawn {kind} at (17, 8), then wait 99s
        wait 0.5s
        {cause}
    """
    game = scene(script, 2.5)
    assert set(game.events("status", "name", "kind")) == {(status, each) for each in affected}
    assert (min(game.events("status", "t")) >= 0.5) == bool(cause)
    assert game.events("cue", "name"), "the caster shows nothing"


def test_a_nurse_heals_those_near_her():
    script = """
        spawn nurse at (17, 8), then wait 99s
        for x in [18, 20]: spawn tank at (x, 8) health=50 max_health=100, then wait 99s
    """
    assert list(scene(script, 5.1).actors("tank").health) == near([70, 50])


def test_shields_add_up_to_a_cap():
    script = """
        spawn warden at (17, 8), then wait 99s
        spawn tank at (18, 8), then wait 0.1s, then every 1.5s: hurt 1
    """
    assert scene(script, 8).events("damage", "amount") == near([0.8**layers for layers in (0, 1, 2, 3, 3, 3)])


def test_an_ability_has_a_cooldown():
    game = scene("spawn queen at (17, 8), then every 1s: hurt 1", 7)
    assert game.events("spawn", "t", kind="mite") == [0, 3, 6]


@pytest.mark.parametrize(("kind", "young", "many"), [("sac", "mite", 3), ("carrier", "drone", 4)])
def test_the_young_of_one_that_splits_march_on(kind, young, many):
    game = scene(f"spawn {kind} at (17.5, 8.5), then die", 15)
    assert (game.events("spawn", "x", kind=young), game.lives) == ([17.5] * many, 20 - many)


def test_a_boss_costs_four_lives():
    assert scene("spawn queen at (25.5, 4.5)", 3).lives == 20 - 4


def test_a_thief_steals_only_by_getting_through():
    assert shown(scene("spawn thief at (25.5, 4.5)", 3), "Gold") == GOLD - 15
    assert shown(scene("spawn thief at (25.5, 4.5), then die", 3), "Gold") in (GOLD + 1, GOLD + 2)


def test_every_ability_is_described():
    text = (FOLDER / "bugs.foe").read_text() + (FOLDER / "machines.foe").read_text()
    handlers = [line.split() for line in text.splitlines() if line.startswith("    on ")]
    assert all(any(word.startswith('about="') for word in words) for words in handlers)
    triggers = {"spawn", "tick", "damage", "first_damage", "near_death", "near_tower", "death"}
    assert {words[1] for words in handlers} >= triggers


def test_drops_come_in_three_currencies_and_a_tanks_gold_goes_by_the_round():
    game = scene("wave empty: wait 0.1s\nrepeat 3: run empty\nspawn 40 tank at (17, 8), then die", 4)
    assert shown(game, "Gold") == GOLD + 40 * 3
    assert shown(game, "Gems") == near(20, 10) and shown(game, "Embers") == near(2 + 20, 10)


# Scenarios.

WAVES = """
wave one: sequence 2 kinds=orc every 1s
wave two: sequence 1 kinds=orc every 2s
"""


def test_a_scenario_repeats_its_waves_faster_each_cycle():
    game = Game(LANE + WAVES + "scenario [one, two] cycles=2 speedup=100% first=3s rest=2s").until(30)
    assert game.events("spawn", "t", kind="orc") == [3, 4, 7, 10, 10.5, 12]


def test_victory_waits_for_an_empty_field():
    game = Game(LANE + WAVES + "scenario [one] first=1s").until(30)
    assert (game.outcome, game.time) == ("victory", near(2 + 5, 0.05))


def test_an_endless_scenario_ends_with_the_lives():
    game = Game(LANE + WAVES + "scenario [two] cycles=inf first=1s rest=1s").until(99)
    assert (game.outcome, game.lives, game.round) == ("defeat", 0, 10)


def test_calling_a_wave_early_pays_for_the_seconds_saved_and_only_once():
    game = whole_game("human").until(5.5)
    for _ in range(2):
        press(game, "call_wave")
    assert (game.round, shown(game, "Gold")) == (1, GOLD + 25 - 5)


# The whole game.


def test_a_player_who_builds_nothing_loses():
    assert whole_game("idle").until(200).outcome == "defeat"


def test_the_bot_plays_to_an_end_and_wins_only_sometimes():
    assert {whole_game("bot", seed).until(600).outcome for seed in range(1, 6)} == {"victory", "defeat"}


def test_a_reload_retunes_towers_that_stand_and_keeps_their_upgrades(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "towers")
    script = "spawn laser at (17.5, 12.5), then upgraded\nspawn tank at (17.5, 8), then wait 99s"
    game = scene(script, 1)
    assert game.events("damage", "amount") == []
    towers = folder / "towers.foe"
    towers.write_text(
        towers.read_text().replace("laser_reach = 3", "laser_reach = 5").replace("damage = 12", "damage = 20")
    )
    game.reload(scene_plan(script, folder))
    assert game.until(2).events("damage", "amount")[0] == near(20 * 1.7 / 4)


def test_a_seek_and_a_harmless_reload_keep_the_digest(tmp_path):
    game = whole_game("bot")
    digest = game.until(100).digest()
    game.seek(70 * 60)
    assert game.until(100).digest() == digest

    main = shutil.copytree(FOLDER, tmp_path / "towers") / "main.foe"
    main.write_text("# A new comment.\n" + main.read_text())
    edited = whole_game("bot").until(70)
    edited.reload(compile_file(main))
    assert edited.until(100).digest() == digest


def test_in_the_window_keys_and_clicks_build_sell_and_call_a_wave(play):  # noqa: F811
    def until_gold(amount):
        window.until(lambda now: now.texts[now.texts.index("Gold") + 1] == str(amount))

    window = play(None, "towers")
    window.tap("3")
    window.until_shown("» Mortar «")
    window.point(17.5 / 28, 8.5 / 16)
    window.until(lambda now: tile_of(now.x, now.y) == (17.5, 8.5))
    window.xdotool("click", 1)
    until_gold(GOLD - 35)
    window.xdotool("click", 3)
    until_gold(GOLD - 35 + 24)
    window.tap("Return")
    assert window.until(lambda now: now.enemies).tick < 25 * 60
