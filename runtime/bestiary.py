"""Describes every kind in a script, whether or not one is alive: its look, its stats and its abilities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from ..dsl import plan as tree
from ..dsl import words
from ..dsl.plan_text import expression_text
from .inspection import inspect_actor
from .lowering import Program
from .lowering.kinds import birth_values, trigger_text
from .machine.limits import MAX_PLAYERS
from .simulation import Simulation

_ROLE_ORDER = ("enemy", "tower", "player", "pickup", "bullet", "prop")
_STATS = ("health", "speed", "damage", "size", "damage_taken", "pierce", "grace", "lifespan", "luck")
_ALWAYS_LISTED = {
    "enemy": ("health", "speed", "damage", "size"),
    "player": ("health", "speed", "size"),
    "bullet": ("speed", "damage", "size"),
}
_APART = 1000  # so that no specimen touches another
_MOST_CONSTS = 20  # to look through for one stat's dice

End = Literal["low", "high"]


class Ability(NamedTuple):
    trigger: str  # as it is written after `on`
    cooldown: str  # empty if it has none
    about: str


class Description(NamedTuple):
    name: str
    role: str
    about: str
    abilities: list[Ability]


@dataclass(frozen=True)
class Entry:
    description: Description
    stats: dict[str, str]  # worked out, with a range as its two ends; other dice as written
    sprite: np.ndarray  # one row of `Simulation.sprites()`; none if it cannot be born outside a game
    program: Program  # which numbers the sprite's picture


def describe(plan: tree.Plan, key: str) -> Description:
    """With all that the kind inherits. Its own abilities come first."""
    line = plan.ancestry(key)
    about = {name: value for kind in line for name, value in kind.stats}.get("about")
    abilities = [_ability(plan, handler) for kind in reversed(line) for handler in kind.handlers]
    return Description(line[-1].name, line[-1].role, _plain(about), abilities)


def _plain(text: tree.Expression | None) -> str:
    return "".join(map(str, text.parts)) if isinstance(text, tree.Text) else ""


def _ability(plan: tree.Plan, handler: tree.Handler) -> Ability:
    given = {name: _named_by(plan, value) for name, value in handler.arguments}
    terms = [
        f"{name} {expression_text(given[name])}" for name in ("every", "below", "radius") if name in given
    ]
    cooldown = expression_text(given["cooldown"]) if "cooldown" in given else ""
    return Ability(" ".join([trigger_text(handler), *terms]), cooldown, _plain(given.get("about")))


def _named_by(plan: tree.Plan, value: tree.Expression) -> tree.Expression:
    """What a const or a param is written as; anything else as it is."""
    while isinstance(value, tree.Global):
        declared = plan.declarations.get(value.key)
        if not isinstance(declared, tree.Variable) or declared.form == "var":
            break
        value = declared.value
    return value


def _rolls_dice(plan: tree.Plan, value: tree.Expression, vars: dict[str, tree.Expression]) -> bool:
    pending = [value]
    for _ in range(_MOST_CONSTS):
        for node in tree.walk(pending.pop()) if pending else ():
            if isinstance(node, tree.Range | tree.Pick):
                return True
            if isinstance(node, tree.Global) and (written := _named_by(plan, node)) is not node:
                pending.append(written)
            elif isinstance(node, tree.KindVar) and node.subject is None and node.name in vars:
                pending.append(vars[node.name])
    return False


def bestiary(plan: tree.Plan) -> list[Entry]:
    """By role, and then as written. It leaves out the kinds that are only there to be extended."""
    kinds = _listed_kinds(plan)
    players = [kind for kind in kinds if kind.role == "player"]
    batches = [players[first : first + MAX_PLAYERS] for first in range(0, len(players), MAX_PLAYERS)] or [[]]
    batches[0] += [kind for kind in kinds if kind.role != "player"]
    entries = {key: entry for batch in batches for key, entry in _entries(plan, batch)}
    return [entries[kind.key] for kind in kinds]


def _listed_kinds(plan: tree.Plan) -> list[tree.Kind]:
    kinds = [each for each in plan.declarations.values() if isinstance(each, tree.Kind)]
    parents = {kind.parent for kind in kinds}
    files = {source.name: position for position, source in enumerate(plan.sources)}
    used = _made_kinds(plan) | set(plan.players)
    return sorted(
        (kind for kind in kinds if kind.key not in parents or kind.key in used),
        key=lambda kind: (_ROLE_ORDER.index(kind.role), files.get(kind.span.source.name, 0), kind.span.line),
    )


def _made_kinds(plan: tree.Plan) -> set[str]:
    """The keys that are named other than as a crowd to search, to tell or to test for."""
    nodes = list(tree.walk((*plan.declarations.values(), *plan.main)))
    crowds: list[tree.Expression | None] = []
    for node in nodes:
        match node:
            case tree.Tell(crowd) | tree.ForEach(_, crowd):
                crowds.append(crowd)
            case tree.BuiltinCall(_, arguments) | tree.Command(_, arguments) | tree.ApplyStatus(_, arguments):
                crowds += map(dict(arguments).get, ("crowd", "targets", "to", "kind"))
    looked_for = set(map(id, crowds))
    return {node.key for node in nodes if isinstance(node, tree.Global) and id(node) not in looked_for}


def _entries(plan: tree.Plan, kinds: Sequence[tree.Kind]) -> Iterator[tuple[str, Entry]]:
    (_, lows, _), (program, highs, sprites) = (_spawn_each(plan, kinds, end) for end in ("low", "high"))
    for kind, low, high, sprite in zip(kinds, lows, highs, sprites, strict=True):
        yield kind.key, Entry(describe(plan, kind.key), _stats(plan, kind, low, high), sprite, program)


def _spawn_each(
    plan: tree.Plan, kinds: Sequence[tree.Kind], end: End
) -> tuple[Program, list[dict[str, str]], list[np.ndarray]]:
    """In a game of its own, in which nothing has any behaviour. Gives the stats and the sprite of each."""
    inert = dict(plan.declarations)
    for key, kind in plan.declarations.items():
        if isinstance(kind, tree.Kind):
            stats = tuple((name, _at_end(plan, value, end)) for name, value in kind.stats)
            inert[key] = replace(kind, stats=stats, handlers=(), does=())
    spawns = [_spawn_alone(kind, place) for place, kind in enumerate(kinds, 1)]
    main = (*spawns, tree.Command("wait", (("duration", tree.Number(1, "s")),)))
    sim = Simulation(replace(plan, declarations=inert, main=main, players=()), player="none", keep_going=True)
    actors, sprites = sim.actors(), sim.sprites()
    ids = [actors["id"][np.round(actors["x"] / _APART) == place] for place in range(1, len(kinds) + 1)]
    reports = [inspect_actor(sim, int(found[0])) if len(found) else None for found in ids]
    stats = [report.stats if report else {} for report in reports]
    return sim.engine.program, stats, [sprites[np.isin(sprites["id"], found)] for found in ids]


def _at_end(plan: tree.Plan, value: tree.Expression, end: End) -> tree.Expression:
    """With one end in place of a range that is only scaled or shifted. Of several ranges, only the first."""
    match _named_by(plan, value):
        case tree.Range() as dice:
            return getattr(dice, end)
        case tree.Binary("+" | "-" | "*" | "/") as arithmetic:
            if (left := _at_end(plan, arithmetic.left, end)) is not arithmetic.left:
                return replace(arithmetic, left=left)
            if (right := _at_end(plan, arithmetic.right, end)) is not arithmetic.right:
                return replace(arithmetic, right=right)
    return value


def _spawn_alone(kind: tree.Kind, place: int) -> tree.Step:
    """In a coroutine of its own, which is all that an error in its stats stops."""
    at = tree.Point(tree.Number(place * _APART), tree.Number(0))
    spawn = tree.Spawn("spawn", (("at", at), ("kind", tree.Global(kind.key))), span=kind.span)
    return tree.Start((spawn,), span=kind.span)


def _stats(plan: tree.Plan, kind: tree.Kind, low: dict[str, str], high: dict[str, str]) -> dict[str, str]:
    written, vars = birth_values(plan, kind.key)
    stats = {}
    for name in _STATS:
        if name not in written and name not in _ALWAYS_LISTED.get(kind.role, ("size",)):
            continue
        value = written.get(name) or words.STATS[name].default_for(kind.role)
        assert value is not None
        if name in low and name in high and not _rolls_dice(plan, _at_end(plan, value, "low"), vars):
            ends = sorted({low[name], high[name]}, key=lambda text: float(text.removesuffix("s")))
            stats[name] = "..".join(ends)
        else:
            stats[name] = expression_text(_named_by(plan, value))
    return stats
