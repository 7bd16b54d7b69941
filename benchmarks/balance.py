"""Times `foe balance` on the choppers example, from the start of the command to its exit."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import click

_CHOPPERS = Path(__file__).parent.parent / "examples" / "choppers" / "main.foe"
_FOE = (sys.executable, "-c", "from foescript.tools.cli import main; main()")


def time_balance(seeds: int, workers: int) -> float:
    options = ("--seeds", str(seeds), "--workers", str(workers))
    began = perf_counter()
    finished = subprocess.run([*_FOE, "balance", _CHOPPERS, *options], capture_output=True, check=False)
    if finished.returncode:
        raise click.ClickException(f"foe balance failed:\n{finished.stderr.decode(errors='replace')}")
    return perf_counter() - began


@click.command(help=__doc__)
@click.option("--seeds", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--workers", type=click.IntRange(min=1), default=2, show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True)
def main(seeds: int, workers: int, rounds: int) -> None:
    time_balance(1, 1)  # so that no round compiles the machine
    times = [time_balance(seeds, workers) for _ in range(rounds)]
    click.echo(
        f"{seeds} seeds of choppers on {workers} workers: "
        f"median {median(times):.1f} s, worst {max(times):.1f} s of {rounds}"
    )


if __name__ == "__main__":
    main()
