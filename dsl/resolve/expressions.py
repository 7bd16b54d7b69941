"""Turns the syntax of values into Plan expressions."""

from collections.abc import Callable, Mapping
from math import isinf
from typing import Any

from .. import plan
from ..library_names import import_hint
from ..plan import Arguments, Expression
from ..spelling import closest, suggest, with_article
from ..syntax import nodes
from ..syntax.foreign import FOREIGN_FUNCTIONS
from ..syntax.nodes import Argument
from ..syntax.roles import ROLES, ROUTINES
from ..words import CHOICES, FUNCTIONS, STATS, VERBS, Word
from .arguments import is_default, match_arguments, signature_of, vet
from .context import MAX_DEPTH, Context, Invalid
from .literals import plain_text, resolve_asset
from .namespace import DECLARING_WORDS
from .signals import sent_signal
from .values import resolve_name, unreadable_about

_UNITS: dict[str, nodes.Unit] = {"time": "s", "angle": "deg"}
_ROLLING = ("chance", "any", "shuffled")
_OF_WALLS = ("is_wall", "can_see", "steps_left", "next_tile", "can_block")
_ON_BOARD = ("tile", "tiles", *_OF_WALLS)
_CHANGING = ("held", "is_a", "stacks", *_OF_WALLS)
_OF_SETUP = ("tile", "tiles", "chance_of", "luck_of", "earliest")


def expression(context: Context, syntax: nodes.Expression, wanted: str = "") -> Expression:
    """`wanted` settles what a choice's name means and which unit a bare number has. It checks nothing."""
    if context.depth >= MAX_DEPTH:
        return context.too_deep(syntax)
    context.depth += 1
    value = _RESOLVERS[type(syntax)](context, syntax, wanted)
    context.depth -= 1
    return value


def resolve_arguments(context: Context, word: Word, matched: Mapping[str, Argument]) -> Arguments:
    """Those of the word's own parameters, in name order, without any that only repeat a default."""
    resolved: dict[str, Expression] = {}
    for param in word.params:
        if argument := matched.get(param.name):
            outer = context.scope
            if param.name == "where" and word is FUNCTIONS.get(word.name):
                context.scope = context.with_implicit(argument, "it")._replace(in_where=True)
            if param.type == "signal":
                value = sent_signal(context, argument.value)
            elif param.is_literal:
                value = plain_text(context, argument.value, f"`{param.name}`")
            elif word is context.names.host.words.get(word.name):  # its parameters' names tell nothing
                value = expression(context, argument.value, param.type)
            else:
                value = vet(context, param, expression(context, argument.value, param.type), argument)
            context.scope = outer
            if not is_default(param, value):
                resolved[param.name] = value
    return tuple(sorted(resolved.items()))


def _number(context: Context, syntax: nodes.Number, wanted: str) -> Expression:
    unit = syntax.unit or ("" if isinf(syntax.value) else _UNITS.get(wanted, ""))
    return plan.Number(syntax.value, unit, span=context.span(syntax))


def _flag(context: Context, syntax: nodes.Flag, _wanted: str) -> Expression:
    return plan.Flag(syntax.value, span=context.span(syntax))


def _text(context: Context, syntax: nodes.Text, _wanted: str) -> Expression:
    parts = tuple(part if isinstance(part, str) else expression(context, part) for part in syntax.parts)
    return plan.Text(parts, span=context.span(syntax))


def _point(context: Context, syntax: nodes.Point, _wanted: str) -> Expression:
    return plan.Point(expression(context, syntax.x), expression(context, syntax.y), span=context.span(syntax))


def _list(context: Context, syntax: nodes.ListOf, wanted: str) -> Expression:
    return plan.ListOf(
        tuple(expression(context, item, wanted) for item in syntax.items), span=context.span(syntax)
    )


def _unary(context: Context, syntax: nodes.Unary, _wanted: str) -> Expression:
    return plan.Unary(syntax.operator, expression(context, syntax.operand), span=context.span(syntax))


def _binary(context: Context, syntax: nodes.Binary, wanted: str) -> Expression:
    operator, span = syntax.operator, context.span(syntax)
    if operator == ".." and (isinstance(syntax.left, nodes.Text) or isinstance(syntax.right, nodes.Text)):
        hint = 'put the value in the text, as in `"gold {gold}"`'
        return context.report(syntax, "foreign-syntax", "`..` makes a range, and does not join text", hint)
    wanted = wanted if operator in ("+", "-", "..") and wanted in _UNITS else ""
    left = expression(context, syntax.left, wanted)
    if operator in ("==", "!=") and (family := _family(left)):
        wanted = family
    right = expression(context, syntax.right, wanted)
    if operator == "and" and isinstance(right, Invalid) and context.line.quote(syntax.right) in VERBS:
        return right  # `and` stands for `then`, so what is before it is no condition
    if operator in ("==", "!=") and isinstance(left, plan.Global) and (family := _family(right)):
        left = expression(context, syntax.left, family)
    if operator != "..":
        return plan.Binary(operator, left, right, span=span)
    if (
        isinstance(left, plan.Number)
        and isinstance(right, plan.Number)
        and (left.unit == right.unit or not left.unit or not right.unit)
        and left.value > right.value
    ):
        hint = f"write `{context.line.quote(syntax.right)}..{context.line.quote(syntax.left)}`"
        return context.report(syntax, "bad-value", "a range goes from low to high", hint)
    context.use("dice", syntax, "a range")
    return plan.Range(left, right, span=span)


def _family(value: Expression) -> str:
    stat = STATS.get(value.name) if isinstance(value, plan.Member) else None
    return stat.type if stat and stat.type in CHOICES else ""


def _conditional(context: Context, syntax: nodes.Conditional, wanted: str) -> Expression:
    then = expression(context, syntax.then, wanted)
    condition = expression(context, syntax.condition)
    return plan.Conditional(
        condition, then, expression(context, syntax.otherwise, wanted), span=context.span(syntax)
    )


def _attribute(context: Context, syntax: nodes.Attribute, _wanted: str) -> Expression:
    subject = expression(context, syntax.subject)
    name, span = syntax.name.text, context.span(syntax)
    if isinstance(subject, Invalid):
        return subject
    is_self = subject == plan.Builtin("self")
    kind_vars = context.names.kind_vars[context.in_library]
    if name in ("x", "y"):
        return plan.Member(subject, name, span=span)
    if name == "about" and name not in kind_vars:
        return unreadable_about(context, syntax.name)
    if name in STATS and name != "about":
        return plan.Member(None if is_self else subject, name, span=span)
    if context.is_kind_var(name) if is_self else name in kind_vars:
        return plan.KindVar(None if is_self else subject, name, span=span)
    if name in ("length", "Length", "Count", "count"):
        hint = f"write `len({context.line.quote(syntax.subject)})` for a list, or `count(...)` for a crowd"
    elif name.lower().removeprefix("is").lstrip("_") in ("dead", "alive"):
        actor = context.line.quote(syntax.subject)
        hint = f"an actor is true while it is there: write `{actor}` or `not {actor}`"
    else:
        hint = suggest(
            name, [*STATS, *kind_vars, "x", "y"], f"declare it in the kind with `var {name} = ...`"
        )
    return context.report(syntax.name, "unknown-stat", f"there is no stat or var called `{name}`", hint)


def _subscript(context: Context, syntax: nodes.Subscript, wanted: str) -> Expression:
    items = expression(context, syntax.items, wanted)
    return plan.Index(items, expression(context, syntax.position), span=context.span(syntax))


def _call(context: Context, syntax: nodes.Call, wanted: str) -> Expression:
    name, span = syntax.name.text, context.span(syntax)
    if entry := context.find(name, ("func",)):
        if entry.is_broken:
            return Invalid(span=span)
        word = signature_of(entry)
        matched, _ = match_arguments(context, word, syntax.arguments, syntax)
        context.refer(entry, context.span(syntax.name))
        return plan.FuncCall(entry.key, resolve_arguments(context, word, matched), span=span)
    if name == "pick":
        return _pick(context, syntax, wanted)
    if word := context.host_word(name, context.names.host.functions):
        matched, is_whole = match_arguments(context, word, syntax.arguments, syntax)
        context.use("changes", syntax.name, f"`{name}`")
        arguments = resolve_arguments(context, word, matched)
        return plan.BuiltinCall(name, arguments, span=span) if is_whole else Invalid(span=span)
    word = FUNCTIONS.get(name)
    if word is None:
        return _unknown_function(context, syntax.name)
    if word.params[0].variadic:
        if len(syntax.arguments) < 2 or any(
            argument.name or argument.weight for argument in syntax.arguments
        ):
            return context.report(
                syntax,
                "missing-argument",
                f"`{name}` takes two or more plain values",
                f"write `{name}(a, b)`",
            )
        values = tuple(expression(context, argument.value, wanted) for argument in syntax.arguments)
        return plan.BuiltinCall(name, ((word.params[0].name, plan.ListOf(values, span=span)),), span=span)
    matched, is_whole = match_arguments(context, word, syntax.arguments, syntax)
    if name in ("image", "sound"):
        return resolve_asset(context, syntax, matched) if is_whole else Invalid(span=span)
    if word.is_layout and syntax is not context.layout:
        message = f"`{name}` is a layout, and can only be the whole `at` of a `spawn` or `fire`"
        hint = f"write `spawn 8 KIND at {name}(...)`; its arguments say where it lies"
        return context.report(syntax.name, "misplaced", message, hint)
    if is_whole:
        _note_needs(context, word, syntax.name, matched)
    arguments = resolve_arguments(context, word, matched)
    return plan.BuiltinCall(name, arguments, span=span) if is_whole else Invalid(span=span)


def _note_needs(context: Context, word: Word, place: nodes.Name, matched: Mapping[str, Argument]) -> None:
    name, is_search = word.name, word.params[0].type == "crowd"
    if name in _ON_BOARD and not context.names.has_board:
        hint = 'draw one under `arena:`, as in `board = ["S..", ".#D"]`'
        context.report(place, "no-board", f"`{name}` reads the board, and the arena has none", hint)
    if name in _ROLLING:
        context.use("dice", place, f"`{name}`")
    if is_search and "around" not in matched and (name == "nearest" or "radius" in matched):
        context.use("actor", place, f"`{name}` without `around=`", "add the centre, as in `around=player`")
    elif name == "stacks" and "of" not in matched:
        context.use("actor", place, "`stacks` without `of=`", "say whose, as in `of=player`")
    elif is_search or name in _CHANGING:
        context.use("changes", place, f"`{name}`")
    elif name in _OF_SETUP:
        context.use("setup", place, f"`{name}`")


def _pick(context: Context, syntax: nodes.Call, wanted: str) -> Expression:
    if not syntax.arguments:
        return context.report(
            syntax, "missing-argument", "`pick` needs something to pick from", "write `pick(a, b)`"
        )
    if named := next((argument for argument in syntax.arguments if argument.name), None):
        hint = f"write a weight as `{context.line.quote(named).replace('=', ': ', 1)}`"
        return context.report(named, "unknown-argument", "`pick` takes no named arguments", hint)
    context.use("dice", syntax.name, "`pick`")
    span = context.span(syntax)
    options = tuple(expression(context, argument.value, wanted) for argument in syntax.arguments)
    even = plan.Number(1.0, span=span)
    weights = tuple(
        expression(context, argument.weight) if argument.weight else even for argument in syntax.arguments
    )
    return plan.Pick(options, () if all(weight == even for weight in weights) else weights, span=span)


def _unknown_function(context: Context, name: nodes.Name) -> Invalid:
    text = name.text
    entry = context.find(text, DECLARING_WORDS)
    if (entry and entry.form == "action") or text in (*VERBS, *context.names.host.verbs):
        message, hint = (
            f"`{text}` is a command, and has no value",
            "give it a line of its own, without brackets",
        )
    elif entry or text in context.scope.locals or text in STATS:
        noun = with_article(entry.form) if entry else "a value"
        message, hint = f"`{text}` is {noun}, not a function", "put a space or an operator before the `(`"
        if entry and entry.form in (*ROUTINES, *ROLES):
            hint = f"write `run {text}`" if entry.form in ROUTINES else f"write `spawn {text} at (9, 5)`"
    else:
        message = f"there is no function called `{text}`"
        meant = closest(
            text, [*FUNCTIONS, "pick", *context.names.host.functions, *context.names.suggestible(("func",))]
        )
        hint = (
            FOREIGN_FUNCTIONS.get(text)
            or import_hint(text, ("func",))
            or (f"did you mean `{meant}`?" if meant else f"declare it with `func {text}(a) = ...`")
        )
    return context.report(name, "unknown-function", message, hint)


_RESOLVERS: dict[type, Callable[[Context, Any, str], Expression]] = {
    nodes.Name: resolve_name,
    nodes.Number: _number,
    nodes.Flag: _flag,
    nodes.Text: _text,
    nodes.Point: _point,
    nodes.ListOf: _list,
    nodes.Unary: _unary,
    nodes.Binary: _binary,
    nodes.Conditional: _conditional,
    nodes.Attribute: _attribute,
    nodes.Subscript: _subscript,
    nodes.Call: _call,
}
