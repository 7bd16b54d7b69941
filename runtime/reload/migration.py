"""One reload, from start to end. It happens between two ticks."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ...dsl import plan as tree
from ...dsl.diagnostics import ScriptError
from ...dsl.garbage import no_collection
from ..engine import Engine
from ..faults import describe_fault
from ..housekeeping import load_program, push_jobs
from ..lowering import Program, lower
from ..lowering.assembler import Writer
from ..lowering.sites import FunctionInfo, Linger, Whole
from ..machine.board import block_tile, tile_at
from ..machine.enums import Duty, Life, Outcome, Reason, Rest, Tag, Work
from ..machine.limits import NEVER
from ..machine.maths import duration
from ..machine.opcodes import Op, Search
from ..trace import plain_name
from .changes import Changes
from .layouts import keep_vars, relayout
from .matching import Matching
from .rehoming import group_by, push_runs, push_stops, rehome
from .renames import with_kinds_renamed
from .report import ReloadReport
from .resumption import Resumption, Resumptions, counterpart, own_instructions, resume_pc
from .stats import restat_function, restate_function


class Prepared(NamedTuple):
    """A new program, for one reload of a world that runs `earlier`."""

    earlier: Program
    program: Program


def prepare(earlier: Program, plan: tree.Plan) -> Prepared:
    """Raises ScriptError if the plan's constants cannot be worked out. It touches no game."""
    program = lower(plan, with_kinds_renamed(earlier, plan))
    trial = Engine(program, seed=0, room=1)

    def refuse() -> None:
        raise ScriptError([describe_fault(trial.world, program)])

    trial.on_fault = refuse
    trial.launch(program.set_constants)
    trial.finish_tick()
    return Prepared(earlier, program)


@no_collection()
def migrate(engine: Engine, program: Program, entry: str | None) -> ReloadReport:
    return _Migration(engine, program, entry).run()


class _Migration:
    def __init__(self, engine: Engine, new: Program, entry: str | None) -> None:
        self.engine, self.w, self.old, self.new = engine, engine.world, engine.program, new
        self.matching = Matching(self.old, new, entry)
        self.changes = Changes(self.old.plan, new.plan)
        self.kinds = self._match_kinds()
        self.restats: dict[int, int] = {}  # by old kind: the function that updates its actors, or 0
        self.was: dict[int, int] = {}  # the old kind, by slot, of those that have a new one
        self.chainless: list[int] = []
        self.counts = {verb: Counter[str]() for verb in ("adjusted", "restarted", "stopped")}

        rows = self.w.coroutines.rows
        in_use = np.flatnonzero(rows["rest"] != Rest.FREE)
        self.parked = in_use[rows["rest"][in_use] == Rest.PARKED]
        others = in_use[rows["rest"][in_use] != Rest.PARKED]
        self.resting = group_by(rows["site"][others], others)

    def _match_kinds(self) -> dict[int, int]:
        """A player whose kind no longer starts the game becomes the one that does."""
        old, new = self.old, self.new
        kinds = {number: number for number in old.kind_info if number in new.kind_info}
        gone = [key for key in old.plan.players if key not in new.plan.players]
        come = [key for key in new.plan.players if key not in old.plan.players]
        return kinds | {old.symbols.kinds[a]: new.symbols.kinds[b] for a, b in zip(gone, come, strict=False)}

    def run(self) -> ReloadReport:
        w, old, new, engine = self.w, self.old, self.new, self.engine
        plans = Resumptions(self.matching, self.changes, list(self.resting)).by_rest
        self.restats = {
            before: restat_function(
                old, new, self.changes, old.symbols.kinds.name(before), new.symbols.kinds.name(after)
            )
            for before, after in self.kinds.items()
        }
        restate, unpack = restate_function(new), new.assembler.function("the reload", self._write_unpacking)
        new.assembler.finish()

        old_statics = w.statics.array
        engine.program = new
        load_program(w, new, new.tables())
        kept_vars = keep_vars(w, self.matching, old_statics)
        self._move_actors()
        relayout(w, self.matching, {old.owners[rest] for rest in self.resting}, self.kinds)
        engine.launch(new.set_constants, new.set_vars, unpack)
        engine.finish_tick()

        # The rest is one stack of jobs, so that no timer fires halfway. The last pushed are done first.
        self._move_cleanups()
        to_run, to_stop = rehome(w, self.matching, self.resting, plans, self._alien_coroutines())
        self._review(plans)
        actors = np.flatnonzero(w.actors.rows["life"] >= Life.DYING)
        by_kind = group_by(
            np.array(
                [
                    self.was.get(slot, kind)
                    for slot, kind in zip(
                        actors.tolist(), w.actors.array["kind"][actors].tolist(), strict=True
                    )
                ],
                int,
            ),
            actors,
        )
        self._start_new_behaviour(by_kind)
        retimed, affected = self._move_statuses(old_statics)
        push_runs(w, np.union1d(to_run, retimed))
        self._launch_for(affected, restate)
        vanished = 0
        for kind, slots in by_kind.items():
            if kind not in self.kinds:
                push_jobs(w, Work.DEPART, slots, w.actors.array["id"][slots], detail=Reason.SCRIPT)
                vanished += len(slots)
            elif self.restats[kind]:
                self._launch_for(slots, self.restats[kind])
        push_stops(w, to_stop)
        kept = int(w.population.array["value"].sum()) - vanished
        engine.finish_tick()
        if w.state.entry and w.state.outcome == Outcome.VICTORY:
            w.state.outcome = Outcome.NONE
            engine.finish_tick()  # a choice may have been waiting
        return self._report(kept, len(kept_vars), vanished)

    def _write_unpacking(self, f: Writer) -> None:
        """A search makes full actors of plain bullets, and only those can take an edit."""
        for kind in self.old.kind_info:
            was_plain = self.old.kinds.rows[kind]["plain"]
            if was_plain and (
                kind not in self.kinds or self.restats[kind] or not self.new.kinds.rows[kind]["plain"]
            ):
                f.compute(Op.SEARCH, f.assembler.constant(Tag.KIND, kind), d=Search.MEMBERS)
        f.emit(Op.END)

    def _move_actors(self) -> None:
        w, actors = self.w, self.w.actors.rows
        before = actors["kind"].copy()
        for old_kind, kind in self.kinds.items():
            if old_kind != kind:
                slots = np.flatnonzero(before == old_kind)
                actors["kind"][slots] = kind
                self.was |= dict.fromkeys(slots.tolist(), old_kind)
        kinds = np.concatenate([actors["kind"][actors["life"] >= Life.DYING], w.bullets.rows["kind"]])
        for kind, count in enumerate(np.bincount(kinds).tolist()):
            while kind and count:
                w.kinds[kind].alive += count
                kind = w.kinds[kind].parent
        for slot in np.flatnonzero((actors["life"] >= Life.DYING) & (actors["blocks"] != 0)).tolist():
            w.actors[slot].tile = tile_at(w, w.bodies[slot].x, w.bodies[slot].y)
            block_tile(w, w.actors[slot].tile, 1)
        for rows in (actors, w.bullets.rows):
            origins = np.zeros(len(self.old.code), np.int32)
            for origin in np.flatnonzero(np.bincount(rows["origin"])).tolist():
                site = self.old.sites[origin]
                if site and (new := self.matching.site(site)):
                    origins[origin] = counterpart(self.matching, origin, new) or 0
            rows["origin"] = origins[rows["origin"]]

    def _move_cleanups(self) -> None:
        """A `finally` that is gone, or whose actor's kind is, never runs."""
        rows, kinds = self.w.coroutines.array, self.w.actors.array["kind"]
        for rest, group in group_by(rows["site"][self.parked], self.parked).items():
            old = self.old.sites[rest]
            new = old and self.matching.site(old)
            if new:
                rows["site"][group] = site = own_instructions(self.new, new, Op.FORK)[0]
                rows["pc"][group] = resume_pc(self.new, site)
                actors = rows["actor"][group]
                group = group[(actors != 0) & ~np.isin(kinds[actors], list(self.new.kind_info))]
            rows["rest"][group], rows["pc"][group], rows["site"][group] = Rest.WAITING, 0, 0

    def _alien_coroutines(self) -> np.ndarray:
        """Handlers and behaviours that still exist, but no longer for the kind of the actor that runs them."""
        rows, kinds, found = self.w.coroutines.array, self.w.actors.array["kind"], [np.zeros(0, int)]
        for rest, group in self.resting.items():
            function = self.matching.function(self.old.owners[rest])
            if function and isinstance(function.node, tree.Handler | tree.Kind):
                users = [
                    kind for kind, info in self.new.kind_info.items() if function.number in info.functions
                ]
                found.append(
                    group[(rows["parent"][group] == 0) & ~np.isin(kinds[rows["actor"][group]], users)]
                )
        return np.concatenate(found)

    def _review(self, plans: dict[int, Resumption | None]) -> None:
        """Counts what happens to the coroutines, and notes which actors lose their chains."""
        rows = self.w.coroutines.array
        for rest, group in self.resting.items():
            plan, site, function = plans[rest], self.old.sites[rest], self.old.owners[rest]
            assert site is not None
            if plan is None and isinstance(function.node, tree.Spawn) and not site.strand.branches():
                self.chainless += rows["actor"][group].tolist()
            if plan and isinstance(site.node, Whole) and isinstance(function.node, tree.Routine):
                routine = plan.route.place.strand.function.node
                rows["routine"][group] = (
                    self.new.symbols.routines[routine.key] if isinstance(routine, tree.Routine) else 0
                )
            if plan is None and not isinstance(site.node, Linger):
                self._count("stopped", function, len(group))
            elif plan and (plan.route.step is None or plan.is_edited):
                self._count("adjusted" if plan.route.step else "restarted", function, len(group))

    def _count(self, verb: str, function: FunctionInfo, number: int) -> None:
        if number:
            self.counts[verb][function.label] += number

    def _launch_for(self, slots: np.ndarray, function: int) -> None:
        actors = self.w.actors.array
        slots = slots[np.argsort(actors["id"][slots])]
        keys = actors["key"][slots] ^ self.new.functions[function].key
        push_jobs(self.w, Work.LAUNCH, function, keys, other=slots, other_id=actors["id"][slots])

    def _start_new_behaviour(self, by_kind: dict[int, np.ndarray]) -> None:
        behaves = self.w.actors.array["behaves"]
        for old_kind, slots in by_kind.items():
            if old_kind not in self.kinds:
                continue
            info = self.new.kind_info[self.kinds[old_kind]]
            functions = (
                self.matching.function(self.old.functions[n]) for n in self.old.kind_info[old_kind].functions
            )
            had = {function.number for function in functions if function}
            freed = np.isin(slots, self.chainless) & (behaves[slots] == 0)
            behaves[slots[freed]] = 1
            starts = (
                {info.does: slots[freed if info.does in had else behaves[slots] == 1]} if info.does else {}
            )
            for function, who in (
                starts | {watcher: slots for watcher in info.watchers if watcher not in had}
            ).items():
                self._launch_for(who, function)
                self._count("restarted", self.new.functions[function], len(who))

    def _move_statuses(self, old_statics: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Gives the statuses that now end at another time, and the actors whose statuses have other effects."""
        rows = self.w.coroutines.rows
        held = np.flatnonzero((rows["rest"] != Rest.FREE) & (rows["duty"] == Duty.STATUS))
        retimed, affected = [held[:0]], [held[:0]]
        for number, group in group_by(rows["status"][held], held).items():
            key = self.old.symbols.statuses.name(number)
            before, after = self.old.plan.declarations[key], self.new.plan.declarations.get(key)
            if not (isinstance(before, tree.Status) and isinstance(after, tree.Status)):
                continue
            if self.changes.differ(before.effects, after.effects):
                affected.append(rows["actor"][group])
            lasted = duration(old_statics["x"][self.old.durations[key]])
            lasts = duration(self.w.statics[self.new.durations[key]].x)
            if lasts != lasted:
                # One that was applied `for` a time of its own keeps it.
                group = group[
                    np.isclose(rows["total"][group], lasted, rtol=1e-6 if lasted == NEVER else 0, atol=0.5)
                ]
                applied = rows["began"][group] if lasted == NEVER else rows["until"][group] - lasted
                rows["until"][group], rows["total"][group] = np.minimum(applied + lasts, NEVER), lasts
                retimed.append(group)
        return np.concatenate(retimed), np.unique(np.concatenate(affected))

    def _report(self, kept: int, kept_vars: int, vanished: int) -> ReloadReport:
        changes, before, after = self.changes, self.old.plan, self.new.plan
        changed = [plain_name(key) for key in changes.edited]
        changed += ["top level"] * (before.main != after.main) + ["arena"] * (before.arena != after.arena)
        added, removed = (
            [key for key in keys if key == plain_name(key)] for keys in (changes.added, changes.removed)
        )
        counts = {verb: dict(count) for verb, count in self.counts.items()}
        return ReloadReport(changed, added, removed, kept, kept_vars, vanished, **counts)
