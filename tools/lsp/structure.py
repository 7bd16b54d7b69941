"""A file as a whole: its outline, folds, colours and Play buttons."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lsprotocol import types
from lsprotocol.types import SymbolKind

from ...dsl.analysis.cursor import all_lines, last_row, tokens_of
from ...dsl.analysis.snapshot import Snapshot, is_in_library
from ...dsl.analysis.symbols import BUILT_IN
from ...dsl.resolve.namespace import Entry
from ...dsl.source import Span
from ...dsl.syntax import nodes
from ...dsl.syntax.outline import Line
from ...dsl.syntax.roles import ROLES, ROUTINES
from .server import Server

# The editor's extension carries it out, given the file to play and the routine's name.
PLAY_COMMAND = "foescript.play"

_SYMBOL_KINDS = {
    **dict.fromkeys(ROLES, SymbolKind.Class),
    **dict.fromkeys(ROUTINES, SymbolKind.Module),
    **dict.fromkeys(("action", "func", "test"), SymbolKind.Function),
    **dict.fromkeys(("const", "param"), SymbolKind.Constant),
    **dict.fromkeys(("on", "input"), SymbolKind.Event),
    "var": SymbolKind.Variable,
    "status": SymbolKind.Struct,
    "arena": SymbolKind.Object,
    "does": SymbolKind.Method,
}
_TOKEN_TYPES = {
    **dict.fromkeys(ROLES, "class"),
    **dict.fromkeys(ROUTINES, "namespace"),
    **dict.fromkeys(("verb", "action", "status", "function", "func"), "function"),
    **dict.fromkeys(("const", "param", "var", "local", "group", "given", "value"), "variable"),
    **dict.fromkeys(("parameter", "argument"), "parameter"),
    **dict.fromkeys(("stat", "kind var"), "property"),
    **dict.fromkeys(("trigger", "signal", "input"), "event"),
    "choice": "enumMember",
}
_TYPES = [*dict.fromkeys(_TOKEN_TYPES.values()), "keyword", "number", "string", "comment"]
_MODIFIERS = ["declaration", "readonly", "defaultLibrary"]


def _symbols(server: Server, lines: list[Line]) -> Iterator[types.DocumentSymbol]:
    for line in lines:
        statement = line.chain[0]
        form = getattr(statement, "form", "")
        if form not in _SYMBOL_KINDS:
            continue
        name: nodes.Name | None = getattr(statement, "name", None)
        title = name.text if name and form != "on" else line.quote(statement)
        end = last_row(line)
        whole = Span(line.source, line.number, line.indent + 1, end, len(line.source.rows[end - 1]) + 1)
        yield types.DocumentSymbol(
            title,
            _SYMBOL_KINDS[form],
            server.range_of(whole),
            server.range_of(line.span(name or statement)),
            None if title.split()[0] == form else form,
            children=list(_symbols(server, line.children)) if form in (*ROLES, "status") else None,
        )


def _plain_tokens(lines: list[Line], rows: list[str]) -> Iterator[tuple[int, int, int, str]]:
    """The row, columns and type of each keyword, number, text and comment, for editors with no grammar."""
    code_ends: dict[int, int] = {}
    for line in all_lines(lines):
        for token in tokens_of(line.text):
            span = line.span(token)
            code_ends[span.line] = span.end_column
            is_keyword = token.kind == "PREPOSITION" or (token.kind == token.text and token.text.islower())
            if kind := "keyword" if is_keyword else {"NUMBER": "number", "TEXT": "string"}.get(token.kind):
                yield span.line, span.column, span.end_column, kind
    for number, row in enumerate(rows, 1):
        rest = row[code_ends.get(number, 1) - 1 :].lstrip()
        if rest.startswith("#"):
            yield number, len(row) - len(rest) + 1, len(row) + 1, "comment"


def _semantic_tokens(server: Server, game: Snapshot, path: Path) -> Iterator[int]:
    rows = game.source(path).rows
    # For each character of a row, its type and modifiers; a name in a hole paints over its text.
    paint: list[list[tuple[int, int] | None]] = [[None] * len(row) for row in rows]

    def put(row: int, column: int, end: int, kind: str, modifiers: int) -> None:
        paint[row - 1][column - 1 : end - 1] = [(_TYPES.index(kind), modifiers)] * (end - column)

    for token in _plain_tokens(game.modules[path].lines, rows):
        put(*token, 0)
    for span, (form, *_), is_definition, record, gap in game.occurrences(path):
        if form in _TOKEN_TYPES and not gap:
            is_standard = form in BUILT_IN or (isinstance(record, Entry) and record.in_library)
            flags = (is_definition, form in ("const", "param"), is_standard)
            modifiers = sum(flag << bit for bit, flag in enumerate(flags))
            put(span.line, span.column, span.end_column, _TOKEN_TYPES[form], modifiers)
    last_line = last_start = 0
    for number, row in enumerate(rows):
        column = start = 0
        for style, run in groupby(paint[number]):
            end = column + len(list(run))
            length = server.units(row[column:end])
            if style:
                yield from (
                    number - last_line,
                    start - (last_start if number == last_line else 0),
                    length,
                    *style,
                )
                last_line, last_start = number, start
            column, start = end, start + length


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
        game, path = server.game(params.text_document)
        return list(_symbols(server, game.modules[path].lines))

    @server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def folds(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
        game, path = server.game(params.text_document)
        ranges: list[tuple[int, int, str | None]] = [
            (line.number - 1, last_row(line) - 1, None) for line in all_lines(game.modules[path].lines)
        ]
        for is_comment, run in groupby(
            enumerate(game.source(path).rows), lambda row: row[1].lstrip()[:1] == "#"
        ):
            numbers = [number for number, _ in run]
            if is_comment:
                ranges.append((numbers[0], numbers[-1], types.FoldingRangeKind.Comment))
        return [types.FoldingRange(first, last, kind=kind) for first, last, kind in ranges if last > first]

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(_TYPES, _MODIFIERS))
    def colours(params: types.SemanticTokensParams) -> types.SemanticTokens:
        return types.SemanticTokens(list(_semantic_tokens(server, *server.game(params.text_document))))

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def play_buttons(params: types.CodeLensParams) -> list[types.CodeLens]:
        game, path = server.game(params.text_document)
        if is_in_library(path) or not game.main.is_file():
            return []
        return [
            types.CodeLens(
                server.range_of(line.span(header.name)),
                types.Command("Play", PLAY_COMMAND, arguments=[str(game.main), header.name.text]),
            )
            for line in game.modules[path].lines
            if isinstance(header := line.chain[0], nodes.Header) and header.form in ROUTINES
        ]
