"""Writes the arena's board out as plain rows, and checks its shape."""

from dataclasses import replace

from ..diagnostics import Diagnostic
from ..plan import Expression, Global, ListOf, Plan, Text, Variable
from ..resolve.context import Invalid
from .cycles import MAX_CHAIN

# Ways are found again over the whole board whenever a tile is blocked.
MAX_BOARD_SIDE = 256

_EXAMPLE = 'write it as in `["S..", ".#D"]`'


def settle_board(script: Plan) -> tuple[Plan, list[Diagnostic]]:
    board = dict(script.arena).get("board")
    if board is None:
        return script, []
    written = _behind_consts(script, board)
    if not isinstance(written, ListOf):
        return script, _not_written_out(written, board)
    rows = tuple(_behind_consts(script, row) for row in written.items)
    widths: list[int] = []
    for row, place in zip(rows, written.items, strict=True):
        if not isinstance(row, Text) or not all(isinstance(part, str) for part in row.parts):
            return script, _not_written_out(row, place)
        widths.append(sum(len(str(part)) for part in row.parts))
        if widths[-1] != widths[0]:
            message = f"this row has {widths[-1]} tiles, and the first has {widths[0]}"
            related = ((written.items[0].span, "the first row"),)
            return script, [Diagnostic("bad-board", message, place.span, "make all rows as long", related)]
    width, height = max(widths, default=0), len(rows)
    if not (0 < width <= MAX_BOARD_SIDE and height <= MAX_BOARD_SIDE):
        message = f"this board is {width} by {height} tiles, and a side has from 1 to {MAX_BOARD_SIDE}"
        return script, [
            Diagnostic("bad-board", message, written.span, "make it smaller" if width else _EXAMPLE)
        ]
    plain = ListOf(rows, span=board.span)
    arena = tuple((name, plain if name == "board" else value) for name, value in script.arena)
    return replace(script, arena=arena), []


def _behind_consts(script: Plan, value: Expression) -> Expression:
    for _ in range(MAX_CHAIN + 1):
        declaration = script.declarations.get(value.key) if isinstance(value, Global) else None
        if not isinstance(declaration, Variable):
            return value
        value = declaration.value
    return Invalid()  # a cycle or too long a chain, which is reported elsewhere


def _not_written_out(value: Expression, place: Expression) -> list[Diagnostic]:
    message = "a board is a list of plain texts, and is not worked out"
    return [] if isinstance(value, Invalid) else [Diagnostic("not-literal", message, place.span, _EXAMPLE)]
