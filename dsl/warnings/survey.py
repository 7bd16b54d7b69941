"""One pass over a Plan, which all the warnings share."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeVar, cast

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Block, Node, Plan, Step
from ..resolve.script import TOP_LEVEL
from ..source import Span

Found = TypeVar("Found", bound=Node)


def warning(code: str, message: str, span: Span, hint: str, *related: tuple[Span, str]) -> Diagnostic:
    return Diagnostic(code, message, span, hint, related, severity="warning")


def blocks_in(node: Node) -> tuple[Block, ...]:
    """The blocks directly in a node. A branch, like a command that `for` cuts short, is a block alone."""
    if isinstance(node, plan.If):
        return node.then, node.otherwise
    if isinstance(node, plan.Parallel):
        return tuple((branch,) for branch in node.branches)
    if isinstance(node, plan.Cut):
        return ((node.step,),)
    if isinstance(node, plan.Spawn):
        return (node.chain,)
    return (getattr(node, "does" if isinstance(node, plan.Kind | plan.Status) else "body", ()),)


def own_steps(script: Plan, block: Block) -> Iterator[Step]:
    """Every step that whoever runs the block may run, in the actions that it calls too."""
    pending, called = list(block), set[str]()
    for step in pending:  # grows by the inner steps
        yield step
        if isinstance(step, plan.ActionCall) and step.key not in called:
            called.add(step.key)
            pending.extend(*blocks_in(script.declarations[step.key]))
        elif not isinstance(step, plan.Spawn | plan.Tell):
            for inner in blocks_in(step):
                pending.extend(inner)


class Survey:
    """A node's owner is the key of the declaration that it stands in, or `TOP_LEVEL`."""

    def __init__(self, script: Plan) -> None:
        self.script = script
        self._by_class: defaultdict[type, list[tuple[str, Node]]] = defaultdict(list)
        for owner, tree in ((TOP_LEVEL, (script.arena, script.main)), *script.declarations.items()):
            for node in plan.walk(tree):
                self._by_class[type(node)].append((owner, node))
        # A file with no entry is there to be imported, and cannot tell what its importers will use.
        self.is_game = bool(script.main) or any(
            routine.form == "stage" and self.in_main_file(routine) for _, routine in self.all(plan.Routine)
        )

    def all(self, *classes: type[Found]) -> Iterator[tuple[str, Found]]:
        """Each node of exactly these classes, after its owner."""
        for node_class in classes:
            yield from cast(list[tuple[str, Found]], self._by_class.get(node_class, ()))

    def written(self, *classes: type[Found]) -> Iterator[tuple[str, Found]]:
        """As `all`, without the library's."""
        return (found for found in self.all(*classes) if not found[0].startswith(plan.LIBRARY_PREFIX))

    def written_blocks(self) -> Iterator[Block]:
        yield self.script.main
        for node_class in self._by_class:
            if issubclass(node_class, Step | plan.Declaration | plan.Handler):
                for _, node in self.written(node_class):
                    yield from blocks_in(node)

    def in_main_file(self, node: Node) -> bool:
        return any(node.span.source.name == main.name for main in self.script.sources[:1])
