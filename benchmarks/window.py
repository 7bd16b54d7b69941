"""Times whole frames of each example, off screen, with the GL driver's part apart from ours."""

# pyright: reportMissingImports=false

import re
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

from foescript.dsl import compile_file, compile_source
from foescript.runtime.view.display import open_offscreen
from foescript.runtime.view.session import Session, Setup
from foescript.runtime.watching import Save
from foescript.tools.examples import example_scripts

from .tables import print_head, print_row

_FRAMES = 120
_BUSY_SECONDS = {"choppers": 20, "survivors": 630, "towers": 235, "twinstick": 60, "boss": 55}
_CROWD = "prop mote\nspawn 10000 mote at (0..18, 0..10) size=0.05, then circle r=1\nwait 1min"


class DriverClock:
    """Adds up the time spent inside OpenGL's functions, wherever a loaded module names one."""

    def __init__(self) -> None:
        self.seconds = 0.0
        for name, module in list(sys.modules.items()):
            if name.startswith(("pyglet.", "foescript.")):
                for key, function in list(vars(module).items()):
                    if re.match("gl[A-Z]", key) and callable(function):
                        setattr(module, key, self._timed(function))

    def _timed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            began = perf_counter()
            result = function(*arguments)
            self.seconds += perf_counter() - began
            return result

        return call


def main() -> None:
    surface = open_offscreen(1296, 720)
    from pyglet import gl

    from foescript.runtime.view.renderer import Renderer

    renderer, driver = Renderer(surface), DriverClock()
    games = {
        f"`{name}`": (
            compile_file(path, {"immortal": True} if name == "survivors" else {}),
            _BUSY_SECONDS[name],
        )
        for name, path in example_scripts().items()
    } | {"10,000 moving actors": (compile_source(_CROWD), 1)}
    print_head("A frame of", "Actors", "Ours (ms)", "The driver's (ms)")
    for name, (plan, seconds) in games.items():
        session = Session(Setup(player="bot", first_tick=60 * seconds))
        session.receive(Save(plan, 0.0, 0.0))
        session.settle()
        ours, theirs = [], []
        for _ in range(_FRAMES):
            began, driver.seconds = perf_counter(), 0.0
            session.advance(1 / 60)
            renderer.draw(session)
            gl.glFinish()
            ours.append(perf_counter() - began - driver.seconds)
            theirs.append(driver.seconds)
        assert session.game and not session.game.sim.outcome, f"{name} ended"
        actors = len(session.game.sim.sprites())
        print_row(name, f"{actors:,}", f"{median(ours) * 1e3:.1f}", f"{median(theirs) * 1e3:.1f}")


if __name__ == "__main__":
    main()
