"""The pytest plugin and `foe test`, as a designer runs them."""

import os
import shlex
import subprocess
import sys

import pytest
from games import plan_of

from foescript.tools.testing import trace
from foescript.tools.testing.reach import unreached_expect

SKY = """\
import "parts.foe"

const rest = 2s

encounter raid:
    spawn 3 bat at (9, 1 + i)

run raid

test "three bats come":
    start run raid
    wait 1s
    expect count(bat) == 3
"""

PARTS = """\
enemy bat:
    does wait rest then die

test "a bat leaves" seeds=3:
    spawn bat at (9, 5)
    expect count(bat) == 0 within 3s
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sky.foe").write_text(SKY)
    (tmp_path / "parts.foe").write_text(PARTS)
    return tmp_path


def python(folder, *arguments):
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def foe(folder, *arguments):
    return python(folder, "-c", "from foescript.tools.cli import main; main()", *arguments)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_snapshot_is_written_checked_and_updated(folder):
    code, said = foe(folder, "test")
    assert (code, "1 failed, 2 passed" in said, "foe test --update" in said) == (1, True, True)
    assert foe(folder, "test", "--update")[0] == foe(folder, "test", "-k", "plan")[0] == 0
    assert (folder / "__snapshots__/sky/plan.plan").read_text() == foe(folder, "plan", "sky.foe")[1]
    edit(folder / "sky.foe", "2s", "2500ms")
    code, said = foe(folder, "test", "-k", "plan")
    assert (code, [line for line in said.splitlines() if line[1:].startswith("const")]) == (
        1,
        ["-const rest = 2s", "+const rest = 2.5s"],
    )


def test_a_wrong_expect_shows_its_line_its_values_and_how_to_see_it(folder):
    edit(folder / "sky.foe", "== 3", "== 4")
    code, said = foe(folder, "test", "sky.foe", "-k", "three bats")
    assert (code, "Traceback" in said) == (1, False)
    assert all(
        part in said for part in ("sky.foe:13:12", "the left is 3, and the right is 4", "seed 1, at 1s")
    )
    command = next(line for line in said.splitlines() if line.strip().startswith("foe play"))
    assert shlex.split(command)[2:] == [
        "sky.foe",
        "--entry",
        "test three bats come",
        "--player",
        "idle",
        "--seed",
        "1",
        "--at",
        "60f",
    ]


def test_a_mistake_in_a_script_is_reported_once(folder):
    edit(folder / "parts.foe", "wait rest", "wait rst")
    code, said = foe(folder, "test")
    assert (code, said.count("error[unknown-"), "Traceback" in said) == (1, 1, False)


def test_a_script_that_does_not_compile_stops_no_other_and_keeps_its_snapshot(folder):
    (folder / "a.foe").write_text("wait 1s")
    assert foe(folder, "test", "--update")[0] == 0
    (folder / "a.foe").write_text("wait 90deg")
    (folder / "._sky.foe").write_bytes(b"\0\5\26\7")  # as a Mac leaves on a memory stick
    code, said = foe(folder, "test", "--update")
    assert (code, "1 failed, 3 passed" in said, "a.foe does not compile" in said) == (1, True, True)
    assert (folder / "__snapshots__/a/plan.plan").exists()


def test_a_folder_may_have_brackets_in_its_name(folder):
    inner = folder / "sky [old]"
    inner.mkdir()
    (inner / "ONE.FOE").write_text('test "one": expect true')
    for where, words in ((inner, []), (folder, [inner.name]), (folder, [inner / "ONE.FOE"])):
        code, said = foe(where, "test", *words)
        assert (code, "1 passed" in said) == (0, True), said


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        (["for b in enemies: expect b.health > 0"], 2),
        (["expect true", "if time > 1s: expect true"], 3),
        (["tell enemies: expect true"], 2),
        (["start wait 1s then expect true", "wait 1f"], 2),
        (["if true: return", "expect true"], 3),
        (["start wait 1s then expect true", "wait 2s"], None),
        (["if time > 1s: expect false", "else: expect true"], None),
        (["if chance(50%): expect true"], None),
        (["start expect time > 1s within 9s", "expect always true", "wait 2s"], None),
        (["wait 1s"], None),
    ],
)
def test_an_expect_that_is_never_reached_is_found(steps, line):
    plan = plan_of("\n    ".join(['test "it":', *steps]))
    problem = unreached_expect(plan, plan.declarations["test it"], range(1, 13))
    assert (problem and problem.span.line) == line


def test_an_expect_that_is_never_reached_fails_its_test(tmp_path):
    (tmp_path / "a.foe").write_text('test "bats are well":\n    for b in enemies: expect b.health > 0')
    code, said = foe(tmp_path, "test")
    assert (code, "error[expect-unreached]" in said, "a.foe:2:23" in said) == (1, True, True)


def test_foe_test_runs_no_python_and_deletes_no_other_snapshot(folder):
    for name in ("conftest.py", "test_mine.py", "pytest.ini", "__init__.py"):
        (folder / name).write_text("open('ran', 'w')")
    others = [folder / "__snapshots__" / name for name in ("test_mine/test_a.plan", "sky/notes.txt")]
    for path in others:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
    assert foe(folder, "test", "--update", "-k", "plan")[0] == foe(folder, "test", "--update")[0] == 0
    assert ([path.read_text() for path in others], (folder / "ran").exists()) == (["mine", "mine"], False)


def test_an_empty_folder_is_a_wrong_call(tmp_path):
    assert foe(tmp_path, "test")[0] == 2


def test_the_fixtures_keep_one_file_for_each_snapshot(folder):
    (folder / "test_sky.py").write_text(
        "import pytest\nfrom foescript.dsl import compile_file\n"
        "@pytest.mark.parametrize('name', ['a/b', 'ab'])\n"
        "def test_both(name, plan_snapshot, trace_snapshot):\n"
        "    assert compile_file('sky.foe') == plan_snapshot\n"
        "    assert compile_file('sky.foe') == trace_snapshot\n"
    )
    run = ("-m", "pytest", "-p", "syrupy", "-p", "foescript.tools.testing.plugin")
    assert foe(folder, "test", "--update", "-k", "plan")[0] == 0
    assert python(folder, *run, "--snapshot-update")[0] == python(folder, *run)[0] == 0
    assert (folder / "__snapshots__/sky/plan.plan").exists()
    assert sorted(path.name for path in (folder / "__snapshots__/test_sky").iterdir()) == [
        f"test_both[{name}].{form}" for name in ("a%2Fb", "ab") for form in ("plan", "trace")
    ]


def test_the_plugin_imports_nothing_heavy(tmp_path):
    check = "import sys, foescript.tools.testing.plugin; print({'lark', 'numpy', 'numba'} & set(sys.modules))"
    assert python(tmp_path, "-c", check) == (0, "set()\n")


def test_a_trace_is_compact_and_rounded():
    script = """
        bullet dot
        enemy bat:
            health = 2
        wave bats:
            spawn 2 bat at (1 / 3, i):
                fire 3 dot every 0.4s
                hurt 2
        run bats
    """
    assert trace(plan_of(script), player="none", seconds=5).splitlines() == [
        "foescript trace 1",
        "seed 1, player none, 5s",
        "",
        "   0.00  begin bats",
        "   0.00  spawn 2 bat at (0.33, 0) (0.33, 1)",
        "   0.00  fire 6 dot in this second",
        "   0.00  end bats",
        "   1.20  damage bat by 2 to 0",
        "   1.20  death 2 bat",
        "   1.20  damage bat by 2 to 0",
        "   1.20  victory",
    ]
