"""Kinds, `spawn`, `fire` and `drop`."""

import pytest
from games import logs, near, numbers, play

GUN = "bullet pellet\nenemy gun:\n    heading = 90\nspawn gun at (9, 5):\n    "


def test_a_count_puts_i_and_n_in_the_arguments_and_the_chain():
    game = play('enemy bat\nspawn 3 bat at (i * 2, n), then wait 1f, then log "{i}/{n} {index}"', 0.1)
    assert game.events("spawn", "x", "y") == [(0, 3), (2, 3), (4, 3)]
    assert game.logs == ["0/3 0", "1/3 1", "2/3 2"]


def test_a_newborn_gets_copies_of_its_spawners_locals():
    assert logs("enemy bat\nlet k = 1\nspawn bat at (9, 5), then wait 0.1s, then log k\nk = 2", 0.2) == ["1"]


def test_a_birth_runs_its_handlers_then_its_chain_then_does_and_then_the_spawner_goes_on():
    script = """
        enemy bat:
            does log "does"
            on spawn: log "handler"
        spawn bat at (9, 5), then log "chain"
        log "spawner"
    """
    assert logs(script, 0) == ["handler", "chain", "does", "spawner"]


def test_does_begins_when_the_chain_has_ended():
    assert logs("enemy bat:\n    does log time\nspawn bat at (9, 5), then wait 0.5s", 1) == ["0.5"]


@pytest.mark.parametrize(
    ("command", "births", "end"),
    [
        ("spawn 3 bat at (9, 5) every 0.2s", [0, 0.2, 0.4], 0.6),
        ("spawn 3 bat at (9, 5) over 0.5s", [0, 0.25, 0.5], 0.5),
        ("spawn 1 bat at (9, 5) over 0.5s", [0], 0),
        ("spawn bat at (9, 5) every 0.2s for 0.5s", [0, 0.2, 0.4], 0.5),
        ("spawn 0 bat at (9, 5) every 0.2s", [], 0),
    ],
)
def test_every_and_over_pace_the_births(command, births, end):
    script = f"enemy bat:\n    on spawn: log time\n{command}\nlog time"
    assert numbers(script, 0.7) == near([*births, end])


def test_a_newborn_starts_at_its_spawners_exact_time():
    game = play("enemy bat\nspawn 3 bat at (0, 0) every 5ms, then move to (99, 0) speed=10", 0.1)
    assert game.actors().x == near([1, 0.95, 0.9])


def test_where_is_the_spawns_else_the_spawners_else_the_kinds():
    game = play("""
        enemy rat:
            position = (1, 2)
        spawn rat at (3, 4), then spawn rat
        spawn rat
    """)
    assert game.events("spawn", "x", "y") == [(3, 4), (3, 4), (1, 2)]


def test_a_spawns_stats_override_the_kinds_and_other_stats_see_them():
    game = play(
        """
        enemy bat:
            speed = health * 2
            health = 3
        spawn bat at (9, 5)
        spawn bat at (9, 5) health=5
    """
    )
    assert game.events("spawn", "health", "speed") == [(3, 6), (5, 10)]


def test_a_spawns_arguments_are_read_by_the_spawner():
    assert play(
        "enemy bat\nspawn bat at (9, 5) health=8, then spawn bat at (9, 5) health=health / 2"
    ).actors().health.tolist() == [8, 4]


def test_stats_are_evaluated_at_birth():
    game = play(
        "var level = 1\nenemy bat:\n    health = level\nspawn bat at (9, 5)\nlevel = 4\nspawn bat at (9, 5)"
    )
    assert game.actors().health.tolist() == [1, 4]


def test_health_and_its_maximum_stand_in_for_each_other():
    actors = play(
        """
        enemy bat
        spawn bat at (9, 5)
        spawn bat at (9, 5) max_health=4
        spawn bat at (9, 5) health=2 max_health=6
    """
    ).actors()
    assert (actors.health.tolist(), actors.max_health.tolist()) == ([1, 4, 2], [1, 4, 6])


def test_each_actor_has_its_own_vars():
    script = """
        enemy bat:
            var rage = 1
        let calm = spawn bat at (9, 5)
        let angry = spawn bat at (9, 5) rage=5
        angry.rage += 1
        log "{calm.rage} {angry.rage}"
    """
    assert logs(script, 0) == ["1 6"]


def test_extends_inherits_stats_vars_triggers_and_does():
    script = """
        enemy bat:
            health = 2
            speed = 3
            var rage = 4
            on spawn: log "parent"
            does log "{health} {speed} {rage}"
        enemy redBat extends bat:
            speed = 9
            on spawn: log "child"
        enemy oddBat extends redBat:
            does log "its own"
        spawn redBat at (9, 5)
        spawn oddBat at (9, 5)
    """
    assert logs(script, 0) == ["parent", "child", "2 9 4", "parent", "child", "its own"]


def test_ids_are_never_reused():
    assert play("enemy bat\nspawn 4 bat at (9, 5), then vanish").events("spawn", "id") == [1, 2, 3, 4]


def test_a_bullet_flies_from_its_shooter_along_its_heading_and_other_actors_stand_still():
    game = play(GUN + "fire pellet", 0.5)
    assert game.place("pellet") == near((11.5, 5))
    assert game.place("gun") == (9, 5)
    assert game.events("spawn", "parent") == [None, 1]


@pytest.mark.parametrize(
    ("arguments", "headings"),
    [
        ("pellet heading=200", [200]),
        ("pellet toward (8, 6)", [315]),
        ("3 pellet spread=60", [60, 90, 120]),
        ("1 pellet spread=60", [90]),
        ("4 pellet spread=360", [90, 180, 270, 0]),
        ("2 pellet toward (9, 9) spread=40", [340, 20]),
    ],
)
def test_fire_aims_and_spreads(arguments, headings):
    assert play(f"{GUN}fire {arguments}").actors("pellet").heading == near(headings)


def test_toward_aims_at_the_moment_of_each_shot():
    script = """
        bullet pellet
        enemy bat
        let mark = spawn bat at (5, 9), then move to (99, 9) speed=8
        spawn bat at (5, 5), then fire 2 pellet every 0.5s toward mark
    """
    game = play(script, 0.5)
    assert game.actors("pellet").heading == near([0, 45])


def test_a_bullet_flies_on_while_its_chain_runs():
    game = play(GUN + "fire pellet speed=2:\n        wait 0.5s\n        turn to 0", 1)
    assert game.place("pellet") == near((10, 6))


def test_drop_leaves_an_actor_where_this_one_died_as_often_as_its_chance():
    game = play("""
        pickup coin
        enemy bat:
            on death: drop coin chance=50%
        spawn 100 bat at (3, 4), then die
    """)
    coins = game.events("spawn", "x", "y", kind="coin")
    assert set(coins) == {(3, 4)} and len(coins) == near(50, 20)


def test_a_lifespan_despawns_at_its_exact_time():
    game = play("enemy bat:\n    on despawn: log age\nwait 0.1s\nspawn bat at (9, 5) lifespan=255ms", 1)
    assert game.logs == ["0.255"]
    assert game.events("despawn", "tick", "reason") == [(22, "lifespan")]
