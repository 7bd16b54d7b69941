"""Lowers the layouts: each is a formula for where newborn `i` of `n` stands."""

from collections.abc import Callable

from ...dsl import plan as tree
from ...dsl import words
from ..machine.opcodes import Math, Op
from .assembler import Writer
from .expressions import count, expression, math_of, point, with_defaults
from .sites import Label

Placer = Callable[[int, int], int]

_PLAYER, _SELF = tree.Builtin("player"), tree.Builtin("self")


def placing(f: Writer, at: tree.Expression) -> Placer:
    """Writes what is done once for the whole command. Gives what writes one place, from `i` and `n`."""
    if not (isinstance(at, tree.BuiltinCall) and words.FUNCTIONS[at.name].is_layout):
        return lambda _made, _total: point(f, at)
    arguments = with_defaults(words.FUNCTIONS[at.name], at.arguments)
    if at.name != "mob":
        return lambda made, total: _LAYOUTS[at.name](f, arguments, made, total)
    heading = f.keep("bearing", lambda: expression(f, arguments["bearing"]), arguments["bearing"])
    return lambda _made, _total: _mob(f, arguments, heading)


def _step(f: Writer, angle: int, distance: int) -> int:
    return f.compute(Op.MULTIPLY, math_of(f, Math.DIRECTION, angle), distance)


def _first_there(f: Writer, *candidates: tree.Expression) -> int:
    """The place of the first of these actors that is there, or else the middle of the view."""
    result, done = f.temporary(), Label()
    for candidate in candidates:
        absent = Label()
        f.emit(Op.AS_POINT, expression(f, candidate), to=result)
        f.emit(Op.REQUIRE, result, jump=absent)
        f.emit(Op.JUMP, jump=done)
        f.place(absent)
    f.emit(Op.COPY, expression(f, tree.Builtin("view_centre")), to=result)
    f.place(done)
    return result


def _mob(f: Writer, arguments: dict[str, tree.Expression], heading: int) -> int:
    centre = f.compute(
        Op.ADD, _first_there(f, _PLAYER), _step(f, heading, expression(f, arguments["distance"]))
    )
    share = math_of(f, Math.SQRT, f.compute(Op.ROLL, f.number(0), f.number(1)))  # even over the disc
    out = f.compute(Op.MULTIPLY, share, expression(f, arguments["radius"]))
    return f.compute(Op.ADD, centre, _step(f, f.compute(Op.ROLL, f.number(0), f.number(360)), out))


def _ring(f: Writer, arguments: dict[str, tree.Expression], made: int, total: int) -> int:
    centre = point(f, arguments["around"]) if "around" in arguments else _first_there(f, _SELF, _PLAYER)
    turn = f.compute(Op.DIVIDE, f.compute(Op.MULTIPLY, made, f.number(360)), total)
    out = _step(f, f.compute(Op.ADD, expression(f, arguments["from"]), turn), expression(f, arguments["r"]))
    return f.compute(Op.ADD, centre, f.compute(Op.MULTIPLY, out, point(f, arguments["scale"])))


def _line(f: Writer, arguments: dict[str, tree.Expression], made: int, total: int) -> int:
    start, end = point(f, arguments["from"]), point(f, arguments["to"])
    share = f.compute(
        Op.DIVIDE, made, math_of(f, Math.MAX, f.compute(Op.SUBTRACT, total, f.number(1)), f.number(1))
    )
    return f.compute(Op.ADD, start, f.compute(Op.MULTIPLY, f.compute(Op.SUBTRACT, end, start), share))


def _grid(f: Writer, arguments: dict[str, tree.Expression], made: int, total: int) -> int:
    columns = math_of(f, Math.MIN, count(f, arguments["columns"]), total)
    rows = math_of(f, Math.CEIL, f.compute(Op.DIVIDE, total, columns))
    column, row = (
        math_of(f, Math.MOD, made, columns),
        math_of(f, Math.FLOOR, f.compute(Op.DIVIDE, made, columns)),
    )

    def middle(size: int) -> int:
        return f.compute(Op.MULTIPLY, f.compute(Op.SUBTRACT, size, f.number(1)), f.number(0.5))

    cell = f.compute(
        Op.MAKE_POINT,
        f.compute(Op.SUBTRACT, column, middle(columns)),
        f.compute(Op.SUBTRACT, middle(rows), row),
    )
    return f.compute(
        Op.ADD, point(f, arguments["around"]), f.compute(Op.MULTIPLY, cell, point(f, arguments["spacing"]))
    )


_LAYOUTS = {"ring": _ring, "line": _line, "grid": _grid}
