"""Lowers blocks, and the steps that hold them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ...dsl import plan as tree
from ..machine.enums import Fault
from ..machine.opcodes import Fork, Join, Math, Op, Reading, Search
from .assembler import Exit, Writer
from .commands import apply_status, assign, command, wait_for, wait_until
from .dependencies import group_local, locals_used, steps_in
from .expansions import SetControl, expanded
from .expectations import expect
from .expressions import call_arguments, count, dice_parameters, expression, local, math_of, point, required
from .sites import Compound, Kept, Label, Linger, Strand
from .spawns import spawn

Branch = tuple[str, Fork, Callable[[], None]]


def body(f: Writer, steps: tree.Block, then: Sequence[Op] = (), lingers: bool = False) -> None:
    """The whole of something that `return` ends, and `then` follows."""
    in_starts: set[str] = set()
    for node in steps_in(steps):
        if isinstance(node, tree.Assign) and isinstance(node.target, tree.Local):
            f.assigned.add(node.target.name)
        elif isinstance(node, tree.Start):
            in_starts |= locals_used(node.body)
        elif isinstance(node, tree.Spawn) and node.group and (name := group_local(node.group)) not in f.scope:
            f.scope[name] = f.cell(name, own=False)
            f.emit(Op.MAKE_GROUP, to=f.scope[name])
    f.shared |= f.assigned & in_starts
    f.program.boxed |= f.shared
    f.way_out = Exit(Label(), len(f.compounds))
    block(f, steps)
    if lingers:
        linger(f, then)
    f.place(f.way_out.label)
    for op in then:
        f.emit(op)


def linger(f: Writer, first: Sequence[Op] = ()) -> None:
    with f.in_step(Linger()):
        for op in (*first, Op.LINGER):
            f.emit(op)


def block(f: Writer, steps: tree.Block) -> None:
    if steps:
        with f.scoped():
            _guarded(f, steps, partial(_in_turn, f))


def _inner_block(f: Writer, name: str, steps: tree.Block) -> None:
    with f.in_strand(f.new_strand(name)):
        block(f, steps)


def _in_turn(f: Writer, steps: tree.Block) -> None:
    for written in steps:
        step = expanded(f.plan, written)
        if isinstance(step, tree.Do):
            block(f, step.body)
        elif isinstance(step, tree.Parallel):
            _guarded(f, step.branches, partial(_parallel, f, step))
        else:
            with f.in_step(step):
                _step(f, step)


def _guarded(f: Writer, steps: tree.Block, write: Callable[[tree.Block], None]) -> None:
    """Writes the steps, under their `finally` if they have one."""
    for cleanup in steps:
        if isinstance(cleanup, tree.Finally):
            break
    else:
        return write(steps)
    rest = tuple(each for each in steps if each is not cleanup)
    with f.in_step(cleanup):
        compound(
            f,
            [
                ("body", Fork.AWAITED, partial(write, rest)),
                ("finally", Fork.CLEANUP, partial(block, f, cleanup.body)),
            ],
        )


def fork(f: Writer, strands: Sequence[Strand]) -> None:
    """A cleanup must be in place before anything runs."""
    for strand in sorted(strands, key=lambda strand: strand.fork != Fork.CLEANUP):
        assert strand.fork is not None
        f.launch(Op.FORK, "branch", strand.fork, jump=strand.entry)


def compound(
    f: Writer,
    branches: Sequence[Branch],
    *,
    join: Join = Join.FIRST,
    duration: tree.Expression | None = None,
    owns: bool = False,
    waits: Sequence[Op] = (Op.JOIN,),
) -> None:
    """Runs each branch as a child, until the awaited ones have ended or the duration has passed."""
    done, strands = Label(), [f.new_strand(name, mode) for name, mode, _ in branches]
    step = f.step.compound = Compound(join, owns, duration)
    f.step.timing = (join, duration)
    allowed = required(f, expression(f, duration), done, stalls=True) if duration else 0
    f.emit(
        Op.OPEN,
        len(branches) if join == Join.ALL else int(join == Join.LASTING or bool(branches)),
        allowed,
        owns,
    )
    fork(f, strands)
    f.place(step.joining)
    for op in waits:
        f.emit(op)
    f.place(step.closing)
    f.emit(Op.CLOSE)
    f.emit(Op.JUMP, jump=done)
    f.compounds.append(step)
    for (_, _, write), strand in zip(branches, strands, strict=True):
        with f.in_strand(strand):
            write()
        f.emit(Op.END)
    for target, landing in f.compounds.pop().landings.items():
        f.place(landing)
        f.emit(Op.CLOSE)
        f.emit(Op.JUMP, jump=target)
    f.place(done)


def _detached(f: Writer, steps: tree.Block, shares: bool = False, is_chain: bool = False) -> tuple[int, int]:
    """A block as a function of its own, and its arguments: every local, since a reload may come to use any."""
    names = sorted(f.scope)
    shared, dice = f.shared.intersection(names) if shares else frozenset(), f.dice
    for name in sorted(shared):
        f.emit(Op.SHARE, to=f.scope[name])

    def write(inner: Writer) -> None:
        inner.shared, inner.dice = inner.shared | shared, dice
        body(inner, steps, [Op.BEHAVE] if is_chain else [], lingers=is_chain)
        inner.emit(Op.END)

    function = f.assembler.function(f.info.title, write, parameters=names, node=f.step.node, parent=f.step)
    f.step.detached = f.program.functions[function]
    return function, f.arguments([f.scope[name] if name in shared else local(f, name) for name in names])


def action_function(f: Writer, action: tree.Action) -> int:
    def write(inner: Writer) -> None:
        inner.dice = dice_parameters(action.parameters)
        body(inner, action.body)
        inner.emit(Op.END)

    names = [parameter.name for parameter in action.parameters]
    return f.assembler.function(f"action {action.key}", write, name=action.key, parameters=names, node=action)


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
    wanted, speedup = step.count, step.speedup
    passes = f.keep("passes", lambda: f.number(0))
    total = f.keep("count", lambda: count(f, wanted), wanted) if wanted else 0
    pace = f.keep("pace", lambda: f.compute(Op.READ, Reading.PACE)) if speedup else 0
    with _loop(f, not total, passes) as done:
        if total:
            f.emit(Op.JUMP_IF, f.compute(Op.LESS, passes, total), False, jump=done)
        if speedup:
            more = f.compute(Op.MULTIPLY, passes, required(f, expression(f, speedup), done))
            factor = f.compute(Op.ADD, f.number(1), more)
            with f.at(speedup):
                f.emit(Op.CHECK, factor, Fault.NOT_POSITIVE)
            f.emit(Op.SET_PACE, f.compute(Op.MULTIPLY, pace, factor))
        _inner_block(f, "body", step.body)
    if pace:
        f.emit(Op.SET_PACE, pace)


def _every(f: Writer, step: tree.Every) -> None:
    skip = Label()
    with _loop(f, endless=True):
        began = f.keep("began", lambda: f.compute(Op.READ, Reading.CLOCK))
        _inner_block(f, "body", step.body)
        f.redo_from_here(step.period)
        f.emit(Op.WAIT, required(f, expression(f, step.period), skip, stalls=True), began)
        f.place(skip)


def _for_each(f: Writer, step: tree.ForEach) -> None:
    def all_items() -> int:
        if isinstance(step.items, tree.Range):
            return f.compute(Op.COUNT_UP, expression(f, step.items.low), expression(f, step.items.high))
        return f.compute(Op.SEARCH, expression(f, step.items), d=Search.ITEMS)

    items = f.keep("all items", all_items, step.items)
    reached, item = f.keep("items reached", lambda: f.number(0)), f.cell("item")

    def take_again() -> None:
        gone = Label()
        f.emit(
            Op.COPY,
            math_of(f, Math.MAX, f.compute(Op.SUBTRACT, reached, f.number(1)), f.number(0)),
            to=reached,
        )
        f.emit(Op.NEXT_ITEM, items, reached, to=item, jump=gone)
        f.place(gone)

    f.step.kept[step.name] = Kept(step.items, take_again)
    with f.scoped({step.name: item}), _loop(f, endless=False) as done:
        f.emit(Op.NEXT_ITEM, items, reached, to=item, jump=done)
        _inner_block(f, "body", step.body)


def _parallel(f: Writer, step: tree.Parallel, steps: tree.Block) -> None:
    branches = [("", Fork.AWAITED, partial(block, f, (each,))) for each in steps]
    with f.in_step(step):
        compound(f, branches, join=Join.ALL if step.mode == "together" else Join.FIRST, owns=True)


def _phase(f: Writer, step: tree.Phase) -> None:
    branches: list[Branch] = [("body", Fork.BACKGROUND, partial(block, f, step.body))]
    if step.until:
        branches.insert(0, ("until", Fork.AWAITED, partial(block, f, (tree.WaitUntil(step.until),))))
    compound(f, branches, join=Join.LASTING, duration=step.duration, owns=True)


def _step(f: Writer, step: tree.Step) -> None:
    match step:
        case tree.Command():
            command(f, step)
        case tree.Spawn():
            spawn(f, step, partial(_detached, is_chain=True))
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
            compound(f, [("body", Fork.AWAITED, partial(_in_turn, f, (inner,)))], duration=duration)
        case tree.WaitUntil(condition):
            wait_until(f, condition)
        case tree.Expect():
            expect(f, step)
        case SetControl(op, control, down):
            f.emit(op, point(f, control) if op == Op.STEER else expression(f, control), down)
        case tree.WaitFor(signal):
            wait_for(f, signal)
        case tree.Let(name, value):
            f.scope[name] = f.keep(name, lambda: expression(f, value), value)
        case tree.If(condition, then, otherwise):
            second, done = Label(), Label()
            f.emit(Op.JUMP_IF, expression(f, condition), False, jump=second)
            _inner_block(f, "then", then)
            if otherwise:
                f.emit(Op.JUMP, jump=done)
            f.place(second)
            _inner_block(f, "else", otherwise)
            f.place(done)
        case tree.While(condition, steps):
            with _loop(f, endless=True) as done:
                f.emit(Op.JUMP_IF, expression(f, condition), False, jump=done)
                _inner_block(f, "body", steps)
        case tree.ForEach():
            _for_each(f, step)
        case tree.Repeat():
            _repeat(f, step)
        case tree.Every():
            _every(f, step)
        case tree.Phase():
            _phase(f, step)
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
