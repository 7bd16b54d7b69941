"""Runs the real `foe`, and keeps a file up to date with what its window holds: `probe.py FOLDER ARGS...`."""

import json
import sys
from pathlib import Path

import pyglet

from foescript.runtime.view import display
from foescript.tools.cli import main

pyglet.options.audio = ("silent",)

folder = Path(sys.argv[1])
open_surface = display.open_surface


def describe(window, frame):
    session = window.session
    shown = {
        "frame": frame,
        "is_busy": session.task is not None,
        "size": window.surface.get_framebuffer_size(),
        "texts": window.renderer.texts,
        "tick": None,
    }
    if (game := session.game) is None:
        return shown
    actors = game.sim.actors() if len(game.sim.sprites()) < 100_000 else game.sim.players()
    players, enemies = actors[actors["role"] == "player"], actors[actors["role"] == "enemy"]
    return shown | {
        "tick": game.sim.tick,
        "end": game.end,
        "seed": game.seed,
        "kills": game.sim.kills,
        "log": [note.text for note in game.echoes.log],
        "voices": sum(each.voice.player.playing for each in window.sound.loops.values()),
        "x": float(players["x"][0]) if len(players) else None,
        "y": float(players["y"][0]) if len(players) else None,
        "enemies": enemies[["id", "x", "y"]][:20].tolist(),
    }


def open_watched_surface(title):
    surface = open_surface(title)
    from foescript.runtime.view.window import GameWindow

    draw, frames = GameWindow.on_draw, iter(range(sys.maxsize))

    def draw_and_report(window):
        draw(window)
        (folder / "next.json").write_text(json.dumps(describe(window, next(frames))))
        (folder / "next.json").replace(folder / "state.json")

    GameWindow.on_draw = draw_and_report
    return surface


display.open_surface = open_watched_surface
main(sys.argv[2:])
