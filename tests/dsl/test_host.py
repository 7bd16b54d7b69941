"""The words and signals of an embedding program."""

import pytest

from foescript.dsl import ScriptError, compile_source, plan
from foescript.dsl.words import Param, Word
from foescript.runtime import Host, Simulation
from foescript.runtime.replays import Recorder

WORDS = [
    Word("light", "", (), "number"),
    Word("blink", "", (Param("times", "count", "", required=True, plain=True),), waits="always"),
    Word(
        "gleam", "", (Param("ease", "number", "", plain=True), Param("chance", "number", "", plan.Number(1)))
    ),
    Word("haste", ""),
]


def hosted(script):
    return compile_source(script, words=WORDS, signals=["dawn"])


def test_a_plan_holds_the_words_that_it_uses():
    script = hosted("gleam light() chance=5\ngleam chance=1")
    assert script.main[1] == plan.Command("gleam")
    assert script.host_words == {"gleam": WORDS[2], "light": WORDS[0]}
    assert str(script).endswith("gleam chance=5 ease=light()\ngleam\n")


def test_the_script_shadows_the_host_and_the_host_the_library():
    script = hosted("func light() = 1\naction blink: log light()\nblink\nhaste")
    assert (script.main, list(script.host_words)) == (
        (plan.ActionCall("blink"), plan.Command("haste")),
        ["haste"],
    )


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("const dim = light()", "not-fixed"),
        ("blink", "missing-argument"),
        ("blink 2s", "wrong-unit"),
        ("blinc 2", "did you mean `blink`"),
        ("log lihgt()", "did you mean `light`"),
        ("log blink(2)", "is a command"),
        ("gleam for 1s", "never-waits"),
        ("wait 1s\nfinally: blink 1", "finally-waits"),
        ("wait for dawn\nif value: win", "this is a number"),
        ('signal dawn value="early"\nwait for dawn', "carries a number"),
    ],
)
def test_a_mistake(script, said):
    with pytest.raises(ScriptError, match=said):
        hosted(script)


@pytest.mark.parametrize("name", ["spawn", "count", "pick", "repeat", "if", "health", "<lambda>"])
def test_a_word_needs_a_name_of_its_own(name):
    with pytest.raises(ValueError, match=name):
        compile_source("", words=[Word(name, "")])


def test_a_signal_is_no_trigger():
    with pytest.raises(ValueError, match="death"):
        compile_source("", signals=["death"])


@pytest.mark.parametrize(
    ("script", "needed"), [("log light()", "light"), ("wait for dawn", "dawn"), ("win", "")]
)
def test_only_a_plan_that_needs_no_host_is_recorded(script, needed, tmp_path):
    host = Host(signals=["dawn"])

    @host.function
    def light() -> float:
        return 1

    recorder = Recorder(tmp_path / "game.replay")
    recorder.follow(Simulation(hosted(script), host=host))
    recorder.close()
    assert f"needs `{needed}`" in recorder.problem if needed else recorder.problem is None
    assert (tmp_path / "game.replay").exists() == (not needed)
