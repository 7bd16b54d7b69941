"""A few rounds of what tests/fuzz/fuzz_machine.py does, and what it has found."""

import json

import pytest
from games import plan_of, play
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
