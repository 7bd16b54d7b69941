"""Runs every benchmark, each in a process of its own: `python -m benchmarks.everything`."""

import subprocess
import sys

_BENCHMARKS = (
    ("benchmarks", "--actors", "1000", "20000", "200000", "--rounds", "5"),
    *(
        (f"benchmarks.{name}",)
        for name in ("frames", "window", "wide", "reload", "commands", "balance", "editor")
    ),
    ("benchmarks.balance", "--seeds", "1000", "--rounds", "1"),
    ("benchmarks.editor", "--lines", "20000", "--rounds", "5"),
)

if __name__ == "__main__":
    for arguments in _BENCHMARKS:
        print(f"\n## python -m {' '.join(arguments)}", flush=True)
        subprocess.run([sys.executable, "-m", *arguments], check=True)
