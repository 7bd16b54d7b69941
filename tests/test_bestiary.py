"""Every kind of a script, described without playing it."""

import pytest

from foescript.dsl import compile_file, compile_source
from foescript.runtime.bestiary import Ability, bestiary
from foescript.tools.examples import EXAMPLES


def entries(script):
    return {entry.description.name: entry for entry in bestiary(compile_source(script + "\nwait 1s\n"))}


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("2 * three", "6"),
        ("10..20", "10..20"),
        ("spread", "1..4"),
        ("(10..20) * three + 1", "31..61"),
        ("9 - spread", "5..8"),
        ("(1..2) * (3..4)", "(1..2) * (3..4)"),
        ("abs(spread)", "abs(spread)"),
    ],
)
def test_a_stat_is_worked_out_as_far_as_its_dice_allow(value, shown):
    found = entries(f"const three = 3\nconst spread = 1..4\nenemy bat:\n    health = {value}")
    assert found["bat"].stats == {"health": shown, "speed": "1", "damage": "1", "size": "0.4"}


def test_a_kind_has_its_ancestors_abilities_and_none_of_them_runs():
    found = entries("""
enemy base:
    about = "Any."
    on spawn: die
enemy bat extends base:
    size = 0.75
    on near_death below=40% cooldown=2s about="Flees.": haste
spawn bat at (1, 1)
wait until count(base) == 0
""")
    assert list(found) == ["bat", "ship", "shipShot"]
    abilities = [Ability("near_death below 40%", "2s", "Flees."), Ability("spawn", "", "")]
    assert found["bat"].description == ("bat", "enemy", "Any.", abilities)
    assert found["bat"].sprite["size"].tolist() == [0.75]


def test_a_kind_whose_stats_fail_is_listed_as_written_and_spoils_no_other():
    found = entries("var none = 0\nenemy bad:\n    speed = 1 / none\nenemy good")
    assert (found["bad"].stats["speed"], len(found["bad"].sprite)) == ("1 / none", 0)
    assert len(found["good"].sprite) == 1


def test_there_may_be_more_kinds_of_player_than_seats():
    script = "player base\n" + "".join(
        f"player hero{k} extends base\nif false: spawn hero{k} at (1, 1)\n" for k in range(4)
    )
    assert [len(entry.sprite) for entry in entries(script + "if false: spawn base at (1, 1)").values()] == [
        1
    ] * 5


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*/main.foe")), ids=lambda path: path.parent.name)
def test_every_kind_in_the_examples_has_a_portrait(script):
    found = bestiary(compile_file(script))
    assert found
    assert [entry.description.name for entry in found if len(entry.sprite) != 1] == []
