"""What a live reload keeps, changes and restarts."""

import math

import pytest
from games import near, plan_of, play

from foescript.dsl import ScriptError


def edited(script, old, new, at, **options):
    """The game at this time, just reloaded with one edit."""
    assert script.count(old) == 1
    game = play(script, at, **options)
    before = {actor.id: (actor.x, actor.y) for actor in game.actors()}
    game.report = game.reload(plan_of(script.replace(old, new)))
    for actor in game.actors():
        assert (actor.x, actor.y) == near(before.get(actor.id, (actor.x, actor.y))), "nothing jumps"
    return game


def spawn_times(game, kind=None):
    return game.events("spawn", "t", kind=kind)


def timed_logs(game):
    return game.events("log", "text", "t")


BAT = "enemy bat:\n    speed = 2\n    health = 10\n"


class TestStats:
    def test_a_new_speed_reaches_a_running_move(self):
        game = edited(BAT + "spawn bat at (0, 5), then move to (100, 5)", "speed = 2", "speed = 5", at=1)
        assert game.until(3).place("bat") == near((2 + 10, 5))

    def test_health_keeps_its_share(self):
        game = edited(BAT + "spawn bat at (1, 1), then hurt 4", "health = 10", "health = 50", at=1)
        assert (game.one("bat").health, game.one("bat").max_health) == (30, 50)

    def test_a_rolled_stat_keeps_its_place_in_its_range(self):
        script = "enemy bat:\n    speed = 1..2\nspawn 20 bat at (1, 1)"
        before = play(script).actors("bat").speed
        assert edited(script, "1..2", "10..30", at=1).actors("bat").speed == near(10 + 20 * (before - 1))

    def test_a_stat_set_at_spawn_stays(self):
        script = BAT + "spawn bat at (1, 1) speed=7 health=3\nspawn bat at (2, 2)"
        game = edited(script, "speed = 2\n    health = 10", "speed = 3\n    health = 20", at=1)
        assert [(bat.speed, bat.health) for bat in game.actors("bat")] == [(7, 3), (3, 20)]

    def test_a_const_reaches_stats_through_funcs_parents_and_other_stats(self):
        script = """
            const base = 2
            func twice(x) = 2 * x
            enemy bat:
                health = twice(base)
                size = health / 8
            enemy redBat extends bat
            spawn redBat at (1, 1), then hurt 2
        """
        bat = edited(script, "base = 2", "base = 4", at=1).one("redBat")
        assert (bat.health, bat.max_health, bat.size) == (4, 8, 1)

    def test_a_deleted_stat_goes_back_to_its_default(self):
        assert edited(BAT + "spawn bat at (1, 1)", "    speed = 2\n", "", at=1).one("bat").speed == 1

    def test_a_stat_that_the_script_changed_stays_unless_it_is_the_one_edited(self):
        game = edited(BAT + "spawn bat at (1, 1), then speed += 1", "health = 10", "health = 11", at=1)
        assert game.one("bat").speed == 3

    def test_plain_bullets_take_new_stats_and_new_triggers(self):
        script = "bullet dot:\n    speed = 1\nspawn dot at (1, 5) heading=90\nwait 9s"
        game = edited(script, "speed = 1", 'speed = 3\n    lifespan = 2s\n    on despawn log "gone"', at=1)
        assert game.until(1.5).place("dot") == near((3.5, 5))
        assert timed_logs(game.until(3)) == [("gone", 2)]

    def test_a_status_takes_its_new_effect_and_length(self):
        script = (
            "status slow for 2s:\n    speed *= 0.5\n"
            + BAT
            + "spawn bat at (0, 5), then slow, then move to (99, 5)"
        )
        game = edited(script, "2s:\n    speed *= 0.5", "3s:\n    speed *= 0.25", at=1)
        assert game.until(4).place("bat") == near((1 + 2 * 0.5 + 2, 5))

    def test_vars_are_kept_and_new_ones_begin(self):
        script = 'var gold = 1\ngold += 4\nwait 2s\nlog "{gold}"'
        game = play(script, 1)
        game.reload(plan_of('var gold = 2\nvar gems = 7\ngold += 4\nwait 2s\nlog "{gold} {gems}"'))
        assert game.until(3).logs == ["5 7"]

    def test_an_actor_keeps_its_vars_and_gains_new_ones(self):
        script = (
            "enemy bat:\n    var rage = 1\nspawn bat at (1, 1):\n    rage += 1\n    wait 2s\n    log rage"
        )
        game = play(script, 1)
        game.reload(
            plan_of(
                script.replace("var rage = 1", "var anger = 5\n    var rage = 0").replace(
                    "log rage", "log rage + anger"
                )
            )
        )
        assert game.until(3).logs == ["7"]

    def test_lives_that_were_lost_stay_lost(self):
        script = "arena:\n    lives = 3\n" + BAT + "spawn bat at (1, 1), then leak\nwait 9s"
        assert edited(script, "lives = 3", "lives = 10", at=1).lives == 9


class TestKinds:
    def test_actors_of_a_deleted_kind_vanish_without_drops(self):
        game = play(
            """
            pickup gem
            bullet dot
            enemy bat:
                on death drop gem
                on despawn drop gem
            action linger:
                wait 9s
                finally: drop gem
            spawn 3 bat at (1, 1):
                fire dot
                linger
            wait 9s
            """,
            0.5,
        )
        report = game.reload(
            plan_of("pickup gem\naction linger:\n    wait 9s\n    finally: drop gem\nwait 9s")
        )
        assert (len(game.until(2).actors()), report.vanished, report.removed) == (0, 6, ["bat", "dot"])
        assert game.events("despawn", "reason") == ["script"] * 6

    def test_a_kind_with_a_new_role_is_a_new_kind(self):
        game = edited(
            "enemy post\nspawn 2 post at (1, 1) every 2s\nwait 9s", "enemy post", "tower post", at=1
        )
        assert [actor.role for actor in game.until(3).actors()] == ["tower"]

    def test_the_player_becomes_the_kind_that_the_script_now_declares(self):
        game = play("wait 9s", 1, player="idle")
        ship = game.one("ship")
        game.reload(plan_of("player pilot:\n    health = 3\nwait 9s"))
        pilot = game.until(2).one("pilot")
        assert (pilot.id, pilot.x, pilot.health, game.outcome) == (ship.id, ship.x, 3, None)

    def test_a_new_trigger_reaches_the_living(self):
        game = edited(BAT + "spawn bat at (1, 1)", "speed = 2", 'on tick every 1s: log "tick"', at=0.5)
        assert timed_logs(game.until(3)) == [("tick", 1.5), ("tick", 2.5)]

    def test_a_tick_handler_keeps_its_phase_when_another_is_put_before_it(self):
        script = 'enemy bat:\n    on tick every 2s: log "old"\nspawn bat at (1, 1)'
        game = edited(script, "    on tick", '    on tick every 9s: log "new"\n    on tick', at=1.5)
        assert timed_logs(game.until(4)) == [("old", 2), ("old", 4)]

    def test_an_edited_period_counts_from_the_last_firing(self):
        script = 'enemy bat:\n    on tick every 2s: log "x"\nspawn bat at (1, 1)'
        assert game_times(edited(script, "2s", "3s", at=3).until(9)) == [2, 5, 8]

    def test_a_deleted_trigger_stops(self):
        script = 'enemy bat:\n    speed = 1\n    on tick every 1s: log "x"\nspawn bat at (1, 1)'
        assert game_times(edited(script, '    on tick every 1s: log "x"\n', "", at=1.5).until(5)) == [1]

    def test_a_new_does_begins_once_the_chain_has_ended(self):
        script = BAT + "spawn bat at (1, 1)\nspawn bat at (2, 1), then wait 3s"
        assert game_times(edited(script, "speed = 2", 'does log "x"', at=1).until(5)) == [1, 3]

    def test_a_does_of_its_own_replaces_the_one_it_inherited(self):
        script = 'enemy bat:\n    does every 1s: log "old"\nenemy red extends bat:\n    speed = 1\nspawn red at (1, 1)'
        assert edited(script, "speed = 1", 'does log "new"', at=0.5).until(3).logs == ["old", "new"]


def game_times(game):
    return game.events("log", "t")


class TestProgress:
    def test_a_series_edited_to_twelve_after_four_gives_twelve(self):
        game = edited(BAT + "spawn 10 bat at (1, 1) every 1s", "spawn 10", "spawn 12", at=3.5)
        assert spawn_times(game.until(20)) == list(range(12))

    def test_a_series_takes_its_new_gap_from_its_last_spawn(self):
        game = edited(BAT + "spawn 4 bat at (1, 1) every 1s", "1s", "2s", at=1.5)
        assert spawn_times(game.until(9)) == [0, 1, 3, 5]

    def test_a_series_cut_below_what_it_has_made_makes_no_more(self):
        game = edited(BAT + "spawn 10 bat at (1, 1) every 1s", "spawn 10", "spawn 2", at=3.5)
        assert len(game.until(20).actors()) == 4

    @pytest.mark.parametrize(("wait", "ends"), [("5s", 5), ("1s", 2)])
    def test_a_wait_keeps_the_time_waited(self, wait, ends):
        assert game_times(edited('wait 3s\nlog "x"', "3s", wait, at=2).until(9)) == [ends]

    def test_a_rolled_wait_keeps_its_place_in_its_range(self):
        script = "wait 2s..3s\nlog time"
        (first,) = play(script, 9).logs
        (second,) = edited(script, "2s..3s", "4s..6s", at=1).until(9).logs
        assert float(second) == near(2 * float(first))

    def test_a_loop_keeps_its_passes(self):
        script = 'repeat 3:\n    log "x"\n    wait 1s'
        assert game_times(edited(script, "repeat 3", "repeat 5", at=1.5).until(9)) == [0, 1, 2, 3, 4]

    def test_an_endless_loop_given_a_count_knows_its_passes(self):
        script = 'repeat:\n    log "x"\n    wait 1s'
        assert game_times(edited(script, "repeat:", "repeat 4:", at=1.5).until(9)) == [0, 1, 2, 3]

    def test_a_circle_recentres_under_the_actor_and_keeps_its_angle(self):
        script = f'enemy bat:\n    speed = {math.pi}\nspawn bat at (5, 5), then circle r=2 rotations=0.5, then log "x"'
        game = edited(script, "r=2", "r=1", at=1)  # a quarter done, at (7, 3)
        assert game.until(2).place("bat") == near((6, 2))
        assert game_times(game) == [1.5]

    def test_a_reversed_circle_goes_back_the_way_it_came(self):
        script = f"enemy bat:\n    speed = {math.pi}\nspawn bat at (5, 5), then circle r=2"
        assert edited(script, "r=2", "r=2 reverse=true", at=1).until(2).place("bat") == near((5, 5))

    def test_a_move_by_counts_from_where_it_began(self):
        game = edited(BAT + "spawn bat at (1, 1), then move by (4, 0)", "(4, 0)", "(6, 0)", at=1)
        assert game.until(9).place("bat") == near((7, 1))

    def test_a_timed_move_keeps_its_time(self):
        script = BAT + 'spawn bat at (0, 1), then move to (4, 1) over 4s, then log "x"'
        game = edited(script, "(4, 1) over 4s", "(9, 1) over 3s", at=1)
        assert game.until(2).place("bat") == near((5, 1))
        assert game_times(game.until(9)) == [3]

    def test_a_turn_keeps_the_angle_turned(self):
        game = edited(BAT + "spawn bat at (1, 1), then turn by 40 over 4s", "40", "100", at=1)
        assert game.until(2).one("bat").heading == near(10 + 30)
        assert game.until(9).one("bat").heading == near(100)

    def test_a_wiggle_keeps_its_phase(self):
        script = BAT + "spawn bat at (1, 5), then wiggle amplitude=1 period=4s"
        game = edited(script, "amplitude=1 period=4s", "amplitude=3 period=8s", at=1)  # at its top, 6
        assert game.until(5).place("bat") == near((1, 0))

    def test_a_path_goes_on_from_the_point_it_has_reached(self):
        script = "const lane = [(2, 0), (2, 4), (6, 4)]\n" + BAT + "spawn bat at (0, 0), then follow lane"
        game = edited(script, "(2, 4), (6, 4)", "(2, 6), (0, 6)", at=2)
        assert game.until(4).place("bat") == near((2, 6))
        assert game.until(9).place("bat") == near((0, 6))

    def test_a_phase_keeps_its_time_and_gains_a_condition(self):
        script = 'for 3s:\n    wait 1s\nlog "x"'
        assert game_times(edited(script, "3s", "5s", at=2).until(9)) == [5]
        assert game_times(edited(script, "3s", "9s until time >= 4s", at=2).until(9)) == [4]

    def test_an_edited_argument_reaches_running_actions(self):
        script = BAT + (
            "action inner(x):\n    move to (x, 1)\n"
            "action outer(x):\n    let far = 2 * x\n    inner far\n"
            "spawn bat at (0, 1), then outer 5"
        )
        assert edited(script, "outer 5", "outer 2", at=1).until(9).place("bat") == near((4, 1))

    def test_a_new_parameter_reaches_a_running_action_with_its_default(self):
        script = BAT + "action go:\n    move to (9, 1)\nspawn bat at (0, 1), then go"
        game = edited(script, "go:\n    move to (9, 1)", "go(x=3):\n    move to (x, 1)", at=1)
        assert game.until(9).place("bat") == near((3, 1))

    def test_an_edited_let_reaches_the_chains_that_copied_it(self):
        script = BAT + "let goal = 9\nspawn bat at (0, 1), then move to (goal, 1)"
        assert edited(script, "goal = 9", "goal = 4", at=1).until(9).place("bat") == near((4, 1))

    def test_a_chain_can_come_to_use_its_index(self):
        game = edited(BAT + "spawn 3 bat at (0, 1), then move to (9, 1)", "(9, 1)", "(4 + i, 1)", at=1)
        assert game.until(9).actors("bat").x == near([4, 5, 6])

    def test_a_local_that_the_script_assigns_is_kept(self):
        script = "let n = 0\nn += 5\nwait 2s\nlog n"
        assert edited(script, "n = 0", "n = 100", at=1).until(3).logs == ["5"]

    def test_dice_that_an_action_holds_are_replaced(self):
        script = "action shout(dice word):\n    every 1s: log word\nshout pick(1, 1)"
        assert edited(script, "pick(1, 1)", "pick(2, 2)", at=0.5).until(2).logs == ["1", "2", "2"]


class TestStructure:
    def test_a_deleted_step_gives_way_to_the_next(self):
        script = 'log "a"\nwait 9s\nlog "b"'
        assert timed_logs(edited(script, "wait 9s\n", "", at=1).until(2)) == [("a", 0), ("b", 1)]

    def test_a_replaced_step_gives_way_to_its_replacement(self):
        game = edited(BAT + "spawn bat at (5, 5), then wait 99s", "wait 99s", "move to (5, 9)", at=1)
        assert game.until(2).place("bat") == near((5, 7))
        assert game.report.restarted == {"a chain in the top level": 1}

    def test_steps_put_before_the_present_one_do_not_run(self):
        script = 'wait 2s\nlog "b"'
        assert timed_logs(edited(script, "wait 2s", 'log "a"\nwait 1s\nwait 2s', at=1).until(9)) == [("b", 2)]

    def test_steps_added_to_a_chain_that_has_ended_run_at_once(self):
        game = edited(BAT + "spawn bat at (5, 5)", "(5, 5)", "(5, 5), then move to (5, 9)", at=1)
        assert game.until(2).place("bat") == near((5, 7))

    def test_lines_added_after_the_last_run_and_hold_victory_open(self):
        script = BAT + "let x = 3\nspawn bat at (1, 1), then wait 2s, then die"
        game = edited(script, "then die", "then die\nspawn bat at (x, 1), then die\nwait 4s", at=1)
        assert game.until(9).events("spawn", "x", "t") == [(1, 0), (3, 1)]
        assert game.events("victory", "t") == [5]

    @pytest.mark.parametrize(
        "wrapped",
        [
            "repeat 1:\n    {}",
            "if true:\n    {}",
            "{} for 30s",
            "for 30s:\n    {}",
            "together:\n    {}\n    wait 1s",
            "race:\n    wait 30s\n    for 30s:\n        {}",
            'do:\n    {}\n    finally: log "x"',
        ],
    )
    def test_a_step_keeps_its_progress_when_it_is_wrapped_or_unwrapped(self, wrapped):
        step = "spawn 5 bat at (1, 1) every 1s"
        for old, new in ((step, wrapped.format(step)), (wrapped.format(step), step)):
            assert spawn_times(edited(BAT + old, old, new, at=2.5).until(20)) == [0, 1, 2, 3, 4]

    def test_a_routine_goes_on_when_its_run_is_wrapped(self):
        script = BAT + 'wave bats:\n    spawn 9 bat at (1, 1) every 1s\nrun bats\nlog "x"'
        game = edited(script, "run bats", "run bats for 2s", at=1.5).until(9)
        assert (spawn_times(game), game_times(game)) == ([0, 1, 2, 3], [3.5])

    def test_a_new_branch_starts_and_a_deleted_one_stops(self):
        script = 'together:\n    every 1s: log "a"\n    wait 3s\nlog "end"'
        game = edited(script, 'every 1s: log "a"', 'log "b"', at=1.5)
        assert timed_logs(game.until(9)) == [("a", 0), ("a", 1), ("b", 1.5), ("end", 3)]

    def test_reordered_branches_go_on(self):
        first, second = "    spawn 3 bat at (1, 1) every 1s\n", '    wait 2s then log "x"\n'
        game = edited(BAT + "together:\n" + first + second, first + second, second + first, at=0.5).until(9)
        assert (spawn_times(game), game_times(game)) == ([0, 1, 2], [2])

    def test_together_becomes_a_race(self):
        script = 'together:\n    wait 2s\n    wait 5s\nlog "x"'
        assert game_times(edited(script, "together", "race", at=1).until(9)) == [2]

    def test_a_renamed_routine_goes_on(self):
        script = BAT + "wave bats:\n    spawn 3 bat at (1, 1) every 1s\nrun bats"
        game = play(script, 1.5)
        game.reload(plan_of(script.replace("bats", "flock")))
        assert (game.routines(), spawn_times(game.until(9))) == ([("wave", "flock")], [0, 1, 2])

    def test_running_another_routine_ends_the_first(self):
        script = 'wave a:\n    wait 9s\nwave b:\n    log "b"\nrun a'
        game = edited(script, "run a", "run b", at=1)
        assert (game.events("end", "name"), game.logs) == (["a", "b"], ["b"])

    def test_top_level_statements_go_on_inside_a_stage(self):
        step = "spawn 3 bat at (1, 1) every 1s"
        assert spawn_times(edited(BAT + step, step, f"stage sky:\n    {step}", at=1.5).until(9)) == [0, 1, 2]

    def test_a_started_block_outlives_a_deleted_phase(self):
        script = 'for 9s:\n    start every 1s: log "x"\n    wait 3s'
        game = edited(script, script, 'start every 1s: log "x"\nwait 3s', at=0.5)
        assert game_times(game.until(9)) == [0, 1, 2]

    def test_a_running_handler_is_still_running_once_wrapped(self):
        script = 'enemy bat:\n    on tick every 1s:\n        log "x"\n        wait 2.5s\nspawn bat at (1, 1)'
        assert game_times(edited(script, "wait 2.5s", "wait 2.5s for 9s", at=1.5).until(5)) == [1, 4]


class TestOutcome:
    def test_the_report_says_what_happened(self):
        script = "var gold = 0\n" + BAT + "spawn 3 bat at (1, 1), then circle r=2"
        report = edited(script, "r=2", "r=3\nconst extra = 1", at=1).report
        assert str(report) == (
            "changed top level; added extra; kept 3 actors and 1 var; adjusted a chain in the top level x3"
        )

    def test_a_const_that_cannot_be_worked_out_leaves_the_game_as_it_was(self):
        script = "const parts = 2\nconst share = 1 / parts\nwait 2s\nlog share"
        game = play(script, 1)
        before = game.digest()
        with pytest.raises(ScriptError, match="division by zero"):
            game.reload(plan_of(script.replace("parts = 2", "parts = 0")))
        assert (game.digest(), game.until(3).logs) == (before, ["0.5"])

    def test_a_later_error_names_the_new_line(self):
        script = "var zero = 0\nwait 2s\nlog 1 / zero"
        game = edited(script, "var zero", "# a comment\nvar zero", at=1, keep_going=True)
        assert [fault.span.line for fault in game.until(3).faults] == [4]


@pytest.mark.parametrize(("first", "second"), [(1, 2), (3, 2), (3, 4)])
@pytest.mark.parametrize("extra", ["", '\nlog "d"'])
def test_retuned_waits_stay_in_their_places_even_if_one_now_reads_as_another_did(first, second, extra):
    script = 'wait {}s\nlog "b"\nwait {}s\nlog "c"\nwait 20s'
    game = play(script.format(2, 3), 0.5)
    game.reload(plan_of(script.format(first, second) + extra))
    assert timed_logs(game.until(10)) == [("b", first), ("c", first + second)]


def test_spawn_lines_that_change_places_keep_their_actors():
    up, right = (f"spawn bat at (1, 1), then move to {goal}\n" for goal in ("(1, 9)", "(9, 1)"))
    game = edited(BAT + up + right, up + right, right + up, at=1)
    assert [(bat.x, bat.y) for bat in game.until(9).actors()] == [(1, 9), (9, 1)]
