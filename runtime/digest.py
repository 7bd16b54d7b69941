"""A hash of the world that goes by names and ids, never by rows, addresses or instructions."""

import hashlib

import numpy as np

from .lowering import Program
from .lowering.program import Numbering, key_of
from .machine.enums import Life, Rest, Tag
from .machine.world import World

_STATE = ("tick", "outcome", "last_id", "round", "lives", "choice")
_ACTOR = (
    *(
        "id",
        "life",
        "side",
        "damaged",
        "has_hit",
        "offscreen",
        "shape",
        "color",
        "heading",
        "turn_rate",
        "speed",
    ),
    *(
        "acceleration",
        "travelled",
        "health",
        "max_health",
        "size",
        "damage",
        "damage_taken",
        "grace",
        "lifespan",
    ),
    *("luck", "pierce", "index", "key", "born", "immune_until", "touched_at", "parent_id"),
    *("focus", "solid", "walls", "tile", "glow", "opacity", "trail", "fade"),
)
_BODY = ("x", "y", "seen")
_BULLET = ("id", "x", "y", "heading", "speed", "born", "expires", "side", "offscreen", "seen", "parent_id")
_STYLE = ("size", "damage", "color", "shape")
_COROUTINE = (
    "key",
    "draws",
    "rest",
    "duty",
    "wake",
    "began",
    "pace",
    "until",
    "stacks",
    "goal_x",
    "goal_y",
    "done",
)
_DEEPEST = 8  # lists within lists; boxes and texts count too


def _scramble(bits: np.ndarray) -> np.ndarray:
    bits = (bits ^ (bits >> 31)) * np.uint64(0xBF58476D1CE4E5B9)
    return bits ^ (bits >> 29)


def _bits(column: np.ndarray) -> np.ndarray:
    return (
        (column + 0.0).view(np.uint64)
        if column.dtype.kind == "f"
        else column.astype(np.int64).view(np.uint64)
    )


def _combine(*columns: np.ndarray) -> np.ndarray:
    """One hash for each row."""
    total = np.ones(len(columns[0]), np.uint64)
    for column in columns:
        total = _scramble(total * np.uint64(0x9E3779B97F4A7C15) + _bits(column))
    return total


def _name_keys(names: Numbering) -> np.ndarray:
    return np.array([0, *(key_of(str(name)) for name in names.names)])


class _Hasher:
    def __init__(self, w: World, program: Program) -> None:
        self.heap = w.heap.rows
        symbols = program.symbols
        self.names = {
            Tag.KIND: _name_keys(symbols.kinds),
            Tag.ROUTINE: _name_keys(symbols.routines),
            Tag.STATUS: _name_keys(symbols.statuses),
            Tag.TEXT: _name_keys(symbols.templates),
        }

    def values(self, cells: np.ndarray, depth: int = 0) -> np.ndarray:
        """Cells that hold nothing hash to 0, so an unused one changes no sum."""
        tags = cells["tag"]
        x = np.where((tags == Tag.ACTOR) | (tags == Tag.DICE), np.uint64(0), _bits(cells["x"]))
        for tag, keys in self.names.items():
            x[tags == tag] = _bits(keys[cells["x"][tags == tag].astype(int)])
        y, refers = _bits(cells["y"]), tags >= Tag.GROUP
        y[refers] = self.blocks(cells["y"][refers].astype(int), depth + 1, ordered=True)
        return np.where(tags == Tag.NOTHING, np.uint64(0), _combine(tags, x, y))

    def blocks(self, addresses: np.ndarray, depth: int = 0, ordered: bool = False) -> np.ndarray:
        if depth > _DEEPEST or not len(addresses):
            return np.zeros(len(addresses), np.uint64)
        distinct, which = np.unique(addresses, return_inverse=True)
        sizes = self.heap["x"][distinct].astype(int)
        block = np.repeat(np.arange(len(distinct)), sizes)
        place = np.arange(len(block)) - (np.cumsum(sizes) - sizes)[block]
        hashes = self.values(self.heap[distinct[block] + 1 + place], depth)
        sums = np.zeros(len(distinct), np.uint64)
        np.add.at(sums, block, _combine(hashes, place) if ordered else hashes)
        return sums[which]


def digest(w: World, program: Program) -> str:
    hasher = _Hasher(w, program)
    kinds = hasher.names[Tag.KIND]
    in_use = w.actors.rows["life"] != Life.FREE
    actors, bodies = w.actors.rows[in_use], w.bodies.array[: len(in_use)][in_use]
    bullets = w.bullets.rows[w.bullets.rows["kind"] != 0]
    coroutines = w.coroutines.rows[w.coroutines.rows["rest"] != Rest.FREE]
    var_keys = sorted(program.assigned_vars)  # any other still holds what the script's text says
    parts = [
        _combine(
            kinds[actors["kind"]],
            hasher.blocks(actors["block"]),
            *(actors[n] for n in _ACTOR),
            *(bodies[n] for n in _BODY),
        ),
        _combine(
            kinds[bullets["kind"]],
            _combine(*(w.styles.rows[name] for name in _STYLE))[bullets["style"]],
            *(bullets[name] for name in _BULLET),
        ),
        _combine(
            w.actors.array["id"][coroutines["actor"]],
            hasher.blocks(coroutines["frame"]),
            *(coroutines[name] for name in _COROUTINE),
        ),
        _combine(
            np.array([key_of(key) for key in var_keys], np.int64),
            hasher.values(w.statics.array[np.array([program.globals[key] for key in var_keys], int)]),
        ),
    ]
    total = hashlib.blake2b(repr([getattr(w.state, name) for name in _STATE]).encode(), digest_size=16)
    for part in parts:
        total.update(np.sort(part).astype("<u8").tobytes() + b"|")
    return total.hexdigest()
