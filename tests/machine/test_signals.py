"""Signals, buttons, the pointer, choices and verdicts."""

import pytest
from games import Game, fault, logs, near, plan_of, play

HERO = """
input dash = "shift"
player hero:
    position = (9, 5)
    on press dash: log "down {time}"
    on release dash: log "up after {held_for}"
"""

LEVELS = """
player hero
action level(n):
    choose "Level {n}" from ["axe", "bow", "cat"]
    log "{n}: {choice}"
wait 1s
together:
    level 2
    level 3
wait 1s
"""


def test_a_signal_reaches_handlers_oldest_first_and_then_those_who_wait():
    script = """
        enemy bat:
            on alarm: log "bat {index} {value}"
        start:
            wait for alarm
            log "stage {value}"
        spawn 2 bat at (1, 1)
        signal alarm value=7
        log "sent"
        wait 1s
    """
    assert logs(script) == ["bat 0 7", "bat 1 7", "stage 7", "sent"]


def test_a_signal_to_a_crowd_reaches_only_its_members():
    script = """
        enemy bat
        enemy queen:
            does:
                spawn bat, then wait for go, then log "child"
                wait 1s
                signal go to children
        spawn bat at (1, 1), then wait for go, then log "stranger"
        spawn queen at (2, 2)
    """
    assert play(script, 2).events("log", "text", "t") == [("child", 1)]


def test_signals_that_answer_each_other_for_ever_are_an_error():
    script = "enemy bat:\n    on ping overlap=stack: signal ping\nspawn bat at (1, 1)\nsignal ping"
    assert fault(script).code == "too-deep"


def test_press_and_release_fire_once_each():
    game = play(HERO + "wait 9s", 1, player="human")
    game.steer(0, 0, ["dash"])
    game.until(1.5).steer(0, 0, ["fire"])
    assert game.until(3).logs == ["down 1", "up after 0.5"]


def test_an_unknown_button_is_refused():
    with pytest.raises(ValueError, match="fire, dash"):
        Game(HERO + "wait 9s", player="human").steer(0, 0, ["jump"])


def test_the_pointer_keeps_its_place_in_a_moving_view():
    game = Game("arena:\n    camera = follow\n" + HERO + "wait 1s\nlog pointer - player", player="human")
    game.aim(10, 7)
    game.steer(1, 0)
    (x, y) = map(float, game.until(1).logs[0].strip("()").split(","))
    assert (x, y) == near((1, 2), 0.11)  # the view follows once a tick


def test_each_player_has_its_own_seat_and_enemies_keep_to_the_one_in_focus():
    script = """
        player hero:
            position = (2, 5)
        enemy bat
        let second = spawn hero at (16, 5)
        focus second
        spawn bat at (3, 5), then chase
    """
    game = Game(script, player="human")
    game.steer(0, 1, seat=1)
    assert [(hero.x, hero.y) for hero in game.until(0.5).actors("hero")] == [(2, 5), near((16, 8))]
    assert game.place("bat")[0] > 3.4


def test_scripts_and_hosts_hear_of_pause_and_resume():
    game = Game('player hero:\n    on pause: log "zzz"\nwait for resume\nlog "back"\nwait 1s', player="human")
    game.pause(True)
    game.pause(False)
    assert (game.logs, game.events("signal", "name")) == (["zzz", "back"], ["pause", "resume"])


def test_choices_stop_the_game_and_queue():
    game = play(LEVELS, 5, player="human")
    assert (game.tick, game.question) == (60, ("Level 2", ["axe", "bow", "cat"], 1))
    game.choose(2)
    game.choose(1)
    assert (game.tick, game.question, game.logs) == (60, None, ["2: 2", "3: 1"])
    digest = game.until(1.5).digest()
    game.seek(0)
    game.seek(90)
    assert game.digest() == digest


def test_an_idle_player_takes_the_first_option_and_the_bot_any():
    assert logs(LEVELS, player="idle") == ["2: 0", "3: 0"]
    assert {text[-1] for seed in range(9) for text in logs(LEVELS, player="bot", seed=seed)} == {
        "0",
        "1",
        "2",
    }


def test_a_replay_reload_passes_a_choice_that_was_never_asked():
    game = play("player hero\nwait 9s", 2, player="human")
    game.steer(1, 0)
    again = game.fresh(plan_of(LEVELS))
    again.seek(100)
    assert again.tick == 100


def test_a_choice_needs_options():
    assert (
        fault('let all = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]\nchoose "?" from all').code
        == "bad-choice"
    )


@pytest.mark.parametrize(("verb", "outcome"), [("win", "victory"), ("lose", "defeat")])
def test_a_script_can_end_the_game(verb, outcome):
    game = play(f"enemy bat\nspawn bat at (1, 1)\nwait 1s\n{verb}", 5)
    assert (game.outcome, game.tick) == (outcome, 60)
