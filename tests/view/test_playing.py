"""Controls routed to a running game, with no window."""

import pytest

from foescript.dsl import compile_source
from foescript.runtime import Simulation
from foescript.runtime.inputs import Aim
from foescript.runtime.view.game import Game, RecordedGame
from foescript.runtime.view.keys import strip_keys
from foescript.runtime.view.routing import GRACE_SECONDS, Router
from foescript.runtime.view.session import Session, Setup

HERO = """
input dash = "shift", "p"
player hero:
    position = (9, 5)
    on press dash: log "down"
    on release dash: log "up"
    on pause: log "pause"
    on resume: log "resume"
wait 60s
"""

AIMING = "player hero:\n    position = (9, 5)\n    on press fire: log pointer\nwait 60s\n"

LEVELS = """
player hero:
    position = (9, 5)
    on press fire: log "bang"
action level(n):
    choose "Level {n}" from ["axe", "bow", "cat"]
    log "{n}: {choice}"
wait 0.1s
together:
    level 2
    level 3
wait 60s
"""

PAIR = "player hero:\n    position = (2, 5)\nlet other = spawn hero at (16, 5)\nwait 1s\ntell other: die\nwait 60s\n"


class Player:
    def __init__(self, script):
        session = Session(Setup())
        session.game = self.game = Game(compile_source(script))
        self.router = Router(session)

    def tap(self, *controls, source=None, option=None):
        for control in controls:
            is_taken = self.router.press(control, source, option)
            self.router.release(control, source)
        return is_taken

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.game.advance(1 / 60)
        return self

    @property
    def log(self):
        return [note.text for note in self.game.echoes.log]


def test_a_tap_shorter_than_a_tick_is_pressed_and_released():
    player = Player(HERO)
    player.tap("shift", "shift")
    assert player.wait(0.1).log == ["down", "up", "down", "up"]


def test_a_scripts_key_is_a_tool_only_while_paused_and_the_strip_offers_the_spare():
    player = Player(HERO)
    assert (player.tap("p"), player.tap("n")) == (True, False)
    assert strip_keys(player.game)[:3] == (("Arrows / WASD", "move"), ("Shift", "dash"), ("F2", "pause"))
    player.game.toggle_pause()
    assert not player.tap("p")


def test_a_key_held_through_a_reload_means_what_the_new_script_says():
    player = Player(HERO)
    player.router.press("q")
    player.wait(0.1).game.reload(compile_source(HERO.replace('"shift"', '"q"')))
    assert player.wait(0.1).log == ["down"]
    player.game.reload(compile_source("player hero\nwait 60s\n"))
    assert player.wait(0.1).game.sim.tick > 15


def test_the_mouse_is_recorded_only_when_it_is_read_and_only_as_it_moves():
    for script, aims in ((HERO, []), (AIMING, [Aim(0, 4.5, 8)])):
        player = Player(script)
        player.game.controls.mouse = (0.25, 0.8)
        changes = player.wait(0.2).game.sim.history.changes
        assert [change for change in changes if isinstance(change, Aim)] == aims
        assert player.game.pointers == [(aim.x, aim.y) for aim in aims]
        assert player.game.hover == (4.5, 8)


def test_a_click_lands_where_the_mouse_is_and_a_seek_shows_where_it_was():
    player = Player(AIMING)
    for share in (0.25, 0.5):
        player.game.controls.mouse = (share, 0.5)
        player.tap("mouse_left")
        player.wait(0.2)
    assert player.log == ["(4.5, 5)", "(9, 5)"]
    player.game.seek(5)
    assert player.game.pointers == [(4.5, 5)]


def test_questions_are_answered_by_number_and_by_arrows_and_enter():
    player = Player(LEVELS).wait(0.5)
    stood = player.game.time
    player.tap("9", "0")
    assert (player.wait(0.1).game.time, player.log) == (stood, [])
    player.tap("2", "left", "left", "right", "enter")
    assert player.wait(0.1).log == ["2: 1", "3: 2"]
    assert player.game.sim.players()["x"][0] == 9
    assert player.game.time > stood


def test_a_held_or_hasty_fire_button_does_not_answer_and_an_answer_does_not_fire():
    player = Player(LEVELS)
    player.game.controls.plug(["pad"])
    player.router.press("pad_a", "pad")
    player.router.tilt("left", "pad", (1, 0))
    player.wait(0.2).router.release("pad_a", "pad")
    player.tap("pad_a", source="pad")
    player.router.tilt("left", "pad", (0.9, 0))
    assert (player.wait(GRACE_SECONDS).log, player.game.highlighted) == (["bang"], 0)
    player.router.tilt("left", "pad", (0, 0))
    player.router.tilt("left", "pad", (0, -1))
    player.tap("pad_a", "pad_a", source="pad")
    assert player.log == ["bang", "2: 1"]
    player.tap("mouse_left", option=2)
    assert player.wait(0.1).log == ["bang", "2: 1", "3: 2"]


def test_a_paused_question_takes_no_answer_and_a_rewound_one_is_asked_again():
    player = Player(LEVELS).wait(0.2)
    player.game.toggle_pause()
    player.tap("1")
    player.game.toggle_pause()
    player.tap("2", "2")
    assert player.wait(0.1).log == ["2: 1", "3: 1"]
    player.game.seek(2)
    player.game.toggle_pause()
    player.wait(0.2).tap("3")
    assert player.log == ["2: 2"]


def test_the_arrows_are_the_second_players_even_after_it_dies():
    player = Player(PAIR)
    player.router.press("w")
    player.router.press("left")
    first, second = player.wait(0.3).game.sim.players()
    assert (first.x, second.y) == (2, 5)
    assert first.y > 5 and second.x < 16
    assert strip_keys(player.game)[:2] == (("WASD", "P1 move"), ("Arrows", "P2 move"))
    assert player.wait(1).game.sim.players()["x"].tolist() == [2]


def test_the_script_hears_each_pause_and_resume_once_and_a_replay_does_too():
    player = Player(HERO).wait(0.1)
    for _ in range(4):
        player.game.toggle_pause()
    assert player.wait(0.1).log == ["pause", "resume"]
    sim = player.game.sim
    twin = sim.fresh(sim.plan)
    twin.seek(sim.tick)
    assert twin.digest() == sim.digest()


def test_a_pause_in_the_past_forgets_nothing_and_sends_nothing():
    player = Player(HERO).wait(0.5)
    end = player.game.end
    player.game.seek(5)
    player.game.toggle_pause()
    player.game.toggle_pause()
    assert player.game.end == end
    player.game.toggle_pause()
    assert player.wait(0.1).log == []


def test_a_recording_is_not_changed_by_pauses_or_answers():
    sim = Simulation(compile_source(LEVELS), player="human")
    sim.step(60)
    game = RecordedGame(sim)
    for _ in range(30):
        game.advance(1 / 60)
    game.choose(0)
    game.toggle_pause()
    game.toggle_pause()
    assert (sim.tick, sim.history.changes) == (6, [])


@pytest.mark.parametrize("was_paused", [False, True])
def test_the_bestiary_pauses_turns_pages_and_leaves_the_game_as_it_was(was_paused):
    player = Player(HERO)
    if was_paused:
        player.game.toggle_pause()
    player.game.toggle_bestiary()
    player.tap("right", "wheel_down", "d", "left")
    assert (player.game.shows_bestiary, player.game.clock.paused, player.game.bestiary_page) == (
        True,
        True,
        2,
    )
    player.game.toggle_bestiary()
    assert (player.game.shows_bestiary, player.game.clock.paused) == (False, was_paused)


def test_the_strip_lists_inputs_as_written_and_one_that_nothing_reads_can_be_pressed():
    player = Player('input zoom = "z"\ninput openMap = "m", "tab"\nwait 60s\n')
    assert strip_keys(player.game)[1:4] == (("Space", "fire"), ("Z", "zoom"), ("M", "open map"))
    player.router.press("tab")
    assert player.wait(0.1).game.sim.history.changes[-1].buttons == ("openMap",)
