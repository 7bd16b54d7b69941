"""What a reload did."""

from dataclasses import dataclass, field


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _names(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


@dataclass
class ReloadReport:
    """Declarations go by their names; the top-level statements are "top level", and the arena "arena"."""

    changed: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept_actors: int = 0
    kept_vars: int = 0
    vanished: int = 0  # actors whose kind is gone
    # Coroutines, by the routine, action or handler that they are in.
    adjusted: dict[str, int] = field(default_factory=dict)  # their step was edited, and kept its progress
    restarted: dict[str, int] = field(default_factory=dict)  # they went on at another step, or began anew
    stopped: dict[str, int] = field(default_factory=dict)  # their code is gone

    def lines(self) -> list[str]:
        kept = _count(self.kept_actors, "actor") + (
            f" and {_count(self.kept_vars, 'var')}" if self.kept_vars else ""
        )
        lines = [
            f"{verb} {_names(names)}"
            for verb in ("changed", "added", "removed")
            if (names := getattr(self, verb))
        ]
        lines = [*(lines or ["nothing changed"]), f"kept {kept}"]
        for verb in ("adjusted", "restarted", "stopped"):
            counts: dict[str, int] = getattr(self, verb)
            if counts:
                lines.append(
                    f"{verb} {_names([name if n == 1 else f'{name} x{n:,}' for name, n in counts.items()])}"
                )
        return lines + ([f"{_count(self.vanished, 'actor')} vanished"] if self.vanished else [])

    def __str__(self) -> str:
        return "; ".join(self.lines())
