"""What a body must know of the rest of the script, found before any body is resolved."""

import re
from collections.abc import Iterator, Sequence

from ..loader import Module
from ..syntax import nodes
from ..syntax.outline import Line

_SENDS = re.compile(r"\bsignal\W+(\w+)")


def sent_signals(modules: Sequence[Module]) -> dict[str, bool]:
    """Each signal that is sent anywhere, and whether any sender gives it a value."""
    signals: dict[str, bool] = {}
    pending = [line for module in modules if "signal" in module.source.text for line in module.lines]
    for line in pending:  # grows by the children
        pending.extend(line.children)
        for name, carries in _sent_in(line) if "signal" in line.text else ():
            signals[name] = signals.get(name, False) or carries
    return signals


def _sent_in(line: Line) -> Iterator[tuple[str, bool]]:
    statements = list(line.chain)
    for statement in statements:  # grows by the blocks on the same line
        statements.extend(nodes.body_of(statement) or ())
        if isinstance(statement, nodes.Broken):  # so that its listeners are not blamed too
            yield from ((name, True) for name in _SENDS.findall(line.text))
        elif isinstance(statement, nodes.Command) and statement.verb.text == "signal" and statement.arguments:
            first, *rest = statement.arguments
            carries = any(not argument.name or argument.name.text != "to" for argument in rest)
            yield line.quote(first.value).strip('"'), carries


def has_board(modules: Sequence[Module]) -> bool:
    """Also true of a board with a mistake in it."""
    return any(
        row.text.startswith("board") or (row is line and "board" in row.text.partition("#")[0])
        for module in modules
        for line in module.lines
        if getattr(line.chain[0], "form", "") == "arena"
        for row in (line, *line.children)
    )
