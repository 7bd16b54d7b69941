"""One clip sounding on pyglet's audio driver, which is a silent one where there is no device."""

import numpy as np
from pyglet.media import Player
from pyglet.media.codecs import AudioData, AudioFormat, Source

from .samples import Clip

_DRIVER_LAG = 0.25  # seconds that a clip's end may still be on its way to the speaker


class ClipSource(Source):
    """It does its own looping, since a pyglet player leaves a gap when it goes round."""

    def __init__(self, clip: Clip, is_looped: bool) -> None:
        self.audio_format = AudioFormat(clip.samples.shape[1], 16, clip.rate)
        self._clip, self._is_looped = clip, is_looped
        self._frame = 0

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._frame = round(timestamp * self._clip.rate)

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        (samples, rate), first = self._clip, self._frame
        last = first + int(num_bytes) // samples[0].nbytes
        if self._is_looped:
            part = samples[np.arange(first, last) % len(samples)]
        elif first < len(samples):
            part = samples[first:last]
        else:
            return None
        self._frame += len(part)
        return AudioData(part.tobytes(), part.nbytes, first / rate, len(part) / rate)


class Voice:
    """It waits for `player.play()`."""

    def __init__(self, clip: Clip, is_looped: bool, volume: float) -> None:
        self.clip = clip
        self.player = Player()
        self.volume = self.player.volume = volume
        self.player.queue(ClipSource(clip, is_looped))

    @property
    def has_played_once(self) -> bool:
        return self.player.source is None or self.player.time > self.clip.seconds + _DRIVER_LAG

    def turn_to(self, volume: float) -> None:
        if volume != self.volume:  # some drivers wait for their server's answer
            self.volume = self.player.volume = volume

    def stop(self) -> None:
        self.player.pause()
        self.player.delete()
