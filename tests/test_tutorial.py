"""The tutorial does what it says, step by step."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from foescript.dsl import compile_source
from foescript.runtime import Simulation

PAGE = (Path(__file__).parent.parent / "docs" / "tutorial.md").read_text(encoding="utf-8")
FIRST, FIGHTING, PHASED, TEST = re.findall(r"```foe\n(.*?)```", PAGE, re.DOTALL)


def test_each_step_reloads_into_the_running_fight():
    sim = Simulation(compile_source(FIRST), player="bot")
    for script in (FIRST.replace("r=2", "r=3"), FIGHTING, PHASED):
        sim.step(150)
        (before,) = sim.actors("queen")
        sim.reload(compile_source(script))
        (after,) = sim.actors("queen")
        assert (after.id, after.health) == (before.id, before.health)
        assert (after.x, after.y) == pytest.approx((before.x, before.y))
    assert len(sim.actors("sting")) > 0


def test_the_test_passes_and_the_edit_shows_as_printed(tmp_path):
    def foe_test(script, *options):
        (tmp_path / "queen.foe").write_text(f"{script}\n{TEST}", encoding="utf-8")
        command = [Path(sys.executable).with_name("foe"), "test", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "2 passed" in foe_test(PHASED, "--update").stdout
    edited = foe_test(PHASED.replace("fire 5 sting", "fire 7 sting"))
    assert edited.returncode == 1
    assert re.findall(r"```diff\n(.*?)```", PAGE, re.DOTALL)[0] in edited.stdout
