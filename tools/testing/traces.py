"""A seeded run as a short text, for snapshots."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...dsl import Plan
    from ...runtime import Host
    from ...runtime.simulation import Player

HEADER = "foescript trace 1"

_EVENTS = (
    "begin",
    "end",
    "log",
    "signal",
    "spawn",
    "damage",
    "death",
    "despawn",
    "status",
    "victory",
    "defeat",
)
_NAMED_AT_ONCE = 6  # more births of one kind in one tick are only counted


def trace(
    plan: "Plan",
    *,
    seed: int = 1,
    seconds: float = 30,
    player: "Player" = "idle",
    entry: str | None = None,
    host: "Host | None" = None,
) -> str:
    """A line for each thing that happens, to a hundredth. Bullets are counted by the second, and props left out."""
    from ...runtime import Simulation

    rows: list[dict[str, Any]] = []
    sim = Simulation(
        plan, seed, player, entry, listener=rows.append, only=_EVENTS, history_bytes=0, host=host
    )
    sim.step(round(seconds * 60))

    # Rows that share a line, in the order of each line's first.
    lines: defaultdict[object, list[dict[str, Any]]] = defaultdict(list)
    for place, row in enumerate(rows):
        if row.get("role") == "bullet" and row["event"] == "spawn":
            lines[int(row["t"]), "fire", row["kind"]].append(row)
        elif row.get("role") not in ("bullet", "prop"):
            is_alike = row["event"] in ("spawn", "death", "despawn", "status")
            lines[(row["tick"], row["event"], row["kind"], _detail(row)) if is_alike else place].append(row)
    head = (
        f"{HEADER}\nseed {seed}, player {player}, {_short(seconds)}s{f', from {entry}' if entry else ''}\n\n"
    )
    return head + "".join(f"{alike[0]['t']:7.2f}  {_line(alike)}\n" for alike in lines.values())


def _short(number: float) -> str:
    return f"{number:z.2f}".rstrip("0").rstrip(".")


def _detail(row: dict[str, Any]) -> str:
    return row.get("reason") or row.get("name") or ""


def _line(alike: list[dict[str, Any]]) -> str:
    from ...dsl.diagnostics import printable

    row, event = alike[0], alike[0]["event"]
    who = f"{len(alike)} {row['kind']}" if len(alike) > 1 else row.get("kind", "")
    if row.get("role") == "bullet":
        return f"fire {len(alike)} {row['kind']} in this second"
    if event == "spawn" and len(alike) <= _NAMED_AT_ONCE:
        return f"spawn {who} at " + " ".join(f"({_short(each['x'])}, {_short(each['y'])})" for each in alike)
    if event == "damage":
        return f"damage {who} by {_short(row['amount'])} to {_short(row['health'])}"
    return printable(" ".join(filter(None, (event, who, _detail(row), row.get("text")))))
