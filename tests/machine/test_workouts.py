"""A few rounds of what tests/fuzz/fuzz_machine.py does, and what it has found."""

import json

import pytest
from games import plan_of, play
from soundness import assert_sound
from workouts import work_out


@pytest.mark.heavy
def test_wild_scripts_keep_a_sound_world_through_reloads_and_seeks():
    assert sum(map(work_out, range(4))) >= 3


def test_a_reload_that_undoes_a_victory_answers_a_waiting_choice_as_its_replay_does():
    script = 'start wait 1f, then win\nwait 1f\nchoose "Which" from ["a"]\nlog time\nwait 9s'
    game = play(script, 1, player="idle", history_bytes=0)
    game.reload(plan_of(script))
    digest = game.digest()
    game.seek(0), game.seek(1)
    assert (game.outcome, game.digest()) == (None, digest)


def test_an_infinite_tone_leaves_the_trace_json():
    (cue,) = play("var far = inf\nplay tone(far, over=far * 1s)").events("cue", "arguments")
    assert json.loads(json.dumps(cue, allow_nan=False))["sound"]["pitch"] == 1e9


def test_deleting_nested_phases_whose_blocks_have_ended_goes_on_once():
    phases = "for 9s:\n    for 8s:\n        for 7s: log 1\n"
    game = play(f"log 0\n{phases}wait 1s\nlog time\nwait 9s", 1)
    game.reload(plan_of("log 0\nwait 1s\nlog time\nwait 9s"))
    assert_sound(game)
    assert (game.until(3).logs, game.outcome) == (["0", "1", "2"], None)
