"""One pass over a Plan, which all the warnings share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Block, Node, Plan, Step
from ..resolve.script import TOP_LEVEL
from ..source import Span

Found = TypeVar("Found", bound=Step | plan.Declaration | plan.Handler)
_WITHOUT_BLOCKS = (plan.Command, plan.ActionCall, plan.Assign, plan.Let)  # the commonest such steps


def warning(code: str, message: str, span: Span, hint: str, *related: tuple[Span, str]) -> Diagnostic:
    return Diagnostic(code, message, span, hint, related, severity="warning")


def blocks_in(node: Node) -> tuple[Block, ...]:
    """The blocks directly in a node. A branch, like a command that `for` cuts short, is a block alone."""
    if isinstance(node, _WITHOUT_BLOCKS):
        return ()
    if isinstance(node, plan.Spawn):
        return (node.chain,)
    if isinstance(node, plan.If):
        return node.then, node.otherwise
    if isinstance(node, plan.Parallel):
        return tuple((branch,) for branch in node.branches)
    if isinstance(node, plan.Cut):
        return ((node.step,),)
    return (getattr(node, "body", ()) or getattr(node, "does", ()),)


def own_steps(script: Plan, block: Block) -> Iterator[Step]:
    """Every step that whoever runs the block may run, in the actions that it calls too."""
    pending, called = list(block), set[str]()
    for step in pending:  # grows by the inner steps
        yield step
        if isinstance(step, plan.ActionCall) and step.key not in called:
            called.add(step.key)
            pending.extend(*blocks_in(script.declarations[step.key]))
        elif not isinstance(step, (plan.Spawn, plan.Tell)):
            for inner in blocks_in(step):
                pending.extend(inner)


class Survey:
    """Every declaration, handler and step. Its owner is the key of the declaration, or `TOP_LEVEL`."""

    def __init__(self, script: Plan) -> None:
        self.script = script
        self._by_class: defaultdict[type, list[tuple[str, Node]]] = defaultdict(list)
        self.written_blocks: list[Block] = [script.main]
        self._note(TOP_LEVEL, script.main)
        for key, declaration in script.declarations.items():
            self._note(
                key,
                (declaration, *getattr(declaration, "handlers", ()), *getattr(declaration, "effects", ())),
            )
        # A file with no entry is there to be imported, and cannot tell what its importers will use.
        self.is_game = bool(script.main) or any(
            routine.form == "stage" and self.in_main_file(routine) for _, routine in self.all(plan.Routine)
        )

    def _note(self, owner: str, nodes: Iterable[Node]) -> None:
        for node in nodes:
            self._by_class[type(node)].append((owner, node))
            for block in blocks_in(node):
                if block:
                    self._note(owner, block)
                    if not owner.startswith(plan.LIBRARY_PREFIX):
                        self.written_blocks.append(block)

    def all(self, *classes: type[Found]) -> Iterator[tuple[str, Found]]:
        """Each node of exactly these classes, after its owner."""
        for node_class in classes:
            yield from cast(list[tuple[str, Found]], self._by_class.get(node_class, ()))

    def written(self, *classes: type[Found]) -> Iterator[tuple[str, Found]]:
        """As `all`, without the library's."""
        return (found for found in self.all(*classes) if not found[0].startswith(plan.LIBRARY_PREFIX))

    def in_main_file(self, node: Node) -> bool:
        return bool(self.script.sources) and node.span.source.name == self.script.sources[0].name
