"""Takes a declaration from the script's last compile, if resolving it again would give the same.

That holds while its own lines read as they did, and each name in them means what it did. One with a mistake
is never kept, since a hint may draw on any name in the script.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ..assets import BadAsset
from ..plan import Declaration
from ..syntax import nodes
from ..syntax.outline import Line
from .context import Context, Facts, Scope
from .declarations import resolve_declaration
from .moving import Move
from .namespace import Entry, Namespace

KEPT_SCRIPTS = 16


class _Kept(NamedTuple):
    line: Line
    wording: object
    names: tuple[str, ...]
    meanings: list[object]  # of the names
    declaration: Declaration
    facts: Facts


class _Latest:
    """Threads share it with no lock: `compile` is replaced whole, and nothing in it is ever changed."""

    compile: tuple[object, Mapping[str, _Kept]] = None, {}


@lru_cache(maxsize=KEPT_SCRIPTS)
def latest_of(_main_name: str) -> _Latest:
    return _Latest()


class Resolver:
    """Resolves the declarations of one compile. `keep` then leaves them for the next."""

    def __init__(self, names: Namespace, main_name: str) -> None:
        self._names = names
        self._meanings = names.meanings()
        self._setting = names.has_board, names.host.words, names.host.signals
        self._latest = latest_of(main_name)
        setting, kept = self._latest.compile
        self._earlier = kept if setting == self._setting else {}
        self._kept: dict[str, _Kept] = {}

    def resolve(self, entry: Entry) -> tuple[Declaration | None, Facts]:
        """The facts are shared with other compiles, and must not be changed."""
        if kept := self._reused(entry):
            self._kept[entry.key] = kept
            return kept.declaration, kept.facts
        known = len(self._names.problems)
        context = Context(self._names, entry.line, entry.in_library, Scope({}))
        declaration = resolve_declaration(context, entry)
        if declaration and context.is_reusable and len(self._names.problems) == known:
            names = _names_in(entry.line)
            meanings = list(map(self._meanings.get, names))
            self._kept[entry.key] = _Kept(
                entry.line, _wording(entry.line), names, meanings, declaration, context.facts
            )
        return declaration, context.facts

    def keep(self) -> None:
        self._latest.compile = self._setting, self._kept

    def _reused(self, entry: Entry) -> _Kept | None:
        kept, line = self._earlier.get(entry.key), entry.line
        if not (
            kept
            and (line is kept.line or _wording(line) == kept.wording)
            and list(map(self._meanings.get, kept.names)) == kept.meanings
            and self._has_same_assets(kept.facts, line)
        ):
            return None
        if line is kept.line:
            return kept
        if type(line) is not Line:  # its wording has its places
            return kept._replace(line=line)
        move = Move(line.source, line.number - kept.line.number)
        return _Kept(
            line, kept.wording, kept.names, kept.meanings, move.node(kept.declaration), move.facts(kept.facts)
        )

    def _has_same_assets(self, facts: Facts, line: Line) -> bool:
        """Reading them also makes them a part of this compile's Plan."""
        assets = self._names.assets
        try:
            for name, path, digest in facts.assets:
                if (
                    assets.read(name, self._names.home_of(line.source))[0] != path
                    or assets.digest(path) != digest
                ):
                    return False
        except BadAsset:
            return False
        return True


def _lines_of(head: Line) -> list[Line]:
    lines = [head]
    for line in lines:  # grows by the children
        lines += line.children
    return lines


def _wording(head: Line) -> object:
    """All there is to a declaration's lines, but where they begin. One that a sheet adds to cannot move."""
    return [
        (
            line.text,
            len(line.children),
            (line.number - head.number, line.indent) if type(line) is Line else line.span(line.chain[0]),
        )
        for line in _lines_of(head)
    ]


def _names_in(head: Line) -> tuple[str, ...]:
    names: set[str] = set()
    parts: list[object] = [line.chain for line in _lines_of(head)]
    for part in parts:  # grows by the fields
        if type(part) is nodes.Name:
            names.add(part.text)
        elif isinstance(part, tuple):
            parts += part
    return tuple(names)
