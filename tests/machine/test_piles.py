"""Work that would grow as the square of a crowd is bounded in each tick."""

from math import isqrt

import pytest
from games import fault, play

from foescript.runtime.machine import limits

pytestmark = [pytest.mark.heavy, pytest.mark.usefixtures("capped")]


def test_what_a_search_finds_counts_as_steps():
    script = "enemy bat\nspawn 16000 bat at (9, 5)\nwait 1f\nrepeat {}: let k = count(bat, radius=1, around=(9, 5))"
    passes = limits.MAX_STEPS // (16000 // limits.FINDS_PER_STEP + 1)
    assert play(script.format(passes - 1), 1 / 60).faults == []
    found = fault(script.format(passes + 1))
    assert (found.code, found.span.line) == ("too-many-steps", 4)


def test_a_pile_of_auras_is_stopped():
    found = fault("enemy bat:\n    on tick: haste radius 3\nspawn 200000 bat at (9, 5)", listener=None)
    assert (found.code, found.span.line) == ("too-many-steps", 2)


def test_so_many_pairs_of_solids_push_each_other_in_a_tick():
    script, most = "enemy bat:\n    solid = true\nspawn {} bat at (9, 5)", isqrt(limits.MAX_CROWD_PAIRS)
    bats = play(script.format(most), listener=None).actors()
    assert ((bats.x != 9) | (bats.y != 5)).all()
    found = fault(script.format(most + 1), listener=None)
    assert (found.code, found.span.line) == ("too-crowded", 3)


def test_so_many_pairs_may_touch_in_a_tick():
    script = (
        "tower post\nbullet shot\nspawn 5000 post at (9, 5) health=9999\nspawn {} shot at (9, 5)\nwait 1s"
    )
    most = limits.MAX_CONTACT_PAIRS // 5000
    assert len(play(script.format(most), listener=None).actors("shot")) == 0
    found = fault(script.format(most + 1), listener=None)
    assert (found.code, found.span.line) == ("too-crowded", 4)
    game = play(script.format(most + 1), 1 / 60, listener=None, keep_going=True)
    assert (len(game.faults), len(game.actors("shot"))) == (1, 0)


def test_with_keep_going_a_crowd_of_tiny_waits_lets_the_tick_end():
    script = "enemy bat:\n    does every 0.00001ms: speed += 0\nspawn 1000 bat at (9, 5)\nwait 1s"
    game = play(script, 2 / 60, keep_going=True, listener=None)
    assert (game.tick, game.faults[0].code) == (2, "too-many-steps")


def test_a_loop_may_count_so_far():
    script = "var last = 0\nfor k in 1..{}: last = k\nlog last"
    assert play(script.format(limits.MAX_RANGE)).logs == [str(limits.MAX_RANGE)]
    for end in (limits.MAX_RANGE + 1, "inf"):
        found = fault(script.format(end))
        assert (found.code, found.span.line) == ("too-large", 2)
