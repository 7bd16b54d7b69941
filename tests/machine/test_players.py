"""The ship, a person's input, and the bot."""

import math

from games import logs, near, play


def test_a_script_with_no_player_gets_the_ship_and_an_idle_one_does_nothing():
    game = play("enemy bat\nspawn bat at (9, 5)", 0.5, player="idle")
    assert (game.events("spawn", "kind"), game.place("ship")) == (["ship", "bat"], (2, 5))


def test_a_declared_player_takes_the_ships_place():
    game = play("player hero:\n    position = (4, 1)\nlog player.position", player="idle")
    assert (game.events("spawn", "kind"), game.logs) == (["hero"], ["(4, 1)"])


def test_with_several_players_player_is_the_nearest():
    script = """
        player left:
            position = (1, 5)
        player right:
            position = (17, 5)
        enemy bat
        spawn 2 bat at (5 + 8 * i, 0), then log player.x
    """
    assert logs(script, 0, player="idle") == ["1", "17"]


def test_steering_goes_at_the_players_speed_and_no_faster_on_a_diagonal():
    game = play("wait 9s", player="human")
    game.steer(1, 0)
    assert game.until(0.5).place("ship") == near((5.5, 5))
    game.steer(1, 1)
    assert game.until(1).place("ship") == near((5.5 + 3.5 / math.sqrt(2), 5 + 3.5 / math.sqrt(2)))


def test_a_player_cannot_leave_a_fixed_view():
    game = play("wait 9s", player="human")
    game.steer(-1, 0)
    assert game.until(1).place("ship") == near((0.3, 5))


def test_a_scripts_motion_takes_the_controls_until_it_ends():
    game = play("tell player: move by (0, 1) over 0.5s\nwait 9s", player="human")
    game.steer(1, 0)
    assert game.until(1).place("ship") == near((5.5, 6))


def test_the_ship_fires_while_the_button_is_held():
    game = play("wait 9s", player="human")
    game.steer(0, 0, ["fire"])
    game.step(20)
    game.steer(0, 0)
    assert game.until(1).events("spawn", "tick", kind="shipShot") == [1, 9, 17]


def test_the_bot_lines_up_with_an_enemy_and_shoots_it():
    game = play("enemy bat\nspawn bat at (12, 8) health=3", 4, player="bot")
    assert (game.outcome, game.events("death", "kind")) == ("victory", ["bat"])


def test_the_bot_dodges_what_hits_an_idle_player():
    script = "bullet pellet\nspawn pellet at (7, 5) heading=270\nwait 1.5s"
    assert play(script, 2, player="idle").events("damage", "kind") == ["ship"]
    assert play(script, 2, player="bot").events("damage", "kind") == []
