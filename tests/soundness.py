"""What must hold of any world between two ticks."""

import numpy as np

from foescript.dsl.plan import Kind
from foescript.runtime.inspection import auras, inspect_actor, routine_reports
from foescript.runtime.machine.enums import Duty, Life, Rest, Tag


def assert_sound(game):
    w, program = game.engine.world, game.engine.program
    rows = w.coroutines.rows
    is_live = rows["rest"] != Rest.FREE
    live = set(np.flatnonzero(is_live).tolist())
    awaiting = set(rows["parent"][is_live & (rows["awaited"] != 0)].tolist())
    for row in live:
        co = w.coroutines[row]
        site = program.sites[co.site]
        assert co.rest == Rest.PARKED or (co.rest != Rest.RUNNING and site.start <= co.site < site.end)
        function, header = site.strand.function, w.heap[co.frame]
        assert (header.tag, header.x, header.y) == (Tag.HEADER, len(function.cells), function.number)
        assert co.parent == 0 or (co.parent in live and w.coroutines[co.parent].depth == co.depth - 1)
        assert co.actor == 0 or w.actors[co.actor].life != Life.FREE
        if site.strand.branches() and co.rest != Rest.PARKED:
            assert program.sites[w.coroutines[co.parent].site] is site.strand.branches()[-1].owner
        if co.rest == Rest.JOINING and co.pending:
            assert co.alarm or co.wake > 1 << 61 or row in awaiting
        if Duty.NONE < co.duty < Duty.STATUS:
            assert site.node.verb in (
                "move",
                "circle",
                "wiggle",
                "chase",
                "hover",
                "charge",
                "stay",
                "follow",
                "turn",
                "accelerate",
            )
    actors = game.actors()
    assert np.isfinite([actors.x, actors.y, actors.speed]).all()
    assert ((actors.health > 0) & (actors.health <= actors.max_health)).all()
    assert len(set(actors.id)) == len(actors) == w.population.array["value"].sum()
    assert w.state.holding == np.sum((w.actors.rows["life"] != Life.FREE) & (w.actors.rows["role"] == 0))
    for key, kind in game.plan.declarations.items():
        if isinstance(kind, Kind):
            assert len(game.actors(key)) == w.kinds[program.symbols.kinds[key]].alive
    routine_reports(game), auras(game)
    assert all(inspect_actor(game, actor).id == actor for actor in actors.id[:20])
