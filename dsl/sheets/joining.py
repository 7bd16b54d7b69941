"""Joins the sheets' rows to the kinds that the scripts declare, and declares the rest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ..diagnostics import Diagnostic
from ..source import Span
from ..syntax import nodes
from ..syntax.outline import Line
from ..syntax.roles import ROLES
from .cells import parts_of
from .headers import letters
from .reading import Sheet
from .rows import SUMMARIES, CellLine, KindVars, Naming, Row, read_rows

_TYPE_OF_LITERAL: dict[type, str] = {nodes.Text: "text", nodes.Flag: "flag"}


class KindLine(Line):
    """A kind's first line, copied so that rows can add to it. Its parent may be named in a cell."""

    __slots__ = ("_first", "_parent_cell", "header", "named", "settings")

    def __init__(self, first: Line, header: nodes.Header) -> None:
        super().__init__(first.source, first.number, first.indent, first.text)
        self._first = first
        self._parent_cell: Span | None = None
        self.named: list[Naming] = []  # the cells that name it or its parent, spelt as the script does
        self.header = header._replace(body=())
        self.chain = (self.header, *first.chain[1:])
        self.groups = first.groups
        self.children = _members(first, header)
        self.settings = {name.text: line.span(name) for line in self.children if (name := _set_by(line))}

    def span(self, place: nodes.Placed) -> Span:
        return (
            self._parent_cell
            if self._parent_cell and place is self.header.parent
            else self._first.span(place)
        )

    def extend(self, parent: str, cell: Span) -> None:
        self._parent_cell = cell
        self.text += f"  # extends {parent}"
        self.header = self.header._replace(
            parent=nodes.Name(len(self.text) - len(parent), len(self.text), parent)
        )
        self.chain = (self.header, *self.chain[1:])


class Joiner:
    """`completed` has the copy that stands for each script's line, and `declared` each sheet's own kinds."""

    def __init__(
        self,
        script: Iterable[Line],
        library: Iterable[Line],
        sheets: Sequence[Sheet],
        problems: list[Diagnostic],
    ) -> None:
        self.completed: dict[Line, Line] = {}
        self.declared: dict[Sheet, list[Line]] = {sheet: [] for sheet in sheets}
        self.is_complete = True  # whether every cell could be read
        self._problems = problems
        self._written = _kinds_in(script)
        self._joined: dict[str, KindLine] = {}
        self._names = {letters(name): name for name in sorted(self._written)}
        kind_vars = _kind_vars(self._written, _kinds_in(library))
        summaries = SUMMARIES.difference(self._names)
        rows: list[tuple[KindLine, Row]] = []
        for sheet in self.declared:
            own, mistakes = read_rows(sheet, kind_vars, summaries)
            problems += mistakes
            self.is_complete &= not mistakes
            rows += [(self._kind(row.kind, sheet), row) for row in own]
        for kind, row in rows:  # a row may extend one that is further down
            self._complete(kind, row)

    def _spelling(self, name: str) -> str:
        return name if name in self._written else self._names.get(letters(name), name)

    def _kind(self, naming: Naming, sheet: Sheet) -> KindLine:
        name = self._spelling(naming.name)
        if name in self._joined:
            return self._joined[name]
        if name in self._written:
            line, header = self._written[name]
            self.completed[line] = self._joined[name] = KindLine(line, header)
        else:
            line = CellLine(f"enemy {name}", naming.span)
            assert isinstance(line.chain[0], nodes.Header)
            self._names[letters(name)] = name
            self._joined[name] = KindLine(line, line.chain[0])
            self.declared[sheet].append(self._joined[name])
        return self._joined[name]

    def _complete(self, kind: KindLine, row: Row) -> None:
        kind.named.append(row.kind._replace(name=kind.header.name.text))
        if row.parent:
            parent, first = self._spelling(row.parent.name), kind.header.parent
            kind.named.append(row.parent._replace(name=parent))
            if first is None:
                kind.extend(parent, row.parent.span)
            elif first.text != parent:
                self._clash(kind, "extends", row.parent.span, kind.span(first))
        for name, line in row.settings.items():
            if (first := kind.settings.setdefault(name, line.cell)) is line.cell:
                kind.children.insert(0, line)  # so that the block still ends where the script's does
            else:
                self._clash(kind, name, line.cell, first)

    def _clash(self, kind: KindLine, name: str, cell: Span, first: Span) -> None:
        message = f"`{name}` of `{kind.header.name.text}` is set in two places"
        hint = "empty this cell, or remove the other"
        self._problems.append(Diagnostic("duplicate-name", message, cell, hint, ((first, "also set here"),)))


def names_in_sheets(lines: Iterable[Line]) -> dict[str, Span]:
    """Each name that a sheet's cells use in these top-level lines, and one such cell."""
    found: dict[str, Span] = {}
    for kind in (line for line in lines if isinstance(line, KindLine)):
        found.update(kind.named)
        for line in (child for child in kind.children if isinstance(child, CellLine)):
            found.update(
                (part.text, line.cell) for part in parts_of(line.chain) if isinstance(part, nodes.Name)
            )
    return found


_Kinds = dict[str, tuple[Line, nodes.Header]]


def _kinds_in(lines: Iterable[Line]) -> _Kinds:
    kinds: _Kinds = {}
    for line in lines:
        if isinstance(header := line.chain[0], nodes.Header) and header.form in ROLES:
            kinds.setdefault(header.name.text, (line, header))
    return kinds


def _members(line: Line, header: nodes.Header) -> list[Line]:
    """What follows the colon, as a line of its own, or else the lines below."""
    if not header.body:
        return list(line.children)
    member = Line(line.source, line.number, line.indent, line.text)
    member.chain, member.groups, member.children = header.body, line.groups, line.children
    return [member]


def _set_by(line: Line) -> nodes.Name | None:
    match line.chain[0]:
        case nodes.Assignment(target=nodes.Name() as name) | nodes.Definition(name=name):
            return name
    return None


def _kind_vars(script: _Kinds, library: _Kinds) -> KindVars:
    """Those of the script's kinds, and of the library's that they extend."""
    parents = {header.parent.text for _, header in script.values() if header.parent}
    kinds = chain(script.values(), (kind for name, kind in library.items() if name in parents))
    types: dict[str, str] = {}
    for definition in _definitions(kinds):
        name = definition.name.text
        types[name] = types.get(name) or _TYPE_OF_LITERAL.get(type(definition.value), "")
    return tuple(sorted(types.items()))


def _definitions(kinds: Iterable[tuple[Line, nodes.Header]]) -> Iterator[nodes.Definition]:
    for line, header in kinds:
        for member in _members(line, header):
            if isinstance(statement := member.chain[0], nodes.Definition):
                yield statement
