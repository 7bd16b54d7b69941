"""When handlers fire, in what order, and how often."""

import pytest
from games import logs, near, numbers, play

TALKER = """
enemy bat:
    health = 8
    on death: log "death"
    on despawn: log "despawn"
    on near_death: log "near"
    on first_damage: log "first"
    on damage: log "damage {health}"
spawn bat at (9, 5), then """


@pytest.mark.parametrize(
    ("chain", "heard"),
    [
        ("hurt 1, then hurt 1", ["damage 7", "first", "damage 6"]),
        ("hurt 6", ["damage 2", "first", "near"]),
        ("hurt 99, then log 0", ["damage 0", "first", "death"]),
        ("hurt 6, then heal 6, then hurt 7", ["damage 2", "first", "near", "damage 1"]),
        ("die, then die", ["death"]),
        ("health = 0", ["death"]),
        ("health = 1", []),
        ("hurt 0", []),
        ("vanish", ["despawn"]),
    ],
)
def test_hits_and_departures_fire_their_triggers_in_order(chain, heard):
    assert logs(TALKER + chain, 0) == heard


def test_a_handler_runs_up_to_its_first_wait_before_its_cause_goes_on():
    script = """
        enemy bat:
            health = 5
            on damage: log "a", then wait 1f, then log "d"
            on damage: log "b"
        spawn bat at (9, 5), then hurt 1, then log "c"
    """
    assert logs(script, 0.1) == ["a", "b", "c", "d"]


def test_a_killing_hit_is_final():
    game = play(
        "enemy bat:\n    on damage: heal 5, then health = 1, then vanish\nspawn bat at (9, 5), then hurt 1"
    )
    assert (game.events("death", "id"), game.events("despawn", "id")) == ([1], [])


def test_tick_fires_first_after_its_period():
    assert numbers("enemy bat:\n    on tick every 0.3s: log time\nwait 0.1s\nspawn bat at (9, 5)", 1) == near(
        [0.4, 0.7, 1]
    )
    assert play("enemy bat:\n    on tick: log 1\nspawn bat at (9, 5)", 0.05).events("log", "tick") == [
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("overlap", "heard"),
    [
        ("", ["in 0", "out 0.3", "in 0.4", "out 0.7"]),
        ("overlap=restart", ["in 0", "in 0.2", "in 0.4", "out 0.7"]),
        ("overlap=stack", ["in 0", "in 0.2", "out 0.3", "in 0.4", "out 0.5", "out 0.7"]),
    ],
)
def test_overlap_decides_what_a_busy_handler_does(overlap, heard):
    script = f"""
        enemy bat:
            health = 9
            on damage {overlap}: log "in {{time}}", then wait 0.3s, then log "out {{time}}"
        spawn bat at (9, 5), then repeat 3: hurt 1, then wait 0.2s
    """
    assert logs(script, 1) == heard


def test_near_tower_fires_on_entering_and_again_only_after_leaving_all():
    script = """
        tower post
        enemy bat:
            on near_tower radius 1: log position.x
        for x in [2, 3, 7]: spawn post at (x, 0)
        spawn bat at (0, 0), then move to (9, 0) speed=12
    """
    game = play(script, 1)
    assert [float(text) for text in game.logs] == near([1, 6])


def test_a_death_handler_outlives_its_actor_and_sees_its_last_state():
    script = """
        enemy bat:
            var rage = 0
            on death:
                wait 0.5s
                log "{position} {rage} {self.health} {count(bat)}"
        spawn bat at (0, 0):
            rage = 3
            move to (9, 0) for 0.25s
            die
    """
    game = play(script, 2)
    assert game.logs == ["(0.25, 0) 3 0 0"]
    assert game.events("victory", "t") == [0.75]


def test_a_death_handler_cannot_move_hurt_or_kill_its_actor_again():
    game = play("""
        enemy bat:
            on death:
                move by (1, 0)
                haste
                hurt 1
                die
                log "{position} {time}"
        spawn bat at (1, 1), then die
    """)
    assert [row["event"] for row in game.trace] == ["spawn", "death", "log", "victory"]
    assert game.logs == ["(1, 1) 0"]


def test_deaths_set_each_other_off_at_once():
    game = play("""
        enemy mine:
            on death: hurt 1 radius 1 targets=mine
        spawn 30 mine at (i, 0)
        spawn mine at (-1, 0), then die
    """)
    assert game.events("death", "x") == list(range(-1, 30))


def test_two_handlers_that_feed_each_other_stop_because_they_are_busy():
    game = play("""
        enemy bat:
            health = 9
            on damage: hurt 1 radius 1
        tower post:
            health = 9
            on damage: hurt 1 radius 1
        spawn post at (9, 5)
        spawn bat at (9, 5), then hurt 1
    """)
    assert game.events("damage", "kind") == ["bat", "post", "bat"]


def test_tick_handlers_that_fall_due_together_run_in_written_order():
    script = """
        enemy bat:
            on tick every 1s: log "often"
            on tick every 2s: log "seldom"
        spawn bat at (9, 5)
    """
    assert logs(script, 2) == ["often", "often", "seldom"]
