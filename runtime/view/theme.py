"""The colors and type of everything written over the game."""

from typing import Literal, NamedTuple

from ...dsl.words import COLORS
from .colors import color_of

Align = Literal["left", "center", "right"]


class Type(NamedTuple):
    size: float
    bold: bool = False
    tracking: float = 0  # extra room between letters
    monospace: bool = False


# The first that the system has is used.
SANS = ("Segoe UI", "Helvetica Neue", "Inter", "Noto Sans", "DejaVu Sans")
MONOSPACE = ("Consolas", "Menlo", "DejaVu Sans Mono", "Liberation Mono", "Courier New")

HEADLINE = Type(68, bold=True, tracking=10)
TITLE = Type(32, bold=True, tracking=5)
FIGURE = Type(21, bold=True)
HEADING = Type(14, bold=True, tracking=2)
BODY = Type(16)
CAPTION = Type(11, bold=True, tracking=2)
HINT = Type(13)
KEY = Type(11, bold=True)
CODE = Type(14, monospace=True)
SMALL_CODE = Type(12, monospace=True)
NAME = Type(16, bold=True)
LABEL = Type(13, bold=True)
POPUP = Type(15, bold=True)

MARGIN = 24

CLEAR = color_of(0, 0)
INK = color_of(COLORS["white"])
MUTED = color_of(0x93A0C4)
NIGHT = color_of(0x050714)
SLATE = color_of(0x111732)
ACCENT = color_of(COLORS["cyan"])
GOOD = color_of(COLORS["green"])
WARNING = color_of(COLORS["yellow"])
DANGER = color_of(COLORS["red"])
