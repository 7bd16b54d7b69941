"""The players' input, as each tick begins."""

from .bot import REACTION_TICKS, decide
from .enums import Trigger
from .jit import helper
from .limits import BUTTONS, MAX_PLAYERS, SECOND
from .maths import direction
from .motions import reroute
from .paths import place_of
from .records import Coroutine
from .triggers import fire_with
from .world import World

_POINTER_REACH = 3.0


@helper
def read_seats(w: World) -> None:
    state = w.state
    for index in range(MAX_PLAYERS - 1, -1, -1):
        seat = w.seats[index]
        player = seat.actor
        if player == 0:
            continue
        if state.bot and state.tick % REACTION_TICKS == 1:
            decide(w, index)
        if not w.actors[player].motion:
            reroute(w, player)
        changed, seat.were_held = seat.buttons ^ seat.were_held, seat.buttons
        for button in range(BUTTONS - 1 if changed else -1, -1, -1):
            pressed = w.presses[index * BUTTONS + button]
            if (changed & seat.buttons) >> button & 1:
                pressed.time = state.now
                fire_with(w, player, Trigger.PRESS, button, 0.0)
            elif changed >> button & 1:
                fire_with(w, player, Trigger.RELEASE, button, (state.now - pressed.time) / SECOND)


@helper
def seat_of(w: World, co: Coroutine) -> int:
    """Whose input a coroutine reads: its player's, its parent's, the one in focus, or else the first."""
    actor = w.actors[co.actor]
    parent = w.actors[actor.parent]
    seat = actor.seat or (parent.seat if parent.id == actor.parent_id else 0)
    return max((seat or (actor.focus if co.actor else co.focus)) - 1, 0)


@helper
def pointer_of(w: World, index: int) -> tuple[float, float]:
    """Until it is first aimed, it lies ahead of the player."""
    seat, state = w.seats[index], w.state
    if seat.aims:
        return state.left + seat.aim_x, state.bottom + seat.aim_y
    (x, y), (across, up) = place_of(w, seat.actor), direction(w.actors[seat.actor].heading)
    reach = 0.0 if w.actors[seat.actor].motion else _POINTER_REACH
    return x + across * reach, y + up * reach
