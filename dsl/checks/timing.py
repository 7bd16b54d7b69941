"""Finds a `for` with nothing to cut short, a `start` cancelled at once, and a step that is never reached."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Block, Plan, Step
from ..resolve.context import Skipped
from ..source import Span
from ..words import VERBS


class _Loose(NamedTuple):
    """A `start` after which nothing has yet waited, and the call of the action that holds it, if any."""

    start: Span
    call: Span | None = None


def check_timing(script: Plan) -> list[Diagnostic]:
    return _Timing(script).run()


def _blocks(step: Step) -> tuple[Block, ...]:
    """The blocks in the step that the same actor runs."""
    if isinstance(step, plan.If):
        return step.then, step.otherwise
    if isinstance(step, plan.Parallel):
        return (step.branches,)
    if isinstance(step, plan.Cut):
        return ((step.step,),)
    return () if isinstance(step, plan.Tell) else (getattr(step, "body", ()),)


def _steps(block: Block, into_starts: bool) -> Iterator[Step]:
    pending = list(block)
    for step in pending:
        yield step
        if into_starts or not isinstance(step, plan.Start):
            for inner in _blocks(step):
                pending.extend(inner)


def _spawns_itself(step: Step) -> bool:
    return isinstance(step, plan.Spawn | plan.Tell | Skipped) or (
        isinstance(step, plan.Command) and step.verb == "run"
    )


class _Timing:
    def __init__(self, script: Plan) -> None:
        self.script = script
        self.verbs = {**VERBS, **script.host_words}
        self.problems: list[Diagnostic] = []
        self.actions = {
            key: found for key, found in script.declarations.items() if isinstance(found, plan.Action)
        }
        self.waiting = self._actions_that(self._waits_itself, into_starts=False)
        self.spawning = self._actions_that(_spawns_itself, into_starts=True)
        self.loose_in_action: dict[str, list[_Loose]] = {}

    def _waits_itself(self, step: Step) -> bool:
        """Any `expect` counts, since it may look at what a `start` has done at once."""
        if isinstance(step, plan.Command | plan.Spawn):
            waits = self.verbs[step.verb].waits
            return waits == "always" or (
                waits == "paced" and any(name in ("every", "over") for name, _ in step.arguments)
            )
        return isinstance(
            step, plan.WaitUntil | plan.WaitFor | plan.Every | plan.Phase | plan.Expect | Skipped
        )

    def _actions_that(self, test: Callable[[Step], bool], into_starts: bool) -> set[str]:
        found: list[str] = []
        callers: dict[str, list[str]] = {}
        for key, action in self.actions.items():
            for step in _steps(action.body, into_starts):
                if test(step):
                    found.append(key)
                    break
                if isinstance(step, plan.ActionCall):
                    callers.setdefault(step.key, []).append(key)
        for key in found:  # grows by the callers
            found.extend(callers.pop(key, ()))
        return set(found)

    def _can_wait(self, block: Block) -> bool:
        return any(
            self._waits_itself(step) or (isinstance(step, plan.ActionCall) and step.key in self.waiting)
            for step in _steps(block, into_starts=False)
        )

    def _can_spawn(self, block: Block) -> bool:
        return any(
            _spawns_itself(step) or (isinstance(step, plan.ActionCall) and step.key in self.spawning)
            for step in _steps(block, into_starts=True)
        )

    def run(self) -> list[Diagnostic]:
        self._cancel(self._block(self.script.main), "the script")
        for declaration in self.script.declarations.values():
            match declaration:
                case plan.Routine():
                    loose = self._block(declaration.body)
                    if loose and not (declaration.form == "encounter" and self._can_spawn(declaration.body)):
                        self._cancel(loose, f"the {declaration.form}")
                case plan.Action():
                    self._action(declaration.key)
                case plan.Kind():
                    for block in (declaration.does, *(handler.body for handler in declaration.handlers)):
                        self._block(block)
                case plan.Status():
                    self._block(declaration.does)
        return self.problems

    def _cancel(self, loose: list[_Loose], owner: str) -> None:
        hint = "to run things side by side and wait for them all, put them under `together:`"
        for start, call in loose:
            subject, related = (
                ("what this starts", ((start, "started here"),)) if call else ("this `start`", ())
            )
            message = f"{subject} would be cancelled at once, because {owner} ends right after it"
            self.problems.append(Diagnostic("start-cancelled", message, call or start, hint, related))
            break  # one `together:` mends them all

    def _action(self, key: str) -> list[_Loose]:
        if key not in self.loose_in_action:
            self.loose_in_action[key] = []
            self.loose_in_action[key] = self._block(self.actions[key].body)
        return self.loose_in_action[key]

    def _block(self, block: Block) -> list[_Loose]:
        """Checks the block, and returns the starts that are loose at its end."""
        for step, following in pairwise(block):
            self._check_reached(step, following)
        loose: list[_Loose] = []
        for step in block:
            if loose and self._can_wait((step,)):
                loose = []
            loose += self._step(step)
        return loose

    def _check_reached(self, step: Step, following: Step) -> None:
        if not isinstance(step, plan.Command) or isinstance(following, plan.Finally):
            return
        if self.verbs[step.verb].shown == "while" or step.verb in ("hold", "steer"):
            message = f"`{step.verb}` goes on until it is cut short, so the next step would never run"
            hint = f"write `start {step.verb} ...` to keep it up meanwhile, or add `for 1s`"
            related = ((following.span, "never reached"),)
            self.problems.append(Diagnostic("never-ends", message, step.span, hint, related))

    def _step(self, step: Step) -> list[_Loose]:
        match step:
            case plan.Command() | plan.Assign() | plan.Let():
                pass
            case plan.Spawn():
                self._block(step.chain)
            case plan.Start(body=(plan.Expect(always=True) | Skipped(),)):
                pass
            case plan.Start():
                self._block(step.body)
                return [_Loose(step.span)]
            case plan.ActionCall():
                return [_Loose(loose.start, step.span) for loose in self._action(step.key)[:1]]
            case plan.Cut():
                if not self._can_wait((step.step,)):
                    self._nothing_to_cut(step)
                return self._step(step.step)
            case plan.If():
                return self._block(step.then) + self._block(step.otherwise)
            case plan.Do():
                return self._block(step.body)
            case plan.Repeat() | plan.While() | plan.ForEach():
                loose = self._block(step.body)
                return [] if loose and self._can_wait(step.body) else loose
            case plan.Parallel():
                for branch in step.branches:
                    others = tuple(other for other in step.branches if other is not branch)
                    loose = self._step(branch)
                    if loose and (step.mode == "race" or not self._can_wait(others)):
                        self._cancel(loose, f"its `{step.mode}`")
            case plan.Every() | plan.Phase() | plan.Tell() | plan.Finally():
                self._block(step.body)
        return []

    def _nothing_to_cut(self, cut: plan.Cut) -> None:
        match cut.step:
            case plan.Spawn():
                hint = "write `lifespan=` for how long they live, or add `every 1s` to go on making them"
            case plan.Command(verb="turn" | "accelerate" | "pulse" | "afterimage"):
                hint = "write `over` for how long it takes"
            case _:
                hint = "remove the `for`; to repeat it, write `for 3s: every 1s: ...`"
        self.problems.append(
            Diagnostic(
                "never-waits",
                "this command takes no time, so `for` has nothing to cut short",
                cut.duration.span,
                hint,
            )
        )
