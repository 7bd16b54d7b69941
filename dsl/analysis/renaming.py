"""Finds a name's uses in every game that shares it, and renames them only if the meaning stays the same."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..sheets.joining import names_in_sheets
from ..source import Span
from ..syntax import nodes
from ..syntax.roles import PREPOSITIONS, RESERVED
from ..words import WINDOW_SIGNALS
from .cursor import all_lines
from .snapshot import Snapshot, is_in_library, real_path
from .symbols import BUILT_IN, Occurrence, Symbol
from .workspace import Workspace


class RenameError(Exception):
    """Says why the name must stay."""


class Edit(NamedTuple):
    span: Span
    text: str


def references(workspace: Workspace, path: Path, wanted: Occurrence) -> list[Occurrence]:
    return _search(workspace, path, wanted)[0]


def _search(workspace: Workspace, path: Path, wanted: Occurrence) -> tuple[list[Occurrence], list[Snapshot]]:
    """The occurrences, and every game with a file that has one."""
    found: dict[tuple[Path, int, int], Occurrence] = {}
    paths, games = [path], []
    for each_path in paths:  # grows by the files where the name turns up
        for game in workspace.games_with(each_path):
            if game in games:
                continue
            games.append(game)
            for each in game.occurrences_like(wanted):
                file = real_path(each.span.source.name)
                found[file, each.span.line, each.span.column] = each
                if file not in paths and not is_in_library(file):
                    paths.append(file)
    return [found[place] for place in sorted(found)], games


def check_renamable(game: Snapshot, wanted: Occurrence) -> None:
    form, name, _ = wanted.symbol
    if form == "import":
        raise RenameError("rename the file itself, and then its imports")
    if form in BUILT_IN or (form == "signal" and name in WINDOW_SIGNALS) or (form, name) == ("input", "fire"):
        raise RenameError(f"`{name}` is built into Foescript")
    if (form, name) == ("stage", "main") and len(game.names.names(("stage",))) > 1:
        raise RenameError("of several stages, the game begins with the one called `main`")
    if any(is_in_library(real_path(each.span.source.name)) for each in game.occurrences_like(wanted)):
        raise RenameError(f"`{name}` belongs to the library")
    in_sheets = _in_sheets(game)
    if name in in_sheets and form not in ("local", "parameter", "group", "signal"):
        raise RenameError(f"a sheet is never rewritten, and `{name}` is in {in_sheets[name]}")


def _in_sheets(game: Snapshot) -> dict[str, Span]:
    return names_in_sheets(line for module in game.loaded.modules for line in module.lines)


def rename(workspace: Workspace, path: Path, wanted: Occurrence, new: str) -> dict[Path, list[Edit]]:
    """Raises RenameError."""
    old, new = wanted.symbol.name, unicodedata.normalize("NFC", new.strip())
    if not new.isidentifier():
        raise RenameError("a name is one word of letters, digits and `_`, and does not begin with a digit")
    if new in RESERVED:
        raise RenameError(f"`{new}` is a keyword")
    found, games = _search(workspace, path, wanted)
    for game in games:
        check_renamable(game, wanted)
        _check_readable(game, old)
    edits: dict[Path, list[Edit]] = {}
    for each in found:
        edit = Edit(each.span, new)
        if each.gap and new not in PREPOSITIONS:
            edit = Edit(
                each.span._replace(end_line=each.gap.end_line, end_column=each.gap.end_column), f"{new}="
            )
        edits.setdefault(real_path(each.span.source.name), []).append(edit)
    buffers = workspace.buffers | {file: _applied(changes) for file, changes in edits.items()}
    for game in games:
        _check_same_meaning(game, Snapshot(game.main, buffers), new)
    return edits


def _check_readable(game: Snapshot, name: str) -> None:
    """A use in a line that does not parse would be left behind."""
    mention = re.compile(rf"\b{re.escape(name)}\b")
    for path, module in game.modules.items():
        for line in all_lines(module.lines):
            if isinstance(line.chain[0], nodes.Broken) and mention.search(line.text):
                raise RenameError(f"first mend {path.name}:{line.number}, which may use `{name}`")


def _applied(edits: list[Edit]) -> str:
    rows = edits[0].span.source.text.split("\n")
    for span, text in reversed(edits):
        joined = (
            rows[span.line - 1][: span.column - 1] + text + rows[span.end_line - 1][span.end_column - 1 :]
        )
        rows[span.line - 1 : span.end_line] = [joined]
    return "\n".join(rows)


def _check_same_meaning(before: Snapshot, after: Snapshot, new: str) -> None:
    known = {(problem.code, problem.span.source.name, problem.span.line) for problem in before.diagnostics}
    # A clash of names explains the mistakes that follow from it.
    for problem in sorted(after.diagnostics, key=lambda problem: problem.code != "duplicate-name"):
        span = problem.span
        if problem.severity == "error" and (problem.code, span.source.name, span.line) not in known:
            place = f"{Path(span.source.name).name}:{span.line}"
            raise RenameError(f"that would make a mistake at {place}: {problem.message}")
    if list(_sharing(before)) != list(_sharing(after)) or _in_sheets(before) != _in_sheets(after):
        raise RenameError(f"`{new}` already means something else here; choose another name")


def _sharing(game: Snapshot) -> Iterator[tuple[str, int]]:
    """Which occurrences mean the same, whatever their names and places."""
    numbers: dict[Symbol, int] = {}
    for path in game.modules:
        for each in game.occurrences(path):
            yield each.symbol.form, numbers.setdefault(each.symbol, len(numbers))
