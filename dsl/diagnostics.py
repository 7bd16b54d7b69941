"""What is wrong with a script, as one record that the terminal, the editor and the window all show."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from .source import Span

# A longer source line is shown as a window around the mistake.
_WIDEST_QUOTE = 160
_RED, _YELLOW, _BLUE, _BOLD = "1;31", "1;33", "1;34", "1"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """`hint` is the next step, and stands beside the underline. `related` holds further places."""

    code: str
    message: str
    span: Span
    hint: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    notes: tuple[str, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def render(self, color: bool = False) -> str:
        def paint(text: str, style: str) -> str:
            return f"\x1b[{style}m{text}\x1b[0m" if color else text

        tint = _RED if self.severity == "error" else _YELLOW
        places = [(self.span, self.hint, "^", tint), *((*place, "-", _BLUE) for place in self.related)]
        margin = " " * (1 + max(len(str(span.line)) for span, *_ in places))
        rows = [paint(f"{self.severity}[{self.code}]", tint) + paint(f": {printable(self.message)}", _BOLD)]
        for span, label, mark, style in places:
            rows.append(f"{margin}{paint('-->', _BLUE)} {printable(str(span))}")
            quote, indent, width = _quote(span)
            if quote:
                underline = paint(f"{mark * width} {printable(label)}".rstrip(), style)
                rows.append(paint(f"{margin} |", _BLUE))
                rows.append(f"{paint(f'{span.line:>{len(margin)}} |', _BLUE)} {quote}")
                rows.append(f"{paint(f'{margin} |', _BLUE)} {' ' * indent}{underline}")
            elif label:
                rows.append(f"{margin} {paint('=', _BLUE)} {printable(label)}")
        rows.extend(f"{margin} {paint('=', _BLUE)} {printable(note)}" for note in self.notes)
        return "\n".join(rows)


class ScriptError(Exception):
    """A script has mistakes."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


class ParamError(ValueError):
    """A value given from outside names no `param`, or does not suit it."""


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a script cannot command a terminal."""
    if text.isprintable():
        return text
    return "".join(
        letter.encode("unicode_escape").decode() if _is_hidden(letter) else letter for letter in text
    )


def _is_hidden(letter: str) -> bool:
    joins_letters = letter in "\u200c\u200d"
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not joins_letters


@lru_cache(maxsize=4)
def _rows(text: str) -> list[str]:
    return [row.rstrip(" \t\r") for row in text.split("\n")]


def _quote(span: Span) -> tuple[str, int, int]:
    """The span's first line as it is shown, and the cell where the underline starts, and its width."""
    lines = _rows(span.source.text)
    line = lines[span.line - 1] if span.line <= len(lines) else ""
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(line)
    keep = _WIDEST_QUOTE if len(line) <= _WIDEST_QUOTE else _WIDEST_QUOTE // 3
    before = line[:start] if start <= keep else "..." + line[start - keep : start]
    guilty = line[start:end] if end - start <= keep else line[start : start + keep] + "..."
    after = line[end:] if len(line) - end <= keep else line[end : end + keep] + "..."
    before, guilty, after = (printable(part.replace("\t", "    ")) for part in (before, guilty, after))
    return before + guilty + after, terminal_cells(before), max(1, terminal_cells(guilty))


def terminal_cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
