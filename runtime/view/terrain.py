"""A board, as rows for the shaders `board` and `gates`."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

JUNCTION_INPUTS = (2, 3)  # where; its form, and the way to its odd tile
GATE_INPUTS = (3,)  # the tile's centre, and 1 for a destination


class Junction(IntEnum):
    """The walls among the four tiles that meet at a point. Those alone decide the outline near it."""

    OPEN = 0
    OUTER = 1
    DIAGONAL = 2
    SIDE = 3
    INNER = 4
    BURIED = 5


_QUADRANTS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


def _junction(bits: int) -> tuple[int, int, int]:
    is_wall = (bits >> np.arange(4) & 1).astype(bool)
    walls = _QUADRANTS[is_wall]
    match len(walls):
        case 1:
            return Junction.OUTER, *walls[0]
        case 2 if walls.sum(axis=0).any():
            return Junction.SIDE, *(walls.sum(axis=0) // 2)
        case 2:
            return Junction.DIAGONAL, *walls[0]
        case 3:
            return Junction.INNER, *_QUADRANTS[~is_wall][0]
        case count:
            return Junction.BURIED if count else Junction.OPEN, 1, 1


_JUNCTIONS = np.array([_junction(bits) for bits in range(16)])


def _marks(board: Sequence[str]) -> np.ndarray:
    """By row from the bottom, and column."""
    return np.array([list(row) for row in reversed(board)])


def junctions(board: Sequence[str]) -> NDArray[np.float32]:
    """One for each corner of a tile."""
    walls = np.pad(_marks(board) == "#", 1).astype(int)
    bits = walls[:-1, :-1] + 2 * walls[:-1, 1:] + 4 * walls[1:, :-1] + 8 * walls[1:, 1:]
    y, x = np.indices(bits.shape)
    return np.dstack([x, y, _JUNCTIONS[bits]]).reshape(-1, sum(JUNCTION_INPUTS)).astype(np.float32)


def gates(board: Sequence[str]) -> NDArray[np.float32]:
    """The spawn points and the destinations."""
    marks = _marks(board)
    y, x = np.nonzero((marks == "S") | (marks == "D"))
    return np.stack([x + 0.5, y + 0.5, marks[y, x] == "D"], axis=1).astype(np.float32)
