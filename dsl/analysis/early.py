"""The errors that an edited file shows by itself, which are much quicker to find than the whole game's."""

from pathlib import Path
from typing import NamedTuple

from ..checks.typing_script import check_types
from ..diagnostics import Diagnostic
from ..host import HostWords
from ..plan import Declaration, Plan
from ..resolve.context import Context, Scope
from ..resolve.declarations import resolve_declaration
from ..resolve.namespace import Entry, Namespace
from ..source import Source
from ..syntax.outline import read_outline
from .cursor import last_row
from .snapshot import Snapshot, is_in_library

# An edit that reaches more declarations has its types left to the whole check, which is then little slower.
_MAX_REACHED = 60


class Early(NamedTuple):
    source: Source
    of_names: list[Diagnostic]  # and of syntax
    of_types: list[Diagnostic]  # only in the edited declarations

    @property
    def gists(self) -> list[object]:
        return [gist(problem) for problem in (*self.of_names, *self.of_types)]


def gist(problem: Diagnostic) -> object:
    """What stays the same from one version of a file to the next, if the problem does."""
    return problem.message, problem.span[1:]


def early_errors(game: Snapshot, path: Path, before: Source | None) -> Early:
    """`before` is the file as it was, which tells what was edited."""
    source, problems = game.source(path), list[Diagnostic]()
    read_outline(source, problems)
    if not game.loaded.is_complete or is_in_library(path):
        return Early(source, _own(problems, source), [])
    resolver = _Resolver(Namespace(game.loaded.modules, game.loaded.assets, HostWords(), problems))
    entries = [entry for entry in resolver.names.script.values() if entry.line.source is source]
    for entry in entries:
        resolver.resolve(entry.key)
    if (of_names := _own(problems, source)) or before is None:
        return Early(source, of_names, [])
    rows = source.text.split("\n")

    def is_edited(entry: Entry) -> bool:
        return "\n".join(rows[entry.line.number - 1 : last_row(entry.line)]) + "\n" not in before.text

    part = resolver.reached_from([entry.key for entry in entries if is_edited(entry)])
    try:
        return Early(source, [], _own(check_types(part, {})[1], source))
    except RecursionError:  # the whole check reports it
        return Early(source, [], [])


def _own(problems: list[Diagnostic], source: Source) -> list[Diagnostic]:
    """One for each place, in reading order."""
    by_place = {each.span[1:3]: each for each in reversed(problems) if each.span.source is source}
    return [by_place[place] for place in sorted(by_place)]


class _Resolver:
    def __init__(self, names: Namespace) -> None:
        self.names = names
        self._resolved: dict[str, tuple[Declaration | None, list[str]]] = {}

    def resolve(self, key: str) -> tuple[Declaration | None, list[str]]:
        """The declaration, and the keys of those that it names."""
        if key not in self._resolved:
            entry = self.names.by_key[key]
            context = Context(self.names, entry.line, entry.in_library, Scope({}))
            declaration = resolve_declaration(context, entry)
            self._resolved[key] = declaration, [reference.key for reference in context.facts.references]
        return self._resolved[key]

    def reached_from(self, keys: list[str]) -> Plan:
        """A Plan of these declarations and all that they use, or an empty one if that is too much."""
        declarations: dict[str, Declaration] = {}
        for key in keys:  # grows by what each names
            declaration, named = self.resolve(key)
            if declaration is None or len(keys) > _MAX_REACHED:
                return Plan({})
            declarations[key] = declaration
            keys += [other for other in dict.fromkeys(named) if other not in keys]
        return Plan(dict(sorted(declarations.items())))
