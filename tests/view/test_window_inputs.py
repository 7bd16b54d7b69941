"""A script's own inputs in the real window, with real keys and a real mouse."""

import pytest

GALLERY = """
input reload = "r"
input aim = "mouse_right"
input swap = "wheel_up"

enemy target

player hero:
    position = (2, 5)
    on press reload: log "reload"
    on release aim: log "aimed"
    on press swap: log "swap"
    on press fire: log pointer

spawn target at (9, 5) size=1
loop tone(110)
"""

LEVELS = """
player hero
for level in [1, 2, 3]:
    choose "Level {level}" from ["axe", "bow", "cat"]
    log choice
wait 60s
"""


def test_keys_buttons_and_wheel_play_and_the_tools_wait_for_a_pause(play, tmp_path):
    window = play(GALLERY)
    shown = set(window.until(lambda now: now.voices == 1).texts)
    assert {"reload", "Right click", "Wheel up", "Mouse"} <= shown
    window.tap("r")
    window.until(lambda now: now.log == ["reload"])
    window.point(0.5, 0.5, "click", 3)
    window.until(lambda now: now.log[-1] == "aimed")
    window.xdotool("click", 4)
    window.until(lambda now: now.log[-1] == "swap")
    window.xdotool("click", 1)
    fired = window.until(lambda now: now.log[-1].startswith("("))
    assert [float(part) for part in fired.log[-1].strip("()").split(",")] == pytest.approx([9, 5], abs=0.05)
    assert not any("game.foe:" in text for text in fired.texts)

    window.tap("u")
    window.until(lambda now: now.voices == 0)
    window.tap("u")
    window.until(lambda now: now.voices == 1)
    window.tap("p")
    window.until(lambda now: now.voices == 0)
    window.xdotool("click", 1)
    window.until(lambda now: any("game.foe:" in text for text in now.texts))
    window.tap("h")
    window.until_shown("retry (while paused)")
    window.tap("h", "r")
    window.until(lambda now: now.log == [] and now.voices == 1)

    (tmp_path / "controls.toml").write_text('version = 1\n[inputs]\nreload = "tba"\n')
    window.until_shown("controls.toml:3: there is no control `tba`")
    (tmp_path / "controls.toml").write_text('version = 1\n[inputs]\nreload = "tab"\n')
    window.until_shown("Tab")
    window.tap("Tab")
    window.until(lambda now: now.log == ["reload"])
    assert "Traceback" not in window.terminal


def test_a_choice_is_made_by_number_by_arrows_and_by_click(play):
    window = play(LEVELS)
    window.tap("2", "Left", "Return")
    window.until(lambda now: now.log == ["1", "2"])
    window.point(0.5, 0.5, "click", 1)
    window.until(lambda now: now.log == ["1", "2", "1"] and now.tick > 0)
    window.tap("b")
    stopped = window.after_frames(3)
    assert window.after_frames(5).tick == stopped.tick
    window.tap("Escape")
    assert window.until(lambda now: now.tick > stopped.tick).kills == 0
