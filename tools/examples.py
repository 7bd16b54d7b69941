"""The games that come with Foescript."""

from pathlib import Path

import click

from ..dsl.diagnostics import printable

EXAMPLES = Path(__file__).parent.parent / "examples"


def example_scripts() -> dict[str, Path]:
    """Each one's `main.foe`, by name."""
    return {main.parent.name: main for main in sorted(EXAMPLES.glob("*/main.foe"))}


def find_script(name: str | Path) -> Path:
    """A file, else a folder's `main.foe`, else an example's."""
    for candidate in (Path(name), Path(name, "main.foe")):
        try:
            if candidate.exists() and not candidate.is_dir():
                return candidate
        except OSError:
            return candidate  # reading it will say what is wrong
    examples = example_scripts()
    if str(name) not in examples:
        reason = "it is a folder with no main.foe" if Path(name).is_dir() else "there is no such script"
        problem = printable(f"cannot read {name}: {reason}")
        raise click.UsageError(f"{problem}. The examples are: {', '.join(examples)}")
    return examples[str(name)]
