"""Opens a window or a surface off screen, or says why it cannot. Importing this needs no display."""

import sys
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_SIZE = (1296, 720)  # the default arena's proportions
_LEAST_SIZE = (432, 240)
_MOST_OF_SCREEN = 0.9
_NEEDS = {"major_version": 3, "minor_version": 3, "red_size": 8, "green_size": 8, "blue_size": 8}


class NoDisplayError(Exception):
    """There is no screen, or no OpenGL 3.3 to draw on it with."""


def open_surface(title: str) -> "BaseWindow":
    """A window that is still hidden."""
    import pyglet

    pyglet.options.debug_gl = False  # it checks for errors after every call
    pyglet.options.shadow_window = False
    try:
        screen = pyglet.display.get_display().get_default_screen()
        width, height = _SIZE
        # macOS sizes windows in points; the others in pixels, however small those are.
        density = 1 if sys.platform == "darwin" else screen.get_scale()
        scale = min(
            density,
            _MOST_OF_SCREEN * screen.width / width,
            _MOST_OF_SCREEN * screen.height / height,
        )
        config = pyglet.gl.Config(double_buffer=True, **_NEEDS)
        surface = pyglet.window.Window(
            round(width * scale), round(height * scale), title, resizable=True, visible=False, config=config
        )
    except Exception as error:  # each platform and each missing library fails with a type of its own
        raise NoDisplayError(str(error) or "it has no OpenGL 3.3") from error
    surface.set_minimum_size(*_LEAST_SIZE)
    return surface


def open_offscreen(width: int, height: int) -> "BaseWindow":
    """A surface that needs EGL and no screen. Once it is open, this process can open no window."""
    import pyglet

    pyglet.options.debug_gl = pyglet.options.shadow_window = False
    pyglet.options.headless = True
    try:
        with warnings.catch_warnings(action="ignore"):  # of falling back to another EGL device
            return pyglet.window.Window(width, height, visible=False, config=pyglet.gl.Config(**_NEEDS))
    except Exception as error:  # as in `open_surface`
        raise NoDisplayError(str(error) or "it has no OpenGL 3.3") from error
