"""The camera, and what happens to those that leave the view."""

import pytest
from games import near, play

both_bullets = pytest.mark.parametrize("chain", ["", ": wait inf"], ids=["plain", "scripted"])


def test_a_fixed_camera_shows_the_arena():
    assert play("wait 1s").view == (0, 0, 18, 10)
    assert play("arena:\n    size = (30, 20)\nwait 1s").view == (0, 0, 30, 20)


def test_a_following_camera_centres_on_the_player_and_takes_the_view_along():
    game = play(
        "arena:\n    camera = follow\nenemy bat\nspawn bat at (-7, 5) offscreen=despawn\nwait 9s",
        player="human",
    )
    assert game.view == (-7, 0, 18, 10)
    game.steer(1, 0)
    assert game.until(1).view == near((0, 0, 18, 10))
    assert game.events("despawn", "tick", "reason") == [(4, "offscreen")]  # 0.4 units at 7 a second


@both_bullets
def test_a_bullet_despawns_once_it_is_wholly_out_of_view(chain):
    game = play(f"bullet pellet\nspawn pellet at (17.05, 5) heading=90 speed=6{chain}\nwait 9s", 1)
    assert game.events("despawn", "tick", "reason") == [(11, "offscreen")]


@both_bullets
def test_a_bullet_that_is_born_in_view_and_leaves_in_its_first_tick_despawns(chain):
    game = play(
        f"bullet pellet\nwait 1f\nwait 1ms\nspawn pellet at (17.9, 5) heading=90 speed=30{chain}\nwait 9s",
        0.1,
    )
    assert game.events("despawn", "tick", "reason") == [(2, "offscreen")]


@both_bullets
def test_offscreen_applies_only_once_the_actor_has_been_in_view(chain):
    game = play(f"bullet pellet\nspawn pellet at (25, 5) heading=270 speed=50{chain}\nwait 9s", 1)
    assert game.events("despawn", "tick") == [31]


def test_an_enemy_stays_by_default():
    assert play("enemy bat\nspawn bat at (1, 5), then move to (-9, 5) speed=50", 0.5).place("bat") == (-9, 5)


def test_respawn_brings_an_actor_back_at_the_opposite_edge():
    game = play(
        "enemy bat\nspawn bat at (0.05, 5) offscreen=respawn, then charge toward (-1, 5) speed=6", 0.25
    )
    assert game.place("bat") == near((18.4 - 10 * 0.1, 5))  # wholly out after 5 of the 15 ticks
    assert game.events("spawn", "id") == [1]


def test_a_stray_bullet_goes_after_a_minute_unless_it_is_coming_or_has_a_lifespan():
    script = """
        bullet pellet
        spawn pellet at (30, 5) heading=90
        spawn pellet at (30, 5) heading=90 pierce=1
        spawn pellet at (999, 5) heading=270
        spawn pellet at (30, 5) heading=90 lifespan=2min
        wait inf
    """
    game = play(script, 60.1)
    assert sorted(game.events("despawn", "id", "tick")) == [(1, 3601), (2, 3601)]


def test_one_who_is_brought_from_afar_after_the_ticks_motion_is_swept_in_that_tick():
    script = """
        var post = (500, 5)
        enemy bat:
            does stay at post
        spawn bat at post
        wait 10f
        post = player.position
        wait 1s
    """
    assert play(script, 0.5, player="idle").events("damage", "tick")[0] == 10


@pytest.mark.parametrize("x", [0, 1e6 + 0.3, -1e8 - 0.7])
def test_a_graze_counts_however_far_from_the_origin(x):
    script = f"""
        arena:
            camera = follow
        player hero:
            size = 0.5
            position = ({x:.1f}, 5)
        enemy bat:
            size = 0.5
        spawn bat at ({x + 3.5:.1f}, 5), then move to ({x + 0.999:.3f}, 5) speed=60
        spawn bat at ({x - 3.5:.1f}, 5), then move to ({x - 1.001:.3f}, 5) speed=60
    """
    assert play(script, 0.2, player="idle").events("damage", "tick") == [3]  # 2.5 units, at one a tick
