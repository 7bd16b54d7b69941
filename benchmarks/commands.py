"""Times whole commands, from the start of their process."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

from .tables import median_seconds, print_head, print_row

_FOE = "from foescript.tools.cli import main; main()"

# Leaves as soon as the game has been drawn once.
_UNTIL_FIRST_FRAME = f"""
import os
from foescript.runtime.view import display
open_surface = display.open_surface

def watched(title):
    surface = open_surface(title)
    from foescript.runtime.view.renderer import Renderer
    draw = Renderer.draw
    def draw_and_leave(renderer, session):
        draw(renderer, session)
        if session.game:
            surface.flip()
            os._exit(0)
    Renderer.draw = draw_and_leave
    return surface

display.open_surface = watched
{_FOE}
"""


def _run(program: str, *arguments: str, **variables: str) -> None:
    subprocess.run(
        [sys.executable, "-c", program, *arguments],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables,  # as in an install
        capture_output=True,
        check=True,
    )


def main() -> None:
    print_head("Command", "Seconds")
    with TemporaryDirectory() as folder:
        began = perf_counter()
        _run(_FOE, "run", "choppers", "--for", "0s", FOE_CACHE=folder)
        print_row("the first start, which compiles the machine", f"{perf_counter() - began:.1f}")
    _run(_FOE, "run", "choppers", "--for", "0s")
    for arguments in (
        ("check", "choppers"),
        ("check", "survivors"),
        ("check", "towers"),
        ("run", "survivors", "--set", "immortal=true"),
    ):
        seconds = median_seconds(lambda arguments=arguments: _run(_FOE, *arguments), 3)
        print_row(f"`foe {' '.join(arguments)}`", f"{seconds:.2f}")
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        print_row(
            "`foe play` to its first frame",
            f"{median_seconds(lambda: _run(_UNTIL_FIRST_FRAME, 'play'), 3):.2f}",
        )
    else:
        print_row("`foe play` to its first frame", "needs a display")


if __name__ == "__main__":
    main()
