"""Runs the `test` blocks of tests/language under plain pytest."""

from pathlib import Path

import pytest
from games import Game

from foescript.dsl import compile_file
from foescript.runtime.testing import LONGEST_TEST_TICKS

PLANS = {path.stem: compile_file(path) for path in sorted(Path(__file__).parents[1].glob("language/*.foe"))}
BLOCKS = [
    (subject, key) for subject, plan in PLANS.items() for key in plan.declarations if key.startswith("test ")
]


@pytest.mark.parametrize(("subject", "key"), BLOCKS)
def test_a_block_runs_to_its_end(subject, key):
    """An `expect` that fails raises ScriptError."""
    game = Game(PLANS[subject], player="idle", entry=key)
    game.step(LONGEST_TEST_TICKS)
    assert "test" in game.events("end", "form")
