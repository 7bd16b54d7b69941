"""What lies under the actors: a board, open ground for a following camera, or else the sky."""

from math import ceil, floor, log2

import numpy as np

from ...dsl.plan import Choice
from ..lowering import Program
from ..machine.board import CORNER
from . import terrain
from .camera import Box
from .gpu import Quads

_STARS = 220
_SKY_CELLS = (96, 54)
_MOST_GROUND_CELLS = 48  # across the view; a wider view has larger cells


class Backdrop:
    def __init__(self) -> None:
        columns, rows = _SKY_CELLS
        self._sky = Quads("sky", (1,), {"COLUMNS": columns, "ROWS": rows}, quads_per_row=columns)
        self._sky_rows = np.arange(rows, dtype=np.float32)
        self._stars = Quads("stars", (4,))
        self._star_rolls = np.random.default_rng(7).random((_STARS, 4), np.float32)
        self._ground = Quads("ground", (2,))
        forms = {form.name: form.value for form in terrain.Junction}
        self._tiles = Quads("board", terrain.JUNCTION_INPUTS, {"CORNER": CORNER, **forms})
        self._gates = Quads("gates", terrain.GATE_INPUTS)
        self._board: list[str] = []
        self._junction_rows = self._gate_rows = np.zeros((0, 0), np.float32)

    def draw(self, program: Program, view: Box, time: float, pixel: float, alarm: float) -> None:
        """`alarm` reddens the edges, and is 1 when a player has just been hit."""
        if program.board:
            self._draw_board(program.board, view, time, pixel, alarm)
        elif dict(program.plan.arena).get("camera") == Choice("camera", "follow"):
            self._draw_ground(view, pixel, alarm)
        else:
            self._draw_sky(view, time, pixel, alarm)

    def _draw_sky(self, view: Box, time: float, pixel: float, alarm: float) -> None:
        self._sky.draw(self._sky_rows, view=view, time=time, alarm=alarm)
        self._stars.draw(self._star_rolls, view=view, time=time, pixel=pixel)

    def _draw_ground(self, view: Box, pixel: float, alarm: float) -> None:
        cell = 2.0 ** max(0, ceil(log2(max(view.width, view.height) / _MOST_GROUND_CELLS)))
        cells = np.indices((ceil(view.width / cell) + 1, ceil(view.height / cell) + 1)).reshape(2, -1).T
        first = np.array([floor(view.left / cell), floor(view.bottom / cell)], float)
        rows = np.ascontiguousarray(cells + first, np.float32)
        self._ground.draw(rows, view=[length / cell for length in view], pixel=pixel / cell, alarm=alarm)

    def _draw_board(self, board: list[str], view: Box, time: float, pixel: float, alarm: float) -> None:
        if board != self._board:
            self._board = board
            self._junction_rows, self._gate_rows = terrain.junctions(board), terrain.gates(board)
        width, height = len(board[0]), len(board)
        spare = min(
            view.left, view.bottom, width - view.left - view.width, height - view.bottom - view.height
        )
        if spare < 0:
            self._draw_sky(view, 0, pixel, alarm)
        x, y = self._junction_rows[:, 0] - view.left, self._junction_rows[:, 1] - view.bottom
        in_view = (x > -1) & (x < view.width + 1) & (y > -1) & (y < view.height + 1)
        self._tiles.draw(
            self._junction_rows[in_view], view=view, extent=(width, height), pixel=pixel, alarm=alarm
        )
        self._gates.draw(self._gate_rows, view=view, time=time, pixel=pixel)
