"""Lowers the steps that have no block: built-in verbs, statuses and assignments."""

from functools import partial

from ...dsl import plan as tree
from ...dsl import words
from ..machine.enums import Outcome, Reason, Stat, Tag
from ..machine.opcodes import Op
from ..machine.schedule import POLLING, STAYING
from .assembler import Writer
from .expressions import ARITHMETIC, expression, local, point, required, subject_of, typed, with_defaults
from .sites import Label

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
        param.name: _operand(
            f, arguments[param.name], param.type, skip, word.waits == "always" or "over" in arguments
        )
        for param in word.params
        if param.name in arguments
    }


def _operand(f: Writer, node: tree.Expression, type: str, skip: Label, stalls: bool) -> int:
    operand = typed(f, node, type)
    return operand if _is_written_out(node) else required(f, operand, skip, stalls)


def _is_written_out(node: tree.Expression) -> bool:
    if isinstance(node, tree.Range):
        return _is_written_out(node.low) and _is_written_out(node.high)
    return _is_written_out(node.operand) if isinstance(node, tree.Unary) else isinstance(node, tree.Number)


def wait_until(f: Writer, condition: tree.Expression) -> None:
    again, done = f.place(Label()), Label()
    f.emit(Op.JUMP_IF, expression(f, condition), True, jump=done)
    f.emit(Op.POLL, POLLING, jump=again)
    f.place(done)


def _motion(f: Writer, verb: str, arguments: dict[str, tree.Expression]) -> None:
    (op, names), skip = _MOTIONS[verb], Label()
    if arguments.get("over") == tree.Number(0, "s") and verb != "move":
        del arguments["over"]
    f.redo_from_here(tuple(arguments.items()))
    operands = operands_of(f, words.VERBS[verb], arguments, skip)
    if verb == "move" and "by" in operands:
        operands |= {"to": operands["by"], "relative": True}
    f.emit(op, *(operands.get(name, 0) for name in names))
    f.place(skip)
    if words.VERBS[verb].waits == "always" or "over" in arguments:
        f.emit(Op.ARRIVE)


def _follow(f: Writer, arguments: dict[str, tree.Expression]) -> None:
    kept = {name: f.keep(name, partial(expression, f, value), value) for name, value in arguments.items()}
    reached, done = f.keep("reached", lambda: f.number(0)), Label()
    again, goal = f.place(Label()), f.temporary()
    for operand in kept.values():
        required(f, operand, done, stalls=True)
    f.emit(Op.NEXT_ITEM, kept["points"], reached, to=goal, jump=done)
    f.emit(Op.MOVE, required(f, f.compute(Op.AS_POINT, goal), again), e=kept.get("speed", 0))
    f.emit(Op.ARRIVE)
    f.emit(Op.JUMP, jump=again)
    f.redo_from_here(tuple(arguments.items()))
    f.emit(Op.SUBTRACT, reached, f.number(1), to=reached)
    f.emit(Op.JUMP, jump=again)
    f.place(done)
    has_moved = Label()
    f.emit(Op.JUMP_IF, reached, True, jump=has_moved)
    required(f, 0, has_moved, stalls=True)
    f.place(has_moved)
    f.emit(Op.ARRIVE)


def _stay(f: Writer, where: tree.Expression) -> None:
    again, gone = f.place(Label()), Label()
    f.emit(Op.STAY, required(f, point(f, where), gone, stalls=True), jump=gone)
    f.emit(Op.POLL, STAYING, jump=again)
    f.place(gone)
    f.emit(Op.ARRIVE)


def _cue(f: Writer, word: words.Word, arguments: dict[str, tree.Expression], skip: Label) -> None:
    operands = operands_of(f, word, arguments, skip)
    listed = f.compute(
        Op.MAKE_BLOCK, f.arguments([operands.get(param.name, 0) for param in word.params]), Tag.LIST
    )
    f.emit(Op.CUE, f.program.symbols.cues[word.name], listed)


def _display(f: Writer, word: words.Word, arguments: dict[str, tree.Expression], skip: Label) -> None:
    """It only keeps its arguments fresh in its frame, where the window reads them."""
    again = f.place(Label())
    for name, operand in operands_of(f, word, arguments, skip).items():
        f.emit(Op.COPY, operand, to=f.cell(name))
    f.program.display_rests[len(f.program.code)] = word.name
    f.emit(Op.POLL, POLLING, jump=again)


def _result(f: Writer, arguments: dict[str, tree.Expression], skip: Label) -> None:
    label = arguments["label"]
    assert isinstance(label, tree.Text)
    text = "".join(map(str, label.parts))
    if text not in f.program.results:
        f.program.results[text] = f.assembler.static()
    f.emit(Op.COPY, required(f, expression(f, arguments["value"]), skip), to=f.program.results[text])


def wait_for(f: Writer, signal: str) -> None:
    f.scope["value"] = f.cell("value")
    f.redo_from_here(signal)
    f.emit(Op.LISTEN, f.program.symbols.signals[signal], to=f.scope["value"])


def command(f: Writer, step: tree.Command) -> None:
    verb, word, skip = step.verb, words.VERBS[step.verb], Label()
    arguments = with_defaults(word, step.arguments)
    if verb in _DEPARTURES:
        f.emit(Op.DEPART, _DEPARTURES[verb])
    elif verb in _MOTIONS:
        _motion(f, verb, arguments)
    elif word.shown:
        (_cue if word.shown == "once" else _display)(f, word, arguments, skip)
    elif verb in ("win", "lose"):
        f.emit(Op.DECIDE, Outcome.VICTORY if verb == "win" else Outcome.DEFEAT)
    elif verb == "result":
        _result(f, arguments, skip)
    elif verb == "aim":
        f.emit(Op.AIM, operands_of(f, word, arguments, skip)["at"])
    elif verb == "focus":
        f.emit(Op.FOCUS, expression(f, arguments["player"]))
    elif verb == "choose":
        kept = {name: f.keep(name, partial(expression, f, value), value) for name, value in arguments.items()}
        f.emit(Op.CHOOSE, required(f, kept["from"], skip))
    elif verb == "signal":
        signal = arguments.pop("signal")
        assert isinstance(signal, tree.Signal)
        operands = operands_of(f, word, arguments, skip)
        f.emit(
            Op.SIGNAL, f.program.symbols.signals[signal.name], operands.get("value", 0), operands.get("to", 0)
        )
    elif verb == "follow":
        _follow(f, arguments)
    elif verb == "stay":
        _stay(f, arguments["at"])
    elif verb == "log":
        f.emit(Op.LOG, expression(f, arguments["message"]))
    elif verb == "wait":
        f.redo_from_here(step.arguments)
        f.emit(Op.WAIT, operands_of(f, word, arguments, skip)["duration"])
    elif verb == "run":
        routine = arguments["routine"]
        f.launch(Op.RUN, f"run {name_of(routine)}", expression(f, routine))
    else:
        arguments.setdefault("targets", tree.Builtin("opponents" if verb == "hurt" else "allies"))
        operands = operands_of(f, word, arguments, skip)
        subject = word.params[0].name
        is_share = isinstance(arguments[subject], tree.HealthShare)
        f.emit(Op[verb.upper()], operands[subject], operands.get("radius", 0), operands["targets"], is_share)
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
