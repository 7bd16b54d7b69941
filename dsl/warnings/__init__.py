"""Design mistakes: scripts that compile and run, but cannot do what their writer meant.

A warning speaks only where the Plan settles the matter. Whatever is known only in play counts as fine.
"""

from ..diagnostics import Diagnostic
from ..plan import Plan
from .encounters import endless_encounters
from .flow import Flow, unreachable_steps
from .hiding import hidden_stats
from .placement import Placement
from .survey import Survey
from .usage import lone_signals, stray_rows, unused_declarations

__all__ = ["design_warnings"]


def design_warnings(plan: Plan) -> list[Diagnostic]:
    """In reading order, for the main file and the files that it imports, and never for the library."""
    survey = Survey(plan)
    flow, placement = Flow(plan), Placement(survey)
    found = [
        *unreachable_steps(survey, flow),
        *endless_encounters(survey, flow, placement),
        *placement.stranded_enemies(),
        *unused_declarations(survey),
        *stray_rows(survey),
        *hidden_stats(survey),
        *lone_signals(survey),
    ]
    files = {source.name: position for position, source in enumerate(plan.sources)}
    return sorted(
        found, key=lambda each: (files.get(each.span.source.name, -1), each.span.line, each.span.column)
    )
