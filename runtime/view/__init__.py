"""The game window. It reads the world and sends inputs, and never writes to it.

Only `window`, `renderer`, `scene`, `canvas` and `gpu` import pyglet; the rest needs no display.
"""
