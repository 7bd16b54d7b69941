"""Each coroutine's one timer.

Alarms for later ticks wait in a wheel, in chunks, so that neither setting one nor collecting a tick's worth
chases pointers. One that is called off stays where it is, and no longer matches its coroutine.
"""

from .enums import Due, Duty, Rest
from .jit import helper, inline
from .limits import NEVER, TICK
from .memory import copy_row, prefetch
from .schedule import book, delist
from .world import World, next_ticket, take

WHEEL_SIZE = 1024
CHUNK = 16
_LONGEST_SHIFT = 8
_LOOKAHEAD = 4
CACHED_COROUTINES = 500  # with fewer, asking ahead is only more work


@inline
def disarm(w: World, row: int) -> None:
    co = w.coroutines[row]
    co.alarm = 0
    if co.bucket:
        delist(w, row)


@helper
def _new_chunk(w: World) -> int:
    chunk = w.alarms.space.free
    if chunk == 0:
        return take(w, w.alarms.space, CHUNK)
    w.alarms.space.free = w.alarms[chunk].next_chunk
    return chunk


@inline
def _set_alarm(w: World, time: int, ticket: int, row: int) -> None:
    bucket = w.wheel[((time + TICK - 1) // TICK) & (WHEEL_SIZE - 1)]
    place = bucket.count & (CHUNK - 1)
    if place == 0:
        chunk = _new_chunk(w)
        if bucket.count:
            w.alarms[bucket.last].next_chunk = chunk
        else:
            bucket.first = chunk
        bucket.last = chunk
    alarm = w.alarms[bucket.last + place]
    alarm.time, alarm.ticket, alarm.row = time, ticket, row
    bucket.count += 1


@helper
def arm(w: World, row: int, wake: int) -> None:
    """Of two timers that are due together, the one set first fires first."""
    disarm(w, row)
    co = w.coroutines[row]
    co.wake = wake
    if wake >= NEVER:
        return
    co.alarm = next_ticket(w)
    if wake <= w.state.tick * TICK:
        book(w, wake, co.alarm, Due.WAKE, row, 0)
    else:
        _set_alarm(w, wake, co.alarm, row)


@helper
def _empty_bucket(w: World) -> int:
    """Moves this tick's alarms to `unsorted`, and gives their number. Those of later laps go back."""
    bucket, end = w.wheel[w.state.tick & (WHEEL_SIZE - 1)], w.state.tick * TICK
    chunk, left, count = bucket.first, bucket.count, 0
    bucket.count = 0
    while left > 0:
        for index in range(chunk, chunk + min(left, CHUNK)):
            alarm = w.alarms[index]
            if alarm.time <= end:
                copy_row(w.unsorted[count], alarm)
                count += 1
            elif w.coroutines[alarm.row].alarm == alarm.ticket:
                _set_alarm(w, alarm.time, alarm.ticket, alarm.row)
        following = w.alarms[chunk].next_chunk
        w.alarms[chunk].next_chunk, w.alarms.space.free = w.alarms.space.free, chunk
        chunk, left = following, left - CHUNK
    return count


@helper
def collect_alarms(w: World) -> None:
    """Fills `due` in order of time, by a counting sort. Any that it leaves far out of place go on the agenda."""
    count, began = _empty_bucket(w), (w.state.tick - 1) * TICK + 1
    for place in range(count + 1):
        w.bins[place].value = 0
    for k in range(count):
        w.bins[(w.unsorted[k].time - began) * count // TICK + 1].value += 1
    for place in range(count):
        w.bins[place + 1].value += w.bins[place].value
    for k in range(count):
        start = w.bins[(w.unsorted[k].time - began) * count // TICK]
        copy_row(w.due[start.value], w.unsorted[k])
        start.value += 1
    kept = 0
    for k in range(count):
        time, ticket, row = w.due[k].time, w.due[k].ticket, w.due[k].row
        if kept > _LONGEST_SHIFT and w.due[kept - _LONGEST_SHIFT].time > time:
            book(w, time, ticket, Due.WAKE, row, 0)
            continue
        place = kept
        while place and w.due[place - 1].time > time:
            copy_row(w.due[place], w.due[place - 1])
            place -= 1
        w.due[place].time, w.due[place].ticket, w.due[place].row = time, ticket, row
        kept += 1
    w.due.space.used, w.state.next_due = kept, 0


@inline
def prefetch_wakers(w: World) -> None:
    """In a large world a wake is mostly waiting for memory, so ask ahead: for the row, and then for its actor."""
    last, index = w.due.space.used - 1, w.state.next_due
    prefetch(w.coroutines[w.due[min(index + 2 * _LOOKAHEAD, last)].row])
    co = w.coroutines[w.due[min(index + _LOOKAHEAD, last)].row]
    if co.duty != Duty.STATUS and co.rest != Rest.FREE:
        prefetch(w.actors[co.actor])
        prefetch(w.bodies[co.actor])
        prefetch(w.heap[co.frame])
