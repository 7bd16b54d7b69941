"""Where the resolver stands: the names in scope, and what may be done there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic
from ..plan import Expression, Step
from ..source import Span
from ..syntax.nodes import Call, Name, Placed
from ..syntax.outline import Line
from ..words import Word
from .namespace import Entry, Namespace

# Blocks and expressions together. Each later pass recurses over the tree, so this bounds their stacks.
MAX_DEPTH = 64

# What a piece of script does: uses the running actor, reads what changes in play, reads the game's setup
# (the arena, or an event's odds), rolls dice, goes on after the present moment, or does what only a test may.
# An action, func or const has the traits of all that it uses.
Trait = Literal["actor", "changes", "setup", "dice", "lasts", "tests"]


@dataclass(frozen=True, slots=True)
class Invalid(Expression):
    """Stands for a value whose mistake is reported. It fits anywhere, so nothing else is blamed."""


@dataclass(frozen=True, slots=True)
class Skipped(Step):
    """Stands for a step whose mistake is reported, and holds what can still be checked."""

    body: tuple[Step, ...] = ()


class Ban(NamedTuple):
    """Why a place cannot have a trait. `{}` in the message stands for what was done."""

    code: str
    message: str
    hint: str


class Use(NamedTuple):
    span: Span
    what: str
    hint: str = ""


class Reference(NamedTuple):
    key: str
    span: Span
    bans: Mapping[Trait, Ban]
    contained: frozenset[Trait]


@dataclass(slots=True)
class Facts:
    """What one declaration does itself, and which others it names."""

    traits: dict[Trait, Use] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)
    assets: list[tuple[str, str, str]] = field(default_factory=list)  # each one's name, path and digest


class Binding(NamedTuple):
    """A local. `fixed` says why it cannot be assigned; `owner` tells which coroutine has the original."""

    span: Span
    owner: int
    fixed: str = ""
    is_implicit: bool = False
    hides: Span | None = None  # the script's own name that a spawn's `i` or `n` stands in front of


class Scope(NamedTuple):
    locals: dict[str, Binding]
    groups: Mapping[str, Span] = {}
    # The running actor's kind, where the text tells.
    kind: Entry | None = None
    bans: Mapping[Trait, Ban] = {}
    # Traits that are provided for here, and so are not asked of the declaration's caller.
    contained: frozenset[Trait] = frozenset()
    owner: int = 0
    in_loop: bool = False
    # What `break` or `return` would have to cross.
    break_barrier: str = ""
    return_barrier: str = ""
    in_where: bool = False
    # Under a line with a mistake, which may have been meant to declare anything.
    is_doubtful: bool = False

    def nested(self) -> Scope:
        return Scope(dict(self.locals), *self[1:])


class Context:
    """The state of resolving one declaration."""

    def __init__(self, names: Namespace, line: Line, in_library: bool, scope: Scope) -> None:
        self.names = names
        self.line = line
        self.in_library = in_library
        self.scope = scope
        self.facts = Facts()
        # False once the result depends on more than `Namespace.meanings` tells, or has left a mark there.
        self.is_reusable = True
        self.depth = 0
        self.was_too_deep = False
        # The one call that may be a layout: the `at` of the spawn in hand.
        self.layout: Call | None = None

    def span(self, place: Placed) -> Span:
        return self.line.span(place)

    def report(
        self, place: Placed, code: str, message: str, hint: str, *related: tuple[Span, str]
    ) -> Invalid:
        return self.report_at(self.span(place), code, message, hint, *related)

    def report_at(
        self, span: Span, code: str, message: str, hint: str, *related: tuple[Span, str]
    ) -> Invalid:
        if not (self.scope.is_doubtful and code in ("unknown-name", "bad-jump")):
            self.names.problems.append(Diagnostic(code, message, span, hint, related))
        return Invalid(span=span)

    def too_deep(self, place: Placed) -> Invalid:
        if not self.was_too_deep:
            self.was_too_deep = True
            message = f"blocks, `else if`s and operators nest at most {MAX_DEPTH} deep"
            self.report(place, "too-deep", message, "move a part into a `let`, a `func` or an `action`")
        return Invalid(span=self.span(place))

    def find(self, name: str, forms: tuple[str, ...]) -> Entry | None:
        return self.names.find(name, forms, self.in_library)

    def host_word(self, name: str, words: Mapping[str, Word]) -> Word | None:
        """One of the host's verbs or functions, which the library never sees."""
        if self.in_library or name not in words:
            return None
        self.names.used_host_words.add(name)
        self.is_reusable = False
        return words[name]

    def use(self, trait: Trait, place: Placed, what: str, hint: str = "") -> None:
        if ban := self.scope.bans.get(trait):
            self.report(
                place, ban.code, ban.message.format(what), (ban.code == "no-actor" and hint) or ban.hint
            )
        elif trait not in self.scope.contained and trait not in self.facts.traits:
            self.facts.traits[trait] = Use(self.span(place), what, hint)

    def refer(self, entry: Entry, span: Span) -> None:
        self.facts.references.append(Reference(entry.key, span, self.scope.bans, self.scope.contained))

    def declare(self, name: Name, fixed: str = "") -> None:
        earlier = self.scope.locals.get(name.text)
        first = earlier.span if earlier and not earlier.is_implicit else self.scope.groups.get(name.text)
        if first:
            hint = (
                f"choose another name, or assign with `{name.text} = ...`"
                if earlier
                else "choose another name"
            )
            self.report(
                name,
                "duplicate-name",
                f"`{name.text}` is already in use here",
                hint,
                (first, "declared here"),
            )
        self.scope.locals[name.text] = Binding(self.span(name), self.scope.owner, fixed)

    def excuse(self, name: Name) -> None:
        """A line with a mistake may have been meant to declare this name, so its uses are not blamed."""
        self.scope.locals[name.text] = Binding(self.span(name), self.scope.owner, is_implicit=True)

    def with_implicit(self, place: Placed, *names: str) -> Scope:
        """The present scope with `i` and `n`, `it`, or what a trigger gives."""
        scope = self.scope.nested()
        for name in names:
            scope.locals[name] = Binding(
                self.span(place), scope.owner, "is set by the game", is_implicit=True
            )
        return scope

    def with_numbering(self, count: Placed, is_own_n: bool) -> Scope:
        """With a spawn's `i` and `n`. If the count is the script's own `n`, the two are the same."""
        scope = self.with_implicit(count, "i", "n")
        for name in ("i",) if is_own_n else ("i", "n"):
            local, entry = self.scope.locals.get(name), self.find(name, ("const", "param", "var"))
            own = (local.hides if local.is_implicit else local.span) if local else entry and entry.span
            scope.locals[name] = scope.locals[name]._replace(hides=own)
        return scope

    def for_another_actor(self, scope: Scope, kind: Entry | None, barrier: str) -> Scope:
        """The scope of a newborn's chain or a `tell` block."""
        return scope._replace(
            kind=kind,
            bans={},
            contained=frozenset(("actor", "lasts")),
            owner=scope.owner + 1,
            break_barrier=barrier,
            return_barrier="",
        )

    def is_kind_var(self, name: str) -> bool:
        """Whether the running actor may have a var of this name."""
        kind = self.scope.kind
        if name not in self.names.kind_vars[self.in_library]:
            return False
        return kind is None or kind.has_var(name) or not kind.is_sound
