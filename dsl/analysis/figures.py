"""What the Plan alone determines: a kind's stats, and a routine's length, enemies and health.

Dice make a figure a range. Whatever depends on play is None, and is never guessed.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from math import floor, inf, isfinite, isnan
from operator import add, mul, sub, truediv
from typing import NamedTuple

from .. import plan
from ..plan import Block, Expression, Plan
from ..resolve.context import Skipped
from ..words import STATS, VERBS

# Bounds the work for one hover, whatever the loops and calls.
_MAX_STEPS = 20_000
_MAX_DEPTH = 100
# A longer loop or a larger spawn is judged by the range of its passes.
_MAX_UNROLLED = 200


class Between(NamedTuple):
    low: float
    high: float


class OneOf(NamedTuple):
    keys: frozenset[str]


Value = Between | OneOf | list["Value"] | None
Figure = Between | None
Locals = dict[str, Value]
ZERO, ONE = Between(0, 0), Between(1, 1)


class Tally(NamedTuple):
    """The enemies are those that the routine spawns itself, without their offspring."""

    seconds: Figure = ZERO
    enemies: Figure = ZERO
    health: Figure = ZERO


UNKNOWN = Tally(None, None, None)


def _combine(operator: Callable[[float, float], float], left: Value, right: Value) -> Figure:
    if not isinstance(left, Between) or not isinstance(right, Between):
        return None
    if operator is truediv and right.low <= 0 <= right.high:
        return None
    ends = [operator(a, b) for a in left for b in right]
    return None if any(map(isnan, ends)) else Between(min(ends), max(ends))


def _either(left: Value, right: Value) -> Value:
    if isinstance(left, OneOf) and isinstance(right, OneOf):
        return OneOf(left.keys | right.keys)
    return _hull(left, right)


def _hull(left: Value, right: Value) -> Figure:
    if isinstance(left, Between) and isinstance(right, Between):
        return Between(min(left.low, right.low), max(left.high, right.high))
    return None


def _whole(value: Value) -> Figure:
    if not isinstance(value, Between):
        return None
    return Between(*(max(0, floor(end + 1e-9) if isfinite(end) else end) for end in value))


def _times(count: Figure, each: Figure) -> Figure:
    return ZERO if ZERO in (count, each) else _combine(mul, count, each)


def _in_turn(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total = Tally(*(_combine(add, *pair) for pair in zip(total, tally, strict=True)))
    return total


def _lasting(seconds: Figure, body: Tally) -> Tally:
    """For a body that runs in part, or an unknown number of times."""
    return Tally(seconds) if body.enemies == ZERO else Tally(seconds, None, None)


_OPERATORS = {"+": add, "-": sub, "*": mul, "/": truediv}
_EXTREMES: dict[str, Callable[[float, float], float]] = {"min": min, "max": max}


def stat_expressions(script: Plan, key: str) -> dict[str, tuple[Expression, plan.Kind]]:
    """Each stat and var that the kind sets or inherits, and which kind says so."""
    return {
        name: (value, kind) for kind in _ancestry(script, key) for name, value in (*kind.stats, *kind.vars)
    }


def _ancestry(script: Plan, key: str | None) -> list[plan.Kind]:
    line: list[plan.Kind] = []
    while isinstance(kind := script.declarations.get(key or ""), plan.Kind):
        line.insert(0, kind)
        key = kind.parent
    return line


class Reckoner:
    def __init__(self, script: Plan) -> None:
        self.script = script
        self._steps = 0
        self._depth = 0
        # The newborn whose stats are in hand: its kind, and what its spawn overrides.
        self._newborn: tuple[str, Mapping[str, Value]] | None = None

    def _is_spent(self) -> bool:
        self._steps += 1
        return self._steps > _MAX_STEPS or self._depth > _MAX_DEPTH

    def stat(self, key: str, name: str, given: Mapping[str, Value]) -> Value:
        """A stat or var at birth."""
        written = stat_expressions(self.script, key)

        def stated(name: str) -> Value:
            return given[name] if name in given else self.value(written[name][0], {})

        outer, self._newborn = self._newborn, (key, given)
        healths = [each for each in ("health", "max_health") if each in given or each in written]
        kind = self.script.declarations.get(key)
        if name in given or name in written:
            value = stated(name)
        elif name in ("health", "max_health"):
            value = stated(healths[0]) if healths else ONE
        else:
            default = (
                STATS[name].default_for(kind.role) if name in STATS and isinstance(kind, plan.Kind) else None
            )
            value = self.value(default, {})
        if name == "health" and len(healths) == 2:
            value = _combine(min, value, stated("max_health"))
        self._newborn = outer
        return value

    def value(self, node: Expression | None, scope: Locals) -> Value:
        if self._is_spent():
            return None
        self._depth += 1
        value = self._value(node, scope)
        self._depth -= 1
        return value

    def _value(self, node: Expression | None, scope: Locals) -> Value:
        match node:
            case plan.Number():
                return Between(node.value, node.value)
            case plan.Local():
                return scope.get(node.name)
            case plan.Global():
                declaration = self.script.declarations.get(node.key)
                if isinstance(declaration, plan.Variable):
                    return None if declaration.form == "var" else self.value(declaration.value, {})
                return OneOf(frozenset((node.key,)))
            case plan.Member(subject=None) | plan.KindVar(subject=None) if self._newborn:
                return self.stat(self._newborn[0], node.name, self._newborn[1])
            case plan.Range():
                return _hull(self.value(node.low, scope), self.value(node.high, scope))
            case plan.Pick():
                return reduce(_either, (self.value(option, scope) for option in node.options))
            case plan.Conditional():
                return _either(self.value(node.then, scope), self.value(node.otherwise, scope))
            case plan.ListOf():
                return [self.value(item, scope) for item in node.items]
            case plan.Unary(operator="-"):
                return _combine(sub, ZERO, self.value(node.operand, scope))
            case plan.Binary() if node.operator in _OPERATORS:
                left, right = self.value(node.left, scope), self.value(node.right, scope)
                return _combine(_OPERATORS[node.operator], left, right)
            case plan.BuiltinCall(arguments=((_, plan.ListOf() as values),)) if node.name in _EXTREMES:
                items = (self.value(item, scope) for item in values.items)
                return reduce(lambda left, right: _combine(_EXTREMES[node.name], left, right), items)
            case plan.BuiltinCall(name="whole" | "floor", arguments=((_, argument),)):
                value = self.value(argument, scope)
                return _whole(value) if isinstance(value, Between) and value.low >= 0 else None
            case plan.FuncCall() if isinstance(func := self.script.declarations.get(node.key), plan.Func):
                return self.value(func.value, self._bound(func.parameters, node.arguments, scope))
        return None

    def _bound(
        self, parameters: tuple[plan.Parameter, ...], arguments: plan.Arguments, scope: Locals
    ) -> Locals:
        given = dict(arguments)
        return {each.name: self.value(given.get(each.name, each.default), scope) for each in parameters}

    def body(self, steps: Block, scope: Locals) -> Tally:
        """A whole routine or action."""
        nodes = list(plan.walk(steps))
        assigned = {
            node.target.name
            for node in nodes
            if isinstance(node, plan.Assign) and isinstance(node.target, plan.Local)
        }
        return self._block(steps, {name: scope[name] for name in scope.keys() - assigned}, assigned)

    def _block(self, steps: Block, outer: Locals, assigned: set[str]) -> Tally:
        if self._is_spent():
            return UNKNOWN
        scope = dict(outer)
        self._depth += 1
        tally = _in_turn(self._step(step, scope, assigned) for step in steps)
        self._depth -= 1
        return tally

    def _step(self, step: plan.Step, scope: Locals, assigned: set[str]) -> Tally:
        def block(steps: Block, **more: Value) -> Tally:
            return self._block(steps, scope | more, assigned)

        match step:
            case plan.Let():
                scope[step.name] = None if step.name in assigned else self.value(step.value, scope)
            case plan.Spawn():
                return self._spawn(step, scope)
            case plan.Command():
                return self._command(step, scope)
            case plan.ActionCall():
                action = self.script.declarations.get(step.key)
                if not isinstance(action, plan.Action):
                    return UNKNOWN
                return self.body(action.body, self._bound(action.parameters, step.arguments, scope))
            case plan.Do() | plan.Finally():
                return block(step.body)
            case plan.If():
                return Tally(*map(_hull, block(step.then), block(step.otherwise)))
            case plan.Repeat():
                return self._repeat(step, block(step.body), scope)
            case plan.ForEach():
                items = self.value(step.items, scope)
                if isinstance(items, list):
                    return _in_turn(block(step.body, **{step.name: item}) for item in items)
                each = block(step.body, **{step.name: None})
                return _lasting(_times(None, each.seconds), each)
            case plan.Parallel():
                branches = [block((branch,)) for branch in step.branches]
                extreme = max if step.mode == "together" else min
                lengths = [branch.seconds for branch in branches] or [ZERO]
                seconds = reduce(lambda left, right: _combine(extreme, left, right), lengths)
                total = _in_turn(branches)
                return (
                    total._replace(seconds=seconds) if step.mode == "together" else _lasting(seconds, total)
                )
            case plan.Phase():
                limit = None if step.until else _combine(max, ZERO, self.value(step.duration, scope))
                return self._cut(block(step.body), limit)._replace(seconds=limit)
            case plan.Cut():
                return self._cut(block((step.step,)), _combine(max, ZERO, self.value(step.duration, scope)))
            case plan.Start() | plan.Tell():
                return _lasting(ZERO, block(step.body))
            case plan.While() | plan.Every():
                return _lasting(None, block(step.body))
            case plan.WaitUntil() | plan.WaitFor() | plan.Expect():
                return Tally(None)
            case plan.Break() | plan.Return() | Skipped():
                return UNKNOWN
        return Tally()

    def _cut(self, body: Tally, limit: Figure) -> Tally:
        if body.seconds and limit and body.seconds.high < limit.low:
            return body
        return _lasting(_combine(min, body.seconds, limit), body)

    def _command(self, command: plan.Command, scope: Locals) -> Tally:
        given, word = dict(command.arguments), VERBS.get(command.verb)
        if command.verb == "wait":
            return Tally(_combine(max, ZERO, self.value(given.get("duration"), scope)))
        if command.verb == "run":
            routines = self.value(given.get("routine"), scope)
            if not isinstance(routines, OneOf):
                return UNKNOWN
            return reduce(
                lambda left, right: Tally(*map(_hull, left, right)), map(self._run, sorted(routines.keys))
            )
        if word and word.shown == "while":
            return Tally(Between(inf, inf))
        return Tally() if word and word.waits == "never" else Tally(None)

    def _run(self, key: str) -> Tally:
        routine = self.script.declarations.get(key)
        if not isinstance(routine, plan.Routine):
            return UNKNOWN
        tally = self.body(routine.body, {})
        return (
            tally._replace(seconds=None) if routine.form == "encounter" and tally.enemies != ZERO else tally
        )

    def _repeat(self, loop: plan.Repeat, each: Tally, scope: Locals) -> Tally:
        count = _whole(self.value(loop.count, scope)) if loop.count else Between(inf, inf)
        total = Tally(*(_times(count, figure) for figure in each))
        if loop.speedup is None:
            return total
        speedup = self.value(loop.speedup, scope)
        if not count or count.high > _MAX_UNROLLED or not isinstance(speedup, Between) or speedup.low < 0:
            return total._replace(seconds=None)
        shortest = sum(1 / (1 + k * speedup.high) for k in range(int(count.low)))
        longest = sum(1 / (1 + k * speedup.low) for k in range(int(count.high)))
        return total._replace(seconds=_times(Between(shortest, longest), each.seconds))

    def _spawn(self, spawn: plan.Spawn, scope: Locals) -> Tally:
        given = dict(spawn.arguments)
        count = Between(inf, inf) if "every" in given else ONE
        if "count" in given:
            count = _whole(self.value(given["count"], scope))
        indices: Sequence[Figure] = [count and Between(0, max(0, count.high - 1))]
        share = count  # how many births each index stands for
        if count and count.low == count.high <= _MAX_UNROLLED:
            indices, share = [Between(k, k) for k in range(int(count.low))], ONE
        births = []
        for index in indices:
            inner = scope | {"i": index, "n": count} if "count" in given else scope
            births.append(Tally(*(_times(share, figure) for figure in self._birth(spawn, inner))))
        total = _in_turn(births)
        if "over" in given:
            ends = [
                _combine(max, ZERO, self.value(given["over"], scope)) if end > 1 else ZERO
                for end in count or ()
            ]
            return total._replace(seconds=_hull(*ends) if ends else None)
        return total

    def _birth(self, spawn: plan.Spawn, scope: Locals) -> Tally:
        given = dict(spawn.arguments)
        gap = _combine(max, ZERO, self.value(given["every"], scope)) if "every" in given else ZERO
        kinds = self.value(given.get("kind"), scope)
        if not isinstance(kinds, OneOf):
            return Tally(gap, None, None)
        settings = {name: self.value(value, scope) for name, value in (*spawn.stats, *spawn.vars)}
        options = []
        for key in sorted(kinds.keys):
            kind = self.script.declarations.get(key)
            if not isinstance(kind, plan.Kind):
                return Tally(gap, None, None)
            health = _combine(max, ZERO, self.stat(key, "health", settings))
            options.append(Tally(gap, ONE, health) if kind.role == "enemy" else Tally(gap))
        return reduce(lambda left, right: Tally(*map(_hull, left, right)), options)
