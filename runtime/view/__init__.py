"""The game window. It reads the world and sends inputs, and never writes to it.

Only `window` and what it draws with need a display; a `Session`, its controls and its sound do not.
"""
