"""Which part of the library declares a name, to tell a script that it lacks only an `import`."""

import re
from functools import cache

from .loader import LIBRARY, SUFFIX

_DECLARATION = re.compile(r"^([a-z]+) (\w+)", re.MULTILINE)


@cache
def _homes() -> dict[tuple[str, str], str]:
    return {
        (form, name): path.stem
        for path in sorted(LIBRARY.glob(f"*{SUFFIX}"))
        for form, name in _DECLARATION.findall(path.read_text(encoding="utf-8"))
    }


def import_hint(name: str, forms: tuple[str, ...]) -> str:
    """Empty unless the library declares the name in one of these forms."""
    home = next(filter(None, (_homes().get((form, name)) for form in forms)), None)
    return f'the library has it: write `import "{home}"`' if home else ""
