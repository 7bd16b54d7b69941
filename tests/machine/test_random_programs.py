"""What must hold for any script at all."""

import random

import pytest
from games import Game, plan_of
from programs import random_program

TICKS = 40
SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.heavy) for seed in range(8, 150))]


@pytest.mark.parametrize("seed", SEEDS)
def test_neither_the_tables_growth_nor_the_size_of_the_steps_changes_a_run(seed):
    plan, dice = plan_of(random_program(seed)), random.Random(seed)
    options = {"seed": seed, "player": dice.choice(["bot", "idle", "none"]), "keep_going": True}
    roomy, cramped = Game(plan, **options), Game(plan, room=1, **options)
    roomy.step(TICKS)
    for tick in [*sorted(dice.sample(range(TICKS), 5)), TICKS]:
        cramped.step(tick - cramped.tick)
    assert cramped.trace == roomy.trace
    assert cramped.faults == roomy.faults
    assert cramped.digest() == roomy.digest()

    born, left = roomy.events("spawn", "id"), roomy.events("death", "id") + roomy.events("despawn", "id")
    assert sorted(left + roomy.actors().id.tolist()) == sorted(born)
    ticks = [row["tick"] for row in roomy.trace]
    assert ticks == sorted(ticks)


def test_garbage_is_collected_and_what_is_in_use_survives():
    script = """
        enemy bat:
            var names = ["a{index}", "b"]
        action churn(dice roll):
            repeat 150:
                let junk = ["{roll}", "{time}"]
                wait 1ms
        encounter one:
            let total = 0
            spawn 2 bat at (9, 5) as flock lifespan=0.2s
            start wait 0.1s, then total += 5
            churn total..9
            tell flock: log names
            log total + count(flock)
        run one
        log time
    """
    game = Game(script, room=1).until(1)
    assert game.logs == ["[a0, b]", "[a1, b]", "7", "0.2"]
