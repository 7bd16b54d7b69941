"""A pyglet game that leaves only its enemies to Foescript. Run it with `python game.py`.

The mouse carries the lantern, a click swats the moths near it, and space brings the dawn.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyglet

from foescript.dsl import compile_file
from foescript.runtime import ActorId, Host, Point, Seconds, Simulation

SCALE = 50  # pixels to a unit

window = pyglet.window.Window(18 * SCALE, 10 * SCALE, "Moths")
batch = pyglet.graphics.Batch()
square = pyglet.image.SolidColorImagePattern((255, 255, 255, 255)).create_image(24, 24)
square.anchor_x = square.anchor_y = 12
lantern = pyglet.shapes.Circle(9 * SCALE, 5 * SCALE, 15, color=(255, 210, 90), batch=batch)
sprites: dict[int, pyglet.sprite.Sprite] = {}

host = Host(signals=["dawn"])


@host.function
def light(at: Point) -> float:
    """How bright it is there, from 0 to 1."""
    return max(0, 1 - math.dist(at, (lantern.x / SCALE, lantern.y / SCALE)) / 6)


@host.action
def blink(who: ActorId, times: int = 1, gap: Seconds = Seconds(0.15)) -> Iterator[float]:
    """Flickers an actor's sprite."""
    for opacity in (60, 255) * times:
        sprites[who].opacity = opacity
        yield gap


def hear(row: dict[str, Any]) -> None:
    if row["event"] == "spawn" and row["kind"] == "moth":
        sprites[row["id"]] = pyglet.sprite.Sprite(square, row["x"] * SCALE, row["y"] * SCALE, batch=batch)
    elif row["event"] == "death" and row["kind"] == "moth":
        sprites.pop(row["id"]).delete()
    elif row["event"] in ("victory", "defeat"):
        window.set_caption(row["event"])


plan = compile_file(Path(__file__).with_name("enemies.foe"), words=host.words, signals=host.signals)
sim = Simulation(plan, player="idle", host=host, listener=hear)


def update(_seconds: float) -> None:
    sim.move_player(lantern.x / SCALE, lantern.y / SCALE)
    sim.step()
    for moth in sim.actors("moth"):
        sprites[moth.id].update(x=moth.x * SCALE, y=moth.y * SCALE, rotation=moth.heading + 45)


@window.event
def on_mouse_motion(x: int, y: int, _dx: int, _dy: int) -> None:
    lantern.position = x, y


@window.event
def on_mouse_press(x: int, y: int, _button: int, _modifiers: int) -> None:
    for moth in sim.actors("moth"):
        if math.dist((moth.x, moth.y), (x / SCALE, y / SCALE)) < 2:
            sim.hurt(moth.id, 1)


@window.event
def on_key_press(symbol: int, _modifiers: int) -> None:
    if symbol == pyglet.window.key.SPACE:
        sim.signal("dawn")


@window.event
def on_draw() -> None:
    window.clear()
    batch.draw()


if __name__ == "__main__":
    pyglet.clock.schedule_interval(update, 1 / 60)
    pyglet.app.run()
