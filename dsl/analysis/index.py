"""Finds every name in a file and what it stands for. Where a name could mean several things, the Plan says."""

import os
import re
from collections.abc import Iterator

from .. import plan
from ..loader import LIBRARY, SUFFIX, Module
from ..resolve.namespace import DECLARING_WORDS, VARIABLES, Entry, Namespace, Row, rows_of
from ..resolve.steps import groups_in
from ..sheets.reading import is_sheet, split_worksheet
from ..source import Span
from ..syntax import nodes
from ..syntax.outline import Line
from ..syntax.roles import BIRTH_VERBS, ROLES
from ..words import ARENA, CHOICES, EVENT, EXPECT, STATS, STATUS, TEST, TRIGGER_LOCALS, TRIGGERS, VALUES
from .symbols import (
    REPEAT,
    Callee,
    Meanings,
    Occurrence,
    Symbol,
    find_function,
    find_verb,
    trigger_word,
)

HEADER_WORDS = {"status": STATUS, "event": EVENT, "test": TEST}
CONTROL_WORDS = {"repeat": REPEAT, "expect": EXPECT, "expect always": EXPECT}
_NAMING = (plan.Global, plan.Builtin, plan.Choice, plan.Local, plan.Member, plan.KindVar)
_INSIDE_BRACKETS = re.compile(r"(?:[(\s]|#.*)*([^\s)#]+)")

Locals = dict[str, Symbol]


def meanings_in(script: plan.Plan) -> Meanings:
    return {
        (node.span.source.name, node.span.line, node.span.column): node
        for node in plan.walk((*script.declarations.values(), script.main, script.arena))
        if isinstance(node, _NAMING) and getattr(node, "subject", None) is None
    }


def index_module(module: Module, names: Namespace, meanings: Meanings) -> list[Occurrence]:
    indexer = _Indexer(module, names, meanings)
    main: list[Row] = []
    for line in module.lines:
        first = line.chain[0]
        is_declaration = getattr(first, "form", "") in DECLARING_WORDS
        if is_declaration or isinstance(first, nodes.Header | nodes.Import):
            indexer.declaration(line)
        else:
            main.append((line.chain, line))
    indexer.body(main, {})
    return sorted(indexer.found, key=lambda each: each.span[1:])


def _given(*names: str) -> Locals:
    return {name: Symbol("given", name) for name in names}


def _parts(value: object) -> Iterator[nodes.Name | nodes.Attribute | nodes.Call]:
    """The outermost parts of a value that hold a name, found without recursion, as a sum may be long."""
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, nodes.Name | nodes.Attribute | nodes.Call):
            yield part
            if isinstance(part, nodes.Attribute):
                pending.append(part.subject)
        elif isinstance(part, tuple):
            pending.extend(part)


class _Indexer:
    def __init__(self, module: Module, names: Namespace, meanings: Meanings) -> None:
        self.module = module
        self.names = names
        self.meanings = meanings
        self.in_library = module.in_library
        self.kind_vars = names.kind_vars[module.in_library]
        self.found: list[Occurrence] = []
        self.kind: Entry | None = None
        self._files: dict[str, str] = {}

    def declaration(self, line: Line) -> None:
        statement = line.chain[0]
        if isinstance(statement, nodes.Import):
            return self._import(line, statement.path)
        assert isinstance(statement, nodes.Header | nodes.Definition | nodes.Broken)
        name, form = statement.name, statement.form
        table = self.names.library if self.in_library else self.names.script
        entry = table.get(name.text) if name and form in DECLARING_WORDS else None
        if name and entry:
            self._entry(line, name, entry, is_definition=entry.span == line.span(name))
        scope: Locals = {}
        if isinstance(statement, nodes.Header):
            if statement.parent and entry and entry.parent:
                self._entry(line, statement.parent, entry.parent)
            word = HEADER_WORDS.get(form)
            self._arguments(line, Callee(word) if word else None, statement.arguments, {})
            for parameter in statement.parameters:
                self._value(line, parameter.default, {})
                self._bind(line, parameter.name, "parameter", scope, entry)
        self._value(line, getattr(statement, "value", None), scope)
        rows = rows_of(nodes.body_of(statement), line)
        if form in (*ROLES, "status", "arena"):
            self.kind = entry if form in ROLES else None
            for row in rows:
                self._member(row, form)
            self.kind = None
        else:
            self.body(rows, scope)

    def body(self, rows: list[Row], scope: Locals) -> None:
        groups = {name: Symbol("group", name, self._home(span)) for name, span in groups_in(rows).items()}
        self._block(rows, groups | scope)

    def _home(self, span: Span) -> str:
        name = span.source.name
        if name not in self._files:
            self._files[name] = os.path.realpath(name)
        return f"{self._files[name]}:{span.line}:{span.column}"

    def _add(self, line: Line, name: nodes.Name, symbol: Symbol, **details: object) -> None:
        # A bracketed name's place takes in its brackets.
        inner = _INSIDE_BRACKETS.match(line.text, name.start) if line.text[name.start] == "(" else None
        span = line.span(nodes.Place(*inner.span(1)) if inner else name)
        self.found.append(Occurrence(span, symbol)._replace(**details))

    def _entry(self, line: Line, name: nodes.Name, entry: Entry, is_definition: bool = False) -> None:
        symbol = Symbol(entry.form, name.text, self._home(entry.span))
        self._add(line, name, symbol, is_definition=is_definition, record=entry)

    def _bind(self, line: Line, name: nodes.Name, form: str, scope: Locals, of: Entry | None = None) -> None:
        scope[name.text] = Symbol(form, name.text, self._home(line.span(name)))
        self._add(line, name, scope[name.text], is_definition=True, record=of)

    def _import(self, line: Line, text: nodes.Text) -> None:
        name = text.parts[0] if len(text.parts) == 1 else None
        if isinstance(name, str) and name in self.module.stored.imports and self.module.folder:
            file, _ = split_worksheet(name)
            is_own = file.endswith(SUFFIX) or is_sheet(file)
            path = self.module.folder / file if is_own else LIBRARY / f"{name}{SUFFIX}"
            self.found.append(Occurrence(line.span(text), Symbol("import", name, os.path.realpath(path))))

    def _member(self, row: Row, form: str) -> None:
        (statement, *_), line = row
        match statement:
            case nodes.Definition():
                self._add(line, statement.name, Symbol("kind var", statement.name.text), is_definition=True)
                self._value(line, statement.value, {})
            case nodes.Assignment(target=nodes.Name() as name):
                if form == "arena":
                    self._label(line, Callee(ARENA), name, None)
                else:
                    self._setting(line, name, bool(self.kind and self.kind.has_var(name.text)))
                self._value(line, statement.value, {})
            case nodes.Header(form="on", name=name):
                word = trigger_word(name.text)
                if name.text in TRIGGERS:
                    self._add(line, name, Symbol("trigger", name.text), record=word)
                else:
                    self._add(line, name, Symbol("signal", name.text))
                self._arguments(line, Callee(word), statement.arguments, {})
                given = TRIGGER_LOCALS.get(name.text, ()) if name.text in TRIGGERS else ("value",)
                self.body(rows_of(statement.body, line), _given(*given))
            case _:
                self.body(rows_of(nodes.body_of(statement), line), {})

    def _setting(self, line: Line, name: nodes.Name, is_var: bool, gap: Span | None = None) -> None:
        if is_var or (name.text in self.kind_vars and name.text not in STATS):
            self._add(line, name, Symbol("kind var", name.text), gap=gap)
        elif name.text in STATS:
            self._add(line, name, Symbol("stat", name.text), record=STATS[name.text])

    def _block(self, rows: list[Row], outer: Locals) -> None:
        block_scope = dict(outer)
        for chain, line in rows:
            scope = block_scope
            for statement in chain:
                inner = self._step(line, statement, scope)
                if (body := nodes.body_of(statement)) is not None or statement is chain[-1]:
                    self._block(rows_of(body, line), inner)
                elif isinstance(statement, nodes.Command) and statement.verb.text in ("spawn", "fire"):
                    scope = inner  # the rest of the line is the newborn's

    def _step(self, line: Line, statement: nodes.Statement, scope: Locals) -> Locals:
        """Returns the scope of the statement's block."""
        match statement:
            case nodes.Command():
                return self._command(line, statement, scope)
            case nodes.Definition():
                self._value(line, statement.value, scope)
                self._bind(line, statement.name, "local", scope)
            case nodes.Assignment():
                self._value(line, (statement.target, statement.value), scope)
            case nodes.Broken(form="let", name=nodes.Name() as name):
                self._bind(line, name, "local", scope)
            case nodes.Control():
                word = CONTROL_WORDS.get(statement.form)
                self._arguments(line, Callee(word) if word else None, statement.arguments, scope)
                if statement.name:
                    scope = dict(scope)
                    self._bind(line, statement.name, "local", scope)
        return scope

    def _command(self, line: Line, command: nodes.Command, scope: Locals) -> Locals:
        verb, arguments, inner = command.verb, command.arguments, scope
        callee = find_verb(self.names, verb.text, self.in_library)
        self._callee(line, verb, callee, "verb")
        built_in = verb.text if callee and not callee.entry else ""
        first = arguments[0] if arguments else None
        if first and isinstance(first.value, nodes.Name):
            label = first.name.text if first.name else ""
            if (built_in, label) in (("signal", ""), ("wait", "for")):
                symbol = Symbol("signal", first.value.text)
                self._add(line, first.value, symbol, is_definition=built_in == "signal")
                scope.update(_given("value") if built_in == "wait" else {})
                arguments = arguments[1:]
        if built_in in BIRTH_VERBS:
            plain = [argument for argument in arguments if not argument.name]
            has_count = len(plain) > 1 or any(each.name and each.name.text == "count" for each in arguments)
            inner = scope | _given(*(("i", "n") if has_count else ()))
            once = [
                each for each in arguments if each in plain[:-1] or (each.name and each.name.text == "over")
            ]
            self._arguments(line, callee, tuple(once), scope)
            arguments = tuple(each for each in arguments if each not in once)
        self._arguments(line, callee, arguments, inner)
        if command.handle:
            self._bind(line, command.handle, "local", scope)
        return inner

    def _callee(self, line: Line, name: nodes.Name, callee: Callee | None, form: str) -> None:
        if callee and callee.entry:
            self._entry(line, name, callee.entry)
        elif callee:
            self._add(line, name, Symbol(form, name.text), record=callee.word)

    def _arguments(
        self, line: Line, callee: Callee | None, arguments: tuple[nodes.Argument, ...], scope: Locals
    ) -> None:
        is_built_in = callee is not None and callee.entry is None
        for argument in arguments:
            name, value = argument.name, argument.value
            label = name.text if name else ""
            if name and callee:
                gap = nodes.Place(name.end, value.start)
                self._label(line, callee, name, None if "=" in line.quote(gap) else line.span(gap))
            if is_built_in and label == "as" and isinstance(value, nodes.Name) and value.text in scope:
                self._add(line, value, scope[value.text], is_definition=True)
            else:
                inner = scope | _given("it") if is_built_in and label == "where" else scope
                self._value(line, (value, argument.weight), inner)

    def _label(self, line: Line, callee: Callee, name: nodes.Name, gap: Span | None) -> None:
        word, entry = callee
        if entry and entry.form != "status":
            for parameter in getattr(entry.statement, "parameters", ()):
                if parameter.name.text == name.text:
                    home = self._home(entry.line.span(parameter.name))
                    self._add(line, name, Symbol("parameter", name.text, home), record=entry, gap=gap)
        elif param := next((param for param in word.params if param.name == name.text), None):
            self._add(line, name, Symbol("argument", name.text, word.name), record=param)
        elif word.name in BIRTH_VERBS and name.text not in ("as", "for"):
            self._setting(line, name, False, gap)

    def _value(self, line: Line, value: object, scope: Locals) -> None:
        for part in _parts(value):
            if isinstance(part, nodes.Name):
                self._name(line, part, scope)
            elif isinstance(part, nodes.Attribute):
                self._setting(line, part.name, False)
            else:
                callee = find_function(self.names, part.name.text, self.in_library)
                self._callee(line, part.name, callee, "function")
                self._arguments(line, callee, part.arguments, scope)

    def _name(self, line: Line, name: nodes.Name, scope: Locals) -> None:
        text, span = name.text, line.span(name)
        meaning = self.meanings.get((span.source.name, span.line, span.column))
        local = scope.get(text)
        if local and (local.form != "given" or meaning is None or isinstance(meaning, plan.Local)):
            return self._add(line, name, local)
        match meaning:
            case plan.Global():
                self._entry(line, name, self.names.by_key[meaning.key])
            case plan.Member() | plan.KindVar():
                self._setting(line, name, isinstance(meaning, plan.KindVar))
            case plan.Choice():
                self._add(line, name, Symbol("choice", text, meaning.family))
            case plan.Builtin() if text in VALUES:
                self._add(line, name, Symbol("value", text), record=VALUES[text])
            case _:
                self._guess(line, name)

    def _guess(self, line: Line, name: nodes.Name) -> None:
        """For what the Plan leaves out: a default, a line with a mistake, or an unused part of the library."""
        text = name.text
        entry = self.names.find(text, DECLARING_WORDS, self.in_library)
        family = next((family for family, choices in CHOICES.items() if text in choices), None)
        if text in self.kind_vars:
            self._setting(line, name, True)
        elif entry and entry.form not in ("action", "func") and (entry.form in VARIABLES or not family):
            self._entry(line, name, entry)
        elif text in VALUES:
            self._add(line, name, Symbol("value", text), record=VALUES[text])
        elif text in STATS:
            self._setting(line, name, False)
        elif family:
            self._add(line, name, Symbol("choice", text, family))
