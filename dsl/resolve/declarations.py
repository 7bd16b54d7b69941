"""Turns each declaration into its Plan node."""

from collections.abc import Iterator
from typing import Any, cast

from .. import plan
from ..plan import Arguments, Block, Declaration, Expression
from ..source import Span
from ..spelling import closest, listing, suggest, with_article
from ..syntax import nodes
from ..syntax.foreign import FOREIGN_DECLARATIONS
from ..syntax.nodes import Argument, Control, Header
from ..syntax.roles import ROLES, ROUTINES
from ..words import ARENA, EVENT, MAX_SEEDS, STATS, STATUS, TEST, TRIGGERS, VALUES, Word
from .arguments import match_arguments
from .context import Ban, Context, Scope, Trait
from .expressions import expression, resolve_arguments
from .handlers import firing_order, resolve_handler
from .literals import plain_text, resolve_controls
from .namespace import VALUE_FORMS, Entry, Row, rows_of
from .steps import body

_DEFAULT_SIZE = next(param.default for param in ARENA.params if param.name == "size" and param.default)


def without_actor(place: str) -> Scope:
    hint = "give it to one, as in `spawn KIND at (9, 5), then ...` or `tell WHOM: ...`"
    return Scope({}, bans={"actor": Ban("no-actor", f"{{}} needs an actor, and {place} has none", hint)})


def fixed_scope(place: str, allows_dice: bool = False) -> Scope:
    hint = (
        "use a `var`, or a `func` to work it out each time"
        if allows_dice
        else "use numbers, consts and params"
    )
    changing = Ban("not-fixed", f"{{}} changes in play, and {place} is fixed", hint)
    bans: dict[Trait, Ban] = {"actor": changing, "changes": changing}
    if not allows_dice:
        bans["dice"] = Ban("not-fixed", f"{{}} rolls dice, and {place} is fixed", "write one value")
        bans["setup"] = Ban(
            "not-fixed", f"{{}} is known only once the game is set up, and {place} comes first", hint
        )
    return Scope({}, bans=bans)


def resolve_declaration(context: Context, entry: Entry) -> Declaration | None:
    """None for one whose first line has a mistake."""
    statement, span = entry.statement, entry.span
    if isinstance(statement, nodes.Definition) and entry.form == "input":
        return plan.Input(entry.key, resolve_controls(context, statement.value), span=span)
    if isinstance(statement, nodes.Definition):
        is_var = entry.form == "var"
        context.scope = (
            without_actor("a top-level var")
            if is_var
            else fixed_scope(f"a {entry.form}", entry.form == "const")
        )
        return plan.Variable(
            entry.key, cast(Any, entry.form), expression(context, statement.value), span=span
        )
    rows = rows_of(nodes.body_of(statement), entry.line)
    if entry.form in ROLES:
        return _kind(context, entry, rows)
    if not isinstance(statement, Header):
        if entry.form in (*ROUTINES, "action"):
            body(context, rows, Scope({}, is_doubtful=True))
        return None
    if entry.form == "status":
        return _status(context, entry, statement, rows)
    if entry.form == "test":
        seeds = _seeds(context, statement)
        return plan.Routine(entry.key, "test", seeds, body(context, rows, without_actor("a test")), span=span)
    if entry.form in ROUTINES:
        word = EVENT if entry.form == "event" else Word(entry.form, "")
        arguments = _fixed_arguments(context, word, statement.arguments, statement)
        steps = body(context, rows, without_actor(with_article(entry.form)))
        return plan.Routine(entry.key, cast(Any, entry.form), arguments, steps, span=span)
    parameters = _parameters(context, statement)
    if statement.value:
        return plan.Func(entry.key, parameters, expression(context, statement.value), span=span)
    return plan.Action(entry.key, parameters, body(context, rows, context.scope), span=span)


def resolve_arena(context: Context, header: Header) -> Arguments:
    context.scope = fixed_scope("the arena")
    settings: dict[str, Expression] = {}
    seen: dict[str, Span] = {}
    for statement in _members(context, rows_of(header.body, context.line)):
        match statement:
            case nodes.Assignment(target=nodes.Name() as name, operator="="):
                if _is_first(context, seen, name):
                    given = (Argument(statement.start, statement.end, name, statement.value),)
                    settings.update(
                        resolve_arguments(context, ARENA, match_arguments(context, ARENA, given, name)[0])
                    )
            case _:
                _not_a_member(
                    context, statement, "`arena` holds only settings", "write one such as `size = (18, 10)`"
                )
    if "board" in settings and "size" in seen:  # a board changes the default, so even that one is kept
        settings.setdefault("size", _DEFAULT_SIZE)
    return tuple(sorted(settings.items()))


def _members(context: Context, rows: list[Row]) -> Iterator[nodes.Statement]:
    """Each row's one statement, with the context moved to its line."""
    for chain, line in rows:
        context.line = line
        statement, *rest = chain
        if rest and isinstance(statement, nodes.Assignment | nodes.Definition):
            context.report(
                rest[0],
                "misplaced",
                "`then` joins steps, and this is a setting",
                "give each a line of its own",
            )
        yield statement


def _is_first(context: Context, seen: dict[str, Span], name: nodes.Name) -> bool:
    span = context.span(name)
    first = seen.setdefault(name.text, span)
    if first is not span:
        context.report(
            name, "duplicate-name", f"`{name.text}` is given twice", "keep one", (first, "first given here")
        )
    return first is span


def _not_a_member(context: Context, statement: nodes.Statement, message: str, hint: str) -> None:
    if isinstance(statement, nodes.Command) and statement.verb.text in (
        *STATS,
        *(param.name for param in ARENA.params),
    ):
        context.report(
            statement.verb, "syntax", "a setting needs its `=`", f"write `{statement.verb.text} = ...`"
        )
    elif not isinstance(statement, nodes.Broken):
        context.report(statement, "misplaced", message, hint)


def _fixed_arguments(context: Context, word: Word, given: tuple[Argument, ...], head: Header) -> Arguments:
    context.scope = fixed_scope(f"the first line of {with_article(word.name)}")
    matched, _ = match_arguments(context, word, given, head)
    side = matched["targets"].value if "targets" in matched else None
    if not isinstance(side, nodes.Name) or side.text not in VALUES or context.find(side.text, VALUE_FORMS):
        return resolve_arguments(context, word, matched)
    # `allies` and the like are read only when the status is applied.
    del matched["targets"]
    return (
        *resolve_arguments(context, word, matched),
        ("targets", plan.Builtin(side.text, span=context.span(side))),
    )


def _seeds(context: Context, header: Header) -> Arguments:
    matched, _ = match_arguments(context, TEST, header.arguments, header)
    if "seeds" not in matched:
        return ()
    seeds, hint = matched["seeds"].value, "write one such as `seeds=20`"
    if not isinstance(seeds, nodes.Number):
        context.report(seeds, "not-literal", "`seeds` is a plain number, and is not worked out", hint)
    elif seeds.unit or not 1 <= seeds.value <= MAX_SEEDS or seeds.value % 1:
        context.report(seeds, "bad-value", f"`seeds` is a whole number from 1 to {MAX_SEEDS:,}", hint)
    else:
        return resolve_arguments(context, TEST, matched)
    return ()


def _parameters(context: Context, header: Header) -> tuple[plan.Parameter, ...]:
    """Also puts them in scope, after their defaults are read."""
    parameters = tuple(
        plan.Parameter(name.text, default and expression(context, default), dice, span=context.span(name))
        for name, default, dice in header.parameters
    )
    for parameter in header.parameters:
        context.declare(parameter.name, "holds dice" if parameter.dice else "")
    return parameters


def _kind(context: Context, entry: Entry, rows: list[Row]) -> plan.Kind:
    context.scope = scope = Scope({}, kind=entry)
    if entry.parent:
        context.refer(entry.parent, entry.span)
    stats: dict[str, Expression] = {}
    kind_vars: dict[str, Expression] = {}
    handlers: list[plan.Handler] = []
    does: Block = ()
    seen: dict[str, Span] = {}
    for statement in _members(context, rows):
        match statement:
            case nodes.Assignment(target=nodes.Name() as name, operator="="):
                if not _is_first(context, seen, name):
                    continue
                if entry.has_var(name.text):
                    kind_vars[name.text] = expression(context, statement.value)
                elif name.text == "about":
                    stats[name.text] = plain_text(context, statement.value, "`about`")
                elif _is_settable(context, name, entry):
                    stats[name.text] = expression(context, statement.value, STATS[name.text].type)
            case nodes.Definition(name=name) if statement.form != "input":
                _check_kind_var(context, statement)
                if _is_first(context, seen, name):
                    kind_vars[name.text] = expression(context, statement.value)
            case Header(form="on"):
                handlers.extend(resolve_handler(context, statement))
            case Control(form="does"):
                if _is_first(context, seen, nodes.Name(statement.start, statement.end, "does")):
                    does = body(context, rows_of(statement.body, context.line), scope)
            case nodes.Assignment(target=nodes.Attribute(subject=nodes.Name(text="self" | "this")) as target):
                hint = f"write `{target.name.text} = ...`"
                _not_a_member(context, statement, "a kind names its stats alone", hint)
            case nodes.Assignment():
                _not_a_member(
                    context,
                    statement,
                    "a kind gives each stat its value at birth",
                    "write `STAT = VALUE`, or change it in `on spawn:`",
                )
            case nodes.Broken(form="on" | "does"):
                body(context, rows_of(None, context.line), scope._replace(is_doubtful=True))
            case Header() | nodes.Import() | nodes.Definition():
                _not_a_member(context, statement, "this belongs at the top level", "remove its indentation")
            case _:
                _not_a_member(
                    context,
                    statement,
                    "a kind holds stats, vars, triggers and `does`, but no steps",
                    _place_in_kind(context, statement, entry),
                )
    handlers.sort(key=firing_order)
    parent = entry.parent.key if entry.parent and entry.parent.form else None
    settings = tuple(sorted(stats.items())), tuple(sorted(kind_vars.items()))
    return plan.Kind(
        entry.key, cast(Any, entry.form), parent, *settings, tuple(handlers), does, span=entry.span
    )


def _place_in_kind(context: Context, step: nodes.Statement, kind: Entry) -> str:
    """What the writer of a step directly under a kind most likely wants."""
    verb = step.verb.text if isinstance(step, nodes.Command) else ""
    if context.find(verb, ROLES):
        return f"to inherit, write `{kind.form} {kind.name.text} extends {verb}:`"
    if verb.lower().startswith("on") and (trigger := closest(f"_{verb[2:]}", TRIGGERS)):
        return f"write `on {trigger}:`"
    if verb in ("when", *FOREIGN_DECLARATIONS):
        return "write a trigger, such as `on tick:` or `on death:`"
    return f"write `does {context.line.quote(step)}`, or put it under `does:`"


def _is_settable(context: Context, name: nodes.Name, kind: Entry) -> bool:
    stat = STATS.get(name.text)
    if stat and stat.set_by == "nobody":
        context.report(name, "read-only", f"`{name.text}` is set by the game", "remove this line")
    elif not stat and all(ancestor.is_sound for ancestor in kind.lineage()):
        inherited = [name for ancestor in kind.lineage() for name in ancestor.vars]
        hint = suggest(
            name.text,
            [*STATS, *inherited],
            f"for a value of your own, write `var {name.text} = ...`",
        )
        context.report(name, "unknown-stat", f"there is no stat called `{name.text}`", hint)
    return stat is not None and stat.set_by != "nobody"


def _check_kind_var(context: Context, definition: nodes.Definition) -> None:
    name = definition.name
    rival = context.find(name.text, VALUE_FORMS)
    if definition.form != "var":
        context.report(
            definition, "misplaced", f"a kind has no `{definition.form}`", f"write `var {name.text} = ...`"
        )
    elif rival and rival.in_library == context.in_library:
        message = (
            f"`{name.text}` is both this kind's var and {with_article(rival.form or 'name')} of the script"
        )
        context.report(
            name,
            "duplicate-name",
            message,
            "give one of them another name",
            (rival.span, "also declared here"),
        )
    elif name.text in ("x", "y"):
        context.report(
            name,
            "reserved-name",
            f"`.{name.text}` always means a part of the position",
            "choose another name",
        )


def _status(context: Context, entry: Entry, header: Header, rows: list[Row]) -> plan.Status:
    arguments = _fixed_arguments(context, STATUS, header.arguments, header)
    context.scope = fixed_scope("a status's effect")
    effects: list[plan.Assign] = []
    does: Block = ()
    seen: dict[str, Span] = {}
    for statement in _members(context, rows):
        match statement:
            case nodes.Assignment(target=nodes.Name() as name):
                effects.extend(_effect(context, statement, name))
            case Control(form="does"):
                if _is_first(context, seen, nodes.Name(statement.start, statement.end, "does")):
                    does = body(context, rows_of(statement.body, context.line), Scope({}))
            case Header(form="on"):
                _not_a_member(context, statement, "a status has no triggers", "write `does every 1s: ...`")
            case _:
                _not_a_member(
                    context,
                    statement,
                    "a status holds effects and `does`",
                    "write an effect such as `speed *= 0.5`, or put steps under `does:`",
                )
    return plan.Status(entry.key, arguments, tuple(effects), does, span=entry.span)


def _effect(context: Context, assignment: nodes.Assignment, name: nodes.Name) -> list[plan.Assign]:
    passing = [stat.name for stat in STATS.values() if stat.set_by == "status"]
    match assignment.value:
        case nodes.Binary(left=nodes.Name(text=name.text), operator="+" | "-" | "*" | "/") as change if (
            assignment.operator == "=" and name.text in passing
        ):
            hint = f"write `{name.text} {change.operator}= {context.line.quote(change.right)}`"
            context.report(change.left, "not-fixed", "a status's effect cannot read a stat", hint)
            return []
    if name.text in passing:
        wanted = STATS[name.text].type if assignment.operator in ("=", "+=", "-=") else ""
        target = plan.Member(None, name.text, span=context.span(name))
        return [
            plan.Assign(
                target,
                assignment.operator,
                expression(context, assignment.value, wanted),
                span=context.span(assignment),
            )
        ]
    if name.text in STATS:
        hint = (
            "write `does every 1s: hurt 1`" if name.text == "health" else f"it can change {listing(passing)}"
        )
        context.report(name, "read-only", f"a status cannot change `{name.text}` for a while", hint)
    elif name.text in ("duration", "time", "length"):
        hint = "write how long it lasts on its first line, as in `status slow for 2s:`"
        context.report(name, "unknown-stat", f"there is no stat called `{name.text}`", hint)
    else:
        context.report(
            name,
            "unknown-stat",
            f"there is no stat called `{name.text}`",
            suggest(name.text, passing, f"a status can change {listing(passing)}"),
        )
    return []
