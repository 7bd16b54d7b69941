"""What a script hands to the window."""

from games import Game, plan_of, play

from foescript.dsl.words import COLORS

BOSS = """
    enemy boss:
        health = 10
        color = red
        on spawn: show "Boss {index}" value=health of=max_health place=top
        on damage: popup amount
    spawn boss at (4, 5), then wait 1s, then hurt 3, then wait 1s, then die
    wait 9s
"""


def test_a_display_follows_its_value_and_ends_with_its_actor():
    game = play(BOSS, 1.5)
    ((verb, _, shown),) = game.displays()
    assert (verb, shown) == (
        "show",
        {"label": "Boss 0", "value": "7", "number": 7, "of": 10, "color": COLORS["red"], "place": "top"},
    )
    assert game.until(2).displays() == []
    game.seek(30)
    assert game.displays()[0].arguments["number"] == 10


def test_a_cue_has_its_actors_place_and_color():
    ((name, shown),) = play(BOSS, 3).events("cue", "name", "arguments")
    assert (name, shown) == ("popup", {"text": "3", "number": 3, "at": (4, 5), "color": COLORS["red"]})


def test_a_sound_and_a_shake_stop_when_they_are_cut_short():
    script = "race:\n    loop tone(200, to=400, wave=saw)\n    shake time / 1s\n    wait 1s\nwait 1s"
    game = play(script, 0.5)
    assert [(each.verb, each.arguments) for each in game.displays()] == [
        ("loop", {"sound": {"pitch": 200, "to": 400, "over": 0.15, "wave": "saw"}, "volume": 1}),
        ("shake", {"amount": 0.5}),
    ]
    assert game.until(1).displays() == []


def test_a_beam_ends_with_its_target():
    script = "enemy bat\nlet foe = spawn bat at (3, 3) lifespan=1s\nbeam from (0, 0) to foe for 5s\nlog time"
    game = play(script, 0.5)
    assert (game.displays()[0].arguments["to"], game.until(2).logs) == ((3, 3), ["1"])


def test_results_outlast_the_game_and_a_reload():
    script = 'result "Level" value=1\nwait 1s\nresult "Level" value=7\nresult "Hero" value="Ann"\nwait 1s'
    game = play(script, 1.5)
    game.reload(plan_of("const unused = 1\n" + script))
    assert game.until(5).results() == {"Level": "7", "Hero": "Ann"}


def test_cues_roll_their_dice_whether_or_not_anyone_listens():
    script = "burst 1..9 at (1..9, 5)\nwait 1s..2s"
    heard, unheard = Game(script), Game(script, listener=None)
    assert heard.digest() == unheard.digest()


def test_looks_reach_the_sprites_through_statuses():
    script = """
        status ghost:
            opacity = 0.5
            glow *= 3
        enemy bat:
            trail = 0.25s
        spawn bat at (1, 1), then ghost
    """
    (sprite,) = play(script).sprites()
    assert (sprite["opacity"], sprite["glow"], sprite["trail"]) == (0.5, 3, 0.25)
