"""The window outlives a script that asks for the impossible, and answers its keys."""

import signal

import pytest
from hostile import HOSTILE

RUNNING = {name: case for name, case in HOSTILE.items() if case[1] and case[1][0] != "bad-value"}


@pytest.mark.parametrize(("script", "error"), RUNNING.values(), ids=RUNNING)
def test_it_shows_the_error_and_goes_on_at_ten_times_the_speed(play, script, error):
    window = play(script, "--player", "idle")
    window.until(lambda now: any(f"game.foe:{error[1]}" in text for text in now.texts))
    window.tap(*["plus"] * 3)
    window.after_frames(3)
    window.tap("Escape")
    assert window.process.wait(timeout=60) == 0
    assert f"error[{error[0]}]" in window.terminal and "Traceback" not in window.terminal


def test_ctrl_c_ends_it_in_a_slow_game(play):
    window = play("enemy bat:\n    solid = true\nspawn 6000 bat at (9, 5), then chase", "--player", "idle")
    window.process.send_signal(signal.SIGINT)
    assert window.process.wait(timeout=20) == 1
    assert "Traceback" not in window.terminal
