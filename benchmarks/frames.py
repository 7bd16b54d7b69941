"""Times what must fit in a frame: half a million bullets, ten thousand sprites, and each example's worst ticks."""

# pyright: reportMissingImports=false

from time import perf_counter

import numpy as np
import pyglet

from foescript.dsl import compile_file, compile_source
from foescript.runtime import Simulation
from foescript.tools.examples import example_scripts

from .tables import median_seconds, print_head, print_row

_SPRITES = 10_000

_AGAINST_A_PLAYER = """
player pilot:
    position = (11, 5)
    health = 1000000000
enemy gun
"""

_AGAINST_A_CROWD = """
tower gun
enemy post:
    size = 0.02
    health = 1000000000
spawn 300 post at (5..13, 1..9)
"""

# About as many are born in a tick as expire or hit.
_RAIN = """
bullet pellet:
    speed = 1
    size = 0.01
    lifespan = 4s
spawn gun at (9, 5): every 1f: fire {per_tick} pellet heading=0..360
wait 60min
"""


def _bullet_figures(setting: str, per_tick: int) -> tuple[int, float, float, float]:
    plan = compile_source(setting + _RAIN.format(per_tick=per_tick))
    sim = Simulation(plan, player="idle" if "pilot" in setting else "none", history_bytes=0)
    sim.step(260)
    tick, fill = median_seconds(sim.step, 31), median_seconds(sim.sprites, 31)
    tables = sim.engine.world.tables
    count = len(sim.sprites())
    size = sum(
        table.array.itemsize for name, table in tables.items() if name.startswith(("bullets", "glance_"))
    )
    return count, tick, fill, size + round(tables["styles"].rows.nbytes / count)


def _frame_figures() -> tuple[float, float]:
    """Ours, filled and uploaded, and pyglet's, only updated. Neither is drawn."""
    pyglet.options.headless = True
    from pyglet import gl
    from pyglet.graphics.vertexbuffer import BufferObject

    window = pyglet.window.Window(1280, 720)
    sim = Simulation(
        compile_source(f"enemy bat\nspawn {_SPRITES} bat at (0..18, 0..10) size=0.05, then circle r=1"),
        player="none",
    )
    batch, image = pyglet.graphics.Batch(), pyglet.image.SolidColorImagePattern((255,) * 4).create_image(8, 8)
    sprites = [pyglet.sprite.Sprite(image, batch=batch) for _ in range(_SPRITES)]
    buffer = BufferObject(sim.sprites().nbytes)

    def ours() -> None:
        rows = sim.sprites()
        buffer.bind()
        gl.glBufferData(gl.GL_ARRAY_BUFFER, rows.nbytes, rows.ctypes.data, gl.GL_STREAM_DRAW)

    def theirs() -> None:
        for sprite, (x, y, heading) in zip(sprites, places, strict=True):
            sprite.update(x=x, y=y, rotation=heading)

    places = sim.sprites()[["x", "y", "heading"]].tolist()
    figures = median_seconds(ours, 31), median_seconds(theirs, 9)
    window.close()
    return figures


def _tick_times(name: str) -> np.ndarray:
    sim = Simulation(compile_file(example_scripts()[name]), seed=4)
    times = []
    while not sim.outcome:
        began = perf_counter()
        sim.step()
        times.append(perf_counter() - began)
    return np.array(times)


def main() -> None:
    print_head("Plain bullets against", "Bullets", "Tick (ms)", "Draw buffer (ms)", "Bytes each")
    for name, setting, per_tick in (
        ("one player", _AGAINST_A_PLAYER, 2_140),
        ("300 enemies", _AGAINST_A_CROWD, 3_700),
    ):
        count, tick, fill, size = _bullet_figures(setting, per_tick)
        print_row(name, f"{count:,}", f"{tick * 1e3:.1f}", f"{fill * 1e3:.1f}", f"{size}")

    ours, theirs = _frame_figures()
    print_head("Preparing a frame of", "Foescript (ms)", "pyglet Sprites (ms)", "Ratio")
    print_row(f"{_SPRITES:,} actors", f"{ours * 1e3:.2f}", f"{theirs * 1e3:.1f}", f"{theirs / ours:.0f}x")

    print_head("Example, with history", "Ticks", "Median (ms)", "99.9th percentile (ms)")
    for name in example_scripts():
        times = _tick_times(name) * 1e3
        print_row(name, f"{len(times):,}", f"{np.median(times):.3f}", f"{np.percentile(times, 99.9):.2f}")


if __name__ == "__main__":
    main()
