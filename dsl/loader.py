"""Reads a script's file and all that it imports."""

import os
import posixpath
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .accents import on_disk
from .assets import Assets
from .diagnostics import Diagnostic
from .files import Files, short_name
from .outlines import read_outline
from .project import Project, ProjectFile
from .sheets.grid import MAX_WORKBOOK_BYTES, BadSheet
from .sheets.joining import Joiner
from .sheets.reading import (
    SHEET_SUFFIXES,
    Sheet,
    is_sheet,
    read_sheet,
    sheet_of_text,
    split_worksheet,
    suffix_of,
)
from .source import Source, Span
from .spelling import listing, suggest
from .syntax import nodes
from .syntax.outline import Line

LIBRARY = Path(__file__).parents[1] / "scripts"
SUFFIX = ".foe"
# About 50,000 lines; anything larger is more likely the wrong file than a script.
MAX_FILE_BYTES = 2_000_000
# Of one game, with the library's. Each file is read once, so imports may loop, and may go as deep as this.
MAX_FILES = 500
MAX_GAME_BYTES = 8_000_000

_OTHER_SHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")


class Module(NamedTuple):
    source: Source
    lines: list[Line]
    stored: ProjectFile
    folder: Path | None = None  # None for a stored file
    sheet: Sheet | None = None  # its `lines` are then the kinds that only it declares
    own_lines: list[Line] | None = None  # a script's, before sheets added to them

    @property
    def in_library(self) -> bool:
        return self.stored.in_library

    @property
    def is_for_tests(self) -> bool:
        return self.in_library and self.stored.name == f"<library>/testing{SUFFIX}"


def read_source(path: Path, name: str, files: Files, problems: list[Diagnostic]) -> Source:
    """Raises OSError if there is no such file to read."""
    data = files.read(path, MAX_FILE_BYTES + 1)
    if is_sheet(path.name):
        hint = f'give a script that has `import "{path.name}"`'
        start = Span(Source(name, ""), 1, 1, 1, 1)
        problems.append(Diagnostic("bad-import", "this is a sheet, not a script", start, hint))
        return start.source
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
    """`modules` has the main file first. `is_complete` is false if some file's declarations are missing.

    In `modules` a kind also has the lines that sheets give it. In `written` each script has only its own.
    """

    modules: list[Module]
    is_complete: bool
    assets: Assets

    @property
    def written(self) -> list[Module]:
        return [each._replace(lines=each.own_lines or each.lines, own_lines=None) for each in self.modules]


def joined(written: list[Module], is_complete: bool, assets: Assets, problems: list[Diagnostic]) -> Loaded:
    """Puts the sheets' rows into the kinds."""
    sheets = [module.sheet for module in written if module.sheet]
    if not sheets:
        return Loaded(written, is_complete, assets)
    script, library = (
        [
            line
            for module in written
            if module.in_library == side and not module.sheet
            for line in module.lines
        ]
        for side in (False, True)
    )
    joiner = Joiner(script, library, sheets, problems)
    modules = [
        each._replace(lines=joiner.declared[each.sheet])
        if each.sheet
        else each._replace(
            lines=[joiner.completed.get(line, line) for line in each.lines], own_lines=each.lines
        )
        for each in written
    ]
    return Loaded(modules, is_complete and joiner.is_complete, assets)


def load_files(main: Source, path: Path, files: Files, problems: list[Diagnostic]) -> Loaded:
    return _Loader(files, problems).load(main, path)


def load_stored(project: Project, problems: list[Diagnostic]) -> Loaded:
    """Touches no disk: the library is among the files."""
    modules: list[Module] = []
    is_complete = True
    for file in project.files:
        if modules and is_sheet(file.name):
            try:
                modules.append(_sheet_module(sheet_of_text(file.text, file.name), file.name, None))
            except BadSheet as error:
                problems.append(error.diagnostic(file.name))
                is_complete = False
            continue
        source = source_of(file.text, file.name)
        module = Module(source, read_outline(source, problems), file)
        modules.append(module)
        for text, line in _imports_of(module):
            if _plain_name(text) not in file.imports:
                message, hint = "this file was not stored with the script", "store the script again"
                problems.append(Diagnostic("bad-import", message, line.span(text), hint))
                is_complete = False
    is_complete &= not any(map(_has_broken_import, modules))
    return joined(modules, is_complete, Assets(project.assets), problems)


@cache
def _parts_of(library: Path) -> list[str]:
    return sorted(path.stem for path in library.glob(f"*{SUFFIX}"))


def _sheet_module(sheet: Sheet, stored_name: str, folder: Path | None) -> Module:
    return Module(sheet.source, [], ProjectFile(stored_name, sheet.text, False, {}), folder, sheet)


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
        # By real path, and by whether it is the library's or which worksheet it is. None for a bad sheet.
        self._places: dict[tuple[str, bool | str], int | None] = {}
        self._failures = 0
        self._bytes = 0

    def load(self, main: Source, path: Path) -> Loaded:
        self._add(main, path, path.name, in_library=False)
        self._read_library("prelude")
        self._read_library("testing")
        for place, module in enumerate(self.modules):  # grows as imports are found
            imports: dict[str, int] = {}
            for text, line in _imports_of(module):
                if self._excess():
                    break
                if (found := self._import(text, line, place)) is not None:
                    imports[_plain_name(text) or ""] = found
                if excess := self._excess():
                    hint = "import fewer or smaller files"
                    self.problems.append(Diagnostic("too-large", excess, line.span(text), hint))
                    self.is_complete = False
            self.modules[place] = module._replace(stored=module.stored._replace(imports=imports))
        is_complete = self.is_complete and not any(map(_has_broken_import, self.modules))
        return joined(self.modules, is_complete, Assets(self.files), self.problems)

    def _excess(self) -> str:
        """The limit that the game has passed, if any. A file that was looked for in vain counts as one."""
        if len(self.modules) + self._failures > MAX_FILES:
            return f"a game has at most {MAX_FILES:,} files, with those of the library"
        if self._bytes > MAX_GAME_BYTES:
            return f"a game's scripts and sheets have at most {MAX_GAME_BYTES:,} bytes in all"
        return ""

    def _add(self, source: Source, path: Path, stored_name: str, in_library: bool) -> None:
        self._places[self.files.real(path), in_library] = len(self.modules)
        self._bytes += 0 if in_library else len(source.text.encode(errors="replace"))
        stored = ProjectFile(stored_name, source.text, in_library, {})
        self.modules.append(Module(source, read_outline(source, self.problems), stored, path.parent))

    def _read(self, path: Path, stored_name: str, in_library: bool) -> int:
        """Returns the module's place."""
        place = self._places.get((self.files.real(path), in_library))
        if place is not None:
            return place
        known = len(self.problems)
        source = read_source(path, short_name(path), self.files, self.problems)
        self.is_complete &= len(self.problems) == known
        self._add(source, path, stored_name, in_library)
        return len(self.modules) - 1

    def _read_library(self, name: str) -> int:
        return self._read(LIBRARY / f"{name}{SUFFIX}", f"<library>/{name}{SUFFIX}", in_library=True)

    def _read_sheet(self, path: Path, worksheet: str, stored_name: str) -> int | None:
        key = self.files.real(path), worksheet.casefold()
        if key not in self._places:
            data = self.files.read(path, MAX_WORKBOOK_BYTES + 1)
            try:
                self._places[key] = self._add_sheet(
                    read_sheet(data, short_name(path), worksheet), path, stored_name
                )
            except BadSheet as error:
                self._places[key] = None
                self._fail(error.diagnostic(short_name(path)))
        return self._places[key]

    def _add_sheet(self, sheet: Sheet, path: Path, stored_name: str) -> int:
        """A worksheet may have been imported already, with or without its name."""
        key = self.files.real(path), sheet.source.worksheet.casefold()
        if (place := self._places.get(key)) is None:
            self._places[key] = place = len(self.modules)
            self._bytes += len(sheet.text.encode())
            self.modules.append(_sheet_module(sheet, stored_name, path.parent))
        return place

    def _fail(self, problem: Diagnostic) -> None:
        self.problems.append(problem)
        self.is_complete = False
        self._failures += 1

    def _import(self, text: nodes.Text, line: Line, importer: int) -> int | None:
        """Returns the imported module's place."""

        def fail(message: str, hint: str) -> None:
            self._fail(Diagnostic("bad-import", message, line.span(text), hint))

        written = _plain_name(text)
        if written is None:
            return fail("an import needs a plain file name", 'write `import "enemies.foe"`')
        name, worksheet = split_worksheet(written)
        if suffix_of(name) in _OTHER_SHEETS:
            message = f"a sheet is a {listing(SHEET_SUFFIXES, 'or')} file"
            return self._fail(Diagnostic("bad-sheet", message, line.span(text), "save it as one of those"))
        if not name.endswith(SUFFIX) and not is_sheet(name):
            library = _parts_of(LIBRARY)
            if name in library:
                return self._read_library(name)
            own = f'for a file of your own, write `import "{os.path.splitext(name)[0]}{SUFFIX}"`'  # noqa: PTH122
            return fail(
                f"the library has no `{name}`; it has {listing(library)}", suggest(name, library, own)
            )
        folder, origin = self.modules[importer].folder, self.modules[importer].stored
        assert folder
        path = on_disk(folder, name)
        relative = posixpath.normpath(posixpath.join(posixpath.dirname(origin.name), name))
        stored_name = path.name if Path(name).anchor else relative
        try:
            if not self.files.has(path):
                return fail(*self._absence(path, name))
            if is_sheet(name):
                return self._read_sheet(path, worksheet, stored_name)
            return self._read(path, stored_name, origin.in_library)
        except OSError as error:
            return fail(f"cannot read `{name}`: {error.strerror}", "check the file's name and permissions")

    def _absence(self, path: Path, name: str) -> tuple[str, str]:
        """A message and a hint. A pipe or a device is never opened, since reading one may not end."""
        if self.files.has_other(path):
            return f"`{name}` is a folder, a pipe or a device, and not a file", "import a plain file"
        beside = [
            name.removesuffix(path.name) + other
            for other in self.files.names_in(path.parent, "")
            if (other.endswith(SUFFIX) or is_sheet(other)) and not other.startswith(("~$", "."))
        ]
        return f"there is no file `{name}`", suggest(
            name, beside, "the path starts from the importing file's folder"
        )
