import json
import os
from pathlib import Path

import games
import pytest


@pytest.fixture(autouse=True)
def _record_digests(request):
    """For tests/test_modes.py, which compares them between ways of running the machine."""
    games.played.clear()
    yield
    if path := os.environ.get(games.DIGESTS_VARIABLE):
        with Path(path).open("a", encoding="utf-8") as file:
            print(json.dumps([request.node.nodeid, [game.digest() for game in games.played]]), file=file)
    games.played.clear()
