"""Follows needs through actions, funcs and consts, and reports where one cannot be met."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..diagnostics import Diagnostic
from ..plan import LIBRARY_PREFIX, Action, Declaration, Func, Plan, Variable
from ..resolve.context import Facts, Reference, Trait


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


def _passes_on(declaration: Declaration) -> bool:
    """Whether using it does, there and then, what it does."""
    return isinstance(declaration, Action | Func) or (
        isinstance(declaration, Variable) and declaration.form == "const"
    )
