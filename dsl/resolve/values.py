"""Decides what a name means where a value is wanted."""

from .. import plan
from ..controls import CONTROLS
from ..library_names import import_hint
from ..plan import Expression
from ..spelling import closest, suggest, with_article
from ..syntax.foreign import FOREIGN_VALUES
from ..syntax.nodes import Name
from ..syntax.roles import PREPOSITIONS, ROLES, ROUTINES
from ..words import CHOICES, FUNCTIONS, STATS, VALUES, VERBS
from .context import Context, Invalid
from .namespace import DECLARING_WORDS, VALUE_FORMS, VARIABLES, Entry

# Where nothing says which is wanted, a name such as `square` is of the first family that has it.
_FAMILY_OF = {name: family for family, names in reversed(CHOICES.items()) for name in names}
# Declarations that are values only where one is wanted, or where the name means nothing else.
_FORM_OF_TYPE = {"status": "status", "button": "input"}
_SETUP = ("view_size", "max_enemies")
_WAYS = {"left": "(-1, 0)", "right": "(1, 0)", "up": "(0, 1)", "down": "(0, -1)"}
_ADVICE = {
    "i": "a spawn with a count has `i`, as in `spawn 3 bat at (i, 5)`; an actor keeps it as `index`",
    "n": "a spawn with a count has `n`, as in `spawn 3 bat at (i / n, 5)`",
    "it": "only a `where=` has `it`",
    "other": "only `on hit` has `other`",
    "amount": "only `on damage`, `on first_damage` and `on near_death` have `amount`",
    "held_for": "only `on release` has `held_for`",
    "value": "`on NAME` and `wait for NAME` have it if a sender gives one, as in `signal NAME value=3`",
    "x": "write `position.x`",
    "y": "write `position.y`",
    **FOREIGN_VALUES,
}


def resolve_name(context: Context, name: Name, wanted: str) -> Expression:
    """`wanted` is a type of `words.TYPES`, a family of choices, a role, "variable", or empty."""
    text, scope, span = name.text, context.scope, context.span(name)
    if text in scope.locals and (hidden := scope.locals[text].hides):
        message = f"`{text}` could be yours or the spawn's: a spawn with a count has its own `i` and `n`"
        return context.report(name, "duplicate-name", message, "give yours another name", (hidden, "yours"))
    if text in scope.locals:
        return plan.Local(text, span=span)
    if text in scope.groups:
        return plan.Group(text, span=span)
    if wanted in _FORM_OF_TYPE and (entry := context.find(text, (_FORM_OF_TYPE[wanted],))):
        return _global(context, entry, name)
    entry = context.find(text, VALUE_FORMS)
    is_kind_var = context.is_kind_var(text)
    if entry and is_kind_var and entry.in_library == context.in_library:
        if not context.in_library and text in context.names.kind_vars[True]:
            return _global(context, entry, name)  # the script's own names hide the library's
        return Invalid(span=span)  # the clash is reported at the kind's var
    if entry and entry.form in VARIABLES and not is_kind_var:
        return _global(context, entry, name)
    if is_kind_var and ("actor" not in scope.bans or not (entry or text in VALUES or text in _FAMILY_OF)):
        return _own(context, plan.KindVar(None, text, span=span), name)
    if text in CHOICES.get(wanted, ()):
        return plan.Choice(wanted, text, span=span)
    if entry:
        return _global(context, entry, name)
    if word := VALUES.get(text):
        if text in _SETUP:
            context.use("setup", name, f"`{text}`")
        elif text != "nobody":  # it never changes, so it may stand wherever a literal may
            context.use("actor" if word.needs_actor else "changes", name, f"`{text}`")
        return plan.Builtin(text, span=span)
    if text == "about":
        return unreadable_about(context, name)
    if text in STATS:
        return _own(context, plan.Member(None, text, span=span), name)
    if not wanted and (entry := context.find(text, tuple(_FORM_OF_TYPE.values()))):
        return _global(context, entry, name)
    if text in _FAMILY_OF and wanted not in (*ROLES, "kind", "routine", *_FORM_OF_TYPE):
        return plan.Choice(_FAMILY_OF[text], text, span=span)
    return _unknown(context, name, wanted)


def unreadable_about(context: Context, name: Name) -> Invalid:
    message = "`about` is only written in a kind, for the bestiary"
    return context.report(name, "misplaced", message, "keep a text for the script in a `var`")


def _global(context: Context, entry: Entry, name: Name) -> Expression:
    span = context.span(name)
    if entry.is_broken:
        return Invalid(span=span)
    if entry.form == "var":
        context.use("changes", name, f"the var `{name.text}`")
    context.refer(entry, span)
    return plan.Global(entry.key, span=span)


def _own(context: Context, value: Expression, name: Name) -> Expression:
    if context.scope.in_where:
        hint = f"write `it.{name.text}` for the candidate's, or `self.{name.text}` for the running actor's"
        return context.report(name, "unclear-stat", f"whose `{name.text}` is this?", hint)
    context.use("actor", name, f"`{name.text}`", f"name the actor, as in `player.{name.text}`")
    return value


def _unknown(context: Context, name: Name, wanted: str) -> Invalid:
    text, scope, names = name.text, context.scope, context.names
    if entry := context.find(text, DECLARING_WORDS):
        hint = f"call it: `{text}(...)`" if entry.form == "func" else f"use it as a command: `{text}`"
        if entry.form == "input":
            hint = f"write `held({text})`"
        elif entry.form == "status" and wanted == "flag":
            hint = f"write `stacks({text}) > 0`"
        elif wanted == "button":
            hint = 'declare an input with a name of its own, as in `input dash_button = "shift"`'
        return context.report(
            name,
            "wrong-type",
            f"`{text}` is {with_article(entry.form)}, not a value",
            hint,
            (entry.span, "declared here"),
        )
    nearby = [*scope.locals, *scope.groups, *names.suggestible(VARIABLES)]
    if wanted in (*ROLES, "kind", "routine"):
        forms, code = (ROUTINES, "unknown-routine") if wanted == "routine" else (ROLES, "unknown-kind")
        noun = "wave, encounter, event or stage" if wanted == "routine" else wanted
        declaration = {"routine": "wave", "kind": "enemy"}.get(wanted, wanted)
        hint = suggest(text, [*names.suggestible(forms), *nearby], f"declare it with `{declaration} {text}:`")
        hint = import_hint(text, forms) or hint
        return context.report(name, code, f"there is no {noun} called `{text}`", hint)
    if wanted == "button" and text in _WAYS:
        hint = f"a test moves the player with `steer {_WAYS[text]} for 1s`, and a script reads `steering`"
        return context.report(name, "unknown-name", f"`{text}` steers, and is no input", hint)
    if form := _FORM_OF_TYPE.get(wanted):
        control = text if text in CONTROLS else "shift"
        declaration = f'input {text} = "{control}"' if form == "input" else f"status {text}:"
        known = [*names.suggestible((form,)), *CHOICES.get(wanted, ()), *nearby]
        hint = suggest(text, known, f"declare it with `{declaration}`")
        return context.report(name, "unknown-name", f"there is no {form} called `{text}`", hint)
    if wanted in CHOICES:
        hint = suggest(text, [*CHOICES[wanted], *nearby], f"choose from {', '.join(CHOICES[wanted])}")
        return context.report(name, "unknown-name", f"there is no {wanted} called `{text}`", hint)
    if scope.kind and text in names.kind_vars[False]:
        message = f"`{scope.kind.name.text}` has no var called `{text}`"
        return context.report(
            name, "unknown-name", message, f"declare it in the kind with `var {text} = ...`"
        )
    meant = closest(
        text, [*nearby, *names.suggestible(VALUE_FORMS), *names.kind_vars[False], *VALUES, *STATS]
    )
    if text in _ADVICE and wanted != "variable":
        hint = _ADVICE[text]
    elif text in ("x", "y"):
        hint = f"write `move by (1, 0)` to move, or `let {text} = ...` for a value of your own"
    elif text in PREPOSITIONS and wanted != "variable":
        hint = f"give it a value, as in `{text} 3`"
    elif text in FUNCTIONS:
        hint = f"call it: `{text}(...)`"
    elif text in VERBS:
        hint = f"for a next step, write `then {text}`"
    elif text in names.top_level_lets:
        hint = f"a `let` reaches only the lines below it in its block; to share it, write `var {text} = ...`"
    elif wanted in ("text", "any") and not meant:
        hint = "put text in double quotes, or declare the name with `let`, `var` or `const`"
    elif wanted == "variable" and not meant:
        hint = f"declare it with `let {text} = ...`, or at the top level with `var`"
    else:
        hint = f"did you mean `{meant}`?" if meant else "declare it with `let`, `var` or `const`"
    return context.report(name, "unknown-name", f"there is nothing called `{text}` here", hint)
