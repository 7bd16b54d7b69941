"""Counting, searching, groups, families and `tell`."""

import math
import random

import pytest
from games import logs, play

ZOO = """
enemy bat
enemy redBat extends bat
enemy rat
tower post
bullet pellet:
    speed = 0
pickup coin
spawn bat at (1, 0) health=5
spawn redBat at (2, 0) health=3
spawn rat at (4, 0) health=3
spawn post at (0, 3)
spawn 2 pellet at (0, i)
spawn coin at (0, 1)
spawn bat at (0, 0) health=2:
    """


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("count(bat)", "3"),
        ("count(redBat)", "1"),
        (
            "[count(enemies), count(bullets), count(towers), count(pickups), count(players)]",
            "[4, 2, 1, 1, 0]",
        ),
        ("[count(allies), count(opponents)]", "[4, 1]"),
        ("count(enemies, radius=2)", "3"),
        ("count(enemies, radius=1, around=(5, 0))", "1"),
        ("count(pellet, radius=0.5)", "1"),
        ("count(enemies, where=it.health == 3)", "2"),
        ("nearest(enemies).x", "1"),
        ("nearest(enemies, around=(9, 0)).x", "4"),
        ("nearest(enemies, where=it.health < 5).x", "2"),
        ("nearest(opponents).y", "3"),
        ("not nearest(enemies, radius=0.9)", "true"),
        ("weakest(enemies).x", "2"),
        ("any(bat, radius=1).x", "1"),
    ],
)
def test_a_search_answers_from_its_crowd_and_never_picks_the_asker(question, answer):
    assert logs(f"{ZOO}log {question}", 0) == [answer]


def test_any_can_pick_each_member():
    assert set(logs(ZOO + "repeat 40: log any(enemies).x", 0)) == {"1", "2", "4"}


def test_a_crowd_is_told_oldest_first_before_the_teller_goes_on():
    script = """
        enemy bat
        spawn 3 bat at (9, 5) health=i + 1 lifespan=(0.1s if i < 2 else 9s)
        wait 0.2s
        spawn 2 bat at (9, 5) health=i + 4
        let word = "hello"
        tell bat: log "{word} {health}"
        log "done"
    """
    assert logs(script, 0.2) == ["hello 3", "hello 4", "hello 5", "done"]


def test_a_recipient_owns_what_it_is_told():
    assert logs("""
        enemy bat
        let b = spawn bat at (9, 5) lifespan=0.5s
        for 1f: tell b: every 0.2s: log time
        wait 1s
    """) == ["0", "0.2", "0.4"]


def test_the_tellers_death_stops_no_recipient():
    game = play("""
        enemy bat
        spawn bat at (9, 5):
            spawn 3 bat at (9, 5)
            tell children:
                tell parent: die
                log index
    """)
    assert game.logs == ["0", "1", "2"]


def test_children_leaves_out_bullets_and_grandchildren_and_shots_has_the_bullets():
    script = """
        enemy bat
        bullet pellet
        spawn bat at (9, 5), then fire pellet
        spawn bat at (9, 5) health=7:
            spawn 2 bat at (9, 5), then spawn bat at (9, 5)
            fire 3 pellet
            log [count(children), count(shots)]
            tell shots: vanish
            tell children: log parent.health
            log count(bullets)
    """
    assert logs(script, 0) == ["[2, 3]", "7", "7", "1"]


def test_a_plain_bullet_that_is_told_something_keeps_its_place_and_its_lifespan():
    script = """
        bullet pellet
        spawn pellet at (1, 1) heading=90 speed=4 lifespan=0.5s
        wait 0.25s
        tell pellet: turn to 0
        wait 1s
    """
    game = play(script, 1)
    assert game.events("despawn", "id", "t", "x", "y") == [(1, 0.5, 2, 2)]


@pytest.mark.parametrize("seed", range(3))
def test_radius_searches_agree_with_brute_force(seed):
    """Among actors that move, jump, are born and go, all in the middle of ticks."""
    script = """
        enemy bat:
            does repeat:
                move by (-9..9, -9..9) speed=1..60 for 5ms..40ms
                if chance(20%): position = (-20..20, -20..20)
                if chance(30%): haste for 10ms
        spawn 70 bat at (-20..20, -20..20) lifespan=20ms..300ms
        start spawn bat at (-20..20, -20..20) every 4ms
        repeat 14:
            wait 7ms
            let centre = (-20..20, -20..20)
            let reach = 1..25
            log "ask {centre.x} {centre.y} {reach} {count(bat, radius=reach, around=centre)}"
            log "nearest {distance(centre, nearest(bat, around=centre))}"
            tell bat: log "at {position.x} {position.y}"
    """
    game = play(script, 0.1, seed=random.Random(seed).getrandbits(32))
    rounds = " ".join(game.logs).split("ask ")[1:]
    assert len(rounds) == 14
    for text in rounds:
        x, y, reach, count, nearest, *places = (float(word) for word in text.split() if not word.isalpha())
        gaps = [math.dist((x, y), place) for place in zip(places[::2], places[1::2], strict=True)]
        assert (count, nearest) == (sum(gap <= reach for gap in gaps), pytest.approx(min(gaps)))
