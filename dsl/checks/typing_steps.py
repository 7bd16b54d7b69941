"""Checks the types in steps."""

from abc import abstractmethod
from collections.abc import Mapping

from .. import plan
from ..plan import Arguments, Block, Expression, Step
from ..resolve.context import Skipped
from ..words import APPLY_STATUS, STATS, VERBS, Word
from .inference import Inference, is_health, quote
from .types import ACTOR, NUMBER, UNKNOWN, Type, fits, join

# Stats that are no factors, so that adding `10%` to one would add a mere 0.1.
_MEASURES = ("speed", "size", "damage", "max_health")
# By what a variable holds and what it is given.
_EMPTY_HANDLE_HINTS = {
    ("flag", "actor"): "to hold an actor later, start the variable as `nobody`",
    ("actor", "flag"): "to empty it, write `nobody`",
}
_NONE: Mapping[str, Type] = {}
_ONCE_FOR_ALL = ("count", "over")  # the arguments of a spawn that do not see its `i` and `n`


def _uncut(step: Step) -> Step:
    return step.step if isinstance(step, plan.Cut) else step


class StepTyping(Inference):
    def __init__(self, host_words: Mapping[str, Word]) -> None:
        super().__init__(host_words)
        # The running actor's kind, where the text tells.
        self.kind: str | None = None

    @abstractmethod
    def widen(self, target: plan.Global | plan.KindVar, found: Type) -> None: ...

    @abstractmethod
    def carried_by(self, signal: str) -> Type: ...

    @abstractmethod
    def send(self, signal: str, value: Expression) -> None: ...

    def block(self, steps: Block, new_locals: Mapping[str, Type] = _NONE) -> None:
        if not steps:
            return
        outer = self.locals
        self.locals = inner = {**outer, **new_locals}
        for step in steps:
            self._step(step)
        if not outer.items() <= inner.items():  # an assignment in the block may have widened an outer local
            declared = {step.name for step in steps if isinstance(step, plan.Let)} | new_locals.keys()
            if any(isinstance(_uncut(step), plan.WaitFor) for step in steps):
                declared.add("value")
            outer.update({name: inner[name] for name in outer if name not in declared})
        self.locals = outer

    def _block_of(self, kind: Expression | None, steps: Block) -> None:
        outer, self.kind = self.kind, kind.key if isinstance(kind, plan.Global) else None
        self.block(steps)
        self.kind = outer

    def _step(self, step: Step) -> None:
        match step:
            case plan.Command() if step.verb != "signal":
                self.check_arguments(self.host_words.get(step.verb) or VERBS[step.verb], step.arguments)
            case plan.Spawn():
                self._spawn(step)
            case plan.Assign():
                self.assignment(step)
            case plan.ActionCall():
                self.call(step.key, step.arguments, step)
            case plan.If():
                self.expect(step.condition, "flag")
                self.block(step.then)
                self.block(step.otherwise)
            case plan.Command():
                self._signal(step)
            case plan.WaitFor():
                self.locals["value"] = self.carried_by(step.signal)
            case plan.ApplyStatus():
                self.check_arguments(APPLY_STATUS, step.arguments)
            case plan.Let():
                self.locals[step.name] = self.type_of(step.value).once_rolled()
            case plan.Cut():
                self.expect(step.duration, "time")
                self._step(step.step)
            case plan.WaitUntil():
                self.expect(step.condition, "flag")
            case plan.Expect():
                self._guarded((), (step.condition, "flag"), (step.within, "time"))
            case plan.While():
                self._guarded(step.body, (step.condition, "flag"))
            case plan.Repeat():
                self._guarded(step.body, (step.count, "count"), (step.speedup, "number"))
            case plan.Every():
                self._guarded(step.body, (step.period, "time"))
            case plan.Phase():
                self._guarded(step.body, (step.duration, "time"), (step.until, "flag"))
            case plan.ForEach():
                self.block(step.body, {step.name: self._item_type(step.items)})
            case plan.Parallel():
                for branch in step.branches:
                    self.block((branch,))
            case plan.Tell():
                self.expect(step.recipients, "crowd")
                self._block_of(step.recipients, step.body)
            case plan.Do() | plan.Start() | plan.Finally() | Skipped():
                self.block(step.body)

    def _signal(self, command: plan.Command) -> None:
        given = dict(command.arguments)
        if isinstance(signal := given.get("signal"), plan.Signal) and "value" in given:
            self.send(signal.name, given.pop("value"))
        self.check_arguments(VERBS["signal"], given.items())

    def _guarded(self, body: Block, *values: tuple[Expression | None, str]) -> None:
        for value, wanted in values:
            if value:
                self.expect(value, wanted)
        self.block(body)

    def _item_type(self, items: Expression) -> Type:
        found = self.type_of(items)
        if isinstance(items, plan.Range) and fits(found, "number"):
            return NUMBER
        if found.item:
            return found.item.once_rolled()
        if found.roll or not fits(found, "crowd"):
            hint = (
                "to count, write `repeat 3:` or `for k in 1..3:`"
                if fits(found, "quantity")
                else "write a list such as `[a, b]`"
            )
            noun = "dice" if found.roll == "dice" else found
            return self.report(
                items, "wrong-type", f"this is {noun}, where a list or a crowd is wanted", hint
            )
        return ACTOR if found.name else UNKNOWN

    def _spawn(self, spawn: plan.Spawn) -> None:
        word, arguments, outer = VERBS[spawn.verb], dict(spawn.arguments), self.locals
        self.check_arguments(word, [item for item in spawn.arguments if item[0] in _ONCE_FOR_ALL])
        self.locals = {**outer, "i": NUMBER, "n": NUMBER} if "count" in arguments else outer
        self.check_arguments(word, [item for item in spawn.arguments if item[0] not in _ONCE_FOR_ALL])
        self.birth_stats(spawn.stats)
        if spawn.verb == "fire" and "at" in arguments and "toward" not in arguments:
            self._not_a_target(arguments["at"])
        spawner, kind = self.kind, arguments.get("kind")
        for name, value in spawn.vars:
            found = self.type_of(value)
            self.kind = kind.key if isinstance(kind, plan.Global) else None
            self.store(plan.KindVar(None, name), value, found)
            self.kind = spawner
        self._block_of(kind, spawn.chain)
        self.locals = outer
        if spawn.handle:
            self.locals[spawn.handle] = ACTOR

    def _not_a_target(self, place: Expression) -> None:
        if self.type_of(place) == ACTOR and place != plan.Builtin("self"):
            hint = f"write `toward {quote(place)}` to aim, or `at {quote(place)}.position` to start there"
            self.report(place, "unclear-aim", "`at` is where a bullet starts, not what it is aimed at", hint)

    def birth_stats(self, stats: Arguments) -> None:
        for name, value in stats:
            if self.expect(value, STATS[name].type).share == "share" and name in ("health", "max_health"):
                hint = f"write a number; to be born wounded, `on spawn: health = {quote(value)}`"
                self.report(
                    value, "unclear-percentage", "at birth there is no health yet to take a share of", hint
                )

    def assignment(self, assign: plan.Assign) -> None:
        target, value = assign.target, assign.value
        held, found = self.type_of(target), self.type_of(value)
        is_scaling = assign.operator in ("*=", "/=")
        result = found
        if assign.operator != "=":
            result = self.combine(assign, assign.operator[0], held, found)
            result = result._replace(roll=held.roll, share=held.share if is_scaling else result.share)
        if held.name in ("time", "angle") and not is_scaling:
            self.readings.note_unit((value,), held.name)
        if not isinstance(target, (plan.Member, plan.Builtin)):
            self.store(target, value, result)
        elif self.demand(value, result, held.name).name and not is_scaling:
            if is_health(target):
                self.against_health(value, found)
            elif target.name in _MEASURES and found.share == "share":
                hint = f"write a factor, as in `{target.name} *= 110%`"
                self.report(
                    value,
                    "unclear-percentage",
                    f"`{quote(value)}` here is a small number, not a share of `{target.name}`",
                    hint,
                )

    def store(self, target: Expression, value: Expression, found: Type) -> None:
        """A variable keeps its type, though a bare number may turn out to be a time or an angle."""
        held = self.type_of(target)
        if not held.name or not found.name:
            return
        joined = join(held, found.once_rolled())
        if joined is None or (held.name == "actor" and joined.name != "actor"):
            code = "wrong-unit" if fits(held, "quantity") and fits(found, "quantity") else "wrong-type"
            hint = _EMPTY_HANDLE_HINTS.get(
                (held.name, found.name), f"a variable keeps its type: give it {held}, or declare another"
            )
            self.report(value, code, f"this is {found}, and the variable holds {held}", hint)
        elif isinstance(target, plan.Local):
            self.locals[target.name] = joined.with_roll(found.once_rolled().roll)
        elif isinstance(target, plan.Global | plan.KindVar):
            self.widen(target, joined)
