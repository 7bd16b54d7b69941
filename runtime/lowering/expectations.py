"""Lowers `expect`."""

from ...dsl import plan as tree
from ..machine.enums import Fault
from ..machine.limits import SECOND
from ..machine.opcodes import Op, Reading
from ..machine.schedule import POLLING
from .assembler import Writer
from .expressions import COMPARISONS, expression
from .sites import Label


def compared_sides(condition: tree.Expression) -> tuple[tree.Expression, ...]:
    """What a failure shows the values of."""
    match condition:
        case tree.Binary(operator, left, right) if operator in COMPARISONS:
            return left, right
        case tree.BuiltinCall("near", arguments):
            return dict(arguments)["value"], dict(arguments)["expected"]
        case _:
            return ()


def _check(f: Writer, condition: tree.Expression) -> int:
    """Each side is worked out once, and left where the message can read it."""
    sides, names = compared_sides(condition), ("left side", "right side")
    for side, operand in zip(sides, f.program.expected, strict=False):
        f.emit(Op.COPY, expression(f, side), to=operand)
    if sides and not any(isinstance(side, tree.HealthShare) for side in sides):
        left, right = map(tree.Local, names)
        if isinstance(condition, tree.Binary):
            condition = tree.Binary(condition.operator, left, right, span=condition.span)
        elif isinstance(condition, tree.BuiltinCall):
            arguments = dict(condition.arguments) | {"value": left, "expected": right}
            condition = tree.BuiltinCall("near", tuple(arguments.items()), span=condition.span)
    with f.scoped(dict(zip(names, f.program.expected, strict=True))):
        return expression(f, condition)


def expect(f: Writer, step: tree.Expect) -> None:
    within, failed, holds = step.within, Label(), Label()
    began = f.keep("began", lambda: f.compute(Op.READ, Reading.CLOCK)) if within else 0
    again = f.place(Label())
    f.emit(Op.JUMP_IF, _check(f, step.condition), True, jump=holds)
    if within:
        waited = f.compute(
            Op.DIVIDE, f.compute(Op.SUBTRACT, f.compute(Op.READ, Reading.CLOCK), began), f.number(SECOND)
        )
        f.emit(Op.JUMP_IF, f.compute(Op.LESS, waited, expression(f, within)), False, jump=failed)
        f.emit(Op.POLL, POLLING, jump=again)
    f.place(failed)
    with f.at(step.condition):
        f.emit(Op.CHECK, f.number(0), Fault.EXPECTATION_FAILED)
    f.place(holds)
    if step.always:
        f.emit(Op.POLL, POLLING, jump=again)
