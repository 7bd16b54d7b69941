"""Following a name: its definition, its references, and renaming it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ...dsl.analysis.renaming import RenameError, check_renamable, references, rename
from .server import Server


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except RenameError as error:
        raise JsonRpcException(f"Cannot rename: {error}", types.LSPErrorCodes.RequestFailed.value) from None


def _is_no_refusal(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error and error.__context__, RenameError)


def register(server: Server) -> None:
    # pygls would log a refusal with a traceback, as if it were a crash.
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        place = server.place(params.text_document, params.position)
        if not (found := place.occurrence):
            return None
        if found.symbol.form == "import":
            top = types.Position(0, 0)
            return [types.Location(server.uri_of(Path(found.symbol.home)), types.Range(top, top))]
        return [
            server.location_of(each.span) for each in place.game.occurrences_like(found) if each.is_definition
        ]

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def uses(params: types.ReferenceParams) -> list[types.Location] | None:
        server.scripts.survey()
        place = server.place(params.text_document, params.position)
        if not (found := place.occurrence):
            return None
        return [
            server.location_of(each.span)
            for each in references(server.scripts, place.path, found)
            if params.context.include_declaration or not each.is_definition
        ]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def highlights(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight] | None:
        place = server.place(params.text_document, params.position)
        if not (found := place.occurrence):
            return None
        return [
            types.DocumentHighlight(server.range_of(each.span))
            for each in place.game.occurrences(place.path)
            if each.symbol == found.symbol
        ]

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
        place = server.place(params.text_document, params.position)
        if not (found := place.occurrence):
            return None
        with _refusals():
            check_renamable(place.game, found)
        return server.range_of(found.span)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def renamed(params: types.RenameParams) -> types.WorkspaceEdit | None:
        server.scripts.survey()
        place = server.place(params.text_document, params.position)
        if not (found := place.occurrence):
            return None
        with _refusals():
            edits = rename(server.scripts, place.path, found, params.new_name)
        return types.WorkspaceEdit(
            {
                server.uri_of(path): [types.TextEdit(server.range_of(span), text) for span, text in changes]
                for path, changes in edits.items()
            }
        )
