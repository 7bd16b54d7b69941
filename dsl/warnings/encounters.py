"""Finds encounters that cannot finish: the body never ends, or an enemy never goes."""

from collections.abc import Iterator

from .. import plan
from ..diagnostics import Diagnostic
from .flow import Flow, name_of, way_to_end
from .placement import Placement
from .survey import Survey, own_steps, warning

_CODE = "endless-encounter"


def endless_encounters(survey: Survey, flow: Flow, placement: Placement) -> Iterator[Diagnostic]:
    found = [
        (key, problem)
        for key, routine in survey.written(plan.Routine)
        if routine.form == "encounter"
        for problem in _obstacles(routine, flow, placement)
    ]
    not_awaited = _not_awaited(survey) if found else set()
    # An action may bring the same spawn into several encounters.
    yield from {problem.span: problem for key, problem in found if key not in not_awaited}.values()


def _not_awaited(survey: Survey) -> set[str]:
    """The routines that the game cuts short or leaves in the background, so that they need no end."""
    script = survey.script
    trees: list[plan.Node] = [
        step
        for owner, step in survey.all(plan.Cut, plan.Phase, plan.Start, plan.Parallel)
        if owner not in script.for_tests and getattr(step, "mode", "") != "together"
    ]
    keys: set[str] = set()
    for tree in trees:  # grows by what they use
        for node in plan.walk(tree):
            if isinstance(node, plan.Global | plan.ActionCall | plan.FuncCall) and node.key not in keys:
                keys.add(node.key)
                trees.append(script.declarations[node.key])
    return keys


def _obstacles(encounter: plan.Routine, flow: Flow, placement: Placement) -> Iterator[Diagnostic]:
    steps = list(own_steps(flow.script, encounter.body))
    if any(isinstance(step, plan.Command) and step.verb in ("win", "lose") for step in steps):
        return
    subject = f"the encounter `{encounter.name}` can never finish"
    endless = flow.endless_step(encounter.body)
    # With a step after it, that is the mistake to report.
    if endless and all(isinstance(step, plan.Finally) for step in _after(endless, encounter.body)):
        hint = f"{way_to_end(endless)}; or declare it a `wave`, if it should go on for ever"
        yield warning(_CODE, f"{subject}, because {name_of(endless)} never ends", endless.span, hint)
    for step in steps:
        enemy = placement.newborn(step) if isinstance(step, plan.Spawn) else None
        if enemy and placement.is_immortal(enemy):
            hint = "give it a `lifespan`, end its chain with `then vanish`, or declare it a `prop`"
            yield warning(
                _CODE, f"{subject}, because nothing can hurt or remove `{enemy.name}`", step.span, hint
            )
        elif enemy and (move := placement.last_move_out_of_view(enemy)):
            message = f"{subject} if `{enemy.name}` gets past the player, because it then stays out of view"
            yield warning(_CODE, message, move.span, f"give `{enemy.name}` the stat `offscreen = despawn`")


def _after(step: plan.Step, block: plan.Block) -> plan.Block:
    return next(block[place + 1 :] for place, each in enumerate(block) if each is step)
