"""Lowers blocks, and the steps that hold them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ...dsl import plan as tree
from ..machine.enums import Fault
from ..machine.opcodes import Fork, Op, Reading, Search
from .assembler import Compound, Exit, Label, Writer
from .commands import apply_status, assign, command, wait_until
from .dependencies import group_local, locals_used
from .expressions import call_arguments, count, dice_parameters, expression, local, required, visible
from .spawns import spawn

Branch = tuple[Fork, Callable[[], None]]


def body(f: Writer, steps: tree.Block) -> None:
    """The whole of something that `return` ends."""
    assigned: set[str] = set()
    in_starts: set[str] = set()
    for node in tree.walk(steps):
        if isinstance(node, tree.Assign) and isinstance(node.target, tree.Local):
            assigned.add(node.target.name)
        elif isinstance(node, tree.Start):
            in_starts |= locals_used(node.body)
        elif isinstance(node, tree.Spawn) and node.group and group_local(node.group) not in f.scope:
            f.emit(Op.MAKE_GROUP, to=f.declare(group_local(node.group)))
    f.shared |= assigned & in_starts
    f.way_out = Exit(Label(), len(f.compounds))
    block(f, steps)
    f.place(f.way_out.label)


def block(f: Writer, steps: tree.Block) -> None:
    with f.scoped():
        _guarded(f, steps, lambda rest: _in_turn(f, rest))


def _in_turn(f: Writer, steps: tree.Block) -> None:
    for each in steps:
        f.free_temporaries()
        with f.at(each):
            _step(f, each)


def _guarded(f: Writer, steps: tree.Block, write: Callable[[tree.Block], None]) -> None:
    """Writes the steps, under their `finally` if they have one."""
    cleanups = [each for each in steps if isinstance(each, tree.Finally)]
    rest = tuple(each for each in steps if not isinstance(each, tree.Finally))
    if cleanups:
        compound(
            f, [(Fork.AWAITED, partial(write, rest)), (Fork.CLEANUP, partial(block, f, cleanups[0].body))]
        )
    else:
        write(rest)


def compound(
    f: Writer,
    branches: Sequence[Branch],
    *,
    pending: int = 1,
    duration: tree.Expression | None = None,
    owns: bool = False,
    join: Sequence[Op] = (Op.JOIN,),
) -> None:
    """Runs each branch as a child until `pending` awaited ones have ended, or the duration has passed."""
    done, entries = Label(), [Label() for _ in branches]
    f.emit(Op.OPEN, pending, required(f, expression(f, duration), done, stalls=True) if duration else 0, owns)
    # A cleanup must be in place before anything runs.
    for (mode, _), entry in sorted(
        zip(branches, entries, strict=True), key=lambda pair: pair[0][0] != Fork.CLEANUP
    ):
        f.launch(Op.FORK, "branch", mode, jump=entry)
    for op in join:
        f.emit(op)
    f.emit(Op.CLOSE)
    f.emit(Op.JUMP, jump=done)
    f.compounds.append(Compound())
    for (_, write), entry in zip(branches, entries, strict=True):
        f.place(entry)
        write()
        f.emit(Op.END)
    for target, landing in f.compounds.pop().landings.items():
        f.place(landing)
        f.emit(Op.CLOSE)
        f.emit(Op.JUMP, jump=target)
    f.place(done)


def _detached(f: Writer, steps: tree.Block, shares: bool = False, last: Op | None = None) -> tuple[int, int]:
    """A block as a function of its own, and the arguments that hand it the locals that it uses."""
    names = visible(f, steps)
    shared, dice = f.shared.intersection(names) if shares else frozenset(), f.dice
    for name in sorted(shared):
        f.emit(Op.SHARE, to=f.scope[name])

    def write(inner: Writer) -> None:
        inner.shared, inner.dice = shared, dice.intersection(names)
        body(inner, steps)
        if last:
            inner.emit(last)
        inner.emit(Op.END)

    function = f.assembler.function(f.info.title, write, parameters=names, span=f.span)
    return function, f.arguments([f.scope[name] if name in shared else local(f, name) for name in names])


def action_function(f: Writer, action: tree.Action) -> int:
    def write(inner: Writer) -> None:
        inner.dice = dice_parameters(action.parameters)
        body(inner, action.body)
        inner.emit(Op.END)

    names = [parameter.name for parameter in action.parameters]
    return f.assembler.function(
        f"action {action.key}", write, name=action.key, parameters=names, span=action.span
    )


@contextmanager
def _loop(f: Writer, endless: bool, passes: int = 0) -> Iterator[Label]:
    """Gives the label after the loop."""
    again, done = f.place(Label()), Label()
    f.loops.append(Exit(done, len(f.compounds)))
    yield done
    f.loops.pop()
    f.emit(Op.LOOP, endless, to=passes, jump=again)
    f.place(done)


def _repeat(f: Writer, step: tree.Repeat) -> None:
    passes, total, pace = (
        f.cell("passes"),
        f.cell("count") if step.count else 0,
        f.cell("pace") if step.speedup else 0,
    )
    f.emit(Op.COPY, f.number(0), to=passes)
    if step.count:
        f.emit(Op.COPY, count(f, step.count), to=total)
    if pace:
        f.emit(Op.READ, Reading.PACE, to=pace)
    with _loop(f, not total, passes) as done:
        if total:
            f.emit(Op.JUMP_IF, f.compute(Op.LESS, passes, total), False, jump=done)
        if step.speedup:
            speedup = required(f, expression(f, step.speedup), done)
            factor = f.compute(Op.ADD, f.number(1), f.compute(Op.MULTIPLY, passes, speedup))
            with f.at(step.speedup):
                f.emit(Op.CHECK, factor, Fault.NOT_POSITIVE)
            f.emit(Op.SET_PACE, f.compute(Op.MULTIPLY, pace, factor))
        block(f, step.body)
    if pace:
        f.emit(Op.SET_PACE, pace)


def _every(f: Writer, step: tree.Every) -> None:
    began, skip = f.cell("began"), Label()
    with _loop(f, endless=True):
        f.emit(Op.READ, Reading.CLOCK, to=began)
        block(f, step.body)
        f.emit(Op.WAIT, required(f, expression(f, step.period), skip, stalls=True), began)
        f.place(skip)


def _for_each(f: Writer, step: tree.ForEach) -> None:
    items, reached = f.cell("items"), f.cell("reached")
    f.emit(Op.SEARCH, expression(f, step.items), d=Search.ITEMS, to=items)
    f.emit(Op.COPY, f.number(0), to=reached)
    with f.scoped(), _loop(f, endless=False) as done:
        f.emit(Op.NEXT_ITEM, items, reached, to=f.declare(step.name), jump=done)
        block(f, step.body)


def _parallel(f: Writer, mode: str, steps: tree.Block) -> None:
    branches = [(Fork.AWAITED, partial(block, f, (each,))) for each in steps]
    compound(f, branches, pending=len(steps) if mode == "together" else min(len(steps), 1), owns=True)


def _step(f: Writer, step: tree.Step) -> None:
    match step:
        case tree.Command():
            command(f, step)
        case tree.Spawn():
            spawn(f, step, partial(_detached, last=Op.BEHAVE))
        case tree.ApplyStatus():
            apply_status(f, step)
        case tree.Assign():
            assign(f, step)
        case tree.ActionCall(key, arguments):
            action = f.plan.declarations[key]
            assert isinstance(action, tree.Action)
            operands = call_arguments(f, action.parameters, arguments)
            f.launch(Op.CALL, key, action_function(f, action), f.arguments(operands))
        case tree.Cut(inner, duration):
            compound(f, [(Fork.AWAITED, partial(_in_turn, f, (inner,)))], duration=duration)
        case tree.WaitUntil(condition):
            wait_until(f, condition)
        case tree.Let(name, value):
            operand = expression(f, value)
            f.emit(Op.COPY, operand, to=f.declare(name))
        case tree.If(condition, then, otherwise):
            second, done = Label(), Label()
            f.emit(Op.JUMP_IF, expression(f, condition), False, jump=second)
            block(f, then)
            if otherwise:
                f.emit(Op.JUMP, jump=done)
            f.place(second)
            block(f, otherwise)
            f.place(done)
        case tree.While(condition, steps):
            with _loop(f, endless=True) as done:
                f.emit(Op.JUMP_IF, expression(f, condition), False, jump=done)
                block(f, steps)
        case tree.ForEach():
            _for_each(f, step)
        case tree.Repeat():
            _repeat(f, step)
        case tree.Every():
            _every(f, step)
        case tree.Phase(duration, until, steps):
            watcher = [(Fork.AWAITED, partial(wait_until, f, until))] if until else []
            compound(f, [*watcher, (Fork.BACKGROUND, partial(block, f, steps))], duration=duration, owns=True)
        case tree.Parallel(mode, steps):
            _guarded(f, steps, partial(_parallel, f, mode))
        case tree.Do(steps):
            block(f, steps)
        case tree.Start(steps):
            f.launch(Op.START, "start", *_detached(f, steps, shares=True))
        case tree.Tell(recipients, steps):
            crowd = expression(f, recipients)
            f.launch(Op.TELL, "tell", *_detached(f, steps), crowd)
        case tree.Break():
            f.leave(f.loops[-1])
        case tree.Return():
            f.leave(f.way_out)
        case _:
            raise AssertionError(step)
