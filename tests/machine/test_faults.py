"""Errors that show only as a script runs."""

import pytest
from games import Game, fault, play

from foescript.dsl import ScriptError

BAT = "var zero = 0\nenemy bat\nenemy rat:\n    var rage = 1\nspawn bat at (9, 5):\n    wait 1f\n    "


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("log 1 / zero", "division-by-zero"),
        ("log 1 mod zero", "division-by-zero"),
        ("log (1, 1) / zero", "division-by-zero"),
        ("log pow(zero, -1)", "division-by-zero"),
        ("log sqrt(zero - 1)", "not-a-number"),
        ("log zero * inf", "not-a-number"),
        ("move to (9, 9) speed=zero + inf", "too-large"),
        ("speed = zero + inf", "too-large"),
        ("move to (zero + inf, 1)", "too-large"),
        ("log sin(zero + inf)", "too-large"),
        ("log [1, 2][zero + 2]", "no-such-item"),
        ("log [1, 2][zero - 1]", "no-such-item"),
        ("for each in enemies: log each.rage", "no-such-var"),
        ("spawn bat at (9, 5) health=zero", "no-health"),
        ("max_health = zero", "no-health"),
        ("size = zero - 1", "negative"),
        ("circle r=zero", "not-positive"),
        ("wiggle amplitude=1 period=zero", "not-positive"),
        ("repeat 3 speedup=zero - 1: wait 1f", "not-positive"),
        ("log pick(1: zero, 2: zero)", "empty-pool"),
        ("log whole(zero + 0.2..zero + 0.8)", "empty-range"),
    ],
)
def test_a_fault_has_its_code_and_its_line(step, code):
    found = fault(BAT + step)
    assert (found.code, found.span.line) == (code, 7)


def test_a_fault_tells_the_time_the_calls_the_actor_and_its_spawn():
    text = fault("""
        enemy bat
        action outer(k): inner k
        action inner(k): log 1 / k
        wave flock: spawn bat at (1, 1), then wait 0.5s, then outer 0
        run flock
    """).render()
    assert "test.foe:3:" in text
    assert "at 0.5s, in a chain in wave flock > action outer > action inner" in text
    assert "the actor is bat 1, spawned at test.foe:4:" in text


def test_keep_going_stops_only_the_coroutine_and_reports_each_place_once():
    script = """
        var zero = 0
        enemy bat:
            on tick every 0.1s: log 1 / zero, then log "never"
            does move by (1, 0) over 0.5s
        spawn 2 bat at (0, 0)
    """
    game = play(script, 1, keep_going=True)
    assert [(each.code, each.span.line) for each in game.faults] == [("division-by-zero", 3)]
    assert (game.logs, game.actors().x.tolist()) == ([], [1, 1])


def test_a_fault_ends_its_calls_and_runs_finally_and_the_routines_caller_goes_on():
    script = """
        action divide(k): log 1 / k
        wave broken:
            divide 0
            log "never"
            finally: log "finally"
        run broken
        log "after"
    """
    game = play(script, keep_going=True)
    assert (game.logs, game.outcome) == (["finally", "after"], "victory")


def test_a_fault_in_a_stat_makes_no_actor_and_spoils_no_later_birth():
    script = """
        var level = 0
        enemy bat:
            health = 4 / level
        together:
            spawn bat at (9, 5)
            level = 2, then spawn bat at (9, 5)
    """
    game = play(script, keep_going=True)
    assert game.actors().health.tolist() == [2]


def test_a_loop_round_a_broken_routine_does_not_run_away():
    game = play("var zero = 0\nwave broken: wait 1 / zero\nrepeat: run broken", 0.1, keep_going=True)
    assert ([each.code for each in game.faults], game.tick) == (["division-by-zero"], 6)


def test_step_may_be_called_again_after_an_error():
    game = Game("var zero = 0\nstart wait 0.1s, then log 1 / zero\nwait 0.5s\nlog time")
    with pytest.raises(ScriptError):
        game.step(60)
    game.step(60)
    assert (game.logs, game.outcome) == (["0.5"], "victory")
