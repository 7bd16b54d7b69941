"""The tick: wakes in order of exact time, then motion, collisions, conditions and the verdict."""

from .births import act_as_spawner
from .camera import aim_camera
from .collisions import exit_world, remove_bullet, sweep_actors, sweep_bullets, touch
from .combat import depart, dismiss, gain_status, hit, push_hit
from .coroutines import bury_if_done, cancel, new_call, stop_after_fault
from .enums import Due, Fault, Life, Phase, Reason, Rest, Role, Work
from .interpreter import run
from .jit import helper, inline, kernel
from .limits import (
    ALL_STEPS_WHEN_OVERLOADED,
    BUTTONS,
    MAX_DEPTH,
    MAX_PLAYERS,
    MAX_STEPS,
    STEPS_WHEN_OVERLOADED,
)
from .movement import move_bodies
from .readouts import write_checksum
from .records import Job
from .schedule import (
    CHOOSING,
    POLLING,
    READY,
    STAYING,
    delist,
    drop_first_appointment,
    is_before,
    make_ready,
    resume,
)
from .seats import read_seats
from .signals import answer_choice
from .timers import CACHED_COROUTINES, WHEEL_SIZE, collect_alarms, prefetch_wakers
from .triggers import do_firing
from .values import living
from .verdict import verdict_now
from .world import World, next_ticket, reserve

# A call returns after about this many bodies and steps, so that Python can hear Ctrl-C and take keyframes.
_EFFORT_PER_CALL = 100_000


@inline
def _do_job(w: World, job: Job) -> None:
    """The job's row is free again, so read it before anything is pushed."""
    work, subject = job.work, job.subject
    w.state.nesting = job.nesting
    if work == Work.RUN:
        if w.coroutines[subject].ticket == job.stamp:
            run(w, subject)
    elif work <= Work.STOP:
        if w.coroutines[subject].serial == job.stamp:
            cancel(w, work, subject)
    elif work == Work.LAUNCH:
        if job.other == 0 or living(w, job.other, job.other_id):
            row = new_call(w, subject, 0, job.other, job.stamp)
            if job.detail:
                w.state.entry = row
            resume(w, row)
    elif w.actors[subject].id == job.stamp:
        if work == Work.FIRE:
            do_firing(w, subject, job.detail, job.other, job.other_id, job.amount)
        elif work == Work.HIT:
            hit(w, subject, job.amount)
        elif work == Work.DISMISS:
            dismiss(w, subject)
        elif work == Work.BURY:
            w.actors[subject].life = Life.CORPSE
            bury_if_done(w, subject)
        elif w.bodies[subject].present:
            if work == Work.GAIN:
                gain_status(w, subject, job.detail, job.other_id, job.other)
            else:
                depart(w, subject, job.detail)


@inline
def _wake(w: World, row: int) -> None:
    state = w.state
    state.nesting = 0
    if state.overloaded:
        state.steps = MAX_STEPS - STEPS_WHEN_OVERLOADED * int(state.overloaded <= ALL_STEPS_WHEN_OVERLOADED)
    co = w.coroutines[row]
    co.alarm, co.rest, co.ticket = 0, Rest.RUNNING, next_ticket(w)
    run(w, row)  # no job is waiting to go first


@inline
def _alarm_comes_first(w: World) -> bool:
    alarm = w.due[w.state.next_due]
    return w.agenda.space.used == 0 or is_before(alarm.time, alarm.ticket, w.agenda[0])


@inline
def _ring(w: World) -> None:
    if w.coroutines.space.used > CACHED_COROUTINES:
        prefetch_wakers(w)
    alarm = w.due[w.state.next_due]
    w.state.next_due += 1
    if w.coroutines[alarm.row].alarm == alarm.ticket:
        w.state.now = alarm.time
        _wake(w, alarm.row)


@inline
def _was_there(w: World, slot: int, ticket: int) -> bool:
    return w.bodies[slot].present != 0 and w.actors[slot].ticket < ticket


@inline
def _keep_appointment(w: World) -> None:
    first = w.agenda[0]
    time, ticket, due, subject, other = first.time, first.ticket, first.due, first.subject, first.other
    drop_first_appointment(w)
    w.state.now, w.state.nesting = max(w.state.now, time), 0
    if due == Due.WAKE:
        if w.coroutines[subject].alarm == ticket:
            _wake(w, subject)
    elif due == Due.EXIT:
        if _was_there(w, subject, ticket):
            exit_world(w, subject, other)
    elif due == Due.CONTACT:
        if _was_there(w, subject, ticket) and _was_there(w, other, ticket):
            touch(w, subject, other, time)
    elif w.bullets[subject].kind:
        if due == Due.PLAIN_EXIT:
            remove_bullet(w, subject, other, time)
        elif _was_there(w, other, ticket):
            push_hit(w, other, w.styles[w.bullets[subject].style].damage)
            remove_bullet(w, subject, Reason.HIT, time)
    elif due == Due.PLAIN_CONTACT and _was_there(w, other, ticket):
        unpacked = w.bullets[subject].parent
        if w.actors[unpacked].id == w.bullets[subject].id and w.bodies[unpacked].present:
            touch(w, unpacked, other, time)


@helper
def _begin_tick(w: World) -> bool:
    state = w.state
    count = w.wheel[(state.tick + 1) & (WHEEL_SIZE - 1)].count + MAX_PLAYERS
    presses = w.population[Role.PLAYER].value * BUTTONS
    w.due.space.used = state.next_due = 0
    if not (
        reserve(w, w.agenda.space, count)
        and reserve(w, w.due.space, count)
        and reserve(w, w.jobs.space, presses)
    ):
        return False
    state.effort += (0 if state.overloaded else state.steps) + w.actors.space.used + w.bullets.space.used + 50
    state.tick += 1
    state.steps = state.overloaded = state.nesting = state.contact_pairs = 0
    collect_alarms(w)
    read_seats(w)
    return True


@helper
def _next_phase(w: World) -> None:
    state = w.state
    if state.phase == Phase.BEGIN:
        if _begin_tick(w):
            state.phase = Phase.MOVE
    elif state.phase == Phase.MOVE:
        if move_bodies(w):
            make_ready(w, STAYING)
            state.phase = Phase.AIM
    elif state.phase == Phase.AIM:
        aim_camera(w)
        state.phase = Phase.SWEEP_ACTORS
    elif state.phase == Phase.SWEEP_ACTORS:
        if sweep_actors(w):
            state.phase, state.cursor = Phase.SWEEP_BULLETS, 0
    elif state.phase == Phase.SWEEP_BULLETS:
        if sweep_bullets(w):
            state.phase, state.cursor = Phase.POLL, 0
    elif state.phase == Phase.POLL:
        make_ready(w, POLLING)
        state.phase = Phase.JUDGE
    else:
        state.outcome, state.defeat = verdict_now(w)
        if state.checking:
            write_checksum(w)
        state.phase = Phase.BEGIN


@helper
def _recover(w: World) -> None:
    state, co = w.state, w.coroutines[w.state.running]
    if state.running == 0:
        state.fault = Fault.NONE
        return
    if state.drafting:
        act_as_spawner(w, co)
    if state.fault <= Fault.TOO_MANY_VALUES:
        # What led here is still on the stack of jobs, and would try again.
        state.overloaded = max(state.overloaded, 1)
        if state.fault != Fault.RUNAWAY and co.depth < MAX_DEPTH:
            state.steps = MAX_STEPS
    state.fault, co.rest = Fault.NONE, Rest.WAITING
    stop_after_fault(w, state.running)


@kernel
def advance(w: World) -> bool:
    """Runs through `last_tick`. False if it stopped short: for room, for a fault, or to let Python breathe."""
    state = w.state
    state.effort = 0
    if state.fault:
        _recover(w)
    while not (state.cramped or state.fault):
        # All of a tick's contacts are booked before the first is kept.
        sweeping = state.phase == Phase.SWEEP_ACTORS or state.phase == Phase.SWEEP_BULLETS
        if w.jobs.space.used:
            w.jobs.space.used -= 1
            _do_job(w, w.jobs[w.jobs.space.used])
        elif w.buckets[READY].first:
            row = w.buckets[READY].first
            delist(w, row)
            _wake(w, row)
        elif state.next_due < w.due.space.used and _alarm_comes_first(w):
            _ring(w)
        elif w.agenda.space.used and not sweeping:
            _keep_appointment(w)
        elif state.phase == Phase.BEGIN and w.buckets[CHOOSING].first and not state.outcome:
            row = answer_choice(w)
            if row == 0:
                return True
            _wake(w, row)
        elif state.phase == Phase.BEGIN and (state.tick >= state.last_tick or state.outcome):
            return True
        elif state.phase == Phase.BEGIN and state.effort >= _EFFORT_PER_CALL:
            break
        else:
            _next_phase(w)
    return False
