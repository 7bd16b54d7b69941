"""Follows needs through actions, funcs and consts, and reports where one cannot be met."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..diagnostics import Diagnostic
from ..plan import LIBRARY_PREFIX, Action, Declaration, Func, Plan, Routine, Variable
from ..resolve.context import Facts, Reference, Trait, Use
from ..resolve.script import TOP_LEVEL


def check_traits(plan: Plan, facts: Mapping[str, Facts]) -> Iterator[Diagnostic]:
    passed_on = {
        key: dict(facts[key].traits) for key, found in plan.declarations.items() if _passes_on(found)
    }
    users: dict[str, list[tuple[str, Reference]]] = defaultdict(list)
    for key in sorted(facts):
        for reference in facts[key].references:
            if reference.key in passed_on:
                users[reference.key].append((key, reference))

    pending: list[tuple[str, Trait]] = [(key, trait) for key, traits in passed_on.items() for trait in traits]
    for key, trait in pending:  # grows as traits spread
        use = passed_on[key][trait]
        for user, reference in users[key]:
            if ban := reference.bans.get(trait):
                name = f"`{key.removeprefix(LIBRARY_PREFIX)}`"
                related = ((use.span, f"because of {use.what}" + (f"; {use.hint}" if use.hint else "")),)
                yield Diagnostic(ban.code, ban.message.format(name), reference.span, ban.hint, related)
            elif user in passed_on and trait not in reference.contained and trait not in passed_on[user]:
                passed_on[user][trait] = use
                pending.append((user, trait))
    yield from _outside_tests(
        plan, facts, {key: found["tests"] for key, found in passed_on.items() if "tests" in found}
    )


def keys_for_tests(plan: Plan, facts: Mapping[str, Facts]) -> frozenset[str]:
    """The tests, and the actions that only a test can use."""
    found = [key for key in plan.declarations if "tests" in facts[key].traits]
    users: dict[str, list[str]] = defaultdict(list)
    for key in plan.declarations:
        for reference in facts[key].references:
            users[reference.key].append(key)
    for key in found:  # grows by the users
        found.extend(users.pop(key, ()))
    return frozenset((*found, *(key for key, each in plan.declarations.items() if _is_test(each))))


def _is_test(declaration: Declaration | None) -> bool:
    return isinstance(declaration, Routine) and declaration.form == "test"


def _outside_tests(
    plan: Plan, facts: Mapping[str, Facts], testing: Mapping[str, Use]
) -> Iterator[Diagnostic]:
    """`testing` has the actions that do what only a test may."""
    hint = 'move it under a `test "TITLE":`, or into an action that only tests use'
    for key, found in facts.items():
        declaration = plan.declarations.get(key)
        if (
            _is_test(declaration)
            or isinstance(declaration, Action)
            or (key != TOP_LEVEL and declaration is None)
        ):
            continue
        if use := found.traits.get("tests"):
            yield Diagnostic("only-in-tests", f"{use.what} is only for tests", use.span, hint)
        for reference in found.references:
            if use := testing.get(reference.key):
                message = f"`{reference.key.removeprefix(LIBRARY_PREFIX)}` is only for tests"
                related = ((use.span, f"because of {use.what}"),)
                yield Diagnostic("only-in-tests", message, reference.span, hint, related)


def _passes_on(declaration: Declaration) -> bool:
    """Whether using it does, there and then, what it does."""
    return isinstance(declaration, Action | Func) or (
        isinstance(declaration, Variable) and declaration.form == "const"
    )
