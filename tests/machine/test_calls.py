"""Funcs and actions."""

from games import logs, numbers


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
