"""`foe check` and `foe plan`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from foescript.tools.cli import main

FOE = [sys.executable, "-c", "from foescript.tools.cli import main; main()"]


@pytest.fixture(autouse=True)
def scripts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.foe").write_text("param gap = 1s\nwait gap\n")
    Path("bad.foe").write_text("wait 90deg\nwiat 1s\n")


def foe(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_check_goes_through_every_file_and_fails_if_any_does():
    done = foe("check", "bad.foe", "good.foe")
    assert done.exit_code == 1
    assert done.stdout == "good.foe: ok\n"
    assert "bad.foe:1:6" in done.stderr
    assert "bad.foe:2:1" in done.stderr
    assert "\x1b" not in done.stderr
    assert foe("check", "good.foe").exit_code == 0


def test_plan_prints_the_plan_with_its_params():
    printed = foe("plan", "good.foe", "--set", "gap=250ms").stdout
    assert printed == "# foescript plan 1\n\nparam gap = 0.25s\n\nwait gap\n"


def test_plan_narrows_to_an_entry_as_text_or_as_data():
    Path("two.foe").write_text("wave one: win\nwave two: lose\nrun one")
    assert foe("plan", "two.foe", "--entry", "two").stdout == "# foescript plan 1\n\nwave two:\n    lose\n"
    data = json.loads(foe("plan", "two.foe", "--entry", "two", "--json").stdout)
    assert ([each["name"] for each in data["declarations"]], data["main"]) == (["two"], [])


def test_plan_prints_nothing_of_a_script_with_mistakes():
    done = foe("plan", "bad.foe")
    assert (done.exit_code, done.stdout) == (1, "")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "gone.foe"], "cannot read gone.foe"),
        (["plan", "good.foe", "--entry", "sky"], "called `sky`"),
        (["check", "."], "it is a folder"),
        (["plan", "good.foe", "--set", "gap"], "NAME=VALUE"),
        (["plan", "good.foe", "--set", "gapp=1"], "did you mean `gap`?"),
        (["plan", "good.foe", "--set", "gap=90deg"], "`gap` cannot be `90deg`"),
    ],
)
def test_a_wrong_call_exits_with_2(arguments, said):
    done = foe(*arguments)
    assert done.exit_code == 2
    assert said in done.stderr


@pytest.mark.parametrize("command", [[], ["check"], ["plan"]])
def test_help_has_examples(command):
    assert "Examples:" in foe(*command, "--help").stdout


def test_the_compiler_needs_neither_the_machine_nor_the_window():
    program = (
        "import sys; from foescript.tools.cli import main\n"
        "for command in ('check', 'plan'): main([command, 'good.foe'], standalone_mode=False)\n"
        "assert not {'numpy', 'numba', 'pyglet'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_a_closed_pipe_gives_no_traceback():
    with subprocess.Popen(
        [*FOE, "plan", "good.foe"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_language_server_ends_cleanly_with_its_input():
    done = subprocess.run([*FOE, "lsp"], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
