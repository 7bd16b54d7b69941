"""Exact clocks, loops and pace."""

from games import logs, near, numbers, play


def test_tick_zero_runs_the_entry_up_to_its_first_wait():
    assert logs('log "before"\nwait 1f\nlog "after"', 0) == ["before"]


def test_waits_never_drift():
    game = play("repeat 100:\n    wait 0.1s\n    log time", 10)
    assert game.events("log", "tick") == list(range(6, 601, 6))


def test_a_wait_that_ends_inside_a_tick_keeps_its_exact_time():
    game = play("repeat 3:\n    wait 10ms\n    log time", 1)
    assert game.events("log", "tick", "text") == [(1, "0.01"), (2, "0.02"), (2, "0.03")]


def test_steps_within_a_tick_run_in_the_order_of_their_exact_times():
    assert logs("""
        together:
            wait 9ms, then log "third"
            wait 2ms, then log "first", then wait 3ms, then log "second"
    """) == ["first", "second", "third"]


def test_of_two_timers_due_together_the_one_set_first_fires_first():
    assert logs("""
        together:
            wait 0.5s, then wait 0.5s, then log "set second"
            wait 1s, then log "set first"
    """) == ["set first", "set second"]


def test_a_long_wait_ends_on_its_own_tick():
    assert play("wait 1025f\nlog 1", 20).events("log", "tick") == [1025]


def test_a_negative_wait_is_no_wait_and_an_infinite_one_never_ends():
    assert logs("var pause = -1s\nwait pause\nlog time\nwait inf\nlog time", 1) == ["0"]


def test_every_begins_at_once_and_counts_from_the_start_of_each_pass():
    assert numbers("every 0.5s:\n    log time\n    wait 0.2s", 1.2) == [0, 0.5, 1]


def test_every_never_overlaps_its_passes():
    assert numbers("every 0.2s:\n    log time\n    wait 0.5s", 1.2) == [0, 0.5, 1]


def test_loops_run_their_count_their_condition_and_their_list():
    assert logs("""
        repeat 0: log "never"
        repeat 2.9: log "twice"
        let k = 0
        while k < 2:
            k += 1
            log k
        for word in ["a", "b"]:
            wait 1f
            log word
    """) == ["twice", "twice", "1", "2", "a", "b"]


def test_else_if_takes_the_first_that_holds():
    assert logs("""
        for k in [1, 2, 3]:
            if k < 2: log "low"
            else if k < 3: log "middle"
            else: log "high"
    """) == ["low", "middle", "high"]


def test_speedup_reaches_routines_spawn_gaps_phases_and_every():
    for step in (
        "run pause",
        "spawn 2 bat at (9, 5) every 0.3s",
        "spawn 2 bat at (9, 5) over 0.6s",
        "for 0.6s: wait 1s",
    ):
        script = f"enemy bat\nwave pause: wait 0.6s\nrepeat 2 speedup=1:\n    {step}\nlog time"
        assert numbers(script, 1) == near([0.9]), step
    assert numbers("repeat 2 speedup=1: for 0.4s: every 0.2s: log time") == near([0, 0.2, 0.4, 0.5])


def test_speedup_leaves_newborns_and_motions_alone():
    script = """
        enemy bat
        repeat 2 speedup=1: spawn bat at (9, 5), then wait 0.5s, then log time
        spawn bat at (9, 5):
            repeat 2 speedup=1: move by (0.5, 0)
            log time
    """
    assert numbers(script, 1.1) == near([0.5, 0.5, 1])
