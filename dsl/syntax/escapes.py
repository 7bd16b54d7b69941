"""What a backslash stands for in text."""

# Those that a terminal obeys, that end a line or that reorder one. They are listed, and not asked of Python,
# whose idea of what is printable changes with its version.
_UNSEEN = (
    *range(0x0A),
    *range(0x0B, 0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
)

ESCAPES = {"n": "\n", **{same: same for same in '"\\{}'}, **{f"u{code:04x}": chr(code) for code in _UNSEEN}}
