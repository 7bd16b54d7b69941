"""Lays a script out in the one style. The author's tokens, comments and line breaks all stay."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from .diagnostics import Diagnostic, ScriptError, terminal_cells
from .garbage import no_collection
from .loader import source_of
from .source import Source, Span
from .syntax.outline import Line, read_outline
from .syntax.roles import ENDS_VALUE, assign_roles
from .syntax.tokens import Token, scan

STEP = 4
# Where a comment after code begins, unless the code reaches that far.
COMMENT_COLUMN = 32
# Longer code does not push its neighbours' comments out with its own.
WIDEST_ALIGNED = 80
# Brackets nested further indent no further, so the output stays in proportion to the input.
DEEPEST_CONTINUATION = 16

_OPENERS = frozenset(("(", "[", "CALL", "INDEX"))
_CLOSERS = frozenset((")", "]"))
_TIGHT_BEFORE = _CLOSERS | {",", ":", ".", "..", "CALL", "INDEX"}
_TIGHT_AFTER = _OPENERS | {".", "..", "KEY"}
_LINE_END = re.compile(r"\r\n?|\n")


class _Statement(NamedTuple):
    """A logical line. `tokens` have their roles, and include the commas that the parser ignores."""

    line: Line
    depth: int
    tokens: list[Token]


@dataclass(slots=True)
class _Row:
    """A physical line. One that `hangs` carries on the comment that stands beside the code above."""

    indent: int = 0
    code: str = ""
    comment: str = ""
    hangs: bool = False
    opens_block: bool = False

    @property
    def has_side_comment(self) -> bool:
        return self.hangs or bool(self.code and self.comment)


@no_collection()
def format_source(text: str, name: str = "<script>") -> str:
    """The formatted script, with its byte-order mark and its first line's ending.

    Raises ScriptError for a syntax error. Imports are not read, and names are not checked.
    """
    source = source_of(text, name)
    statements = _read(source)
    formatted = "".join(f"{row}\n" for row in _render(_limit_blanks(_lay_out(source, statements))))
    if formatted != source.text:
        _verify(source, statements, formatted)
    ending = _LINE_END.search(text)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return mark + formatted.replace("\n", ending[0] if ending else "\n")


def _read(source: Source) -> list[_Statement]:
    problems: list[Diagnostic] = []
    pending = [(line, 0) for line in reversed(read_outline(source, problems))]
    if problems:
        raise ScriptError(sorted(problems, key=lambda problem: (problem.span.line, problem.span.column)))
    statements: list[_Statement] = []
    while pending:
        line, depth = pending.pop()
        tokens = scan(line.text, [])
        assign_roles(tokens, [])
        statements.append(_Statement(line, depth, tokens))
        pending.extend((child, depth + 1) for child in reversed(line.children))
    return statements


def _verify(source: Source, statements: list[_Statement], formatted: str) -> None:
    """The parser sees only tokens, their roles and their nesting, so where those agree the plans do."""

    def syntax(statement: _Statement | None) -> object:
        return statement and (statement.depth, [(token.kind, token.text) for token in statement.tokens])

    try:
        pairs = zip_longest(statements, _read(Source(source.name, formatted)))
        changed = [old.line.number if old else 1 for old, new in pairs if syntax(old) != syntax(new)]
    except ScriptError:
        changed = [1]
    if changed or "".join(source.text.split()) != "".join(formatted.split()):
        number = changed[0] if changed else 1
        message = "formatting would change what this script means, so it is left as it is"
        span = Span(source, number, 1, number, 1)
        raise ScriptError([Diagnostic("syntax", message, span, "this is a bug in the formatter")])


def _lay_out(source: Source, statements: list[_Statement]) -> list[_Row]:
    """One row for each of the source's."""
    written = source.text.split("\n")
    rows: list[_Row] = []
    margins = [0]  # how far the author indented each open block

    def add_comments(end: int, depth: int) -> None:
        """A comment goes with the next statement, unless it is indented as part of a block that ends."""
        for text in written[len(rows) : end]:
            comment, margin = text.strip(), _margin(text)
            level = len(margins) - 1
            if rows and last_code.opens_block and margin > margins[-1]:
                level += 1  # a kind's block may be only comments
            else:
                while level > depth and margins[level] > margin:
                    level -= 1
            above = written[len(rows) - 1].rstrip()
            hangs = (
                bool(comment and rows)
                and rows[-1].has_side_comment
                and margin == terminal_cells(above.removesuffix(rows[-1].comment).expandtabs(STEP))
            )
            rows.append(_Row(max(level, depth) * STEP, "", comment, hangs))

    last_code = _Row()
    for statement in statements:
        first = statement.line.number - 1
        add_comments(first, statement.depth)
        margins[statement.depth :] = [_margin(written[first])]
        rows.extend(_statement_rows(statement))
        last_code = rows[-1]
    add_comments(len(written), 0)
    return rows


def _margin(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(STEP))


def _statement_rows(statement: _Statement) -> Iterator[_Row]:
    text, tokens = statement.line.text, statement.tokens
    gaps = _gaps(tokens)
    base = statement.depth * STEP
    # The rest of a head stands further in than its block, so that the two can be told apart.
    continued = base + STEP * (2 if statement.line.children else 1)
    brackets: list[int] = []  # for each open one, the indent of the row that it belongs to
    indent = anchor = base
    pieces: list[str] = []
    for position, token in enumerate(tokens):
        if position:
            gap = text[tokens[position - 1].end : token.start]
            if "\n" in gap:
                beside, *between, _ = gap.split("\n")
                yield _Row(indent, "".join(pieces), beside.strip())
                inside = max(brackets[-1] + STEP, continued) if brackets else continued
                inside = min(inside, base + STEP * DEEPEST_CONTINUATION)
                yield from (_Row(inside, "", comment.strip()) for comment in between)
                indent = anchor = brackets[-1] if token.kind in _CLOSERS else inside
                pieces = []
            elif gaps[position]:
                pieces.append(" ")
        pieces.append(text[token.start : token.end])
        if token.kind in _OPENERS:
            brackets.append(anchor)
        elif token.kind in _CLOSERS:
            anchor = brackets.pop()
    yield _Row(indent, "".join(pieces), text[tokens[-1].end :].strip(), opens_block=tokens[-1].kind == ":")


def _gaps(tokens: list[Token]) -> list[bool]:
    """Whether a space stands before each token. Where those around a `-` decide a role, they stay as written."""
    gaps = [position > 0 and _wants_space(tokens, position) for position in range(len(tokens))]
    if any(token.kind == "-" for token in tokens):
        trial = scan("".join(" " * gap + token.text for gap, token in zip(gaps, tokens, strict=True)), [])
        assign_roles(trial, [])
        if [token.kind for token in trial] != [token.kind for token in tokens]:
            for position, (left, right) in enumerate(pairwise(tokens), 1):
                if "-" in (left.kind, right.kind):
                    gaps[position] = left.end < right.start
    return gaps


def _wants_space(tokens: list[Token], position: int) -> bool:
    """Goes by roles, which already tell `f(x)` from `f (x)` and `radius -1` from `radius - 1`."""
    left, right = tokens[position - 1].kind, tokens[position].kind
    before = tokens[position - 2].kind if position > 1 else ""
    if right in _TIGHT_BEFORE or left in _TIGHT_AFTER:
        return False
    if left == "-":
        return before in ENDS_VALUE or right == "-"  # `--` is another language's comment
    return not (left == "=" and before == "KEY")


def _limit_blanks(rows: list[_Row]) -> list[_Row]:
    """Two at most before a top-level line, one within a block, and none at a block's start or a file's ends."""
    kept: list[_Row] = []
    blanks = 0
    for row in rows:
        if not row.code and not row.comment:
            blanks += 1
            continue
        if kept and not (kept[-1].opens_block and row.indent):
            kept.extend(_Row() for _ in range(min(blanks, 1 if row.indent else 2)))
        kept.append(row)
        blanks = 0
    return kept


def _render(rows: list[_Row]) -> Iterator[str]:
    """The comments beside neighbouring lines share a column."""
    for has_side_comment, group in groupby(rows, lambda row: row.has_side_comment):
        run = list(group)
        if not has_side_comment:
            yield from (" " * row.indent + row.code + row.comment for row in run)
            continue
        widths = [row.indent + terminal_cells(row.code) if row.code else 0 for row in run]
        widest = max((width for width in widths if width <= WIDEST_ALIGNED), default=0)
        shared = column = max(COMMENT_COLUMN, -(-(widest + 2) // STEP) * STEP)
        for row, width in zip(run, widths, strict=True):
            if row.hangs:
                yield " " * column + row.comment
            else:
                column = shared if width <= WIDEST_ALIGNED else width + 2
                yield " " * row.indent + row.code + " " * (column - width) + row.comment
