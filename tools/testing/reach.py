"""Finds the `expect`s of a passing test that are never reached, and so check nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...dsl import Diagnostic, Plan
from ...dsl import plan as tree
from ...runtime.testing import run_test


def unreached_expect(plan: Plan, test: tree.Routine, seeds: Sequence[int]) -> Diagnostic | None:
    """Each step of the test that holds any must reach one with some seed, so an `else` may go unused.

    They are reached if making them false makes the test fail.
    """
    may_return = False
    for place, step in enumerate(test.body):
        nodes = list(tree.walk(step))
        first = next((node for node in nodes if isinstance(node, tree.Expect)), None)
        if first and (may_return or first is not step):
            body = (*test.body[:place], _falsified(step), *test.body[place + 1 :])
            trial = replace(plan, declarations={**plan.declarations, test.key: replace(test, body=body)})
            if not any(run_test(trial, test.key, seed) for seed in seeds):
                hint = "see that the `if`, loop or `tell` around it runs, and that the test waits for it"
                return Diagnostic("expect-unreached", "this was never checked", first.span, hint)
        may_return |= any(isinstance(node, tree.Return) for node in nodes)
    return None


def _falsified(part: Any) -> Any:
    if isinstance(part, tree.Expect):
        return tree.Expect(tree.Flag(False, span=part.span), span=part.span)
    if isinstance(part, tree.Step):
        return replace(part, **{name: _falsified(getattr(part, name)) for name in tree.parts_of(type(part))})
    return tuple(map(_falsified, part)) if isinstance(part, tuple) else part
