"""A pyglet game that leaves only its enemies to Foescript. Run it with `python game.py`.

The mouse carries the lantern, a click swats the moths near it, and space brings the dawn.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyglet
from PIL import Image, ImageDraw

from foescript.dsl import compile_file
from foescript.runtime import ActorId, Host, Point, Seconds, Simulation

SCALE = 50  # pixels to a unit


def picture(drawing: Image.Image) -> pyglet.image.ImageData:
    image = pyglet.image.ImageData(*drawing.size, "RGBA", drawing.tobytes(), pitch=-4 * drawing.width)
    image.anchor_x, image.anchor_y = drawing.width // 2, drawing.height // 2
    return image


def draw_moth() -> Image.Image:
    moth = Image.new("RGBA", (160, 160), (225, 210, 185, 0))
    pen = ImageDraw.Draw(moth)
    for side in (-1, 1):
        pen.polygon([(80, 70), (80 + side * 56, 104), (80 + side * 26, 138)], (170, 145, 125))
        pen.polygon([(80, 56), (80 + side * 78, 28), (80 + side * 62, 92), (80, 88)], (225, 210, 185))
        pen.circle((80 + side * 48, 62), 9, (110, 80, 70))
        pen.line([(80, 48), (80 + side * 20, 14)], (225, 210, 185), 4)
    pen.ellipse((70, 42, 90, 122), (120, 95, 80))
    return moth.reduce(4)


def draw_glow() -> Image.Image:
    glow = Image.new("RGBA", (256, 256), (255, 190, 80))
    glow.putalpha(Image.radial_gradient("L").point(lambda far: 230 * max(0, 1 - far / 180) ** 3))
    return glow.resize((12 * SCALE, 12 * SCALE))


window = pyglet.window.Window(18 * SCALE, 10 * SCALE, "Moths")
pyglet.gl.glClearColor(0.03, 0.04, 0.1, 1)
batch = pyglet.graphics.Batch()
wings, glow = picture(draw_moth()), pyglet.sprite.Sprite(picture(draw_glow()))
lantern = pyglet.shapes.Circle(9 * SCALE, 5 * SCALE, 13, color=(255, 245, 205), batch=batch)
label = pyglet.text.Label(x=16, y=16, font_size=14, color=(200, 205, 230), batch=batch)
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
        sprites[row["id"]] = pyglet.sprite.Sprite(wings, row["x"] * SCALE, row["y"] * SCALE, batch=batch)
    elif row["event"] == "death" and row["kind"] == "moth":
        sprites.pop(row["id"]).delete()


plan = compile_file(Path(__file__).with_name("enemies.foe"), words=host.words, signals=host.signals)
sim = Simulation(plan, player="idle", host=host, listener=hear)


def update(_seconds: float) -> None:
    sim.move_player(lantern.x / SCALE, lantern.y / SCALE)
    sim.step()
    for moth in sim.actors("moth"):
        sprites[moth.id].update(x=moth.x * SCALE, y=moth.y * SCALE, rotation=moth.heading)
    health = sum(sim.players().health)
    label.text = sim.outcome or f"Health {health:g}      Click to swat      Space for the dawn"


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
    glow.position = lantern.x, lantern.y, 0
    glow.draw()
    batch.draw()


if __name__ == "__main__":
    pyglet.clock.schedule_interval(update, 1 / 60)
    pyglet.app.run()
