"""Lowers kinds: their default stats, the function that sets the rest, and their trigger tables."""

from collections import Counter
from functools import partial

from ...dsl import plan as tree
from ...dsl import words
from ..machine.enums import Crowd, Layer, Role, Stat, Tag, Trigger
from ..machine.limits import NEVER
from ..machine.opcodes import Op, Reading, Search
from ..machine.schedule import POLLING
from .assembler import Assembler, Label, Writer
from .expressions import choice_number, expression, health_share, required, typed, with_defaults
from .program import key_of
from .steps import body

# What a kind looks like if its script does not say: one of these, chosen by its name.
_LOOKS = {
    "enemy": (
        ("red", "orange", "magenta", "violet", "lime", "yellow"),
        ("diamond", "hexagon", "arrow", "star", "square"),
    ),
    "bullet": (("orange", "pink", "yellow", "magenta"), ("orb",)),
    "tower": (("blue", "teal", "white"), ("hexagon", "square")),
    "player": (("cyan",), ("jet",)),
    "pickup": (("yellow", "green", "teal"), ("star", "diamond")),
}


def _blueprint(kind: tree.Kind, number: int) -> dict[str, float]:
    fields: dict[str, float] = {}
    for stat in words.STATS.values():
        match stat.default_for(kind.role):
            case tree.Number(value):
                fields[stat.name] = value
            case tree.Choice() as choice:
                fields[stat.name] = choice_number(choice)
    for family, names in zip(("color", "shape"), _LOOKS[kind.role], strict=True):
        fields[family] = choice_number(tree.Choice(family, names[key_of(family + kind.name) % len(names)]))
    return fields | {
        "kind": number,
        "role": Role[kind.role.upper()],
        "side": Layer.ENEMIES if kind.role in ("enemy", "bullet") else Layer.FRIENDS,
        "max_health": fields["health"],
        "touched_at": -NEVER,
    }


def birth_values(plan: tree.Plan, key: str) -> tuple[dict[str, tree.Expression], dict[str, tree.Expression]]:
    """The kind's stats and its vars, with those that it inherits."""
    line = plan.ancestry(key)
    return {n: v for kind in line for n, v in kind.stats}, {n: v for kind in line for n, v in kind.vars}


def _write_stats(key: str, cells: list[str], f: Writer) -> None:
    stats, vars = birth_values(f.plan, key)
    for is_var, name in f.assembler.dependencies.birth_order(stats, vars):
        value, skip = (vars if is_var else stats)[name], Label()
        with f.at(value):
            if is_var:
                f.emit(Op.UNLESS_GIVEN, b=cells.index(name) + 1, jump=skip, key=key_of(f"var {name}"))
                f.emit(Op.SET_VAR, 0, f.program.symbols.vars[name], expression(f, value))
            else:
                f.emit(Op.UNLESS_GIVEN, Stat[name.upper()], jump=skip, key=key_of(name))
                f.emit(Op.DRAFT_STAT, typed(f, value, words.STATS[name].type), Stat[name.upper()])
        f.place(skip)
    f.emit(Op.RETURN)


def _write_handler(handler: tree.Handler, cell: int, f: Writer) -> None:
    arguments, refused = with_defaults(words.TRIGGERS[handler.trigger], handler.arguments), Label()
    once = handler.trigger == "near_death"
    if once:
        is_near = f.compute(Op.AT_MOST, health_share(f, 0), expression(f, arguments["below"]))
        f.emit(Op.JUMP_IF, is_near, False, jump=refused)
    cooldown, overlap = expression(f, arguments["cooldown"]), expression(f, arguments["overlap"])
    f.emit(Op.ADMIT, cell, cooldown, overlap, once, jump=refused)
    body(f, handler.body)
    f.place(refused)
    f.emit(Op.END)


def _write_watcher(handler: tree.Handler, function: int, cell: int, f: Writer) -> None:
    """The coroutine that fires a `tick` or a `near_tower` handler."""
    arguments = with_defaults(words.TRIGGERS[handler.trigger], handler.arguments)
    again = f.place(Label())
    if handler.trigger == "tick":
        skip = Label()
        f.emit(Op.WAIT, required(f, expression(f, arguments["every"]), skip, stalls=True))
        f.emit(Op.TRIGGER, function, cell)
        f.place(skip)
        f.emit(Op.LOOP, True, jump=again)
        return
    for near in (True, False):
        look, changed = f.place(Label()), Label()
        here = f.compute(Op.AS_POINT, f.compute(Op.READ, Reading.SELF))
        towers, radius = f.assembler.constant(Tag.CROWD, Crowd.TOWERS), expression(f, arguments["radius"])
        f.emit(Op.JUMP_IF, f.compute(Op.SEARCH, towers, radius, here, Search.NEAREST), near, jump=changed)
        f.emit(Op.POLL, POLLING, jump=look)
        f.place(changed)
        if near:
            f.emit(Op.TRIGGER, function, cell)
    f.emit(Op.POLL, POLLING, jump=again)


def _write_does(steps: tree.Block, f: Writer) -> None:
    body(f, steps)
    f.emit(Op.END)


def lower_kind(assembler: Assembler, kind: tree.Kind) -> None:
    """An actor's block begins as its parent kind's does, so that a handler's code serves all descendants."""
    program, function = assembler.program, assembler.function
    number, line = program.symbols.kinds[kind.key], assembler.plan.ancestry(kind.key)
    cells: list[str] = []
    table: list[tuple[Trigger, int, int]] = []
    for ancestor in line:
        cells += [name for name, _ in ancestor.vars if name not in cells]
        seen: Counter[str] = Counter()
        for handler in ancestor.handlers:
            seen[handler.trigger] += 1
            title = f"on {handler.trigger} of {ancestor.key}"
            if seen[handler.trigger] > 1:
                title += f" ({seen[handler.trigger]})"
            cell = len(cells) + 1
            cells += [f"{title}: runner", f"{title}: firings"]
            parameters = ["other"] if handler.trigger == "hit" else []
            write = partial(_write_handler, handler, cell)
            fired = function(title, write, name=title, parameters=parameters, span=handler.span)
            if handler.trigger in ("tick", "near_tower"):
                write = partial(_write_watcher, handler, fired, cell)
                watcher = function(f"the watch for {title}", write, name=(title, "watch"), span=handler.span)
                table.append((Trigger.WATCH, watcher, 0))
            else:
                table.append((Trigger[handler.trigger.upper()], fired, cell))
    for ancestor in [ancestor for ancestor in line if ancestor.does][-1:]:
        title = f"does of {ancestor.key}"
        table.append(
            (
                Trigger.DOES,
                function(title, partial(_write_does, ancestor.does), name=title, span=ancestor.span),
                0,
            )
        )

    first = len(program.handlers.rows)
    for trigger, fired, cell in table:
        program.handlers.add(trigger=trigger, function=fired, cell=cell)
    program.blocks[number] = cells
    program.blueprints.rows[number] = _blueprint(kind, number)
    program.kinds.rows[number] = {
        "function": function(
            f"the stats of {kind.key}", partial(_write_stats, kind.key, cells), is_func=True, span=kind.span
        ),
        "parent": program.symbols.kinds[kind.parent] if kind.parent else 0,
        "triggers": sum({1 << trigger for trigger, _, _ in table}),
        "first_handler": first,
        "end_handler": first + len(table),
        "block_size": len(cells),
        "plain": kind.role == "bullet" and not table and not cells,
    }
