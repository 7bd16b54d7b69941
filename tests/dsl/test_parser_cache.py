"""The parser's tables are kept between commands, and nothing depends on that."""

import os
import subprocess
import sys
from pathlib import Path


def plan_with(cache):
    command = [Path(sys.executable).with_name("foe"), "plan", "choppers"]
    done = subprocess.run(
        command, env={**os.environ, "FOE_CACHE": str(cache)}, capture_output=True, check=True
    )
    assert done.stderr == b""
    return done.stdout


def test_a_fresh_a_kept_a_damaged_and_an_unwritable_cache_give_one_plan(tmp_path):
    fresh = plan_with(tmp_path)
    (kept,) = tmp_path.glob("parser-*")
    whole = kept.read_bytes()
    assert plan_with(tmp_path) == fresh
    kept.write_bytes(whole[:500] + bytes([whole[500] ^ 1]) + whole[501:])
    assert plan_with(tmp_path) == fresh
    assert kept.read_bytes()[:501] != whole[:500] + bytes([whole[500] ^ 1])
    assert plan_with(kept) == fresh
