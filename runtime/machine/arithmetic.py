"""Operators and functions on values. Nothing spreads; a result that is no number is a fault."""

import math

from .dice import draw
from .enums import Fault, Tag
from .jit import helper, inline
from .limits import LARGEST, LARGEST_AMOUNT
from .maths import bearing, direction, floor, length, modulo, power
from .opcodes import Math, Op
from .paths import place_of
from .records import Coroutine, Value
from .values import block_size, put, put_flag, put_number, slot_of
from .world import World, fail


@inline
def put_nothing(cell: Value) -> None:
    put(cell, Tag.NOTHING, 0.0, 0.0)


@inline
def put_result(w: World, cell: Value, result: float) -> None:
    if result != result:
        fail(w, Fault.NOT_A_NUMBER, 0.0)
    else:
        put_number(cell, result)


@helper
def put_point(w: World, cell: Value, x: float, y: float) -> None:
    if abs(x) <= LARGEST and abs(y) <= LARGEST:
        put(cell, Tag.POINT, x, y)
    else:
        fail(w, Fault.TOO_LARGE, LARGEST)


@helper
def as_pair(w: World, co: Coroutine, cell: Value) -> tuple[bool, float, float]:
    """Whether it is a number, a point or an actor that is there, and its two parts."""
    if cell.tag == Tag.NUMBER:
        return True, cell.x, cell.x
    slot = slot_of(w, co, cell)
    if slot:
        x, y = place_of(w, slot)
        return True, x, y
    return cell.tag == Tag.POINT, cell.x, cell.y


@inline
def _operate(w: World, op: int, left: float, right: float) -> float:
    if op == Op.ADD:
        return left + right
    if op == Op.SUBTRACT:
        return left - right
    if op == Op.MULTIPLY:
        return left * right
    if right == 0:
        fail(w, Fault.DIVISION_BY_ZERO, 0.0)
        return 0.0
    return left / right


@helper
def _operate_on_points(w: World, co: Coroutine, op: int, result: Value, left: Value, right: Value) -> None:
    (has_left, left_x, left_y), (has_right, right_x, right_y) = as_pair(w, co, left), as_pair(w, co, right)
    if has_left and has_right:
        put_point(w, result, _operate(w, op, left_x, right_x), _operate(w, op, left_y, right_y))
    else:
        put_nothing(result)


@inline
def operate(w: World, co: Coroutine, op: int, result: Value, left: Value, right: Value) -> None:
    if left.tag == Tag.NUMBER and right.tag == Tag.NUMBER:
        put_result(w, result, _operate(w, op, left.x, right.x))
    else:
        _operate_on_points(w, co, op, result, left, right)


@helper
def compare_equal(w: World, co: Coroutine, result: Value, left: Value, right: Value, differs: bool) -> None:
    """`==`, or with `differs` `!=`. Nothing makes both false."""
    if left.tag == Tag.POINT or right.tag == Tag.POINT:
        (has_left, left_x, left_y), (has_right, right_x, right_y) = (
            as_pair(w, co, left),
            as_pair(w, co, right),
        )
        put_flag(result, has_left and has_right and (left_x == right_x and left_y == right_y) != differs)
    else:
        same = left.tag == right.tag and left.x == right.x and left.y == right.y
        put_flag(result, left.tag != Tag.NOTHING and right.tag != Tag.NOTHING and same != differs)


@helper
def roll(w: World, co: Coroutine, result: Value, first: Value, second: Value, whole: bool) -> None:
    if first.tag != Tag.NUMBER or second.tag != Tag.NUMBER:
        put_nothing(result)
        return
    low, high = min(first.x, second.x), max(first.x, second.x)
    if high - low == math.inf:
        fail(w, Fault.TOO_LARGE, LARGEST_AMOUNT)
    elif not whole:
        put_result(w, result, low + (high - low) * draw(co))
    elif floor(high) < low:
        fail(w, Fault.EMPTY_RANGE, 0.0)
    else:
        low, high = -floor(-low), floor(high)
        put_result(w, result, low + floor((high - low + 1) * draw(co)))


@helper
def _of_numbers(w: World, function: int, first: float, second: float) -> float:
    match function:
        case Math.MIN:
            return min(first, second)
        case Math.MAX:
            return max(first, second)
        case Math.ABS:
            return abs(first)
        case Math.FLOOR:
            return floor(first)
        case Math.CEIL:
            return 0.0 - floor(-first)
        case Math.ROUND:
            return floor(first + 0.5)
        case Math.SQRT:
            return math.sqrt(first) if first >= 0 else math.nan
        case Math.POW:
            if first == 0 and second < 0:
                fail(w, Fault.DIVISION_BY_ZERO, 0.0)
            return power(first, second)
        case _:
            if second != 0:
                return modulo(first, second)
            fail(w, Fault.DIVISION_BY_ZERO, 0.0)
            return 0.0


@helper
def apply_function(w: World, function: int, result: Value, first: Value, second: Value) -> None:
    """A function of one value gets it as both."""
    if first.tag == Tag.NOTHING or second.tag == Tag.NOTHING:
        put_nothing(result)
    elif function <= Math.MOD:
        put_result(w, result, _of_numbers(w, function, first.x, second.x))
    elif function == Math.DISTANCE:
        put_number(result, length(second.x - first.x, second.y - first.y))
    elif function == Math.BEARING:
        put_number(result, bearing(second.x - first.x, second.y - first.y))
    elif function == Math.LEN:
        put_number(result, block_size(w, int(first.y)) if first.tag == Tag.LIST else 0)
    elif abs(first.x) > LARGEST_AMOUNT:
        fail(w, Fault.TOO_LARGE, LARGEST_AMOUNT)
    else:
        sine, cosine = direction(first.x)
        if function == Math.DIRECTION:
            put(result, Tag.POINT, sine, cosine)
        else:
            put_number(result, sine if function == Math.SIN else cosine)
