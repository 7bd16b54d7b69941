"""Times scripts that the machine was not tuned to, and the calls round them, at two sizes."""

# pyright: reportMissingImports=false

import json
from pathlib import Path
from time import perf_counter

from foescript.dsl import compile_file, compile_source
from foescript.dsl.formatting import format_source
from foescript.runtime import Simulation

from .reload import FAMILY
from .tables import median_seconds, print_head, print_row

SIZES = (2_000, 20_000)
_ROUND_TICKS = 60


def _tick_seconds(script: Path, actors: int) -> float:
    plan = compile_file(script, {"actors": actors})
    sim = Simulation(plan, player="idle" if plan.players != ("std.ship",) else "none", history_bytes=0)
    sim.step(180)
    seconds = median_seconds(lambda: sim.step(_ROUND_TICKS), 5) / _ROUND_TICKS
    assert sim.outcome is None, f"{script.name} ended"
    return seconds


def _call_seconds(actors: int) -> dict[str, float]:
    path = Path(__file__).with_name("workloads") / "chains.foe"
    plan = compile_file(path, {"actors": actors})
    edits = [
        compile_source(path.read_text().replace("r=2", f"r={r}"), params={"actors": actors})
        for r in range(3, 8)
    ]
    began = perf_counter()
    sim = Simulation(plan, player="none", listener=json.dumps)
    times = {"a first tick with its trace": perf_counter() - began}
    sim.step(600)
    times["`actors()`"] = median_seconds(sim.actors, 5)
    times["`digest()`"] = median_seconds(sim.digest, 5)
    times["a reload that edits every actor"] = median_seconds(
        lambda: (sim.reload(edits.pop()), sim.step(5)), 5
    )
    ticks = [100, 450, 250, 590, 20]
    return times | {"a seek": median_seconds(lambda: sim.seek(ticks.pop()), 5)}


def _text_seconds(copies: int) -> dict[str, float]:
    """Each copy has other names and numbers, so that no line is parsed from the cache."""
    text = "".join(FAMILY.format(n=copies * 1000 + n, count=n) for n in range(copies)) + "const pace = 1\n"
    began = perf_counter()
    plan = compile_source(text + f"run swarm{copies * 1000}\n")
    times = {"compiling": perf_counter() - began}
    return times | {
        "`foe fmt`": median_seconds(lambda: format_source(text), 1),
        "starting a game": median_seconds(lambda: Simulation(plan), 3),
    }


def _long_run_figures(minutes: int) -> tuple[float, int]:
    """The seconds that a steady game of births and deaths takes, and the bytes of its tables at the end."""
    plan = compile_file(Path(__file__).with_name("wide_scripts") / "deaths.foe", {"actors": 300})
    sim = Simulation(plan, player="none", history_bytes=0)
    seconds = median_seconds(lambda: sim.step(minutes * 3600), 1)
    assert sim.outcome is None
    return seconds, sum(table.array.nbytes for table in sim.engine.world.tables.values())


def _print_growth(name: str, small: float, large: float) -> None:
    print_row(name, f"{small * 1e3:.2f}", f"{large * 1e3:.2f}", f"{large / small:.1f}x")


def main() -> None:
    sizes = [f"{size:,} actors (ms)" for size in SIZES]
    print_head("One tick of", *sizes, "Growth")
    for script in sorted(Path(__file__).with_name("wide_scripts").glob("*.foe")):
        _print_growth(script.stem, *(_tick_seconds(script, size) for size in SIZES))
    for heads, (small, large) in (
        (sizes, map(_call_seconds, SIZES)),
        (["1,000 lines (ms)", "10,000 lines (ms)"], map(_text_seconds, (40, 400))),
    ):
        print_head("Call", *heads, "Growth")
        for name in small:
            _print_growth(name, small[name], large[name])
    (short, short_bytes), (long, long_bytes) = map(_long_run_figures, (6, 60))
    print_head("A run of", "6 minutes", "60 minutes", "Growth")
    _print_growth("time (ms)", short, long)
    _print_growth("memory (MB)", short_bytes / 1e9, long_bytes / 1e9)


if __name__ == "__main__":
    main()
