"""Plays inline scripts. Every test of the machine makes its Simulations here."""

import os
from textwrap import dedent

import pytest

from foescript.dsl import ScriptError, compile_source
from foescript.runtime import Simulation

# Names the file that gets the final digest of each game of each test.
DIGESTS_VARIABLE = "FOE_TEST_DIGESTS"

# The games of the running test, when their digests are wanted.
played = []


def plan_of(script, **params):
    """Line 1 is the script's first line that is not blank."""
    return compile_source(dedent(script).lstrip("\n"), "test.foe", params)


class Game(Simulation):
    """A Simulation that keeps its trace, and has no player unless one is asked for."""

    def __init__(self, script, *, player="none", params=None, **options):
        self.trace = []
        options.setdefault("listener", self.trace.append)
        plan = plan_of(script, **(params or {})) if isinstance(script, str) else script
        super().__init__(plan, player=player, **options)
        if os.environ.get(DIGESTS_VARIABLE):
            played.append(self)

    def until(self, seconds):
        self.step(round(seconds * 60) - self.tick)
        return self

    def events(self, event, *fields, kind=None):
        """One value from each row of this event, or a tuple if several fields are named."""
        rows = [row for row in self.trace if row["event"] == event and kind in (None, row.get("kind"))]
        return [row[fields[0]] if len(fields) == 1 else tuple(row[name] for name in fields) for row in rows]

    @property
    def logs(self):
        return self.events("log", "text")

    def one(self, kind):
        (actor,) = self.actors(kind)
        return actor

    def place(self, kind):
        actor = self.one(kind)
        return float(actor.x), float(actor.y)


def play(script, seconds=0, **options):
    return Game(script, **options).until(seconds)


def logs(script, seconds=5, **options):
    return play(script, seconds, **options).logs


def numbers(script, seconds=5, **options):
    return [float(text) for text in logs(script, seconds, **options)]


def fault(script, seconds=5, **options):
    """The diagnostic of a script that compiles, and then fails as it runs."""
    plan = plan_of(script)
    with pytest.raises(ScriptError) as caught:
        play(plan, seconds, **options)
    (diagnostic,) = caught.value.diagnostics
    return diagnostic


def near(expected, within=1e-6):
    return pytest.approx(expected, abs=within, rel=0)
