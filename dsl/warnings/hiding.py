"""Finds a kind's steps that name one of its stats, and get a top-level value of the same name."""

from collections.abc import Iterator

from .. import plan
from ..diagnostics import Diagnostic
from ..words import STATS
from .survey import Survey, warning


def hidden_stats(survey: Survey) -> Iterator[Diagnostic]:
    """A kind that does not set the stat, or sets it to that very value, leaves no doubt."""
    declared = survey.script.declarations
    hiding = {name for name in STATS if isinstance(declared.get(name), plan.Variable)}
    for _, kind in survey.written(plan.Kind) if hiding else ():
        unclear = {name for name, value in kind.stats if name in hiding and value != plan.Global(name)}
        for node in plan.walk((*kind.handlers, *(kind.does or ()))) if unclear else ():
            if isinstance(node, plan.Global) and node.key in unclear:
                unclear.remove(node.key)
                message = f"this is the top-level `{node.key}`, and not the stat that `{kind.name}` sets"
                hint = f"write `self.{node.key}` for the stat, or give the other a name of its own"
                yield warning(
                    "hidden-stat", message, node.span, hint, (declared[node.key].span, "declared here")
                )
