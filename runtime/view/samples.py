"""The samples of a sound: synthesised for a `tone`, or decoded from a WAV file."""

import io
import wave
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
LONGEST_TONE = 10.0  # seconds

_SHORTEST_TONE = 0.01
_PITCHES = (10.0, 16_000.0)
_ATTACK_SECONDS = 0.004
# Waves that are rich in overtones sound louder. All leave room for several voices at once.
_LEVELS = {"sine": 0.3, "square": 0.14, "saw": 0.18, "noise": 0.22}
_NOISE_STEPS = 8  # in a cycle, so that a low pitch rumbles and a high one hisses
_FILE_RATES = range(1000, 384_001)


class Tone(NamedTuple):
    pitch: float
    to: float
    over: float
    wave: str


class Clip(NamedTuple):
    samples: NDArray[np.int16]  # by frame and channel
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


@lru_cache(maxsize=128)
def synthesise(tone: Tone, is_looped: bool) -> Clip:
    """Played once, it rises from silence and dies away. Looped, it holds its level and its ends meet."""
    count = round(_within(tone.over, _SHORTEST_TONE, LONGEST_TONE) * RATE)
    # A slide is even to the ear when it is even in octaves.
    steps = np.geomspace(_within(tone.pitch, *_PITCHES), _within(tone.to, *_PITCHES), count) / RATE
    if is_looped:  # a whole number of cycles: the length gives way, and the pitch only by what is left
        cycles = max(round(steps.sum()), 1)
        steps = np.geomspace(steps[0], steps[-1], round(count * cycles / steps.sum()))
        steps *= cycles / steps.sum()
    signal = _oscillate(tone.wave, np.cumsum(steps) - steps, steps)
    if not is_looped:
        signal *= np.minimum(np.arange(count) / (_ATTACK_SECONDS * RATE), 1) * np.linspace(1, 0, count) ** 1.5
    return Clip(np.round(signal * _LEVELS[tone.wave] * 32767).astype(np.int16)[:, None], RATE)


def _within(value: float, least: float, most: float) -> float:
    return min(value, most) if value > least else least


def _oscillate(shape: str, cycles: NDArray[np.float64], steps: NDArray[np.float64]) -> NDArray[np.float64]:
    match shape:
        case "sine":
            return np.sin(2 * np.pi * cycles)
        case "saw":
            return _saw(cycles, steps)
        case "square":
            return _saw(cycles + 0.5, steps) - _saw(cycles, steps)
        case _:
            levels = np.random.default_rng(0).uniform(-1, 1, int(cycles[-1] * _NOISE_STEPS) + 2)
            levels[[0, -1]] = 0
            return np.interp(cycles * _NOISE_STEPS, np.arange(len(levels)), levels)


def _saw(cycles: NDArray[np.float64], steps: NDArray[np.float64]) -> NDArray[np.float64]:
    """Its jump is spread over two samples, or high notes would alias into low whistles."""
    phase = cycles % 1
    after, before = np.maximum(1 - phase / steps, 0), np.maximum(1 - (1 - phase) / steps, 0)
    return 2 * phase - 1 + after**2 - before**2


@lru_cache(maxsize=64)
def decode(data: bytes) -> Clip:
    """As 16 bits and at most two channels, which every driver plays. Raises ValueError."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            channels, width, rate = file.getnchannels(), file.getsampwidth(), file.getframerate()
            raw = file.readframes(file.getnframes())
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ValueError("it is not an uncompressed WAV file") from error
    frames = len(raw) // (channels * width)  # a file that was cut short has fewer than it says
    if not frames:
        raise ValueError("it holds no sound")
    if rate not in _FILE_RATES:
        raise ValueError(f"it has {rate:,} samples a second")
    parts = np.frombuffer(raw, np.uint8, frames * channels * width).reshape(frames, channels, width)[:, :2]
    if width == 1:
        return Clip((parts[..., 0].astype(np.int16) - 128) * 256, rate)
    return Clip(np.ascontiguousarray(parts[..., -2:]).view(np.int16)[..., 0], rate)
