"""Lowers expressions. Each function here gives the operand that will hold the value."""

import math
from collections.abc import Sequence
from functools import partial, reduce
from itertools import accumulate

from ...dsl import plan as tree
from ...dsl import words
from ...dsl.source import NOWHERE
from ..machine.enums import Crowd, Fault, Stat, Tag
from ..machine.limits import BUTTONS, LARGEST
from ..machine.opcodes import Ask, Math, Op, Query, Reading, Search
from .assembler import Writer
from .dependencies import group_local, locals_used
from .expansions import HostOp, host_arguments
from .program import Program
from .sites import Label

ARITHMETIC = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_HAIR = 1e-9  # so that 29% of 100 counts as 29


def choice_number(choice: tree.Choice) -> int:
    return (
        words.COLORS[choice.name]
        if choice.family == "color"
        else words.CHOICES[choice.family].index(choice.name)
    )


def button(program: Program, node: tree.Expression) -> int:
    """The number of its bit."""
    assert isinstance(node, tree.Global | tree.Choice)
    name = node.name if isinstance(node, tree.Choice) else program.plan.declarations[node.key].name
    return program.symbols.buttons[name] % BUTTONS


def with_defaults(word: words.Word, arguments: tree.Arguments) -> dict[str, tree.Expression]:
    return {param.name: param.default for param in word.params if param.default} | dict(arguments)


def expression(f: Writer, node: tree.Expression, whole: bool = False) -> int:
    """With `whole`, ranges roll whole numbers."""
    if type(node) is tree.Number:  # half of all expressions
        return f.number(node.value)
    outer = f.span  # as `f.at` does, without its cost for each expression
    f.span = outer if node.span is NOWHERE else node.span
    operand = _expression(f, node, whole)
    f.span = outer
    return operand


def point(f: Writer, node: tree.Expression) -> int:
    """An actor stands for its position."""
    operand = expression(f, node)
    if isinstance(node, tree.Point):
        return operand
    with f.at(node):
        return f.compute(Op.AS_POINT, operand)


def count(f: Writer, node: tree.Expression) -> int:
    if isinstance(node, tree.Number) and (node.value == math.inf or float(node.value).is_integer()):
        return f.number(node.value)
    return math_of(f, Math.FLOOR, f.compute(Op.ADD, expression(f, node, whole=True), f.number(_HAIR)))


def typed(f: Writer, node: tree.Expression, type: str) -> int:
    """For a parameter or a stat of this type."""
    return point(f, node) if type == "point" else count(f, node) if type == "count" else expression(f, node)


def required(f: Writer, operand: int, skip: Label, stalls: bool = False) -> int:
    """Goes to `skip` if the value was read from an actor that is gone."""
    if operand < 0 or f.program.statics[operand][0] == Tag.NOTHING:
        f.emit(Op.REQUIRE, operand, stalls, jump=skip)
    return operand


def math_of(f: Writer, function: Math, first: int, second: int | None = None) -> int:
    return f.compute(Op.MATH, first, first if second is None else second, function)


def local(f: Writer, name: str) -> int:
    """Its value as it stands: dice stay dice."""
    return f.compute(Op.UNBOX, f.scope[name]) if name in f.shared else f.scope[name]


def health_share(f: Writer, subject: int) -> int:
    health, most = (f.compute(Op.GET_STAT, subject, stat) for stat in (Stat.HEALTH, Stat.MAX_HEALTH))
    return f.compute(Op.DIVIDE, health, most)


def subject_of(f: Writer, node: tree.Member | tree.KindVar) -> int:
    return expression(f, node.subject) if node.subject else 0


def call_arguments(f: Writer, parameters: Sequence[tree.Parameter], arguments: tree.Arguments) -> list[int]:
    """In the order of the parameters. A default may use the parameters before it."""
    given = dict(arguments)
    operands: dict[str, int] = {}
    for parameter in parameters:
        lower = partial(_dice, parameter.name) if parameter.dice else expression
        if parameter.name in given:
            operands[parameter.name] = lower(f, given[parameter.name])
        else:
            assert parameter.default is not None
            outer, f.dice = f.dice, dice_parameters(parameters)
            with f.scoped(dict(operands)):
                operands[parameter.name] = lower(f, parameter.default)
            f.dice = outer
    return list(operands.values())


def dice_parameters(parameters: Sequence[tree.Parameter]) -> frozenset[str]:
    return frozenset(parameter.name for parameter in parameters if parameter.dice)


def _func(
    f: Writer,
    title: str,
    value: tree.Expression,
    parameters: Sequence[str],
    dice: frozenset[str],
    whole: bool,
    once: bool,
) -> int:
    def write(inner: Writer) -> None:
        inner.dice = dice
        inner.emit(Op.RETURN, expression(inner, value, whole))

    name, parent = ((title, whole), None) if once else (None, f.site)
    return f.assembler.function(
        title, write, name=name, parameters=parameters, is_func=True, node=value, parent=parent
    )


def _dice(parameter: str, f: Writer, node: tree.Expression) -> int:
    if isinstance(node, tree.Local):
        return local(f, node.name)
    names = sorted(name for name in locals_used(node) if name in f.scope)
    known = f.site.dice if f.site else {}
    if (parameter, node) not in known:
        known[parameter, node], _ = (
            _func(f, f.info.title, node, names, f.dice, whole, once=False) for whole in (False, True)
        )
    captured = f.arguments([local(f, name) for name in names])
    return f.compute(Op.MAKE_BLOCK, captured, Tag.DICE, known[parameter, node])


def _global(f: Writer, key: str, whole: bool) -> int:
    declaration, symbols = f.plan.declarations[key], f.program.symbols
    if isinstance(declaration, tree.Kind):
        return f.assembler.constant(Tag.KIND, symbols.kinds[key])
    if isinstance(declaration, tree.Routine):
        return f.assembler.constant(Tag.ROUTINE, symbols.routines[key])
    if isinstance(declaration, tree.Status):
        return f.assembler.constant(Tag.STATUS, symbols.statuses[key])
    if isinstance(declaration, tree.Input):
        return f.number(button(f.program, tree.Global(key)))
    if key in f.assembler.dependencies.dice:
        assert isinstance(declaration, tree.Variable)
        return f.compute(
            Op.CALL_FUNC, _func(f, f"const {key}", declaration.value, (), frozenset(), whole, once=True)
        )
    return f.assembler.global_operand(key)


def _pick(f: Writer, node: tree.Pick, whole: bool) -> int:
    """Only the chosen option is evaluated."""
    if all(isinstance(weight, tree.Number) and 0 < weight.value < math.inf for weight in node.weights):
        sizes = [weight.value for weight in node.weights if isinstance(weight, tree.Number)] or [1] * len(
            node.options
        )
        bounds = [f.number(bound) for bound in accumulate(sizes)]
    else:
        weights = [math_of(f, Math.MAX, expression(f, weight), f.number(0)) for weight in node.weights]
        bounds = list(accumulate(weights, lambda total, weight: f.compute(Op.ADD, total, weight)))
        f.emit(Op.CHECK, bounds[-1], Fault.EMPTY_POOL)
    roll = f.compute(Op.ROLL, f.number(0), bounds[-1])
    result, done = f.temporary(), Label()
    for option, bound in zip(node.options[:-1], bounds, strict=False):
        further = Label()
        f.emit(Op.JUMP_IF, f.compute(Op.LESS, roll, bound), False, jump=further)
        f.emit(Op.COPY, expression(f, option, whole), to=result)
        f.emit(Op.JUMP, jump=done)
        f.place(further)
    f.emit(Op.COPY, expression(f, node.options[-1], whole), to=result)
    f.place(done)
    return result


def _compared(f: Writer, node: tree.Expression, other: tree.Expression) -> int:
    if isinstance(other, tree.HealthShare):
        assert isinstance(node, tree.Member)
        return health_share(f, subject_of(f, node))
    return expression(f, node)


def _has_whole_ends(node: tree.Expression) -> bool:
    ends = (node.low, node.high) if isinstance(node, tree.Range) else (node,)
    return all(isinstance(end, tree.Number) and float(end.value).is_integer() for end in ends)


def _binary(f: Writer, node: tree.Binary, whole: bool) -> int:
    operator = node.operator
    if operator in ("and", "or"):
        result, done = f.compute(Op.TRUTH, expression(f, node.left), True), Label()
        f.emit(Op.JUMP_IF, result, operator == "or", jump=done)
        f.emit(Op.TRUTH, expression(f, node.right), True, to=result)
        f.place(done)
        return result
    if operator in ARITHMETIC or operator == "mod":
        # In a count, `10 * (0.5..1)` scales by a fraction, while `2 * (1..3)` is 2, 4 or 6.
        left, right = (
            expression(f, side, whole and (operator in "+-" or _has_whole_ends(side)))
            for side in (node.left, node.right)
        )
        return (
            math_of(f, Math.MOD, left, right)
            if operator == "mod"
            else f.compute(ARITHMETIC[operator], left, right)
        )
    left, right = _compared(f, node.left, node.right), _compared(f, node.right, node.left)
    if operator in ("==", "!="):
        return f.compute(Op.EQUAL, left, right, operator == "!=")
    op = Op.AT_MOST if operator.endswith("=") else Op.LESS
    return f.compute(op, left, right) if operator.startswith("<") else f.compute(op, right, left)


def _search(f: Writer, wanted: Search, arguments: dict[str, tree.Expression]) -> int:
    crowd = expression(f, arguments["crowd"])
    radius = expression(f, arguments["radius"]) if "radius" in arguments else 0
    around = 0
    if "around" in arguments or radius or wanted == Search.NEAREST:
        around = point(f, arguments.get("around", tree.Builtin("self")))
    if "where" in arguments:
        crowd = f.compute(Op.SEARCH, crowd, radius, around, Search.MEMBERS)
        index, candidate, done = f.compute(Op.COPY, f.number(0)), f.temporary(), Label()
        again = f.place(Label())
        f.emit(Op.NEXT_ITEM, crowd, index, to=candidate, jump=done)
        passed = Label()
        with f.scoped({"it": candidate}):
            f.emit(Op.JUMP_IF, expression(f, arguments["where"]), True, jump=passed)
        f.emit(Op.FORGET_ITEM, crowd, index)
        f.place(passed)
        f.emit(Op.LOOP, jump=again)
        f.place(done)
        radius = 0
    return f.compute(Op.SEARCH, crowd, radius, around, wanted)


def _builtin_call(f: Writer, node: tree.BuiltinCall, whole: bool) -> int:
    name, arguments = node.name, dict(node.arguments)
    if name in f.plan.host_words:
        return _ask_host(f, HostOp(Ask.CALL, name, host_arguments(f.plan, name, node.arguments)))
    if name.upper() in Search.__members__:
        return _search(f, Search[name.upper()], arguments)
    if name == "whole":
        return count(f, arguments["value"])
    if name in ("min", "max"):
        values = arguments["values"]
        assert isinstance(values, tree.ListOf)
        operands = [expression(f, value, whole) for value in values.items]
        return reduce(lambda first, second: math_of(f, Math[name.upper()], first, second), operands)
    word = words.FUNCTIONS[name]
    if f"{name}_to".upper() in Query.__members__ and "to" in arguments:
        name += "_to"
    arguments = {"of": tree.Builtin("self"), "to": tree.Number(0)} | with_defaults(word, node.arguments)
    operands = [typed(f, arguments[param.name], param.type) for param in word.params]
    if name.upper() in Query.__members__:
        return f.compute(Op.QUERY, operands[0], operands[-1], Query[name.upper()])
    match name:
        case "clamp":
            return _clamped(f, *operands)
        case "tiles" | "shuffled":
            return f.compute(Op.TILES if name == "tiles" else Op.SHUFFLE, operands[0])
        case "tone":  # a sound is a list: of a tone's arguments, or of a file's name alone
            return f.compute(Op.MAKE_BLOCK, f.arguments(operands), Tag.LIST)
        case "near":  # a number's x and y are both itself
            gap = f.compute(Op.SUBTRACT, operands[0], operands[1])
            parts = (math_of(f, Math.ABS, f.compute(Op.COORDINATE, gap, axis)) for axis in (0, 1))
            return f.compute(
                Op.AT_MOST, math_of(f, Math.MAX, *parts), f.compute(Op.ADD, operands[2], f.number(_HAIR))
            )
        case "chance":
            return chance(f, operands[0])
        case "held":
            return f.compute(Op.READ, Reading.HELD, operands[0])
        case "rgb":
            parts = [
                math_of(f, Math.ROUND, _clamped(f, part, f.number(0), f.number(255))) for part in operands
            ]
            return reduce(
                lambda high, low: f.compute(Op.ADD, f.compute(Op.MULTIPLY, high, f.number(256)), low), parts
            )
        case _:
            return math_of(f, Math[name.upper()], *operands)


def _ask_host(f: Writer, node: HostOp) -> int:
    params = f.plan.host_words[node.word].params
    types = [param.type for param in params] if node.ask in (Ask.CALL, Ask.BEGIN) else ["number"]
    operands = [typed(f, argument, type) for argument, type in zip(node.arguments, types, strict=True)]
    listed = f.compute(Op.MAKE_BLOCK, f.arguments(operands), Tag.LIST)
    return f.compute(
        Op.HOST, f.program.symbols.host_words[node.word], listed, node.ask, f.program.host_answer
    )


def _clamped(f: Writer, value: int, low: int, high: int) -> int:
    return math_of(f, Math.MIN, math_of(f, Math.MAX, value, low), high)


def chance(f: Writer, odds: int) -> int:
    return f.compute(Op.LESS, f.compute(Op.ROLL, f.number(0), f.number(1)), odds)


def _expression(f: Writer, node: tree.Expression, whole: bool) -> int:
    constant = f.assembler.constant
    match node:  # the commonest first
        case tree.Local(name):
            return f.compute(Op.ROLL_DICE, local(f, name), whole) if name in f.dice else local(f, name)
        case tree.Global(key):
            return _global(f, key, whole)
        case tree.Binary():
            return _binary(f, node, whole)
        case tree.Range(low, high):
            return f.compute(Op.ROLL, expression(f, low), expression(f, high), whole)
        case tree.Point(tree.Number(x), tree.Number(y)) if max(abs(x), abs(y)) <= LARGEST:
            return constant(Tag.POINT, x, y)
        case tree.Point(x, y):
            return f.compute(Op.MAKE_POINT, expression(f, x), expression(f, y))
        case tree.KindVar(_, name):
            return f.compute(Op.GET_VAR, subject_of(f, node), f.program.symbols.vars[name])
        case tree.Member(subject, "x" | "y" as name):
            return f.compute(Op.COORDINATE, expression(f, subject or tree.Builtin("self")), name == "y")
        case tree.Member(_, name):
            stat = f.compute(Op.GET_STAT, subject_of(f, node), Stat[name.upper()], f.base_stats)
            return f.compute(Op.TRUTH, stat, True) if words.STATS[name].type == "flag" else stat
        case tree.BuiltinCall():
            return _builtin_call(f, node, whole)
        case tree.Builtin("nobody"):
            return constant(Tag.ACTOR)
        case tree.Builtin(name) if name.upper() in Crowd.__members__:
            return constant(Tag.CROWD, Crowd[name.upper()])
        case tree.Builtin(name):
            f.program.reads_pointer |= name == "pointer"
            return f.compute(Op.READ, Reading[name.upper()])
        case tree.Choice("button"):
            return f.number(button(f.program, node))
        case tree.Choice():
            return f.number(choice_number(node))
        case tree.Flag(value):
            return constant(Tag.FLAG, value)
        case tree.Signal(name):
            return f.number(f.program.symbols.signals[name])
        case tree.Asset("image"):
            return f.number(f.program.symbols.images[node])
        case tree.Asset(_, path):
            return expression(f, tree.ListOf((tree.Text((path,)),)))
        case tree.Text(parts):
            template = f.program.symbols.templates[
                tuple(part if isinstance(part, str) else None for part in parts if part)
            ]
            holes = [expression(f, part) for part in parts if not isinstance(part, str)]
            return (
                f.compute(Op.MAKE_BLOCK, f.arguments(holes), Tag.TEXT, template)
                if holes
                else constant(Tag.TEXT, template)
            )
        case tree.ListOf(items):
            return f.compute(Op.MAKE_BLOCK, f.arguments([expression(f, item) for item in items]), Tag.LIST)
        case tree.Pick():
            return _pick(f, node, whole)
        case tree.Group(name):
            return f.scope[group_local(name)]
        case tree.HealthShare(share):
            return expression(f, share)
        case tree.Index(items, index):
            return f.compute(Op.ITEM, expression(f, items), count(f, index))
        case tree.Unary("not", operand):
            return f.compute(Op.TRUTH, expression(f, operand), False)
        case tree.Unary(_, tree.Number(value)):
            return f.number(0.0 - value)
        case tree.Unary(_, operand):
            return f.compute(Op.SUBTRACT, f.number(0), expression(f, operand, whole))
        case tree.Conditional(condition, then, otherwise):
            result, second, done = f.temporary(), Label(), Label()
            f.emit(Op.JUMP_IF, expression(f, condition), False, jump=second)
            f.emit(Op.COPY, expression(f, then, whole), to=result)
            f.emit(Op.JUMP, jump=done)
            f.place(second)
            f.emit(Op.COPY, expression(f, otherwise, whole), to=result)
            f.place(done)
            return result
        case HostOp():
            return _ask_host(f, node)
        case tree.FuncCall(key, arguments):
            func = f.plan.declarations[key]
            assert isinstance(func, tree.Func)
            names, dice = [parameter.name for parameter in func.parameters], dice_parameters(func.parameters)
            function = _func(f, f"func {key}", func.value, names, dice, whole, once=True)
            return f.compute(
                Op.CALL_FUNC, function, f.arguments(call_arguments(f, func.parameters, arguments))
            )
        case _:
            raise AssertionError(node)
