"""A kind that is only renamed keeps its living actors, and all that they are doing."""

from games import plan_of, play

SCRIPT = """
    enemy bat:
        health = 10
        color = red
        var beats = 0
        on tick every 0.4s: beats += 1, then log beats
        on spawn: wait 1.5s, then log "handler"
        does move by (8, 0) speed=2
    enemy elder extends bat
    bullet pellet:
        speed = 1
    action send(kinds): spawn 3 kinds at (1, 5) every 0.7s
    spawn elder at (2, 2)
    spawn pellet at (3, 3)
    send bat
"""


def test_renamed_kinds_play_on_as_if_they_had_always_had_their_new_names():
    renamed = SCRIPT.replace("bat", "moth").replace("pellet", "pea")
    game, always = play(SCRIPT, 1), play(renamed, 3)
    report = game.reload(plan_of(renamed))
    assert (report.kept_actors, report.vanished, report.stopped, report.restarted) == (4, 0, {}, {})
    fields = ["id", "kind", "x", "y", "health"]
    assert game.until(3).actors()[fields].tolist() == always.actors()[fields].tolist()
    assert game.events("log", "text", "t") == always.events("log", "text", "t")


def test_a_rename_can_be_undone():
    game = play(SCRIPT, 1)
    game.reload(plan_of(SCRIPT.replace("bat", "moth")))
    game.reload(plan_of(SCRIPT))
    assert len(game.until(2).actors("bat")) == 4


def test_an_unlike_kind_is_no_rename():
    game = play("enemy bat:\n    health = 10\nspawn bat at (1, 1)\nwait 9s", 1)
    assert game.reload(plan_of("enemy rat:\n    speed = 3\nspawn rat at (1, 1)\nwait 9s")).vanished == 1
