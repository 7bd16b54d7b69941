"""Each limit, just under and over, and the scripts that would never stop without them."""

import pytest
from games import fault, logs, play

from foescript.runtime.machine import limits
from foescript.runtime.trace import MAX_TEXT

heavy = pytest.mark.heavy
pytestmark = pytest.mark.usefixtures("capped")


def over(script, limit, seconds=0.1):
    """The code and the line of the error, whose message must state the limit."""
    found = fault(script, seconds, listener=None)
    assert f"{limit:,}" in found.message
    return found.code, found.span.line


@heavy
@pytest.mark.parametrize("before", ["", "wait 1f, then "])
def test_a_loop_may_make_so_many_passes_with_no_time_passing(before):
    script = f"let k = 0\n{before}while k < {{}}: k += 1\nlog k"
    assert logs(script.format(limits.MAX_PASSES)) == [str(limits.MAX_PASSES)]
    assert over(script.format(limits.MAX_PASSES + 1), limits.MAX_PASSES) == ("runaway", 2)


@heavy
@pytest.mark.parametrize(
    "loop", ["every zero: log 1", "repeat: wait zero - 1", "repeat: wait until zero == 0"]
)
def test_a_loop_whose_waits_take_no_time_is_a_runaway(loop):
    assert over(f"var zero = 0\n{loop}", limits.MAX_PASSES) == ("runaway", 2)


@heavy
def test_a_tick_may_take_so_many_steps():
    script = "let k = 0\nrepeat 2:\n    wait 1f\n    repeat {}: k += 1"
    assert play(script.format(limits.MAX_STEPS - 10), 0.1).outcome == "victory"
    assert over(script.format(limits.MAX_STEPS + 1), limits.MAX_STEPS) == ("too-many-steps", 4)


@pytest.mark.parametrize(
    "script",
    [
        "func dive(k) = dive(k - 1) if k > 0 else 0\nlog dive({})",
        "action dive(k): if k > 0: dive k - 1\ndive {}",
    ],
    ids=["func", "action"],
)
def test_calls_may_nest_so_deep(script):
    assert play(script.format(limits.MAX_DEPTH - 5)).outcome == "victory"
    assert over(script.format(limits.MAX_DEPTH), limits.MAX_DEPTH) == ("too-deep", 1)


def test_an_enemy_that_spawns_two_of_itself_at_birth_is_stopped():
    assert over("enemy bat:\n    on spawn: spawn 2 bat\nspawn bat at (9, 5)", limits.MAX_DEPTH) == (
        "too-deep",
        2,
    )


@pytest.mark.parametrize("overlap", ["stack", "restart"])
def test_two_triggers_that_feed_each_other_are_stopped(overlap):
    script = f"""
        enemy bat:
            on damage overlap={overlap}: heal 1, then hurt 1 radius 1
        tower post:
            on damage overlap={overlap}: heal 1, then hurt 1 radius 1
        spawn post at (9, 5) health=9
        spawn bat at (9, 5) health=9, then hurt 1
    """
    code, line = over(script, limits.MAX_DEPTH)
    assert code == "too-deep" and line in (2, 4)


def test_there_may_be_so_many_players():
    script = "player hero\nspawn {} hero at (9, 5)\nwait 1s"
    assert len(play(script.format(limits.MAX_PLAYERS)).actors()) == limits.MAX_PLAYERS
    assert over(script.format(limits.MAX_PLAYERS + 1), limits.MAX_PLAYERS) == ("too-many-players", 2)


@heavy
@pytest.mark.parametrize(
    ("role", "limit", "code"),
    [
        ("enemy", limits.MAX_ACTORS, "too-many-actors"),
        ("bullet", limits.MAX_PLAIN_BULLETS, "too-many-bullets"),
    ],
)
def test_there_may_be_so_many_actors(role, limit, code):
    script = f"{role} thing\nspawn {{}} thing at (9, 5)\nlog count(thing)"
    assert logs(script.format(limit), 0, only=["log"]) == [str(limit)]
    assert over(script.format(limit + 1), limit) == (code, 2)
    assert over(script.format(1_000_000_000), limit) == (code, 2)


@heavy
def test_there_may_be_so_many_coroutines():
    script = "repeat {}: start wait inf\nlog 1\nwait 1s"
    assert logs(script.format(limits.MAX_COROUTINES - 10), 0) == ["1"]
    assert over(script.format(limits.MAX_COROUTINES + 1), limits.MAX_COROUTINES) == ("too-many-coroutines", 1)


@heavy
def test_a_script_that_hoards_values_is_stopped():
    script = 'let hoard = ""\nrepeat 1000000: hoard = "' + "{hoard}" * 99 + '"'
    assert over(script, limits.MAX_VALUES) == ("too-many-values", 2)


@heavy
def test_with_keep_going_a_crowd_of_runaways_leaves_the_game_running():
    script = """
        var zero = 0
        enemy bat:
            does wait 1f, then every zero: speed += 0
        spawn 1000 bat at (9, 5)
        wait 0.1s
        log time
    """
    game = play(script, 0.2, keep_going=True)
    assert (game.logs, game.faults[0].code) == (["0.1"], "runaway")


def test_a_position_may_be_so_large():
    script = "var far = {}\nlog (far, -far).x"
    assert logs(script.format(int(limits.LARGEST))) == [f"{limits.LARGEST:.0f}"]
    assert over(script.format(int(limits.LARGEST) + 1), int(limits.LARGEST)) == ("too-large", 2)


def test_a_logged_text_is_cut_at_its_limit():
    (text,) = logs('let text = "0123456789"\nrepeat 40: text = "{text}{text}"\nlog text')
    assert text.endswith("...") and text[:-3] == ("0123456789" * MAX_TEXT)[: len(text) - 3]
    assert len(text) <= MAX_TEXT + 3
    assert logs(f'let half = "{"x" * (MAX_TEXT // 2)}"\nlog "{{half}}{{half}}"') == ["x" * MAX_TEXT]


def test_health_may_be_so_large():
    script, most = "var most = {}\nenemy bat\nspawn bat at (9, 5) health=most", int(limits.LARGEST_AMOUNT)
    assert play(script.format(most)).one("bat").health == play(script.format("inf")).one("bat").health == most
    assert over(script.format(most + 1), most) == ("too-large", 3)


def test_a_choice_may_have_so_many_options():
    def script(count):
        return 'var options = [{}]\nchoose "Which" from options'.format(", ".join(['"a"'] * count))

    assert len(play(script(limits.MAX_OPTIONS), player="human").question.options) == limits.MAX_OPTIONS
    assert over(script(limits.MAX_OPTIONS + 1), limits.MAX_OPTIONS) == ("bad-choice", 2)


@heavy
def test_a_script_may_hold_so_many_values():
    script = 'let hoard = ""\nrepeat {}: hoard = "' + "{{hoard}}" * 99 + '"\nlog 1'
    assert logs(script.format(limits.MAX_VALUES // 100 - 1)) == ["1"]
