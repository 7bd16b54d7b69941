"""Reads where the cursor stands from the tokens before it, so the line need not parse."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..loader import Module
from ..resolve.namespace import Namespace
from ..syntax.nodes import Unreadable
from ..syntax.outline import Line
from ..syntax.roles import ENDS_VALUE, assign_roles
from ..syntax.tokens import TEXT_PATTERN, Token, scan
from ..words import Param
from .index import CONTROL_WORDS, HEADER_WORDS
from .symbols import Callee, find_function, find_verb, trigger_word

_SKIPPED = re.compile(rf'{TEXT_PATTERN}|(?P<comment>#[^\n]*\Z)|#[^\n]*|(?P<open>"[^\n]*\Z)')
_OPEN_HOLE = re.compile(r'(?<!\\)\{([^{}"]*)\Z')
_OPENERS = ("(", "[", "CALL", "INDEX")
_BEFORE_STATEMENT = (":", "then", "start", "does")


class Cursor(NamedTuple):
    """`tokens` are those of the logical line before `partial`, the word in hand."""

    partial: str
    tokens: list[Token]
    # The lines that it is indented under, outermost first.
    ancestors: list[Line]
    row: int
    begins_statement: bool = False
    in_comment: bool = False
    in_text: bool = False  # then `partial` is the text so far

    @property
    def statement(self) -> list[Token]:
        """The tokens of the last statement on the line."""
        start = depth = 0
        for position, token in enumerate(self.tokens):
            depth += (token.kind in _OPENERS) - (token.kind in (")", "]"))
            if token.kind in _BEFORE_STATEMENT and not depth:
                start = position + 1
            elif token.kind == "VERB" or (
                position == start + 2 and _begins_handler(self.tokens[start], token)
            ):
                start = position
        return self.tokens[start:]


def _begins_handler(first: Token, third: Token) -> bool:
    """As `gold` does in `on death gold = 0`."""
    return first.kind == "on" and third.kind not in ("BUTTON", "KEY", "PREPOSITION", ",")


class Site(NamedTuple):
    """A command or call that the cursor is among the arguments of."""

    callee: Callee
    named: list[str]
    plain_count: int  # of the plain values that are finished
    label: str  # of the argument whose value is in hand
    between: bool  # whether a new argument may begin here
    is_call: bool

    @property
    def param(self) -> Param | None:
        params = self.callee.word.params
        if self.label:
            return next((param for param in params if param.name == self.label), None)
        free = [param for param in params if param.plain and param.name not in self.named]
        if free and free[-1].variadic:
            return free[-1]
        return free[self.plain_count] if self.plain_count < len(free) else None


def all_lines(lines: list[Line]) -> Iterator[Line]:
    """In reading order."""
    pending = lines[::-1]
    while pending:
        line = pending.pop()
        yield line
        pending.extend(reversed(line.children))


def last_row(line: Line) -> int:
    """Where the line and its block end."""
    while line.children:
        line = line.children[-1]
    return line.number + line.text.count("\n")


def tokens_of(text: str, is_statement: bool = True) -> list[Token]:
    """With their roles, as far as the text can be read."""
    try:
        tokens = scan(text, [])
    except Unreadable as error:
        return tokens_of(text[: error.slip.start], is_statement) if error.slip.start < len(text) else []
    with suppress(Unreadable):
        assign_roles(tokens, [], is_statement)
    return tokens


def read_cursor(module: Module, row: int, column: int) -> Cursor:
    """`row` and `column` count from 1."""
    rows = module.source.rows
    row = min(row, len(rows))
    before = rows[row - 1][: column - 1]
    indent, start = len(before) - len(before.lstrip()), row
    above = [line for line in all_lines(module.lines) if line.number < row]
    if above and _reaches(above[-1], row, indent):
        start, indent = above[-1].number, above[-1].indent
    text = "\n".join([*rows[start - 1 : row - 1], before]).lstrip()
    ancestors: list[Line] = []
    lines = module.lines
    while (earlier := [line for line in lines if line.number < start]) and earlier[-1].indent < indent:
        ancestors.append(earlier[-1])
        lines = earlier[-1].children

    last = next((match for match in _SKIPPED.finditer(text) if match.lastgroup), None)
    hole = _OPEN_HOLE.search(last[0]) if last else None
    if last and last.lastgroup == "comment":
        return Cursor("", [], ancestors, start, in_comment=True)
    if last and not hole:
        return Cursor(last[0][1:], tokens_of(text[: last.start()]), ancestors, start, in_text=True)
    if last and hole:  # a hole is a value in brackets of its own
        text = f"{text[: last.start()]} ({hole[1]}"
    cut = len(text)
    while cut and ("a" + text[cut - 1]).isidentifier():
        cut -= 1
    # The role that a word would have here tells whether a statement begins.
    *tokens, probe = tokens_of(text[:cut] + "probe") or [Token("", "", 0, 0)]
    return Cursor(text[cut:], tokens, ancestors, start, begins_statement=probe.kind == "VERB")


def _reaches(line: Line, row: int, indent: int) -> bool:
    """Whether the row goes on with this line, even if nothing is typed on it yet."""
    if line.number + line.text.count("\n") >= row:
        return True
    kinds = [token.kind for token in tokens_of(line.text)]
    is_open = sum(kind in _OPENERS for kind in kinds) > kinds.count(")") + kinds.count("]")
    return indent > line.indent and kinds[-1:] != [":"] and (is_open or kinds[-1:] == [","])


def sites_at(cursor: Cursor, names: Namespace, in_library: bool) -> list[Site]:
    """The command and the calls that are open at the cursor, innermost last."""
    tokens = cursor.statement
    if not tokens:
        return []
    callee, skip = _head(tokens, names, in_library)
    # For each open bracket: what it calls, and its tokens. A closed one counts as its `)` alone.
    levels: list[tuple[Callee | None, list[Token]]] = [(callee, [])]
    for position, token in enumerate(tokens[skip:], skip):
        if token.kind in _OPENERS:
            is_call = token.kind == "CALL" and tokens[0].kind not in ("action", "func")
            is_call = is_call or (token.kind == "CALL" and position > 2)
            if token.kind in ("CALL", "INDEX"):
                del levels[-1][1][-1:]
            levels.append(
                (find_function(names, tokens[position - 1].text, in_library) if is_call else None, [])
            )
            continue
        if token.kind in (")", "]") and len(levels) > 1:
            levels.pop()
        levels[-1][1].append(token)
    return [
        _site(callee, inside, is_call=depth > 0, is_innermost=depth == len(levels) - 1)
        for depth, (callee, inside) in enumerate(levels)
        if callee
    ]


def _head(tokens: list[Token], names: Namespace, in_library: bool) -> tuple[Callee | None, int]:
    """What the statement gives arguments to, and where they begin."""
    first = tokens[0]
    if first.kind == "VERB":
        return find_verb(names, first.text, in_library), 1
    if first.kind in CONTROL_WORDS:
        return Callee(CONTROL_WORDS[first.kind]), 1
    if first.kind in HEADER_WORDS and len(tokens) > 1:
        return Callee(HEADER_WORDS[first.kind]), 2
    if first.kind == "on" and len(tokens) > 1:
        word = trigger_word(tokens[1].text)
        return Callee(word), 1 if word.name == "signal" else 2
    return None, 0


def _site(callee: Callee, tokens: list[Token], is_call: bool, is_innermost: bool) -> Site:
    named: list[str] = []
    label, plain_count, between = "", 0, True
    for token in tokens:
        if token.kind in ("KEY", "PREPOSITION"):
            label, between = token.text, False
            named.append(label)
        elif is_call:
            between = token.kind == ","
            plain_count += between and not label
            label = "" if between else label
        elif token.kind in ENDS_VALUE:
            plain_count += not label
            between = True
        elif token.kind != ",":  # an operator, so the value goes on
            plain_count -= between and not label and plain_count > 0
            between = False
    label = "" if between and not is_call else label
    return Site(callee, named, plain_count, label, between and is_innermost, is_call)
