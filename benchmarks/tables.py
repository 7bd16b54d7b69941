"""Timing and printing that the benchmarks share."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def median_seconds(work: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return median(times)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(first: str, *headings: str) -> None:
    """Of a Markdown table whose other columns are figures."""
    print()
    print_row(first, *headings)
    print_row("---", *["---:"] * len(headings))
