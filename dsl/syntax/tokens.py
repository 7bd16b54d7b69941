"""Cuts a line into tokens. Another language's symbol is reported, and then read as what it stands for."""

import re
import unicodedata

from ..accents import MAX_COMPOSED, composed
from .nodes import Place, Slip, Unreadable

# A line with more is not Foescript at all, and the rest of it is not read.
MOST_SLIPS = 20


class Token:
    """`kind` is a keyword or symbol itself, or a terminal of the grammar. `type` is Lark's name for it.

    `start` and `end` are offsets in `line`.
    """

    __slots__ = ("end", "kind", "line", "start", "text", "type")

    def __init__(self, kind: str, text: str, start: int, end: int, line: str = "") -> None:
        self.kind = self.type = kind
        self.text = text
        self.start = start
        self.end = end
        self.line = line


_PLAIN_TEXT = r'"(?:[^"\\\n]|\\.)*+"'
# A hole may hold text of its own. Text whose hole is never closed is still a token, as plain text.
TEXT_PATTERN = r'"(?:[^"\\{\n]|\\.|\{(?:[^{}"\n]|"[^"{}\n]*+")*+\})*+"|' + _PLAIN_TEXT
LETTER = r"(?:[A-Za-z0-9_]|[^\x00-\x7f\s“”„‘’])"  # noqa: RUF001
_TOKEN = re.compile(
    rf"""
      (?P<space>[ \t\n]+|\#[^\n]*)
    | (?P<comment>//[^\n]*|/\*.*?(?:\*/|$)|(?<!\S)--(?:\ [^\n]*|$))
    | (?P<NUMBER>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:%(?![0-9])|{LETTER}*+))
    | (?P<quoted>[f$]{_PLAIN_TEXT}|'[^'\n]*'|[“”„‘][^“”’"\n]*[“”’"]|"[^"”\n]*+”(?![^"\n]*+"))
    | (?P<WORD>{LETTER}++)
    | (?P<TEXT>{TEXT_PATTERN})
    | (?P<foreign>&&|\|\||[=!]==|~=|=[<>]|<>|:=|\+\+|--(?=\s*$)|\*\*|!(?!=)|[%^;{{}}&|?])
    | (?P<symbol>\.\.|[-+*/<>=!]=|[-+*/<>=:,.()\[\]])
    | (?P<other>.)
    """,  # noqa: RUF001
    re.VERBOSE | re.DOTALL,
)

_STANDS_FOR = {
    **{"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "%": "mod"},
    **{"===": "==", "!==": "!=", "~=": "!=", "<>": "!=", ":=": "=", "=>": ">=", "=<": "<="},
}
_ADVICE = {
    "++": "write `+= 1`",
    "--": "write `-= 1`",
    "**": "write `pow(base, exponent)`",
    "^": "write `pow(base, exponent)`",
    "?": "write `a if condition else b`",
    ";": "put each statement on its own line, or join them with `then`",
    "{": "a block is a `:` and indented lines; a list is `[a, b]`",
    "}": "a block ends where its indentation does",
}


def scan(text: str, slips: list[Slip], start: int = 0, end: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        kind, written = match.lastgroup or "", match.group()
        if kind == "space":
            continue
        token = Token(written if kind == "symbol" else kind, written, match.start(), match.end(), text)
        if len(written) > MAX_COMPOSED and kind != "comment":
            message = f"a name or a text has at most {MAX_COMPOSED:,} characters"
            raise Unreadable(token, "too-large", message, "shorten it")
        if kind == "WORD" and not written.isascii():
            _normalize(token)
        if kind in ("symbol", "WORD", "NUMBER", "TEXT") or _mend(token, text, slips):
            tokens.append(token)
    return tokens


def _normalize(word: Token) -> None:
    for offset, letter in enumerate(word.text):
        joins_letters = offset > 0 and letter in "\u200c\u200d"
        if not (("a" + letter) if offset else letter).isidentifier() and not joins_letters:
            raise _stray(letter, word.start + offset)
    word.text = composed(word.text)


def _stray(letter: str, offset: int) -> Unreadable:
    plain = {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "…": ".."}  # noqa: RUF001
    meant = plain.get(letter, unicodedata.normalize("NFKC", letter))
    if letter == "\\":
        hint = "a line goes on after a trailing comma, or inside brackets"
    else:
        hint = f"write `{meant}`" if meant != letter and meant.isascii() else "remove it"
    return Unreadable(
        Place(offset, offset + 1), "bad-character", f"{describe_character(letter)} cannot be used here", hint
    )


def describe_character(letter: str) -> str:
    if letter.isascii() and letter.isprintable():
        return f"`{letter}`"
    return f"the character U+{ord(letter):04X} ({unicodedata.name(letter, 'a control code').lower()})"


def _mend(token: Token, text: str, slips: list[Slip]) -> bool:
    """Reports a token that is not Foescript. Returns whether the token, as mended, stays in the line."""

    def report(code: str, message: str, hint: str, width: int = 0) -> None:
        place = Place(token.start, token.start + width if width else token.end)
        if len(slips) >= MOST_SLIPS:
            raise Unreadable(place, code, message, hint)
        slips.append(Slip(*place, code, message, hint))

    written = token.text
    if written.isspace():
        if not any(slip.code == "bad-character" for slip in slips):
            message = f"{describe_character(written)} only looks like a space"
            report("bad-character", message, "type a plain space")
        return False
    if token.kind == "comment":
        divides = written.startswith("//") and text[: token.start].strip()
        hint = "write `#`; to divide and round down, `floor(a / b)`" if divides else "write `#`"
        report("foreign-syntax", f"a comment begins with `#`, not `{written[:2]}`", hint, 2)
        return False
    if token.kind == "quoted":
        if written[0] in "f$":
            report(
                "foreign-syntax", "text needs no prefix to have `{holes}`", f"remove the `{written[0]}`", 1
            )
            token.start += 1
        elif written[0] == "'":
            report("foreign-syntax", "text goes in double quotes", f'write `"{written[1:-1]}"`')
        else:
            report("bad-character", "these are curly quotes", f'write straight ones: `"{written[1:-1]}"`')
        token.kind = "TEXT"
        return True
    if written == "=>" and text.startswith("func "):
        report("foreign-syntax", "a func's formula follows `=`, not `=>`", "write `=`")
        token.kind = token.text = "="
        return True
    if written in _STANDS_FOR:
        token.text = _STANDS_FOR[written]
        token.kind = "WORD" if token.text.isalpha() else token.text
        report("foreign-syntax", f"Foescript has no `{written}` operator", f"write `{token.text}`")
        return True
    is_last = not text[token.end :].partition("#")[0].strip()
    if written == ";" and is_last:
        report("foreign-syntax", "a line does not end with `;`", "remove it")
        return False
    if written == "{" and is_last and not text[: token.start].rstrip().endswith("="):
        report(
            "foreign-syntax",
            "a block is not written with braces",
            "write `:`, indent the block, and remove its `}`",
        )
        token.kind = token.text = ":"
        return True
    if written == "}" and token.start == 0 and not is_last:
        return False  # as in `} else {`, where the other brace is reported
    if written == ";" and re.match(r"for\b", text):
        raise Unreadable(Place(0, len("for")), "foreign-syntax", "`for` does not count", "write `repeat 3:`")
    if written == "{" and text[: token.start].rstrip().endswith("="):
        hint = "declare a kind, as in `enemy imp:` with its stats below; a list is `[a, b]`"
        raise Unreadable(token, "foreign-syntax", "Foescript has no tables or dictionaries", hint)
    if written in _ADVICE:
        raise Unreadable(token, "foreign-syntax", f"Foescript has no `{written}`", _ADVICE[written])
    if written == '"':
        raise Unreadable(
            token, "unclosed-text", "this text is never closed", 'end it with `"` on the same line'
        )
    raise _stray(written, token.start)
