"""Waves, encounters, the entry, victory and defeat."""

import pytest
from games import fault, logs, play

from foescript.runtime import EntryError


@pytest.mark.parametrize(("form", "end"), [("wave", 0), ("event", 0), ("stage", 0), ("encounter", 0.5)])
def test_only_an_encounter_waits_for_its_enemies(form, end):
    game = play(f"enemy bat\n{form} one: spawn bat at (9, 5) lifespan=0.5s\nrun one", 1)
    assert (game.events("begin", "name", "t"), game.events("end", "name", "t")) == (
        [("one", 0)],
        [("one", end)],
    )
    assert game.events("victory", "t") == [0.5]


def test_an_encounter_waits_for_offspring_inner_routines_and_death_handlers():
    assert logs("""
        enemy spore
        enemy bat:
            on death: wait 0.25s, then spawn spore lifespan=0.25s
        wave inner: spawn bat at (9, 5), then wait 0.25s, then die
        encounter outer: run inner
        run outer
        log time
    """) == ["0.75"]


def test_an_encounter_ignores_other_enemies_bullets_towers_and_pickups():
    script = """
        enemy bat
        bullet pellet
        tower post
        pickup coin
        encounter one:
            spawn bat at (9, 5) lifespan=0.1s:
                drop coin
                fire pellet speed=0
            spawn post at (9, 5)
        spawn bat at (9, 5)
        run one
        log time
    """
    assert logs(script, 0.2) == ["0.1"]


def test_an_encounter_keeps_what_it_started_until_it_is_cleared():
    assert logs("""
        enemy bat
        encounter one:
            spawn bat at (9, 5) lifespan=0.5s
            start every 0.2s: log time
        run one
        wait 1s
    """) == ["0", "0.2", "0.4"]


def test_encounters_side_by_side_end_apart_and_one_cut_short_leaves_its_enemies():
    script = """
        enemy bat
        encounter short: spawn bat at (9, 5) lifespan=0.25s
        encounter long: spawn bat at (9, 5)
        together:
            run long for 0.5s
            run short
    """
    game = play(script, 1)
    assert game.events("end", "name", "t") == [("short", 0.25), ("long", 0.5)]
    assert (len(game.actors()), game.outcome) == (1, None)


def test_round_counts_the_waves_begun():
    assert logs(
        "wave one: log round\nencounter two: log round\nlog round\nrun one\nrun two\nrun one"
    ) == list("0112")


def test_run_takes_a_pool():
    assert set(logs('wave a: log "a"\nwave b: log "b"\nrepeat 20: run pick(a, b)')) == {"a", "b"}


@pytest.mark.parametrize(
    ("script", "entry", "heard"),
    [
        ("stage main: log 1\nwave w: log 2\nlog 3", "w", "2"),
        ("stage main: log 1\nlog 3", None, "3"),
        ("stage only: log 1\nwave w: log 2", None, "1"),
        ("stage first: log 1\nstage main: log 2", None, "2"),
    ],
)
def test_the_entry_is_the_named_one_else_the_top_level_else_the_stage(script, entry, heard):
    assert logs(script, entry=entry) == [heard]


def test_a_script_with_no_clear_entry_is_an_error():
    assert fault("stage a: log 1\nstage b: log 2").code == "no-entry"
    with pytest.raises(EntryError, match="try `opening`"):
        play("wave opening: log 1", entry="openning")


def test_victory_needs_the_entry_to_end_and_stops_the_run():
    game = play("enemy bat\nspawn bat at (9, 5), then die\nwait 0.5s", 2)
    assert (game.outcome, game.tick, game.trace[-1]["event"]) == ("victory", 30, "victory")


def test_defeat_comes_with_the_last_players_death_even_with_victory_in_the_same_tick():
    game = play("player a\nplayer b\ntell a: die\nwait 0.5s\ntell b: die", 1, player="idle")
    assert game.events("defeat", "t") == [0.5]


def test_leaks_cost_lives_until_they_run_out():
    game = play("arena:\n    lives = 2\nenemy bat\nspawn 5 bat at (9, 5) every 0.25s, then leak", 0.1)
    assert (game.lives, game.events("despawn", "reason")) == (1, ["leak"])
    assert game.until(1).events("defeat", "t") == [0.25]


def test_no_lives_cannot_run_out_and_a_script_may_add_lives():
    assert play("enemy bat\nspawn bat at (9, 5), then leak").outcome == "victory"
    assert play("arena:\n    lives = 2\nlives += 3").lives == 5


def test_the_time_limit_is_a_defeat_unless_victory_comes_in_time():
    script = "arena:\n    time_limit = 0.5s\nwait {}"
    assert play(script.format("0.51s"), 1).events("defeat", "t") == [0.5]
    assert play(script.format("0.5s"), 1).outcome == "victory"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("lose", "script"),
        ("tell player: die\nwait 1s", "player"),
        ("arena: lives = 1\nlives = 0\nwait 1s", "lives"),
        ("arena: time_limit = 2f\nwait 1s", "time_limit"),
        ("win", None),
    ],
)
def test_a_defeat_has_its_reason(script, reason):
    game = play(script, 0.1, player="idle")
    assert (game.defeat_reason, game.trace[-1].get("reason")) == (reason, reason)
