"""What runs next: a stack of jobs for this instant, lists of rows that await a phase, and this tick's agenda."""

from .enums import Rest, Work
from .jit import helper, inline
from .memory import copy_row
from .records import Appointment, Job
from .world import World, next_ticket, take

# The buckets; 0 means none.
READY = 1  # to run as soon as the jobs are done
STAYING = 2  # after this tick's motion
POLLING = 3  # after this tick's collisions
LISTENING = 4  # for a signal
CHOOSING = 5  # for the player
BUCKETS = 6


@inline
def push_job(w: World, work: int, subject: int, stamp: int) -> Job:
    """The job pushed last is done first."""
    job = w.jobs[take(w, w.jobs.space, 1)]
    job.work = work
    job.subject = subject
    job.stamp = stamp
    job.nesting = w.state.nesting
    return job


@helper
def resume(w: World, row: int) -> None:
    """Lets a coroutine go on after the jobs that are pushed from here on. It also stops the running one."""
    co = w.coroutines[row]
    co.rest = Rest.RUNNING
    co.ticket = next_ticket(w)
    push_job(w, Work.RUN, row, co.ticket)


@helper
def retry(w: World, row: int) -> None:
    """Does the current instruction again, after any new jobs and after Python has made room."""
    w.coroutines[row].pc -= 1
    resume(w, row)


@inline
def suspend(w: World, row: int, rest: int) -> None:
    co = w.coroutines[row]
    co.rest = rest
    co.site = co.pc - 1
    co.redo = 0
    co.ticket = 0


@helper
def enlist(w: World, row: int, bucket: int) -> None:
    co, queue = w.coroutines[row], w.buckets[bucket]
    co.bucket = bucket
    co.next_listed = 0
    co.previous_listed = queue.last
    if queue.last:
        w.coroutines[queue.last].next_listed = row
    else:
        queue.first = row
    queue.last = row
    queue.count += 1


@helper
def delist(w: World, row: int) -> None:
    co = w.coroutines[row]
    queue = w.buckets[co.bucket]
    if co.previous_listed:
        w.coroutines[co.previous_listed].next_listed = co.next_listed
    else:
        queue.first = co.next_listed
    if co.next_listed:
        w.coroutines[co.next_listed].previous_listed = co.previous_listed
    else:
        queue.last = co.previous_listed
    queue.count -= 1
    co.bucket = 0


@inline
def is_before(time: int, ticket: int, other: Appointment) -> bool:
    return (time < other.time) | ((time == other.time) & (ticket < other.ticket))


@helper
def book(w: World, time: int, ticket: int, due: int, subject: int, other: int) -> None:
    place = take(w, w.agenda.space, 1)
    while place and is_before(time, ticket, w.agenda[(place - 1) >> 1]):
        copy_row(w.agenda[place], w.agenda[(place - 1) >> 1])
        place = (place - 1) >> 1
    appointment = w.agenda[place]
    appointment.time = time
    appointment.ticket = ticket
    appointment.due = due
    appointment.subject = subject
    appointment.other = other


@helper
def drop_first_appointment(w: World) -> None:
    w.agenda.space.used -= 1
    count = w.agenda.space.used
    last = w.agenda[count]
    place, child = 0, 1
    while child < count:
        right = w.agenda[child + 1]  # at worst `last` itself, which then ends the descent
        child += int(is_before(right.time, right.ticket, w.agenda[child]))
        if not is_before(w.agenda[child].time, w.agenda[child].ticket, last):
            break
        copy_row(w.agenda[place], w.agenda[child])
        place, child = child, 2 * child + 1
    copy_row(w.agenda[place], last)


@helper
def make_ready(w: World, bucket: int) -> None:
    while w.buckets[bucket].first:
        row = w.buckets[bucket].first
        delist(w, row)
        enlist(w, row, READY)
