"""Phases, branches, owners, and the ways out of a block."""

import pytest
from games import logs, near, numbers, play


def test_a_phase_cuts_its_block_short_before_a_step_due_at_its_end():
    assert logs('for 1s: every 0.5s: log time\nlog "end {time}"') == ["0", "0.5", "end 1"]


def test_together_starts_its_branches_in_order_and_ends_with_the_last():
    assert logs("""
        together:
            do:
                log "a"
                wait 1s
            log "b", then wait 0.5s, then log "c"
        log time
    """) == ["a", "b", "c", "1"]


def test_a_race_ends_with_its_first_branch_and_cancels_the_rest():
    assert logs("""
        race:
            wait 1s, then log "slow"
            wait 0.5s, then log "quick"
        wait 1s
        log time
    """) == ["quick", "1.5"]


def test_a_race_that_is_won_at_once_starts_no_later_branch():
    assert logs('race:\n    log "first"\n    log "second"') == ["first"]


def test_start_runs_up_to_its_first_wait_and_then_its_starter_goes_on():
    assert logs('start log "a", then wait 0.1s, then log "c"\nlog "b"\nwait 1s') == ["a", "b", "c"]


@pytest.mark.parametrize(
    "owner",
    ["for 1s: drum", "until time >= 1s: drum", "together:\n    drum\n    wait 1s", "run drums"],
)
def test_what_is_started_ends_with_its_owner_and_an_action_is_none(owner):
    script = f"action drum: start every 0.4s: log time\nwave drums:\n    drum\n    wait 1s\n{owner}\nwait 1s"
    assert numbers(script) == [0, 0.4, 0.8]


def test_a_command_cut_with_for_is_no_owner():
    assert numbers("""
        action drum:
            start every 0.4s: log time
            wait 9s
        drum for 0.1s
        wait 0.9s
    """) == [0, 0.4, 0.8]


def test_an_actor_owns_what_its_chain_and_its_handlers_start():
    script = """
        enemy bat:
            on spawn: start every 0.4s: log "handler"
        spawn bat at (9, 5) lifespan=0.5s, then start every 0.4s: log "chain"
        wait 2s
    """
    assert logs(script) == ["handler", "chain"] * 2


def test_start_keeps_the_value_of_a_local_that_is_never_assigned():
    assert logs("for k in [1, 2, 3]: start wait 0.1s, then log k\nwait 1s") == ["1", "2", "3"]


def test_start_shares_a_local_that_is_assigned():
    assert logs("""
        let total = 0
        start:
            start wait 0.1s, then total += 1
            wait 0.2s
            log total
            total += 100
        total += 10
        wait 0.5s
        log total
    """) == ["11", "111"]


def test_each_start_has_its_own_locals_and_counters():
    assert logs("""
        for name in ["a", "b"]:
            start:
                let beats = 0
                repeat 2:
                    wait 0.1s
                    beats += 1
                    log "{name}{beats}"
        wait 1s
    """) == ["a1", "b1", "a2", "b2"]


@pytest.mark.parametrize("body", ["finally: log time\n    wait 0.5s", "wait 0.5s\n    finally: log time"])
def test_finally_stands_first_or_last_and_runs_when_its_block_ends(body):
    assert logs(f'do:\n    {body}\nlog "after"') == ["0.5", "after"]


def test_finally_runs_innermost_first_when_cut_short():
    assert logs("""
        action inner:
            wait 9s
            finally: log "inner {time}"
        for 0.5s:
            inner
            finally: log "outer"
        log "after"
    """) == ["inner 0.5", "outer", "after"]


def test_finally_in_a_loop_runs_for_each_pass_and_for_break():
    assert numbers("""
        repeat:
            wait 0.1s
            if time > 0.25s: break
            finally: log time
    """) == near([0.1, 0.2, 0.3])


def test_finally_runs_once_when_its_actor_dies_and_before_on_death():
    assert logs("""
        enemy bat:
            on death: log "death"
            does:
                wait 0.1s
                die
                log "never"
                finally: log "finally"
        spawn bat at (9, 5)
    """) == ["finally", "death"]


def test_a_finally_may_kill_its_own_actor():
    script = """
        enemy bat:
            on death: log "death"
            does:
                for 0.1s:
                    wait 1s
                    finally: die
                log "never"
        spawn bat at (9, 5)
    """
    game = play(script, 1)
    assert (game.logs, game.outcome) == (["death"], "victory")


def test_break_leaves_through_phases_and_branches_and_cancels_them():
    assert logs("""
        repeat:
            for 5s:
                together:
                    wait 1s, then log "never"
                    do:
                        wait 0.5s
                        break
        wait 1s
        log time
    """) == ["1.5"]


def test_return_from_a_branch_ends_the_action_and_runs_its_finally():
    assert logs("""
        action quit:
            together:
                return
                log "never"
            log "never"
            finally: log "finally"
        quit
        log "after"
    """) == ["finally", "after"]
