"""The games that come with Foescript."""

from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def example_scripts() -> dict[str, Path]:
    """Each one's `main.foe`, by name."""
    return {main.parent.name: main for main in sorted(EXAMPLES.glob("*/main.foe"))}
