"""Steps that are lowered as other steps, so that cancelling and reloading them needs nothing new."""

import math
from dataclasses import dataclass

from ...dsl import plan as tree
from ..machine.opcodes import Ask, Op


@dataclass(frozen=True, slots=True)
class HostOp(tree.Expression):
    """One request to the embedding program about its word."""

    ask: Ask
    word: str
    arguments: tuple[tree.Expression, ...]


@dataclass(frozen=True, slots=True)
class SetControl(tree.Step):
    op: Op
    control: tree.Expression  # a button, or the way to steer
    down: bool


def expanded(plan: tree.Plan, step: tree.Step) -> tree.Step:
    if not isinstance(step, tree.Command):
        return step
    if step.verb in plan.host_words:
        return _host_action(step, host_arguments(plan, step.verb, step.arguments))
    if step.verb == "hold":
        button = dict(step.arguments)["button"]
        return _held(step, SetControl(Op.SET_BUTTON, button, True), SetControl(Op.SET_BUTTON, button, False))
    if step.verb == "steer":
        way, nowhere = dict(step.arguments)["way"], tree.Point(tree.Number(0), tree.Number(0))
        return _held(step, SetControl(Op.STEER, way, True), SetControl(Op.STEER, nowhere, False))
    return step


def _held(step: tree.Command, press: SetControl, release: SetControl) -> tree.Step:
    forever = tree.Command("wait", (("duration", tree.Number(math.inf, "s")),), span=step.span)
    return tree.Do((press, forever, tree.Finally((release,))))


def host_arguments(plan: tree.Plan, word: str, arguments: tree.Arguments) -> tuple[tree.Expression, ...]:
    params = plan.host_words[word].params
    given = {param.name: param.default for param in params if param.default} | dict(arguments)
    return tuple(given[param.name] for param in params)


def _host_action(step: tree.Command, arguments: tuple[tree.Expression, ...]) -> tree.Step:
    """The generator yields how long to wait, and a negative number when it has ended."""
    # No script can spell these names.
    action, pause = tree.Local("host action"), tree.Local("host pause")

    def let(name: str, ask: Ask, *given: tree.Expression) -> tree.Let:
        return tree.Let(name, HostOp(ask, step.verb, given, span=step.span), span=step.span)

    turn = (
        let(pause.name, Ask.NEXT, action),
        tree.If(tree.Binary("<", pause, tree.Number(0)), (tree.Break(),)),
        tree.Command("wait", (("duration", pause),), span=step.span),
    )
    running = (
        tree.Repeat(None, None, turn, span=step.span),
        tree.Finally((let("host end", Ask.CLOSE, action),)),
    )
    return tree.Do((let(action.name, Ask.BEGIN, *arguments), tree.Do(running)))
