"""What is in view."""

from .dice import draw
from .enums import Role
from .jit import helper, inline
from .limits import MAX_PLAYERS
from .records import Coroutine, State
from .world import World

_EDGE_MARGIN = 1.0


@inline
def in_view(state: State, x: float, y: float, size: float) -> bool:
    return (
        (x + size >= state.left)
        & (x - size <= state.left + state.width)
        & (y + size >= state.bottom)
        & (y - size <= state.bottom + state.height)
    )


@helper
def aim_camera(w: World) -> None:
    state, players = w.state, w.population[Role.PLAYER].value
    if not state.follows:
        state.left = state.bottom = 0.0
    elif players:
        x, y = 0.0, 0.0
        for seat in range(MAX_PLAYERS):
            body = w.bodies[w.seats[seat].actor]
            x, y = x + body.x, y + body.y
        state.left, state.bottom = x / players - state.width / 2, y / players - state.height / 2


@helper
def edge_point(state: State, co: Coroutine) -> tuple[float, float]:
    """Anywhere round a frame just outside the view, all as likely."""
    width, height = state.width + 2 * _EDGE_MARGIN, state.height + 2 * _EDGE_MARGIN
    left, bottom = state.left - _EDGE_MARGIN, state.bottom - _EDGE_MARGIN
    along = draw(co) * 2 * (width + height)
    if along < 2 * width:
        return (left + along, bottom) if along < width else (left + along - width, bottom + height)
    along -= 2 * width
    return (left, bottom + along) if along < height else (left + width, bottom + along - height)
