"""Keeps up with the editor's buffers, publishes their diagnostics, and offers the fixes."""

import asyncio
import re
from pathlib import Path

from lsprotocol import types

from ...dsl import Diagnostic
from ...dsl.analysis.snapshot import real_path
from ...dsl.sheets.grid import CellSpan
from .server import Server, path_of

# Nothing is answered during a check, so what came with an edit goes first: more edits, or a request to complete.
_PAUSE_SECONDS = 0.003
_MEANT = re.compile(r"did you mean `([^`]+)`\?")
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_WATCHED = "**/*.{foe,csv,tsv,xlsx,png,wav}"


class _Publisher:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._shown: dict[str, list[types.Diagnostic]] = {}
        self._edited: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None

    def soon(self, edited: Path | None = None) -> None:
        self._edited.update([edited] if edited else [])
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._publish)

    def _send(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        document = self.server.workspace.text_documents.get(uri)
        params = types.PublishDiagnosticsParams(uri, diagnostics, document.version if document else None)
        self.server.text_document_publish_diagnostics(params)
        self._shown[uri] = diagnostics

    def _publish(self) -> None:
        """An edited file always gets an answer, and any other only when its diagnostics have changed."""
        found = self._gather()
        current = {self.server.uri_of(path): problems for path, problems in found.items()}
        edited = [self.server.uri_of(path) for path in self._edited]
        for uri in dict.fromkeys((*edited, *current, *self._shown)):
            diagnostics = [_translated(self.server, problem) for problem in current.get(uri, ())]
            if uri in edited or diagnostics != self._shown.get(uri, []):
                self._send(uri, diagnostics)
        self._edited = set()

    def _gather(self) -> dict[Path, list[Diagnostic]]:
        """Those of each game that has a file open. A file's warnings come only from its own game."""
        scripts = self.server.scripts
        games = {path: scripts.game_of(path) for path in scripts.buffers}
        found: dict[Path, dict[object, Diagnostic]] = {}
        for game in dict.fromkeys(games.values()):
            for problem in game.diagnostics:
                path = real_path(problem.span.source.name)
                # What a file of tests leaves unused, the game may use.
                if problem.severity == "error" or (games.get(path) or scripts.game_of(path)) is game:
                    found.setdefault(path, {})[problem.message, problem.span[1:]] = problem
        return {path: list(problems.values()) for path, problems in found.items()}


def _translated(server: Server, problem: Diagnostic) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(server.location_of(span), label) for span, label in problem.related
    ]
    return types.Diagnostic(
        server.range_of(problem.span),
        "\n".join(filter(None, (problem.message, problem.hint, *problem.notes))),
        _SEVERITIES[problem.severity],
        problem.code,
        source="foescript",
        tags=[types.DiagnosticTag.Unnecessary] if problem.code == "unused-declaration" else None,
        related_information=related or None,
    )


def _fix(server: Server, problem: Diagnostic) -> types.CodeAction | None:
    span, meant = problem.span, _MEANT.fullmatch(problem.hint)
    if not meant or isinstance(span, CellSpan):  # a sheet's text is not its file's
        return None
    written = span.source.rows[span.line - 1][span.column - 1 : span.end_column - 1]
    text = f'"{meant[1]}"' if written.startswith('"') else meant[1]
    text = f"({text})" if written.startswith("(") else text
    location = server.location_of(span)
    return types.CodeAction(
        f"Change to `{meant[1]}`",
        types.CodeActionKind.QuickFix,
        [_translated(server, problem)],
        is_preferred=True,
        edit=types.WorkspaceEdit({location.uri: [types.TextEdit(location.range, text)]}),
    )


def register(server: Server) -> None:
    publisher, scripts = _Publisher(server), server.scripts

    def look_again() -> None:
        folders = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
        scripts.folders = [path_of(uri) for uri in folders if uri]
        scripts.survey()
        publisher.soon()

    @server.feature(types.INITIALIZED)
    def watch(_params: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        if (
            workspace
            and workspace.did_change_watched_files
            and workspace.did_change_watched_files.dynamic_registration
        ):
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
            registration = types.Registration("scripts", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        path = path_of(params.text_document.uri)
        server.open_uris[path] = params.text_document.uri
        scripts.edit(path, params.text_document.text)
        look_again()
        publisher.soon(path)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        path = path_of(params.text_document.uri)
        scripts.edit(path, server.workspace.get_text_document(params.text_document.uri).source)
        publisher.soon(path)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        path = path_of(params.text_document.uri)
        server.open_uris.pop(path, None)
        scripts.close(path)
        publisher.soon()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_params: types.DidSaveTextDocumentParams) -> None:
        look_again()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(_params: types.DidChangeWatchedFilesParams) -> None:
        look_again()

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
        game, path = server.game(params.text_document)
        here = (
            problem
            for problem in game.diagnostics
            if params.range.start.line < problem.span.line <= params.range.end.line + 1
            and real_path(problem.span.source.name) == path
        )
        return [fix for problem in here if (fix := _fix(server, problem))]
