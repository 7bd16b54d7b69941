"""Plays what a game's `play` cues and `loop` displays ask for."""

from collections.abc import Callable, Iterator
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from ...dsl.words import TICKS_PER_SECOND
from .game import Game
from .samples import Tone, decode, synthesise

if TYPE_CHECKING:
    from .voices import Voice

MOST_EFFECTS = 16
MOST_LOOPS = 8
FASTEST_HEARD = 2  # play speed

_MOST_NEW_EFFECTS = 4  # in a frame, as each costs the driver a stream
_REPEAT_TICKS = TICKS_PER_SECOND // 20  # a sound played again any sooner would only be louder
_FADE_SECONDS = 0.05  # a loop that stopped dead would click
_WIDEST_BEND = 2


class Wav(NamedTuple):
    path: str
    data: bytes  # so that an edited file is another sound


Sample = Tone | Wav


class Effect(NamedTuple):
    sample: Sample
    tick: int
    voice: "Voice"


class Looping(NamedTuple):
    sample: Sample  # as it began
    key: int  # of its display
    voice: "Voice"


class Sound:
    """The device is opened for the first sound. `on_problem` hears once of each thing that cannot be played."""

    def __init__(self, on_problem: Callable[[str], object]) -> None:
        self.is_muted = False
        self.effects: list[Effect] = []  # oldest first
        # By sample, so that music goes on through a reload, and a hundred humming enemies are one voice.
        self.loops: dict[Sample, Looping] = {}
        self._fading: list[Voice] = []
        self._on_problem = on_problem
        self._unplayable: set[Sample] = set()
        self._has_device = True
        self._game: Game | None = None
        self._jumps = 0

    def follow(self, game: Game, seconds: float) -> None:
        """Call it after each frame's ticks."""
        try:
            if self._has_device:
                self._follow(game, seconds)
        except Exception as error:  # each driver fails with types of its own, and the game must go on
            self._has_device = False
            self._on_problem(f"the sound device failed: {error}")
            self.stop()
        game.sound_cues.clear()

    def stop(self) -> None:
        voices = list(self._voices())
        self.effects, self.loops, self._fading = [], {}, []
        for voice in voices:
            voice.stop()

    def _follow(self, game: Game, seconds: float) -> None:
        if game is not self._game:
            self.stop()
        is_silenced = self.is_muted or game.clock.speed > FASTEST_HEARD
        is_stale = is_silenced or game.jumps != self._jumps
        self._game, self._jumps = game, game.jumps
        self._drop_effects(lambda effect: is_stale or effect.voice.has_played_once)
        is_heard = not (is_silenced or game.clock.paused)
        if is_heard:
            self._start_effects(game)
            self._match_loops(game)
        self._fade(seconds if is_heard else inf)
        for each in (*self.effects, *self.loops.values()):
            if (player := each.voice.player).playing != is_heard:
                player.play() if is_heard else player.pause()

    def _voices(self) -> Iterator["Voice"]:
        yield from (each.voice for each in (*self.effects, *self.loops.values()))
        yield from self._fading

    def _drop_effects(self, is_over: Callable[[Effect], bool]) -> None:
        for effect in list(filter(is_over, self.effects)):
            self.effects.remove(effect)
            effect.voice.stop()

    def _start_effects(self, game: Game) -> None:
        started = 0
        for row in game.sound_cues:
            sample, volume = _asked_for(game, row["arguments"])
            recent = (each.sample for each in self.effects if row["tick"] - each.tick < _REPEAT_TICKS)
            if not sample or not volume or sample in recent or started == _MOST_NEW_EFFECTS:
                continue
            if voice := self._voice(sample, False, volume):
                self.effects.append(Effect(sample, row["tick"], voice))
                started += 1
        while len(self.effects) > MOST_EFFECTS:
            # The one with the least left to say, so that a hail of shots does not cut a fanfare short.
            least = min(self.effects, key=lambda each: each.voice.clip.seconds - each.voice.player.time)
            self.effects.remove(least)
            least.voice.stop()

    def _match_loops(self, game: Game) -> None:
        wanted: dict[Sample, tuple[float, int]] = {}
        for verb, key, arguments in () if game.sim.outcome else game.displays:
            sample, volume = _asked_for(game, arguments) if verb == "loop" else (None, 0)
            if sample and (sample in wanted or len(wanted) < MOST_LOOPS):
                wanted[sample] = max(wanted.get(sample, (volume, key)), (volume, key))
        ended = {
            loop.key: self.loops.pop(sample)
            for sample, loop in list(self.loops.items())
            if sample not in wanted
        }
        for sample, (volume, key) in wanted.items():
            loop = self.loops.get(sample)
            if loop is None and key in ended and (bend := _bend(ended[key].sample, sample)):
                loop = ended.pop(key)
                loop.voice.player.pitch = bend
            elif loop is None and (voice := self._voice(sample, True, volume)):
                loop = Looping(sample, key, voice)
            if loop:
                self.loops[sample] = loop._replace(key=key)
                loop.voice.turn_to(volume)
        self._fading += [loop.voice for loop in ended.values()]

    def _fade(self, seconds: float) -> None:
        for voice in list(self._fading):
            if voice.volume > 0 and voice.player.playing and seconds < inf:
                voice.turn_to(max(voice.volume - seconds / _FADE_SECONDS, 0))
            else:
                self._fading.remove(voice)
                voice.stop()

    def _voice(self, sample: Sample, is_looped: bool, volume: float) -> "Voice | None":
        from .voices import Voice

        if isinstance(sample, Tone):
            return Voice(synthesise(sample, is_looped), is_looped, volume)
        if sample in self._unplayable:
            return None
        try:
            clip = decode(sample.data)
        except ValueError as error:
            self._unplayable.add(sample)
            self._on_problem(f"cannot play `{sample.path}`: {error}")
            return None
        return Voice(clip, is_looped, volume)


def _asked_for(game: Game, arguments: dict[str, Any]) -> tuple[Sample | None, float]:
    sound, volume = arguments["sound"], min(max(arguments["volume"] or 0, 0), 1)
    if sound and "file" in sound:
        # A var can keep a sound that the script, since edited, no longer names.
        data = game.sim.plan.assets.get(sound["file"])
        return Wav(sound["file"], data) if data else None, volume
    return Tone(**sound) if sound else None, volume


def _bend(first: Sample, now: Sample) -> float | None:
    """How much faster to play a looping tone whose pitch the script is changing, if that is all it takes."""
    if isinstance(first, Tone) and isinstance(now, Tone) and first.wave == now.wave and first.pitch > 0:
        bend = now.pitch / first.pitch
        return bend if 1 / _WIDEST_BEND <= bend <= _WIDEST_BEND else None
    return None
