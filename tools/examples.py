"""The games that come with Foescript."""

from contextlib import suppress
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def example_scripts() -> dict[str, Path]:
    """Each one's `main.foe`, by name."""
    return {main.parent.name: main for main in sorted(EXAMPLES.glob("*/main.foe"))}


def find_script(name: str | Path) -> Path:
    """A file, else a folder's `main.foe`, else an example's. If there is none, reading the result says so."""
    for candidate in (Path(name), Path(name, "main.foe")):
        with suppress(OSError):
            if candidate.exists() and not candidate.is_dir():
                return candidate
    return example_scripts().get(str(name), Path(name))
