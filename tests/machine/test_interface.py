"""A Simulation as a Python program sees it."""

import pytest
from games import Game, near, play

SCRIPT = """
enemy bat:
    on tick every 0.1s: fire pellet heading=0..360
enemy redBat extends bat
bullet pellet
spawn bat at (5, 5), then circle r=1
spawn redBat at (9, 5) health=3
"""


def test_a_new_simulation_stands_at_tick_zero():
    game = Game(SCRIPT)
    assert (game.tick, game.time, game.outcome, game.lives, game.round) == (0, 0, None, None, 0)
    game.step()
    game.step(29)
    assert (game.tick, game.time) == (30, 0.5)


def test_actors_lists_a_kind_with_its_descendants_oldest_first():
    game = play(SCRIPT, 0.1)
    assert game.actors().id.tolist() == [1, 2, 3, 4]
    assert game.actors().role.tolist() == ["enemy", "enemy", "bullet", "bullet"]
    assert game.actors("bat").kind.tolist() == ["bat", "redBat"]
    assert game.actors("redBat").health.tolist() == [3]
    assert len(Game("enemy bat\nwait 1s").actors("bat")) == 0


def test_sprites_have_each_actors_place_now_and_a_tick_ago():
    game = play(
        "enemy bat\nbullet pellet\nspawn bat at (0, 0), then move by (9, 0) speed=6\n"
        "spawn pellet at (3, 0) heading=90 speed=12",
        0.5,
    )
    assert (game.sprites()["x"], game.sprites()["previous_x"]) == (near([3, 9]), near([2.9, 8.8]))


def test_routines_lists_those_that_run_outermost_first():
    game = Game("wave inner: wait 1f\nstage outer: run inner, then wait 1s")
    assert game.routines() == [("stage", "outer"), ("wave", "inner")]
    assert game.until(0.1).routines() == [("stage", "outer")]


def test_the_digest_follows_the_world_and_not_the_text():
    digest = play(SCRIPT, 0.2).digest()
    assert play(f"# A comment.\nenemy unused\n{SCRIPT}", 0.2).digest() == digest
    assert play(SCRIPT, 0.2, seed=2).digest() != digest
    assert play(SCRIPT, 0.25).digest() != digest
    assert play(SCRIPT.replace("health=3", "health=4"), 0.2).digest() != digest


def test_listening_and_looking_change_nothing():
    watched = Game(SCRIPT)
    for _ in range(20):
        watched.step()
        watched.actors(), watched.sprites(), watched.digest()
    assert watched.digest() == play(SCRIPT, 20 / 60, listener=None).digest()


def test_only_chooses_the_events_and_listen_replaces_the_listener():
    game = Game("enemy bat\nspawn bat at (9, 5) lifespan=0.1s\nlog 1\nwait 1f\nlog 2", only=["log"])
    later = []
    game.listen(later.append, ["despawn", "victory"])
    game.step(60)
    assert ([row["event"] for row in game.trace], [row["event"] for row in later]) == (
        ["log"],
        ["despawn", "victory"],
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.step(-1),
        lambda game: game.actors("dragon"),
        lambda game: game.steer(2, 0),
        lambda game: game.steer(float("nan"), 0),
        lambda game: game.steer(0, 0, ["jump"]),
        lambda game: game.listen(print, ["explosion"]),
        lambda game: Game(game.plan, player="robot"),
    ],
    ids=["step", "kind", "steer", "nan", "button", "event", "player"],
)
def test_a_wrong_call_raises_value_error(call):
    with pytest.raises(ValueError):
        call(Game(SCRIPT))


def test_a_listener_may_ask_to_be_spared_a_flood():
    game = Game("repeat 3:\n    repeat 2000: log time\n    wait 1f", most_heard=5)
    game.step(), game.step()
    assert game.events("log", "tick") == [0] * 5 + [1] * 5 + [2] * 5


def test_a_routine_that_begins_many_times_in_a_tick_is_marked_once():
    game = Game("event blink: log 1\nrepeat 2:\n    repeat 50: run blink\n    wait 1f").until(1)
    assert [mark.tick for mark in game.history.marks] == [0, 1]
