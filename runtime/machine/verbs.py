"""The instructions by which an actor moves, changes, and acts on others."""

from .births import finite, is_sound, time_lifespan
from .collisions import sweep_actor
from .combat import push_departure, push_hit
from .coroutines import push_cancel
from .crowds import gather, sort_found
from .enums import Due, Duty, Fault, Life, Reason, Rest, Role, Stat, Work
from .expressions import subject_of
from .jit import helper, inline
from .limits import FINDS_PER_STEP, LARGEST, NEVER, SECOND
from .maths import bearing, direction, duration, length, modulo
from .motions import end_motion, put_at, set_off, settle
from .opcodes import Op
from .paths import place_of, wiggle_offset
from .records import Coroutine, Instruction
from .schedule import book, push_job, resume, retry, suspend
from .stats import seconds_since, store_stat
from .statuses import holder_of, lose_status, restate
from .timers import arm, disarm
from .values import number, slot_of, value
from .world import World, fail, next_ticket, reserve

_SMALLEST = 1 / LARGEST


@helper
def _bounded(w: World, co: Coroutine, operand: int) -> float:
    amount = number(w, co, operand)
    if abs(amount) <= LARGEST:
        return amount
    fail(w, Fault.TOO_LARGE, LARGEST)
    return 0.0


@helper
def _positive(w: World, co: Coroutine, operand: int) -> float:
    amount = _bounded(w, co, operand)
    if amount < _SMALLEST:
        fail(w, Fault.NOT_POSITIVE, amount)
    return max(amount, _SMALLEST)


@helper
def _read_motion(w: World, co: Coroutine, instruction: Instruction) -> int:
    """Copies a motion's arguments into its coroutine, and gives its Duty. The body is settled."""
    first = value(w, co, instruction.a)
    co.own_speed, co.speed = int(instruction.e != 0), _bounded(w, co, instruction.e)
    match instruction.op:
        case Op.MOVE:
            if not co.redo:
                co.origin_x, co.origin_y = w.bodies[co.actor].anchor_x, w.bodies[co.actor].anchor_y
            co.goal_x, co.goal_y = (
                first.x + instruction.d * co.origin_x,
                first.y + instruction.d * co.origin_y,
            )
            if not instruction.b:
                return Duty.MOVE.value
            spent = co.done * co.total if co.duty == Duty.GLIDE else seconds_since(w, co.began)
            co.total, co.ease = (
                max(number(w, co, instruction.b), _SMALLEST),
                int(number(w, co, instruction.c)),
            )
            co.done = spent / co.total
            return Duty.GLIDE.value
        case Op.CIRCLE:
            start, way = _bounded(w, co, instruction.b), -1.0 if number(w, co, instruction.d) else 1.0
            # After a reload it turns back from where it is on the circle.
            co.angle = co.angle + (start - co.origin_x) + (co.goal_x - way) * co.done if co.redo else start
            co.radius, co.total = _positive(w, co, instruction.a), 360 * number(w, co, instruction.c)
            co.origin_x, co.goal_x = start, way
            return Duty.CIRCLE.value
        case Op.WIGGLE:
            across, up = direction(_bounded(w, co, instruction.c))
            amplitude, period = _bounded(w, co, instruction.a), _positive(w, co, instruction.b)
            if co.redo:
                co.began = w.state.now - duration(modulo(seconds_since(w, co.began) / co.total, 1.0) * period)
            co.goal_x, co.goal_y, co.total = amplitude * across, amplitude * up, period
            return Duty.WIGGLE.value
        case Op.CHASE:
            co.quarry, co.radius = slot_of(w, co, first), _bounded(w, co, instruction.b)
            co.quarry_id = w.actors[co.quarry].id if co.quarry or not instruction.a else -1
            return Duty.CHASE.value
        case Op.CHARGE:
            if co.redo:
                return Duty.CHARGE.value
            x, y = place_of(w, co.actor)
            co.goal_x, co.goal_y = first.x - x, first.y - y
            if co.goal_x == 0 and co.goal_y == 0:
                co.goal_x, co.goal_y = direction(w.actors[co.actor].heading)
            return Duty.CHARGE.value
        case _:
            return Duty.STAY.value


@inline
def _can_move(w: World, co: Coroutine) -> bool:
    if w.bodies[co.actor].present:
        return True
    co.stalled_at = w.state.now
    return False


@helper
def begin_motion(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    if not _can_move(w, co):
        return
    actor, body = w.actors[co.actor], w.bodies[co.actor]
    settle(w, co.actor)
    co.redo &= int(co.duty != Duty.NONE)
    if not co.redo:
        co.done, co.began = 0.0, w.state.now
    before_x, before_y = wiggle_offset(co, w.state.now) if co.duty == Duty.WIGGLE else (0.0, 0.0)
    duty = co.duty = _read_motion(w, co, instruction)
    if co.redo and duty == Duty.WIGGLE:
        x, y = wiggle_offset(co, w.state.now)
        body.anchor_x += before_x - x
        body.anchor_y += before_y - y
    elif duty == Duty.WIGGLE:
        co.next_duty, body.wiggles = body.wiggles, row
    elif not co.redo:
        if actor.motion and w.coroutines[actor.motion].duty != Duty.STAY:
            disarm(w, actor.motion)
        co.next_duty, actor.motion = actor.motion, row
    if duty == Duty.CHARGE and not co.redo:
        actor.heading = bearing(co.goal_x, co.goal_y)
    set_off(w, co.actor)
    if duty != Duty.STAY:
        suspend(w, row, Rest.WAITING)


@helper
def stay(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    first = co.duty != Duty.STAY
    if first:
        begin_motion(w, row, co, instruction)
    if co.duty != Duty.STAY:
        co.pc = instruction.jump
    elif w.actors[co.actor].motion == row:
        point, body = value(w, co, instruction.a), w.bodies[co.actor]
        w.actors[co.actor].travelled += (
            0.0 if first else length(point.x - body.anchor_x, point.y - body.anchor_y)
        )
        put_at(w, co.actor, point.x, point.y, first)


@helper
def arrive(w: World, row: int, co: Coroutine) -> None:
    """After a REDO, the motion is given up where it is."""
    if co.duty != Duty.NONE:
        if co.began == w.state.now:
            co.stalled_at = w.state.now
        end_motion(w, row, not co.redo)
    co.redo = 0


@helper
def begin_ramp(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """A turn or an acceleration. It takes over from an earlier one, which only waits out its time."""
    actor, turns = w.actors[co.actor], instruction.op == Op.TURN
    amount, time = _bounded(w, co, instruction.a or instruction.b), duration(number(w, co, instruction.d))
    if w.state.fault:
        return
    alive = _can_move(w, co) if time else w.bodies[co.actor].present != 0
    asked = amount
    if co.redo:
        time = max(co.began + time - w.state.now, 0)
        if turns and instruction.a:
            amount -= co.total - co.speed * (co.wake - w.state.now) / SECOND
    else:
        co.began = w.state.now
    co.duty, co.redo = Duty.NONE, 0
    if alive:
        settle(w, co.actor)
    if turns and not instruction.a:
        if instruction.c:
            (x, y), target = place_of(w, co.actor), value(w, co, instruction.c)
            amount = bearing(target.x - x, target.y - y)
        goal, amount = amount, 180 - modulo(180 - (amount - actor.heading), 360.0)
    else:
        goal = actor.heading + amount if turns else amount
    ramps = alive and time != 0
    if turns:
        actor.turner, actor.turn_rate = (row, amount * SECOND / time) if ramps else (0, 0.0)
    else:
        actor.accelerator, actor.acceleration = (
            (row, (goal - actor.speed) * SECOND / time) if ramps else (0, 0.0)
        )
    if ramps:
        co.duty, co.goal_x = Duty.TURN.value if turns else Duty.ACCELERATE.value, goal
        co.total, co.speed = asked if instruction.a else amount, actor.turn_rate
        arm(w, row, w.state.now + time)
        suspend(w, row, Rest.WAITING)
    else:
        store_stat(actor, Stat.HEADING.value if turns else Stat.SPEED.value, goal)
    if alive:
        set_off(w, co.actor)


@helper
def set_stat(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    slot, stat, given = subject_of(w, co, instruction), instruction.b, value(w, co, instruction.c)
    actor, present = w.actors[slot], w.bodies[slot].present
    if stat == Stat.POSITION:
        if present:
            put_at(w, slot, given.x, given.y, True)
    elif stat == Stat.HEALTH:
        if actor.life == Life.ALIVE and given.x > 0:
            actor.health = min(given.x, actor.max_health)
        elif actor.life == Life.ALIVE:
            leave(w, row, slot, Reason.DEATH)
    elif slot and is_sound(w, stat, finite(stat, given.x)):
        if present:
            settle(w, slot)
        store_stat(actor, stat, finite(stat, given.x))
        actor.health = min(actor.health, actor.max_health)
        if present:
            restate(w, slot)
        if present and stat == Stat.LIFESPAN:
            time_lifespan(w, slot)


@helper
def leave(w: World, row: int, slot: int, reason: int) -> None:
    resume(w, row)
    push_departure(w, slot, reason)


@helper
def expire(w: World, row: int, co: Coroutine) -> None:
    """A bullet first hits what it has reached in its last part of a tick."""
    booked = w.agenda.space.used
    if w.actors[co.actor].role == Role.BULLET and not sweep_actor(w, co.actor):
        retry(w, row)
    elif w.agenda.space.used == booked:
        leave(w, row, co.actor, Reason.LIFESPAN)
    else:
        book(w, w.state.now, next_ticket(w), Due.EXIT, co.actor, Reason.LIFESPAN)


@helper
def last(w: World, row: int, co: Coroutine) -> None:
    if co.until > w.state.now:
        arm(w, row, co.until)
        suspend(w, row, Rest.WAITING)
        co.pc -= 1
    else:
        lose_status(w, row)


@inline
def _renew(w: World, status: int, until: int, most_stacks: int) -> None:
    """Leaves in `found` only those for whom the status is more than a later end."""
    count, kept = w.found.space.used, 0
    for k in range(count):  # only so that the rows are all fetched at once
        w.found[k].score = w.coroutines[w.renewed[w.found[k].slot].value].status
    for k in range(count):
        slot = w.found[k].slot
        row = w.renewed[slot].value  # far more likely to be in the cache than the actor
        held = w.coroutines[row]
        if held.status != status or held.actor != slot or held.duty != Duty.STATUS:
            row = w.renewed[slot].value = holder_of(w, slot, status)
            held = w.coroutines[row]
        if row and held.stacks >= most_stacks:
            held.until = max(held.until, until)
        else:
            w.found[kept].slot = slot
            kept += 1
    w.found.space.used = kept


@helper
def affect(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """HURT, HEAL, APPLY and CURE. The oldest target goes first, and the caster's death spares none."""
    amount, op = number(w, co, instruction.a), instruction.op
    until = min(w.state.now + duration(amount), NEVER)
    most_stacks = int(min(max(number(w, co, instruction.e), 1.0), LARGEST))
    if amount <= 0:
        return
    if instruction.b:
        x, y = place_of(w, co.actor)
        w.actors[co.actor].aura = number(w, co, instruction.b)
        if not gather(w, co, value(w, co, instruction.c), x, y, number(w, co, instruction.b), False):
            retry(w, row)
            return
    else:
        w.found[0].slot, w.found.space.used = co.actor, w.bodies[co.actor].present
    reached = w.found.space.used
    if op == Op.APPLY:
        _renew(w, instruction.d, until, most_stacks)
    count = w.found.space.used
    if count and not reserve(w, w.jobs.space, count):
        retry(w, row)
        return
    w.state.steps += reached // FINDS_PER_STEP
    if count == 0:
        return
    sort_found(w)
    resume(w, row)
    w.state.steps += count
    for k in range(count - 1, -1, -1):
        slot = w.found[k].slot
        actor = w.actors[slot]
        points = amount * actor.max_health if instruction.d else amount
        if op == Op.APPLY:
            job = push_job(w, Work.GAIN, slot, actor.id)
            job.detail, job.other, job.other_id = instruction.d, most_stacks, until
        elif op == Op.CURE:
            held = holder_of(w, slot, int(amount))
            if held:
                push_cancel(w, Work.CANCEL, held)
        elif op == Op.HURT:
            push_hit(w, slot, points)
        elif actor.life == Life.ALIVE:
            actor.health = min(actor.health + points, actor.max_health)
