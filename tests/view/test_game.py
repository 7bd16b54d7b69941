"""A game as the window drives it, with no window."""

import pytest

from foescript.dsl import compile_source
from foescript.runtime import Simulation
from foescript.runtime.view import game as game_module
from foescript.runtime.view.game import Game

TARGET_PRACTICE = """
enemy target:
    health = 1

encounter firstBlood:
    log "ready"
    start run warmUp
    spawn target at (6, 5)
    wait 0.1s

wave warmUp:
    wait 0.05s

stage main:
    run firstBlood
"""

SWARM = """
bullet pellet:
    speed = 6

enemy bat:
    health = 2
    on tick every 0.3s..0.6s: fire pellet toward player

spawn 40 bat at (10..17, 1..9) every 0.1s, then chase
"""


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy computer must not change how many ticks a frame takes here."""
    monkeypatch.setattr(game_module, "STEP_BUDGET", 1e9)


def play(game, seconds, rate=60):
    for _ in range(round(seconds * rate)):
        game.advance(1 / rate)


def tap_fire(game):
    game.controls.press("space")
    game.controls.release("space")


def test_what_happens_at_tick_zero_is_announced():
    game = Game(compile_source(TARGET_PRACTICE))
    assert (game.echoes.banner.text, game.routine) == ("first blood", "firstBlood")
    assert [note.text for note in game.echoes.log] == ["ready"]


def test_a_tap_shorter_than_a_tick_fires_even_in_slow_motion():
    game = Game(compile_source(TARGET_PRACTICE))
    game.clock.speed = 0.1
    tap_fire(game)
    play(game, 5, rate=144)
    assert (game.sim.kills, game.sim.outcome) == (1, "victory")


def test_a_tap_during_a_pause_does_not_fire_afterwards():
    game = Game(compile_source(TARGET_PRACTICE))
    game.toggle_pause()
    tap_fire(game)
    play(game, 1)
    assert game.sim.tick == 0
    game.toggle_pause()
    play(game, 1)
    assert game.sim.tick > 50
    assert game.sim.kills == 0


def test_the_last_explosion_plays_out_after_the_world_has_stopped():
    game = Game(compile_source(TARGET_PRACTICE))
    tap_fire(game)
    play(game, 0.5)
    last_tick = game.sim.tick
    assert game.sim.outcome == "victory"
    assert len(game.echoes.effects.rows(game.time)) > 0
    play(game, 2)
    assert (game.sim.tick, game.blend) == (last_tick, 1)
    assert len(game.echoes.effects.rows(game.time)) == 0


def test_a_new_game_forgets_the_last_and_keeps_the_play_speed():
    game = Game(compile_source(TARGET_PRACTICE))
    game.clock.faster()
    tap_fire(game)
    play(game, 0.2)
    assert game.sim.kills == 1
    game.restart(seed=2)
    assert (game.sim.tick, game.sim.kills, game.sim.outcome, game.clock.speed) == (0, 0, None, 2)
    assert len(game.echoes.effects.rows(game.time)) == 0


@pytest.mark.parametrize(("rate", "speed"), [(30, 1), (144, 1), (60, 0.25), (60, 10)])
def test_watching_a_game_changes_no_bit_of_it(rate, speed):
    plan = compile_source(SWARM)
    game = Game(plan, seed=3, player="bot")
    game.clock.speed = speed
    while game.sim.tick < 180 and game.sim.outcome is None:
        game.advance(1 / rate)
        game.sim.sprites()
    unwatched = Simulation(plan, seed=3, player="bot")
    unwatched.step(game.sim.tick)
    assert game.sim.digest() == unwatched.digest()


def test_slow_ticks_slow_the_game_and_leave_no_debt(monkeypatch):
    game = Game(compile_source(SWARM))
    game.clock.speed = 10
    monkeypatch.setattr(game_module, "STEP_BUDGET", -1)
    game.advance(0.1)
    assert game.sim.tick == 1
    game.advance(0)
    assert game.sim.tick == 1


def test_a_hit_on_the_player_shows_in_its_health_and_raises_the_alarm():
    game = Game(compile_source("enemy mine:\n    damage = 3\n\nwait 1s\nspawn mine at player\n"))
    play(game, 1.25)
    assert game.player_health() == [(7, 10)]
    assert game.echoes.player_hurt_at == pytest.approx(1, abs=0.04)


def test_a_following_camera_is_interpolated_as_the_player_is():
    game = Game(compile_source("arena:\n    camera = follow\n\nwait 60s\n"))
    game.controls.press("d")
    for _ in range(20):
        game.advance(0.007)
    ship = game.sim.sprites()[0]
    drawn_at = ship["previous_x"] + (ship["x"] - ship["previous_x"]) * game.blend
    assert ship["previous_x"] < drawn_at < ship["x"]
    assert game.view.left + game.view.width / 2 == pytest.approx(drawn_at, abs=1e-4)


def test_an_error_is_reported_once_and_the_game_goes_on():
    script = "var none = 0\n\nenemy bat:\n    on tick: speed = 1 / none\n\nspawn bat at (9, 9)\n"
    reported = []
    game = Game(compile_source(script), on_fault=reported.append)
    play(game, 1)
    assert game.sim.tick > 50
    assert len(reported) == 1
    assert "1 / none" in reported[0].render()
