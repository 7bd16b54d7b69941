"""When dice roll, what they give, and which stream they draw from."""

from itertools import pairwise

from games import logs, near, numbers, play


def test_a_range_rolls_fractions_between_its_ends():
    rolls = numbers("repeat 200: log 2..3")
    assert len(set(rolls)) == 200
    assert 2 <= min(rolls) < 2.05 and 2.95 < max(rolls) <= 3


def test_a_whole_range_includes_both_ends():
    assert set(numbers("repeat 60: log whole(1..3)")) == {1, 2, 3}


def test_a_count_rolls_whole_numbers_with_both_ends():
    script = """
        repeat 40:
            let passes = 0
            repeat 2..4: passes += 1
            log passes
    """
    assert set(numbers(script)) == {2, 3, 4}


def test_ranges_in_a_point_fill_their_box():
    actors = play("enemy bat\nspawn 40 bat at (1..3, 5..9)").actors()
    assert 1 <= actors.x.min() < 1.5 and 2.5 < actors.x.max() <= 3
    assert 5 <= actors.y.min() < 6 and 8 < actors.y.max() <= 9


def test_a_pool_follows_its_weights():
    rolls = numbers("var never = 0\nrepeat 400: log pick(1: 3, 2: 1, 3: never)")
    assert set(rolls) == {1, 2}
    assert rolls.count(1) == near(300, 35)  # four standard deviations


def test_chance_is_true_as_often_as_it_says():
    assert logs("repeat 400: log chance(25%)").count("true") == near(100, 35)
    assert set(logs("repeat 50: log chance(100%) and not chance(0%)")) == {"true"}


def test_a_const_holds_the_dice_while_let_and_var_roll_once():
    rolls = numbers("""
        const fresh = 0..1
        var shared = 0..1
        let own = 0..1
        repeat 3:
            log fresh
            log shared
            log own
    """)
    assert [len(set(rolls[first::3])) for first in range(3)] == [3, 1, 1]


def test_dice_in_a_spawn_and_in_a_kind_roll_for_each_actor():
    actors = play("enemy bat:\n    health = 5..9\nspawn 8 bat at (9, 5) speed=1..2").actors()
    assert len(set(actors.health)) == len(set(actors.speed)) == 8


def test_a_pool_of_kinds_rolls_for_each_actor():
    assert set(play("enemy bat\nenemy rat\nspawn 20 pick(bat, rat) at (9, 5)").actors().kind) == {
        "bat",
        "rat",
    }


def test_a_gap_is_rolled_each_time():
    times = numbers("enemy bat\nspawn 6 bat at (9, 5) every 0.1s..0.2s, then log time", 1.2)
    gaps = {round(later - earlier, 6) for earlier, later in pairwise(times)}
    assert len(gaps) == 5 and all(0.1 <= gap <= 0.2 for gap in gaps)


def test_the_seed_decides_the_rolls():
    script = "repeat 3: log 0..1"
    assert logs(script, seed=5) == logs(script, seed=5) != logs(script, seed=6)


def test_each_run_of_a_routine_has_fresh_dice():
    assert len(set(logs("wave one: log 0..1\nrepeat 5: run one"))) == 5


def test_editing_one_routine_leaves_anothers_dice_alone():
    script = "enemy bat\nwave first: {}\nwave second: log 0..1\n{}\nrun second"
    rolls = {
        logs(script.format(body, before), 0)[-1]
        for body in ("log 1", "log (0..1) + (0..1)", "spawn 3 bat at (9, 5) speed=1..2")
        for before in ("run first", "repeat 2: run first", "log 0..1")
    }
    assert len(rolls) == 1


def test_a_branchs_rolls_leave_its_siblings_alone():
    script = "together:\n    repeat {}: log 0..1\n    log 0..1"
    assert logs(script.format(1))[-1] == logs(script.format(4))[-1]


def test_a_new_stat_or_kind_leaves_the_other_dice_alone():
    plain = play("enemy bat:\n    speed = 1..2\nspawn 3 bat at (9, 5)")
    edited = play(
        """
        enemy rat
        enemy bat:
            health = 1..9
            speed = 1..2
        spawn 2 rat at (9, 5)
        spawn 3 bat at (9, 5)
    """
    )
    assert plain.actors("bat").speed.tolist() == edited.actors("bat").speed.tolist()


def test_each_actor_each_firing_and_each_recipient_has_its_own_dice():
    script = """
        enemy bat:
            on tick: log 0..1
        spawn 3 bat at (9, 5)
        repeat 2: tell bat: log 0..1
    """
    rolls = logs(script, 0.05)
    assert len(rolls) == len(set(rolls)) == 3 * 3 + 2 * 3
