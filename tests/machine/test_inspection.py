"""What the inspector says."""

from games import play

from foescript.runtime.inspection import actor_at, auras, inspect_actor, routine_reports

SCRIPT = """
    const reach = 2.5
    bullet dot
    enemy bat:
        health = 10
        var rage = 3
        on near_death haste radius reach
        on tick every 4s: fire dot
    action patrol:
        move to (5, 9)
    wave late:
        spawn 3 bat at (30, 5) every 2s
    encounter raid:
        spawn bat at (5, 5), then haste, then patrol
        run late
    run raid
"""


def test_an_actor_shows_its_stats_statuses_lines_and_origin():
    game = play(SCRIPT, 1)
    bat = inspect_actor(game, actor_at(game, 5.2, 6.5))
    assert (bat.kind, bat.stats["speed"], bat.vars, bat.statuses) == (
        "bat",
        "1.5",
        {"rage": "3"},
        [("haste", 2, 1)],
    )
    assert [(each.span.line, each.waiting, each.depth) for each in bat.activities] == [
        (13, "for the steps in it", 0),
        (9, "1.67s left", 1),
        (7, "next in 3s", 0),
    ]
    assert bat.origin.line == 13


def test_a_plain_bullet_can_be_inspected_and_empty_space_cannot():
    game = play(SCRIPT, 4.1)
    assert inspect_actor(game, game.actors("dot").id[0]).origin.line == 7
    assert actor_at(game, 1, 1) is None and inspect_actor(game, 999) is None


def test_each_routine_says_what_it_waits_for_and_who_holds_it_open():
    top, raid, late = routine_reports(play(SCRIPT, 3))
    assert [each.waiting for report in (top, raid, late) for each in report.activities] == [
        "for encounter raid",
        "for wave late",
        "2 of 3 made, next step in 1s",
    ]
    assert ([holder.on_screen for holder in raid.holders], late.holders, late.depth) == (
        [True, False, False],
        [],
        2,
    )


def test_once_the_entry_has_ended_it_says_who_holds_victory():
    (report,) = routine_reports(play("enemy bat\nspawn bat at (1, 1)", 1))
    assert (report.form, [holder.kind for holder in report.holders]) == ("victory", ["bat"])


def test_an_aura_shows_before_it_is_first_used():
    assert sorted((aura.x, aura.radius) for aura in auras(play(SCRIPT, 0))) == [(5, 2.5), (30, 2.5)]
