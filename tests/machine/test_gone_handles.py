"""A handle to an actor that is gone is false, and never stops the game."""

import pytest
from games import logs, play

# The second bat takes the place in memory that the first had.
GONE = """
enemy bat:
    var rage = 1
bullet pellet
let gone = spawn bat at (1, 1)
tell gone: vanish
spawn bat at (5, 5) health=9:
    let kept = 7
    """


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("not gone", "true"),
        ("gone == self", "false"),
        ("gone.health", "nothing"),
        ("gone.rage * 2 + 1", "nothing"),
        ("max(gone.x, 1)", "nothing"),
        ("distance(self, gone)", "nothing"),
        (
            "[gone.health < 5, gone.health >= 5, gone.health == 5, gone.health != 5]",
            "[false, false, false, false]",
        ),
        ("count(bat, radius=99, around=gone)", "0"),
        ("[not player, not parent]", "[true, true]"),
    ],
)
def test_what_is_read_through_it_is_nothing(expression, text):
    assert logs(f"{GONE}log {expression}", 0) == [text]


@pytest.mark.parametrize(
    "command",
    [
        "tell gone: die",
        "gone.health = 0",
        "gone.rage += 1",
        "kept = gone.health",
        "health -= gone.health",
        "hurt gone.health",
        "move to gone",
        "chase gone",
        "hover gone distance=1",
        "charge toward gone",
        "stay at gone",
        "turn toward gone over 1s",
        "wait gone.age",
        "fire pellet toward gone",
        "spawn bat at gone",
        "repeat gone.health: die",
    ],
)
def test_a_command_that_needs_it_is_skipped(command):
    game = play(f'{GONE}{command}\n    log "{{time}} {{kept}} {{rage}} {{health}} {{position}}"', 0.1)
    assert (game.logs, len(game.actors())) == (["0 7 1 9 (5, 5)"], 1)


@pytest.mark.parametrize("command", ["move to gone", "chase gone", "stay at gone", "charge", "wait gone.age"])
def test_an_endless_loop_whose_motion_is_skipped_waits_a_tick(command):
    game = play(f"{GONE}repeat:\n        {command}\n        log time", 0.05)
    assert set(game.events("log", "tick")) == {0, 1, 2, 3}


def test_a_reborn_slot_has_none_of_the_old_actors_children_or_group():
    script = """
        enemy bat
        spawn bat at (9, 5) as flock, then spawn bat at (9, 5), then wait 1f, then log not parent
        tell flock: vanish
        spawn bat at (9, 5), then wait 2f, then log count(children) + count(flock)
    """
    assert logs(script, 0.1) == ["true", "0"]
