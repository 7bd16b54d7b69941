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


@pytest.mark.parametrize(
    ("ease", "share"), [("linear", 0.25), ("ease_in", 1 / 16), ("ease_out", 7 / 16), ("smooth", 5 / 32)]
)
def test_move_over_follows_its_ease(ease, share):
    game = bat(f"move to (13, 5) over 1s ease={ease}")
    assert game.until(0.25).place("bat") == near((5 + 8 * share, 5))
    assert game.until(1).place("bat") == (13, 5)
    assert ends_at(game) == 1


@pytest.mark.parametrize(("reverse", "sign"), [("false", 1), ("true", -1)])
def test_circle_starts_where_the_actor_stands_and_its_speed_is_along_the_arc(reverse, sign):
    game = bat(f"circle r=2 from=90 reverse={reverse}")
    for seconds in (0, 0.5, 1):
        assert game.until(seconds).place("bat") == near(
            on_circle((3, 5), 2, 90 + sign * math.degrees(seconds))
        )


def test_chase_faces_its_target_and_stops_on_it():
    game = bat("chase m", "let m = spawn mark at (4, 5)")
    assert game.until(0.25).place("bat") == near((4.5, 5))
    assert game.until(1).place("bat") == near((4, 5))
    assert (game.one("bat").heading, game.logs) == (near(270), [])


@pytest.mark.parametrize(("distance", "x"), [(1, 6), (3, 4)])
def test_hover_closes_in_or_backs_off_to_its_distance(distance, x):
    assert bat(f"hover m distance={distance}", "let m = spawn mark at (7, 5)").until(1).place("bat") == near(
        (x, 5)
    )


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


@pytest.mark.parametrize(
    ("turn", "halfway", "end"),
    [("by 270", 145, 280), ("by -40", 350, 330), ("to 310", 340, 310), ("toward (9, 5)", 50, 90)],
)
def test_turn_is_steady_and_to_takes_the_shorter_way(turn, halfway, end):
    game = bat(f"heading = 10\nturn {turn} over 0.5s")
    assert game.until(0.25).one("bat").heading == near(halfway)
    assert game.until(1).one("bat").heading == near(end)


def test_a_newer_turn_or_acceleration_takes_over():
    game = bat("""
        together:
            turn by 100 over 1s
            accelerate to 12 over 1s
            wait 0.5s, then turn by -10, then accelerate to speed - 1 over 0.1s
    """).until(1.1)
    assert (game.one("bat").heading, game.one("bat").speed, ends_at(game)) == near((40, 6, 1))


def test_an_endless_loop_with_nowhere_to_go_makes_one_pass_a_tick():
    game = bat("repeat:\n    move to (5, 5)\n    log time").until(0.1)
    assert [tick for tick in game.events("log", "tick") if tick] == [1, 2, 3, 4, 5, 6]
