"""The real window, on a virtual screen, played with real key presses."""

import numpy as np

from foescript.dsl.words import CHOICES

RANGE = """
enemy target:
    color = red
    shape = square
    size = 1

encounter targetPractice:
    spawn target at (14, 5)

run targetPractice
"""

TIMES = "\N{MULTIPLICATION SIGN}"


def around(pixels, x, y, radius=0.5):
    """The pixels near a point of the default arena, in a window of its proportions."""
    scale = len(pixels) / 10
    top, left, span = round((10 - y - radius) * scale), round((x - radius) * scale), round(2 * radius * scale)
    return pixels[top : top + span, left : left + span]


def brightness(pixels):
    return np.percentile(pixels.max(axis=2), 90)


def shows_ship(pixels, x, y):
    red, green, _ = around(pixels, x, y, radius=0.2).mean(axis=(0, 1))
    return green > red + 40 and green > 100


def test_with_no_argument_it_plays_the_side_scroller_until_escape(play):
    window = play()
    shown = set(window.until(lambda now: now.tick > 10).texts)
    assert {"HEALTH", "KILLS", "TIME", "move", "fire", "pause", "speed", "new game", "quit"} <= shown
    assert shown & {"NINE FROM THE RIGHT", "FOUR FROM EACH SIDE", "WIGGLERS", "TWO CIRCLES"}
    window.tap("Escape")
    assert window.process.wait(60) == 0
    assert "Traceback" not in window.terminal


def test_arrows_and_letters_move_the_ship_on_screen(play):
    window = play(RANGE)
    assert shows_ship(window.pixels(), 2, 5)
    for key, has_moved in [
        ("Up", lambda before, now: now.y > before.y + 1),
        ("s", lambda before, now: now.y < before.y - 1),
        ("Left", lambda before, now: now.x < before.x - 1),
        ("Down", lambda before, now: now.y < 1),
        ("d", lambda before, now: now.x > 5),
    ]:
        before = window.after_frames(3)
        window.hold(key)
        window.until(lambda now: has_moved(before, now))  # noqa: B023
        window.release(key)
    stopped = window.after_frames(3)
    assert window.until(lambda now: now.tick > stopped.tick + 10).x == stopped.x
    pixels = window.pixels()
    assert not shows_ship(pixels, 2, 5)
    assert shows_ship(pixels, stopped.x, stopped.y)


def test_one_tap_fires_and_wins_and_new_games_follow(play):
    window = play(RANGE, "--seed", "7")
    window.until_shown("TARGET PRACTICE")
    window.tap("space")
    assert window.until_shown("VICTORY").kills == 1

    window.tap("r")
    again = window.until(lambda now: "TARGET PRACTICE" in now.texts)
    assert (again.seed, again.kills) == (7, 0)
    window.tap("n")
    assert "VICTORY" not in window.until(lambda now: now.seed == 8).texts


def test_pause_freezes_the_picture_and_the_speed_keys_change_the_pace(play):
    window = play(RANGE)
    window.tap("p")
    paused = window.until_shown("PAUSED")
    assert np.array_equal(window.pixels(), window.pixels())
    assert window.after_frames(5).tick == paused.tick
    window.tap("p")
    window.until(lambda now: now.tick > paused.tick and "PAUSED" not in now.texts)

    def ticks_a_frame(label):
        first, last = window.until_shown(label), window.after_frames(30)
        return (last.tick - first.tick) / (last.frame - first.frame)

    window.tap("equal", "plus", "KP_Add")
    fast = ticks_a_frame(f"10{TIMES}")
    window.tap(*["minus"] * 6)
    slow = ticks_a_frame(f"0.1{TIMES}")
    assert slow < 0.7
    assert fast > 5 * slow


def test_losing_the_focus_lets_go_of_the_keys(play):
    window = play("arena:\n    camera = follow\n\nwait 60min\n")
    window.hold("Right")
    window.until(lambda now: now.x > 3)
    window.blur()
    stopped = window.after_frames(5)
    assert window.until(lambda now: now.tick > stopped.tick + 10).x == stopped.x
    window.release("Right")
    window.focus()
    window.hold("Right")
    window.until(lambda now: now.x > stopped.x + 1)


def test_a_resized_window_letterboxes_the_field(play):
    window = play(RANGE)
    window.xdotool("windowsize", window.id, 540, 600)
    window.until(lambda now: now.size == [540, 600])
    pixels = window.pixels()
    field = pixels[150:450]
    assert pixels[60:110].max() == pixels[450:500].max() == 0
    assert field.max(axis=2).min() > 0
    red, green, _ = around(field, 14, 5, radius=0.9).mean(axis=(0, 1))
    assert red > green + 40


def test_defeat_has_its_screen(play):
    window = play("enemy mine:\n    damage = 100\n\nwait 0.2s\nspawn mine at player\n")
    assert window.until_shown("DEFEAT").x is None
    window.tap("n")
    window.until(lambda now: now.seed == 2)


def test_a_run_time_error_is_shown_and_the_game_goes_on(play):
    window = play("var none = 0\n\nenemy bat:\n    on tick: speed = 1 / none\n\nspawn bat at (9, 9)\n")

    def shows_error(now):
        return any("game.foe:4" in text for text in now.texts)

    broken = window.until(shows_error)
    window.hold("Up")
    assert shows_error(window.until(lambda now: now.y > broken.y + 1))
    assert window.terminal.count("--> game.foe:4") == 1
    window.tap("e")
    window.until(lambda now: not shows_error(now))


def test_every_shape_is_drawn_and_lives_and_logs_are_shown(play):
    shapes = CHOICES["shape"]
    spawns = "".join(
        f"spawn model at ({1.2 + 1.4 * k:.1f}, 3) shape={name}\n" for k, name in enumerate(shapes)
    )
    script = "arena:\n    lives = 23\n\nenemy model:\n    color = yellow\n\n"
    window = play(script + spawns + 'every 1s: log "<b>as written</b>"\n')
    assert {"LIVES", "23"} <= set(window.until_shown("<b>as written</b>").texts)
    pixels = window.pixels()
    for k, name in enumerate(shapes):
        assert brightness(around(pixels, 1.2 + 1.4 * k, 3, radius=0.4)) > 150, name
