"""`foe new`."""

import pytest
from click.testing import CliRunner

from foescript.dsl import compile_file
from foescript.tools.cli import main
from foescript.tools.examples import example_scripts


def foe_new(*arguments):
    return CliRunner().invoke(main, ["new", *map(str, arguments)])


@pytest.mark.parametrize("name", example_scripts())
def test_a_copy_has_the_examples_plan(tmp_path, name):
    assert foe_new(tmp_path / "my game", "--from", name).exit_code == 0
    assert compile_file(tmp_path / "my game" / "main.foe") == compile_file(example_scripts()[name])


def test_it_overwrites_nothing(tmp_path):
    (tmp_path / "main.foe").write_text("mine")
    done = foe_new(tmp_path)
    assert (done.exit_code, (tmp_path / "main.foe").read_text()) == (2, "mine")
    assert "already there" in done.output


def test_an_unknown_example_lists_the_known(tmp_path):
    done = foe_new(tmp_path / "game", "--from", "pong")
    assert (done.exit_code, "choppers" in done.output, list(tmp_path.iterdir())) == (2, True, [])
