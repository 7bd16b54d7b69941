"""Lowers the steps that have no block: built-in verbs, statuses and assignments."""

from ...dsl import plan as tree
from ...dsl import words
from ..machine.enums import Reason, Stat
from ..machine.opcodes import Op
from ..machine.schedule import POLLING, STAYING
from .assembler import Label, Writer
from .expressions import ARITHMETIC, expression, local, point, required, subject_of, typed, with_defaults

_DEPARTURES = {"die": Reason.DEATH, "vanish": Reason.SCRIPT, "leak": Reason.LEAK}

# The parameters that fill each motion's operands, from a to e.
_MOTIONS = {
    "move": (Op.MOVE, ("to", "over", "ease", "relative", "speed")),
    "circle": (Op.CIRCLE, ("r", "from", "rotations", "reverse", "speed")),
    "wiggle": (Op.WIGGLE, ("amplitude", "period", "along")),
    "chase": (Op.CHASE, ("target", "", "", "", "speed")),
    "hover": (Op.CHASE, ("target", "distance", "", "", "speed")),
    "charge": (Op.CHARGE, ("toward", "", "", "", "speed")),
    "turn": (Op.TURN, ("by", "to", "toward", "over")),
    "accelerate": (Op.ACCELERATE, ("to", "", "", "over")),
}


def operands_of(
    f: Writer, word: words.Word, arguments: dict[str, tree.Expression], skip: Label
) -> dict[str, int]:
    """A command is skipped if an argument was read from an actor that is gone."""
    return {
        param.name: required(
            f,
            typed(f, arguments[param.name], param.type),
            skip,
            stalls=word.waits == "always" or "over" in arguments,
        )
        for param in word.params
        if param.name in arguments
    }


def wait_until(f: Writer, condition: tree.Expression) -> None:
    again, done = f.place(Label()), Label()
    f.emit(Op.JUMP_IF, expression(f, condition), True, jump=done)
    f.emit(Op.POLL, POLLING, jump=again)
    f.place(done)


def _motion(f: Writer, verb: str, arguments: dict[str, tree.Expression], skip: Label) -> None:
    op, names = _MOTIONS[verb]
    relative = verb == "move" and "by" in arguments
    if relative:
        arguments["to"] = tree.Binary("+", tree.Builtin("self"), arguments.pop("by"))
    if arguments.get("over") == tree.Number(0, "s") and verb != "move":
        del arguments["over"]
    operands = operands_of(f, words.VERBS[verb], arguments, skip) | {"relative": relative}
    f.emit(op, *(operands.get(name, 0) for name in names))
    if words.VERBS[verb].waits == "always" or "over" in arguments:
        f.emit(Op.ARRIVE)


def _follow(f: Writer, arguments: dict[str, tree.Expression], skip: Label) -> None:
    points, speed, reached = (
        f.cell("points"),
        f.cell("speed") if "speed" in arguments else 0,
        f.cell("reached"),
    )
    for name, operand in operands_of(f, words.VERBS["follow"], arguments, skip).items():
        f.emit(Op.COPY, operand, to=points if name == "points" else speed)
    f.emit(Op.COPY, f.number(0), to=reached)
    again, goal = f.place(Label()), f.temporary()
    f.emit(Op.NEXT_ITEM, points, reached, to=goal, jump=skip)
    f.emit(Op.MOVE, required(f, f.compute(Op.AS_POINT, goal), again), e=speed)
    f.emit(Op.ARRIVE)
    f.emit(Op.JUMP, jump=again)


def _stay(f: Writer, where: tree.Expression) -> None:
    again, gone = f.place(Label()), Label()
    f.emit(Op.STAY, required(f, point(f, where), gone, stalls=True), jump=gone)
    f.emit(Op.POLL, STAYING, jump=again)
    f.place(gone)
    f.emit(Op.ARRIVE)


def command(f: Writer, step: tree.Command) -> None:
    verb, word, skip = step.verb, words.VERBS[step.verb], Label()
    arguments = with_defaults(word, step.arguments)
    if verb in _DEPARTURES:
        f.emit(Op.DEPART, _DEPARTURES[verb])
    elif verb in _MOTIONS:
        _motion(f, verb, arguments, skip)
    elif verb == "follow":
        _follow(f, arguments, skip)
    elif verb == "stay":
        _stay(f, arguments["at"])
    elif verb == "log":
        f.emit(Op.LOG, expression(f, arguments["message"]))
    elif verb == "wait":
        f.emit(Op.WAIT, operands_of(f, word, arguments, skip)["duration"])
    elif verb == "run":
        routine = arguments["routine"]
        f.launch(Op.RUN, f"run {name_of(routine)}", expression(f, routine))
    else:
        arguments.setdefault("targets", tree.Builtin("opponents" if verb == "hurt" else "allies"))
        operands = operands_of(f, word, arguments, skip)
        is_share = isinstance(arguments["amount"], tree.HealthShare)
        f.emit(Op[verb.upper()], operands["amount"], operands.get("radius", 0), operands["targets"], is_share)
    f.place(skip)


def name_of(launched: tree.Expression) -> str:
    """Launches of one name count together, and apart from all others."""
    return launched.key if isinstance(launched, tree.Global) else ""


def apply_status(f: Writer, step: tree.ApplyStatus) -> None:
    status, skip = f.plan.declarations[step.key], Label()
    assert isinstance(status, tree.Status)
    arguments = (
        {"targets": tree.Builtin("allies")}
        | with_defaults(words.STATUS, status.arguments)
        | dict(step.arguments)
    )
    operands = operands_of(f, words.APPLY_STATUS, arguments, skip)
    number = f.program.symbols.statuses[step.key]
    f.emit(
        Op.APPLY, operands["for"], operands.get("radius", 0), operands["targets"], number, operands["stacks"]
    )
    f.place(skip)


def assign(f: Writer, step: tree.Assign) -> None:
    target, skip = step.target, Label()
    subject = subject_of(f, target) if isinstance(target, tree.Member | tree.KindVar) else 0
    value = expression(f, step.value)
    if isinstance(step.value, tree.HealthShare) and step.operator in ("=", "+=", "-="):
        value = f.compute(Op.MULTIPLY, value, f.compute(Op.GET_STAT, subject, Stat.MAX_HEALTH))
    if step.operator != "=":
        match target:
            case tree.Member(_, name):
                old = f.compute(Op.GET_STAT, subject, Stat[name.upper()], True)
            case tree.KindVar(_, name):
                old = f.compute(Op.GET_VAR, subject, f.program.symbols.vars[name])
            case tree.Local(name):
                old = local(f, name)
            case _:
                old = expression(f, target)
        value = f.compute(ARITHMETIC[step.operator[0]], old, value)
    if isinstance(target, tree.Member) and target.name == "position":
        value = f.compute(Op.AS_POINT, value)
    required(f, value, skip)
    match target:
        case tree.Member(_, name):
            f.emit(Op.SET_STAT, subject, Stat[name.upper()], value)
        case tree.KindVar(_, name):
            f.emit(Op.SET_VAR, subject, f.program.symbols.vars[name], value)
        case tree.Local(name):
            f.emit(Op.STORE, value, to=f.scope[name])
        case tree.Global(key):
            f.program.assigned_vars.add(key)
            f.emit(Op.COPY, value, to=f.assembler.global_operand(key))
        case _:
            f.emit(Op.SET_LIVES, value)
    f.place(skip)
