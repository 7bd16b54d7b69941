"""Reads a script's file and all that it imports."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from .assets import Assets
from .diagnostics import Diagnostic
from .files import Files, short_name
from .project import Project, ProjectFile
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
    stored: ProjectFile
    folder: Path | None = None  # None for a stored file

    @property
    def in_library(self) -> bool:
        return self.stored.in_library

    @property
    def is_for_tests(self) -> bool:
        return self.in_library and self.stored.name == f"<library>/testing{SUFFIX}"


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


class Loaded(NamedTuple):
    """`modules` has the main file first. `is_complete` is false if some file's declarations are missing."""

    modules: list[Module]
    is_complete: bool
    assets: Assets


def load_files(main: Source, path: Path, files: Files, problems: list[Diagnostic]) -> Loaded:
    return _Loader(files, problems).load(main, path)


def load_stored(project: Project, problems: list[Diagnostic]) -> Loaded:
    """Touches no disk: the library is among the files."""
    modules: list[Module] = []
    is_complete = True
    for file in project.files:
        source = source_of(file.text, file.name)
        module = Module(source, read_outline(source, problems), file)
        modules.append(module)
        for text, line in _imports_of(module):
            if _plain_name(text) not in file.imports:
                message, hint = "this file was not stored with the script", "store the script again"
                problems.append(Diagnostic("bad-import", message, line.span(text), hint))
                is_complete = False
    return Loaded(modules, is_complete and not any(map(_has_broken_import, modules)), Assets(project.assets))


def _imports_of(module: Module) -> list[tuple[nodes.Text, Line]]:
    return [(line.chain[0].path, line) for line in module.lines if isinstance(line.chain[0], nodes.Import)]


def _has_broken_import(module: Module) -> bool:
    statements = (line.chain[0] for line in module.lines)
    return any(isinstance(each, nodes.Broken) and each.form == "import" for each in statements)


def _plain_name(text: nodes.Text) -> str | None:
    name = text.parts[0] if len(text.parts) == 1 else None
    return name if isinstance(name, str) and name.isprintable() else None


class _Loader:
    def __init__(self, files: Files, problems: list[Diagnostic]) -> None:
        self.files = files
        self.problems = problems
        self.modules: list[Module] = []
        self.is_complete = True
        self._places: dict[tuple[str, bool], int] = {}  # by real path, and whether it is the library's

    def load(self, main: Source, path: Path) -> Loaded:
        self._add(main, path, path.name, in_library=False)
        self._read_library("prelude")
        self._read_library("testing")
        for place, module in enumerate(self.modules):  # grows as imports are found
            imports: dict[str, int] = {}
            for text, line in _imports_of(module):
                if (found := self._import(text, line, place)) is not None:
                    imports[_plain_name(text) or ""] = found
            self.modules[place] = module._replace(stored=module.stored._replace(imports=imports))
        is_complete = self.is_complete and not any(map(_has_broken_import, self.modules))
        return Loaded(self.modules, is_complete, Assets(self.files))

    def _add(self, source: Source, path: Path, stored_name: str, in_library: bool) -> None:
        self._places[os.path.realpath(path), in_library] = len(self.modules)
        stored = ProjectFile(stored_name, source.text, in_library, {})
        self.modules.append(Module(source, read_outline(source, self.problems), stored, path.parent))

    def _read(self, path: Path, stored_name: str, in_library: bool) -> int:
        """Returns the module's place."""
        place = self._places.get((os.path.realpath(path), in_library))
        if place is not None:
            return place
        known = len(self.problems)
        source = read_source(path, short_name(path), self.files, self.problems)
        self.is_complete &= len(self.problems) == known
        self._add(source, path, stored_name, in_library)
        return len(self.modules) - 1

    def _read_library(self, name: str) -> int:
        return self._read(LIBRARY / f"{name}{SUFFIX}", f"<library>/{name}{SUFFIX}", in_library=True)

    def _import(self, text: nodes.Text, line: Line, importer: int) -> int | None:
        """Returns the imported module's place."""

        def fail(message: str, hint: str) -> None:
            self.problems.append(Diagnostic("bad-import", message, line.span(text), hint))
            self.is_complete = False

        name = _plain_name(text)
        if name is None:
            return fail("an import needs a plain file name", 'write `import "enemies.foe"`')
        if not name.endswith(SUFFIX):
            library = [file.removesuffix(SUFFIX) for file in self.files.names_in(LIBRARY, SUFFIX)]
            if name in library:
                return self._read_library(name)
            own = f'for a file of your own, write `import "{os.path.splitext(name)[0]}{SUFFIX}"`'  # noqa: PTH122
            return fail(
                f"the library has no `{name}`; it has {listing(library)}", suggest(name, library, own)
            )
        folder, origin = self.modules[importer].folder, self.modules[importer].stored
        assert folder
        path = folder / name
        relative = posixpath.normpath(posixpath.join(posixpath.dirname(origin.name), name))
        try:
            if self.files.has(path):
                return self._read(path, path.name if Path(name).anchor else relative, origin.in_library)
            beside = [
                name.removesuffix(path.name) + other for other in self.files.names_in(path.parent, SUFFIX)
            ]
            return fail(
                f"there is no file `{name}`",
                suggest(name, beside, "the path starts from the importing file's folder"),
            )
        except OSError as error:
            return fail(f"cannot read `{name}`: {error.strerror}", "check the file's name and permissions")
