"""The command line: prints a Markdown table, a row as each workload finishes."""

from argparse import ArgumentParser, ArgumentTypeError
from statistics import geometric_mean

from .agreement import UnfairComparisonError
from .catalog import SIZE_STEP, WORKLOADS
from .engines import ENGINES, PEERS, Foescript, LuaJit
from .tables import print_head, print_row
from .timing import ROUND_TICKS, measure


def main() -> None:
    options = _parser().parse_args()
    headings = [
        "Actors",
        *(f"{engine.name} (ns)" for engine in ENGINES),
        *(f"{peer.name} / {Foescript.name}" for peer in PEERS),
    ]
    print(f"Median time per actor and tick, over {options.rounds} rounds of {ROUND_TICKS} ticks.")
    print_head("Workload", *headings)
    ratios = []
    for actors in options.actors:
        for workload in (WORKLOADS[name] for name in options.workload):
            engines = [engine(workload, actors) for engine in ENGINES]
            try:
                times = measure(workload, actors, engines, options.rounds)
            except UnfairComparisonError as error:
                raise SystemExit(f"error: {error}") from None
            ratios.append(times[LuaJit.name] / times[Foescript.name])
            print_row(
                workload.name,
                f"{actors:,}",
                *(f"{times[engine.name]:.1f}" for engine in ENGINES),
                *(f"{times[peer.name] / times[Foescript.name]:.2f}x" for peer in PEERS),
            )
    print(f"\nThe geometric mean against {LuaJit.name} is {geometric_mean(ratios):.2f}.")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="python -m benchmarks",
        description="Times Foescript beside LuaJIT coroutines and Python generators, "
        "and fails if their end states disagree.",
    )
    parser.add_argument(
        "--actors", nargs="+", type=_size, default=[20_000], metavar="N", help="default: 20000"
    )
    parser.add_argument("--workload", nargs="+", choices=WORKLOADS, default=WORKLOADS, help="default: all")
    parser.add_argument("--rounds", type=_count, default=7, metavar="N", help="default: %(default)s")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def _size(text: str) -> int:
    if _count(text) % SIZE_STEP:
        raise ArgumentTypeError(f"{text} is not a multiple of {SIZE_STEP}")
    return int(text)


if __name__ == "__main__":
    main()
