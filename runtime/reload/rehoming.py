"""Points every coroutine at its new code, and rebuilds the tree where compound steps came or went."""

import numpy as np

from ...dsl import plan as tree
from ..housekeeping import make_room, push_jobs
from ..lowering.sites import Linger, Site
from ..machine.coroutines import link, new_coroutine, unlink
from ..machine.dice import mix
from ..machine.enums import Rest, Tag, Work
from ..machine.opcodes import Fork
from ..machine.values import block_size
from ..machine.world import World
from .matching import Matching
from .resumption import Resumption


def push_runs(w: World, which: np.ndarray) -> None:
    """Parents run before their children."""
    rows = w.coroutines.array
    order = which[np.lexsort((rows["serial"][which], rows["depth"][which]))]
    rows["rest"][order], rows["ticket"][order] = Rest.RUNNING, w.state.tickets + 1 + np.arange(len(order))
    w.state.tickets += len(order)
    push_jobs(w, Work.RUN, order, rows["ticket"][order])


def push_stops(w: World, which: np.ndarray) -> None:
    serials = w.coroutines.array["serial"][which]
    push_jobs(w, Work.STOP, which[np.argsort(serials)], np.sort(serials))


def group_by(values: np.ndarray, rows: np.ndarray) -> dict[int, np.ndarray]:
    """The rows that have each value."""
    order = np.argsort(values, kind="stable")
    distinct, firsts = np.unique(values[order], return_index=True)
    return dict(zip(distinct.tolist(), np.split(rows[order], firsts[1:]), strict=False))


def rehome(
    w: World,
    matching: Matching,
    resting: dict[int, np.ndarray],
    plans: dict[int, Resumption | None],
    alien: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Gives the rows that have code to run now, and those to stop.

    `resting` has the rows at each old instruction. `alien` ones run what their actor's kind no longer has.
    """
    rows = w.coroutines.array
    stops, runs = set(alien.tolist()), [np.zeros(0, int)]
    reshaped: list[tuple[Site, Resumption, np.ndarray]] = []
    for rest, group in resting.items():
        plan, old = plans[rest], matching.old.sites[rest]
        assert old is not None
        if plan is None:
            stops.update(group.tolist())
            rows["pc"][group], rows["site"][group], rows["rest"][group] = 0, 0, Rest.WAITING
            continue
        rows["pc"][group], rows["site"][group] = plan.pc, plan.site
        _restore_pace(rows, matching, old, group)
        if plan.runs:
            runs.append(group)
            if plan.route.climbs or plan.route.wraps or (old.compound and not plan.route.step):
                reshaped.append((old, plan, group))

    surgery = _Surgery(w, matching, resting, stops)
    # Of several in a compound step that is gone, the first whose own step survives takes its place.
    reshaped.sort(key=lambda each: (each[1].route.step is None, bool(each[0].compound), each[0].start))
    for old, plan, group in reshaped:
        if old.compound and not plan.route.step:
            surgery.save_started(group)
    for old, plan, group in reshaped:
        for row in group.tolist():
            surgery.reshape(row, old, plan)
    if reshaped:
        _recount_depths(w)
    return np.concatenate([*runs, np.array(surgery.openers, int)]), np.array(sorted(stops), int)


def _restore_pace(rows: np.ndarray, matching: Matching, old: Site, group: np.ndarray) -> None:
    """A coroutine whose loop has lost its `speedup` goes back to its parent's pace."""
    strand = old.strand
    while strand.owner and strand.fork is None:
        loop, strand = strand.owner, strand.owner.strand
        if "pace" in loop.kept and not ((new := matching.site(loop)) and "pace" in new.kept):
            parents = rows["parent"][group]
            rows["pace"][group] = np.where(parents, rows["pace"][parents], 1.0)


def _recount_depths(w: World) -> None:
    rows = w.coroutines.rows
    parents = np.where(rows["rest"] == Rest.FREE, 0, rows["parent"])
    while not np.array_equal(depths := np.where(parents, rows["depth"][parents] + 1, 0), rows["depth"]):
        rows["depth"] = depths


class _Surgery:
    """Rare enough to do a row at a time."""

    def __init__(self, w: World, matching: Matching, resting: dict[int, np.ndarray], stops: set[int]) -> None:
        self._w, self._stops = w, stops
        self._parents = w.coroutines.rows["parent"].copy()  # routes count their climbs in the old tree
        self._displaced: set[int] = set()
        self.openers: list[int] = []
        self._started: set[int] = set()
        for rest, group in resting.items():
            site = matching.old.sites[rest]
            if site and not site.strand.branches() and isinstance(site.strand.function.node, tree.Start):
                self._started.update(group.tolist())

    def save_started(self, group: np.ndarray) -> None:
        """What was started under a step that is gone passes to the next owner."""
        w = self._w
        for row in group.tolist():
            w.coroutines[row].owns = 0
            owner, child = row, w.coroutines[row].first_child
            while owner and not w.coroutines[owner].owns:
                owner = w.coroutines[owner].parent
            while child:
                following = w.coroutines[child].next_sibling
                if child in self._started:
                    unlink(w, child)
                    link(w, child, owner)
                child = following

    def reshape(self, row: int, old: Site, plan: Resumption) -> None:
        w, top = self._w, row
        for _ in range(plan.route.climbs):
            if top in self._displaced or top == 0:
                return
            top = int(self._parents[top])
        if top in self._displaced or top in self._stops:
            return
        if top != row:
            unlink(w, row)
            self._hand_over(top, row)
            self._displaced.add(top)
            self._stops.add(top)
        for strand, pc in zip(plan.route.wraps, plan.openers, strict=True):
            if w.state.cramped:
                make_room(w)
            opener = new_coroutine(
                w, row, w.coroutines[row].actor, mix(w.coroutines[row].key, len(plan.openers))
            )
            co, above = w.coroutines[row], w.coroutines[opener]
            above.pc, above.frame, above.lineage, above.began, above.rest = (
                pc,
                co.frame,
                co.lineage,
                w.state.now,
                Rest.RUNNING,
            )
            unlink(w, opener)
            self._hand_over(row, opener)
            unlink(w, row)
            link(w, row, opener)
            co.awaited = int(strand.fork == Fork.AWAITED)
            self.openers.append(opener)
            if isinstance(old.node, Linger) and co.actor == 0:
                w.state.entry = opener

    def _hand_over(self, row: int, heir: int) -> None:
        """The heir becomes what the row was to its parent, or to its actor's handler."""
        w = self._w
        co, new = w.coroutines[row], w.coroutines[heir]
        link(w, heir, co.parent)
        new.awaited, co.awaited = co.awaited, 0
        block = 0 if co.parent else w.actors[co.actor].block
        for cell in range(block + 1, block + 1 + (block_size(w, block) if block else 0)):
            runner = w.heap[cell]
            if (runner.tag, runner.x, runner.y) == (Tag.NOTHING, row, co.serial):
                runner.x, runner.y = heir, new.serial
