"""Where an actor is at any moment, from the formula in its Body."""

from .board import slide
from .enums import Ease, Path, Walls
from .jit import helper, inline
from .limits import MAX_PLAYERS, SECOND
from .maths import RADIANS, direction, length, modulo
from .records import Body, Bullet, Coroutine
from .world import World


@helper
def eased(ease: int, share: float) -> float:
    if ease == Ease.EASE_IN:
        return share * share
    if ease == Ease.EASE_OUT:
        return share * (2 - share)
    return share * share * (3 - 2 * share) if ease == Ease.SMOOTH else share


@inline
def progress(body: Body, time: int) -> float:
    """How far along its path the body is: a distance, or for a glide a share."""
    seconds = (time - body.since) * (1 / SECOND)
    return min(seconds * (body.rate + 0.5 * body.gain * seconds), body.limit)


@helper
def _along_rare_path(body: Body, time: int, covered: float) -> tuple[float, float]:
    if body.path == Path.GLIDE:
        share = eased(body.ease, body.angle + covered) - eased(body.ease, body.angle)
        return body.anchor_x + body.along_x * share, body.anchor_y + body.along_y * share
    half_turn = 0.5 * body.curl * (time - body.since) / SECOND
    chord = covered * direction(half_turn)[0] / (half_turn * RADIANS) if abs(half_turn) > 1e-9 else covered
    across, up = direction(body.angle + half_turn)
    return body.anchor_x + across * chord, body.anchor_y + up * chord


@inline
def along_common_path(body: Body, covered: float) -> tuple[float, float]:
    if body.path == Path.LINE:
        return body.anchor_x + body.along_x * covered, body.anchor_y + body.along_y * covered
    if body.path == Path.CIRCLE:
        across, up = direction(body.angle + body.curl * covered)
        return body.anchor_x + body.radius * across, body.anchor_y + body.radius * up
    return body.anchor_x, body.anchor_y


@inline
def along_path(body: Body, time: int, covered: float) -> tuple[float, float]:
    return (
        _along_rare_path(body, time, covered) if body.path > Path.CIRCLE else along_common_path(body, covered)
    )


@helper
def wiggle_offset(wiggle: Coroutine, time: int) -> tuple[float, float]:
    swing = direction(360 * modulo((time - wiggle.began) / SECOND / wiggle.total, 1.0))[0]
    return wiggle.goal_x * swing, wiggle.goal_y * swing


@helper
def all_wiggles(w: World, body: Body) -> tuple[float, float]:
    x, y = 0.0, 0.0
    row = body.wiggles
    while row:
        dx, dy = wiggle_offset(w.coroutines[row], w.state.now)
        x += dx
        y += dy
        row = w.coroutines[row].next_duty
    return x, y


@inline
def work_out_place(w: World, body: Body, now: int) -> tuple[float, float]:
    x, y = along_path(body, now, progress(body, now))
    if body.wiggles:
        dx, dy = all_wiggles(w, body)
        return x + dx, y + dy
    return x, y


@helper
def place_of(w: World, slot: int) -> tuple[float, float]:
    """Where the actor is, at the clock of whoever asks."""
    body = w.bodies[slot]
    if w.state.now == w.state.moved_at:
        return body.x, body.y
    x, y = work_out_place(w, body, w.state.now)
    if w.state.columns and body.walls == Walls.SLIDE and body.present:
        # Walls have their say at the end of the tick, but nobody may see a body beyond one before that.
        start_x, start_y = sweep_start(w, body)
        aside_x, aside_y = slide(w, start_x, start_y, x - start_x, y - start_y, body.size)
        return x + aside_x, y + aside_y
    return x, y


@inline
def sweep_start(w: World, body: Body) -> tuple[float, float]:
    """Where the body was when this tick began: still in `x` and `y`, if nothing has moved it since."""
    x, y, previous_x, previous_y = body.x, body.y, body.previous_x, body.previous_y
    unmoved = (body.since <= w.state.moved_at) & (w.state.moved_at < w.state.now)  # a branch would be a guess
    return x if unmoved else previous_x, y if unmoved else previous_y


@inline
def bullet_velocity(bullet: Bullet) -> tuple[float, float]:
    across, up = direction(bullet.heading)
    return across * bullet.speed, up * bullet.speed


@inline
def bullet_place(bullet: Bullet, time: int) -> tuple[float, float]:
    seconds = (min(max(time, bullet.born), bullet.expires) - bullet.born) * (1 / SECOND)
    along_x, along_y = bullet_velocity(bullet)
    return bullet.x + along_x * seconds, bullet.y + along_y * seconds


@helper
def nearest_player(w: World, slot: int) -> int:
    """The one that the actor has in focus, or else the nearest; with no actor, the first."""
    if w.actors[slot].focus and w.seats[w.actors[slot].focus - 1].actor:
        return w.seats[w.actors[slot].focus - 1].actor
    nearest, least = 0, 0.0
    for seat in range(MAX_PLAYERS):
        player = w.seats[seat].actor
        if player == 0:
            continue
        if slot == 0 or not w.bodies[slot].present or w.state.had_player == 1:
            return player
        (x, y), (player_x, player_y) = place_of(w, slot), place_of(w, player)
        gap = length(player_x - x, player_y - y)
        if nearest == 0 or gap < least:
            nearest, least = player, gap
    return nearest


@helper
def distance_on_path(body: Body, time: int, covered: float) -> float:
    if body.path != Path.GLIDE:
        return 0.0 if body.path == Path.STILL else abs(covered)
    x, y = _along_rare_path(body, time, covered)
    return length(x - body.anchor_x, y - body.anchor_y)


@inline
def distance_travelled(w: World, slot: int) -> float:
    body = w.bodies[slot]
    return w.actors[slot].travelled + distance_on_path(body, w.state.now, progress(body, w.state.now))
