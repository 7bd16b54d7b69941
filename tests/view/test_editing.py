"""Hot reload, the timeline and the inspector in the real window, with real saves, keys and clicks."""

SCRIPT = """
enemy target:
    color = red
    shape = square
    size = 1
    var motto = "<b>hold</b>"

encounter targetPractice:
    spawn target at (14, 5), then wait 60min

run targetPractice
"""

TIMELINE_HEIGHT = 58 / 720


def color_at(window, x, y):
    pixels = window.pixels()
    scale = len(pixels) / 10
    top, left = round((9.1 - y) * scale), round((x - 0.9) * scale)
    patch = pixels[top : top + round(1.8 * scale), left : left + round(1.8 * scale)]
    return ("red", "green", "blue")[patch.mean(axis=(0, 1)).argmax()]


def says(text):
    return lambda now: any(text in line for line in now.texts)


def test_a_save_changes_the_game_a_broken_one_is_shown_and_a_fix_clears_it(play):
    window = play(SCRIPT)
    before = window.until(lambda now: now.tick > 10)
    assert color_at(window, 14, 5) == "red"

    window.save(SCRIPT.replace("red", "green"))
    changed = window.until_shown("changed target")
    assert changed.tick >= before.tick
    assert changed.enemies == before.enemies
    assert color_at(window, 14, 5) == "green"

    window.save(SCRIPT.replace("red", "bleu"))
    broken = window.until(says("--> game.foe:3"))
    assert says("bleu")(window.until(lambda now: now.tick > broken.tick + 10))
    assert window.terminal.count("--> game.foe:3") == 1
    assert color_at(window, 14, 5) == "green"

    window.save(SCRIPT.replace("red", "blue"))
    window.until(lambda now: not says("--> game.foe:3")(now))
    assert color_at(window, 14, 5) == "blue"


def test_a_script_broken_at_launch_waits_for_its_fix(play):
    window = play(SCRIPT.replace("red", "bleu"))
    window.tap("p", "n", "space", "comma", "l", "e")
    window.point(0.5, 0.5, "click", 1)
    waiting = window.after_frames(5)
    assert waiting.tick is None
    assert says("--> game.foe:3")(waiting)
    window.save(SCRIPT)
    window.until_shown("TARGET PRACTICE")
    window.tap("Escape")
    assert window.process.wait(60) == 0


def test_the_timeline_drags_both_ways_keys_step_and_play_resumes(play):
    window = play(SCRIPT.replace("size = 1", "health = 100000"), "--at", "15s")
    assert window.until(lambda now: True).tick >= 900
    window.point(0.8, TIMELINE_HEIGHT, "mousedown", 1)
    end = window.until_shown("PAUSED").end
    window.point(0.2, TIMELINE_HEIGHT)
    window.until(lambda now: now.tick < 0.2 * end)
    window.point(0.5, TIMELINE_HEIGHT, "mouseup", 1)
    middle = window.until(lambda now: abs(now.tick - end / 2) < 0.02 * end).tick

    window.tap("comma")
    window.until(lambda now: now.tick == middle - 1)
    window.tap("period", "period")
    window.until(lambda now: now.tick == middle + 1)
    window.tap("bracketleft")
    assert window.until(lambda now: now.tick == middle - 59).end == end
    window.tap("p")
    window.until(lambda now: now.end == now.tick > middle)


def test_in_replay_mode_a_save_changes_the_past(play):
    window = play(SCRIPT)
    window.until(lambda now: now.tick > 10 and "live" in now.texts)
    window.tap("m", "p")
    paused = window.until(lambda now: {"replay", "PAUSED"} <= set(now.texts))
    window.save(SCRIPT.replace("(14, 5)", "(12, 8)"))
    replayed = window.until_shown("REPLAYED")
    assert (replayed.tick, replayed.enemies[0][1:]) == (paused.tick, [12, 8])


def test_a_looped_encounter_comes_round_with_the_save(play):
    window = play(SCRIPT)
    window.tap("l")
    window.until_shown("LOOPING")
    window.save(SCRIPT.replace("(14, 5)", "(12, 8)"))
    assert window.until_shown("RELOADED").enemies[0][1:] == [14, 5]
    window.tap("space")
    again = window.until(lambda now: now.enemies and now.enemies[0][1:] == [12, 8])
    assert again.kills == 0
    assert "LOOPING" in again.texts


def test_a_click_inspects_and_keys_show_the_rest(play):
    window = play(SCRIPT)
    window.tap("p")
    window.point(14 / 18, 0.5, "click", 1)
    card = window.until_shown("SPAWNED BY")
    assert {"target", "wait 60min", "game.foe:9", "motto = <b>hold</b>"} <= set(card.texts)
    window.point(0.5, 0.3, "click", 1)
    window.until(lambda now: "SPAWNED BY" not in now.texts)

    plain = window.pixels()
    window.tap("c")
    window.after_frames(3)
    assert (window.pixels() != plain).any()
    window.tap("y")
    window.until_shown("waits for 1 enemy")
    window.tap("h")
    window.until_shown("aura radii")
    window.tap("Escape")
    window.until(lambda now: "aura radii" not in now.texts)


def test_a_recorded_game_is_shown_again_up_to_its_end(play):
    window = play(SCRIPT, "--record", "game.replay")
    window.hold("Up")
    window.until(lambda now: now.y > 6)
    window.release("Up")
    window.save(SCRIPT.replace("red", "green"))
    window.until_shown("RELOADED")
    window.tap("p")
    last = window.until_shown("PAUSED")
    window.tap("Escape")
    assert window.process.wait(60) == 0

    (window.folder / "state.json").unlink()
    shown = play(None, "game.replay", command="replay")
    ended = shown.until_shown("PAUSED")
    assert (ended.tick, ended.y) == (last.tick, last.y)
    assert color_at(shown, 14, 5) == "green"
    assert "differs" not in shown.terminal
