"""What expressions and blocks depend on."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from graphlib import TopologicalSorter

from ...dsl import plan as tree

_SETUP = ("tile", "tiles", "view_size", "max_enemies", "chance_of", "luck_of", "earliest")


def group_local(name: str) -> str:
    """The local that holds a group. No script can spell it."""
    return f"as {name}"


def locals_used(code: object) -> set[str]:
    names: set[str] = set()
    for node in tree.walk(code):
        if isinstance(node, tree.Local):
            names.add(node.name)
        elif isinstance(node, tree.Group):
            names.add(group_local(node.name))
        elif isinstance(node, tree.Spawn) and node.group:
            names.add(group_local(node.group))
    return names


def steps_in(steps: tree.Block) -> Iterator[tree.Step]:
    """At every depth, in order. It skips expressions, which are most of a tree."""
    for step in steps:
        yield step
        for name in _blocks_of(type(step)):
            inner = getattr(step, name)
            yield from steps_in(inner if isinstance(inner, tuple) else (inner,))


@cache
def _blocks_of(step: type[tree.Step]) -> list[str]:
    return [part.name for part in fields(step) if part.type in ("Block", "Step")]


def is_dice(node: tree.Node) -> bool:
    is_named = isinstance(node, (tree.BuiltinCall, tree.Builtin)) and node.name in (
        "chance",
        "shuffled",
        "edge",
    )
    return is_named or isinstance(node, (tree.Range, tree.Pick))


def reads_setup(node: tree.Node) -> bool:
    """Whether it is a fixed value that the arena or an event's header decides."""
    return isinstance(node, (tree.BuiltinCall, tree.Builtin)) and node.name in _SETUP


class Dependencies:
    def __init__(self, plan: tree.Plan) -> None:
        self._plan = plan
        variables = {key: each for key, each in plan.declarations.items() if isinstance(each, tree.Variable)}
        reads = {
            key: sorted(
                {node.key for node in self.through_funcs(each.value) if isinstance(node, tree.Global)}
                & variables.keys()
            )
            for key, each in variables.items()
        }
        self.variables = [variables[key] for key in TopologicalSorter(reads).static_order()]
        """Each after those that it reads."""
        self.dice: set[str] = set()
        """The consts that hold dice."""
        self.late: set[str] = set()
        """Those that have to wait for the arena and the events."""
        for variable in self.variables:
            if any(map(reads_setup, self.through_funcs(variable.value))) or self.late.intersection(
                reads[variable.key]
            ):
                self.late.add(variable.key)
            rolls = any(map(is_dice, self.through_funcs(variable.value))) or self.dice.intersection(
                reads[variable.key]
            )
            if rolls and variable.form == "const":
                self.dice.add(variable.key)

    def through_funcs(self, code: object) -> Iterator[tree.Node]:
        """Its nodes, and those of the funcs that it calls."""
        pending, seen = [code], set()
        while pending:
            for node in tree.walk(pending.pop()):
                yield node
                if isinstance(node, tree.FuncCall) and node.key not in seen:
                    seen.add(node.key)
                    pending.append(self._plan.declarations[node.key])

    def birth_order(
        self, stats: dict[str, tree.Expression], vars: dict[str, tree.Expression]
    ) -> list[tuple[bool, str]]:
        """A kind's stats (False) and vars (True), each after those that it reads."""
        stand_ins = {"x": "position", "y": "position", "health": "max_health", "max_health": "health"}
        values = {(False, name): value for name, value in stats.items()}
        values |= {(True, name): value for name, value in vars.items()}
        reads: dict[tuple[bool, str], list[tuple[bool, str]]] = {}
        for entry, value in sorted(values.items()):
            found = set()
            for node in () if isinstance(value, tree.Number) else self.through_funcs(value):
                if isinstance(node, (tree.Member, tree.KindVar)) and node.subject in (
                    None,
                    tree.Builtin("self"),
                ):
                    read = (isinstance(node, tree.KindVar), node.name)
                    found.add(read if read in values else (False, stand_ins.get(node.name, "")))
            reads[entry] = sorted((found & values.keys()) - {entry})
        return list(TopologicalSorter(reads).static_order() if any(reads.values()) else reads)
