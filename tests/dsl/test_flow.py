"""Who runs a step, what may wait, and what may be jumped out of."""

import pytest

from .support import as_actor, diagnostics_of, mistakes, underlined

BEAT = "start every 1s: log 1\n"


@pytest.mark.parametrize(
    "script",
    [
        "action squad: spawn bat at (1, 2), then circle r=2\nsquad",
        "tell enemies: die",
        "enemy boss:\n    position = (9, 5)\nenemy king extends boss\nspawn king",
        "log nearest(enemies, around=player).health + count(bat)",
        BEAT + "wait 1s",
        BEAT + "if round > 1: wait 1s",
        "for 2s: " + BEAT,
        "repeat:\n    wait 1s\n    " + BEAT,
        "together:\n    " + BEAT + "    wait 1s",
        "encounter fight:\n    spawn bat at (1, 2)\n    " + BEAT,
        "action drums: " + BEAT + "drums\nwait 1s",
        as_actor(BEAT),
        "wait until round > 1 for 2s",
        "run opening for 2s",
        "spawn bat at (1, 2) every 1s for 5s",
        "action rest: wait 1s\naction outer: rest\nouter for 1s",
        "finally: log 1\nwait 1s",
        "wait 1s\nfinally: spawn bat at (1, 2), then wait 1s",
        "wait 1s\nfinally: repeat 2: break",
        "every 1s: race:\n    for 1s: break\n    return",
        "spawn bat at (1, 2): return",
    ],
)
def test_sound(script):
    assert mistakes(script) == []


@pytest.mark.parametrize(
    ("script", "code", "guilty"),
    [
        ("stage sky: circle r=2", "no-actor", "circle"),
        ("move to position + (size, 0)", "no-actor", "move"),
        ("log health", "no-actor", "health"),
        ("log count(children)", "no-actor", "children"),
        ("haste", "no-actor", "haste"),
        ("spawn bat", "no-actor", "spawn"),
        ("spawn bat at (1, 2) speed=speed", "no-actor", "speed"),
        ("log count(bat, radius=2)", "no-actor", "count"),
        ("var top = health", "no-actor", "health"),
        ("func hale() = health > 5\nlog hale()", "no-actor", "hale"),
        ("action a: b\naction b:\n    a\n    die\na", "no-actor", "a"),
        ("wave late: die\n" + as_actor("run late"), "no-actor", "die"),
        (BEAT, "start-cancelled", "start"),
        ("wait 1s\n" + BEAT + "log 1", "start-cancelled", "start"),
        ("wave late: if round > 1: " + BEAT, "start-cancelled", "start"),
        ("encounter late: " + BEAT, "start-cancelled", "start"),
        ("race:\n    " + BEAT + "    wait 1s\nwait 1s", "start-cancelled", "start"),
        ("action drums: " + BEAT + "wave late: drums", "start-cancelled", "drums"),
        ("log 1 for 2s", "never-waits", "2s"),
        ("action note: log 1\nnote for 2s", "never-waits", "2s"),
        (as_actor("turn by 90 for 2s"), "never-waits", "2s"),
        ("log 1\nfinally: run opening", "finally-waits", "run"),
        ("action rest: wait 1s\nlog 1\nfinally: rest", "finally-waits", "rest"),
        ("finally: " + BEAT + "wait 1s", "finally-waits", "start"),
        ("log 1\nfinally: log 2\nlog 3", "misplaced", "finally"),
        ("finally: log 2\nlog 3\nfinally: log 4", "misplaced", "finally"),
        ("together:\n    wait 1s\n    finally: log 1", "misplaced", "finally"),
        ("every 1s: start break", "bad-jump", "break"),
        ("every 1s: start return", "bad-jump", "return"),
        ("every 1s: finally: break", "bad-jump", "break"),
        ("every 1s: tell bat: break", "bad-jump", "break"),
        ("every 1s: spawn bat at (1, 2): break", "bad-jump", "break"),
    ],
)
def test_mistaken(script, code, guilty):
    assert mistakes(script) == [(code, guilty)]


def test_a_call_that_needs_an_actor_also_shows_the_verb():
    (problem,) = diagnostics_of("action orbit: circle r=2\naction dance: orbit\nstage sky: dance")
    assert underlined(problem.span) == "dance"
    assert underlined(problem.related[0][0]) == "circle"
