"""Who the players are, as the HUD and the results screen tell it."""

from math import inf

from ...dsl import plan as tree
from ..lowering.kinds import birth_values
from ..trace import plain_name
from .game import Game


def can_be_hurt(plan: tree.Plan, kind: str) -> bool:
    """By its declaration, so that a moment's immunity does not count. Such a player may be a mere cursor."""
    key = kind if kind in plan.declarations else tree.LIBRARY_PREFIX + kind
    if not isinstance(plan.declarations.get(key), tree.Kind):
        return True
    stats, _ = birth_values(plan, key)
    numbers = {name: value.value for name, value in stats.items() if isinstance(value, tree.Number)}
    return numbers.get("damage_taken") != 0 and numbers.get("health") != inf


def characters(game: Game) -> list[str]:
    """The kinds of the players that can be hurt: those alive and those just fallen, or else the first."""
    plan = game.sim.plan
    kinds = [*game.sim.players()["kind"].tolist(), *game.echoes.fallen] or map(plain_name, plan.players)
    return [kind for kind in dict.fromkeys(kinds) if can_be_hurt(plan, kind)]
