"""Reloads and seeks of generated scripts."""

import random
import re

import pytest
from edits import any_edit
from games import Game, plan_of
from programs import random_program
from soundness import assert_sound

SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.heavy) for seed in range(3, 16))]


def game_of(plan, **options):
    return Game(plan, player="human", keep_going=True, **options)


def declarations_of(script):
    """Each top-level line with the lines under it, `else` included."""
    return re.split(r"\n(?=\S)(?!else)", script.strip())


def harmless_edit(script, dice):
    """Other comments, spacing and order of declarations, and some that nothing uses."""
    keyword = (
        r"(enemy|bullet|tower|player|pickup|action|func|const|var|param|status|wave|encounter|stage|event)\b"
    )
    blocks = declarations_of(script)
    declarations = [block for block in blocks if re.match(keyword, block)]
    blocks = [block for block in blocks if block not in declarations]
    unused = [
        "enemy aardvark:\n    var z = 1\n    on tick: log 1",
        "var aaa = 1..9",
        "wave aa:\n    wait 1s",
        "const ab = [1]",
    ]
    for declaration in dice.sample(declarations + unused, len(declarations) + len(unused)):
        blocks.insert(dice.randint(0, len(blocks)), declaration)
    return "\n\n# a note\n".join(blocks).replace("    ", "  ")


def play_with_edits(seed, **options):
    """Gives the game, and its digest at each tick that it stopped at."""
    dice, script = random.Random(seed), random_program(seed)
    game, digests = game_of(plan_of(script), **options), {}
    for _ in range(5):
        game.steer(dice.uniform(-1, 1), dice.uniform(-1, 1), ["fire"] * dice.randrange(2))
        game.step(dice.randrange(1, 30))
        script = any_edit(script, dice)
        game.reload(plan_of(script))
        assert_sound(game)
        digests[game.tick] = game.digest()
        game.step(dice.randrange(1, 20))
        assert_sound(game)
    return game, digests


@pytest.mark.parametrize("seed", SEEDS)
def test_a_harmless_edit_changes_no_bit(seed):
    dice, script = random.Random(seed), random_program(seed)
    plain, edited = game_of(plan_of(script)), game_of(plan_of(script))
    for _ in range(4):
        edited.reload(plan_of(harmless_edit(script, dice)))
        assert edited.digest() == plain.digest()
        ticks = dice.randrange(40)
        plain.step(ticks), edited.step(ticks)
    assert (edited.digest(), edited.trace) == (plain.digest(), plain.trace)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edit_leaves_a_sound_world_and_a_seek_finds_it_again(seed):
    game, digests = play_with_edits(seed, history_bytes=[0, 100_000, 10**8][seed % 3])
    end, last = game.tick, game.digest()
    for tick in random.Random(seed).sample(sorted(digests), len(digests)):
        game.seek(tick)
        assert game.digest() == digests[tick]
    game.seek(0)
    game.step(end)
    assert game.digest() == last


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_reloads_do_not_depend_on_the_room_in_the_tables(seed):
    assert play_with_edits(seed, room=1)[1] == play_with_edits(seed)[1]


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_a_replay_reload_equals_a_fresh_run_with_those_inputs(seed):
    dice, script = random.Random(seed), random_program(seed)
    inputs = [(dice.uniform(-1, 1), dice.uniform(-1, 1), ["fire"] * dice.randrange(2)) for _ in range(6)]
    new = plan_of(any_edit(script, dice))
    played, fresh = game_of(plan_of(script)), game_of(new)
    for keys in inputs:
        played.steer(*keys), played.step(15)
    for keys in inputs[: played.tick // 15 + 1]:
        fresh.steer(*keys), fresh.step(min(15, played.tick - fresh.tick))
    replayed = played.fresh(new)
    replayed.seek(played.tick)
    assert replayed.digest() == fresh.digest()
