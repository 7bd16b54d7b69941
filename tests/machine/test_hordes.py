"""Layouts, hordes, events and crowding."""

import math
from collections import Counter
from itertools import combinations

from games import logs, near, plan_of, play

BAT = "enemy bat:\n    size = 0.5\n"
FIELD = """
arena:
    camera = follow
    max_enemies = 12
player hero:
    position = (100, 100)
    damage_taken = 0
"""


def places(script, **options):
    return [(bat.x, bat.y) for bat in play(BAT + script, **options).actors("bat")]


def test_a_ring_runs_clockwise_and_can_be_an_oval():
    found = places("spawn 4 bat at ring(2, around=(5, 5), scale=(2, 1), from=90)")
    assert found == [near(place) for place in [(9, 5), (5, 3), (1, 5), (5, 7)]]


def test_a_line_has_both_ends():
    assert places("spawn 3 bat at line((1, 1), (5, 3))") == [(1, 1), (3, 2), (5, 3)]


def test_a_grid_is_centred_and_filled_from_the_top_left():
    found = places("spawn 5 bat at grid(columns=3, around=(5, 5), spacing=(2, 1))")
    assert found == [(3, 5.5), (5, 5.5), (7, 5.5), (3, 4.5), (5, 4.5)]


def test_a_mob_keeps_together_at_a_bearing_from_its_arc():
    for seed in range(5):
        found = places(
            FIELD + "spawn 9 bat at mob(distance=20, radius=1, bearing=80..100)", player="idle", seed=seed
        )
        assert max(math.dist(a, b) for a, b in combinations(found, 2)) <= 2
        assert all(118 < x < 121 and abs(y - 100) < 4.5 for x, y in found)


def test_the_edge_is_a_unit_outside_the_view_on_every_side():
    found = places(FIELD + "spawn 60 bat at edge", player="idle")
    assert [max(abs(x - 100) - 9, abs(y - 100) - 5) for x, y in found] == near([1] * 60)
    assert {round(x) for x, _ in found} >= {90, 110} and {round(y) for _, y in found} >= {94, 106}


def test_a_horde_tops_up_to_its_minimum_and_stops_at_the_cap():
    game = play(BAT + FIELD + "horde bat batch=3 every 1s minimum=5 for 9s", 20, player="idle")
    assert Counter(game.events("spawn", "t", kind="bat")) == {0: 5, 1: 3, 2: 3, 3: 1}


def test_a_horde_ends_with_its_total_or_its_time():
    script = BAT + 'horde bat batch=2 every 1s total={} for 4.5s\nlog "{{time}} {{count(bat)}}"'
    assert (logs(script.format(5), 9), logs(script.format(99), 9)) == (["2 5"], ["4.5 10"])


def test_events_wait_their_turn_and_luck_wards_them_off():
    script = """
        player hero:
            luck = {}
        event sure: log "sure"
        event maybe chance=50% luck=1 after 1s: log "maybe"
        events [sure, maybe] first=0.5s every 0.01s for 9s
    """
    plain, lucky = (play(script.format(luck), 9, player="idle").events("log", "text", "t") for luck in (1, 4))
    assert plain[0] == ("sure", 0.5) and min(t for text, t in plain if text == "maybe") >= 1
    # Of 800 draws, half pick it, and then a half or an eighth of those happen.
    assert sum(text == "maybe" for text, _ in plain) == near(200, 40)
    assert sum(text == "maybe" for text, _ in lucky) == near(50, 22)


def test_solid_chasers_crowd_without_stacking():
    script = FIELD + "spawn 12 bat at (105, 100) solid=true, then chase"
    found = places(script, seconds=10, player="idle")
    assert min(math.dist(a, b) for a, b in combinations(found, 2)) > 0.85
    assert max(math.dist(place, (100, 100)) for place in found) < 2.5


def test_a_reloaded_horde_keeps_to_its_total():
    script = BAT + "horde bat batch=1 every 1s total=6\nwait 20s"
    game = play(script, 2.5)
    game.reload(plan_of(script.replace("total=6", "total=8").replace("batch=1", "batch=2")))
    assert Counter(game.until(20).events("spawn", "t")) == {0: 1, 1: 1, 2: 1, 3: 2, 4: 2, 5: 1}


def test_a_script_can_ask_about_kinds_statuses_and_health():
    script = """
        status armour stacks=2:
            damage_taken *= 0.5
        enemy bat:
            health = 4
            on damage: log "took {amount}"
        enemy red extends bat
        spawn 2 red at (1, 1), then armour, then armour, then armour
        tell weakest(enemies): hurt 4
        let one = weakest(enemies)
        log "{is_a(one, bat)} {stacks(armour, of=one)} {total_health(enemies)}"
    """
    assert logs(script, 0) == ["took 1", "true 2 7"]


def test_shuffling_keeps_the_items_and_reaches_every_order():
    assert len(set(logs("repeat 80: log shuffled([1, 2, 3])", 0))) == 6


def test_a_prop_touches_nothing_and_holds_nothing_open():
    game = play("prop tree:\n    damage = 5\nspawn tree at (2, 5)\nwait 1s", 2, player="idle")
    assert (game.events("damage", "id"), game.outcome, game.one("tree").role) == ([], "victory", "prop")
