"""The machine's tests pass, and end in the same worlds, however the machine is run."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from games import DIGESTS_VARIABLE

ROOT = Path(__file__).parent.parent
SWITCHES = ("NUMBA_DISABLE_JIT", "NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME")


def digests(folder, switch=None, *arguments):
    """By test, the final digest of each of its games."""
    path = folder / "digests.jsonl"
    environment = {name: value for name, value in os.environ.items() if name not in SWITCHES}
    environment |= {DIGESTS_VARIABLE: str(path)} | (
        {switch: "generic" if switch == "NUMBA_CPU_NAME" else "1"} if switch else {}
    )
    command = [sys.executable, "-m", "pytest", "tests/machine", "-q", "-p", "no:cacheprovider", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-2000:]
    found = dict(json.loads(line) for line in path.read_text(encoding="utf-8").splitlines())
    assert sum(map(len, found.values())) > 100
    return found


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    return digests(tmp_path_factory.mktemp("compiled"))


def test_plain_python_gives_the_same_digests(compiled, tmp_path):
    plain = digests(tmp_path, "NUMBA_DISABLE_JIT", "-m", "not heavy")
    assert plain == {test: compiled[test] for test in plain}


def test_bounds_checking_finds_nothing_and_gives_the_same_digests(compiled, tmp_path):
    assert digests(tmp_path, "NUMBA_BOUNDSCHECK") == compiled


def test_code_for_any_processor_gives_the_same_digests(compiled, tmp_path):
    generic = digests(tmp_path, "NUMBA_CPU_NAME", "--ignore", "tests/machine/test_limits.py")
    assert generic == {test: compiled[test] for test in generic}
