"""The shortcuts that plain bullets take change no result."""

import pytest
from games import near, play

RAIN = """
    player hero:
        position = (6, 4)
        health = 100000
        does circle r=2
    bullet drop:
        lifespan = 0.5s..3s
        size = 0.02..0.6
        damage = whole(1..3)
        speed = pick(0.5, 4, 90)
        {extra}
    tower post:
        health = 100000
    spawn 3 post at (2..16, 1..9)
    every 2f: spawn 2 drop at (0..18, 0..10) heading=0..360
"""


@pytest.mark.parametrize("seed", range(3))
def test_they_hit_and_leave_as_full_actors_do(seed):
    plain, full = (
        play(RAIN.format(extra=extra), 2, seed=seed, player="idle") for extra in ("", "var mark = 0")
    )
    assert plain.engine.world.bullets.space.used > 0 == full.engine.world.bullets.space.used
    for event, fields in (("damage", ("tick", "id", "amount")), ("despawn", ("tick", "id", "reason"))):
        assert sorted(plain.events(event, *fields)) == sorted(full.events(event, *fields)) != []


def test_a_volley_shares_one_style_and_gives_it_back():
    script = (
        "bullet dot:\n    lifespan = 2f\nrepeat 20:\n    spawn 50 dot at (9, 5) size=time / 1s\n    wait 1f"
    )
    game = play(script + "\nwait 1s", 10 / 60)
    assert sorted(set(game.actors("dot")["size"].tolist())) == near([9 / 60, 10 / 60])
    assert game.until(0.5).engine.world.styles.space.used <= 4
