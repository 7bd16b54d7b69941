"""Lowers a whole Plan: routines, statuses, and the code that sets up a game."""

from functools import partial

from ...dsl import plan as tree
from ...dsl import words
from ...dsl.garbage import no_collection
from ..machine.enums import Change, Outcome, Stat
from ..machine.opcodes import Fork, Join, Op
from .assembler import Assembler, Writer
from .expressions import button, expression, typed, with_defaults
from .kinds import lower_kind
from .program import Program, key_of
from .sites import Label, Whole
from .steps import Branch, block, body, compound, linger

_CHANGES = {"=": Change.SET, "+=": Change.ADD, "-=": Change.ADD, "*=": Change.MULTIPLY, "/=": Change.MULTIPLY}


def _write_routine(routine: tree.Routine | None, f: Writer) -> None:
    """The routine's own coroutine owns what its body starts. No routine means the top-level statements."""
    form, steps = (routine.form, routine.body) if routine else ("", f.plan.main)
    if routine:
        f.emit(Op.BEGIN, f.program.symbols.routines[routine.key], form == "wave", form == "encounter")
    waits = (Op.JOIN, Op.AWAIT_CLEAR) if form == "encounter" else (Op.JOIN,)
    with f.in_step(Whole()):
        compound(f, [("body", Fork.AWAITED, partial(body, f, steps))], owns=True, waits=waits)
    if not routine:
        linger(f)
    elif form == "test":
        f.emit(Op.DECIDE, Outcome.VICTORY)
    f.emit(Op.END)


def _write_status(status: tree.Status, f: Writer) -> None:
    with f.in_step(Whole()):
        branches: list[Branch] = (
            [("body", Fork.BACKGROUND, partial(body, f, status.does))] if status.does else []
        )
        compound(f, branches, join=Join.LASTING, owns=True, waits=(Op.LAST,))
    f.emit(Op.END)


def _lower_status(assembler: Assembler, status: tree.Status) -> list[tuple[int, tree.Assign]]:
    """Gives each of its effects with the operand that is to hold its amount."""
    program = assembler.program
    first, amounts = len(program.effects.rows), [(assembler.static(), effect) for effect in status.effects]
    for operand, effect in amounts:
        assert isinstance(effect.target, tree.Member)
        program.effects.add(
            stat=Stat[effect.target.name.upper()], change=_CHANGES[effect.operator], operand=operand
        )
    program.statuses.rows[program.symbols.statuses[status.key]] = {
        "function": assembler.function(
            f"status {status.key}", partial(_write_status, status), name=status.key, node=status
        ),
        "first_effect": first,
        "end_effect": first + len(amounts),
    }
    return amounts


def _write_consts(f: Writer, late: bool) -> None:
    dependencies = f.assembler.dependencies
    for variable in dependencies.variables:
        is_due = (variable.key in dependencies.late) == late
        if is_due and variable.form != "var" and variable.key not in dependencies.dice:
            f.free_temporaries()
            f.emit(Op.COPY, expression(f, variable.value), to=f.assembler.global_operand(variable.key))


def _write_constants(amounts: list[tuple[int, tree.Assign]], f: Writer) -> None:
    _write_consts(f, late=False)
    _write_arena(f)
    for key, routine in f.plan.declarations.items():
        if isinstance(routine, tree.Routine):
            first, odds = (
                f.program.routines.rows[f.program.symbols.routines[key]]["odds"],
                with_defaults(words.EVENT, routine.arguments),
            )
            for k, param in enumerate(words.EVENT.params):
                f.emit(Op.COPY, expression(f, odds[param.name]), to=first + k)
    _write_consts(f, late=True)
    for key, status in f.plan.declarations.items():
        if isinstance(status, tree.Status):
            f.program.durations[key] = f.assembler.static()
            f.emit(
                Op.COPY,
                expression(f, with_defaults(words.STATUS, status.arguments)["for"]),
                to=f.program.durations[key],
            )
    for operand, effect in amounts:
        with f.at(effect):
            amount = expression(f, effect.value)
            if effect.operator == "-=":
                amount = f.compute(Op.SUBTRACT, f.number(0), amount)
            elif effect.operator == "/=":
                amount = f.compute(Op.DIVIDE, f.number(1), amount)
            f.emit(Op.COPY, amount, to=operand)
    f.emit(Op.END)


def _write_arena(f: Writer) -> None:
    arguments = with_defaults(words.ARENA, f.plan.arena)
    board, follows = f.program.board, arguments["camera"] == tree.Choice("camera", "follow")
    if board and not follows and "size" not in dict(f.plan.arena):
        arguments["size"] = tree.Point(tree.Number(len(board[0])), tree.Number(len(board)))
    with f.at(arguments["size"]):
        params = [param for param in words.ARENA.params if param.name != "board"]
        operands = {param.name: typed(f, arguments[param.name], param.type) for param in params}
        f.emit(
            Op.ARENA, *(operands[name] for name in ("size", "camera", "lives", "max_enemies", "time_limit"))
        )


def _write_vars(f: Writer) -> None:
    for variable in f.assembler.dependencies.variables:
        if variable.form == "var":
            f.free_temporaries()
            operand, unset, done = f.assembler.global_operand(variable.key), Label(), Label()
            f.emit(Op.REQUIRE, operand, jump=unset)
            f.emit(Op.JUMP, jump=done)
            f.place(unset)
            f.emit(Op.RESEED, key=key_of(variable.key))
            f.emit(Op.COPY, expression(f, variable.value), to=operand)
            f.place(done)
    f.emit(Op.END)


def _write_players(f: Writer) -> None:
    for key in f.plan.players:
        block(f, (tree.Spawn("spawn", (("kind", tree.Global(key)),), span=f.plan.declarations[key].span),))
    f.emit(Op.END)


def _write_signal(name: str, f: Writer) -> None:
    f.emit(Op.SIGNAL, f.program.symbols.signals[name], f.program.host_answer)
    f.emit(Op.END)


def _write_placing(f: Writer) -> None:
    f.emit(Op.SET_STAT, f.program.host_subject, Stat.POSITION, f.program.host_answer)
    f.emit(Op.END)


def _write_lifespan(f: Writer) -> None:
    with f.in_step(Whole()):
        f.emit(Op.EXPIRE)
    f.emit(Op.END)


@no_collection()
def lower(plan: tree.Plan, earlier: Program | None = None) -> Program:
    """`earlier` is the program that this one is to replace in a running world."""
    assembler = Assembler(plan, earlier)
    program, function = assembler.program, assembler.function
    amounts: list[tuple[int, tree.Assign]] = []
    for key, declaration in plan.declarations.items():
        if isinstance(declaration, tree.Kind):
            lower_kind(assembler, declaration)
        elif isinstance(declaration, tree.Input):
            button(program, tree.Global(key))
        elif isinstance(declaration, tree.Status):
            amounts += _lower_status(assembler, declaration)
        elif isinstance(declaration, tree.Routine):
            number = function(
                f"{declaration.form} {key}", partial(_write_routine, declaration), name=key, node=declaration
            )
            odds, *_ = (assembler.static() for _ in words.EVENT.params)
            program.routines.rows[program.symbols.routines[key]] = {"function": number, "odds": odds}
            program.routine_titles[program.symbols.routines[key]] = (
                declaration.form,
                declaration.name.removeprefix("test "),
            )
    program.set_constants = function("the constants", partial(_write_constants, amounts))
    program.set_vars = function("the vars", _write_vars)
    program.spawn_players = function("the players' start", _write_players, name=("players",))
    program.main = function("the top level", partial(_write_routine, None), name=("main",))
    program.lifespan = function("its lifespan", _write_lifespan, name=("lifespan",))
    function("the host", _write_placing, name=("place",))
    assembler.finish()
    for name in dict.fromkeys(("pause", "resume", *program.symbols.signals.names)):
        function(f"the signal {name}", partial(_write_signal, name), name=("signal", name))
    assembler.finish()
    return program
