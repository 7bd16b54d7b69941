"""Writes the code that a coroutine runs once, to take up its place in the new program.

It works out again the locals, counts and arguments that the edit has changed, and then does its step again
with its progress kept, goes on with the next step, or just rests as before. An untouched one needs none.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from ...dsl import plan as tree
from ..lowering import Program
from ..lowering.assembler import JUMP_FIELD, Writer
from ..lowering.dependencies import is_dice
from ..lowering.expressions import call_arguments, expression
from ..lowering.sites import FunctionInfo, Label, Linger, Site, Strand
from ..lowering.steps import fork
from ..machine.enums import Rest
from ..machine.opcodes import Fork, Op
from .changes import Changes
from .matching import Matching
from .places import Place, Route, route_from

Refresh = tuple[Site | None, Callable[[], object]]  # the step in whose scope to write, and what


@dataclass
class Resumption:
    """For all the coroutines that rest at one instruction."""

    route: Route
    site: int  # the new instruction that it rests at, if it needs no code
    pc: int
    runs: bool = False  # whether `pc` is code that it has to run now
    is_edited: bool = False  # whether its own step has changed
    openers: list[int] = field(default_factory=list)  # the code for each of `route.wraps`


def resume_pc(program: Program, site: int) -> int:
    """Where a coroutine that rests at this instruction goes on."""
    op, jump = program.code[site][0], program.code[site][JUMP_FIELD]
    return jump if op in (Op.POLL, Op.LOOP, Op.FORK) else site if op in (Op.LAST, Op.EXPIRE) else site + 1


def own_instructions(program: Program, site: Site, op: int) -> list[int]:
    return [
        pc for pc in range(site.start, site.end) if program.sites[pc] is site and program.code[pc][0] == op
    ]


def counterpart(matching: Matching, pc: int, new: Site) -> int | None:
    """The instruction of the new step that does what this one did in the old."""
    old, op = matching.old.sites[pc], matching.old.code[pc][0]
    assert old is not None
    pairs = zip(
        own_instructions(matching.old, old, op), own_instructions(matching.new, new, op), strict=False
    )
    return dict(pairs).get(pc)


class Resumptions:
    def __init__(self, matching: Matching, changes: Changes, rests: list[int]) -> None:
        """`rests` are the instructions that coroutines rest at, outermost coroutines first."""
        self._matching, self._changes = matching, changes
        self._changed_parameters: defaultdict[FunctionInfo, set[str]] = defaultdict(set)
        sites = {pc: self._old_site(pc) for pc in rests}
        routes = {pc: route_from(matching, site) for pc, site in sites.items()}
        calls = [
            (sites[pc], route)
            for pc, route in routes.items()
            if route and isinstance(sites[pc].node, tree.ActionCall)
        ]
        while self._pass_changes_down(calls):
            pass
        self.by_rest = {pc: self._write(pc, route) if route else None for pc, route in routes.items()}

    def _old_site(self, pc: int) -> Site:
        site = self._matching.old.sites[pc]
        assert site is not None
        return site

    def _pass_changes_down(self, calls: list[tuple[Site, Route]]) -> bool:
        """Notes which parameters of running actions get new values. True if it found any more."""
        found = False
        for old, route in calls:
            if route.step:
                callee, names = self._changed_arguments(old, route.step, self._survey(old, route)[1])
                found |= not names <= self._changed_parameters[callee]
                self._changed_parameters[callee] |= names
        return found

    def _changed_arguments(self, old: Site, new: Site, changed: set[str]) -> tuple[FunctionInfo, set[str]]:
        def passed(program: Program, call: tree.Step) -> tuple[FunctionInfo, dict[str, object]]:
            assert isinstance(call, tree.ActionCall)
            callee = program.functions[program.named[call.key]]
            assert isinstance(callee.node, tree.Action)
            given = dict(call.arguments)
            return callee, {p.name: (p.dice, given.get(p.name, p.default)) for p in callee.node.parameters}

        (_, before), (callee, after) = (
            passed(self._matching.old, old.node),
            passed(self._matching.new, new.node),
        )
        names: set[str] = set()
        for name, value in after.items():
            if self._changes.differ(before.get(name), value, changed | names):
                names.add(name)
        return callee, names

    def _survey(self, old: Site, route: Route) -> tuple[list[list[Refresh]], set[str]]:
        """What each coroutine down to this one must work out again, and the names of the locals among that."""
        function = route.place.strand.function
        entered = {site for region in Place(old.strand, old.position).regions() for site in region} | {old}
        if route.step is None:
            entered.update(old.strand.function.outline.walk() if isinstance(old.node, Linger) else old.walk())
        changed = set(self._changed_parameters[function])
        regions = route.place.regions()
        regions[-1] += [route.step] if route.step else []
        refreshes: list[list[Refresh]] = [[] for _ in regions]
        refreshes[0] += self._refresh_function(old.strand.function, function, changed)
        for region, sites in zip(refreshes, regions, strict=True):
            for site in sites:
                is_behind = not site.strands and site is not route.step
                if is_behind and not isinstance(site.node, tree.Let):
                    continue
                source = self._matching.source(site)
                before = source.kept if source and source in entered else {}
                for name, kept in site.kept.items():
                    is_variable = is_behind and name in function.writer.assigned
                    if name not in before or (
                        not is_variable and self._changes.differ(before[name].source, kept.source, changed)
                    ):
                        region.append((site, kept.fill))
                        changed.add(name)
        return refreshes, changed

    def _refresh_function(self, old: FunctionInfo, new: FunctionInfo, changed: set[str]) -> Iterator[Refresh]:
        """New groups, and the copies that a block has of `let`s outside it, where they follow from consts alone."""
        f, had = new.writer, {name for owner, name in old.cells if owner is None}
        for name, cell in f.first_scope.maps[-1].items():
            if name not in had and name.startswith("as "):
                yield None, partial(f.emit, Op.MAKE_GROUP, to=cell)
        before = {let.name: let.value for let in _lets_outside(old)}
        for let in _lets_outside(new):
            is_copy = let.name in new.parameters and let.name not in f.shared and self._is_fixed(f, let.value)
            if is_copy and self._changes.differ(before.get(let.name), let.value, changed):
                changed.add(let.name)
                yield None, lambda let=let: f.emit(Op.COPY, expression(f, let.value), to=f.scope[let.name])

    def _is_fixed(self, f: Writer, value: tree.Expression) -> bool:
        dependencies = f.assembler.dependencies
        for node in dependencies.through_funcs(value):
            declaration = f.plan.declarations[node.key] if isinstance(node, tree.Global) else None
            varies = isinstance(declaration, tree.Variable) and (
                declaration.form == "var" or declaration.key in dependencies.dice
            )
            if (
                varies
                or is_dice(node)
                or isinstance(node, tree.Builtin | tree.Member | tree.KindVar | tree.Group)
            ):
                return False
        return True

    def _write(self, rest: int, route: Route) -> Resumption:
        old, step, program = self._old_site(rest), route.step, self._matching.new
        f, op = route.place.strand.function.writer, self._matching.old.code[rest][0]
        refreshes, changed = self._survey(old, route)
        result = Resumption(route, 0, 0, runs=True)
        for strand, region in zip(route.wraps, refreshes[-1 - len(route.wraps) :], strict=False):
            assert strand.owner is not None
            result.openers.append(len(program.code))
            _refresh(f, region)
            _reopen(
                f,
                strand.owner,
                [
                    each
                    for each in strand.owner.strands
                    if each is not strand and not self._has_run(each, old)
                ],
            )

        result.pc = len(program.code)
        if step is None:
            for each in (Op.REDO, Op.ARRIVE, Op.CLOSE):
                f.emit(each)
            _refresh(f, refreshes[-1])
            f.emit(Op.JUMP, jump=Label(route.place.pc))
            return result

        _refresh(f, refreshes[-1])
        same = counterpart(self._matching, rest, step)
        result.is_edited = self._changes.differ(old.timing, step.timing, changed)
        if op == Op.CALL:
            result.is_edited = self._pass_arguments(f, old, step, changed)
        with _within(f, step):
            if step.compound and op != Op.AWAIT_CLEAR and self._reopen_if_edited(f, old, step, result):
                return result
            if same is None or (result.is_edited and step.redo and op not in (Op.LOOP, Op.POLL)):
                f.emit(Op.REDO, self._dice_in(old.timing))
                f.emit(Op.JUMP, jump=step.compound.closing if step.compound else step.redo or Label(step.end))
            elif len(program.code) == result.pc and not route.wraps and not route.climbs:
                return Resumption(route, same, resume_pc(program, same))
            elif step.compound:
                f.emit(Op.JUMP, jump=Label(same))
            else:
                joins = op in (Op.CALL, Op.RUN)
                f.emit(Op.CARRY_ON, same, resume_pc(program, same), Rest.JOINING if joins else Rest.WAITING)
        return result

    def _has_run(self, branch: Strand, old: Site) -> bool:
        """Whether a branch of a new compound step has only steps that came before the old one."""
        sources = [self._matching.source(site) for site in branch.sites]
        return branch.fork == Fork.AWAITED and all(source and source.end <= old.start for source in sources)

    def _reopen_if_edited(self, f: Writer, old: Site, step: Site, result: Resumption) -> bool:
        homes = [self._matching.strand(strand) for strand in old.strands]
        added = [strand for strand in step.strands if strand not in homes]
        result.is_edited |= bool(added) or None in homes
        if result.is_edited:
            _reopen(f, step, added, self._dice_in(old.timing))
        return result.is_edited

    def _pass_arguments(self, f: Writer, old: Site, step: Site, changed: set[str]) -> bool:
        callee, names = self._changed_arguments(old, step, changed)
        assert isinstance(callee.node, tree.Action) and isinstance(step.node, tree.ActionCall)
        if names:
            with _within(f, step):
                operands = call_arguments(f, callee.node.parameters, step.node.arguments)
                for cell, (name, operand) in enumerate(zip(callee.parameters, operands, strict=True), 1):
                    if name in names:
                        f.emit(Op.PASS, operand, cell)
        return bool(names)

    def _dice_in(self, code: object) -> int:
        """How many draws it made, so that a range keeps its place when it is rolled again."""
        dependencies = self._matching.old.assembler.dependencies
        return sum(
            is_dice(node) or (isinstance(node, tree.Global) and node.key in dependencies.dice)
            for node in dependencies.through_funcs(code)
        )


def _lets_outside(function: FunctionInfo) -> list[tree.Let]:
    """Those before the step whose block it is, which nothing assigns to."""
    site = function.parent
    if site is None:
        return []
    outer = site.strand.function
    steps = [each.node for region in Place(site.strand, site.position).regions() for each in region]
    return _lets_outside(outer) + [
        s for s in steps if isinstance(s, tree.Let) and s.name not in outer.writer.assigned
    ]


@contextmanager
def _within(f: Writer, site: Site | None) -> Iterator[None]:
    f.site, f.scope = site, site.scope if site else f.first_scope
    f.free_temporaries()
    with f.at(site.node if site else tree.Node()):
        yield


def _refresh(f: Writer, refreshes: list[Refresh]) -> None:
    for site, write in refreshes:
        with _within(f, site):
            write()


def _reopen(f: Writer, site: Site, added: list[Strand], dice: int = 0) -> None:
    step = site.compound
    assert step is not None
    with _within(f, site):
        f.emit(Op.REDO, dice)
        awaited = sum(strand.fork == Fork.AWAITED for strand in added)
        f.emit(Op.REOPEN, awaited, expression(f, step.duration) if step.duration else 0, step.owns, step.join)
        fork(f, added)
        f.emit(Op.JUMP, jump=step.joining)
