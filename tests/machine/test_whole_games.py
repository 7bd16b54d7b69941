"""The examples use far more of the language at once than any other test."""

import random
import re

import pytest
from games import Game
from soundness import assert_sound

from foescript.dsl import ScriptError, compile_file, compile_project
from foescript.runtime import Simulation
from foescript.tools.examples import example_scripts

NAMES = list(example_scripts())


def renumbered(plan, dice):
    """With some of its numbers changed, in any of its own files."""

    def nudged(found):
        return str(int(found[0]) + (dice.random() < 0.05))

    for _ in range(20):
        files = [
            file._replace(text=re.sub(r"(?<![\w.])\d+\b", nudged, file.text)) for file in plan.project.files
        ]
        try:
            edited = compile_project(plan.project._replace(files=tuple(files)))
            return Simulation(edited).plan
        except ScriptError:
            continue
    return plan


@pytest.mark.parametrize("name", NAMES)
def test_the_first_seconds_do_not_depend_on_the_room_in_the_tables(name):
    plan = compile_file(example_scripts()[name])
    cramped, roomy = (Game(plan, player="bot", room=room).until(0.5) for room in (1, 512))
    assert (cramped.digest(), cramped.trace) == (roomy.digest(), roomy.trace)


@pytest.mark.heavy
@pytest.mark.parametrize("name", NAMES)
def test_edits_and_even_another_game_leave_a_sound_world_that_seeks_find_again(name):
    dice, plan = random.Random(name), compile_file(example_scripts()[name])
    games = [Game(plan, player="bot", keep_going=True, listener=None, room=room) for room in (1, 512)]
    edits = [renumbered(plan, dice) for _ in range(3)] + [
        compile_file(example_scripts()[NAMES[NAMES.index(name) - 1]])
    ]
    digests = {}
    for edit in edits:
        ticks = dice.randrange(600, 1200)
        for game in games:
            game.step(ticks)
            game.reload(edit)
            assert_sound(game)
        digests[games[0].tick] = games[0].digest()
        assert games[1].digest() == games[0].digest()
    games[0].step(120)
    assert_sound(games[0])
    for tick, digest in reversed(digests.items()):
        games[0].seek(tick)
        assert games[0].digest() == digest
