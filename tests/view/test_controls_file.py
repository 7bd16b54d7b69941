import pytest

from foescript.runtime.view.bindings import Layout, Preferences
from foescript.runtime.view.controls_file import ControlsError, ControlsFile

GOOD = """\
version = 1
dead_zone = 0.3

[move]
up = "e"

[inputs]
dash = ["space", "pad_b"]
fire = []

[player2.inputs]
dash = "m"
"""


@pytest.fixture
def file(tmp_path):
    return ControlsFile(tmp_path / "controls.toml")


def test_it_is_read_as_it_comes_changes_and_goes(file):
    assert not file.refresh()
    file.path.write_text(GOOD, encoding="utf-8-sig")
    assert [file.refresh(), file.refresh()] == [True, False]
    first = Layout({"up": ("e",)}, {"dash": ("space", "pad_b"), "fire": ()})
    assert file.preferences == Preferences(first, Layout({}, {"dash": ("m",)}), 0.3)
    file.path.unlink()
    assert (file.refresh(), file.preferences) == (True, Preferences())


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("version = 1", "", 1, "begin with `version = 1`"),
        ("version = 1", "version = 2", 1, "upgrade"),
        ("0.3", "nan", 2, "from 0 to 0.9"),
        ("[move]", "[mvoe]", 4, "did you mean `move`?"),
        ('[move]\nup = "e"', "move = 3", 4, "is a table"),
        ("up =", "north =", 5, "there is no direction `north`"),
        ('"e"', "e", 5, "not TOML"),
        ('"e"', "[" * 5000, 12, "not TOML"),
        ('"space"', '"spcae"', 8, "did you mean `space`?"),
        ('"m"', "1", 12, "in quotes"),
        ("player2.inputs", "player2.keys", 11, "there is no setting `keys`"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_told_once_with_its_line_and_the_last_good_file_holds(file, old, new, line, said):
    file.path.write_text(GOOD)
    file.refresh()
    good = file.preferences
    file.path.write_text(GOOD.replace(old, new))
    with pytest.raises(ControlsError) as caught:
        file.refresh()
    assert str(caught.value).startswith(f"{file.path}:{line}: ")
    assert said in str(caught.value)
    assert (file.refresh(), file.preferences) == (False, good)


def test_an_input_that_the_script_lacks_is_named(file):
    file.path.write_text(GOOD)
    file.refresh()
    file.check_names(["fire", "dash"])
    with pytest.raises(ControlsError, match=r":8: the script has no input `dash`\ndid you mean `dashes`"):
        file.check_names(["fire", "dashes"])
