"""The server's state, and the translation of the editor's files and positions into the compiler's."""

from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ...dsl.analysis.snapshot import Snapshot, real_path
from ...dsl.analysis.symbols import Occurrence
from ...dsl.analysis.workspace import Workspace
from ...dsl.source import Span


class Place(NamedTuple):
    """A position as the compiler counts: in characters, from 1."""

    game: Snapshot
    path: Path
    line: int
    column: int

    @property
    def occurrence(self) -> Occurrence | None:
        return self.game.occurrence_at(self.path, self.line, self.column)


def path_of(uri: str) -> Path:
    """A buffer that has no file yet gets a path that no file has."""
    return real_path(to_fs_path(uri) or Path("/", "unsaved", quote(uri, safe="")))


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts: pygls would also end a line at a form feed or U+2028, and so misplace a partial edit.
        super().__init__("foescript", version("foescript"), types.TextDocumentSyncKind.Full)
        self.scripts = Workspace()
        # The editor knows an open file by its own spelling, which may pass through a link.
        self.open_uris: dict[Path, str] = {}

    def uri_of(self, path: Path) -> str:
        return self.open_uris.get(path) or path.as_uri()

    def game(self, document: types.TextDocumentIdentifier) -> tuple[Snapshot, Path]:
        path = path_of(document.uri)
        return self.scripts.game_of(path), path

    def place(self, document: types.TextDocumentIdentifier, position: types.Position) -> Place:
        game, path = self.game(document)
        rows = game.source(path).rows
        line = min(position.line, len(rows) - 1)
        within = types.Position(line, min(position.character, self.units(rows[line])))
        column = self.workspace.position_codec.position_from_client_units(rows, within).character
        return Place(game, path, line + 1, column + 1)

    def units(self, text: str) -> int:
        """The text's length in the encoding that was agreed with the editor."""
        return len(text) if text.isascii() else self.workspace.position_codec.client_num_units(text)

    def range_of(self, span: Span) -> types.Range:
        rows = span.source.rows

        def position(line: int, column: int) -> types.Position:
            line = min(line, len(rows))
            return types.Position(line - 1, self.units(rows[line - 1][: max(0, column - 1)]))

        return types.Range(position(span.line, span.column), position(span.end_line, span.end_column))

    def location_of(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(real_path(span.source.name)), self.range_of(span))
