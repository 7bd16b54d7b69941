"""A game's sound, on pyglet's silent driver."""

import wave

import numpy as np
import pyglet
import pytest

from foescript.dsl import compile_file, compile_source
from foescript.runtime.view.game import Game
from foescript.runtime.view.samples import Clip
from foescript.runtime.view.sound import MOST_EFFECTS, Sound
from foescript.runtime.view.voices import ClipSource

SCRIPT = """
start loop tone(110, wave=saw) volume=0.5
play tone(200, over=9s)
wait 0.5s
play tone(300, over=9s)
wait 60s
"""


class Listener:
    def __init__(self, plan):
        self.problems = []
        self.game, self.sound = Game(plan), Sound(self.problems.append)

    def wait(self, seconds=1 / 60):
        for _ in range(round(seconds * 60)):
            self.game.advance(1 / 60)
            self.sound.follow(self.game, 1 / 60)
        return self

    @property
    def voices(self):
        return [each.voice for each in (*self.sound.loops.values(), *self.sound.effects)]

    @property
    def pitches(self):
        playing = (*self.sound.loops.values(), *self.sound.effects)
        return [each.sample.pitch for each in playing if each.voice.player.playing]


@pytest.fixture
def listen():
    listeners = []

    def start(script):
        listeners.append(
            Listener(compile_source(script) if isinstance(script, str) else compile_file(script))
        )
        return listeners[-1].wait()

    yield start
    for listener in listeners:
        listener.sound.stop()


def write_wav(path, level, frames=800):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(np.full(frames, level, "<i2").tobytes())


def test_cues_and_loops_play_on_the_driver_from_tick_zero(listen):
    listener = listen(SCRIPT)
    assert (listener.pitches, listener.voices[0].player.volume) == ([110, 200], 0.5)
    assert (listener.wait(0.6).pitches, listener.problems) == ([110, 200, 300], [])
    assert type(pyglet.media.get_audio_driver()).__name__ == "SilentDriver"


def test_pause_stops_every_voice_and_resume_continues_the_same_ones(listen):
    listener = listen(SCRIPT)
    voices = listener.voices
    listener.game.toggle_pause()
    assert listener.wait().pitches == []
    listener.game.toggle_pause()
    assert (listener.wait().pitches, listener.voices) == ([110, 200], voices)


def test_a_seek_is_silent_and_only_the_loops_come_back(listen):
    listener = listen(SCRIPT).wait(1)
    listener.game.seek(40)
    assert listener.wait().pitches == []
    listener.game.toggle_pause()
    assert listener.wait().pitches == [110]


@pytest.mark.parametrize("cause", ["speed", "mute"])
def test_what_is_missed_at_speed_or_while_muted_is_not_played_later(listen, cause):
    listener = listen(SCRIPT)
    listener.game.clock.speed, listener.sound.is_muted = (4, False) if cause == "speed" else (1, True)
    assert listener.wait(0.6).pitches == []
    listener.game.clock.speed, listener.sound.is_muted = 1, False
    assert listener.wait().pitches == [110]


@pytest.mark.parametrize(
    "script", ["race:\n    loop tone(99)\n    wait 0.2s\nwait 9s", "start loop tone(99)\nwait 0.2s\nwin"]
)
def test_a_loop_fades_out_when_its_display_or_the_game_ends(listen, script):
    listener = listen(script)
    (voice,) = listener.voices
    volumes = [listener.wait() and voice.volume for _ in range(24)]
    assert (volumes[0], volumes[-1], voice.player.playing, listener.voices) == (1, 0, False, [])
    assert any(0 < volume < 1 for volume in volumes)


def test_a_loop_whose_pitch_and_volume_change_keeps_its_voice(listen):
    listener = listen("loop tone(200 + 100 * time / 1s) volume=time / 1s")
    (voice,) = listener.voices
    assert listener.wait(0.5).voices == [voice]
    assert (voice.player.pitch, voice.player.volume) == pytest.approx((1.25, 0.5), abs=0.03)


def test_a_crowd_shares_voices_and_a_long_sound_outlasts_a_hail_of_short_ones(listen):
    crowd = (
        "enemy bee:\n    on spawn: play tone(60, over=9s)\n    does: loop tone(50)\nspawn 99 bee at (9, 9)\n"
    )
    assert listen(crowd).wait(0.1).pitches == [50, 60]
    pitches = listen(crowd + "every 1f: play tone(100..900, over=5s)").wait(0.5).pitches
    assert (pitches[:2], len(pitches)) == ([50, 60], 1 + MOST_EFFECTS)


def test_music_goes_on_through_a_reload_until_its_file_is_edited(listen, tmp_path):
    script, music = tmp_path / "game.foe", tmp_path / "music.wav"
    script.write_text('loop sound("music.wav")\n')
    write_wav(music, 7)
    listener = listen(script)
    (voice,) = listener.voices
    script.write_text('loop sound("music.wav") volume=0.25\n')
    listener.game.reload(compile_file(script))
    assert (listener.wait().voices, voice.volume) == ([voice], 0.25)
    write_wav(music, 9)
    listener.game.reload(compile_file(script))
    assert [each.clip.samples[0, 0] for each in listener.wait().voices] == [9]


def test_a_file_that_cannot_be_decoded_is_told_once(listen, tmp_path):
    (tmp_path / "game.foe").write_text('every 1f: play sound("cut.wav")\n')
    write_wav(tmp_path / "cut.wav", 7)
    (tmp_path / "cut.wav").write_bytes((tmp_path / "cut.wav").read_bytes()[:44])
    assert listen(tmp_path / "game.foe").wait(0.2).problems == ["cannot play `cut.wav`: it holds no sound"]


def test_a_device_that_fails_leaves_the_game_running(listen, monkeypatch):
    def fail(*_):
        raise OSError("unplugged")

    monkeypatch.setattr(type(pyglet.media.get_audio_driver()), "create_audio_player", fail)
    listener = listen(SCRIPT).wait(1)
    assert (listener.problems, listener.voices) == (["the sound device failed: unplugged"], [])
    assert listener.game.sim.tick > 50


def test_the_driver_is_fed_a_loop_without_a_gap_and_an_effect_once():
    clip = Clip(np.arange(3, dtype=np.int16)[:, None], 8000)
    looped, once = ClipSource(clip, True), ClipSource(clip, False)
    assert np.frombuffer(b"".join(looped.get_audio_data(8).data for _ in "ab"), np.int16).tolist() == [
        0,
        1,
        2,
        0,
        1,
        2,
        0,
        1,
    ]
    assert (once.get_audio_data(8).length, once.get_audio_data(8)) == (6, None)
