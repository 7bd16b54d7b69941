"""Commands that are printed for a person to paste into a shell."""

import re
import shlex
import sys
from pathlib import Path

from ..dsl.diagnostics import printable

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")
# PowerShell acts on these inside double quotes, and its way to escape them is not cmd's.
_SPELT_OUT_ON_WINDOWS = {ord(letter): f"\\u{ord(letter):04x}" for letter in "$`“”„"}


def foe_command(command: str, script: str | Path, *options: str) -> str:
    """No word in it can run as code. A character that no quoting makes safe is spelt out."""
    file = f"./{script}" if str(script).startswith("-") else str(script)
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(printable(word)) for word in ("foe", command, file, *options))


def _quote_for_windows(word: str) -> str:
    """For cmd and PowerShell alike. `subprocess.list2cmdline` would leave `&` and `;` bare."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word.translate(_SPELT_OUT_ON_WINDOWS))
    return '"{}"'.format(word.replace('"', '""'))
