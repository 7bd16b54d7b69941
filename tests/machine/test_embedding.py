"""A Python program's own words, and what it can do to a game."""

from textwrap import dedent

import pytest
from games import Game, near, plan_of, play

from foescript.dsl import ScriptError, compile_source
from foescript.runtime import ActorId, Degrees, Host, Point, Seconds, Simulation


class Studio(Host):
    """A host that keeps a list of what its words were asked."""

    def __init__(self):
        super().__init__(signals=["alarm"])
        self.calls = calls = []

        @self.function
        def slope(at: Point, scale: float = 2) -> float:
            calls.append(at)
            return at.x * scale

        @self.function
        def gate(name: str, turn: Degrees) -> Point:
            return Point(len(name), turn)

        @self.action
        def knock(times: int, gap: Seconds = Seconds(1)):
            try:
                for _ in range(times):
                    calls.append("knock")
                    yield gap
            finally:
                calls.append("done")

        @self.action
        def greet(who: ActorId):
            calls.append(who)

    def plan(self, script):
        return compile_source(dedent(script), words=self.words, signals=self.signals)

    def game(self, script, **options):
        return Game(self.plan(script), host=self, **options)


def test_a_function_gets_and_gives_typed_values():
    script = 'enemy bat\nlet b = spawn bat at (3, 1)\nlog slope(b)\nlog gate("east {1}", 90deg)\ngreet b'
    host = Studio()
    assert (host.game(script).logs, host.calls) == (["6", "(6, 90)"], [(3, 1), 1])


def test_the_checker_knows_the_words():
    with pytest.raises(ScriptError, match="wrong-unit"):
        Studio().plan("knock 2 gap=90deg")


def test_a_word_needs_its_types():
    with pytest.raises(TypeError, match="annotate `x`"):
        Host().action(lambda x: None)


def test_a_plan_needs_its_host():
    with pytest.raises(ValueError, match="knock"):
        Simulation(Studio().plan("knock 1"))


def test_a_generator_waits_what_it_yields():
    host = Studio()
    assert (host.game("knock 2 gap=0.25s\nlog time").until(9).logs, host.calls) == (
        ["0.5"],
        ["knock", "knock", "done"],
    )


def test_a_generator_that_is_cut_short_is_closed():
    host = Studio()
    host.game("knock 9 for 1.5s\nwait 9s").until(2)
    assert host.calls == ["knock", "knock", "done"]


def test_a_word_aimed_at_an_actor_that_is_gone_is_skipped():
    host = Studio()
    assert (host.game("greet player\nlog slope(player)").logs, host.calls) == (["nothing"], [])


def test_playing_again_after_a_seek_calls_no_python():
    host = Studio()
    game = host.game("knock 3\nlog slope((4, 0))\nwait 9s").until(1.5)
    game.seek(10)
    game.foresee(300)
    game.until(5)
    assert (host.calls, game.logs) == (["knock"] * 3 + ["done", (4, 0)], ["8"])


def test_a_branch_ends_a_generator_that_has_gone_past_it():
    host = Studio()
    game = host.game("knock 9\nlog time\nwait 9s").until(2.5)
    game.seek(30)
    game.branch()
    assert (game.until(5).logs, host.calls) == (["1"], ["knock"] * 3 + ["done"])


def test_an_exception_in_a_word_reaches_the_caller_and_the_game_can_go_on():
    host, answers = Host(), ["no number", 7]

    @host.function
    def flaky() -> float:
        return answers.pop(0)

    game = Game(compile_source("wait 1s\nlog flaky()", words=host.words), host=host)
    with pytest.raises(ValueError, match="no number"):
        game.until(2)
    assert game.until(2).logs == ["7"]


def test_a_program_moves_its_player_deals_damage_and_sends_signals():
    game = Studio().game(
        "enemy bat:\n    health = 9\n    on alarm: speed = value\nspawn bat at (9, 5), then chase",
        player="idle",
    )
    game.move_player(9, 9)
    game.hurt(game.one("bat").id, 4)
    game.signal("alarm", 3)
    digest = game.until(1).digest()
    assert (game.place("bat"), game.one("bat").health) == (near((9, 8)), 5)
    game.seek(0)
    game.seek(60)
    assert game.digest() == digest


def test_a_listener_cannot_change_the_game_under_the_machine():
    game = play('wait 1s\nlog "x"\nwait 1s')
    game.listen(lambda _: game.reload(plan_of("wait 1s")))
    with pytest.raises(RuntimeError, match="until `step` returns"):
        game.until(2)
