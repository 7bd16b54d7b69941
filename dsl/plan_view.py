"""What a Plan's text and data show of it, and in which order. docs/plans.md describes the format."""

from dataclasses import replace
from itertools import takewhile
from typing import Any, TypeVar

from . import plan
from .plan import Declaration, Plan, parts_of, walk
from .spelling import listing, suggest
from .syntax.roles import ROLES, ROUTINES

FORMAT = "foescript plan"
# Goes up whenever the text or the data of any script that compiled before would change.
VERSION = 1
# The name of an argument that is shown without one.
PLAIN = ""

_SECTIONS = ("param", "const", "var", "func", "input", "status", *ROLES, "action", *ROUTINES)

Tree = TypeVar("Tree")


def form_of(declaration: Declaration) -> str:
    """The keyword that declares it."""
    if isinstance(declaration, plan.Variable | plan.Routine):
        return declaration.form
    return declaration.role if isinstance(declaration, plan.Kind) else type(declaration).__name__.lower()


def shown(script: Plan, entry: str | None) -> Plan:
    """A Plan for showing alone: the script's own declarations by section and name, without its tests."""
    keys = script.declarations.keys() if entry is None else _used_by(script, entry)
    own = [script.declarations[key] for key in keys - script.for_tests]
    own.sort(key=lambda declaration: (_SECTIONS.index(form_of(declaration)), declaration.key))
    return Plan(
        {each.key: _with_plain_arguments(script, each) for each in own if not each.in_library},
        _with_plain_arguments(script, script.arena),
        _with_plain_arguments(script, script.main) if entry is None else (),
    )


def _used_by(script: Plan, entry: str) -> set[str]:
    """All that can take part in a game that starts there: the arena and the players are in every game."""
    routines = [key for key, each in script.declarations.items() if form_of(each) in ROUTINES]
    if entry not in routines:
        hint = suggest(entry, routines, f"it has {listing(routines)}") if routines else "it has none"
        raise ValueError(f"the script has no stage, encounter, wave or event called `{entry}`; {hint}")
    pending = [entry, *script.players, *_keys_in(script.arena)]
    if isinstance(script.declarations.get("fire"), plan.Input):
        pending.append("fire")
    used: set[str] = set()
    for key in pending:  # grows by what each one names
        if key not in used:
            used.add(key)
            pending.extend(_keys_in(script.declarations[key]))
    return used


def _keys_in(tree: object) -> list[str]:
    return [key for node in walk(tree) for part in ("key", "parent") if (key := getattr(node, part, None))]


def _with_plain_arguments(script: Plan, tree: Tree) -> Tree:
    """A library word's leading arguments lose their names, which a script need never have written."""
    result: Any = tree
    if isinstance(tree, tuple):
        result = tuple(_with_plain_arguments(script, part) for part in tree)
    elif isinstance(tree, plan.Node):
        parts = {name: _with_plain_arguments(script, getattr(tree, name)) for name in parts_of(type(tree))}
        result = replace(tree, **parts)
    if isinstance(result, plan.ActionCall | plan.FuncCall) and script.declarations[result.key].in_library:
        callee, given = script.declarations[result.key], dict(result.arguments)
        assert isinstance(callee, plan.Action | plan.Func)
        leading = callee.parameters if isinstance(callee, plan.Func) else callee.parameters[:1]
        names = list(takewhile(given.__contains__, (parameter.name for parameter in leading)))
        plain = [(PLAIN, given.pop(name)) for name in names]
        result = replace(result, arguments=(*plain, *given.items()))
    return result  # pyright: ignore[reportReturnType]
