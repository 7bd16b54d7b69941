"""Finds the members of a crowd: a kind, a group, a side, a list of actors and so on."""

import math

from .births import actors_are_full, unpack_bullet
from .board import way_left
from .dice import draw
from .enums import Crowd, Fault, Layer, Role, Tag
from .grid import find_near, is_within, layer_population
from .jit import helper, inline
from .limits import FINDS_PER_STEP, LARGEST, MAX_ACTORS
from .maths import length
from .opcodes import Search
from .paths import bullet_place, distance_travelled, place_of
from .records import DRAFT, Coroutine, Instruction, Value
from .schedule import retry
from .values import block_size, new_block, number, put, put_actor, put_number, slot_of, value
from .world import World, fail, reserve

_FIRST_REACH = 1.0


@inline
def is_a(w: World, kind: int, ancestor: int) -> bool:
    while kind and kind != ancestor:
        kind = w.kinds[kind].parent
    return kind != 0


@inline
def _is_crowd(crowd: Value, name: int) -> bool:
    return crowd.tag == Tag.CROWD and crowd.x == name


@helper
def _role_of(w: World, crowd: Value) -> int:
    """The role that all members have, or -1."""
    if crowd.tag == Tag.KIND:
        return w.blueprints[int(crowd.x)].role
    if _is_crowd(crowd, Crowd.SHOTS):
        return Role.BULLET.value
    return int(crowd.x) if crowd.tag == Tag.CROWD and int(crowd.x) <= Crowd.PROPS else -1


@helper
def _layer_of(w: World, co: Coroutine, crowd: Value) -> int:
    """The grid that has all its members, if one does."""
    role = _role_of(w, crowd)
    if _is_crowd(crowd, Crowd.ALLIES):
        return w.actors[co.actor].side
    if _is_crowd(crowd, Crowd.OPPONENTS):
        return 1 - w.actors[co.actor].side
    if role == Role.ENEMY:
        return Layer.ENEMIES.value
    if role == Role.TOWER or role == Role.PLAYER:
        return Layer.FRIENDS.value
    return Layer.PICKUPS.value if role == Role.PICKUP else Layer.NONE.value


@helper
def _unpack_members(w: World, co: Coroutine, crowd: Value, x: float, y: float, radius: float) -> bool:
    for index in range(w.bullets.space.used):
        bullet = w.bullets[index]
        if bullet.kind == 0 or bullet.expires <= w.state.now:
            continue
        if crowd.tag == Tag.KIND and not is_a(w, bullet.kind, int(crowd.x)):
            continue
        if _is_crowd(crowd, Crowd.SHOTS) and bullet.parent_id != w.actors[co.actor].id:
            continue
        at_x, at_y = bullet_place(bullet, w.state.now)
        if length(at_x - x, at_y - y) <= radius + 1e-9:
            if actors_are_full(w):
                fail(w, Fault.TOO_MANY_ACTORS, MAX_ACTORS)
            if w.state.cramped or w.state.fault:
                return False
            unpack_bullet(w, index, at_x, at_y)
    return not w.state.cramped


@inline
def _add(w: World, slot: int) -> None:
    w.found[w.found.space.used].slot = slot
    w.found.space.used += 1


@helper
def _add_candidates(w: World, co: Coroutine, crowd: Value, layer: int) -> None:
    if crowd.tag == Tag.ACTOR:
        _add(w, slot_of(w, co, crowd))
    elif crowd.tag == Tag.LIST:
        for k in range(block_size(w, int(crowd.y))):
            _add(w, slot_of(w, co, w.heap[int(crowd.y) + 1 + k]))
    elif _is_crowd(crowd, Crowd.CHILDREN) or _is_crowd(crowd, Crowd.SHOTS):
        slot = w.actors[co.actor].first_child
        while slot:
            if (w.actors[slot].role == Role.BULLET) == _is_crowd(crowd, Crowd.SHOTS):
                _add(w, slot)
            slot = w.actors[slot].next_sibling
    elif crowd.tag == Tag.KIND or crowd.tag == Tag.CROWD or crowd.tag == Tag.GROUP:
        for slot in range(DRAFT + 1, w.actors.space.used):
            body = w.bodies[slot]
            if body.present and (body.layer == layer or crowd.tag == Tag.GROUP):
                _add(w, slot)


@helper
def gather(w: World, co: Coroutine, crowd: Value, x: float, y: float, radius: float, bullets: bool) -> bool:
    """Fills `found`, in no set order, with the members within the radius. False if room must be made first."""
    w.found.space.used = 0
    role, layer = _role_of(w, crowd), _layer_of(w, co, crowd)
    if role == Role.BULLET and not (bullets and _unpack_members(w, co, crowd, x, y, radius)):
        return not bullets
    if crowd.tag == Tag.LIST and not reserve(w, w.found.space, block_size(w, int(crowd.y))):
        return False
    if radius < 0 or (layer != Layer.NONE and layer_population(w, layer) == 0):
        return True
    if radius < math.inf and layer != Layer.NONE:
        find_near(w, layer, x, y, radius, False)
        if role < 0:
            return True
        radius = math.inf
    else:
        _add_candidates(w, co, crowd, layer)
    count, w.found.space.used = w.found.space.used, 0
    for k in range(count):
        slot = w.found[k].slot
        actor = w.actors[slot]
        if (
            w.bodies[slot].present
            and (actor.role == role or role < 0)
            and (bullets or actor.role != Role.BULLET)
            and (crowd.tag != Tag.KIND or is_a(w, actor.kind, int(crowd.x)))
            and (crowd.tag != Tag.GROUP or actor.group == int(crowd.y))
            and (radius == math.inf or is_within(w, slot, x, y, radius))
        ):
            _add(w, slot)
    return True


@helper
def _sift(w: World, place: int, count: int) -> None:
    slot, score = w.found[place].slot, w.found[place].score
    child = 2 * place + 1
    while child < count:
        if child + 1 < count and w.found[child + 1].score > w.found[child].score:
            child += 1
        if w.found[child].score <= score:
            break
        w.found[place].slot, w.found[place].score = w.found[child].slot, w.found[child].score
        place, child = child, 2 * child + 1
    w.found[place].slot, w.found[place].score = slot, score


@helper
def sort_found(w: World) -> None:
    """Oldest first, by heapsort: what happens to a crowd must not depend on how the grid was built."""
    count = w.found.space.used
    in_order = True
    for k in range(count):
        w.found[k].score = w.actors[w.found[k].slot].id
        in_order = in_order and (k == 0 or w.found[k - 1].score <= w.found[k].score)
    if in_order:
        return
    for place in range(count // 2 - 1, -1, -1):
        _sift(w, place, count)
    for end in range(count - 1, 0, -1):
        top, last = w.found[0], w.found[end]
        top.slot, last.slot = last.slot, top.slot
        top.score, last.score = last.score, top.score
        _sift(w, 0, end)


@helper
def _known_count(w: World, co: Coroutine, crowd: Value) -> int:
    """The size of a crowd that is kept counted, or -1."""
    if crowd.tag == Tag.KIND:
        return w.kinds[int(crowd.x)].alive
    if crowd.tag == Tag.GROUP:
        return int(w.heap[int(crowd.y) + 1].x)
    if crowd.tag == Tag.CROWD and int(crowd.x) <= Crowd.PROPS:
        return w.population[int(crowd.x)].value
    layer = _layer_of(w, co, crowd)
    return -1 if layer == Layer.NONE else layer_population(w, layer)


@helper
def _drop_from_found(w: World, slot: int) -> None:
    count, w.found.space.used = w.found.space.used, 0
    for k in range(count):
        if w.found[k].slot != slot:
            _add(w, w.found[k].slot)


@helper
def _still_to_go(w: World, slot: int) -> float:
    """On a board with a way to a destination, how far that is; otherwise, minus how far it has come."""
    x, y = place_of(w, slot)
    left = way_left(w, x, y) if w.state.columns else math.inf
    return left - 2 * LARGEST if left < math.inf else -min(distance_travelled(w, slot), LARGEST)


@helper
def _best_found(w: World, search: int, x: float, y: float) -> int:
    """Of equals, the oldest."""
    best, best_score = 0, math.inf
    for k in range(w.found.space.used):
        slot = w.found[k].slot
        actor = w.actors[slot]
        if search == Search.NEAREST:
            at_x, at_y = place_of(w, slot)
            score = length(at_x - x, at_y - y)
        else:
            score = actor.health if search == Search.WEAKEST else _still_to_go(w, slot)
        if score < best_score or (score == best_score and actor.id < w.actors[best].id):
            best, best_score = slot, score
    return best


@helper
def search(w: World, row: int, co: Coroutine, instruction: Instruction) -> None:
    crowd, centre, result = (
        value(w, co, instruction.a),
        value(w, co, instruction.c),
        value(w, co, instruction.to),
    )
    wanted, x, y = instruction.d, centre.x, centre.y
    radius = number(w, co, instruction.b) if instruction.b else math.inf
    if (instruction.b and value(w, co, instruction.b).tag == Tag.NOTHING) or (
        instruction.c and centre.tag != Tag.POINT
    ):
        radius = -1.0
    if wanted == Search.ITEMS and crowd.tag == Tag.LIST:
        put(result, Tag.LIST, 0.0, crowd.y)
        return
    if wanted == Search.COUNT and radius == math.inf and _known_count(w, co, crowd) >= 0:
        put_number(result, _known_count(w, co, crowd))
        return

    # The nearest is usually close, so look there before looking everywhere.
    widens = wanted == Search.NEAREST and _layer_of(w, co, crowd) != Layer.NONE and w.actors.space.used > 64
    reach = min(_FIRST_REACH, radius) if widens else radius
    while True:
        if not gather(w, co, crowd, x, y, reach, True):
            if not w.state.fault:
                retry(w, row)
            return
        if Search.NEAREST <= wanted <= Search.ANY:
            _drop_from_found(w, co.actor)
        if w.found.space.used or reach >= radius:
            break
        reach = min(4 * reach, radius) if reach < 64 else radius

    count = w.found.space.used
    if wanted == Search.COUNT:
        put_number(result, count)
    elif wanted == Search.TOTAL_HEALTH:
        sort_found(w)
        total = 0.0
        for k in range(count):
            total += w.actors[w.found[k].slot].health
        put_number(result, total)
    elif wanted < Search.ANY:
        put_actor(w, result, _best_found(w, wanted, x, y))
    elif wanted == Search.ANY:
        sort_found(w)
        put_actor(w, result, w.found[int(draw(co) * count)].slot if count else 0)
    elif reserve(w, w.heap.space, count):
        sort_found(w)
        members = new_block(w, count, 0)
        for k in range(count):
            put_actor(w, w.heap[members + 1 + k], w.found[k].slot)
        put(result, Tag.LIST, 0.0, members)
    else:
        retry(w, row)
        return
    w.state.steps += count // FINDS_PER_STEP
