"""Writes the code that gives a living actor its kind's edited stats."""

from functools import partial

from ...dsl import plan as tree
from ..lowering import Program
from ..lowering.assembler import Writer
from ..lowering.kinds import birth_values, stat_value, write_var
from ..lowering.sites import Label
from ..machine.enums import Stat
from ..machine.opcodes import Op
from .changes import Changes


def restat_function(old: Program, new: Program, changes: Changes, old_key: str, key: str) -> int:
    """0 if nothing has changed."""
    if not changes.differ(tuple(old.plan.ancestry(old_key)), tuple(new.plan.ancestry(key))):
        return 0
    (old_stats, old_vars), (stats, vars) = birth_values(old.plan, old_key), birth_values(new.plan, key)
    defaults = new.blueprints.rows[new.symbols.kinds[key]]
    unset = (
        (old_stats.keys() | ({"color", "shape"} if key != old_key else set()))
        - stats.keys()
        - {"position", "max_health"}
    )
    if "max_health" in stats:
        unset.discard("health")
    stats = stats | {name: tree.Number(defaults.get(name, 0)) for name in unset}
    most = "max_health" if "max_health" in stats else "health"
    if "max_health" in old_stats and most == "health":
        old_stats, stats = old_stats | {"health": None}, {"health": tree.Number(defaults["health"])} | stats

    changed: list[tuple[bool, str]] = []
    for is_var, name in new.assembler.dependencies.birth_order(stats, vars):
        value = (vars if is_var else stats)[name]
        read = {
            most if node.name in ("health", "max_health") else node.name
            for node in new.assembler.dependencies.through_funcs(value)
            if isinstance(node, tree.Member) and node.subject in (None, tree.Builtin("self"))
        }
        is_stale = changes.differ(old_stats.get(name), value) or any(
            (False, each) in changed for each in read
        )
        if (
            (name not in old_vars)
            if is_var
            else (is_stale and name != "position" and (name != "health" or name == most))
        ):
            changed.append((is_var, name))
    if not changed:
        return 0
    write = partial(_write, new.symbols.kinds[key], changed, stats, vars)
    return new.assembler.function(f"the new stats of {key}", write, node=new.plan.declarations[key])


def _write(
    kind: int,
    changed: list[tuple[bool, str]],
    stats: dict[str, tree.Expression],
    vars: dict[str, tree.Expression],
    f: Writer,
) -> None:
    """As at birth, the actor has all its health and no status while they are worked out."""
    f.base_stats = True
    health, most = (f.compute(Op.GET_STAT, 0, stat) for stat in (Stat.HEALTH, Stat.MAX_HEALTH))
    f.emit(Op.SET_STAT, 0, Stat.HEALTH, most)
    for is_var, name in changed:
        value, skip = (vars if is_var else stats)[name], Label()
        with f.at(value):
            if is_var:
                write_var(f, kind, name, value)
            elif name in ("health", "max_health"):
                f.emit(Op.UNLESS_GIVEN, Stat.MAX_HEALTH, jump=skip)
                points = stat_value(f, name, value, skip)
                f.emit(Op.REQUIRE, points, jump=skip)
                f.emit(Op.SET_STAT, 0, Stat.MAX_HEALTH, points)
                f.emit(Op.SET_STAT, 0, Stat.HEALTH, points)
            else:
                amount = stat_value(f, name, value, skip)
                f.emit(Op.REQUIRE, amount, jump=skip)
                f.emit(Op.SET_STAT, 0, Stat[name.upper()], amount)
        f.place(skip)
    growth = f.compute(Op.DIVIDE, f.compute(Op.GET_STAT, 0, Stat.MAX_HEALTH), most)
    f.emit(Op.SET_STAT, 0, Stat.HEALTH, f.compute(Op.MULTIPLY, health, growth))
    f.emit(Op.END)


def restate_function(new: Program) -> int:
    """Makes an actor feel the edited effects of its statuses."""

    def write(f: Writer) -> None:
        f.emit(Op.SET_STAT, 0, Stat.SPEED, f.compute(Op.GET_STAT, 0, Stat.SPEED, True))
        f.emit(Op.END)

    return new.assembler.function("its new statuses", write)
