"""Turns each `on ...` of a kind into a Handler."""

from .. import plan
from ..plan import Expression
from ..syntax import nodes
from ..syntax.nodes import Argument, Header
from ..words import TRIGGER_LOCALS, TRIGGERS
from .arguments import match_arguments
from .context import Context, Invalid, Scope
from .expressions import resolve_arguments
from .namespace import VARIABLES, rows_of
from .signals import WRITTEN_TRIGGERS, bind_value, can_hear
from .steps import body

_TRIGGER_ORDER = {name: position for position, name in enumerate(TRIGGERS)}


def firing_order(handler: plan.Handler) -> tuple[int, str]:
    """A sort key under which only handlers of one trigger, signal or button keep their written order."""
    given = dict(handler.arguments)
    subject = given.get("signal") or given.get("button")
    return _TRIGGER_ORDER[handler.trigger], getattr(subject, "key", "") or getattr(subject, "name", "")


def resolve_handler(context: Context, header: Header) -> list[plan.Handler]:
    name, rows, outer = header.name, rows_of(header.body, context.line), context.scope
    trigger, given = name.text, header.arguments
    if trigger not in WRITTEN_TRIGGERS:
        if not can_hear(context, name, in_handler=True):
            if trigger != "signal":  # there the signal's name has been read as a command
                body(context, rows, outer._replace(is_doubtful=True))
            return []
        trigger, given = "signal", (Argument(name.start, name.end, None, name), *given)
    word = TRIGGERS[trigger]
    arguments = resolve_arguments(context, word, match_arguments(context, word, given, header)[0])
    if button := dict(arguments).get("button"):
        _check_button(context, header, button)
    if trigger == "hit" and outer.kind and outer.kind.form in ("player", "tower", "prop"):
        message = f"a {outer.kind.form} strikes nothing, so its `on hit` would never fire"
        hint = "write `on damage` for being hit, or give `on hit` to the bullet, enemy or pickup"
        context.report(name, "misplaced", message, hint)
    context.scope = _with_given_names(context, name, trigger)
    if trigger == "signal":
        bind_value(context, name, is_heard=True)
    steps = body(context, rows, context.scope)
    context.scope = outer
    return [plan.Handler(trigger, arguments, steps, span=context.span(header))]


def _with_given_names(context: Context, place: nodes.Name, trigger: str) -> Scope:
    """A script's own `amount` shadows the trigger's, as it would any word."""
    names = [
        name
        for name in TRIGGER_LOCALS.get(trigger, ())
        if name == "other" or not (context.is_kind_var(name) or context.find(name, VARIABLES))
    ]
    return context.with_implicit(place, *names)


def _check_button(context: Context, header: Header, button: Expression) -> None:
    kind = context.scope.kind
    is_input = isinstance(button, plan.Global) and context.names.by_key[button.key].form == "input"
    if kind and kind.form != "player":
        hint = "move it to the player, and pass it on with `signal`; or test `held(...)`"
        context.report(header.name, "misplaced", f"only a player has `on {header.name.text}`", hint)
    elif not is_input and not isinstance(button, plan.Choice | Invalid):
        hint = 'declare one at the top level, as in `input dash = "shift"`'
        context.report_at(button.span, "wrong-type", "this is not the name of an input", hint)
