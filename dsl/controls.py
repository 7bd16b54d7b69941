"""The keys and buttons that an `input` can be bound to."""

from string import ascii_lowercase, digits

CONTROLS = (
    *ascii_lowercase,
    *digits,
    *("space", "shift", "ctrl", "alt", "enter", "tab", "up", "down", "left", "right"),
    *("mouse_left", "mouse_right", "mouse_middle", "wheel_up", "wheel_down"),
    *("pad_a", "pad_b", "pad_x", "pad_y", "pad_start", "pad_back"),
    *("pad_left_shoulder", "pad_right_shoulder", "pad_left_trigger", "pad_right_trigger"),
    *("pad_up", "pad_down", "pad_left", "pad_right"),
)

# Those of the one input that needs no declaration.
FIRE_CONTROLS = ("space", "mouse_left", "pad_a", "pad_right_trigger")

MAX_INPUTS = 32
