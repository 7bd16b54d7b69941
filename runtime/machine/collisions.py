"""Sweeps everything over the tick's motion, and books its contacts and exits in order of time."""

import math

from numpy import float32

from .births import count_actor, drop_bullet
from .board import wall_share
from .camera import in_view
from .combat import push_departure, push_hit
from .crowds import sort_found
from .enums import Due, Layer, Offscreen, Reason, Role, Stat, Trigger, Walls
from .events import departure, heard, new_event
from .glances import distrust, glance_at_all, next_suspect, take_glance
from .grid import find_near, layer_population
from .jit import helper, inline
from .limits import HAIR, MAX_CONTACT_PAIRS, MAX_PLAYERS, NEVER, STRAY_AGE, TICK, TOUCH_PERIOD
from .maths import length
from .memory import copy_row, prefetch
from .motions import put_at
from .paths import bullet_place, bullet_velocity, place_of, sweep_start
from .records import DRAFT, Grid, State
from .schedule import book
from .stats import stat_of
from .triggers import fire
from .world import World, fail_crowded, next_ticket, reserve

_CACHED_BULLETS = 50_000
_LOOKAHEAD = 8


@inline
def _sweep_began(w: World, born: int) -> int:
    return max(born, (w.state.tick - 1) * TICK)


@helper
def _swept_place(w: World, slot: int, time: int) -> tuple[float, float]:
    """Where it was at an earlier time in this tick, taking its way as straight."""
    began = _sweep_began(w, w.actors[slot].born)
    x, y = place_of(w, slot)
    start_x, start_y = sweep_start(w, w.bodies[slot])
    back = (w.state.now - max(time, began)) / (w.state.now - began) if w.state.now > began else 0.0
    return x + (start_x - x) * back, y + (start_y - y) * back


@helper
def _first_touch(x: float, y: float, dx: float, dy: float, reach: float) -> float:
    """The share of the way from (x, y) by (dx, dy) at which it comes within reach of (0, 0), or inf."""
    outside = x * x + y * y - reach * reach
    if outside <= 0:
        return 0.0
    toward, squared = -(x * dx + y * dy), dx * dx + dy * dy
    if toward <= 0 or toward * toward < squared * outside:
        return math.inf
    return outside / (toward + math.sqrt(toward * toward - squared * outside))


@inline
def _find_players(w: World, start_x: float, start_y: float, x: float, y: float, size: float) -> None:
    """Enemies and pickups touch nothing else, so they need no grid."""
    for seat in range(MAX_PLAYERS):
        slot = w.seats[seat].actor
        if slot:
            body = w.bodies[slot]
            reach = size + body.size + abs(x - start_x) + abs(body.x - body.previous_x)
            reach += abs(y - start_y) + abs(body.y - body.previous_y)
            if abs(body.x - x) <= reach and abs(body.y - y) <= reach:
                w.found[w.found.space.used].slot = slot
                w.found.space.used += 1


@helper
def _book_contacts(
    w: World, due: int, subject: int, layer: int, size: float, began: int, ended: int,
    start_x: float, start_y: float, end_x: float, end_y: float,
) -> bool:  # fmt: skip
    """False if room must be made first."""
    if w.state.contact_pairs > MAX_CONTACT_PAIRS:
        return True
    dx, dy, size = end_x - start_x, end_y - start_y, size + HAIR
    w.found.space.used = 0
    striker = w.actors[subject if due == Due.CONTACT else 0]
    if due == Due.CONTACT and striker.role != Role.BULLET:
        _find_players(w, start_x, start_y, end_x, end_y, size)
    else:
        find_near(w, layer, start_x + dx / 2, start_y + dy / 2, size + length(dx, dy) / 2, True)
    if w.found.space.used == 0:
        return True
    if not reserve(w, w.agenda.space, w.found.space.used):
        return False
    w.state.contact_pairs += w.found.space.used
    if w.state.contact_pairs > MAX_CONTACT_PAIRS:
        origin = striker.origin if due == Due.CONTACT else w.bullets[subject].origin
        fail_crowded(w, origin, MAX_CONTACT_PAIRS)
        return True
    sort_found(w)
    for k in range(w.found.space.used):
        slot = w.found[k].slot
        target = w.actors[slot]
        first = max(began, target.born)
        if first > ended:
            continue
        skipped = (first - began) / (ended - began) if ended > began else 0.0
        (from_x, from_y), (to_x, to_y) = _swept_place(w, slot, first), _swept_place(w, slot, ended)
        x, y = start_x + dx * skipped - from_x, start_y + dy * skipped - from_y
        share = _first_touch(x, y, end_x - to_x - x, end_y - to_y - y, size + w.bodies[slot].size)
        # A bullet that pierces hits an opponent as it enters, and not on every tick inside.
        still_inside = share == 0 and striker.has_hit != 0 and target.born <= began
        if share <= 1 and not still_inside:
            book(w, first + int(share * (ended - first)), next_ticket(w), due, subject, slot)
    return True


@helper
def sweep_actor(w: World, slot: int) -> bool:
    """Books the actor's contacts in this tick so far. False if room must be made first."""
    actor, body, now = w.actors[slot], w.bodies[slot], w.state.now
    if layer_population(w, body.strikes) == 0 or now - actor.touched_at < TOUCH_PERIOD:
        return True
    began = _sweep_began(w, actor.born)
    (start_x, start_y), (x, y) = sweep_start(w, body), place_of(w, slot)
    return _book_contacts(w, Due.CONTACT, slot, body.strikes, body.size, began, now, start_x, start_y, x, y)


@inline
def _may_touch(grid: Grid, start_x: float, start_y: float, x: float, y: float, size: float) -> bool:
    return (
        (max(start_x, x) + size >= grid.left)
        & (min(start_x, x) - size <= grid.right)
        & (max(start_y, y) + size >= grid.bottom)
        & (min(start_y, y) - size <= grid.top)
    )


@helper
def _is_stray(state: State, born: int, x: float, y: float, dx: float, dy: float) -> bool:
    away = dx * (x - state.left - state.width / 2) + dy * (y - state.bottom - state.height / 2)
    return state.now - born > STRAY_AGE and away > 0


@helper
def _respawn(w: World, slot: int) -> None:
    """Brings it back just outside the opposite edge."""
    body, state = w.bodies[slot], w.state
    left, bottom = state.left - body.size, state.bottom - body.size
    right, top = left + state.width + 2 * body.size, bottom + state.height + 2 * body.size
    x = right if body.x < left else (left if body.x > right else body.x)
    y = top if body.y < bottom else (bottom if body.y > top else body.y)
    body.seen = 0
    put_at(w, slot, x, y, True)


@inline
def _next_to_sweep(w: World, first: int) -> int:
    """Passes over those that can have touched nothing and need not leave. A loop with no calls keeps to registers."""
    state, friends, end = w.state, w.grids[Layer.FRIENDS], w.actors.space.used
    left, right, bottom, top = friends.left, friends.right, friends.bottom, friends.top
    # Rounded as the spans are, which never turns an overlap into a gap.
    near_left, near_right = float32(left), float32(right)
    far_left, far_right = float32(min(left, state.left)), float32(max(right, state.left + state.width))
    for slot in range(first, end):
        span = w.spans[slot]
        if span.least > far_right or span.most < far_left:
            continue
        if span.seen and (span.least > near_right or span.most < near_left):
            continue
        body = w.bodies[slot]
        if not body.present:
            continue
        if body.walled or body.strikes == Layer.ENEMIES:
            return slot
        least_x, most_x = min(body.x, body.previous_x) - body.size, max(body.x, body.previous_x) + body.size
        if body.strikes == Layer.FRIENDS and not (
            least_x > right
            or most_x < left
            or min(body.y, body.previous_y) - body.size > top
            or max(body.y, body.previous_y) + body.size < bottom
        ):
            return slot
        if body.seen and body.offscreen == Offscreen.STAY:
            continue
        if in_view(state, body.x, body.y, body.size):
            body.seen = 1
        elif body.offscreen != Offscreen.STAY:
            return slot
    return end


@helper
def sweep_actors(w: World) -> bool:
    """Goes on from `cursor`. False if room must be made first."""
    state = w.state
    slot = max(state.cursor - 1, DRAFT)
    while True:
        slot = _next_to_sweep(w, slot + 1)
        if slot >= w.actors.space.used:
            return True
        body = w.bodies[slot]
        near = body.strikes != Layer.NONE and _may_touch(
            w.grids[body.strikes], body.previous_x, body.previous_y, body.x, body.y, body.size
        )
        if state.cramped or (near and not sweep_actor(w, slot)):
            state.cursor = slot
            return False
        if body.walled:
            book(w, state.now, next_ticket(w), Due.EXIT, slot, Reason.WALL)
        elif in_view(state, body.x, body.y, body.size):
            body.seen = 1
        elif body.offscreen != Offscreen.STAY:
            actor = w.actors[slot]
            dx, dy = body.x - body.previous_x, body.y - body.previous_y
            flies_on = body.layer == Layer.NONE and actor.lifespan == math.inf and actor.coroutines == 0
            seen = body.seen != 0 or in_view(state, body.previous_x, body.previous_y, body.size)
            if seen or (flies_on and _is_stray(state, actor.born, body.x, body.y, dx, dy)):
                book(w, state.now, next_ticket(w), Due.EXIT, slot, Reason.OFFSCREEN)


@inline
def _fetch_suspect(w: World, index: int) -> int:
    """Suspects are far apart in memory, so ask for each before its turn. Gives where to look for the next."""
    index = next_suspect(w, index)
    if index < w.bullets.space.used:
        prefetch(w.bullets[index])
    return index + 1


@helper
def sweep_bullets(w: World) -> bool:
    """The same for plain bullets. Those that can have touched nothing leave at once."""
    state, now = w.state, w.state.now
    index = state.cursor
    if index == 0:
        glance_at_all(w)
    ahead = index if w.bullets.space.used > _CACHED_BULLETS else w.bullets.space.used
    for _ in range(_LOOKAHEAD):
        ahead = _fetch_suspect(w, ahead)
    while True:
        ahead = _fetch_suspect(w, ahead)
        index = next_suspect(w, index)
        if index >= w.bullets.space.used:
            return True
        bullet = w.bullets[index]
        if bullet.kind == 0:
            w.bullets.space.used -= 1
            state.bullet_holes -= 1
            copy_row(bullet, w.bullets[w.bullets.space.used])
            distrust(w, index)
            continue
        (start_x, start_y), (x, y) = bullet_place(bullet, now - TICK), bullet_place(bullet, now)
        size = w.styles[bullet.style].size
        near = _may_touch(w.grids[1 - bullet.side], start_x, start_y, x, y, size)
        visible = in_view(state, x, y, size)
        meets_walls = state.columns != 0 and bullet.walls != Walls.PASS
        share = wall_share(w, start_x, start_y, x - start_x, y - start_y) if meets_walls else math.inf
        if visible & (bullet.expires > now) & (share > 1):
            bullet.seen = 1
            if w.glance_until[index].value <= state.tick:
                take_glance(w, index, bullet)
            if not near:
                index += 1
                continue

        booked, ended = w.agenda.space.used, min(now, bullet.expires)
        if share <= 1:
            began = _sweep_began(w, bullet.born)
            ended = began + int(share * (ended - began))
            x, y = bullet_place(bullet, ended)
        if state.cramped or (
            near
            and not _book_contacts(
                w, Due.PLAIN_CONTACT, index, 1 - bullet.side, size, _sweep_began(w, bullet.born), ended,
                start_x, start_y, x, y,
            )
        ):  # fmt: skip
            state.cursor = index
            return False
        bullet.seen |= int(visible or in_view(state, start_x, start_y, size))
        lost = not visible and bullet.offscreen == Offscreen.DESPAWN
        if lost and not bullet.seen:
            dx, dy = bullet_velocity(bullet)
            lost = bullet.expires >= NEVER and _is_stray(state, bullet.born, x, y, dx, dy)
        if lost or bullet.expires <= now or share <= 1:
            reason = Reason.LIFESPAN.value if bullet.expires <= now else Reason.OFFSCREEN.value
            reason = Reason.WALL.value if share <= 1 else reason
            if w.agenda.space.used == booked:
                remove_bullet(w, index, reason, ended)
                continue
            book(w, ended, next_ticket(w), Due.PLAIN_EXIT, index, reason)
        index += 1


@helper
def remove_bullet(w: World, index: int, reason: int, time: int) -> None:
    bullet = w.bullets[index]
    style = w.styles[bullet.style]
    if heard(w, departure(reason)):
        event = new_event(w, departure(reason), reason)
        event.id, event.kind, event.size, event.color = bullet.id, bullet.kind, style.size, style.color
        event.x, event.y = bullet_place(bullet, time)
        event.shape, event.sprite, event.heading = style.shape, style.sprite, bullet.heading
    count_actor(w, bullet.kind, -1)
    drop_bullet(w, index)


@helper
def touch(w: World, slot: int, target: int, time: int) -> None:
    """In order: the target takes the hit, the striker's `hit` handlers run, and a spent striker goes."""
    actor = w.actors[slot]
    if actor.role == Role.ENEMY:
        actor.touched_at = w.state.now
    elif actor.role == Role.BULLET and actor.pierce >= 1:
        actor.pierce -= 1
        actor.has_hit = 1
    else:
        x, y = _swept_place(w, slot, time)
        put_at(w, slot, x, y, True)
        push_departure(w, slot, Reason.HIT)
    fire(w, slot, Trigger.HIT, target)
    push_hit(w, target, stat_of(w, slot, Stat.DAMAGE))


@helper
def exit_world(w: World, slot: int, reason: int) -> None:
    if reason == Reason.OFFSCREEN and w.bodies[slot].offscreen == Offscreen.RESPAWN:
        _respawn(w, slot)
    else:
        push_departure(w, slot, reason)
