"""Resolves a whole script: its own declarations, and those of the library that they reach."""

from collections.abc import Mapping
from typing import NamedTuple

from ..controls import MAX_INPUTS
from ..diagnostics import Diagnostic
from ..loader import Module
from ..plan import LIBRARY_PREFIX, Arguments, Block, Declaration, Expression, Input, Plan
from ..source import Span
from ..syntax import nodes
from ..syntax.outline import Line
from .context import Context, Facts, Scope
from .declarations import fixed_scope, resolve_arena, resolve_declaration, without_actor
from .expressions import expression
from .namespace import Namespace
from .reuse import Resolver
from .steps import body

DEFAULT_PLAYER = LIBRARY_PREFIX + "ship"
# The key of the facts about what is no declaration: the top-level statements and the arena.
TOP_LEVEL = ""

# A value from outside for a param, and the one-line source that it was read from.
Override = tuple[nodes.Expression, Line]


class Resolved(NamedTuple):
    """A Plan that may still hold mistakes, with the params' own values. `overrides` is by key."""

    plan: Plan
    facts: Mapping[str, Facts]
    overrides: Mapping[str, Expression]


def resolve_script(names: Namespace, modules: list[Module], overrides: Mapping[str, Override]) -> Resolved:
    top = Facts()

    def context_at(line: Line, scope: Scope) -> Context:
        context = Context(names, line, False, scope)
        context.facts = top
        return context

    main: Block = ()
    if names.main:
        main = body(context_at(names.main[0][1], Scope({})), names.main, without_actor("the top level"))
    arena: Arguments = ()
    for position, (header, line) in enumerate(names.arenas):
        arena = resolve_arena(context_at(line, Scope({})), header)
        if position:
            first = ((names.arenas[0][1].span(names.arenas[0][0]), "first set up here"),)
            names.problems.append(
                Diagnostic(
                    "duplicate-name", "a game has one `arena`", line.span(header), "join the two", first
                )
            )

    players = _players(names)
    if not players:  # only a damaged replay has such a library
        message, hint = "the library was not stored with the script", "store the script again"
        names.problems.append(Diagnostic("bad-import", message, Span(modules[0].source, 1, 1, 1, 1), hint))
    facts = {TOP_LEVEL: top}
    declarations: dict[str, Declaration] = {}
    values: dict[str, Expression] = {}
    pending = [*names.script, *overrides, *players, *(reference.key for reference in top.references)]
    resolver = Resolver(names, modules[0].source.name)
    for key in pending:  # grows by what each names
        if key not in facts:
            entry = names.by_key[key]
            declaration, facts[key] = resolver.resolve(entry)
            if declaration:
                declarations[key] = declaration
            if key in overrides:
                syntax, line = overrides[key]
                context = Context(names, line, entry.in_library, fixed_scope("a param"))
                context.facts = facts[key] = Facts(dict(facts[key].traits), list(facts[key].references))
                values[key] = expression(context, syntax)
            pending += [reference.key for reference in facts[key].references]
    resolver.keep()
    for entry in names.duplicates:
        resolve_declaration(Context(names, entry.line, entry.in_library, Scope({})), entry)
    _limit_inputs(names, declarations)
    sources = tuple(module.source for module in modules)
    host_words = {name: names.host.words[name] for name in sorted(names.used_host_words)}
    host_signals = tuple(sorted(names.heard_host_signals))
    named = frozenset(
        each.key for key, found in facts.items() for each in found.references if each.key != key
    )
    declarations = dict(sorted(declarations.items()))
    script = Plan(declarations, arena, main, players, sources, host_words, host_signals, named=named)
    return Resolved(script, facts, values)


def _limit_inputs(names: Namespace, declarations: Mapping[str, Declaration]) -> None:
    """`fire` is always one of them."""
    inputs = [
        entry
        for key, entry in names.by_key.items()
        if isinstance(declarations.get(key), Input) and entry.name.text != "fire"
    ]
    if len(inputs) >= MAX_INPUTS:
        message = f"a game has at most {MAX_INPUTS} inputs, `fire` among them"
        hint = "let one input do several things"
        names.problems.append(Diagnostic("too-large", message, inputs[MAX_INPUTS - 1].span, hint))


def _players(names: Namespace) -> tuple[str, ...]:
    own = [kind for kind in names.kinds if kind.form == "player" and not kind.in_library]
    extended = {kind.parent for kind in own}
    default = tuple(kind.key for kind in names.kinds if kind.form == "player" and kind.key == DEFAULT_PLAYER)
    return tuple(sorted(kind.key for kind in own if kind not in extended)) or default
