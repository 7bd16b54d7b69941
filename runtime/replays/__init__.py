"""Replay files: recording a game, reading it, and playing it again."""

from .format import ReplayError, engine_version
from .playback import Difference, Playback, play_back
from .reader import Game, Replay, read_replay
from .recorder import Recorder

__all__ = [
    "Difference",
    "Game",
    "Playback",
    "Recorder",
    "Replay",
    "ReplayError",
    "engine_version",
    "play_back",
    "read_replay",
]
