"""An editor, played by pytest-lsp, against the real server. Every test runs in both position encodings."""

import asyncio
import sys
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, LanguageClient

SERVER = [sys.executable, "-c", "from foescript.tools.lsp_command import lsp; lsp()"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}
CURSOR = "‸"


class Editor:
    """Counts positions by encoding the text itself, so it shares no arithmetic with the server."""

    def __init__(self, client, encoding, folder):
        self.client = client
        self.codec, self.width = CODECS[encoding]
        self.folder = folder
        self.texts = {}
        self.version = 0

    def uri(self, name):
        return name if str(name).startswith("untitled:") else (self.folder / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def save(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())

    def type(self, name, marked):
        """Opens or edits a buffer, and returns the document and where the cursor mark stood."""
        uri, text = self.uri(name), marked.replace(CURSOR, "")
        self.version += 1
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(uri, "foescript", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        self.client.diagnostics.pop(uri, None)
        rows = marked.partition(CURSOR)[0].split("\n")
        position = types.Position(len(rows) - 1, len(rows[-1].encode(self.codec)) // self.width)
        return {"text_document": self.document(name), "position": position}

    def close(self, name):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))
        del self.texts[self.uri(name)]

    async def diagnostics(self, name, *codes):
        """Waits until the file has just these."""
        for _ in range(1000):
            found = self.client.diagnostics.get(self.uri(name))
            if found is not None and tuple(each.code for each in found) == codes:
                return list(found)
            await asyncio.sleep(0.01)
        pytest.fail(f"{name} has {found}, and not {codes}")

    def text(self, uri):
        return self.texts[uri] if uri in self.texts else Path(to_fs_path(uri)).read_text(encoding="utf-8")

    def _offset(self, text, position):
        rows = text.split("\n")
        before = rows[position.line].encode(self.codec)[: position.character * self.width].decode(self.codec)
        return sum(len(row) + 1 for row in rows[: position.line]) + len(before)

    def quote(self, uri, span):
        text = self.text(uri)
        return text[self._offset(text, span.start) : self._offset(text, span.end)]

    def edited(self, uri, edits):
        text = original = self.text(uri)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = self._offset(original, edit.range.start), self._offset(original, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    def places(self, locations):
        return [
            (each.uri.rpartition("/")[2], each.range.start.line + 1, self.quote(each.uri, each.range))
            for each in locations
        ]


@pytest_lsp.fixture(
    config=ClientServerConfig(server_command=SERVER), params=CODECS, scope="session", loop_scope="session"
)
async def client(lsp_client: LanguageClient, request):
    lsp_client.encoding = encoding = request.param
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.general.position_encodings = [encoding]
    capabilities.workspace.did_change_watched_files = None
    answer = await lsp_client.initialize_session(types.InitializeParams(capabilities))
    assert answer.capabilities.position_encoding == encoding
    lsp_client.legend = answer.capabilities.semantic_tokens_provider.legend
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tmp_path):
    editor = Editor(client, client.encoding, tmp_path.resolve())
    yield editor
    for uri in editor.texts:
        client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
