"""Writes down what happens, for whoever listens."""

from .enums import Happening, Reason, Stat
from .jit import helper, inline
from .memory import clear_row
from .paths import place_of
from .records import Event
from .stats import stat_of
from .world import World, take


@inline
def heard(w: World, happening: int) -> bool:
    return (w.state.heard >> happening) & 1 == 1


@inline
def departure(reason: int) -> int:
    if reason == Reason.DEATH:
        return Happening.DEATH.value
    return (
        Happening.IMPACT.value if reason == Reason.HIT or reason == Reason.WALL else Happening.DESPAWN.value
    )


@helper
def new_event(w: World, happening: int, detail: int) -> Event:
    event = w.events[take(w, w.events.space, 1)]
    clear_row(event)
    event.tick = w.state.tick
    event.happening = happening
    event.detail = detail
    return event


@helper
def _report(w: World, happening: int, slot: int, detail: int, amount: float) -> None:
    actor, event = w.actors[slot], new_event(w, happening, detail)
    event.id, event.kind, event.parent_id = actor.id, actor.kind, actor.parent_id
    event.x, event.y = place_of(w, slot)
    event.size, event.color = w.bodies[slot].size, int(stat_of(w, slot, Stat.COLOR))
    event.shape, event.sprite = int(stat_of(w, slot, Stat.SHAPE)), int(stat_of(w, slot, Stat.SPRITE))
    event.fade = actor.fade
    event.health, event.heading, event.amount = actor.health, actor.heading, amount


@inline
def report(w: World, happening: int, slot: int, detail: int, amount: float) -> None:
    if heard(w, happening):
        _report(w, happening, slot, detail, amount)
