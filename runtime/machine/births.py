"""Makes actors. Each is put together in the draft slot, and then moved to a slot or packed as a plain bullet."""

import math

from .camera import aim_camera
from .coroutines import hold_encounters, launch_key, new_call, take_step
from .dice import mix
from .enums import Fault, Happening, Layer, Life, Offscreen, Role, Stat, Tag, Trigger, Walls
from .events import report
from .glances import distrust
from .grid import note_change
from .jit import helper, inline
from .limits import LARGEST, LARGEST_AMOUNT, MAX_ACTORS, MAX_PLAIN_BULLETS, MAX_PLAYERS, NEVER, SECOND, TICK
from .maths import bearing, duration, modulo
from .memory import clear_row, copy_row
from .paths import bullet_place, place_of
from .records import DRAFT, Body, Coroutine, Instruction, Value
from .schedule import resume
from .stats import base_stat, store_stat
from .statuses import restate
from .styles import release_style, share_style
from .timers import arm
from .triggers import fire
from .values import new_block, number, pass_arguments, put_actor, value
from .world import World, fail, next_ticket, take

# What a Bullet and its Style have no field for.
_COMPACT = (Stat.SPEED, Stat.HEADING, Stat.SIZE, Stat.DAMAGE, Stat.LIFESPAN, Stat.OFFSCREEN, Stat.POSITION)
_LOOKS = (Stat.COLOR, Stat.SHAPE, Stat.SPRITE, Stat.GLOW, Stat.WALLS)
_FULL_STATS = sum(1 << stat for stat in Stat if stat not in _COMPACT + _LOOKS)


@inline
def stand_at(body: Body, x: float, y: float) -> None:
    body.x = body.previous_x = body.anchor_x = x
    body.y = body.previous_y = body.anchor_y = y


@inline
def finite(stat: int, amount: float) -> float:
    """Infinite health or damage is the most that there can be."""
    is_amount = stat == Stat.HEALTH or stat == Stat.MAX_HEALTH or stat == Stat.DAMAGE
    return LARGEST_AMOUNT if is_amount and amount == math.inf else amount


@helper
def is_sound(w: World, stat: int, amount: float) -> bool:
    """Whether the stat can have this value. False after failing."""
    if stat == Stat.LIFESPAN or stat == Stat.PIERCE or stat == Stat.GRACE:
        return True
    most = LARGEST if stat == Stat.SPEED or stat == Stat.HEADING or stat == Stat.SIZE else LARGEST_AMOUNT
    if abs(amount) > most:
        fail(w, Fault.TOO_LARGE, most)
    elif stat == Stat.MAX_HEALTH and amount <= 0:
        fail(w, Fault.NO_HEALTH, amount)
    elif stat == Stat.SIZE and amount < 0:
        fail(w, Fault.NEGATIVE, amount)
    return w.state.fault == Fault.NONE


@helper
def act_as_draft(w: World, co: Coroutine) -> None:
    state = w.state
    state.drafting = 1
    state.spawner_actor, state.spawner_key, state.spawner_draws = co.actor, co.key, co.draws
    co.actor = DRAFT


@helper
def act_as_spawner(w: World, co: Coroutine) -> None:
    state = w.state
    state.drafting = 0
    co.actor, co.key, co.draws = state.spawner_actor, state.spawner_key, state.spawner_draws


@helper
def begin_draft(w: World, co: Coroutine, instruction: Instruction) -> None:
    named, state = value(w, co, instruction.a), w.state
    if named.tag != Tag.KIND or not w.kinds[int(named.x)].function:
        co.pc = instruction.jump
        return
    if not take_step(w, co):
        return
    draft, body = w.actors[DRAFT], w.bodies[DRAFT]
    copy_row(draft, w.blueprints[int(named.x)])
    state.last_id += 1
    draft.id, draft.born, draft.origin = state.last_id, state.now, co.pc - 1
    draft.key, draft.index = launch_key(w, co, instruction), number(w, co, instruction.c)
    draft.encounter, draft.parent, draft.parent_id = co.encounter, co.actor, w.actors[co.actor].id
    if w.kinds[draft.kind].block_size:
        draft.block = new_block(w, w.kinds[draft.kind].block_size, -draft.kind)
    draft.focus = w.actors[co.actor].focus if co.actor else co.focus
    if co.actor and (draft.role == Role.BULLET or draft.role == Role.PROP):
        draft.side = w.actors[co.actor].side
    state.given = 1 << Stat.POSITION.value
    if instruction.b:
        x, y = value(w, co, instruction.b).x, value(w, co, instruction.b).y
    elif co.actor:
        x, y = place_of(w, co.actor)
    else:
        x, y = state.width / 2, state.height / 2
        state.given = 0
    stand_at(body, x, y)
    if instruction.e:
        draft.heading = base_stat(w, co.actor, Stat.HEADING)
        state.given |= 1 << Stat.HEADING.value
    act_as_draft(w, co)


@helper
def set_draft_stat(w: World, stat: int, given: Value) -> None:
    """Health and its maximum each stand in for the other until both are given."""
    draft, amount = w.actors[DRAFT], finite(stat, given.x)
    if given.tag == Tag.NOTHING:
        return
    if stat == Stat.POSITION:
        stand_at(w.bodies[DRAFT], given.x, given.y)
    elif is_sound(w, Stat.MAX_HEALTH.value if stat == Stat.HEALTH else stat, amount):
        store_stat(draft, stat, amount)
        if stat == Stat.HEALTH and not (w.state.given >> Stat.MAX_HEALTH.value) & 1:
            draft.max_health = amount
        if stat == Stat.MAX_HEALTH and not (w.state.given >> Stat.HEALTH.value) & 1:
            draft.health = amount
    w.state.given |= 1 << stat


@helper
def count_actor(w: World, kind: int, change: int) -> None:
    w.population[w.blueprints[kind].role].value += change
    while kind:
        w.kinds[kind].alive += change
        kind = w.kinds[kind].parent


@helper
def _pack_bullet(w: World) -> None:
    draft, body = w.actors[DRAFT], w.bodies[DRAFT]
    distrust(w, w.bullets.space.used)
    bullet = w.bullets[take(w, w.bullets.space, 1)]
    bullet.x, bullet.y, bullet.heading, bullet.speed = body.x, body.y, draft.heading, draft.speed
    bullet.born, bullet.expires = draft.born, draft.born + duration(draft.lifespan)
    bullet.kind, bullet.style, bullet.side = draft.kind, share_style(w, draft), draft.side
    bullet.offscreen, bullet.seen, bullet.walls = draft.offscreen, 0, draft.walls
    bullet.id, bullet.key, bullet.index, bullet.origin = draft.id, draft.key, int(draft.index), draft.origin
    bullet.parent, bullet.parent_id = draft.parent, draft.parent_id


@inline
def drop_bullet(w: World, index: int) -> None:
    """Leaves a hole for the next sweep to close."""
    release_style(w, w.bullets[index].style)
    w.bullets[index].kind = 0
    distrust(w, index)
    w.state.bullet_holes += 1


@helper
def time_lifespan(w: World, slot: int) -> None:
    actor = w.actors[slot]
    end = actor.born + duration(actor.lifespan)
    if actor.timer == 0 and end < NEVER:
        actor.timer = new_call(w, w.state.lifespan_function, 0, slot, mix(actor.key, 0))
    if actor.timer:
        arm(w, actor.timer, max(end, w.state.now))


@helper
def _move_in(w: World, slot: int, x: float, y: float) -> None:
    """Gives the actor that was just written to this slot its body, its family and its lifespan."""
    actor, body = w.actors[slot], w.bodies[slot]
    actor.life, actor.ticket = Life.ALIVE, next_ticket(w)
    clear_row(body)
    stand_at(body, x, y)
    body.since, body.layer, body.strikes = w.state.now, Layer.NONE, Layer.NONE
    if actor.role == Role.BULLET:
        body.strikes = 1 - actor.side
    elif actor.role != Role.PROP:
        body.layer = Layer.PICKUPS.value if actor.role == Role.PICKUP else actor.side
        if body.layer != Layer.FRIENDS:
            body.strikes = Layer.FRIENDS
    restate(w, slot)
    body.present = 1
    note_change(w, slot, True)

    parent = w.actors[actor.parent]
    if actor.parent and parent.id == actor.parent_id:
        actor.next_sibling, parent.first_child = parent.first_child, slot
        if actor.next_sibling:
            w.actors[actor.next_sibling].previous_sibling = slot
    time_lifespan(w, slot)


@helper
def _new_slot(w: World) -> int:
    slot = w.actors.space.free
    if slot == 0:
        return take(w, w.actors.space, 1)
    w.actors.space.free = w.actors[slot].coroutines
    return slot


@inline
def actors_are_full(w: World) -> bool:
    return w.actors.space.used - (DRAFT + 1) >= MAX_ACTORS and not w.actors.space.free


@helper
def unpack_bullet(w: World, index: int, x: float, y: float) -> int:
    """Makes a full actor of a plain bullet that is now at (x, y)."""
    bullet, slot = w.bullets[index], _new_slot(w)
    actor, style = w.actors[slot], w.styles[bullet.style]
    copy_row(actor, w.blueprints[bullet.kind])
    actor.id, actor.key, actor.index, actor.origin = bullet.id, bullet.key, bullet.index, bullet.origin
    actor.parent, actor.parent_id, actor.born = bullet.parent, bullet.parent_id, bullet.born
    actor.heading, actor.speed, actor.walls = bullet.heading, bullet.speed, bullet.walls
    actor.size, actor.damage, actor.glow, actor.color = style.size, style.damage, style.glow, style.color
    actor.shape, actor.sprite, actor.overridden = style.shape, style.sprite, style.overridden
    actor.side, actor.offscreen, actor.behaves = bullet.side, bullet.offscreen, 1
    if w.kinds[actor.kind].block_size:  # since a reload
        actor.block = new_block(w, w.kinds[actor.kind].block_size, -actor.kind)
    if bullet.expires < NEVER:
        actor.lifespan = (bullet.expires - bullet.born) / SECOND
    actor.travelled = abs(bullet.speed) * (w.state.now - bullet.born) / SECOND
    _move_in(w, slot, x, y)
    body = w.bodies[slot]
    body.seen = bullet.seen
    body.previous_x, body.previous_y = bullet_place(bullet, (w.state.tick - 1) * TICK)
    bullet.parent = slot  # a contact that is already booked follows it there
    drop_bullet(w, index)
    return slot


@helper
def _take_seat(w: World, slot: int) -> None:
    for seat in range(MAX_PLAYERS):
        if w.seats[seat].actor == 0:
            w.seats[seat].actor = slot
            w.actors[slot].seat = seat + 1
            w.state.had_player += 1
            return


@helper
def give_birth(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    """In order: its timers start, its `spawn` handlers run, its chain runs, and the spawner goes on."""
    draft, body = w.actors[DRAFT], w.bodies[DRAFT]
    act_as_spawner(w, co)
    draft.health = min(draft.health, draft.max_health)
    if instruction.a:
        target = value(w, co, instruction.a)
        draft.heading = bearing(target.x - body.x, target.y - body.y)
    if instruction.b and is_sound(w, Stat.HEADING, number(w, co, instruction.b)):
        draft.heading = modulo(draft.heading + number(w, co, instruction.b), 360.0)
    if instruction.a or instruction.b:
        draft.overridden |= 1 << Stat.HEADING.value
    chained = 0 if instruction.key and draft.role == Role.BULLET else instruction.c
    plain = (
        w.kinds[draft.kind].plain != 0
        and (instruction.to | chained | instruction.e | (w.state.given & _FULL_STATS)) == 0
        and draft.offscreen != Offscreen.RESPAWN
        and draft.walls != Walls.SLIDE
    )
    if plain and w.bullets.space.used - w.state.bullet_holes >= MAX_PLAIN_BULLETS:
        fail(w, Fault.TOO_MANY_BULLETS, MAX_PLAIN_BULLETS)
    elif not plain and actors_are_full(w):
        fail(w, Fault.TOO_MANY_ACTORS, MAX_ACTORS)
    elif draft.role == Role.PLAYER and w.population[Role.PLAYER].value == MAX_PLAYERS:
        fail(w, Fault.TOO_MANY_PLAYERS, MAX_PLAYERS)
    if w.state.fault:
        return
    count_actor(w, draft.kind, 1)
    body.size = draft.size
    report(w, Happening.SPAWN, DRAFT, 0, draft.speed)
    if plain:
        _pack_bullet(w)
        return

    slot = _new_slot(w)
    actor = w.actors[slot]
    copy_row(actor, draft)
    if actor.role == Role.PLAYER:
        _take_seat(w, slot)
    elif actor.role == Role.ENEMY:
        hold_encounters(w, actor.encounter, 1)
    _move_in(w, slot, body.x, body.y)
    if actor.seat:
        aim_camera(w)
    if value(w, co, instruction.e).tag == Tag.GROUP:
        actor.group = int(value(w, co, instruction.e).y)
        w.heap[actor.group + 1].x += 1
    if instruction.to:
        put_actor(w, value(w, co, instruction.to), slot)

    resume(w, row)
    w.state.nesting += 1
    if chained:
        chain = new_call(w, chained, 0, slot, mix(actor.key, 1))
        pass_arguments(w, co, instruction.d, w.coroutines[chain].frame + 1)
        resume(w, chain)
    else:
        actor.behaves = 1
        fire(w, slot, Trigger.DOES, 0)
    fire(w, slot, Trigger.SPAWN, 0)
    fire(w, slot, Trigger.WATCH, 0)
