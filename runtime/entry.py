"""Which routine a game starts with."""

from difflib import get_close_matches

from ..dsl import plan as tree
from ..dsl.diagnostics import Diagnostic, ScriptError
from ..dsl.source import NOWHERE, Span
from .lowering import Program
from .lowering.sites import FunctionInfo


class EntryError(ValueError):
    """The caller named a routine that the script does not have."""


def choose_entry(plan: tree.Plan, name: str | None) -> str | None:
    """The routine's key, or None for the top-level statements."""
    routines = {key: each for key, each in plan.declarations.items() if isinstance(each, tree.Routine)}
    if name is not None:
        if name in routines:
            return name
        choices = get_close_matches(name, routines, 1) or list(routines)
        hint = f"; try {', '.join(f'`{choice}`' for choice in choices)}" if choices else ""
        raise EntryError(f"there is no stage, encounter, wave or event called `{name}`{hint}")
    routines = {key: each for key, each in routines.items() if each.form != "test"}
    if plan.main:
        return None
    stages = [key for key, routine in routines.items() if routine.form == "stage"]
    if len(stages) == 1 or "main" in stages:
        return "main" if "main" in stages else stages[0]
    if stages:
        message, hint = (
            "there are several stages, and none is called `main`",
            f"add the line `run {stages[0]}`",
        )
    elif routines:
        message, hint = "nothing starts this script", f"add the line `run {next(iter(routines))}`"
    else:
        message, hint = (
            "nothing starts this script",
            "add a line such as `spawn KIND at (9, 5)`, or a `stage`",
        )
    if routines:
        span, hint = routines[(stages or list(routines))[0]].span, f"{hint}, or pass --entry NAME"
    else:
        span = Span(plan.sources[0], 1, 1, 1, 1) if plan.sources else NOWHERE
    raise ScriptError([Diagnostic("no-entry", message, span, hint)])


def entry_function(program: Program, name: str | None) -> FunctionInfo | None:
    """None if the program has no entry, which matters only to a game that has yet to start."""
    try:
        key = choose_entry(program.plan, name)
    except (EntryError, ScriptError):
        return None
    return program.functions[program.named[key] if key else program.main]
