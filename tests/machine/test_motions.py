"""Each motion against its closed form."""

import math
from textwrap import dedent, indent

import pytest
from games import near, play


def bat(chain, before=""):
    """A bat at (5, 5) with a speed of 2, which logs the time when its chain ends."""
    steps = indent(dedent(chain).strip() + "\nlog time", "    ")
    return play(f"enemy bat:\n    speed = 2\nenemy mark\n{before}\nspawn bat at (5, 5):\n{steps}")


def ends_at(game):
    return float(game.logs[-1])


def on_circle(centre, radius, degrees):
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] + radius * math.cos(angle)


def test_move_goes_straight_at_the_actors_speed_and_stops_on_its_goal():
    game = bat("move to (5.6, 5.8)")
    assert game.until(0.25).place("bat") == near((5.3, 5.4))
    assert game.until(1).place("bat") == (5.6, 5.8)
    assert ends_at(game) == near(0.5)


def test_what_is_left_of_a_tick_goes_to_the_next_motion():
    assert bat("move by (0.01, 0) speed=1\nmove by (0, 9) speed=3").until(0.1).place("bat") == near(
        (5.01, 5.27)
    )


@pytest.mark.parametrize(
    ("ease", "share"), [("linear", 0.25), ("ease_in", 1 / 16), ("ease_out", 7 / 16), ("smooth", 5 / 32)]
)
def test_move_over_follows_its_ease(ease, share):
    game = bat(f"move to (13, 5) over 1s ease={ease}")
    assert game.until(0.25).place("bat") == near((5 + 8 * share, 5))
    assert game.until(1).place("bat") == (13, 5)
    assert ends_at(game) == 1


def test_for_stops_a_motion_where_it_is():
    assert bat("move to (99, 5) for 255ms").until(1).place("bat") == near((5.51, 5))


@pytest.mark.parametrize(("reverse", "sign"), [("false", 1), ("true", -1)])
def test_circle_starts_where_the_actor_stands_and_its_speed_is_along_the_arc(reverse, sign):
    game = bat(f"circle r=2 from=90 reverse={reverse}")
    for seconds in (0, 0.5, 1):
        assert game.until(seconds).place("bat") == near(
            on_circle((3, 5), 2, 90 + sign * math.degrees(seconds))
        )


def test_circle_ends_after_its_rotations():
    game = bat("circle r=0.5 rotations=1.5 speed=6").until(1)
    assert game.place("bat") == near((5, 4))
    assert ends_at(game) == near(math.pi / 4)


def test_wiggle_is_timed_from_its_own_start_and_rides_on_another_motion():
    game = bat("""
        together:
            move to (99, 5)
            wait 0.1s, then wiggle amplitude=2 period=1s
    """)
    for seconds in (0.2, 0.35, 0.9):
        assert game.until(seconds).place("bat") == near(
            (5 + 2 * seconds, 5 + 2 * math.sin(math.tau * (seconds - 0.1)))
        )


def test_a_wiggles_offset_stays_when_it_ends():
    assert bat("wiggle amplitude=2 period=1s along=90 for 0.25s").until(1).place("bat") == near((7, 5))


def test_move_by_does_not_count_a_wiggle_twice():
    game = bat("""
        together:
            wiggle amplitude=1 period=1s
            wait 0.25s, then move by (1, 0)
    """)
    assert game.until(1).place("bat") == near((6, 5))


def test_follow_visits_each_point_in_turn():
    game = bat("follow [(6, 5), (6, 5), (6, 6)] speed=4")
    assert game.until(0.4).place("bat") == near((6, 5.6))
    assert ends_at(game.until(1)) == near(0.5)


def test_chase_faces_its_target_and_stops_on_it():
    game = bat("chase m", "let m = spawn mark at (4, 5)")
    assert game.until(0.25).place("bat") == near((4.5, 5))
    assert game.until(1).place("bat") == near((4, 5))
    assert (game.one("bat").heading, game.logs) == (near(270), [])


def test_chase_follows_a_target_that_moves_and_ends_when_it_is_gone():
    game = bat("chase m speed=9", "let m = spawn mark at (6, 5) lifespan=1s, then move to (6, 99)").until(1.1)
    assert game.place("bat") == near((6, 6), 0.05)
    assert ends_at(game) == near(1, 1 / 60)


@pytest.mark.parametrize(("distance", "x"), [(1, 6), (3, 4)])
def test_hover_closes_in_or_backs_off_to_its_distance(distance, x):
    assert bat(f"hover m distance={distance}", "let m = spawn mark at (7, 5)").until(1).place("bat") == near(
        (x, 5)
    )


def test_charge_aims_once_and_goes_past():
    game = bat("charge toward m", "let m = spawn mark at (6, 5), then move to (6, 99)").until(1)
    assert (*game.place("bat"), game.one("bat").heading) == near((7, 5, 90))


def test_chase_and_charge_go_for_the_player_by_default():
    game = play(
        "enemy bat\nspawn bat at (9, 5), then chase\nspawn bat at (2, 9), then charge", 1, player="idle"
    )
    assert (game.actors("bat").x, game.actors("bat").y) == (near([8, 2]), near([5, 8]))


def test_stay_reads_its_point_on_each_tick_and_ends_when_its_actor_is_gone():
    game = bat("stay at m + (0, 1)", "let m = spawn mark at (0, 0) lifespan=0.51s, then move to (99, 0)")
    assert game.until(0.25).place("bat") == near((0.25, 1))
    assert game.until(1).place("bat") == near((0.5, 1))
    assert ends_at(game) == near(31 / 60)


@pytest.mark.parametrize("motion", ["move by (1, 0)", "circle r=1", "follow [(0, 0)]", "stay at (1, 1)"])
def test_other_motions_leave_the_heading_alone(motion):
    assert bat(f"heading = 33\n{motion}").until(0.2).one("bat").heading == 33


def test_a_newer_motion_suspends_the_older_until_it_ends():
    game = bat("""
        start wait 0.25s, then move by (0, 0.5), then move by (0, -0.5)
        move to (6, 5)
    """)
    assert game.until(0.5).place("bat") == near((5.5, 5.5))
    assert ends_at(game.until(1.1)) == near(1)


def test_a_suspended_circle_goes_on_from_where_it_was_pushed():
    game = bat("""
        start wait 0.1s, then move by (3, 0) over 0.2s
        circle r=0.5 rotations=0.5
    """).until(1.1)
    assert game.place("bat") == near((8, 4))
    assert ends_at(game) == near(0.2 + math.pi / 4)


def test_a_suspended_move_over_keeps_the_time_it_had_left():
    game = bat("""
        start wait 0.25s, then move by (0, 1) over 0.25s
        move to (9, 5) over 0.5s ease=smooth
    """).until(1)
    assert (*game.place("bat"), ends_at(game)) == near((9, 5, 0.75))


@pytest.mark.parametrize(("speed", "x"), [("", 5 + 1.5 + 1), ("speed=4", 5 + 3 + 2)])
def test_statuses_scale_a_motion_with_or_without_its_own_speed(speed, x):
    assert bat(f"haste for 0.5s\nmove to (99, 5) {speed}").until(1).place("bat") == near((x, 5))


def test_statuses_leave_move_over_alone():
    assert ends_at(bat("haste for 0.2s\nmove to (9, 5) over 0.5s").until(1)) == near(0.5)


def test_a_frozen_motion_goes_on_when_the_speed_is_back():
    game = bat("frozen\nmove to (6, 5)", "status frozen for 0.25s:\n    speed *= 0")
    assert ends_at(game.until(1)) == near(0.75)


def test_assigning_a_position_jumps_and_the_motion_goes_on_from_there():
    game = bat("start wait 0.1s, then position = (9, 4)\nmove to (9, 5)").until(1)
    assert ends_at(game) == near(0.6)


@pytest.mark.parametrize(
    ("turn", "halfway", "end"),
    [("by 270", 145, 280), ("by -40", 350, 330), ("to 310", 340, 310), ("toward (9, 5)", 50, 90)],
)
def test_turn_is_steady_and_to_takes_the_shorter_way(turn, halfway, end):
    game = bat(f"heading = 10\nturn {turn} over 0.5s")
    assert game.until(0.25).one("bat").heading == near(halfway)
    assert game.until(1).one("bat").heading == near(end)


def test_a_turning_bullet_flies_an_arc():
    game = play("bullet pellet\nspawn pellet at (5, 5) speed=3, then turn by 90 over 1s\nwait 9s", 1)
    radius = 3 / (math.pi / 2)
    assert game.place("pellet") == near((5 + radius, 5 + radius))


def test_accelerate_is_steady_and_a_motion_feels_it():
    game = bat("start accelerate to 6 over 1s\nmove to (6.5, 5)")
    assert (game.until(0.25).one("bat").speed, game.one("bat").x) == near((3, 5.625))
    assert ends_at(game.until(1.1)) == near(0.5)
    assert game.one("bat").speed == 6


def test_a_newer_turn_or_acceleration_takes_over():
    game = bat("""
        together:
            turn by 100 over 1s
            accelerate to 12 over 1s
            wait 0.5s, then turn by -10, then accelerate to speed - 1 over 0.1s
    """).until(1.1)
    assert (game.one("bat").heading, game.one("bat").speed, ends_at(game)) == near((40, 6, 1))


def test_a_turn_that_is_cut_short_stays_where_it_got_to():
    assert bat("turn by 100 over 1s for 0.3s").until(1).one("bat").heading == near(30)


def test_a_bullet_flies_on_along_its_heading_after_a_motion():
    game = play("bullet pellet\nspawn pellet at (5, 5) speed=2, then move by (1, 0)\nwait 9s", 1)
    assert game.place("pellet") == near((6, 6))


def test_an_endless_loop_with_nowhere_to_go_makes_one_pass_a_tick():
    game = bat("repeat:\n    move to (5, 5)\n    log time").until(0.1)
    assert [tick for tick in game.events("log", "tick") if tick] == [1, 2, 3, 4, 5, 6]
