"""Seeking, and what history keeps."""

import pytest
from games import Game, near, plan_of, play

from foescript.dsl import ScriptError

DRIFT = """
    enemy bat:
        speed = 1
    wave bats:
        spawn bat at (0, 9), then move to (99, 9)
    wait 1s
    run bats
"""


def test_a_seek_back_and_forth_plays_the_same_inputs_and_tells_nobody():
    game = play(DRIFT, 1, player="human")
    game.steer(1, 0)
    game.until(2).steer(0, 0)
    heard = len(game.until(3).trace)
    game.seek(90)
    assert game.place("ship") == near((2 + 3.5, 5))
    game.seek(180)
    assert (game.place("ship"), len(game.trace)) == (near((9, 5)), heard)


def test_steering_in_the_past_forgets_the_future():
    game = play(DRIFT, 2, player="human")
    game.reload(plan_of(DRIFT.replace("speed = 1", "speed = 5")))
    game.until(3).seek(90)
    game.steer(0, 0)
    assert (game.history.end, [mark.form for mark in game.history.marks]) == (90, ["wave"])
    assert game.until(3).place("bat") == near((2, 9))


def test_a_seek_across_a_reload_changes_the_plan_with_it():
    game = play(DRIFT, 2)
    first, second = game.plan, plan_of(DRIFT.replace("speed = 1", "speed = 5"))
    game.reload(second)
    game.seek(119)
    assert game.plan is first
    game.seek(180)
    assert (game.plan, game.place("bat")) == (second, near((6, 9)))
    assert game.history.marks == [(60, "wave", "bats"), (120, "reload", "")]


def test_a_seek_back_from_the_end_resumes_the_game():
    game = play("wait 1s", 2)
    game.seek(30)
    assert (game.outcome, game.until(2).outcome, game.tick) == (None, "victory", 60)


def test_a_seek_passes_an_error_that_was_already_raised():
    game = Game("var zero = 0\nenemy bat\nspawn bat at (1, 1), then wait 1s, then log 1 / zero")
    with pytest.raises(ScriptError):
        game.step(90)
    digest = game.until(2).digest()
    game.seek(0)
    game.seek(120)
    assert game.digest() == digest


def test_keyframes_stay_under_their_cap():
    game = play(DRIFT, 2, history_bytes=200_000)
    for _ in range(30):
        game.reload(game.plan)
        game.step(5)
        assert 0 < game.history.size <= 200_000


def test_the_autopilot_is_an_input_like_any_other():
    game = Game("enemy bat:\n    health = 99\nspawn bat at (16, 9)", player="human")
    game.autopilot(True)
    game.until(2).autopilot(False)
    place, digest = game.place("ship"), game.until(3).digest()
    assert game.place("ship") == place != (2, 5)
    game.seek(0)
    game.seek(180)
    assert game.digest() == digest


def test_foresight_is_what_then_happens_and_changes_nothing():
    game = play(DRIFT, 1.5)
    before, future = game.digest(), game.foresee(60, every=30)
    assert game.digest() == before
    assert (list(future.tick), list(future.x)) == ([90, 120, 150], near([0.5, 1, 1.5]))


def test_checksums_part_at_the_tick_that_two_games_do():
    script = "enemy bat\nspawn bat at (1, 1), then wait 1s, then move to ({}, 1)"
    first, second = (play(script.format(x), 2, checksums=True).history.checksums for x in (-5, 5))
    assert [a == b for a, b in zip(first, second, strict=True)] == [True] * 61 + [False] * 60
