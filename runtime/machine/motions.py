"""Turns an actor's motions into the path of its Body.

Whatever changes a motion, a speed or a heading calls `settle`, makes the change, and calls `set_off`.
"""

import math

from .enums import Duty, Ease, Life, Path, Role, Stat
from .grid import note_change
from .jit import helper, inline
from .limits import LARGEST, NEVER, SECOND, TICK
from .maths import DEGREES, bearing, direction, duration, length, modulo
from .paths import (
    all_wiggles,
    along_path,
    distance_on_path,
    eased,
    nearest_player,
    place_of,
    progress,
    sweep_start,
    wiggle_offset,
)
from .records import Actor, Body, Coroutine
from .schedule import READY, enlist
from .stats import seconds_since, with_statuses
from .timers import arm, disarm
from .values import living
from .world import World


@helper
def _stop_after(w: World, slot: int, covered: float) -> None:
    actor, body = w.actors[slot], w.bodies[slot]
    x, y = along_path(body, w.state.now, covered)
    body.previous_x, body.previous_y = sweep_start(w, body)
    actor.travelled += distance_on_path(body, w.state.now, covered)
    if body.path == Path.GLIDE:
        w.coroutines[actor.motion].done += covered
    elif body.path == Path.CIRCLE:
        w.coroutines[actor.motion].done += covered / body.radius * DEGREES
    if actor.accelerator:
        actor.speed += actor.acceleration * seconds_since(w, body.since)
    if actor.turner:
        actor.heading = modulo(actor.heading + actor.turn_rate * seconds_since(w, body.since), 360.0)
    body.path = Path.STILL
    body.since = w.state.now
    body.anchor_x, body.anchor_y = x, y


@inline
def settle(w: World, slot: int) -> None:
    """Stops the body where it now is, and credits its motion with the way so far."""
    _stop_after(w, slot, progress(w.bodies[slot], w.state.now))


@inline
def _aim(body: Body, dx: float, dy: float, distance: float) -> None:
    """A straight path along (dx, dy) that stops after `distance`."""
    gap = length(dx, dy)
    if gap > 0:
        body.path = Path.LINE
        body.along_x, body.along_y = dx / gap, dy / gap
    body.limit = distance


@helper
def _arrival(w: World, body: Body) -> int:
    if body.limit <= 1e-9:
        return w.state.now
    squared = body.rate * body.rate + 2 * body.gain * body.limit if body.limit < math.inf else -1.0
    if squared < 0:
        return NEVER
    mean_rate = 0.5 * (body.rate + math.sqrt(squared)) if body.gain else body.rate
    return w.state.now + duration(body.limit / mean_rate) if mean_rate > 0 else NEVER


@helper
def _pursue(w: World, slot: int, motion: Coroutine) -> None:
    actor, body = w.actors[slot], w.bodies[slot]
    body.steered = 1
    quarry = motion.quarry if motion.quarry_id else nearest_player(w, slot)
    if motion.quarry_id and not living(w, quarry, motion.quarry_id):
        disarm(w, actor.motion)
        enlist(w, actor.motion, READY)
    elif quarry:
        x, y = place_of(w, quarry)
        dx, dy = x - body.anchor_x, y - body.anchor_y
        excess = length(dx, dy) - motion.radius
        if dx or dy:
            actor.heading = bearing(dx, dy)
        elif excess < 0:
            dx, dy = direction(actor.heading)
        _aim(body, dx if excess > 0 else -dx, dy if excess > 0 else -dy, abs(excess))


@helper
def _follow_motion(w: World, slot: int, row: int) -> None:
    body, motion = w.bodies[slot], w.coroutines[row]
    dx, dy = motion.goal_x - body.anchor_x, motion.goal_y - body.anchor_y
    if motion.duty == Duty.MOVE:
        _aim(body, dx, dy, length(dx, dy))
    elif motion.duty == Duty.GLIDE:
        left = 1 - eased(motion.ease, min(motion.done, 1.0))
        body.path, body.ease, body.angle = Path.GLIDE, motion.ease, motion.done
        body.along_x, body.along_y = (dx / left, dy / left) if left > 1e-12 else (0.0, 0.0)
        body.rate, body.gain, body.limit = 1 / motion.total, 0.0, max(1 - motion.done, 0.0)
    elif motion.duty == Duty.CIRCLE:
        body.path, body.radius = Path.CIRCLE, motion.radius
        body.angle = modulo(motion.angle + motion.goal_x * motion.done, 360.0)
        body.curl = motion.goal_x * DEGREES / motion.radius
        body.limit = max(motion.total - motion.done, 0.0) / DEGREES * motion.radius
        across, up = direction(body.angle)
        body.anchor_x -= motion.radius * across
        body.anchor_y -= motion.radius * up
    elif motion.duty == Duty.CHARGE:
        _aim(body, motion.goal_x, motion.goal_y, math.inf)
    elif motion.duty == Duty.CHASE:
        _pursue(w, slot, motion)
    if motion.duty <= Duty.CIRCLE:
        arm(w, row, _arrival(w, body))


@inline
def _fly(actor: Actor, body: Body) -> None:
    if actor.turn_rate:
        body.path, body.angle, body.curl = Path.ARC, actor.heading, actor.turn_rate
        body.steered = 1  # an arc is exact only at a steady speed
    else:
        body.path = Path.LINE
        body.along_x, body.along_y = direction(actor.heading)


@helper
def _obey_seat(w: World, actor: Actor, body: Body) -> None:
    """Goes where the player steers until the end of the tick, but not out of a fixed view."""
    seat, state = w.seats[actor.seat - 1], w.state
    seconds = (state.tick * TICK - state.now) / SECOND
    reach = body.rate * seconds / max(length(seat.dx, seat.dy), 1.0)
    dx, dy = seat.dx * reach, seat.dy * reach
    if not state.follows:
        dx = min(
            max(dx, min(body.size - body.anchor_x, 0.0)), max(state.width - body.size - body.anchor_x, 0.0)
        )
        dy = min(
            max(dy, min(body.size - body.anchor_y, 0.0)), max(state.height - body.size - body.anchor_y, 0.0)
        )
    _aim(body, dx, dy, length(dx, dy))
    body.rate, body.gain = body.limit / seconds if seconds > 0 else 0.0, 0.0


@inline
def _top_speed(w: World, actor: Actor, body: Body) -> float:
    top = abs(body.rate)
    if body.path == Path.STILL:
        top = 0.0
    elif body.path == Path.GLIDE:
        top *= length(body.along_x, body.along_y) * (1 if body.ease == Ease.LINEAR else 2)
    elif body.gain:
        left = min(w.coroutines[actor.accelerator].wake - w.state.now, NEVER) / SECOND
        top = max(top, abs(body.rate + body.gain * left))
    row = body.wiggles
    while row:
        wiggle = w.coroutines[row]
        top += math.tau * length(wiggle.goal_x, wiggle.goal_y) / wiggle.total
        row = wiggle.next_duty
    return min(top, 1e3 * LARGEST)


@helper
def set_off(w: World, slot: int) -> None:
    """Lays the path of a settled body, and sets the timer for the end of its motion."""
    actor, body = w.actors[slot], w.bodies[slot]
    body.x, body.y = body.anchor_x, body.anchor_y
    if body.wiggles:
        dx, dy = all_wiggles(w, body)
        body.x += dx
        body.y += dy
    motion = w.coroutines[actor.motion]
    speed = motion.speed if motion.own_speed else actor.speed
    body.rate, body.gain, body.limit, body.steered = (
        with_statuses(w, actor, Stat.SPEED, speed),
        0.0,
        math.inf,
        0,
    )
    if actor.accelerator and not motion.own_speed:
        body.gain = with_statuses(w, actor, Stat.SPEED, speed + actor.acceleration) - body.rate
    if actor.motion:
        _follow_motion(w, slot, actor.motion)
    elif actor.role == Role.BULLET:
        _fly(actor, body)
    elif actor.seat:
        _obey_seat(w, actor, body)
    body.top_speed = _top_speed(w, actor, body)
    note_change(w, slot, False)


@helper
def reroute(w: World, slot: int) -> None:
    settle(w, slot)
    set_off(w, slot)


@helper
def put_at(w: World, slot: int, x: float, y: float, jump: bool) -> None:
    """Moves an actor at once. After a `jump`, nothing on the way is touched and no streak is drawn."""
    body = w.bodies[slot]
    settle(w, slot)
    if jump:
        dx, dy = all_wiggles(w, body)
        body.previous_x, body.previous_y = x, y
        x -= dx
        y -= dy
    body.anchor_x, body.anchor_y = x, y
    set_off(w, slot)


@helper
def without(w: World, first: int, row: int) -> int:
    """Takes a coroutine out of a list of duties, and gives the list's first row."""
    if first == row:
        return w.coroutines[row].next_duty
    before = w.coroutines[first]
    while before.next_duty != row:
        before = w.coroutines[before.next_duty]
    before.next_duty = w.coroutines[row].next_duty
    return first


@helper
def end_motion(w: World, row: int, arrived: bool) -> None:
    """Ends a coroutine's motion, wiggle, turn or acceleration. One that was suspended by it goes on."""
    co = w.coroutines[row]
    slot, duty = co.actor, co.duty
    actor, body = w.actors[slot], w.bodies[slot]
    co.duty = Duty.NONE
    if actor.life < Life.DYING:
        return
    if arrived and duty <= Duty.CIRCLE:
        # The clock rounds down, so go the last hair's breadth.
        _stop_after(w, slot, body.limit)
        if duty != Duty.CIRCLE:
            body.anchor_x, body.anchor_y = co.goal_x, co.goal_y
    else:
        settle(w, slot)
    if duty <= Duty.STAY:
        actor.motion = without(w, actor.motion, row)
    elif duty == Duty.WIGGLE:
        dx, dy = wiggle_offset(co, w.state.now)
        body.anchor_x += dx
        body.anchor_y += dy
        body.wiggles = without(w, body.wiggles, row)
    elif actor.turner == row:
        actor.turner, actor.turn_rate = 0, 0.0
        if arrived:
            actor.heading = modulo(co.goal_x, 360.0)
    elif actor.accelerator == row:
        actor.accelerator, actor.acceleration = 0, 0.0
        if arrived:
            actor.speed = co.goal_x
    set_off(w, slot)
