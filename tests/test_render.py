"""`foe render`: the moments that it draws, the files that it writes, and the whole command."""

import ctypes.util
import io
import os
import subprocess
import sys
import weakref

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

from foescript.dsl import compile_source
from foescript.dsl.drafts import replacing
from foescript.runtime.view.film import Film
from foescript.runtime.view.game import Game
from foescript.tools.picture_files import write_gif, write_webp
from foescript.tools.render_command import render

needs_egl = pytest.mark.skipif(not ctypes.util.find_library("EGL"), reason="libEGL is not installed")

# The arena is 18 by 10, so a unit is 20 pixels.
SIZE = "360x200"
SCRIPT = """
param row = 5

enemy block:
    color = red
    shape = square
    size = 0.5
    speed = 2

spawn block at (16, row), then move by (-12, 0)
wait 6s
win
"""
COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.foe").write_text(SCRIPT)
    return tmp_path


def foe_render(*arguments, **variables):
    """In a process of its own, since pyglet cannot leave its headless mode."""
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    command = [sys.executable, "-c", "from foescript.tools.cli import main; main()", "render", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def draw(name, *options):
    done = foe_render("game.foe", "-o", name, "--size", SIZE, "--player", "idle", *options)
    assert done.returncode == 0, done.stderr
    with Image.open(name) as image:
        return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(image)]


def red_centre(pixels):
    is_red = (pixels[..., 0] > 150) & (pixels[..., 0] > 1.6 * pixels[..., 2])
    is_red[:, :80] = False  # the ship's flame
    rows, columns = np.nonzero(is_red)
    return columns.mean() / 20, 10 - rows.mean() / 20


def film_of(script, first_tick, ticks=0, fps=25):
    return Film(Game(compile_source(script), player="idle"), first_tick, ticks, fps)


@needs_egl
def test_a_still_shows_the_moment_and_trails_show_what_comes_next():
    (plain,) = draw("out.png", "--at", "2s", "--set", "row=7")
    assert plain.shape == (200, 360, 3)
    assert red_centre(plain) == pytest.approx((12, 7), abs=0.15)

    (traced,) = draw("out.png", "--at", "2s", "--set", "row=7", "--trails")
    changed = np.nonzero((traced != plain).any(axis=2)[55:65])[1] / 20
    assert (changed.min(), changed.max()) == pytest.approx((6, 12), abs=0.7)


@needs_egl
@pytest.mark.parametrize("name", ["out.gif", "OUT.WEBP"])
def test_an_animation_follows_the_game(name):
    frames = draw(name, "--at", "1s", "--for", "2s", "--fps", "2")
    assert [red_centre(frame)[0] for frame in frames] == pytest.approx([14, 13, 12, 11], abs=0.15)


@needs_egl
def test_with_too_old_an_opengl_it_says_what_it_needs(folder):
    done = foe_render("choppers", "-o", "out.png", LIBGL_ALWAYS_SOFTWARE="1", MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 1
    assert "EGL and OpenGL 3.3" in done.stderr
    assert "Traceback" not in done.stderr
    assert [path.name for path in folder.iterdir()] == ["game.foe"]


def test_frames_fall_between_ticks_where_the_rate_asks_for_it():
    times = [game.time for game in film_of(SCRIPT, 300, 12).moments()]
    assert times == pytest.approx([5, 5.04, 5.08, 5.12, 5.16])


def test_effects_from_just_before_the_moment_are_there():
    script = "enemy comet:\n    trail = 0.5s\n    speed = 1\n"
    script += "spawn comet at (16, 8), then move by (-15, 0)\nwait 9.9s\nburst 10 at (9, 5)\nwait 1min\n"
    (game,) = film_of(script, 600).moments()
    assert len(game.echoes.effects.rows(game.time)) > 0
    trail = game.echoes.trails.rows(game.time)
    assert (trail[:, 0].max(), trail[:, 2].min()) == pytest.approx((6.5, 6), abs=0.04)


@pytest.mark.parametrize(("first_tick", "frames", "last_time"), [(300, 100, 8.96), (6000, 1, 9)])
def test_a_film_stops_three_seconds_after_the_outcome(first_tick, frames, last_time):
    film = film_of(SCRIPT, first_tick, 3600)
    times = [game.time for game in film.moments()]
    assert (film.is_cut_short, film.outcome, film.outcome_tick) == (True, "victory", 360)
    assert (len(times), times[-1]) == (frames, pytest.approx(last_time))


@pytest.mark.parametrize(("write", "delays"), [(write_gif, [30, 30, 40]), (write_webp, [33, 33, 34])])
def test_an_animation_loops_and_keeps_its_colors_and_its_time(write, delays):
    file = io.BytesIO()
    write(file, (Image.new("RGB", (65, 33), color) for color in COLORS), 30)
    with Image.open(file) as image:
        assert (image.size, image.info["loop"], image.n_frames) == ((65, 33), 0, 3)
        for frame, color, delay in zip(ImageSequence.Iterator(image), COLORS, delays, strict=True):
            assert frame.convert("RGB").getpixel((64, 32)) == pytest.approx(color, abs=3)
            assert frame.info["duration"] == delay


@pytest.mark.parametrize("write", [write_gif, write_webp])
def test_each_frame_is_written_and_let_go_before_more_are_drawn(write):
    file, earlier, lengths = io.BytesIO(), [], []

    def frames():
        for number in range(20):
            assert sum(each() is not None for each in earlier) <= 2
            frame = Image.new("RGB", (64, 64), COLORS[number % 3])
            earlier.append(weakref.ref(frame))
            lengths.append(file.tell())
            yield frame

    write(file, frames(), 25)
    assert len(set(lengths)) == 20


def test_an_interrupted_write_leaves_the_old_file_and_no_other(folder):
    with pytest.raises(KeyboardInterrupt), replacing(folder / "game.foe") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in folder.iterdir()] == [SCRIPT]


@pytest.mark.parametrize(
    ("script", "options", "status", "said"),
    [
        (SCRIPT, "-o out.jpg", 2, ".png, .gif or .webp"),
        (SCRIPT, "-o old.png --for 2s", 2, "one moment"),
        (SCRIPT, "-o out.gif --fps 60", 2, "at most 50"),
        (SCRIPT, "-o old.png --size 10x10", 2, "from 64 to 4096"),
        (SCRIPT, "-o old.png --size big", 2, "WIDTHxHEIGHT"),
        (SCRIPT, "-o old.png --entry rats", 2, "rats"),
        (SCRIPT, "-o old.png --set level=2", 2, "level"),
        (SCRIPT, "-o nowhere/out.png", 2, "no folder"),
        ("spawn ghost at (1, 1)\n", "-o old.png", 1, "game.foe:1:7"),
        ("enemy bat:\n    health = 1\n", "-o old.png", 1, "no-entry"),
        (
            'test "t":\n    expect time > 9s within 1s\n',
            "-o old.png --entry 'test t' --at 2s",
            1,
            "game.foe:2",
        ),
        ('enemy bat:\n    sprite = image("old.png")\nwait 1s\n', "-o ./old.png", 2, "overwrite"),
    ],
)
def test_what_cannot_be_drawn_ends_with_a_message_and_writes_nothing(folder, script, options, status, said):
    (folder / "game.foe").write_text(script)
    Image.new("RGB", (8, 8)).save("old.png")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = CliRunner().invoke(render, f"game.foe {options}", catch_exceptions=False)
    assert done.exit_code == status
    assert said in done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
