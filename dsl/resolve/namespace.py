"""Every declared name, collected before any body is read, so that order changes nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..assets import Assets, Home
from ..diagnostics import Diagnostic
from ..host import HostWords
from ..loader import Module
from ..plan import LIBRARY_PREFIX
from ..source import Source, Span
from ..spelling import closest, suggest, with_article
from ..syntax import nodes
from ..syntax.foreign import FOREIGN_DECLARATIONS
from ..syntax.nodes import Chain
from ..syntax.outline import Line
from ..syntax.roles import ROLES, ROUTINES, STATEMENT_WORDS
from ..words import VERBS
from .survey import has_board, sent_signals

VARIABLES = ("const", "param", "var")
VALUE_FORMS = (*VARIABLES, *ROLES, *ROUTINES)
VERB_FORMS = ("action", "status")
DECLARING_WORDS = (*VALUE_FORMS, *VERB_FORMS, "func", "input")

# Later mistakes get no "did you mean" for the script's own names, since each is compared with them all.
MAX_SUGGESTIONS = 100

# Statements joined by `then`, and the line that they are on.
Row = tuple[Chain, Line]


def rows_of(body: Chain | None, line: Line) -> list[Row]:
    """A block: what follows the colon, or else the lines below."""
    return [(body, line)] if body else [(child.chain, child) for child in line.children]


@dataclass(eq=False, slots=True)
class Entry:
    """`form` is the declaring keyword, or empty if that was misspelt. The last four fields are for kinds."""

    key: str
    form: str
    name: nodes.Name
    statement: nodes.Header | nodes.Definition | nodes.Broken | nodes.Command
    line: Line
    in_library: bool
    for_tests: bool
    parent: Entry | None = None
    vars: dict[str, Span] = field(default_factory=dict)
    sets_position: bool = False
    is_sound: bool = True

    @property
    def span(self) -> Span:
        return self.line.span(self.name)

    @property
    def is_broken(self) -> bool:
        return isinstance(self.statement, (nodes.Broken, nodes.Command))

    def lineage(self) -> Iterator[Entry]:
        """The kind, then its ancestors."""
        kind: Entry | None = self
        while kind:
            yield kind
            kind = kind.parent

    def has_var(self, name: str) -> bool:
        return any(name in kind.vars for kind in self.lineage())

    def meaning(self) -> object:
        """All that resolving another declaration can learn of this one, short of a mistake."""
        if self.form in ROLES:
            detail = [
                (kind.key, kind.form, *kind.vars, kind.sets_position, kind.is_sound)
                for kind in self.lineage()
            ]
        else:
            detail = getattr(self.statement, "parameters", ())
        return self.key, self.form, self.is_broken, self.for_tests, detail


class Namespace:
    def __init__(
        self, modules: list[Module], assets: Assets, host: HostWords, problems: list[Diagnostic]
    ) -> None:
        self.problems = problems
        self.assets = assets
        self.signals = sent_signals(modules) | dict.fromkeys(host.signals, True)
        self.host = host
        self.used_host_words: set[str] = set()
        self.heard_host_signals: set[str] = set()
        self.has_board = has_board(modules)
        self._modules = modules
        self.script: dict[str, Entry] = {}
        self.library: dict[str, Entry] = {}
        self.duplicates: list[Entry] = []
        self.arenas: list[tuple[nodes.Header, Line]] = []
        self.main: list[Row] = []
        # The names of all kinds' vars: those that the script sees, and those that the library sees.
        self.kind_vars: dict[bool, set[str]] = {False: set(), True: set()}
        self._imported_steps: list[Span] = []
        for module in modules:
            for line in module.lines:
                self._sort(line, module, is_main=module is modules[0])
        self._refuse_imported_steps()
        self.by_key = {entry.key: entry for entry in (*self.script.values(), *self.library.values())}
        self.kinds = [entry for entry in self.by_key.values() if entry.form in ROLES]
        for kind in sorted(self.kinds, key=lambda kind: kind.key):
            self._survey(kind)
            self._link(kind)

    def find(self, name: str, forms: tuple[str, ...], from_library: bool) -> Entry | None:
        """The library never sees the script's names, so a script cannot disturb it."""
        for table in (self.library,) if from_library else (self.script, self.library):
            entry = table.get(name)
            if entry and entry.in_library and not from_library and self.host.hides(name, entry.form):
                return None
            if entry and (entry.form in forms or not entry.form):
                return entry
        return None

    def names(self, forms: tuple[str, ...]) -> list[str]:
        return [entry.name.text for entry in self.by_key.values() if entry.form in forms]

    def suggestible(self, forms: tuple[str, ...]) -> list[str]:
        """The names that a misspelt one is compared with."""
        return self.names(forms) if len(self.problems) < MAX_SUGGESTIONS else []

    @cached_property
    def top_level_lets(self) -> set[str]:
        return {chain[0].name.text for chain, _ in self.main if isinstance(chain[0], nodes.Definition)}

    def meanings(self) -> Mapping[str, object]:
        """What each name stands for, in a form that is equal in two compiles if it stands for the same."""
        meanings: defaultdict[str, list[object]] = defaultdict(list)
        for entry in self.by_key.values():
            meanings[entry.name.text].append(entry.meaning())
        for name in self.kind_vars[False]:
            meanings[name].append(("var", name in self.kind_vars[True]))
        for name, carries in self.signals.items():
            meanings[name].append(("signal", carries))
        return meanings

    def home_of(self, source: Source) -> Home:
        """A param's value from outside counts as the main file's."""
        module = next(
            (module for module in self._modules if module.source.name == source.name), self._modules[0]
        )
        return Home(module.stored.name, module.folder)

    def _sort(self, line: Line, module: Module, is_main: bool) -> None:
        statement = line.chain[0]
        name: nodes.Name | None = None
        form = ""
        match statement:
            case nodes.Import():
                return
            case nodes.Header(form="arena"):
                self.arenas.append((statement, line))
                return
            case nodes.Header(form="test"):
                name, form = statement.name, "test"
            case nodes.Broken(form="test"):
                return
            case nodes.Header() | nodes.Definition() | nodes.Broken() if statement.form in DECLARING_WORDS:
                name, form = statement.name, statement.form
            case nodes.Broken() if line.children and _may_declare(statement.form):
                name = statement.name
            case nodes.Command() if line.children and statement.verb.text not in (*VERBS, *self.host.verbs):
                name = self._misdeclared(statement, line)
        if name and not isinstance(statement, nodes.Assignment | nodes.Control):
            prefix = LIBRARY_PREFIX if module.in_library else ""
            self._declare(
                Entry(prefix + name.text, form, name, statement, line, module.in_library, module.is_for_tests)
            )
            if len(line.chain) > 1:
                self._report(
                    "misplaced",
                    "`then` cannot follow a declaration",
                    line.span(line.chain[1]),
                    "give this a line of its own",
                )
        elif is_main:
            self.main.append((line.chain, line))
        elif not isinstance(statement, nodes.Broken):
            self._imported_steps.append(line.span(statement))

    def _refuse_imported_steps(self) -> None:
        """A file of tests may import a whole game, whose top-level statements then do not run."""
        has_tests = any(getattr(line.chain[0], "form", "") == "test" for line in self._modules[0].lines)
        if self.main or not has_tests:
            for span in self._imported_steps:
                hint = "move this into a `wave` or an `action`, or into the main file"
                self._report("misplaced", "an imported file only declares things", span, hint)

    def _misdeclared(self, command: nodes.Command, line: Line) -> nodes.Name | None:
        """Reports `enemey bat:` or `def dive(y):`, and returns the name that it was meant to declare."""
        verb, span = command.verb.text, line.span(command.verb)
        value = command.arguments[0].value if command.arguments else None
        name = value.name if isinstance(value, nodes.Call) else value
        if verb in FOREIGN_DECLARATIONS:
            self._report("foreign-syntax", f"Foescript has no `{verb}`", span, FOREIGN_DECLARATIONS[verb])
        elif verb == "test":
            self._report("syntax", "a test has a title in quotes", span, 'write `test "bats come":`')
            return command.verb._replace(text=f"test at {span}")
        elif isinstance(name, nodes.Name) and (meant := closest(verb, DECLARING_WORDS)):
            self._report("syntax", f"no declaration begins with `{verb}`", span, f"did you mean `{meant}`?")
        else:
            return None
        return name if isinstance(name, nodes.Name) else command.verb

    def _declare(self, entry: Entry) -> None:
        name = entry.name.text
        first = (self.library if entry.in_library else self.script).setdefault(name, entry)
        if first is not entry and not entry.is_broken and not first.is_broken:
            self.duplicates.append(entry)
            related = ((first.span, "first declared here"),)
            self.problems.append(
                Diagnostic(
                    "duplicate-name",
                    "two tests have this title" if entry.form == "test" else f"`{name}` is declared twice",
                    entry.span,
                    "give one of them another name",
                    related,
                )
            )
        elif entry.form in VERB_FORMS and name in STATEMENT_WORDS:
            message = f"`{name}` begins a statement of its own, so this {entry.form} could never be used"
            self._report("reserved-name", message, entry.span, "choose another name")

    def _survey(self, kind: Entry) -> None:
        kind.is_sound = not kind.is_broken
        for chain, line in rows_of(nodes.body_of(kind.statement), kind.line):
            match chain[0]:
                case nodes.Definition(name=name) | nodes.Broken(form="var", name=nodes.Name() as name):
                    kind.vars.setdefault(name.text, line.span(name))
                case nodes.Assignment(target=nodes.Name(text="position")) | nodes.Broken(form="position"):
                    kind.sets_position = True
        self.kind_vars[False].update(kind.vars)
        if kind.in_library:
            self.kind_vars[True].update(kind.vars)

    def _link(self, kind: Entry) -> None:
        name = kind.statement.parent if isinstance(kind.statement, nodes.Header) else None
        if name is None:
            return
        span = kind.line.span(name)
        parent = self.find(name.text, ROLES, kind.in_library)
        if parent is kind:  # as in `player ship extends ship`
            parent = self.find(name.text, ROLES, from_library=True) or kind
        if parent is None:
            hint = suggest(
                name.text,
                set(self.suggestible((kind.form,))) - {kind.name.text},
                f"declare it with `{kind.form} {name.text}:`",
            )
            self._report("unknown-kind", f"there is no {kind.form} called `{name.text}`", span, hint)
        elif parent.form not in (kind.form, ""):
            message = f"{with_article(kind.form)} cannot extend {with_article(parent.form)}"
            hint = f"declare it as `{parent.form} {kind.name.text}`"
            self.problems.append(
                Diagnostic("wrong-parent", message, span, hint, ((parent.span, "the parent"),))
            )
        elif kind in parent.lineage():
            self._report(
                "cycle",
                f"`{kind.name.text}` would be its own ancestor",
                span,
                "move what they share into a kind that extends nothing",
            )
        else:
            kind.parent = parent
        kind.is_sound = kind.parent is not None and bool(kind.parent.form)

    def _report(self, code: str, message: str, span: Span, hint: str) -> None:
        self.problems.append(Diagnostic(code, message, span, hint))


def _may_declare(word: str) -> bool:
    """Whether a line that begins with this word was probably meant as a declaration."""
    is_known = word in VERBS or word in STATEMENT_WORDS
    return word in FOREIGN_DECLARATIONS or (not is_known and closest(word, DECLARING_WORDS) is not None)
