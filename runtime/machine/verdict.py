"""Whether the game is over, and why."""

from .enums import Defeat, Outcome, Role
from .jit import helper
from .world import World


@helper
def verdict_now(w: World) -> tuple[int, int]:
    """The Outcome if the tick ended here, and the Defeat, if it is one."""
    state = w.state
    if state.verdict == Outcome.VICTORY:
        return Outcome.VICTORY.value, 0
    if state.verdict:
        return Outcome.DEFEAT.value, Defeat.SCRIPT.value
    if state.had_player and w.population[Role.PLAYER].value == 0:
        return Outcome.DEFEAT.value, Defeat.PLAYER.value
    if state.first_lives and state.lives <= 0:
        return Outcome.DEFEAT.value, Defeat.LIVES.value
    if state.entry == 0 and state.holding == 0:
        return Outcome.VICTORY.value, 0
    if state.now >= state.time_limit:
        return Outcome.DEFEAT.value, Defeat.TIME_LIMIT.value
    return Outcome.NONE.value, 0
