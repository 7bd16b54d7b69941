"""Parses one logical line with the Lark grammar."""

import hashlib
import io
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from ..accents import composed
from ..cache import cache_home, read_sealed, write_sealed
from . import nodes
from .builder import Builder
from .escapes import ESCAPES
from .explain import explain
from .nodes import Chain, Expression, Name, Place, Slip, Unreadable
from .roles import assign_roles
from .tokens import LETTER, Token, scan

GRAMMAR = Path(__file__).parents[2] / "grammars" / "foescript.lark"
# Several large projects' worth, so that a recompile parses only the lines that changed.
CACHED_LINES = 20_000

_TEXT_PIECE = re.compile(
    r'(?P<hole>\{(?:[^{}"]|"[^"]*")*+\})|(?P<escape>\\u[0-9a-f]{4}|\\.)|(?P<brace>[{}])|[^\\{}]+'
)
_FIRST_WORDS = re.compile(r"([^\s:=(]+)(?:\s+([^\s:=(]+))?")
_GROUP = re.compile(rf"\bas[\s=]+({LETTER}+)")


class ParsedLine(NamedTuple):
    """`chain` is empty for a line that is only another language's comment. `groups` are its `as NAME`s."""

    chain: Chain
    slips: tuple[Slip, ...]
    groups: tuple[Name, ...]


class _NoLexer(Lexer):
    """Tokens are fed to the parser, so Lark need not spend time building a lexer."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Any]:
        return iter(())


def build_parser(strict: bool = False) -> Lark:
    return Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_NoLexer,
        start=["chain", "expression"],
        keep_all_tokens=True,
        maybe_placeholders=False,
        transformer=Builder(_read_text),
        strict=strict,
    )


def _cached_parser() -> Lark:
    """Working out its tables would be a third of a short command's time."""
    key = hashlib.sha256(GRAMMAR.read_bytes() + f"{lark.__version__} {sys.version}".encode()).hexdigest()[:16]
    path = cache_home() / f"parser-{key}"
    with suppress(OSError):
        if saved := read_sealed(path):
            tables = pickle.loads(saved)
            return Lark._load_from_dict(tables["data"], tables["memo"], transformer=Builder(_read_text))
    parser, saved = build_parser(), io.BytesIO()
    parser.save(saved, exclude_options=("transformer",))
    with suppress(OSError):
        write_sealed(path, saved.getvalue())
    return parser


@cache
def _parser() -> tuple[Lark, dict[str, str]]:
    """The parser, and its name for each keyword and symbol."""
    parser = _cached_parser()
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


class _Stuck(Exception):
    def __init__(self, position: int, expected: set[str]) -> None:
        self.position = position
        self.expected = expected


def _parse(tokens: list[Token], rule: str) -> Any:
    parser, terminals = _parser()
    state: Any = parser.parse_interactive("", rule).parser_state
    position = 0
    try:
        for position, token in enumerate(tokens):  # noqa: B007
            token.type = terminals.get(token.kind, token.kind)
            state.feed_token(token)
        position = len(tokens)
        return state.feed_token(Token("$END", "", 0, 0), True)
    except UnexpectedToken as error:
        kinds = {name: kind for kind, name in terminals.items()}
        raise _Stuck(position, {kinds.get(name, name) for name in error.expected}) from None


@lru_cache(maxsize=CACHED_LINES)
def parse_line(text: str) -> ParsedLine:
    slips: list[Slip] = []
    try:
        tokens = assign_roles(scan(text, slips), slips)
        chain = _parse_chain(tokens, text, slips) if tokens else ()
    except Unreadable as error:
        # What follows a mended slip may be only its echo.
        groups = tuple(Name(*match.span(1), composed(match[1])) for match in _GROUP.finditer(text))
        return ParsedLine((_salvage(text),), tuple(slips) or (error.slip,), groups)
    plain = [token for token in tokens if token.kind != "="]
    groups = tuple(
        Name(name.start, name.end, name.text)
        for word, name in pairwise(plain)
        if word.text == "as" and word.kind in ("PREPOSITION", "KEY") and name.kind == "NAME"
    )
    return ParsedLine(chain, tuple(slips), groups)


def _parse_chain(tokens: list[Token], text: str, slips: list[Slip]) -> Chain:
    try:
        return _parse(tokens, "chain")
    except _Stuck as stuck:
        error = explain(tokens, stuck.position, stuck.expected, text)
        if error.slip.code != "missing-colon" or stuck.position < len(tokens) - 1:
            raise error from None
        # With its colon the line still opens its block, which can then be checked.
        try:
            chain = _parse([*tokens[: stuck.position], Token(":", ":", len(text), len(text))], "chain")
        except _Stuck:
            raise error from None
        slips.append(error.slip)
        return chain


def parse_expression(text: str, start: int = 0, end: int | None = None) -> Expression:
    """Parses the text from `start` to `end`, or raises Unreadable."""
    slips: list[Slip] = []
    end = len(text) if end is None else end
    tokens = assign_roles(scan(text, slips, start, end), slips, is_statement=False)
    if slips:
        raise Unreadable(slips[0], slips[0].code, slips[0].message, slips[0].hint)
    if not tokens:
        raise Unreadable(Place(start, end), "syntax", "a value is missing", "write a name or a number")
    try:
        return _parse(tokens, "expression")
    except _Stuck as stuck:
        raise explain(tokens, stuck.position, stuck.expected - {":"}, text[start:end].rjust(end)) from None


def _salvage(text: str) -> nodes.Broken:
    match = _FIRST_WORDS.match(text)
    if not match:
        return nodes.Broken(0, len(text), "", None)
    return nodes.Broken(
        0, len(text), match[1], Name(*match.span(2), composed(match[2])) if match[2] else None
    )


def _read_text(token: Token) -> nodes.Text:
    parts: list[str | Expression] = []
    for match in _TEXT_PIECE.finditer(token.line, token.start + 1, token.end - 1):
        piece, place = match.group(), Place(*match.span())
        if match.lastgroup == "brace" or piece == "{}":
            hint = "write a hole as `{gold}`, and a brace itself as `\\{` or `\\}`"
            raise Unreadable(place, "bad-text", f"this `{piece}` holds no value", hint)
        if match.lastgroup == "hole":
            parts.append(parse_expression(token.line, place.start + 1, place.end - 1))
            continue
        if match.lastgroup == "escape":
            if piece[1:] not in ESCAPES:
                hint = "write `\\\\` for a backslash; a path takes `/` on every system"
                raise Unreadable(place, "bad-text", f"`{piece}` means nothing in text", hint)
            piece = ESCAPES[piece[1:]]
        piece = composed(piece)
        if parts and isinstance(parts[-1], str):
            parts[-1] += piece
        else:
            parts.append(piece)
    return nodes.Text(token.start, token.end, tuple(parts))
