"""Finds the steps that never end, and so the steps after them that never run."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Flag, auto
from itertools import pairwise
from math import inf

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Block, Expression, Plan, Step
from ..words import VERBS
from .bounds import bounds, point_bounds
from .survey import Survey, warning

# Calls that are nested deeper than this are taken to end, which keeps within Python's stack.
_DEEPEST_CALL = 8

# The parameters of the action in hand that are known to be `inf`.
_Infinite = frozenset[str]


class Exit(Flag):
    """The ways in which a step may be left."""

    NEVER = 0
    ONWARD = auto()
    BREAK = auto()
    RETURN = auto()


class Flow:
    def __init__(self, script: Plan) -> None:
        self.script = script
        self._calls: dict[tuple[str, _Infinite], Exit] = {}
        self._depth = 0

    def endless_step(self, block: Block) -> Step | None:
        """The step at which the block stays for ever, unless it has some way out."""
        if self._block(block, frozenset()):
            return None
        return next(step for step in block if not self.exits(step))

    def exits(self, step: Step, infinite: _Infinite = frozenset()) -> Exit:
        match step:
            case plan.Command():
                return self._command(step, infinite)
            case plan.Spawn():
                given = dict(step.arguments)
                return Exit.NEVER if "every" in given and "count" not in given else Exit.ONWARD
            case plan.ActionCall():
                return self._action(step, infinite)
            case plan.If():
                return self._block(step.then, infinite) | self._block(step.otherwise, infinite)
            case plan.Do():
                return self._block(step.body, infinite)
            case plan.Repeat() | plan.While() | plan.Every() | plan.ForEach():
                return self._loop(step, infinite)
            case plan.Phase():
                return self._block(step.body, infinite) | Exit.ONWARD
            case plan.Parallel():
                branches = [self.exits(branch, infinite) for branch in step.branches]
                exits = Exit.NEVER
                for branch in branches:
                    exits |= branch
                is_held = step.mode == "together" and not all(Exit.ONWARD in branch for branch in branches)
                return exits & ~Exit.ONWARD if is_held else exits
            case plan.WaitUntil(condition=plan.Flag(value=False)):
                return Exit.NEVER
            case plan.Break():
                return Exit.BREAK
            case plan.Return():
                return Exit.RETURN
            case _:
                return Exit.ONWARD

    def _block(self, block: Block, infinite: _Infinite) -> Exit:
        jumps = Exit.NEVER
        for step in block:
            exits = self.exits(step, infinite)
            if exits is not Exit.ONWARD:
                jumps |= exits & ~Exit.ONWARD
                if Exit.ONWARD not in exits:
                    return jumps
        return jumps | Exit.ONWARD

    def _loop(self, loop: plan.Repeat | plan.While | plan.Every | plan.ForEach, infinite: _Infinite) -> Exit:
        body = self._block(loop.body, infinite)
        match loop:
            case plan.Every() | plan.Repeat(count=None) | plan.While(condition=plan.Flag(value=True)):
                runs_out = False
            case plan.While(condition=plan.Binary(operator="<" | "<=", right=limit)):
                runs_out = not self._is_infinite(limit, infinite)
            case plan.Repeat(count=Expression() as count):
                passes = bounds(self.script, count)
                is_stuck = Exit.ONWARD not in body and passes is not None and passes.low >= 1
                runs_out = not (is_stuck or self._is_infinite(count, infinite))
            case _:
                runs_out = True
        return body & Exit.RETURN | (Exit.ONWARD if runs_out or Exit.BREAK in body else Exit.NEVER)

    def _command(self, command: plan.Command, infinite: _Infinite) -> Exit:
        given = dict(command.arguments)
        match command.verb:
            case "run" if isinstance(routine := given["routine"], plan.Global):
                return self._call(routine.key, frozenset())
            case "wait":
                is_endless = self._is_infinite(given["duration"], infinite)
            case "circle":
                is_endless = "rotations" not in given or self._is_infinite(given["rotations"], infinite)
            case "chase" | "hover":
                is_endless = "target" not in given
            case "stay":
                is_endless = point_bounds(self.script, given["at"]) is not None
            case "charge" | "wiggle" | "hold" | "steer":
                is_endless = all(_reads_no_actor(value) for value in given.values())
            case verb:
                is_shown = verb in VERBS and VERBS[verb].shown == "while"
                is_endless = is_shown and all(_reads_no_actor(value) for value in given.values())
        return Exit.NEVER if is_endless else Exit.ONWARD

    def _action(self, call: plan.ActionCall, infinite: _Infinite) -> Exit:
        action = self.script.declarations[call.key]
        assert isinstance(action, plan.Action)
        given = dict(call.arguments)
        names = {
            parameter.name
            for parameter in action.parameters
            if self._is_infinite(given.get(parameter.name), infinite)
            or (parameter.name not in given and self._is_infinite(parameter.default, frozenset()))
        }
        for node in plan.walk(action.body) if names else ():
            if isinstance(node, plan.Assign) and isinstance(node.target, plan.Local):
                names.discard(node.target.name)
        return self._call(call.key, frozenset(names))

    def _call(self, key: str, infinite: _Infinite) -> Exit:
        callee = self.script.declarations[key]
        if not isinstance(callee, (plan.Action, plan.Routine)) or self._depth >= _DEEPEST_CALL:
            return Exit.ONWARD
        if (key, infinite) not in self._calls:
            self._calls[key, infinite] = Exit.ONWARD  # for a call of itself
            self._depth += 1
            with suppress(RecursionError):  # blocks nested very deep in each of several calls
                self._calls[key, infinite] = Exit.ONWARD if self._block(callee.body, infinite) else Exit.NEVER
            self._depth -= 1
        return self._calls[key, infinite]

    def _is_infinite(self, value: Expression | None, infinite: _Infinite) -> bool:
        if isinstance(value, plan.Local):
            return value.name in infinite
        if isinstance(value, plan.Number):
            return value.value == inf
        known = value and bounds(self.script, value)
        return known is not None and known.low == inf


def _reads_no_actor(value: Expression) -> bool:
    """A command is skipped, or ends, once an actor that it reads is gone; a player's going is left aside."""
    return not any(
        isinstance(node, (plan.Local, plan.KindVar, plan.Global, plan.FuncCall, plan.BuiltinCall))
        or node == plan.Builtin("parent")
        for node in plan.walk(value)
    )


def name_of(step: Step) -> str:
    match step:
        case plan.Command(verb="run", arguments=((_, plan.Global(key=key)),)):
            return f"`run {key.removeprefix(plan.LIBRARY_PREFIX)}`"
        case plan.Command() | plan.Spawn():
            return f"this `{step.verb}`"
        case plan.ActionCall():
            return f"`{step.key.removeprefix(plan.LIBRARY_PREFIX)}`"
        case plan.Parallel():
            return f"this `{step.mode}`"
        case plan.WaitUntil():
            return "this `wait`"
        case _:
            return f"this `{type(step).__name__.lower()}`"


def way_to_end(step: Step) -> str:
    match step:
        case plan.Command(verb="circle"):
            return "add `rotations=1` or `for 3s`"
        case plan.Spawn():
            return f"give it a count, as in `{step.verb} 5 ...`, or add `for 10s`"
        case plan.Command() | plan.ActionCall():
            return "add `for 3s`"
        case plan.Repeat(count=None):
            return "give it a count, as in `repeat 3:`"
        case plan.Parallel(mode="together"):
            return "write `race:` to end with the first branch"
        case _:
            return "put it under `for 10s:` or `until CONDITION:`"


def unreachable_steps(survey: Survey, flow: Flow) -> Iterator[Diagnostic]:
    for block in survey.written_blocks:
        for step, following in pairwise(block):
            exits = flow.exits(step)
            if exits is Exit.ONWARD or Exit.ONWARD in exits or isinstance(following, plan.Finally):
                continue
            if exits:
                message = f"{name_of(step)} always leaves the block, so the next step never runs"
                hint = "move the next step before it, or remove that step"
                if not isinstance(step, (plan.Break, plan.Return)):
                    message = f"{name_of(step)} ends only by leaving the block, so the next step never runs"
            else:
                message = f"{name_of(step)} never ends, so the next step never runs"
                hint = f"{way_to_end(step)}; to go on meanwhile, put `start` before it"
            yield warning("unreachable-step", message, step.span, hint, (following.span, "never reached"))
            break
