"""Explains a run-time error: what, where, when, to whom, and how the script got there."""

from itertools import groupby

from ..dsl.diagnostics import Diagnostic
from ..dsl.plan import Expect
from ..dsl.source import NOWHERE, Span
from .lowering import Program
from .lowering.expectations import compared_sides
from .machine.enums import Fault, Rest
from .machine.limits import MAX_OPTIONS, MAX_VALUES, SECOND
from .machine.records import DRAFT
from .machine.world import World
from .trace import number_text, plain_name, value_text

_LONGEST_CHAIN = 8

# The message and the next step; {n} is the fault's number.
_WORDING = {
    Fault.RUNAWAY: (
        "this loop went round {n} times and no time passed",
        "add a step that takes time, such as `wait 1f`",
    ),
    Fault.TOO_MANY_STEPS: (
        "the script took more than {n} steps in one tick",
        "spread the work out with `wait` or `every`",
    ),
    Fault.TOO_DEEP: (
        "this is nested more than {n} deep: it seems to cause itself without end",
        "stop it with an `if`, or use `repeat:` to go on for ever",
    ),
    Fault.TOO_MANY_ACTORS: (
        "there can be at most {n} actors at once",
        "make fewer, or give them a `lifespan`",
    ),
    Fault.TOO_MANY_BULLETS: (
        "there can be at most {n} plain bullets at once",
        "fire fewer, or give them a `lifespan`",
    ),
    Fault.TOO_MANY_COROUTINES: (
        "at most {n} coroutines can run at once",
        "let what you `start` or `tell` come to an end",
    ),
    Fault.TOO_MANY_PLAYERS: (
        "there can be at most {n} players at once",
        "make this a `tower` if it is an ally",
    ),
    Fault.TOO_MANY_VALUES: (
        f"the script holds more than {MAX_VALUES:,} values",
        "keep fewer lists and texts",
    ),
    Fault.TOO_CROWDED: (
        "what is made here lies in a pile with more than {n} close pairs",
        "make fewer, or spread them out",
    ),
    Fault.DIVISION_BY_ZERO: ("division by zero", "check the divisor first, or write `max(divisor, 1)`"),
    Fault.NOT_A_NUMBER: (
        "this has no answer that is a number",
        "look for the root of a negative number, `inf - inf` or `0 * inf`",
    ),
    Fault.TOO_LARGE: (
        "a value here is too large: the most is {n}, either way",
        "use a smaller number, and not `inf`",
    ),
    Fault.NO_SUCH_ITEM: ("this list has no item {n}", "items count from 0 to `len(list) - 1`"),
    Fault.NO_SUCH_VAR: ("`{kind}` has no var of this name", "declare it in `{kind}` with `var`"),
    Fault.NO_HEALTH: ("an actor needs some health, but this gives it {n}", "give it more than 0"),
    Fault.NEGATIVE: ("this cannot be negative, but it is {n}", "keep it at 0 or more with `max(0, ...)`"),
    Fault.NOT_POSITIVE: (
        "a radius, period, size or pace must be more than 0, but here it is {n}",
        "keep it above 0",
    ),
    Fault.BAD_CHOICE: (
        f"a choice has from 1 to {MAX_OPTIONS} options, but this has {{n}}",
        "check its list first",
    ),
    Fault.EXPECTATION_FAILED: ("this was expected, but is not so", ""),
    Fault.EMPTY_POOL: ("every weight in this pool is 0", "give at least one option a weight above 0"),
    Fault.EMPTY_RANGE: ("this range has no whole number in it", "widen it, as in `2..3`"),
}


def fault_span(w: World, program: Program) -> Span:
    state = w.state
    return program.spans[w.coroutines[state.running].pc - 1 if state.running else state.fault_origin]


def fault_code(w: World) -> str:
    return Fault(w.state.fault).name.lower().replace("_", "-")


def stopped_for_good(w: World, program: Program) -> int | None:
    """The id of the actor that the fault is in, or 0 for none. None if it is in a handler, which fires again."""
    if not w.state.running:
        return None
    co = w.coroutines[w.state.running]
    while co.parent:
        co = w.coroutines[co.parent]
    name, slot = program.owners[co.site].name, w.state.spawner_actor if co.actor == DRAFT else co.actor
    return None if isinstance(name, tuple) and name[0] == "on" else w.actors[slot].id


def _chain(w: World, program: Program, row: int) -> str:
    """The routines, handlers and actions that the coroutine is in, outermost first."""
    titles = []
    while row:
        co = w.coroutines[row]
        titles.append(program.owners[co.pc - 1 if co.rest == Rest.RUNNING else co.site].label)
        row = w.coroutines[row].parent
    chain = [title for title, _ in groupby(reversed(titles))]
    if len(chain) > _LONGEST_CHAIN:
        chain[_LONGEST_CHAIN // 2 : -_LONGEST_CHAIN // 2] = ["..."]
    return " > ".join(chain)


def describe_fault(w: World, program: Program) -> Diagnostic:
    state, kinds = w.state, program.symbols.kinds
    fault, number, slot = Fault(state.fault), state.fault_number, w.coroutines[state.running].actor
    kind = plain_name(kinds.name(int(number))) if fault == Fault.NO_SUCH_VAR else ""
    shown = f"{number:,.0f}" if number.is_integer() and abs(number) < 1e16 else number_text(number)
    message, hint = (text.format(n=shown, kind=kind) for text in _WORDING[fault])
    within = f", in {_chain(w, program, state.running)}" if state.running else ""
    notes = [f"at {number_text(round(state.now / SECOND, 3))}s{within}"]
    site = program.sites[w.coroutines[state.running].pc - 1]
    if fault == Fault.EXPECTATION_FAILED and site and isinstance(site.node, Expect):
        sides = program.expected[: len(compared_sides(site.node.condition))]
        values = [value_text(w, program, *w.statics.array[operand].item()) for operand in sides]
        hint = "the left is {}, and the right is {}".format(*values) if values else "it is false"
        if values and values[0] == values[1] and getattr(site.node.condition, "operator", "") == "==":
            hint += "; fractions are rarely exact, so try `near`"
    if slot:
        actor = w.actors[slot]
        origin = program.spans[actor.origin]
        who = f"{plain_name(kinds.name(actor.kind))} {actor.id}"
        born = "being spawned" if slot == DRAFT else "spawned"
        notes.append(f"the actor is {who}" + (f", {born} at {origin}" if origin is not NOWHERE else ""))
    return Diagnostic(fault_code(w), message, fault_span(w, program), hint, notes=tuple(notes))
