"""Lowers `spawn`, `fire` and `drop`."""

from collections.abc import Callable

from ...dsl import plan as tree
from ...dsl import words
from ..machine.enums import Stat, Tag
from ..machine.opcodes import Math, Op, Reading
from .assembler import Writer
from .commands import name_of
from .dependencies import group_local
from .expressions import chance, count, expression, math_of, point, required, typed
from .layouts import Placer, placing
from .sites import Label

# Writes a newborn's chain as a function, and gives that function and its arguments.
ChainWriter = Callable[[Writer, tree.Block], tuple[int, int]]


def _fan(f: Writer, spread: int, made: int, total: int) -> int:
    """How far this one turns from the aim: a fan is centred on it, and a ring starts on it."""
    turn, ring, done = f.compute(Op.COPY, f.number(0)), Label(), Label()
    f.emit(Op.JUMP_IF, f.compute(Op.LESS, math_of(f, Math.ABS, spread), f.number(360)), False, jump=ring)
    f.emit(Op.JUMP_IF, f.compute(Op.LESS, f.number(1), total), False, jump=done)
    share = f.compute(Op.DIVIDE, made, f.compute(Op.SUBTRACT, total, f.number(1)))
    f.emit(Op.MULTIPLY, spread, f.compute(Op.SUBTRACT, share, f.number(0.5)), to=turn)
    f.emit(Op.JUMP, jump=done)
    f.place(ring)
    f.emit(Op.DIVIDE, f.compute(Op.MULTIPLY, spread, made), total, to=turn)
    f.place(done)
    return turn


def _birth(
    f: Writer,
    step: tree.Spawn,
    made: int,
    total: int,
    handle: int,
    place: Placer | None,
    write_chain: ChainWriter,
) -> None:
    arguments, skip = dict(step.arguments), Label()
    if "chance" in arguments:
        f.emit(Op.JUMP_IF, chance(f, expression(f, arguments["chance"])), False, jump=skip)
    kind = expression(f, arguments["kind"])
    at = required(f, place(made, total), skip) if place else 0
    toward = required(f, point(f, arguments["toward"]), skip) if "toward" in arguments else 0
    turn = (
        _fan(f, required(f, expression(f, arguments["spread"]), skip), made, total)
        if "spread" in arguments
        else 0
    )
    stats = [(name, required(f, typed(f, value, words.STATS[name].type), skip)) for name, value in step.stats]
    vars = [(name, required(f, expression(f, value), skip)) for name, value in step.vars]
    # An empty chain is still a place for a reload to add steps. Bullets are too many for that.
    named = f.plan.declarations.get(name_of(arguments["kind"]))
    is_bullet = isinstance(named, tree.Kind) and named.role == "bullet"
    chain, captured = (0, 0) if is_bullet and not step.chain else write_chain(f, step.chain)

    f.launch(Op.DRAFT, f"spawn {name_of(arguments['kind'])}", kind, at, made, step.verb == "fire", jump=skip)
    for name, operand in stats:
        f.emit(Op.DRAFT_STAT, operand, Stat[name.upper()])
    for name, operand in vars:
        f.emit(Op.SET_VAR, 0, f.program.symbols.vars[name], operand)
    f.emit(Op.DRAFT_KIND)
    group = f.scope[group_local(step.group)] if step.group else 0
    f.emit(Op.BIRTH, toward, turn, chain, captured, group, to=handle, key=not step.chain)
    f.place(skip)
    f.free_temporaries()


def spawn(f: Writer, step: tree.Spawn, write_chain: ChainWriter) -> None:
    arguments = dict(step.arguments)
    handle = f.keep("handle", lambda: f.assembler.constant(Tag.ACTOR)) if step.handle else 0
    place = placing(f, arguments["at"]) if "at" in arguments else None
    if "count" in arguments or "every" in arguments:
        _series(f, step, handle, place, write_chain)
    else:
        _birth(f, step, 0, 0, handle, place, write_chain)
    if step.handle:
        f.scope[step.handle] = handle


def _series(f: Writer, step: tree.Spawn, handle: int, place: Placer | None, write_chain: ChainWriter) -> None:
    arguments, done, next_one = dict(step.arguments), Label(), Label()
    wanted, every, over = (arguments.get(name) for name in ("count", "every", "over"))
    made = f.keep("i", lambda: f.number(0))
    total = f.keep("n", lambda: count(f, wanted), wanted) if wanted else 0
    span = f.keep("over", lambda: expression(f, over), over) if over else 0
    began = f.keep("began", lambda: f.compute(Op.READ, Reading.CLOCK)) if over else 0
    again = f.place(Label())
    if total:
        f.emit(Op.JUMP_IF, f.compute(Op.LESS, made, total), False, jump=done)
    if span:
        required(f, span, done, stalls=True)
    with f.scoped({"i": made, "n": total} if total else None):
        _birth(f, step, made, total, handle, place, write_chain)
        f.redo_from_here((over, wanted) if over else every)
        if every:
            f.emit(Op.WAIT, required(f, expression(f, every), next_one, stalls=True))
    if span:
        following, gaps = f.compute(Op.ADD, made, f.number(1)), f.compute(Op.SUBTRACT, total, f.number(1))
        f.emit(Op.JUMP_IF, f.compute(Op.LESS, following, total), False, jump=done)
        f.emit(Op.WAIT, f.compute(Op.DIVIDE, f.compute(Op.MULTIPLY, span, following), gaps), began)
    f.place(next_one)
    f.emit(Op.LOOP, not total, to=made, jump=again)
    f.place(done)
