"""Reads a script's file and all that it imports."""

import os
from pathlib import Path
from typing import NamedTuple

from .diagnostics import Diagnostic
from .files import Files, short_name
from .source import Source, Span
from .spelling import listing, suggest
from .syntax import nodes
from .syntax.outline import Line, read_outline

LIBRARY = Path(__file__).parents[1] / "scripts"
SUFFIX = ".foe"
# About 50,000 lines; anything larger is more likely the wrong file than a script.
MAX_FILE_BYTES = 2_000_000


class Module(NamedTuple):
    source: Source
    lines: list[Line]
    folder: Path
    in_library: bool


def read_source(path: Path, name: str, files: Files, problems: list[Diagnostic]) -> Source:
    """Raises OSError if there is no such file to read."""
    data = files.read(path, MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        message = f"a script has at most {MAX_FILE_BYTES:,} bytes"
        problems.append(
            Diagnostic(
                "too-large", message, Span(Source(name, ""), 1, 1, 1, 1), "split it, and `import` the parts"
            )
        )
        return Source(name, "")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\x00" in data[:2]:
        problems.append(
            Diagnostic(
                "not-utf8",
                "this file is UTF-16, not UTF-8",
                Span(Source(name, ""), 1, 1, 1, 1),
                "save it as UTF-8",
            )
        )
        return Source(name, "")
    try:
        return source_of(data.decode(), name)
    except UnicodeDecodeError as error:
        rows = source_of(data[: error.start].decode(), name).text.split("\n")
        line, column = len(rows), len(rows[-1]) + 1
        span = Span(source_of(data.decode(errors="replace"), name), line, column, line, column + 1)
        problems.append(Diagnostic("not-utf8", "this file is not UTF-8", span, "save it as UTF-8"))
        return Source(name, "")


def source_of(text: str, name: str) -> Source:
    return Source(name, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


class Loader:
    """`modules` has the main file first. `is_complete` is false if some file's declarations are missing."""

    def __init__(self, files: Files, problems: list[Diagnostic]) -> None:
        self.files = files
        self.problems = problems
        self.modules: list[Module] = []
        self.is_complete = True
        self._seen: set[tuple[str, bool]] = set()

    def load(self, main: Source, path: Path | None) -> None:
        """Without a path, imports are relative to the current folder."""
        if path:
            self._seen.add((os.path.realpath(path), False))
        self._add(main, path.parent if path else Path(), in_library=False)
        self._read(LIBRARY / f"prelude{SUFFIX}", in_library=True)
        for module in self.modules:  # grows as imports are found
            for line in module.lines:
                statement = line.chain[0]
                if isinstance(statement, nodes.Import):
                    self._import(statement.path, line, module)
                elif isinstance(statement, nodes.Broken) and statement.form == "import":
                    self.is_complete = False

    def _add(self, source: Source, folder: Path, in_library: bool) -> None:
        self.modules.append(Module(source, read_outline(source, self.problems), folder, in_library))

    def _read(self, path: Path, in_library: bool) -> None:
        identity = (os.path.realpath(path), in_library)
        if identity not in self._seen:
            known = len(self.problems)
            source = read_source(path, short_name(path), self.files, self.problems)
            self.is_complete &= len(self.problems) == known
            self._seen.add(identity)
            self._add(source, path.parent, in_library)

    def _import(self, text: nodes.Text, line: Line, importer: Module) -> None:
        def fail(message: str, hint: str) -> None:
            self.problems.append(Diagnostic("bad-import", message, line.span(text), hint))
            self.is_complete = False

        name = text.parts[0] if len(text.parts) == 1 else None
        if not isinstance(name, str) or not name.isprintable():
            return fail("an import needs a plain file name", 'write `import "enemies.foe"`')
        if not name.endswith(SUFFIX):
            library = [file.removesuffix(SUFFIX) for file in self.files.names_in(LIBRARY, SUFFIX)]
            if name in library:
                return self._read(LIBRARY / f"{name}{SUFFIX}", in_library=True)
            own = f'for a file of your own, write `import "{os.path.splitext(name)[0]}{SUFFIX}"`'  # noqa: PTH122
            return fail(
                f"the library has no `{name}`; it has {listing(library)}", suggest(name, library, own)
            )
        path = importer.folder / name
        try:
            if self.files.has(path):
                return self._read(path, importer.in_library)
            beside = [
                name.removesuffix(path.name) + other for other in self.files.names_in(path.parent, SUFFIX)
            ]
            return fail(
                f"there is no file `{name}`",
                suggest(name, beside, "the path starts from the importing file's folder"),
            )
        except OSError as error:
            return fail(f"cannot read `{name}`: {error.strerror}", "check the file's name and permissions")
