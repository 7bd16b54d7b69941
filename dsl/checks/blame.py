"""Lays a mistake that shows in the library to the script's own line that leads there."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..diagnostics import Diagnostic
from ..plan import LIBRARY_PREFIX, Plan
from ..resolve.context import Facts, Reference


def blame_callers(problems: list[Diagnostic], plan: Plan, facts: Mapping[str, Facts]) -> Iterator[Diagnostic]:
    leads = _first_leads(facts)
    library = [(plan.declarations[key].span, key) for key in leads if key in plan.declarations]
    library.sort(key=lambda found: -found[0].line)
    files = {span.source.name for span, _ in library}
    for problem in problems:
        at = problem.span
        above = (key for span, key in library if span.source.name == at.source.name and span.line <= at.line)
        if at.source.name in files and (key := next(above, None)):
            lead = leads[key]
            message = f"in `{lead.key.removeprefix(LIBRARY_PREFIX)}`, {problem.message}"
            problem = replace(problem, message=message, span=lead.span, related=((at, "in the library"),))
        yield problem


def _first_leads(facts: Mapping[str, Facts]) -> dict[str, Reference]:
    """By library key, a reference of the script's own from which it is reached."""
    pending = [
        (reference.key, reference)
        for key in sorted(facts)
        if not key.startswith(LIBRARY_PREFIX)
        for reference in facts[key].references
    ]
    leads: dict[str, Reference] = {}
    for key, lead in pending:  # grows by what each one names
        if key.startswith(LIBRARY_PREFIX) and key not in leads:
            leads[key] = lead
            pending.extend((reference.key, lead) for reference in facts[key].references)
    return leads
