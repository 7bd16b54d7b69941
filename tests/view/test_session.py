"""Saves, rewinds and loops as the window drives them, with no window."""

import numpy as np
import pytest

from foescript.dsl import ScriptError, compile_source
from foescript.runtime import Simulation
from foescript.runtime.view import cards, marks
from foescript.runtime.view import game as game_module
from foescript.runtime.view.inspector import Inspector
from foescript.runtime.view.session import Session, Setup
from foescript.runtime.watching import Save

SCRIPT = """
enemy bat:
    health = 1
    speed = 1
    lifespan = 2s

encounter first:
    log "one"
    spawn bat at (6, 5)

encounter second:
    log "two"
    spawn bat at (9, 9), then move by (8, 0)

stage main:
    run first
    wait 1s
    run second
    wait 5s
"""
FASTER = SCRIPT.replace("speed = 1", "speed = 3")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(game_module, "STEP_BUDGET", 1e9)
    monkeypatch.setattr(game_module, "TRAVEL_BUDGET", 1e9)


def save(session, text):
    try:
        result = compile_source(text, "game.foe")
    except ScriptError as error:
        result = error
    session.receive(Save(result, 0, 0))
    session.settle()
    return session.game


def begin(text=SCRIPT, errors=None, **setup):
    session = Session(Setup(**setup), ([] if errors is None else errors).append)
    save(session, text)
    return session


def play_until(session, condition):
    for _ in range(3_000):
        if condition(session.game):
            return
        session.advance(1 / 120)
        session.settle()
    pytest.fail("it never happened")


def play_to(session, tick):
    play_until(session, lambda game: game.sim.tick >= tick)


def shoot(session):
    session.game.controls.press("space")
    session.game.controls.release("space")


def bats(session):
    return session.game.sim.actors("bat")


def test_a_live_save_changes_the_fight_as_it_stands():
    session = begin()
    play_to(session, 200)
    before = bats(session)
    assert save(session, FASTER).sim.tick == 200
    assert (bats(session).id[0], bats(session).x[0], bats(session).speed[0]) == (before.id[0], before.x[0], 3)
    assert "changed bat" in session.toast.lines


@pytest.mark.parametrize(
    "broken",
    [SCRIPT + "spawn ghost\n", "", "const zero = 0\nconst size_ = 1 / zero\n" + SCRIPT + "    log size_\n"],
    ids=["a mistake", "nothing to start", "a const with no value"],
)
def test_a_broken_save_is_told_and_the_last_good_script_plays_on(broken):
    errors = []
    session = begin(errors=errors)
    plan = session.game.plan
    save(session, broken)
    play_to(session, 30)
    assert errors == [session.problem]
    assert session.game.sim.plan is plan
    save(session, FASTER)
    assert session.problem is None


def test_a_script_broken_at_launch_starts_when_it_is_mended():
    session = begin("spawn ghost\n")
    session.advance(0.1)
    assert session.game is None
    assert save(session, SCRIPT).sim.tick == 0
    assert session.problem is None


def test_a_replay_save_equals_a_fresh_run_with_the_same_inputs():
    sessions = edited, fresh = begin(), begin(FASTER)
    for session in sessions:
        play_to(session, 10)
        shoot(session)
        play_to(session, 150)
    edited.toggle_mode()
    save(edited, FASTER)
    assert (edited.game.sim.tick, edited.game.sim.kills) == (150, 1)
    assert edited.game.sim.digest() == fresh.game.sim.digest()
    assert edited.game.echoes.log[-1].text == "two"


def test_a_replay_that_ends_early_does_not_shorten_the_next():
    session = begin()
    session.toggle_mode()
    play_to(session, 400)
    assert save(session, SCRIPT.replace("wait 5s", "wait 1f")).sim.outcome == "victory"
    assert save(session, FASTER).sim.tick == 400


def test_a_save_during_a_replay_takes_its_place():
    session = begin()
    session.toggle_mode()
    play_to(session, 200)
    session.receive(Save(compile_source(FASTER), 0, 0))
    session.advance(0)
    assert save(session, SCRIPT.replace("speed = 1", "speed = 2")).sim.tick == 200
    assert bats(session).speed[0] == 2


@pytest.mark.parametrize("player", ["human", "bot"])
def test_play_resumes_under_the_newest_script_from_before_its_reload(player):
    session = begin(SCRIPT.replace("health = 1", "health = 99"), player=player)
    play_to(session, 250)
    game = save(session, FASTER.replace("health = 1", "health = 99"))
    game.seek(200)
    session.advance(0.1)
    assert (game.sim.tick, game.end, bats(session).speed[0]) == (200, 250, 1)
    game.toggle_pause()
    play_to(session, 201)
    assert (game.end, bats(session).speed[0]) == (201, 3)


def test_play_resumes_from_before_a_victory_with_what_was_saved_after_it():
    session = begin()
    play_until(session, lambda game: game.is_over)
    game = save(session, FASTER)
    game.seek(200)
    game.toggle_pause()
    play_to(session, 210)
    assert (game.sim.outcome, bats(session).speed[0]) == (None, 3)


def test_the_view_after_a_seek_is_the_view_that_was():
    def seen(game):
        echoes = game.echoes
        return game.sim.kills, echoes.banner, list(echoes.log), echoes.effects.rows(game.sim.time).tolist()

    session, views = begin(), {}
    shoot(session)
    for tick in (2, 20, 100, 150):
        play_to(session, tick)
        views[tick] = seen(session.game)
    assert views[20][0] == 1
    assert views[20][3]
    for tick in (20, 150, 2, 100):
        session.game.seek(tick)
        assert seen(session.game) == views[tick]


def test_steps_go_through_what_was_played_and_then_on():
    session = begin()
    play_to(session, 5)
    game, digest = session.game, session.game.sim.digest()
    game.nudge(-60)
    assert (game.sim.tick, game.end, game.clock.paused) == (0, 5, True)
    game.nudge(5)
    assert game.sim.digest() == digest
    game.nudge(1)
    assert (game.sim.tick, game.end, game.clock.paused) == (6, 6, True)


@pytest.mark.parametrize(("tick", "spot", "start"), [(30, "(6, 5)", 0), (200, "(9, 9)", 180)])
def test_a_loop_begins_its_encounter_again_with_the_latest_save(tick, spot, start):
    session = begin()
    play_to(session, tick)
    session.toggle_loop()
    save(session, SCRIPT.replace(spot, "(3, 1)"))
    for _ in range(2):
        play_to(session, start + 100)
        play_until(session, lambda game: game.sim.tick == start + 1)
        assert bats(session).y.tolist() == [1]
    session.toggle_loop()
    play_until(session, lambda game: game.is_over)


def test_a_loop_keeps_to_one_run_of_an_encounter_that_repeats():
    session = begin("wave lull:\n    wait 0.5s\n\nrepeat:\n    run lull\n")
    play_to(session, 70)
    session.toggle_loop()
    ticks = set()
    for _ in range(400):
        session.advance(1 / 120)
        ticks.add(session.game.sim.tick)
    assert (min(ticks), max(ticks)) == (59, 89)


def test_a_new_game_has_the_newest_script_and_the_same_speed():
    session = begin()
    save(session, FASTER).clock.faster()
    session.restart(2)
    session.settle()
    assert (session.game.seed, session.game.clock.speed, bats(session).speed[0]) == (2, 2, 3)


def test_the_bot_plays_up_to_a_late_start_and_then_lets_go():
    session = begin(first_tick=100)
    assert (session.game.sim.tick, session.game.sim.kills) == (100, 1)
    play_to(session, 102)
    place = session.game.sim.players()[["x", "y"]].tolist()
    play_to(session, 200)
    sim = session.game.sim
    assert sim.players()[["x", "y"]].tolist() == place
    twin = sim.fresh(sim.plan)
    twin.seek(200)
    assert twin.digest() == sim.digest()


def test_a_late_start_past_the_end_says_so():
    session = begin(first_tick=100_000)
    assert session.game.is_over
    assert "victory" in session.toast.lines[0]


def test_a_recording_plays_its_reloads_ignores_the_keys_and_stops_at_its_end():
    sim = Simulation(compile_source(SCRIPT), player="human")
    sim.step(200)
    sim.reload(compile_source(FASTER))
    sim.step(20)
    digest = sim.digest()
    session = Session.of_recording(sim)
    session.game.controls.press("up")
    assert sim.tick == 0
    play_until(session, lambda game: game.clock.paused)
    session.game.nudge(1)
    assert (sim.tick, sim.digest()) == (220, digest)


def test_trails_show_only_while_paused_and_redraw_on_a_save():
    session, inspector = begin(), Inspector()
    play_to(session, 190)
    assert not len(inspector.marks_under(session.game, is_scrubbing=False))
    session.game.toggle_pause()
    reach = inspector.marks_under(session.game, is_scrubbing=False)[:, 2].max()
    assert inspector.marks_under(save(session, FASTER), is_scrubbing=False)[:, 2].max() > reach + 3


def test_a_trail_does_not_join_two_actors():
    plan = compile_source("enemy bat:\n    speed = 1\n\nspawn 2 bat at (9, 4 + i), then move by (8, 0)\n")
    rows = marks.trails(marks.foresee(Simulation(plan, player="none")), 0, 10, None)
    assert set(rows[:, 1]) == {4, 5}
    assert np.array_equal(rows[:, 1], rows[:, 3])


def test_the_cards_name_lines_and_who_is_out_of_sight():
    session, inspector = begin(SCRIPT.replace("(6, 5)", "(40, 5)")), Inspector()
    asides = [line.aside for line in cards.routine_lines(inspector.routines(session.game))]
    assert "at (40.0, 5.0)" in asides
    play_to(session, 181)
    inspector.select_at(session.game, 9, 9)
    lines = [(line.text, line.aside) for line in cards.actor_lines(inspector.actor(session.game))]
    assert ("move by (8, 0)", "game.foe:13") in lines
    session.game.seek(100)
    assert inspector.actor(session.game) is None


def test_the_aura_overlay_draws_each_radius_around_its_actor():
    session = begin("enemy drummer:\n    on tick every 1s: haste radius 3\n\nspawn drummer at (9, 4)\n")
    inspector = Inspector()
    inspector.toggler("auras")()
    assert inspector.marks_under(session.game, is_scrubbing=False)[:, :5].tolist() == [[9, 4, 9, 4, 3]]


BROKEN = """
const parts = 0
enemy bat:
    does wait 0.5s, then move by (6 / parts, 0) speed=1
stage main:
    spawn bat at (9, 9)
    wait 9s
"""


def bat_x(session):
    return session.game.sim.actors("bat").x.tolist()


def test_a_save_that_mends_an_error_goes_back_to_it_and_the_actor_goes_on():
    session = begin(BROKEN, player="idle")
    play_to(session, 90)
    assert save(session, BROKEN.replace("9s", "8s")).sim.tick == 90, "this mends nothing"
    game = save(session, BROKEN.replace("parts = 0", "parts = 2"))
    assert (game.sim.tick, game.end, game.sim.faults) == (30, 30, [])
    assert "went back" in session.toast.lines[0]
    play_to(session, 90)
    assert bat_x(session) == [pytest.approx(10)]
    assert save(session, BROKEN.replace("parts = 0", "parts = 3")).sim.tick == 90


@pytest.mark.parametrize(("wait", "tick"), [("", 0), ("wait 0.5s, then ", 30)])
def test_a_mended_stage_goes_on_though_its_error_ended_the_game(wait, tick):
    script = f"const parts = 0\nstage main:\n    {wait}log 6 / parts\n    wait 9s"
    session = begin(script)
    play_until(session, lambda game: game.is_over)
    game = save(session, script.replace("parts = 0", "parts = 2"))
    assert (game.sim.tick, game.is_over, game.sim.routines()) == (tick, False, [("stage", "main")])


def test_a_bad_edit_can_be_undone():
    script = "enemy bat\nspawn bat at (9, 9), then circle r=2"
    session = begin(script, player="idle")
    play_to(session, 10)
    assert save(session, script.replace("r=2", "r=1 - 1 + 0 * time")).sim.faults
    play_to(session, 40)
    save(session, script)
    play_to(session, 60)
    unedited = Simulation(compile_source(script), player="idle")
    unedited.step(60)
    assert bat_x(session) == pytest.approx(unedited.actors("bat").x.tolist())


@pytest.mark.parametrize(
    "edit", [("does", "on tick every 0.1s:"), ("(9, 9)", "(9, 9) lifespan=1s")], ids=["handler", "gone"]
)
def test_an_error_that_left_nothing_stopped_is_no_reason_to_go_back(edit):
    script = BROKEN.replace(*edit)
    session = begin(script, player="idle")
    play_to(session, 90)
    assert session.game.sim.faults
    assert save(session, script.replace("parts = 0", "parts = 2")).sim.tick == 90


def test_a_slow_seek_goes_on_over_many_frames_while_a_save_and_a_key_wait(monkeypatch):
    session = begin()
    play_to(session, 100)
    game, digest = session.game, session.game.sim.digest()
    play_to(session, 300)
    monkeypatch.setattr(game_module, "TRAVEL_BUDGET", -1)
    game.seek(160, waits=False)
    game.nudge(-60, waits=False)
    game.toggle_pause()
    save(session, FASTER)
    frames = 0
    while game.is_travelling:
        assert game.end == 300
        session.advance(1 / 60)
        frames += 1
    assert frames > 10
    assert (game.sim.tick, game.sim.digest(), game.clock.paused) == (100, digest, False)
    session.settle()
    assert game.sim.plan == compile_source(FASTER, "game.foe")


@pytest.mark.heavy
def test_a_flood_of_actors_pauses_the_game():
    session = begin("enemy bat\nwait 3f\nspawn 1000000000 bat at (9, 9)", player="idle")
    session.advance(0.1)
    assert (session.game.sim.tick, session.game.clock.paused) == (3, True)
