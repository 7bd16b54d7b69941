"""Funcs and actions."""

from games import logs, near, numbers, play


def test_a_func_takes_defaults_and_named_arguments():
    assert logs("""
        func scaled(value, factor=2, offset=0) = value * factor + offset
        log scaled(5)
        log scaled(5, offset=1, factor=3)
        log scaled(scaled(1)) + scaled(10)
    """) == ["10", "16", "24"]


def test_a_func_may_call_itself():
    assert logs("func fib(k) = k if k < 2 else fib(k - 1) + fib(k - 2)\nlog fib(10)") == ["55"]


def test_a_func_reads_the_world_and_the_actor_that_calls_it():
    script = """
        func pressure() = health + time
        enemy bat
        spawn bat at (9, 5) health=4, then wait 1s, then log pressure()
    """
    assert logs(script, 1) == ["5"]


def test_a_list_made_in_a_func_outlives_the_call():
    assert logs("func pair(a) = [a, a + 1]\nlet p = pair(1)\nlet q = pair(5)\nlog [p, q]") == [
        "[[1, 2], [5, 6]]"
    ]


def test_an_action_takes_time_and_its_caller_waits():
    assert logs("""
        action rest(pause, twice=false):
            wait pause
            if twice: wait pause
        rest 0.25s
        log time
        rest 0.25s twice=true
        log time
    """) == ["0.25", "0.75"]


def test_each_call_of_a_recursive_action_has_its_own_locals():
    assert logs("""
        action dive(depth):
            let mine = depth * 10
            wait 1f
            if depth < 3: dive depth + 1
            log mine
        dive 1
    """) == ["30", "20", "10"]


def test_assigning_to_a_parameter_leaves_the_callers_local_alone():
    assert logs("action bump(k):\n    k += 1\n    log k\nlet k = 1\nbump k\nlog k") == ["2", "1"]


def test_an_argument_rolls_once_unless_its_parameter_is_dice():
    script = "action show({}roll):\n    repeat 4: log roll\nshow 0..1"
    assert len(set(logs(script.format("")))) == 1
    assert len(set(logs(script.format("dice ")))) == 4


def test_dice_pass_through_calls_with_the_locals_they_use():
    rolls = numbers("""
        action inner(dice roll):
            repeat 30: log whole(roll)
        action outer(dice roll):
            inner roll
        let low = 7
        outer low..low + 1
    """)
    assert set(rolls) == {7, 8}


def test_an_action_moves_the_actor_that_calls_it():
    script = """
        enemy bat
        action hop(height):
            move by (0, height) speed=4
        spawn bat at (1, 1), then hop 1, then hop 2
    """
    game = play(script, 1)
    assert game.place("bat") == near((1, 4))


def test_return_ends_only_its_action():
    assert logs("""
        action early:
            repeat:
                wait 0.1s
                if time > 0.25s: return
            log "never"
        early
        log time
    """) == ["0.3"]
