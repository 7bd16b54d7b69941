"""Plays generated scripts with random input, reloads and seeks, and with bounds checking on.

    python tests/fuzz/fuzz_machine.py [--minutes 10] [--first SEED]

It prints each kind of finding once, with its seed. A crash or a hang ends it with a traceback, just after
the seed that caused it.
"""

import faulthandler
import os
import sys
import time
import traceback
from pathlib import Path

import click

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
sys.path.insert(0, str(Path(__file__).parent.parent))

from workouts import work_out

HANG_SECONDS = 600


@click.command()
@click.option("--minutes", default=10.0)
@click.option("--first", default=0, help="The first seed.")
def main(minutes, first):
    faulthandler.enable()
    findings, seed, played, deadline = set(), first, 0, time.monotonic() + 60 * minutes
    while seed == first or time.monotonic() < deadline:
        print(seed, end=" ", flush=True)
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            played += work_out(seed)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), last.filename, last.lineno)) not in findings:
                findings.add(kind)
                print(f"\nseed {seed}: {traceback.format_exc()}", flush=True)
        seed += 1
    print(f"\n{played} of {seed - first} scripts compiled and were played: {len(findings)} kinds of finding")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
