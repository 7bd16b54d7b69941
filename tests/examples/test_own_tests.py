"""Each example passes its own `test` blocks, and has the plan that its snapshot shows."""

import subprocess
import sys

import pytest

from foescript.tools.examples import example_scripts


@pytest.mark.parametrize("name", example_scripts())
def test_foe_test_passes(name):
    folder = example_scripts()[name].parent
    command = [sys.executable, "-c", "from foescript.tools.cli import main; main()", "test"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 snapshot passed" in done.stdout
