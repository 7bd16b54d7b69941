"""Finds values that are defined by way of themselves."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping

from ..diagnostics import Diagnostic
from ..plan import (
    Choice,
    Expression,
    Flag,
    Func,
    FuncCall,
    Kind,
    KindVar,
    Member,
    Number,
    Plan,
    Variable,
    walk,
)
from ..resolve.context import Facts
from ..source import Span

# What a name's value reads: each name, and the place where it does.
Reads = Callable[[str], Iterable[tuple[str, Span]]]

# How many consts, params, vars and funcs may each need the next. Later passes recurse along such a chain.
MAX_CHAIN = 50
_LITERALS = (Number, Choice, Flag)


def check_cycles(plan: Plan, facts: Mapping[str, Facts]) -> Iterator[Diagnostic]:
    def reads(key: str) -> list[tuple[str, Span]]:
        is_value = isinstance(plan.declarations.get(key), Variable | Func)
        return [(reference.key, reference.span) for reference in facts[key].references if is_value]

    variables = [key for key, declaration in plan.declarations.items() if isinstance(declaration, Variable)]
    for key, length in _acyclic(variables, reads).items():
        if length == MAX_CHAIN + 1 and key in plan.declarations:
            message = f"at most {MAX_CHAIN} values may each be defined by way of the next"
            yield Diagnostic(
                "too-deep", message, plan.declarations[key].span, "give one of them a plain value"
            )
    yield from _cycles(variables, reads, "give one of them a value that does not need the others")
    own_reads = {
        kind.key: {name: _own_reads(plan, value) for name, value in (*kind.stats, *kind.vars)}
        for kind in plan.declarations.values()
        if isinstance(kind, Kind)
    }
    for key in own_reads:
        settings = {name: read for kind in plan.ancestry(key) for name, read in own_reads[kind.key].items()}
        yield from _stat_cycles(settings)


def _stat_cycles(settings: Mapping[str, list[tuple[str, Span]]]) -> Iterator[Diagnostic]:
    """`settings` has what each of a kind's stats and vars reads, with those that it inherits."""
    reads = {name: found for name, found in settings.items() if found}
    if not reads:
        return iter(())
    if "max_health" not in settings:  # it is then the health at birth
        reads = {
            name: [("health" if read == "max_health" else read, span) for read, span in found]
            for name, found in reads.items()
        }
    hint = "a kind's line replaces its parent's; to build on a value, keep it in a `const`"
    return _cycles(sorted(reads), lambda name: reads.get(name, ()), hint)


def _own_reads(plan: Plan, value: Expression) -> list[tuple[str, Span]]:
    """The running actor's stats and vars that the value reads, itself or through funcs."""
    if isinstance(value, _LITERALS):
        return []
    found: list[tuple[str, Span]] = []
    called: set[str] = set()
    pending: list[tuple[object, Span | None]] = [(value, None)]
    for tree, call in pending:  # grows as calls are found
        for node in walk(tree):
            if isinstance(node, (Member, KindVar)) and node.subject is None:
                found.append((node.name, call or node.span))
            elif isinstance(node, FuncCall) and node.key not in called:
                called.add(node.key)
                pending.append((plan.declarations[node.key], call or node.span))
    return found


def _cycles(names: list[str], reads: Reads, hint: str) -> Iterator[Diagnostic]:
    """One message for each cycle through any of the names."""
    settled = set(_acyclic(names, reads))
    for name in names:
        if name not in settled and (path := _way_back(name, reads, settled)):
            settled.update(step for step, _ in path)
            related = tuple((span, f"which needs `{step}`") for step, span in path[1:4])
            yield Diagnostic("cycle", f"`{name}` is defined by way of itself", path[0][1], hint, related)


def _acyclic(names: list[str], reads: Reads) -> dict[str, int]:
    """Those from which no cycle can be reached, and the length of the longest chain from each."""
    unsettled: dict[str, set[str]] = {}
    readers: dict[str, list[str]] = {}
    pending = list(names)
    for name in pending:
        if name not in unsettled:
            unsettled[name] = {read for read, _ in reads(name)}
            pending.extend(unsettled[name])
            for read in unsettled[name]:
                readers.setdefault(read, []).append(name)
    settled = [name for name, waiting_for in unsettled.items() if not waiting_for]
    lengths = dict.fromkeys(settled, 1)
    for name in settled:  # grows, shortest chains first
        for reader in readers.get(name, ()):
            unsettled[reader].remove(name)
            if not unsettled[reader]:
                settled.append(reader)
                lengths[reader] = lengths[name] + 1
    return lengths


def _way_back(start: str, reads: Reads, ignored: set[str]) -> list[tuple[str, Span]]:
    paths: deque[tuple[str, list[tuple[str, Span]]]] = deque([(start, [])])
    seen: set[str] = set()
    while paths:
        name, path = paths.popleft()
        for read, span in reads(name):
            if read == start:
                return [*path, (read, span)]
            if read not in seen and read not in ignored:
                seen.add(read)
                paths.append((read, [*path, (read, span)]))
    return []
