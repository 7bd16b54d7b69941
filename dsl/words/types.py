"""The types that a parameter may want, and the families of fixed names."""

TYPES = {
    "number": "a number, such as `2.5` or `25%`",
    "count": "a whole number; a range rolls whole numbers here, and a fraction is rounded down",
    "amount": "a number of health points, or a percentage of `max_health`",
    "time": "a time, such as `2s`; a bare number is seconds",
    "angle": "an angle, such as `90deg`; a bare number is degrees",
    "quantity": "a number, time or angle; the result has the same unit",
    "flag": "`true` or `false`; an actor is true while it is there",
    "point": "a point, such as `(9, 5)`, or an actor",
    "points": "a list of points",
    "list": "a list",
    "text": "text in double quotes",
    "actor": "a handle to one actor",
    "crowd": "a kind, a group, an actor, a list of actors, or a name such as `enemies`",
    "kind": "the name of an enemy, bullet, tower, player, pickup or prop",
    "routine": "the name of a wave, encounter, event or stage",
    "status": "the name of a status",
    "signal": "the name of a signal, which needs no declaration",
    "image": "a picture, from `image(...)`",
    "sound": "a sound, from `sound(...)` or `tone(...)`",
    "board": "a list of texts, one for each row of tiles from the top",
    "texts": "a list of texts",
    "any": "any value",
}

COLORS = {
    "red": 0xFF4D5E,
    "orange": 0xFF9A3D,
    "yellow": 0xFFE14D,
    "lime": 0xB6F24A,
    "green": 0x46E67A,
    "teal": 0x2ED9B8,
    "cyan": 0x4DE3FF,
    "blue": 0x4D8DFF,
    "violet": 0xA070FF,
    "magenta": 0xF25CF0,
    "pink": 0xFF8FBF,
    "white": 0xF2F6FF,
    "gray": 0x8C96AA,
}

CHOICES: dict[str, tuple[str, ...]] = {
    "color": tuple(COLORS),
    "shape": (
        *("orb", "ring", "needle", "triangle", "diamond", "square", "hexagon", "star", "cross"),
        *("arrow", "jet", "rotor"),
    ),
    "offscreen": ("stay", "despawn", "respawn"),
    "ease": ("linear", "ease_in", "ease_out", "smooth"),
    "overlap": ("skip", "restart", "stack"),
    "camera": ("fixed", "follow"),
    "button": ("fire",),  # and each `input` that the script declares
    "place": ("left", "right", "top", "bottom"),
    "walls": ("pass", "slide", "stop"),
    "waveform": ("square", "sine", "saw", "noise"),
}
