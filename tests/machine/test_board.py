"""Tiles, walls, and the way to a destination."""

import math

import pytest
from games import Game, logs, near, plan_of, play

BOARD = """
arena:
    board = [
        "S.#..",
        "..#.a",
        "....D",
    ]
tower wall:
    blocks = true
enemy orc:
    size = 0.3
"""

ROOM = """
arena:
    board = [
        "........",
        "....#...",
        "....#...",
        "........",
    ]
player hero:
    size = 0.3
    speed = 2
    position = (2, 2)
bullet shot:
    speed = 600
    size = 0.01
enemy post:
    size = 0.2
"""


def test_the_board_sets_the_view_and_reads_from_the_top():
    game = play(BOARD + 'log "{tile((0.5, 2.5))}{tile((2.1, 1.9))}{tile((9, 9))} {tiles("#")} {tiles("a")}"')
    assert (game.view, game.logs) == ((0, 0, 5, 3), ["S# [(2.5, 2.5), (2.5, 1.5)] [(4.5, 1.5)]"])


def test_the_way_goes_round_walls():
    assert logs(
        BOARD + "log steps_left((0.5, 2.5))\nlog next_tile((1.5, 1.5))\nlog next_tile((4.5, 0.5))"
    ) == [
        "6",
        "(1.5, 0.5)",
        "(4.5, 0.5)",
    ]


def test_a_blocker_changes_the_way_while_it_lives():
    script = "let w = spawn wall at (3.5, 0.5)\nlog steps_left((0.5, 0.5))\ntell w: vanish\nlog steps_left((0.5, 0.5))"
    assert logs(BOARD + script) == ["inf", "4"]


@pytest.mark.parametrize(
    ("place", "allowed"),
    [
        ("(3.5, 2.5)", "true"),
        ("(2.5, 0.5)", "false"),
        ("(2.5, 1.5)", "false"),
        ("(0.5, 2.5)", "false"),
        ("(9, 9)", "false"),
    ],
)
def test_a_tile_that_would_seal_the_way_cannot_be_blocked(place, allowed):
    assert logs(BOARD + f"log can_block({place})") == [allowed]


def test_a_tile_cannot_be_blocked_on_an_enemy_or_so_as_to_shut_one_in():
    script = "spawn wall at (3.5, 1.5)\nspawn orc at (3.5, 2.5)\nlog can_block((3.5, 2.5))\nlog can_block((4.5, 1.5))"
    assert logs(BOARD + script, 0) == ["false", "false"]


def test_furthest_along_goes_by_the_way_that_is_left():
    script = "spawn orc at (3.5, 2.5)\nspawn orc at (2.5, 0.5)\nspawn orc at (1.5, 1.5)\nlog furthest_along(enemies).x"
    assert logs(BOARD + script, 0) == ["2.5"]


def test_a_player_stops_at_a_wall_and_slides_along_it():
    game = Game(ROOM + "wait 9s", player="human")
    game.steer(1, 0)
    assert game.until(2).place("hero") == near((4 - 0.3, 2))
    game.steer(0.6, 0.3)
    assert game.until(2.5).place("hero") == near((3.7, 2.3))


def test_a_corner_is_round():
    game = Game(ROOM.replace("(2, 2)", "(2, 3.1)") + "wait 9s", player="human")
    game.steer(1, 0)
    gaps = [math.dist(game.until(tick / 60).place("hero"), (4.3, 2.7)) for tick in range(120)]
    assert min(gaps) == near(0.3 + 0.3)
    assert game.place("hero")[0] > 5


def test_a_fast_body_does_not_pass_through_a_wall():
    assert play(ROOM + "spawn post at (1, 2), then charge toward (9, 2) speed=300", 1).place("post") == near(
        (3.8, 2)
    )


@pytest.mark.parametrize("chain", ["", ": wait 1s"])
def test_a_shot_stops_at_a_wall_and_spares_what_is_behind(chain):
    script = f"spawn post at (6, 2)\ntell player: fire shot heading=90{chain}\nwait 1s"
    game = play(ROOM + script, 1, player="idle")
    ((reason, x),) = game.events("despawn", "reason", "x")
    assert (reason, x, game.events("damage", "id")) == ("wall", near(4, 1e-3), [])


def test_a_shot_may_pass_walls():
    script = "spawn post at (6, 2)\ntell player: fire shot heading=90 walls=pass\nwait 1s"
    assert play(ROOM + script, 1, player="idle").events("death", "kind") == ["post"]


def test_walls_hide():
    assert logs(ROOM + "log can_see((1, 2), (7, 2))\nlog can_see((1, 3.5), (7, 3.5))") == ["false", "true"]


def test_a_reload_changes_the_walls_and_keeps_the_blockers():
    script = BOARD + "spawn wall at (3.5, 0.5)\nwait 1s\nlog steps_left((0.5, 0.5))"
    game = play(script, 0.5)
    game.reload(plan_of(script.replace('"..#.a"', '"....a"')))
    assert game.until(2).logs == ["6"]


def test_the_bot_finds_its_way_round_a_wall():
    script = ROOM.replace(
        "player hero:", "player hero extends ship:\n    does every 0.2s: fire shot toward pointer"
    )
    assert play(script + "spawn post at (6, 2)", 10, player="bot").outcome == "victory"


def test_a_const_may_read_the_arena_and_follows_it_across_a_reload():
    script = """
        const wide = 20
        const middle = view_size / 2
        arena:
            size = (wide, 10)
        enemy bat
        spawn bat at (0, 5), then move to middle speed=20
    """
    game = play(script, 0.25)
    game.reload(plan_of(script.replace("wide = 20", "wide = 30")))
    assert (play(script, 2).place("bat"), game.until(2).place("bat")) == ((10, 5), (15, 5))
