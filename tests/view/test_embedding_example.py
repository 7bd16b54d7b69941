"""The example of a Python game, on a virtual screen."""

import os
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "embedding"

PLAY = """
import game, pyglet

def play(ticks):
    for _ in range(ticks):
        game.update(1 / 60)
    game.on_draw()
    print(len(game.sprites), game.sim.kills)

play(150)
moth = game.sim.actors("moth")[0]
for _ in range(3):
    game.on_mouse_press(moth.x * game.SCALE, moth.y * game.SCALE, 1, 0)
play(1)
game.on_key_press(pyglet.window.key.SPACE, 0)
play(1)
"""


def test_moths_come_and_go_by_a_click_and_the_dawn(display):
    environment = {**os.environ, "DISPLAY": display}
    printed = subprocess.check_output([sys.executable, "-c", PLAY], cwd=EXAMPLE, env=environment, text=True)
    assert printed.splitlines() == ["3 0", "2 1", "0 3"]
