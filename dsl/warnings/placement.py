"""Finds enemies that stay where no shot can reach them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Block, Expression, Step
from ..words import ARENA, STATS, VERBS
from .bounds import Bounds, bounds, point_bounds, settled
from .survey import Survey, own_steps, warning

_MOTIONS = frozenset(("move", "circle", "wiggle", "chase", "hover", "charge", "stay", "follow"))
_REMOVALS = frozenset(("die", "vanish", "leak", "hurt", "win", "lose"))
# Assigning to one of these may bring an actor back, or end it.
_DECISIVE_STATS = frozenset(("position", "health", "max_health", "size", "offscreen", "damage_taken"))
_CROWDS_WITHOUT_ENEMIES = frozenset(("player", "players", "bullets", "shots", "towers", "pickups", "props"))
_DEFAULT_ARENA = {param.name: param.default for param in ARENA.params}


class Newborn(NamedTuple):
    """An enemy that no `lifespan`, and nothing that others do, will move or remove."""

    spawn: plan.Spawn
    name: str
    stats: dict[str, Expression | None]
    behaviour: Block  # its `does`, and the handlers that run while it lives


class Placement:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.script = survey.script
        arena = _DEFAULT_ARENA | dict(self.script.arena)
        is_fixed = settled(self.script, arena["camera"]) == plan.Choice("camera", "fixed")
        self._view = point_bounds(self.script, arena["size"]) if is_fixed else None

    def stranded_enemies(self) -> Iterator[Diagnostic]:
        for owner, spawn in self.survey.written(plan.Spawn):
            place = dict(spawn.arguments).get("at")
            enemy = self.newborn(spawn) if place and owner not in self.script.for_tests else None
            if not (place and enemy and self._view and self._is_out_of_view(enemy, place)):
                continue
            steps = list(own_steps(self.script, spawn.chain + enemy.behaviour))
            # One that makes other enemies is a hidden gate, and is meant to be there.
            is_gate = any(isinstance(step, plan.Spawn) and step.verb == "spawn" for step in steps)
            if not is_gate and not any(map(_moves_or_removes, steps)):
                width, height = (side.high for side in self._view)
                yield warning(
                    "out-of-view",
                    f"`{enemy.name}` is placed out of view, and never moves",
                    place.span,
                    f"the view is (0, 0) to ({width:g}, {height:g}); "
                    "place it inside, or add `, then move to POINT` or `, then chase`",
                )

    def newborn(self, spawn: plan.Spawn) -> Newborn | None:
        named = settled(self.script, dict(spawn.arguments)["kind"])
        kind = self.script.declarations[named.key] if isinstance(named, plan.Global) else None
        if not isinstance(kind, plan.Kind) or kind.role != "enemy":
            return None
        line = self.script.ancestry(kind.key)
        stats = {name: STATS[name].default_for("enemy") for name in ("size", "offscreen", "damage_taken")}
        does: Block = ()
        handlers: Block = ()
        for each in line:
            stats.update(each.stats)
            does = each.does or does
            for handler in each.handlers:
                handlers += handler.body if handler.trigger not in ("death", "despawn") else ()
        stats.update(spawn.stats)
        if "lifespan" in stats or self._meddled_with.intersection((None, *(each.key for each in line))):
            return None
        return Newborn(spawn, kind.name, stats, does + handlers)

    def is_immortal(self, enemy: Newborn) -> bool:
        steps = list(own_steps(self.script, enemy.spawn.chain + enemy.behaviour))
        return (
            bounds(self.script, enemy.stats["damage_taken"]) == (0, 0)
            and self._stays(enemy)
            and "walls" not in enemy.stats
            and not any(map(_may_remove, steps))
        )

    def last_move_out_of_view(self, enemy: Newborn) -> Step | None:
        """The step that ends its chain by leaving the view for good."""
        last = enemy.spawn.chain[-1] if enemy.spawn.chain else None
        if not (isinstance(last, plan.Command) and self._view and self._stays(enemy)):
            return None
        if (
            "walls" in enemy.stats
            or any(map(_may_remove, own_steps(self.script, enemy.spawn.chain)))
            or any(map(_moves_or_removes, own_steps(self.script, enemy.behaviour)))
            or any(isinstance(step, plan.Start) for step in own_steps(self.script, enemy.spawn.chain))
        ):
            return None
        goal = dict(last.arguments).get("to") if last.verb == "move" else None
        is_walled = "board" in dict(self.script.arena)
        leaves = last.verb == "charge" or (goal and self._is_out_of_view(enemy, goal))
        return last if leaves and not is_walled else None

    def _stays(self, enemy: Newborn) -> bool:
        return settled(self.script, enemy.stats["offscreen"]) == plan.Choice("offscreen", "stay")

    def _is_out_of_view(self, enemy: Newborn, place: Expression) -> bool:
        """Whether the first or the last of the spawn is wholly outside, however the dice fall."""
        size = bounds(self.script, enemy.stats["size"])
        if not (self._view and size):
            return False
        if settled(self.script, place) == plan.Builtin("edge"):
            return size.high < 1
        count = bounds(self.script, dict(enemy.spawn.arguments).get("count"))
        members: list[dict[str, Bounds]] = [{}]
        if count and count.low >= 1:
            members = [{"i": Bounds(i, i), "n": count} for i in (0, count.low // 1 - 1)]
        return any(
            axis.high < -size.high or axis.low > side.high + size.high
            for locals_ in members
            for axis, side in zip(point_bounds(self.script, place, locals_) or (), self._view, strict=False)
        )

    @cached_property
    def _meddled_with(self) -> set[str | None]:
        """The kinds that a `tell`, a status or an assignment may move or remove. None stands for any."""
        crowds: list[Expression | None] = []
        for _, tell in self.survey.all(plan.Tell):
            if any(map(_moves_or_removes, own_steps(self.script, tell.body))):
                crowds.append(tell.recipients)
        for _, status in self.survey.all(plan.Status):
            lifts_immunity = any(effect.operator != "*=" and _may_remove(effect) for effect in status.effects)
            if lifts_immunity or any(map(_moves_or_removes, own_steps(self.script, status.does))):
                crowds.append(None)
        for owner, assign in self.survey.all(plan.Assign):
            target = assign.target
            if isinstance(target, plan.Member) and target.subject and target.name in _DECISIVE_STATS:
                crowds += [] if owner in self.script.for_tests else [target.subject]
        return {
            crowd.key
            if isinstance(crowd, plan.Global) and isinstance(self.script.declarations[crowd.key], plan.Kind)
            else None
            for crowd in crowds
            if not (isinstance(crowd, plan.Builtin) and crowd.name in _CROWDS_WITHOUT_ENEMIES)
        }


def _may_remove(step: Step) -> bool:
    """An embedding program's verbs may do anything."""
    if isinstance(step, plan.Command):
        return step.verb in _REMOVALS or step.verb not in VERBS
    if isinstance(step, plan.Assign):
        return isinstance(step.target, plan.Member) and step.target.name in _DECISIVE_STATS
    return False


def _moves_or_removes(step: Step) -> bool:
    return _may_remove(step) or (isinstance(step, plan.Command) and step.verb in _MOTIONS)
