"""Statuses, and what reaches a radius."""

from games import near, play

FIELD = """
enemy bat:
    health = 10
enemy rat extends bat
tower post:
    health = 10
bullet pellet:
    speed = 0
status chilled for 1s targets=opponents:
    speed *= 0.5
spawn bat at (7, 5)
spawn rat at (5, 4)
spawn bat at (7.01, 5)
spawn post at (4, 5)
spawn pellet at (5, 6)
spawn bat at (5, 5), then """


def test_a_status_lasts_as_declared_or_as_told_and_never_waits():
    game = play("enemy bat\nspawn bat at (9, 5), then haste, then fortify for 0.5s, then log time", 3.1)
    assert game.logs == ["0"]
    assert game.events("status_end", "name", "t") == [("fortify", 0.5), ("haste", 3)]


def test_reapplying_keeps_the_later_end_and_is_no_new_event():
    script = """
        enemy bat
        spawn bat at (9, 5):
            haste for 0.5s
            wait 0.25s
            haste for 0.5s
            haste for 0.1s
            log speed
    """
    game = play(script, 1)
    assert (game.logs, game.events("status", "t"), game.events("status_end", "t")) == (["1.5"], [0], [0.75])


def test_a_status_does_its_block_while_it_lasts_and_renewal_does_not_restart_it():
    script = """
        status burning for 0.5s:
            does:
                every 0.2s: hurt 1
                finally: log time
        enemy bat
        spawn bat at (9, 5) health=99, then burning, then wait 0.25s, then burning
    """
    game = play(script, 1)
    assert game.events("damage", "t") == near([0, 0.2, 0.4, 0.6])
    assert game.logs == ["0.75"]


def test_a_status_may_kill_its_holder():
    game = play("status doom:\n    does wait 0.1s, then die\nenemy bat\nspawn bat at (9, 5), then doom", 1)
    assert game.events("victory", "t") == [0.1]


def test_fortify_halves_a_hit():
    game = play("enemy bat\nspawn bat at (9, 5) health=9, then fortify, then hurt 4")
    assert game.events("damage", "amount", "health") == [(2, 7)]


def test_a_radius_gives_a_status_to_allies_and_the_caster_oldest_first_and_never_to_bullets():
    assert play(FIELD + "haste radius 2").events("status", "id") == [1, 2, 6]


def test_a_radius_hurts_opponents():
    assert play(FIELD + "hurt 1 radius 2").events("damage", "kind") == ["post"]


def test_a_radius_heals_allies_up_to_their_maximum():
    game = play(FIELD + "hurt 3 radius 9 targets=allies, then heal 2 radius 2, then heal 5")
    assert game.actors("bat").health.tolist() == [9, 9, 7, 10]


def test_targets_on_the_command_override_those_of_the_declaration():
    assert play(FIELD + "chilled radius 2").events("status", "kind") == ["post"]
    assert play(FIELD + "chilled radius 2 targets=rat").events("status", "kind") == ["rat"]


def test_a_zero_radius_reaches_only_what_is_on_the_spot():
    assert play(FIELD + "haste radius 0").events("status", "id") == [6]


def test_the_casters_death_spares_no_later_target():
    game = play(
        """
        enemy bat
        spawn bat at (9, 5), then wait 1f, then hurt 1 radius 1 targets=bat
        spawn 2 bat at (9, 5)
    """,
        1,
    )
    assert game.events("death", "id") == [1, 2, 3]
