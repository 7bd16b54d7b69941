"""Resolves the names of signals, which have no declarations: a signal exists because something sends it."""

from .. import plan
from ..plan import Expression
from ..spelling import closest, listing
from ..syntax import nodes
from ..words import TRIGGERS, WINDOW_SIGNALS
from .context import Context
from .namespace import VARIABLES

# `on signal` is spelt with the signal's own name.
WRITTEN_TRIGGERS = tuple(name for name in TRIGGERS if name != "signal")


def sent_signal(context: Context, syntax: nodes.Expression) -> Expression:
    if not isinstance(syntax, nodes.Name):
        hint = "write the name without quotes" if isinstance(syntax, nodes.Text) else "write `signal enraged`"
        return context.report(syntax, "wrong-type", "a signal is a bare name", hint)
    if syntax.text in TRIGGERS:
        message = f"`{syntax.text}` is a built-in trigger, and only the game fires it"
        return context.report(syntax, "reserved-name", message, "choose another name")
    return plan.Signal(syntax.text, span=context.span(syntax))


def can_hear(context: Context, name: nodes.Name, in_handler: bool) -> bool:
    """Reports a signal that nothing sends. The library may listen for one that a script never needs."""
    text, sent = name.text, [*context.names.signals, *WINDOW_SIGNALS]
    if text in context.names.host.signals:
        context.names.heard_host_signals.add(text)
        context.is_reusable = False
    if text in sent or (context.in_library and text not in TRIGGERS):
        return True
    meant = closest(text, [*sent, *(WRITTEN_TRIGGERS if in_handler else ())])
    hint = f"did you mean `{meant}`?" if meant else f"send it somewhere with `signal {text}`"
    if in_handler:
        if text == "signal":
            hint = "write the signal's own name, as in `on enraged:`"
        elif context.find(text, ("input",)):
            hint = f"write `on press {text}:`"
        elif not meant:
            hint += f"; the triggers are {listing(WRITTEN_TRIGGERS)}"
        context.report(name, "unknown-trigger", f"there is no trigger or signal called `{text}`", hint)
        return False
    if text in TRIGGERS:
        hint = f"`{text}` is a trigger; send a signal from it, as in `on {text}: signal NAME`"
    elif context.find(text, ("input",)):
        hint = f"write `wait until held({text})`"
    elif text in context.scope.locals or context.find(text, VARIABLES) or context.is_kind_var(text):
        hint = f"write `wait {text}` for a time, or `wait until {text}` for a condition"
    context.report(name, "unknown-signal", f"nothing sends a signal called `{text}`", hint)
    return False


def bind_value(context: Context, name: nodes.Name, is_heard: bool) -> None:
    """Makes `value`, in the present scope, what this signal carries."""
    locals_ = context.scope.locals
    if (own := locals_.get("value")) and not own.is_implicit:
        message = "`wait for` sets `value`, which is already in use here"
        context.report(
            name, "duplicate-name", message, "give yours another name", (own.span, "declared here")
        )
    elif context.names.signals.get(name.text) or context.in_library or not is_heard:
        locals_["value"] = context.with_implicit(name, "value").locals["value"]
    else:
        locals_.pop("value", None)
