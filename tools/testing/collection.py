"""Makes pytest items of a script's `test` blocks and of its plan."""

from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

import pytest
from syrupy.assertion import SnapshotAssertion

from ...dsl import Files, Plan, ScriptError, compile_file
from ...dsl import plan as tree
from ...dsl.diagnostics import printable
from ..command_lines import foe_command


class _Compiled(NamedTuple):
    plan: Plan | None
    problem: str
    read: set[Path]  # the file and its imports


_COMPILED = pytest.StashKey[dict[Path, _Compiled]]()
_REPORTED = pytest.StashKey[set[Path]]()


def _shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


class ScriptFile(pytest.File):
    def _compiled(self, path: Path) -> _Compiled:
        known = self.config.stash.setdefault(_COMPILED, {})
        if path not in known:
            files, plan, problem = Files(), None, ""
            try:
                plan = compile_file(_shown(path), files=files)
            except ScriptError as error:
                problem = str(error)
            except OSError as error:
                problem = printable(f"cannot read {_shown(path)}: {error.strerror}")
            known[path] = _Compiled(plan, problem, {each.resolve() for each in files.tried})
        return known[path]

    def _home(self) -> Path:
        """This file, or if it makes sense only as a part, a script beside or above it that imports it."""
        if self._compiled(self.path).plan:
            return self.path
        folders = [
            self.path.parent,
            *(each for each in self.path.parent.parents if each.is_relative_to(self.config.rootpath)),
        ]
        importers = [
            path
            for folder in folders
            for path in sorted(folder.glob("[!.]*.[fF][oO][eE]"))
            if path != self.path and self.path.resolve() in self._compiled(path).read
        ]
        # With none that compiles, the mistakes are reported once, by the one that reads the most.
        return next((path for path in importers if self._compiled(path).plan), None) or max(
            [self.path, *importers], key=lambda path: (len(self._compiled(path).read), path)
        )

    def collect(self) -> Iterator[pytest.Item]:
        home = self._home()
        plan, problem, _ = self._compiled(home)
        if plan is None:
            reported = self.config.stash.setdefault(_REPORTED, set())
            if home not in reported:
                reported.add(home)
                yield BrokenItem.from_parent(self, name="compiles", problem=problem, home=home)
            return
        routines = [each for each in plan.declarations.values() if isinstance(each, tree.Routine)]
        own = [each for each in routines if Path(each.span.source.name).resolve() == self.path.resolve()]
        if home == self.path and (plan.main or any(each.form == "stage" for each in own)):
            yield PlanItem.from_parent(self, name="plan", callobj=_plan_check(plan))
        for test in sorted((each for each in own if each.form == "test"), key=lambda each: each.span.line):
            yield BlockItem.from_parent(
                self, name=printable(test.key.removeprefix("test ")), plan=plan, test=test, home=home
            )


def _plan_check(compiled: Plan) -> object:
    def plan(plan_snapshot: SnapshotAssertion) -> None:
        if plan_snapshot == compiled:
            return
        outcome = plan_snapshot.executions[0]
        if error := outcome.exception:
            where = _shown(Path(outcome.snapshot_location))
            reason = getattr(error, "strerror", error)
            pytest.fail(printable(f"The snapshot {where} is left as it was: {reason}"), pytrace=False)
        stored = outcome.recalled_data
        advice = "If this is what you meant, run `foe test --update`."
        if stored is None:
            pytest.fail(f"There is no snapshot of this plan yet. {advice}", pytrace=False)
        lines = unified_diff(
            str(stored).splitlines(), str(compiled).splitlines(), "snapshot", "now", lineterm="", n=2
        )
        pytest.fail("\n".join(["The plan has changed.", *map(printable, lines), advice]), pytrace=False)

    return plan


class BrokenItem(pytest.Item):
    """Fails as a test does. An error in collecting would stop the other scripts' tests."""

    def __init__(self, *, problem: str, home: Path, **options: object) -> None:
        super().__init__(**options)  # pyright: ignore[reportArgumentType]
        self._problem, self._home = problem, home

    def runtest(self) -> None:
        pytest.fail(self._problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{printable(_shown(self._home))} does not compile"


class PlanItem(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"the plan of {printable(_shown(self.path))}"


class BlockItem(pytest.Item):
    def __init__(self, *, plan: Plan, test: tree.Routine, home: Path, **options: object) -> None:
        super().__init__(**options)  # pyright: ignore[reportArgumentType]
        self._plan, self._test, self._home = plan, test, home

    def runtest(self) -> None:
        from ...runtime.testing import run_test
        from .reach import unreached_expect

        count = dict(self._test.arguments).get("seeds")
        seeds = range(1, 1 + (int(count.value) if isinstance(count, tree.Number) else 1))
        for seed in seeds:
            if failure := run_test(self._plan, self._test.key, seed):
                options = ["--entry", self._test.key, "--player", "idle", "--seed", str(seed)]
                command = foe_command("play", _shown(self._home), *options, "--at", f"{failure.tick}f")
                where = (
                    f"It failed with seed {seed}, at {round(failure.tick / 60, 3):g}s. To see that moment:"
                )
                pytest.fail(f"{failure.diagnostic.render()}\n\n{where}\n  {command}", pytrace=False)
        if problem := unreached_expect(self._plan, self._test, seeds):
            pytest.fail(problem.render(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test.span.line - 1, self.name
