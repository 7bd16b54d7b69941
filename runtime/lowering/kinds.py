"""Lowers kinds: their default stats, the function that sets the rest, and their trigger tables."""

from collections import Counter
from functools import cache, partial

from ...dsl import plan as tree
from ...dsl import words
from ...dsl.plan_text import expression_text
from ..machine.enums import Crowd, Layer, Role, Stat, Tag, Trigger
from ..machine.limits import NEVER
from ..machine.opcodes import Op, Reading, Search
from ..machine.schedule import POLLING
from .assembler import Assembler, Writer
from .expressions import button, choice_number, expression, required, typed, with_defaults
from .program import KindInfo, Program, key_of
from .sites import FunctionInfo, Label, Watch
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
    "prop": (("gray",), ("square",)),
    "pickup": (("yellow", "green", "teal"), ("star", "diamond")),
}


# The local that each trigger gives its handler.
_GIVES = {"hit": ("other",), "release": ("held_for",), "signal": ("value",)} | dict.fromkeys(
    ("damage", "first_damage", "near_death"), ("amount",)
)


def trigger_text(handler: tree.Handler) -> str:
    """As it is written after `on`."""
    arguments = dict(handler.arguments)
    if isinstance(signal := arguments.get("signal"), tree.Signal):
        return signal.name
    return (
        f"{handler.trigger} {expression_text(arguments['button'])}"
        if "button" in arguments
        else handler.trigger
    )


def _topic(program: Program, handler: tree.Handler) -> int:
    arguments = dict(handler.arguments)
    if isinstance(signal := arguments.get("signal"), tree.Signal):
        return program.symbols.signals[signal.name]
    return button(program, arguments["button"]) if "button" in arguments else 0


@cache
def _defaults(role: str) -> dict[str, float]:
    fields: dict[str, float] = {}
    for stat in words.STATS.values():
        match stat.default_for(role):
            case tree.Number(value) | tree.Flag(value):
                fields[stat.name] = value
            case tree.Choice() as choice:
                fields[stat.name] = choice_number(choice)
    return fields


def _blueprint(kind: tree.Kind, number: int) -> dict[str, float]:
    fields = dict(_defaults(kind.role))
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
    return {n: v for kind in line for n, v in kind.stats if n != "about"}, {
        n: v for kind in line for n, v in kind.vars
    }


def write_var(f: Writer, kind: int, name: str, value: tree.Expression) -> None:
    """Gives the running actor's var its first value, unless it has one."""
    skip, cell = Label(), f.program.kind_info[kind].cells.index((None, name)) + 1
    f.emit(Op.UNLESS_GIVEN, b=cell, jump=skip, key=key_of(f"var {name}"))
    f.emit(Op.SET_VAR, 0, f.program.symbols.vars[name], expression(f, value))
    f.place(skip)


def stat_value(f: Writer, name: str, value: tree.Expression, skip: Label) -> int:
    """Unless the running actor's spawn set it. An actor rolls the same dice for a stat each time."""
    f.emit(Op.UNLESS_GIVEN, Stat[name.upper()], jump=skip, key=key_of(name))
    return typed(f, value, words.STATS[name].type)


def _write_stats(key: str, f: Writer) -> None:
    stats, vars = birth_values(f.plan, key)
    for is_var, name in f.assembler.dependencies.birth_order(stats, vars):
        value, skip = (vars if is_var else stats)[name], Label()
        with f.at(value):
            if is_var:
                write_var(f, f.program.symbols.kinds[key], name, value)
            else:
                f.emit(Op.DRAFT_STAT, stat_value(f, name, value, skip), Stat[name.upper()])
        f.place(skip)
    f.emit(Op.RETURN)


def _write_handler(handler: tree.Handler, cell: int, f: Writer) -> None:
    arguments, refused = with_defaults(words.TRIGGERS[handler.trigger], handler.arguments), Label()
    once = handler.trigger == "near_death"
    if once:
        is_near = f.compute(
            Op.AT_MOST, f.compute(Op.READ, Reading.HIT_SHARE), expression(f, arguments["below"])
        )
        f.emit(Op.JUMP_IF, is_near, False, jump=refused)
    cooldown, overlap = expression(f, arguments["cooldown"]), expression(f, arguments["overlap"])
    f.emit(Op.ADMIT, cell, cooldown, overlap, once, jump=refused)
    body(f, handler.body)
    f.place(refused)
    f.emit(Op.END)


def _write_watcher(handler: tree.Handler, function: int, cell: int, f: Writer) -> None:
    with f.in_step(Watch()):
        _watch(f, handler, function, cell)


def _watch(f: Writer, handler: tree.Handler, function: int, cell: int) -> None:
    """The coroutine that fires a `tick` or a `near_tower` handler."""
    arguments = with_defaults(words.TRIGGERS[handler.trigger], handler.arguments)
    again = f.place(Label())
    if handler.trigger == "tick":
        skip = Label()
        f.redo_from_here(arguments["every"])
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
    body(f, steps, lingers=True)
    f.emit(Op.END)


def lower_kind(assembler: Assembler, kind: tree.Kind) -> None:
    """An actor's block begins as its parent kind's does, so that a handler's code serves all descendants."""
    program, function = assembler.program, assembler.function
    number, line = program.symbols.kinds[kind.key], assembler.plan.ancestry(kind.key)
    cells: list[tuple[FunctionInfo | None, str]] = []
    table: list[tuple[Trigger, int, int, int]] = []
    for ancestor in line:
        cells += [(None, name) for name, _ in ancestor.vars if (None, name) not in cells]
        seen: Counter[str] = Counter()
        for handler in ancestor.handlers:
            trigger, cell, spelling = handler.trigger, len(cells) + 1, trigger_text(handler)
            name = ("on", ancestor.key, spelling, seen[spelling])
            title = f"on {spelling} of {ancestor.key}" + (
                f" ({seen[spelling] + 1})" if seen[spelling] else ""
            )
            seen[spelling] += 1
            write, parameters = partial(_write_handler, handler, cell), _GIVES.get(trigger, ())
            fired = function(title, write, name=name, parameters=parameters, node=handler)
            cells += [(program.functions[fired], "runner"), (program.functions[fired], "firings")]
            if trigger in ("tick", "near_tower"):
                write = partial(_write_watcher, handler, fired, cell)
                watcher = function(f"the watch for {title}", write, name=("watch", *name[1:]), node=handler)
                table.append((Trigger.WATCH, watcher, 0, 0))
            else:
                table.append((Trigger[trigger.upper()], fired, cell, _topic(program, handler)))
    does = 0
    for ancestor in [ancestor for ancestor in line if ancestor.does][-1:]:
        write = partial(_write_does, ancestor.does)
        does = function(f"does of {ancestor.key}", write, name=("does", ancestor.key), node=ancestor)
        table.append((Trigger.DOES, does, 0, 0))

    first = len(program.handlers.rows)
    for trigger, fired, cell, topic in table:
        program.handlers.add(trigger=trigger, function=fired, cell=cell, topic=topic)
    functions = {fired for _, fired, *_ in table} | {handler.number for handler, _ in cells if handler}
    watchers = [fired for trigger, fired, *_ in table if trigger == Trigger.WATCH]
    program.kind_info[number] = KindInfo(cells, functions, watchers, does)
    program.largest_block = max(program.largest_block, len(cells))
    program.blueprints.rows[number] = _blueprint(kind, number)
    program.kinds.rows[number] = {
        "function": function(
            f"the stats of {kind.key}", partial(_write_stats, kind.key), is_func=True, node=kind
        ),
        "parent": program.symbols.kinds[kind.parent] if kind.parent else 0,
        "triggers": sum({1 << trigger for trigger, *_ in table}),
        "first_handler": first,
        "end_handler": first + len(table),
        "block_size": len(cells),
        "plain": kind.role == "bullet" and not table and not cells,
    }
