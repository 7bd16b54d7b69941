import io
import wave

import numpy as np
import pytest

from foescript.dsl.words import CHOICES
from foescript.runtime.view.samples import LONGEST_TONE, RATE, Tone, decode, synthesise

WAVES = CHOICES["waveform"]


def signal(tone, is_looped=False):
    return synthesise(tone, is_looped).samples[:, 0] / 32767


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples, RATE)).argmax()


def wav(raw, width, channels=1, rate=8000):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(raw)
    return data.getvalue()


@pytest.mark.parametrize("shape", ["sine", "square", "saw"])
def test_a_tone_has_its_length_and_slides_between_its_pitches(shape):
    samples = signal(Tone(200, 800, 2, shape))
    assert len(samples) == 2 * RATE
    heard = [pitch_of(samples[start : start + 2000]) for start in (0, RATE - 1000, 2 * RATE - 4000)]
    assert heard == pytest.approx([200, 400, 800], rel=0.07)


@pytest.mark.parametrize("shape", WAVES)
def test_a_tone_begins_and_ends_in_silence_and_leaves_headroom(shape):
    samples = np.abs(signal(Tone(440, 220, 0.15, shape)))
    assert samples[0] == samples[-1] == 0
    assert max(samples[:10].max(), samples[-100:].max()) < 0.02
    assert 0.1 < samples.max() < 0.35


def test_a_looped_tone_keeps_its_pitch_and_has_no_seam():
    samples = np.tile(signal(Tone(57, 57, 0.15, "sine"), is_looped=True), 6)
    assert pitch_of(samples) == 57
    assert np.abs(np.diff(samples)).max() < 1.05 * samples.max() * 2 * np.pi * 57 / RATE


@pytest.mark.parametrize("number", [0, -5, 1e9, float("inf"), float("nan")])
@pytest.mark.parametrize("is_looped", [False, True])
def test_any_numbers_make_a_tone(number, is_looped):
    assert 0 < synthesise(Tone(number, number, number, "noise"), is_looped).seconds < LONGEST_TONE + 0.1


def test_a_tone_is_made_once():
    assert synthesise(Tone(440, 440, 1, "saw"), False) is synthesise(Tone(440, 440, 1, "saw"), False)


@pytest.mark.parametrize(
    ("width", "raw"),
    [
        (1, b"\xc0\x00"),
        (2, b"\x00\x40\x00\x80"),
        (3, b"\x07\x00\x40\x07\x00\x80"),
        (4, b"\x07\x07\x00\x40\x07\x07\x00\x80"),
    ],
)
def test_every_sample_width_becomes_16_bits(width, raw):
    clip = decode(wav(raw, width))
    assert (clip.samples.tolist(), clip.samples.dtype, clip.rate) == ([[16384], [-32768]], np.int16, 8000)


def test_surround_becomes_stereo_and_a_file_cut_short_keeps_its_whole_frames():
    data = wav(np.arange(18, dtype="<i2").tobytes(), 2, channels=6)
    assert decode(data[:-3]).samples.tolist() == [[0, 1], [6, 7]]


@pytest.mark.parametrize("data", [b"RIFF", wav(b"\0\0", 2)[:-2], wav(b"\0\0", 2, rate=1)])
def test_what_cannot_be_played_says_why(data):
    with pytest.raises(ValueError, match=r"^it "):
        decode(data)
