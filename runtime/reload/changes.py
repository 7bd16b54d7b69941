"""What means something else in the new plan, even where its text is the same."""

from collections.abc import Collection

from ...dsl import plan as tree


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
        self._values = values.keys() & {*self.added, *self.edited}
        while spread := {
            key for key, each in values.items() if key not in self._values and self._reads(each, ())
        }:
            self._values |= spread

    def _reads(self, code: object, names: Collection[str]) -> bool:
        return any(
            (isinstance(node, tree.Global | tree.FuncCall) and node.key in self._values)
            or (isinstance(node, tree.Local) and node.name in names)
            for node in tree.walk(code)
        )

    def differ(self, old: object, new: object, changed_locals: Collection[str] = ()) -> bool:
        """Whether two pieces of code differ, in their text or through a const, a func or one of these locals."""
        return old != new or (bool(self._values or changed_locals) and self._reads(new, changed_locals))
