"""Bullets, touches and pickups."""

import math
import random

import pytest
from games import logs, near, play

KINDS = "bullet pellet\nenemy bat:\n    health = 99\ntower post:\n    health = 99\n"
HERO = "player hero:\n    health = 99\n    position = (5, 5)\n"

# A bullet that only flies is stored apart from one that runs a script.
both_bullets = pytest.mark.parametrize("chain", ["", ": wait inf"], ids=["plain", "scripted"])


def shot(arguments, chain):
    """A tower at (0, 5) fires to the right."""
    return f"spawn post at (0, 5) heading=90:\n    fire pellet {arguments}{chain}\n"


@both_bullets
def test_a_bullet_is_spent_on_the_first_opponent_where_they_touch(chain):
    game = play(KINDS + "spawn bat at (9, 5)\nspawn bat at (4, 5)\n" + shot("speed=900 damage=3", chain), 0.1)
    assert game.events("damage", "tick", "id", "amount") == [(1, 2, 3)]
    assert game.events("despawn", "reason", "x") == [("hit", near(3.5, 1e-5))]


@both_bullets
def test_an_enemys_bullet_and_one_with_no_shooter_hit_towers_and_no_enemy(chain):
    game = play(
        KINDS + f"spawn post at (3, 5)\nspawn bat at (1, 5): fire pellet heading=90{chain}\n"
        f"spawn pellet at (0, 5) heading=90{chain}",
        1,
    )
    assert game.events("damage", "kind") == ["post", "post"]


@both_bullets
def test_a_bullet_that_arrives_after_its_targets_death_flies_on(chain):
    script = KINDS + "spawn bat at (4, 5) health=1\n" + shot("speed=300", chain) + shot("speed=400", chain)
    assert play(script + "wait 9s", 1 / 60).actors("pellet").speed.tolist() == [300]


@both_bullets
@pytest.mark.parametrize(("lifespan", "hits"), [("4ms", 1), ("3ms", 0)])
def test_a_bullet_hits_only_what_it_reaches_in_its_lifespan(chain, lifespan, hits):
    game = play(KINDS + "spawn bat at (4, 5)\n" + shot(f"speed=1000 lifespan={lifespan}", chain), 0.1)
    assert len(game.events("damage", "id")) == hits
    assert game.events("despawn", "reason") == ["hit" if hits else "lifespan"]


def test_pierce_passes_through_that_many_opponents():
    game = play(KINDS + "spawn 4 bat at (2 + i * 2, 5)\n" + shot("speed=11 pierce=2", ""), 1)
    assert game.events("damage", "id") == [1, 2, 3]


@pytest.mark.parametrize("speed", [3, 6, 10, 12, 15, 30])
def test_a_piercing_bullet_hits_each_opponent_once_even_if_it_enters_just_as_a_tick_ends(speed):
    game = play(
        KINDS + "spawn 12 bat at (1 + i * 0.3, 5)\n" + shot(f"speed={speed} pierce=inf", ""), 5 / speed
    )
    assert game.events("damage", "id") == list(range(1, 13))


def test_a_piercing_bullet_hits_again_when_it_comes_back():
    game = play(
        KINDS + "spawn bat at (2, 5)\n" + shot("speed=7 pierce=inf", ": wait 0.5s, then turn by 180"), 1
    )
    assert game.events("damage", "id") == [1, 1]


def test_looking_at_bullets_in_a_handler_does_not_make_one_miss():
    script = """
        bullet pellet
        tower post
        enemy bat:
            health = 9
            on damage: log count(shots) + count(pellet, radius=99)
        spawn bat at (4, 5)
        spawn post at (0, 5) heading=90, then fire 2 pellet speed=400 + i * 100
    """
    game = play(script, 0.1)
    assert game.events("damage", "tick") == [1, 1]


def test_on_hit_runs_after_the_damage_and_before_the_bullet_goes():
    assert logs("""
        bullet frost:
            on hit: log "hit {other.health}", then tell other: haste
            on despawn: log "spent"
        tower post:
            health = 5
            on damage: log "damage"
        let p = spawn post at (3, 5)
        spawn frost at (2, 5) heading=90
        wait 0.5s
        log p.speed
    """) == ["damage", "hit 4", "spent", "1.5"]


def test_grace_ignores_hits_for_its_time():
    game = play("enemy bat\nspawn bat at (9, 5) health=9 grace=0.5s, then every 0.25s: hurt 1", 1)
    assert game.events("damage", "t") == [0, 0.5, 1]


def test_a_damage_taken_of_zero_is_no_hit_at_all():
    assert play("enemy bat\nspawn bat at (9, 5) damage_taken=0, then hurt 5").events("damage", "id") == []


def test_ten_hits_of_a_tenth_kill():
    assert play("enemy bat\nspawn bat at (9, 5), then repeat 10: hurt 0.1").outcome == "victory"


def test_a_touching_enemy_hurts_a_player_at_once_and_then_twice_a_second():
    game = play(HERO + "enemy bat\nwait 0.1s\nspawn bat at (5.5, 5) damage=2", 1.2, player="idle")
    assert game.events("damage", "t", "kind", "amount") == [(t, "hero", 2) for t in (0.1, 0.6, 1.1)]


def test_a_fast_enemy_touches_what_it_passes_and_is_not_blocked():
    game = play(HERO + "enemy bat\nspawn bat at (0, 5), then move to (9, 5) speed=900", 0.1, player="idle")
    assert (game.events("damage", "kind"), game.place("bat")) == (["hero"], (9, 5))


def test_a_jump_touches_nothing_on_the_way():
    game = play(
        HERO + "enemy bat\nspawn bat at (0, 5), then wait 25ms, then position = (9, 5)", 0.1, player="idle"
    )
    assert game.events("damage", "kind") == []


def test_enemies_and_pickups_do_not_touch_towers():
    game = play(KINDS + "pickup coin\nspawn post at (9, 5)\nspawn bat at (9, 5)\nspawn coin at (9, 5)", 0.1)
    assert {row["event"] for row in game.trace} == {"spawn"}


def test_a_pickup_is_spent_on_a_player():
    game = play(
        HERO
        + """pickup coin:
    on hit: tell other: speed += 1
spawn coin at (7, 5), then chase speed=5
wait 1s
""",
        1,
        player="idle",
    )
    assert game.events("despawn", "kind", "reason") == [("coin", "hit")]
    assert (game.one("hero").speed, game.one("hero").health) == (7, 99)


@both_bullets
@pytest.mark.parametrize("seed", range(4))
def test_swept_hits_agree_with_geometry(chain, seed):
    dice = random.Random(seed)
    posts = [
        [round(dice.uniform(*ends), 3) for ends in ((3, 15), (2, 8), (-9, 9), (0.2, 0.9))] for _ in range(12)
    ]
    shots = [
        [round(dice.uniform(*ends), 3) for ends in ((0, 18), (0, 10), (0, 360), (20, 300))] for _ in range(15)
    ]
    lines = [
        f"spawn post at ({x}, {y}) size={size}, then move by ({dx}, 0) over 1s" for x, y, dx, size in posts
    ]
    lines += [
        f"spawn pellet at ({x}, {y}) heading={heading} speed={speed} lifespan=0.11s offscreen=stay{chain}"
        for x, y, heading, speed in shots
    ]
    game = play(KINDS + "\n".join(lines) + "\nwait 1s", 0.15)

    def touch_time(bullet, post):
        x, y, reach = bullet[0] - post[0], bullet[1] - post[1], post[3] + 0.1
        dx = bullet[3] * math.sin(math.radians(bullet[2])) - post[2]
        dy = bullet[3] * math.cos(math.radians(bullet[2]))
        a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - reach * reach
        if c <= 0:
            return 0
        return (-b - math.sqrt(b * b - a * c)) / a if b < 0 and b * b >= a * c else math.inf

    times = [[touch_time(bullet, post) for post in posts] for bullet in shots]
    expected = [1 + each.index(min(each)) for each in sorted(times, key=min) if min(each) <= 0.11]
    assert expected and sorted(game.events("damage", "id")) == sorted(expected)


@pytest.mark.parametrize("seed", range(3))
def test_plain_and_scripted_bullets_behave_alike(seed):
    def story(chain):
        game = play(
            f"""
            bullet pellet:
                speed = 8..40
                lifespan = 0.1s..1s
            tower post:
                health = 2
            enemy gun
            spawn 12 post at (0..18, 0..10), then circle r=1
            spawn 2 gun at (0..18, 0..10):
                fire 15 pellet heading=0..360 every 23ms{chain}
        """,
            1,
            seed=seed,
        )
        rows = [row for row in game.trace if row["event"] in ("despawn", "damage", "death")]
        return sorted(
            (r["tick"], r["id"], r["event"], r.get("reason"), round(r["x"], 5), round(r["y"], 5))
            for r in rows
        )

    plain = story("")
    assert len(plain) > 20 and plain == story(": wait inf")


@pytest.mark.heavy
@pytest.mark.parametrize("camera", ["fixed", "follow"])
def test_a_storm_of_plain_bullets_hits_just_as_scripted_ones_do(camera):
    script = """
        arena:
            camera = {}
        player hero:
            position = (9, 5)
            does circle r=1
        bullet pellet:
            speed = 1..6
            size = 0..0.3
            lifespan = 1s..3s
        enemy post:
            size = 0.05
            speed = 0..9
            health = 1000000
            damage = 0
            does circle r=0.5
        spawn 40 post at (0..18, 0..10)
        tell player: every 1f: fire 150 pellet heading=0..360{}
    """
    plain, scripted = (
        play(script.format(camera, chain), 3, player="idle", only=["impact"]) for chain in ("", ": wait 9s")
    )
    assert len(plain.actors("pellet")) > 3000
    assert (
        sorted(plain.events("despawn", "tick", "id"))
        == sorted(scripted.events("despawn", "tick", "id"))
        != []
    )


def test_infinite_health_is_the_most_that_there_can_be():
    assert logs("enemy rock:\n    health = inf\nspawn rock at (1, 1), then hurt 1, then log health", 0) == [
        str(10**15 - 1)
    ]
