"""Times a live reload from the save to the frame that shows it, and seeks in a long game.

Run it with `python -m benchmarks.reload`. Frames come 60 a second and do all that the window's do up to the
first GL call; drawing and the driver are left out.
"""

# Pyright cannot follow the mapping that installs the top-level folders as `foescript.*`.
# pyright: reportMissingImports=false

import random
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click

from foescript.dsl import compile_source
from foescript.dsl.words import TICKS_PER_SECOND
from foescript.runtime import Simulation
from foescript.runtime.view.session import Session, Setup
from foescript.runtime.view.tasks import steady_frames
from foescript.runtime.watching import Save, Watcher

_FRAME_SECONDS = 1 / 60
_PATIENCE_SECONDS = 30
_FAMILIES = 40  # of 25 lines each
_FAMILIES_PER_FILE = 10

FAMILY = """\
bullet dart{n}:
    speed = 5
    lifespan = 0.5s

enemy drone{n}:
    health = 10
    speed = 2 * pace
    var laps = 0
    on tick every 20s..40s: fire dart{n} toward player
    on near_death below=50%: haste radius 2 for 1s
    on death: fire 4 dart{n} spread=360deg

action patrol{n}(reach):
    repeat:
        circle r=1 rotations=20
        move by (reach, 0)
        wait 0.2s..0.6s
        move by (-reach, 0)
        laps += 1
        if laps > {n}: wait 1s

wave swarm{n}:
    spawn {count} drone{n} at (8..17, 1..9):
        patrol{n} 2

"""

# A file, and the text in it that gains decimals. Only the last edit reaches every actor.
_EDITS = {
    "a stat": ("family0.foe", "speed = 2"),
    "a running step": ("family0.foe", "circle r=1"),
    "a const of all": ("main.foe", "const pace = 1"),
}

_LONG_GAME = """
bullet dart:
    speed = 5
    damage = 0

enemy drone:
    health = 3
    speed = 2
    damage = 0
    on tick every 2s..4s: fire dart toward player

repeat:
    if count(drone) < {enemies}:
        spawn {enemies} - count(drone) drone at (8..17, 1..9):
            repeat:
                circle r=1
                move to (4..17, 1..9)
    wait 1s
"""


def write_project(folder: Path, actors: int) -> Path:
    families = [FAMILY.format(n=n, count=(actors + n) // _FAMILIES) for n in range(_FAMILIES)]
    imports = ""
    for first in range(0, _FAMILIES, _FAMILIES_PER_FILE):
        (folder / f"family{first}.foe").write_text("".join(families[first : first + _FAMILIES_PER_FILE]))
        imports += f'import "family{first}.foe"\n'
    starts = "".join(f"start run swarm{n}\n" for n in range(_FAMILIES))
    pilot = "player pilot:\n    health = 1000000\n    position = (1, 5)\n"
    (folder / "main.foe").write_text(f"{imports}const pace = 1\n{pilot}{starts}wait 60min\n")
    return folder / "main.foe"


class LiveGame:
    """The window's loop without the window, with a clock on each part of a reload."""

    def __init__(self, main: Path) -> None:
        self.session, self._watcher = Session(Setup()), Watcher(main)
        self.session.receive(self._watcher.first)
        self.session.settle()
        if self.session.game is None:
            raise click.ClickException(str(self.session.problem))
        self.sim = self.session.game.sim
        self._last_frame = perf_counter()
        self._moments: list[float] = []
        self._dice = random.Random(1)
        self._watcher.start(self._receive)

    def close(self) -> None:
        self._watcher.close()
        self.session.close()

    def _receive(self, save: Save) -> None:
        self._moments += [save.noticed_at, save.compiled_at]
        self.session.receive(save)
        self._moments.append(perf_counter())

    def frame(self) -> float:
        """Returns when it began."""
        sleep(max(0, self._last_frame + _FRAME_SECONDS - perf_counter()))
        now = perf_counter()
        self.session.advance(now - self._last_frame)
        self._last_frame = now
        self.sim.sprites()
        self.sim.players()
        self.sim.routines()
        return now

    def time_save(self, path: Path, text: str) -> dict[str, float]:
        plan, self._moments = self.sim.plan, []
        frame_ends = [perf_counter()]
        sleep(self._dice.uniform(0, _FRAME_SECONDS))  # a person saves at any point in a frame
        path.with_suffix(".tmp").write_text(text)
        path.with_suffix(".tmp").replace(path)
        saved = began = perf_counter()
        while self.sim.plan is plan:
            if self.session.problem or began > saved + _PATIENCE_SECONDS:
                raise click.ClickException(f"the save had no effect: {self.session.problem}")
            began = self.frame()
            frame_ends.append(perf_counter())
        while len(self._moments) < 3:  # the frame may overtake the watcher's note of the time
            sleep(0)
        moments = [saved, *self._moments, began, self.session.toast.shown_at, frame_ends[-1]]
        parts = ("notice", "compile", "prepare", "wait", "migrate", "frame")
        times = {part: end - start for part, (start, end) in zip(parts, pairwise(moments), strict=True)}
        return times | {"total": frame_ends[-1] - saved, "gap": max(b - a for a, b in pairwise(frame_ends))}


def time_reloads(actors: int, saves: int) -> Iterator[str]:
    with TemporaryDirectory() as name, closing(LiveGame(write_project(Path(name), actors))) as game:
        lines = sum(path.read_text().count("\n") for path in Path(name).glob("*.foe"))
        yield f"Live reload: {lines:,} lines, {len(game.sim.actors()):,} actors; median ms of {saves} saves"
        yield "No drawing or GL driver. `wait` is for the next frame; `gap` is the worst between two frames."
        with steady_frames():
            for number, (edit, (file, phrase)) in enumerate(_EDITS.items()):
                path, rounds = Path(name, file), []
                text = path.read_text()
                for save in range(saves):
                    for _ in range(20):
                        game.frame()
                    # Each is a text never seen before, so that no cache has it whole.
                    rounds.append(game.time_save(path, text.replace(phrase, f"{phrase}.{save}1", 1)))
                times = {part: median(each[part] for each in rounds) for part in rounds[0]}
                times |= {"gap": max(each["gap"] for each in rounds)}
                times |= {"worst": max(each["total"] for each in rounds)}
                if not number:
                    yield f"{'edit':16}" + "".join(f"{part:>9}" for part in times)
                yield f"{edit:16}" + "".join(f"{1000 * seconds:9.1f}" for seconds in times.values())


def time_seeks(enemies: int, minutes: float, seeks: int) -> Iterator[str]:
    sim = Simulation(compile_source(_LONG_GAME.format(enemies=enemies)))
    end = round(minutes * 60 * TICKS_PER_SECOND)
    sim.step(end)
    if sim.tick < end:
        raise click.ClickException(f"the game ended in {sim.outcome} at tick {sim.tick}")
    yield f"Seeks: {minutes:g} minutes of {enemies} enemies; history {sim.history.size / 1e6:.0f} MB"
    game = Session.of_recording(sim).game
    assert game is not None
    for title, seek in (("Simulation.seek", sim.seek), ("the timeline, with its effects and log", game.seek)):
        dice, times = random.Random(1), []
        for _ in range(seeks):
            tick, began = dice.randint(0, end), perf_counter()
            seek(tick)
            times.append(1000 * (perf_counter() - began))
        yield f"{title}: median {median(times):.1f} ms, worst {max(times):.1f} ms of {seeks}"


@click.command(help=__doc__)
@click.option("--actors", type=click.IntRange(min=_FAMILIES), default=5_000, show_default=True)
@click.option("--saves", type=click.IntRange(min=1), default=25, show_default=True, help="Of each edit.")
@click.option("--enemies", type=click.IntRange(min=1), default=300, show_default=True)
@click.option("--minutes", type=click.FloatRange(min=0), default=30, show_default=True)
@click.option("--seeks", type=click.IntRange(min=1), default=200, show_default=True)
def main(actors: int, saves: int, enemies: int, minutes: float, seeks: int) -> None:
    for line in time_reloads(actors, saves):
        click.echo(line)
    click.echo()
    for line in time_seeks(enemies, minutes, seeks):
        click.echo(line)


if __name__ == "__main__":
    main()
