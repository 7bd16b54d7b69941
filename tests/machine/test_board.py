"""Tiles, walls, and the way to a destination."""

import math

import pytest
from games import Game, near, plan_of, play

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


def test_a_wall_stops_a_shot_far_out_of_view():
    room = ROOM.replace("arena:", "arena:\n    camera = follow").replace("(2, 2)", "(500, 2)")
    game = play(
        room + "spawn shot at (1, 2) heading=90 speed=60 offscreen=stay: wait inf\nwait 1s",
        1,
        player="idle",
    )
    assert game.events("despawn", "reason", "x") == [("wall", near(4, 1e-3))]


def test_a_shot_may_pass_walls():
    script = "spawn post at (6, 2)\ntell player: fire shot heading=90 walls=pass\nwait 1s"
    assert play(ROOM + script, 1, player="idle").events("death", "kind") == ["post"]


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


def test_a_script_never_sees_a_body_beyond_a_wall():
    script = "let p = spawn post at (1, 2), then charge toward (9, 2) speed=300\nwait 1.01s\nlog p.x"
    assert play(ROOM + script, 2).logs == ["3.8"]
