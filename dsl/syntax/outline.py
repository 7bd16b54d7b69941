"""Joins a file's continued lines, parses each logical line, and nests them by indentation."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..accents import composed
from ..diagnostics import Diagnostic
from ..source import Source, Span
from . import nodes
from .foreign import FOREIGN_DECLARATIONS
from .nodes import Chain, Place, Placed, body_of
from .parser import CACHED_LINES, parse_line
from .roles import ROLES
from .tokens import TEXT_PATTERN, describe_character

_NOT_CODE = re.compile(rf"({TEXT_PATTERN}|'[^']*'|\".*)|#.*|//.*")
_THEN = re.compile(r"then\b")
_BLOCK_COMMENTS = {"/*": "*/", '"""': '"""', "--[[": "]]"}


class Line:
    """A logical line, with the lines that are indented under it."""

    __slots__ = ("chain", "children", "groups", "indent", "number", "source", "text")

    def __init__(self, source: Source, number: int, indent: int, text: str) -> None:
        self.source = source
        self.number = number
        self.indent = indent
        self.text = text
        self.chain: Chain = ()
        self.groups: tuple[nodes.Name, ...] = ()
        self.children: list[Line] = []

    def span(self, place: Placed) -> Span:
        if "\n" not in self.text:
            column = self.indent + 1
            return Span(self.source, self.number, column + place.start, self.number, column + place.end)
        return Span(self.source, *self._locate(place.start), *self._locate(place.end))

    def quote(self, place: Placed) -> str:
        return " ".join(map(composed, self.text[place.start : place.end].split()))

    def _locate(self, offset: int) -> tuple[int, int]:
        starts = _starts_of_later_rows(self.text)
        breaks = bisect_right(starts, offset)
        return self.number + breaks, 1 + (offset - starts[breaks - 1] if breaks else offset + self.indent)


@lru_cache(maxsize=256)
def _starts_of_later_rows(text: str) -> list[int]:
    return [match.end() for match in re.finditer("\n", text)]


class _Shape(NamedTuple):
    """A physical line: its indentation, its code with no comment or text, and the brackets it leaves open."""

    indent: str
    code: str
    opens: int


@lru_cache(maxsize=CACHED_LINES)
def _shape(row: str) -> _Shape:
    content = row.lstrip()
    code = _NOT_CODE.sub(lambda match: '""' if match[1] else "", content).rstrip()
    if not code and content.startswith("//"):
        code = "//"
    opens = code.count("(") + code.count("[") - code.count(")") - code.count("]")
    return _Shape(row[: len(row) - len(content)], code, opens)


def _continues(first: _Shape, last: _Shape, following: _Shape, opens: int) -> bool:
    """An open bracket does not swallow lines that look like new statements, so they are still checked."""
    if opens > 0:
        is_deeper = len(following.indent) > len(first.indent) and not last.code.endswith(":")
        is_joined = last.code.endswith((*",([+-*/=<>", " and", " or", " if", " else", " mod"))
        return is_deeper or is_joined or following.code.startswith((*",)]+-*/", "and ", "or "))
    if len(following.indent) < len(first.indent):
        return False
    return last.code.endswith(",") or bool(_THEN.match(following.code))


def read_outline(source: Source, problems: list[Diagnostic]) -> list[Line]:
    """The top-level lines of a source whose line ends are all `\\n`."""
    return _Outliner(source, problems).run()


class _Outliner:
    def __init__(self, source: Source, problems: list[Diagnostic]) -> None:
        self.source = source
        self.problems = problems
        self.unit = ""  # the file's first indentation
        self.is_mixed = False
        self.has_braces = False
        self.faulty: set[Line] = set()
        self.never_closed: set[str] = (
            set()
        )  # openers of block comments, so that each is sought to the end once

    def _report(self, line: Line, place: Placed, code: str, message: str, hint: str) -> None:
        self.problems.append(Diagnostic(code, message, line.span(place), hint))
        self.faulty.add(line)

    def run(self) -> list[Line]:
        top: list[Line] = []
        # The open blocks: the widths that count as each one's, and its lines.
        blocks: list[tuple[list[int], list[Line]]] = [([0], top)]
        previous: Line | None = None
        for line, indent in self._logical_lines():
            if (line.text[0] in "{}" and self._is_lone_brace(line, previous)) or not self._parse(line):
                continue
            width = self._width(line, indent)
            is_deeper = width > max(blocks[-1][0]) or (
                previous is not None and width > blocks[-1][0][-1] and _awaits_block(previous)
            )
            if is_deeper and previous and self._takes_block(previous):
                blocks.append(([width], previous.children))
            else:
                self._close(previous)
                while len(blocks) > 1 and width <= max(blocks[-2][0]) and width not in blocks[-1][0]:
                    blocks.pop()
                widths = blocks[-1][0]
                if width in widths:
                    widths.remove(width)
                else:
                    self._misaligned(line, is_deeper)
                widths.append(width)
            blocks[-1][1].append(line)
            previous = line
        self._close(previous)
        return top

    def _logical_lines(self) -> Iterator[tuple[Line, str]]:
        rows = self.source.text.split("\n")
        filled = [(number, shape) for number, row in enumerate(rows) if (shape := _shape(row)).code]
        openers = tuple(_BLOCK_COMMENTS)
        position = 0
        while position < len(filled):
            start, first = end, last = filled[position]
            opens = first.opens
            position += 1
            content = rows[start][len(first.indent) :]
            if content.startswith(openers):
                end = self._skip_block_comment(rows, start, len(first.indent))
                while position < len(filled) and filled[position][0] <= end:
                    position += 1
                continue
            while position < len(filled) and _continues(first, last, filled[position][1], opens):
                end, last = filled[position]
                opens += last.opens
                position += 1
            text = "\n".join([content, *rows[start + 1 : end + 1]]).rstrip()
            yield Line(self.source, start + 1, len(first.indent), text), first.indent

    def _skip_block_comment(self, rows: list[str], start: int, indent: int) -> int:
        """Reports it, and returns the row where it ends."""
        line = Line(self.source, start + 1, indent, rows[start][indent:])
        opener = next(opener for opener in _BLOCK_COMMENTS if line.text.startswith(opener))
        self._report(
            line,
            Place(0, len(opener)),
            "foreign-syntax",
            f"a comment begins with `#`, not `{opener}`",
            "begin each of its lines with `#`",
        )
        closer = _BLOCK_COMMENTS[opener]
        if opener not in self.never_closed and closer not in line.text[len(opener) :]:
            for end in range(start + 1, len(rows)):
                if closer in rows[end]:
                    return end
            self.never_closed.add(opener)
        return start

    def _is_lone_brace(self, line: Line, previous: Line | None) -> bool:
        """Reports the file's first. A `{` also accounts for the colon that the line above lacks."""
        if _shape(line.text).code not in ("{", "}", "};"):
            return False
        if not self.has_braces and previous not in self.faulty:
            hint = "remove them; a block is a `:` and indented lines"
            self._report(line, Place(0, 1), "foreign-syntax", "a block is not written with braces", hint)
        if previous and line.text[0] == "{":
            self.faulty.add(previous)
        self.has_braces = True
        return True

    def _parse(self, line: Line) -> bool:
        """Returns whether the line holds a statement."""
        line.chain, slips, line.groups = parse_line(line.text)
        for slip in slips:
            self.has_braces |= "{" in line.text
            self._report(line, slip, slip.code, slip.message, slip.hint)
        return bool(line.chain)

    def _width(self, line: Line, indent: str) -> int:
        self.unit = self.unit or indent
        if not self.is_mixed and (indent.strip(self.unit[:1]) or indent.strip(" \t")):
            self.is_mixed = True
            self._mixed(line, indent)
        return len(indent.expandtabs(len(self.unit) if self.unit.startswith(" ") else 4))

    def _mixed(self, line: Line, indent: str) -> None:
        place = Place(-len(indent), 0)
        if odd := indent.strip(" \t"):
            message = f"{describe_character(odd[0])} only looks like a space"
            self._report(line, place, "bad-character", message, "indent with plain spaces")
        else:
            used, stray = ("spaces", "a tab") if self.unit[0] == " " else ("tabs", "spaces")
            message = f"this indentation has {stray}, and the file began with {used}"
            self._report(line, place, "mixed-indent", message, f"use {used} throughout")

    def _takes_block(self, line: Line) -> bool:
        last = _innermost(line)
        if body_of(last) == () or isinstance(last, nodes.Broken):
            return True
        if isinstance(last, nodes.Command) and last.verb.text in FOREIGN_DECLARATIONS and not line.indent:
            return True
        is_birth = isinstance(last, nodes.Command) and last.verb.text in ("spawn", "fire")
        lacks_colon = is_birth or (isinstance(last, nodes.Header) and last.form != "func")
        if lacks_colon and line not in self.faulty:
            self._report(
                line,
                Place(last.end, last.end + 1),
                "missing-colon",
                "this line needs a `:` before its block",
                "add `:`",
            )
        return lacks_colon

    def _close(self, line: Line | None) -> None:
        """The line has turned out to have nothing indented under it."""
        if line and line not in self.faulty and not self.is_mixed and _awaits_block(line):
            last = _innermost(line)
            if not (isinstance(last, nodes.Header) and last.form in (*ROLES, "status")):
                self._report(line, last, "empty-block", "this block is empty", "indent its lines under it")

    def _misaligned(self, line: Line, is_deeper: bool) -> None:
        if self.is_mixed or line in self.faulty:
            return
        if is_deeper:
            message, hint = (
                "this line is indented, but no block begins above it",
                "line it up with the line above",
            )
        else:
            message, hint = (
                "this line does not line up with any block",
                "indent it as far as the other lines of its block",
            )
        self._report(line, Place(-line.indent, 0), "bad-indent", message, hint)


def _innermost(line: Line) -> nodes.Statement:
    last = line.chain[-1]
    while body := body_of(last):
        last = body[-1]
    return last


def _awaits_block(line: Line) -> bool:
    return body_of(_innermost(line)) == ()
