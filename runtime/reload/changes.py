"""What means something else in the new plan, even where its text is the same."""

from collections.abc import Collection, Mapping

from ...dsl import plan as tree
from ..lowering.dependencies import reads_setup


def _setup_of(plan: tree.Plan) -> object:
    headers = (
        (key, each.arguments) for key, each in plan.declarations.items() if isinstance(each, tree.Routine)
    )
    return plan.arena, tuple(header for header in headers if header[1])


class Changes:
    def __init__(self, old: tree.Plan, new: tree.Plan) -> None:
        before, after = old.declarations, new.declarations
        self.added = [key for key in after if key not in before]
        self.removed = [key for key in before if key not in after]
        self.edited = [key for key in after if key in before and after[key] != before[key]]

        values = {
            key: each
            for key, each in after.items()
            if isinstance(each, tree.Func) or (isinstance(each, tree.Variable) and each.form != "var")
        }
        self._setup = False
        self._values = values.keys() & {*self.added, *self.edited}
        self._spread(values)
        self._setup = self.differ(_setup_of(old), _setup_of(new))
        if self._setup:
            self._spread(values)

    def _spread(self, values: Mapping[str, tree.Declaration]) -> None:
        while more := {
            key for key, each in values.items() if key not in self._values and self._reads(each, ())
        }:
            self._values |= more

    def _reads(self, code: object, names: Collection[str]) -> bool:
        return any(
            (isinstance(node, tree.Global | tree.FuncCall) and node.key in self._values)
            or (self._setup and reads_setup(node))
            or (isinstance(node, tree.Local) and node.name in names)
            for node in tree.walk(code)
        )

    def differ(self, old: object, new: object, changed_locals: Collection[str] = ()) -> bool:
        """Whether two pieces of code differ, in their text or through a const, a func or one of these locals."""
        return old != new or (
            bool(self._values or self._setup or changed_locals) and self._reads(new, changed_locals)
        )
