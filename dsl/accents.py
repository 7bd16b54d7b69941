"""An accented letter may be stored as one character or as two, and both mean the same."""

import os
import unicodedata
from pathlib import Path

# Several pages. Composing takes time as the square of the number of accents on one letter.
MAX_COMPOSED = 10_000


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_COMPOSED else text


def on_disk(folder: Path, name: str) -> Path:
    """The file that a script's composed text names. One that came from a Mac may be stored the other way."""
    if name.isascii():
        return folder / name
    for part in Path(name).parts:
        apart = folder / unicodedata.normalize("NFD", part)
        folder /= part
        if apart != folder and not os.path.lexists(folder) and os.path.lexists(apart):
            folder = apart
    return folder
