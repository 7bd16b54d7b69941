import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PACKAGES = HERE.parents[1] / "tools" / "vscode" / "node_modules"


@pytest.fixture(scope="session")
def node():
    """Runs a script with the extension's packages at hand, and returns what it prints."""
    program = shutil.which("node")
    if not program or not PACKAGES.is_dir():
        pytest.skip("needs Node, and `npm install` in tools/vscode")

    def run(script, given=None):
        done = subprocess.run(
            [program, HERE / script],
            input=json.dumps(given),
            env={**os.environ, "NODE_PATH": str(PACKAGES)},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
