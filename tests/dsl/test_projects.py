"""What a compile reads, and compiling again from what a Plan carries."""

import math
from pathlib import Path

import pytest

from foescript.dsl import Files, ScriptError, compile_file, compile_project, compile_source
from foescript.dsl.loader import LIBRARY


@pytest.fixture
def main(tmp_path):
    files = {
        "game/main.foe": f'import "parts/bats.foe"\nimport "{(tmp_path / "far.foe").as_posix()}"\n'
        'param pace = 1s\nparam title = "Sky"\nspawn bat at (1, 2)\n',
        "game/parts/bats.foe": 'import "../../shared.foe"\nimport "../main.foe"\nenemy bat extends flier\n',
        "shared.foe": "enemy flier\n",
        "far.foe": "enemy orc\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path / "game/main.foe"


def test_files_notes_what_was_read_and_what_was_missing(main, tmp_path, monkeypatch):
    monkeypatch.chdir(main.parent)
    (tmp_path / "shared.foe").unlink()
    files = Files()
    with pytest.raises(ScriptError):
        compile_file("main.foe", files=files)
    own = {tmp_path / name for name in ("game/main.foe", "game/parts/bats.foe", "shared.foe", "far.foe")}
    assert files.tried == own | {LIBRARY / "prelude.foe", LIBRARY / "testing.foe"}


def test_files_notes_a_missing_main_file(tmp_path):
    files = Files()
    with pytest.raises(FileNotFoundError):
        compile_file(tmp_path / "gone.foe", files=files)
    assert files.tried == {tmp_path / "gone.foe"}


def test_a_project_names_no_folder_of_the_machine(main):
    files = compile_file(main).project.files
    names = [
        "main.foe",
        "<library>/prelude.foe",
        "<library>/testing.foe",
        "parts/bats.foe",
        "far.foe",
        "../shared.foe",
    ]
    assert [file.name for file in files] == names
    assert files[3].imports == {"../../shared.foe": 5, "../main.foe": 0}


@pytest.mark.parametrize("params", [{}, {"pace": "3s", "title": 'a "b"'}, {"pace": math.inf}, {"pace": 1e-7}])
def test_a_project_compiles_to_the_same_plan_with_no_disk(main, monkeypatch, params):
    plan = compile_file(main, params)
    with monkeypatch.context() as patch:
        patch.delattr(Path, "open")
        patch.delattr(Path, "stat")
        again = compile_project(plan.project)
    assert (again, again.project) == (plan, plan.project)


def test_an_import_that_was_not_stored_is_an_error(main):
    project = compile_file(main).project
    with pytest.raises(ScriptError) as caught:
        compile_project(project._replace(files=(project.files[0]._replace(imports={}), project.files[1])))
    assert {problem.code for problem in caught.value.diagnostics} == {"bad-import"}


def test_the_project_has_no_part_in_equality():
    assert compile_source("wait 1s", "a.foe") == compile_source("wait 1s  # a pause", "b.foe")
