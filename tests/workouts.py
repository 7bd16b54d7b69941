"""Does to a generated script all that a window can: input, reloads, seeks and inspection, in a random order."""

import json
import random
import re

from edits import any_edit
from games import Game, plan_of
from soundness import assert_sound
from wild_programs import wild_program

from foescript.dsl import ScriptError

_ROUNDS = 8
_CROWD = 3_000  # past this many coroutines a script is breeding, which the tests of the limits cover


def _give_input(game, dice):
    if game.question:
        game.choose(dice.randrange(len(game.question.options)))
    seat = dice.choice([0, 0, 1])
    game.steer(
        dice.uniform(-1, 1), dice.uniform(-1, 1), [b for b in game.inputs if dice.random() < 0.5], seat
    )
    game.aim(dice.uniform(0, 18), dice.uniform(0, 10), seat)
    if dice.random() < 0.2:
        dice.choice([game.pause, game.autopilot])(dice.random() < 0.5)


def _edited(script, dice):
    if dice.random() < 0.15:
        return re.sub(
            rf"\b({dice.choice(['bat', 'rat', 'dart', 'hero', 'dodge', 'first'])}\d*)\b", r"\g<1>2", script
        )
    return any_edit(script, dice, wild_program, tries=3)


def _look_at(game):
    assert_sound(game)
    json.dumps(game.trace, allow_nan=False)
    game.trace.clear()
    game.displays(), game.results(), game.sprites(), game.foresee(2)
    for fault in game.faults:
        fault.render()


def work_out(seed):
    """False if the seed's script does not compile."""
    dice, script = random.Random(seed), wild_program(seed)
    try:
        plan = plan_of(script)
    except ScriptError:
        return False
    game = Game(
        plan,
        seed=seed,
        player=dice.choice(["human", "human", "bot", "idle", "none"]),
        keep_going=True,
        room=dice.choice([1, 512]),
        history_bytes=dice.choice([0, 100_000, 10**8]),
    )
    digests = {}
    for _ in range(_ROUNDS):
        _give_input(game, dice)
        if dice.random() < 0.6:
            edited = _edited(script, dice)
            try:
                prepared, script = game.prepare(plan_of(edited)), edited
            except ScriptError:
                continue
            game.reload(prepared)
            _look_at(game)
        digests = {tick: digest for tick, digest in digests.items() if tick < game.tick}
        digests[game.tick] = game.digest()
        for _ in range(dice.randrange(1, 40)):
            game.step()
            if game.engine.world.coroutines.space.used > _CROWD:
                return True
        _look_at(game)
        if game.tick > max(digests) and dice.random() < 0.4:
            end, tick = game.tick, dice.choice(list(digests))
            game.seek(tick)
            assert game.digest() == digests[tick], f"a seek to tick {tick} finds another world"
            game.seek(dice.choice([tick, end]))
            _look_at(game)
    return True
