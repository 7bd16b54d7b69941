"""Turns each form of `expect` into its Plan step."""

from collections.abc import Mapping

from .. import plan
from ..plan import Expression, Step
from ..syntax.nodes import Argument, Control, Place
from ..words import EXPECT, FUNCTIONS
from .arguments import is_default, match_arguments
from .context import Context, Skipped
from .expressions import resolve_arguments

_TOLERANCE = FUNCTIONS["near"].params[-1]


def resolve_expect(context: Context, control: Control) -> Step:
    span, is_always = context.span(control), control.form == "expect always"
    context.use("tests", Place(control.start, control.start + len("expect")), "`expect`")
    matched, is_whole = match_arguments(context, EXPECT, control.arguments, control)
    if not is_whole or not _go_together(context, matched, is_always):
        return Skipped(span=span)
    if is_always or "within" in matched:
        context.use("lasts", control, "`expect always`" if is_always else "`expect ... within`")
    given = dict(resolve_arguments(context, EXPECT, matched))
    condition = _near(context, given, matched) if "near" in given else given["condition"]
    step = plan.Expect(condition, given.get("within"), is_always, span=span)
    if "for" in given:
        return plan.Cut(step, given["for"], span=span)
    return plan.Start((step,), span=span) if is_always else step


def _go_together(context: Context, matched: Mapping[str, Argument], is_always: bool) -> bool:
    if "by" in matched and "near" not in matched:
        context.report(matched["by"], "missing-argument", "`by` needs `near`", "write `expect A near B by D`")
    elif "for" in matched and not is_always:
        hint = "write `expect always ... for T` if it must hold so long, or `within T` to wait for it"
        context.report(matched["for"], "missing-argument", "`for` needs `always`", hint)
    elif "within" in matched and is_always:
        message = "`expect` takes `always` or `within`, but not both"
        context.report(matched["within"], "conflicting-arguments", message, "write `for T` for how long")
    else:
        return True
    return False


def _near(context: Context, given: Mapping[str, Expression], matched: Mapping[str, Argument]) -> Expression:
    arguments = {"value": given["condition"], "expected": given["near"]}
    if by := given.get("by"):
        if isinstance(by, plan.Number) and by.value < 0:
            context.report_at(by.span, "bad-value", "a distance cannot be negative", "write 0 or more")
        elif not is_default(_TOLERANCE, by):
            arguments["by"] = by
    end = max(matched[name].end for name in ("near", "by") if name in matched)
    span = context.span(Place(matched["condition"].start, end))
    return plan.BuiltinCall("near", tuple(sorted(arguments.items())), span=span)
