"""Turns a command into a Plan step: a built-in verb, a birth, an action or a status."""

from collections.abc import Callable, Mapping

from .. import plan
from ..library_names import import_hint
from ..plan import Arguments, Block, Expression, Step
from ..spelling import closest, listing, with_article
from ..syntax import nodes
from ..syntax.foreign import FOREIGN_STATEMENTS, FOREIGN_TYPES
from ..syntax.nodes import Argument, Command
from ..syntax.roles import BIRTH_VERBS, ROLES, ROUTINES, STATEMENT_WORDS
from ..words import APPLY_STATUS, FUNCTIONS, STATS, VERBS, Param, Word
from .arguments import match_arguments, signature_of, spelling_of, vet
from .context import Context, Invalid, Scope, Skipped
from .expressions import expression, resolve_arguments
from .namespace import DECLARING_WORDS, VERB_FORMS, Entry
from .signals import bind_value, can_hear

CUT = Param("for", "time", "Cuts the command short after this long.")

_EXACTLY_ONE = {"move": ("to", "by"), "turn": ("by", "to", "toward")}
_CONFLICTS = (("toward", "heading"), ("every", "over"), ("at", "position"))
_MOVE_CONFLICTS = (("speed", "over"),)
_BIRTH_NEEDS = {"over": "count", "spread": "count"}
_NEEDS = {"ease": "over", "targets": "radius"}
# The argument without which a verb shows at the running actor.
_PLACED_BY = {"popup": "at", "burst": "at", "pulse": "at", "beam": "from"}
_BORN_ROLE = {"spawn": "enemy", "fire": "bullet", "drop": "pickup"}
_SETTABLE = frozenset(name for name, stat in STATS.items() if stat.set_by != "nobody") - {"about"}
_DROP_EXTRAS = _SETTABLE | {"for"}
_BIRTH_EXTRAS = _DROP_EXTRAS | {"as"}
_LAYOUTS = frozenset(name for name, word in FUNCTIONS.items() if word.is_layout)
_WAIT_UNTIL = Word("wait", "", (Param("until", "flag", "", required=True),), waits="always")
_WAIT_FOR = Word("wait for", "", waits="always")

# Resolves the newborn's chain in a scope.
ChainResolver = Callable[[Scope], Block]


def birth_verb(context: Context, command: Command) -> str:
    """`spawn`, `fire` or `drop`, unless the command is something else or the script has taken that name."""
    verb = command.verb.text
    return verb if verb in BIRTH_VERBS and not context.find(verb, VERB_FORMS) else ""


def resolve_command(context: Context, command: Command) -> Step:
    """For any command but a birth."""
    verb, span = command.verb.text, context.span(command)
    entry = context.find(verb, VERB_FORMS)
    if entry and entry.is_broken:
        return Skipped(span=span)
    if command.handle:
        context.report(command.verb, "wrong-type", f"`{verb}` makes no actor", "remove the `let`")
    if entry and entry.form == "action":
        word = signature_of(entry)
    elif entry:
        word = Word(verb, "", APPLY_STATUS.params, needs_actor=True)
    elif verb == "wait" and any(
        argument.name and argument.name.text == "until" for argument in command.arguments
    ):
        word = _WAIT_UNTIL
    elif verb == "wait" and _is_wait_for(command):
        return _wait_for(context, command)
    elif verb == "loop" and command.body is not None:
        context.report(
            command.verb, "foreign-syntax", "`loop` plays a sound, and takes no block", "write `repeat:`"
        )
        return Skipped(span=span)
    elif verb in VERBS:
        word = VERBS[verb]
    elif hosted := context.host_word(verb, context.names.host.verbs):
        word = hosted
    else:
        _unknown_verb(context, command)
        return Skipped(span=span)
    matched, is_whole = match_arguments(context, word, command.arguments, command.verb, also=("for",))
    if not is_whole and sum(not argument.name for argument in command.arguments) > 1:
        # With a plain value too many, as in `hurt player 3`, which was meant for what is unknown.
        matched = {name: argument for name, argument in matched.items() if argument.name}
    if entry.for_tests if entry else word.for_tests:
        context.use("tests", command.verb, f"`{verb}`")
    if word.needs_actor:
        context.use("actor", command.verb, f"`{verb}`")
    elif not entry and is_whole and (place := _PLACED_BY.get(verb)) and place not in matched:
        context.use(
            "actor", command.verb, f"`{verb}` without `{place}`", f"say where, as in `{place} player`"
        )
    if word.waits == "always" or (word.waits == "paced" and "over" in matched):
        context.use("lasts", command.verb, f"`{verb}`")
    if is_whole and (entry.form != "action" if entry else verb in VERBS):
        is_whole = _combine(context, word, matched, command, _MOVE_CONFLICTS, _NEEDS)
    arguments = resolve_arguments(context, word, matched)
    if entry:
        context.refer(entry, context.span(command.verb))
        step = (plan.ActionCall if entry.form == "action" else plan.ApplyStatus)(
            entry.key, arguments, span=span
        )
    elif word is _WAIT_UNTIL:
        step = plan.WaitUntil(arguments[0][1], span=span)
    else:
        step = plan.Command(verb, arguments, span=span)
    if not is_whole:
        return Skipped((step,), span=span)
    return step if any(param.name == "for" for param in word.params) else _cut(context, step, matched)


def _is_wait_for(command: Command) -> bool:
    first = command.arguments[0].name if command.arguments else None
    return first is not None and first.text == "for"


def _wait_for(context: Context, command: Command) -> Step:
    name, span = command.arguments[0].value, context.span(command)
    if not isinstance(name, nodes.Name):
        written = context.line.quote(name)
        hint = f"write `wait {written}` for a time, or `wait until {written}` for a condition"
        if isinstance(name, nodes.Text):
            hint = "write the name without quotes"
        elif isinstance(name, nodes.Number):
            hint = f"write `wait {written}`"
        context.report(name, "wrong-type", "`wait for` takes the name of a signal", hint)
        context.excuse(nodes.Name(name.start, name.end, "value"))
        return Skipped(span=span)
    matched, _ = match_arguments(context, _WAIT_FOR, command.arguments[1:], command.verb, also=("for",))
    context.use("lasts", command.verb, "`wait for`")
    step = _cut(context, plan.WaitFor(name.text, span=span), matched)
    bind_value(context, name, can_hear(context, name, in_handler=False))
    return step


def resolve_birth(context: Context, command: Command, resolve_chain: ChainResolver) -> Step:
    verb, outer = command.verb.text, context.scope
    word = VERBS[verb]
    kind_vars = context.names.kind_vars[context.in_library]
    also = (_DROP_EXTRAS if verb == "drop" else _BIRTH_EXTRAS) | kind_vars
    matched, is_whole = match_arguments(context, word, command.arguments, command.verb, also)
    is_whole = (
        is_whole
        and _written_in_order(context, matched)
        and _combine(context, word, matched, command, _CONFLICTS, _BIRTH_NEEDS)
    )
    if "every" in matched or "over" in matched:
        context.use("lasts", command.verb, f"a `{verb}` with `every` or `over`")
    if not is_whole:
        context.scope = outer._replace(is_doubtful=True)
    once = {name: matched[name] for name in ("count", "over") if name in matched}
    arguments = dict(resolve_arguments(context, word, once)) if is_whole else {}
    if "count" in matched:
        count = matched["count"].value
        context.scope = context.with_numbering(
            matched["count"], isinstance(count, nodes.Name) and count.text == "n"
        )
    each = {name: argument for name, argument in matched.items() if name not in ("count", "over", "kind")}
    place = matched["at"].value if "at" in matched else None
    context.layout = place if isinstance(place, nodes.Call) else None
    arguments.update(resolve_arguments(context, word, each))
    if is_whole:
        _check_layout(context, verb, arguments.get("at"), "count" in matched)
    if "kind" in matched and is_whole:
        arguments["kind"] = expression(context, matched["kind"].value, _BORN_ROLE[verb])
    kinds = _possible_kinds(context, arguments.get("kind"))
    own = {"for", "as", *(param.name for param in word.params)}
    stats, kind_var_values = _settings(
        context, {name: matched[name] for name in matched if name not in own}, kinds
    )
    inner = context.scope
    context.scope = outer
    if word.needs_actor:
        context.use("actor", command.verb, f"`{verb}`", "write `spawn KIND at (9, 5)`")
    elif (
        is_whole
        and not {"at", "position"} & matched.keys()
        and not _has_place(context, arguments["kind"], kinds)
    ):
        context.use("actor", command.verb, "a `spawn` without `at`", "say where, as in `at (9, 5)`")
    chain = resolve_chain(
        context.for_another_actor(inner, kinds[0] if len(kinds) == 1 else None, "a newborn's chain")
    )
    span = context.span(command)
    handle = command.handle.text if command.handle else None
    step = plan.Spawn(
        verb,
        tuple(sorted(arguments.items())),
        stats,
        kind_var_values,
        _group(context, matched),
        handle,
        chain,
        span=span,
    )
    return _cut(context, step, matched) if is_whole else Skipped((step,), span=span)


def _check_layout(context: Context, verb: str, place: Expression | None, has_count: bool) -> None:
    if not isinstance(place, plan.BuiltinCall) or place.name not in _LAYOUTS:
        return
    if place.name != "mob" and not has_count:
        hint = f"write one before the kind, as in `{verb} 8 KIND`"
        context.report_at(place.span, "missing-argument", f"`{place.name}` needs a count", hint)
    for node in plan.walk(dict(place.arguments).get("bearing") if has_count else ()):
        if node == plan.Local("i"):
            message = "a mob has one bearing, so it cannot depend on `i`"
            context.report_at(node.span, "misplaced", message, "for a bearing each, use `ring`")


def _written_in_order(context: Context, matched: Mapping[str, Argument]) -> bool:
    """Catches `spawn bat (1, 2)` and `spawn bat 3`, which would read as a count and then a kind."""
    if "count" not in matched:
        return True
    first, second = matched["count"], matched["kind"]
    if isinstance(second.value, nodes.Point):
        context.report(
            second, "extra-argument", "a place needs its `at`", f"write `at {context.line.quote(second)}`"
        )
    elif isinstance(second.value, nodes.Number):
        hint = f"write `{context.line.quote(second)} {context.line.quote(first)}`"
        context.report(second, "extra-argument", "the count comes before the kind", hint)
    else:
        return True
    return False


def _combine(
    context: Context,
    word: Word,
    matched: Mapping[str, Argument],
    command: Command,
    conflicts: tuple[tuple[str, str], ...],
    needs: Mapping[str, str],
) -> bool:
    """Reports the first pair of arguments that do not go together, and returns whether all do."""
    choices = _EXACTLY_ONE.get(word.name, ()) if word is VERBS.get(word.name) else ()
    chosen = [name for name in choices if name in matched]
    if choices and not chosen:
        example = spelling_of(next(param for param in word.params if param.name == choices[0]))
        context.report(
            command.verb,
            "missing-argument",
            f"`{word.name}` needs {listing(choices, 'or')}",
            f"add one, as in `{example}`",
        )
        return False
    for pair in (*conflicts, tuple(chosen[:2])):
        if len(pair) == 2 and pair[0] in matched and pair[1] in matched:
            first, second = sorted((matched[name] for name in pair), key=lambda argument: argument.start)
            message = f"`{word.name}` takes {listing(pair, 'or')}, but not both"
            context.report(
                second,
                "conflicting-arguments",
                message,
                "remove one of them",
                (context.span(first), "the other"),
            )
            return False
    for name, needed in needs.items():
        if name in matched and needed not in matched:
            param = next(param for param in word.params if param.name == needed)
            hint = (
                f"write one before the kind, as in `{word.name} 5 KIND`"
                if needed == "count"
                else f"add `{spelling_of(param)}`"
            )
            context.report(
                matched[name],
                "missing-argument",
                f"`{name}` needs {'a count' if needed == 'count' else f'`{needed}`'}",
                hint,
            )
            return False
    return True


def _cut(context: Context, step: Step, matched: Mapping[str, Argument]) -> Step:
    if "for" not in matched:
        return step
    duration = vet(context, CUT, expression(context, matched["for"].value, "time"), matched["for"])
    return plan.Cut(step, duration, span=step.span)


def _group(context: Context, matched: Mapping[str, Argument]) -> str | None:
    if "as" not in matched:
        return None
    name = matched["as"].value
    if isinstance(name, nodes.Name):
        return name.text
    context.report(name, "bad-value", "`as` takes a name for the group", "write one such as `as squad`")
    return None


def _possible_kinds(context: Context, value: Expression | None) -> list[Entry]:
    """The kinds that the value may be, or none if the text does not tell."""
    options = value.options if isinstance(value, plan.Pick) else (value,)
    entries = [context.names.by_key[option.key] for option in options if isinstance(option, plan.Global)]
    return entries if len(entries) == len(options) and all(entry.form in ROLES for entry in entries) else []


def _has_place(context: Context, value: Expression, kinds: list[Entry]) -> bool:
    def is_placed(kind: Entry) -> bool:
        return any(ancestor.sets_position or not ancestor.is_sound for ancestor in kind.lineage())

    if kinds:
        return all(map(is_placed, kinds))
    context.is_reusable = False
    return any(isinstance(node, Invalid) for node in plan.walk(value)) or any(
        is_placed(kind) for kind in context.names.kinds if kind.form != "player"
    )


def _settings(
    context: Context, given: Mapping[str, Argument], kinds: list[Entry]
) -> tuple[Arguments, Arguments]:
    """The newborn's stats and vars."""
    stats: dict[str, Expression] = {}
    kind_vars: dict[str, Expression] = {}
    for name, argument in sorted(given.items()):
        if any(kind.has_var(name) for kind in kinds) or (not kinds and name not in _SETTABLE):
            kind_vars[name] = expression(context, argument.value)
        elif name in _SETTABLE:
            stats[name] = expression(context, argument.value, STATS[name].type)
        elif all(kind.is_sound for kind in kinds):
            message = f"`{kinds[0].name.text}` has no var called `{name}`"
            context.report(
                argument.name or argument,
                "unknown-argument",
                message,
                f"declare it in the kind with `var {name} = ...`",
            )
    return tuple(stats.items()), tuple(kind_vars.items())


def _unknown_verb(context: Context, command: Command) -> None:
    verb, host = command.verb.text, context.names.host
    entry = context.find(verb, DECLARING_WORDS)
    message = f"there is no command called `{verb}`"
    if entry:
        message = f"`{verb}` is {with_article(entry.form)}, not a command"
    if entry and entry.form in (*ROUTINES, *ROLES):
        hint = f"write `{'run' if entry.form in ROUTINES else 'spawn'} {verb}`"
    elif (entry and entry.form == "func") or (not entry and verb in (*FUNCTIONS, *host.functions)):
        hint = f"use its value, as in `let result = {verb}(...)`"
    elif entry and entry.form == "input":
        hint = f"handle it in the player with `on press {verb}:`"
    elif entry or verb in STATS or verb in context.scope.locals:
        hint = f"to set it, write `{verb} = ...`"
    elif verb in FOREIGN_STATEMENTS:
        context.report(command.verb, "foreign-syntax", f"Foescript has no `{verb}`", FOREIGN_STATEMENTS[verb])
        if verb in FOREIGN_TYPES and command.arguments and command.arguments[0].name:
            context.excuse(command.arguments[0].name)
        return
    else:
        meant = closest(
            verb,
            [*VERBS, *host.verbs, *context.names.suggestible(VERB_FORMS), *STATEMENT_WORDS, "if", "else"],
        )
        hint = f"did you mean `{meant}`?" if meant else f"declare it with `action {verb}:`"
        hint = import_hint(verb, VERB_FORMS) or hint
    context.report(command.verb, "unknown-verb", message, hint)
