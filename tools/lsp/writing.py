"""Help while writing: completion, signatures, hover and formatting."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from ...dsl import ScriptError
from ...dsl.analysis.completion import suggestions
from ...dsl.analysis.cursor import read_cursor, sites_at
from ...dsl.analysis.help import callee_usage, comment_above, param_help
from ...dsl.analysis.hover import as_prose, hover_at
from ...dsl.formatting import format_source
from ...dsl.source import Span
from ...dsl.syntax.roles import ROLES, ROUTINES
from .server import Server

_ROW = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_KINDS = {
    **dict.fromkeys(ROLES, Kind.Class),
    **dict.fromkeys((*ROUTINES, "import"), Kind.Module),
    **dict.fromkeys(("verb", "action", "status"), Kind.Method),
    **dict.fromkeys(("function", "func"), Kind.Function),
    **dict.fromkeys(("stat", "kind var"), Kind.Property),
    **dict.fromkeys(("trigger", "signal", "input"), Kind.Event),
    **dict.fromkeys(("const", "param"), Kind.Constant),
    **dict.fromkeys(("choice", "control"), Kind.EnumMember),
    "argument": Kind.Field,
    "keyword": Kind.Keyword,
    "file": Kind.File,
    "folder": Kind.Folder,
}


def _markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def _differences(server: Server, old: str, new: str) -> Iterator[types.TextEdit]:
    """Only the rows that change, so that the editor keeps its cursor and marks."""
    before, after = _ROW.findall(old), _ROW.findall(new)

    def start_of(row: int) -> types.Position:
        if row == len(before) and before and before[-1][-1] not in "\r\n":
            return types.Position(row - 1, server.units(before[-1]))
        return types.Position(row, 0)

    # The formatter keeps each row that holds anything, so those pair off in order.
    ends = ([number for number, row in enumerate(rows, 1) if not row.isspace()] for rows in (before, after))
    cuts = [(0, 0), *zip(*ends, strict=False), (len(before), len(after))]
    for (start, first), (end, last) in pairwise(cuts):
        if before[start:end] != after[first:last]:
            yield types.TextEdit(types.Range(start_of(start), start_of(end)), "".join(after[first:last]))


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", '"', "/"]))
    def complete(params: types.CompletionParams) -> types.CompletionList:
        game, path, line, column = server.place(params.text_document, params.position)
        module = game.modules[path]
        cursor = read_cursor(module, line, column)
        # A `/` or a `"` that is no part of a path asks for nothing.
        if params.context and params.context.trigger_character in ('"', "/") and not cursor.in_text:
            return types.CompletionList(False, [])
        typed = cursor.partial.rpartition("/")[2]
        replaced = server.range_of(Span(module.source, line, column - len(typed), line, column))
        # Every editor replaces a plain word by itself, and a range for each item would double the answer.
        is_plain = typed.isascii() and not cursor.in_text
        items = [
            types.CompletionItem(
                each.name,
                kind=_KINDS.get(each.form, Kind.Variable),
                detail=each.detail or None,
                documentation=each.help or None,
                sort_text=f"{rank:05}",
                insert_text=each.name + each.suffix if each.suffix else None,
                text_edit=None if is_plain else types.TextEdit(replaced, each.name + each.suffix),
            )
            for rank, each in enumerate(suggestions(cursor, module, game.names))
        ]
        return types.CompletionList(False, items)

    @server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions([" ", "(", ","], ["="]))
    def signature(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        game, path, line, column = server.place(params.text_document, params.position)
        module = game.modules[path]
        sites = sites_at(read_cursor(module, line, column), game.names, module.in_library)
        if not sites:
            return None
        site = sites[-1]
        word, entry = site.callee
        label, places = callee_usage(site.callee, site.is_call)
        parameters = [
            types.ParameterInformation(
                (server.units(label[:start]), server.units(label[:end])), _markdown(param_help(param))
            )
            for param, (start, end) in zip(word.params, places, strict=True)
        ]
        help = as_prose(comment_above(entry.span)) if entry else word.help
        # One past the last parameter marks none of them.
        active = word.params.index(site.param) if site.param else len(word.params)
        return types.SignatureHelp(
            [types.SignatureInformation(label, _markdown(help), parameters, active)], 0, active
        )

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        found = hover_at(*server.place(params.text_document, params.position))
        return types.Hover(_markdown(found[1]), server.range_of(found[0])) if found else None

    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        text = server.workspace.get_text_document(params.text_document.uri).source
        try:
            formatted = format_source(text)
        except ScriptError:
            return None  # the diagnostics say why
        return list(_differences(server, text, formatted))
