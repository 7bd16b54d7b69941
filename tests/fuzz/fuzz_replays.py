"""Fuzzes the reading of a replay, and the playing of what is read.

    uv run --group fuzz python tests/fuzz/fuzz_replays.py CORPUS_FOLDER -max_total_time=600 -timeout=120

An empty folder is first given a small replay that has every type of line.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import atheris

# Numba cannot compile instrumented code, so the machine is imported first.
import foescript.runtime.simulation  # noqa: F401

with atheris.instrument_imports(include=["foescript"]):
    from foescript.runtime.replays import ReplayError, play_back, read_replay
    from foescript.runtime.replays.format import pack_checksums

MOST_TICKS_PLAYED = 300
SCRIPT = """param pace = 1
input dash = "shift"
enemy bat:
    speed = pace
player hero:
    on press dash: move by (1, 0)
wave flock:
    spawn 2 bat at (15, 2..8)
    wait 1s
"""
FILES = [{"name": "main.foe", "text": 0, "library": False, "imports": {}}]
FILES += [{"name": "<library>/prelude.foe", "text": 1, "library": True, "imports": {}}]
STORED = {"params": {"pace": "2"}, "files": FILES, "assets": {"bat.png": 0}}
RECORDS = [
    {"format": "foescript-replay", "version": 1, "engine": "0.1.0"},
    {"type": "text", "text": SCRIPT},
    {"type": "text", "text": "player ship\n"},
    {"type": "asset", "data": "AAAA"},
    {"type": "game", "seed": 7, "player": "human", "entry": "flock", **STORED},
    {"type": "ticks", "first": 0, "checksums": pack_checksums([0] * 2)},
    {"type": "steer", "tick": 2, "dx": 1.0, "dy": -0.5, "buttons": ["dash"], "seat": 0},
    {"type": "aim", "tick": 2, "x": 1.0, "y": 2.0, "seat": 0},
    {"type": "place", "tick": 3, "x": 1.0, "y": 2.0, "seat": 0},
    {"type": "hurt", "tick": 3, "actor": 2, "amount": 1.0},
    {"type": "send", "tick": 4, "signal": "pause", "value": 1.0},
    {"type": "choose", "tick": 4, "option": 0},
    {"type": "pause", "tick": 5, "on": True},
    {"type": "autopilot", "tick": 5, "on": True},
    {"type": "ticks", "first": 2, "checksums": pack_checksums([0] * 8)},
    {"type": "rewind", "tick": 6, "changes": 8},
    {"type": "reload", "tick": 6, **STORED},
    {"type": "ticks", "first": 7, "checksums": pack_checksums([0] * 3)},
    {"type": "digest", "tick": 9, "digest": "0"},
]
VALUES = [None, True, -1, 0, 1, 2, 3, 2**31, 2**63, -(2**64), 10**400, 0.5, -1e9, 1e308, -1e308, float("nan")]
VALUES += ["", "\ud800", "\0", "none", "bot", "idle", "pace", "<library>/testing.foe", "x" * 999]
VALUES += [[], [[]], {}, {"": 0}, {"pace": "1s"}, FILES * 2]
SCRATCH = tempfile.TemporaryDirectory()


def as_bytes(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def mutate(data, most, seed):
    """Bytes at random are seldom JSON, so most changes are of whole values and lines."""
    dice = random.Random(seed)
    try:
        records = holder = [json.loads(line) for line in data.splitlines()]
    except (ValueError, RecursionError):
        records = holder = json.loads(json.dumps(RECORDS))
    if not records or dice.random() < 0.2:
        return atheris.Mutate(data, most)
    key = dice.randrange(len(records))
    if dice.random() < 0.2:
        records.insert(key, dice.choice(RECORDS))
        return as_bytes(records)[:most]
    while isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.9:
        holder = holder[key]
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if dice.random() < 0.2:
        del holder[key]
    else:
        holder[key] = dice.choice(VALUES)
    return as_bytes(records)[:most]


def check(data):
    path = Path(SCRATCH.name, "fuzz.replay")
    path.write_bytes(data)
    try:
        for game in read_replay(path).games:
            if game.end <= MOST_TICKS_PLAYED:
                play_back(game)
    except ReplayError as error:
        assert error.line or not data


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    if not any(corpus.iterdir()):
        (corpus / "small.replay").write_bytes(as_bytes(RECORDS))
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()
