"""Files, imports and values from outside."""

import math

import pytest

from foescript.dsl import ParamError, ScriptError, compile_file, compile_source, loader
from foescript.dsl.plan import Flag, Global, Number, Text

from .support import plan_of


@pytest.fixture
def project(tmp_path):
    """Writes files and compiles the first."""

    def compile_files(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return compile_file(tmp_path / next(iter(files)))

    return compile_files


def problems_in(project, files):
    with pytest.raises(ScriptError) as caught:
        project(files)
    return caught.value.diagnostics


def test_imports_are_relative_and_may_meet_or_loop(project):
    plan = project(
        {
            "main.foe": 'import "mes bêtes/a.foe"\nimport "b.foe"\nspawn imp at (1, 2)',
            "mes bêtes/a.foe": 'import "../b.foe"\nenemy imp extends bat',
            "b.foe": 'import "main.foe"\nimport "mes bêtes/a.foe"\nenemy bat',
        }
    )
    assert plan.declarations["imp"].parent == "bat"
    assert len(plan.sources) == 5  # with the prelude and the tests' stand-in
    assert plan.sources[0].name.endswith("main.foe")


def test_a_duplicate_across_files_shows_both(project):
    (problem,) = problems_in(project, {"main.foe": 'import "b.foe"\nenemy bat', "b.foe": "wave bat: log 1"})
    assert problem.span.source.name.endswith("b.foe")
    assert problem.related[0][0].source.name.endswith("main.foe")


def test_only_the_main_file_has_statements(project):
    (problem,) = problems_in(project, {"main.foe": 'import "b.foe"', "b.foe": "wait 1s"})
    assert problem.code == "misplaced"


def test_a_missing_file_is_one_mistake(project):
    files = {"main.foe": 'import "enemys.foe"\nspawn bat at (1, 2)', "enemies.foe": "enemy bat"}
    (problem,) = problems_in(project, files)
    assert problem.hint == "did you mean `enemies.foe`?"


def test_a_file_in_utf16_is_named_as_such(project):
    (problem,) = problems_in(project, {"main.foe": "wait 1s".encode("utf-16")})
    assert "UTF-16" in problem.message


def test_a_file_of_the_largest_size_compiles(project):
    assert project({"main.foe": b"#" * loader.MAX_FILE_BYTES}).main == ()


def test_a_part_of_the_library_is_in_scope_only_once_imported(project, tmp_path, monkeypatch):
    library = tmp_path / "library"
    monkeypatch.setattr(loader, "LIBRARY", library)
    parts = {
        "library/prelude.foe": "player ship",
        "library/testing.foe": "",
        "library/moves.foe": "const gap = 2s\naction rest: wait gap",
    }
    (problem,) = problems_in(project, {"main.foe": "rest", **parts})
    assert problem.code == "unknown-verb"
    plan = project({"main.foe": 'import "moves"\nconst gap = 9s\nrest'})
    assert plan.declarations["std.rest"].body[0].arguments == (("duration", Global("std.gap")),)


@pytest.mark.parametrize("path", sorted(loader.LIBRARY.glob("*.foe")), ids=lambda path: path.stem)
def test_the_whole_library_compiles(path):
    """As a script of its own, so that every part is checked, with all that a part may need."""
    compile_source(path.read_text(encoding="utf-8") + '\narena:\n    board = ["S.D"]\nsignal hurry')


@pytest.mark.parametrize("path", sorted(loader.LIBRARY.glob("*.foe")), ids=lambda path: path.stem)
def test_what_a_script_does_not_use_of_the_library_costs_nothing(path):
    assert compile_source(f'import "{path.stem}"\nwait 1s') == compile_source("wait 1s")


def test_a_part_that_reads_the_board_needs_one_once_it_is_used(project):
    (problem,) = problems_in(project, {"main.foe": 'import "defence"\nlog any_gate()'})
    assert problem.code == "no-board"


@pytest.mark.parametrize(
    ("declared", "given", "value"),
    [
        ("1", 2, Number(2)),
        ("1", "-2.5", Number(-2.5)),
        ("1", 1e-7, Number(1e-7)),
        ("1", math.inf, Number(math.inf)),
        ("1s", "250ms", Number(0.25, "s")),
        ("1s", 3, Number(3, "s")),
        ("50%", 0.25, Number(0.25, "%")),
        ("false", True, Flag(True)),
        ("bat", "orc", Global("orc")),
        ('"a"', "Sky {1}", Text(("Sky {1}",))),
    ],
)
def test_a_param_takes_a_value_from_outside(declared, given, value):
    assert plan_of(f"param knob = {declared}", knob=given).declarations["knob"].value == value


@pytest.mark.parametrize("given", ["2s", True, "1..2", "time", "1 +", "", "nope", math.nan, None, "knob"])
def test_a_param_refuses_what_does_not_suit_it(given):
    with pytest.raises(ParamError, match="`knob` cannot be"):
        plan_of("param knob = 1", knob=given)


def test_only_a_param_can_be_set():
    with pytest.raises(ParamError, match="did you mean `difficulty`"):
        plan_of("param difficulty = 1", dificulty=2)
    with pytest.raises(ParamError, match="no param called `knob`"):
        plan_of("const knob = 1", knob=2)


def test_the_scripts_own_mistakes_come_before_a_bad_param():
    with pytest.raises(ScriptError):
        plan_of("wait 90deg", knob=2)
