"""A virtual screen, and `foe play` running on it."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pyglet
import pytest
from PIL import ImageGrab

# The tests of sound and pads load pyglet in this process, which has no screen and must make no noise.
pyglet.options.shadow_window = False
pyglet.options.audio = ("silent",)

# Generous, since the first start compiles the machine. Only a failing test waits this long.
START_SECONDS = 300
PATIENCE_SECONDS = 60


@pytest.fixture(scope="session")
def display():
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


class Playing:
    def __init__(self, display, folder, arguments):
        self.display = display
        self.folder = folder
        self.environment = {**os.environ, "DISPLAY": display}
        self.keys_down = set()
        command = [sys.executable, Path(__file__).with_name("probe.py"), folder, *arguments]
        with (folder / "terminal.txt").open("w") as terminal:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=folder, stdout=terminal, stderr=terminal
            )

    def attach(self):
        self.until(lambda now: now.frame > 0 and not now.is_busy, START_SECONDS)
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Foescript").strip()
        # Away from the window, or X would send it the keys even without the focus.
        self.xdotool("mousemove", 999, 799)
        self.focus()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.release(*self.keys_down)

    @property
    def terminal(self):
        return (self.folder / "terminal.txt").read_text()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE_SECONDS)

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.id)

    def blur(self):
        self.xdotool("windowfocus", self.xdotool("search", "--maxdepth", 0, "--name", "").strip())

    def tap(self, *keys):
        self.xdotool("key", "--delay", 0, *keys)

    def point(self, x, y, *then):
        """Moves the mouse to a place given in shares of the window, from its bottom left."""
        width, height = self.until(lambda now: True).size
        self.xdotool("mousemove", "--window", self.id, round(x * width), round((1 - y) * height), *then)

    def save(self, text, name="game.foe"):
        """As Vim does: the old file is moved aside, and a new one takes its name."""
        path, backup = self.folder / name, self.folder / f"{name}~"
        path.rename(backup)
        (self.folder / "new.tmp").write_text(text)
        (self.folder / "new.tmp").rename(path)
        backup.unlink()

    def hold(self, *keys):
        self.keys_down.update(keys)
        self.xdotool("keydown", *keys)

    def release(self, *keys):
        self.keys_down.difference_update(keys)
        if keys:
            self.xdotool("keyup", *keys)

    def until(self, condition, seconds=PATIENCE_SECONDS):
        """The state of the first frame seen that meets the condition."""
        deadline, state, now = time.monotonic() + seconds, self.folder / "state.json", None
        while time.monotonic() < deadline:
            assert self.process.poll() is None, f"the game ended:\n{self.terminal}"
            if state.exists():
                now = SimpleNamespace(**json.loads(state.read_text()))
                if condition(now):
                    return now
            time.sleep(0.01)
        pytest.fail(f"it never happened. The last frame: {now}\n{self.terminal}")

    def until_shown(self, text):
        return self.until(lambda now: text in now.texts)

    def after_frames(self, count):
        first = self.until(lambda now: True).frame
        return self.until(lambda now: now.frame >= first + count)

    def pixels(self):
        """What the X server shows in the window, indexed by row from the top, column and channel."""
        self.after_frames(3)
        lines = self.xdotool("getwindowgeometry", "--shell", self.id).split()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        screen = np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB"), int)
        return screen[place["Y"] :, place["X"] :][: place["HEIGHT"], : place["WIDTH"]]


@pytest.fixture
def play(display, tmp_path):
    """Opens `foe play` on a script's text, or on the default example."""
    opened = []

    def start(script=None, *options, command="play"):
        if script is not None:
            (tmp_path / "game.foe").write_text(script)
            options = ("game.foe", *options)
        opened.append(Playing(display, tmp_path, (command, *options)))
        opened[-1].attach()
        return opened[-1]

    yield start
    for playing in opened:
        playing.close()
