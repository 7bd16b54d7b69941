"""Plays every seed of every variant of a script, on an executor."""

import math
import os
import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from ...dsl import ParamError, Plan, compile_file, compile_project
from ..run_command import ticks_in
from .games import Game
from .pool import core_count, local_pool
from .report import Report, Variant

if TYPE_CHECKING:
    from .worker import Setup

Script = Plan | str | os.PathLike[str]
Value = float | bool | str
Progress = Callable[[int, int], object]

_MOST_IN_FLIGHT = 1024  # games: enough to feed a cluster, and few enough to abandon quickly
_PATIENCE = 0.1  # seconds; on Windows, Ctrl-C cannot break into a wait


def balance(
    script: Script,
    seeds: int | Iterable[int] = 200,
    *,
    params: Mapping[str, Value] | None = None,
    vary: Mapping[str, Sequence[Value]] | None = None,
    against: Script | None = None,
    entry: str | None = None,
    seconds: float = 3600.0,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Lets the bot play seeds 1 to `seeds`, or the seeds given, for at most `seconds` each.

    Each combination of the values in `vary` is played, in `script` and in the older version `against`.
    The games run on `executor`, which is left open, or else in `workers` processes, by default one to a core.
    `progress` hears how many games are done, and of how many.

    Raises ScriptError, ParamError, EntryError or OSError before any game. A run-time error is in the Report.
    """
    chosen = tuple(range(1, seeds + 1) if isinstance(seeds, int) else dict.fromkeys(map(int, seeds)))
    if not chosen:
        raise ValueError("there must be at least one seed")
    if math.isnan(seconds) or seconds <= 0:
        raise ValueError("a game must be given more than 0 seconds")
    if workers is not None and (executor is not None or workers < 1):
        raise ValueError("give either an executor or a number of workers, at least 1")
    params = params or {}
    scripts = [(False, script)] if against is None else [(True, against), (False, script)]
    variants, setups = [], []
    for varied, (is_old, each) in product(_combinations(vary or {}, params), scripts):
        try:
            plan, setup = _prepare(each, {**params, **varied}, entry, seconds)
        except ValueError as error:
            if against is None:
                raise
            raise type(error)(f"in the {'old' if is_old else 'new'} script, {error}") from None
        settings = dict(plan.project.params) if plan.project else {}
        shown = {name: settings[name] for name in varied}
        variants.append(Variant(plan.sources[0].name, settings, shown, is_old))
        setups.append(setup)

    jobs = list(product(setups, chosen))
    pool = local_pool(min(workers or core_count(), len(jobs))) if executor is None else nullcontext(executor)
    with pool as running:
        games = iter(_play_all(running, jobs, progress or (lambda *_: None), is_lent=executor is not None))
    played = tuple(replace(variant, games=tuple(islice(games, len(chosen)))) for variant in variants)
    return Report(played, chosen, seconds, entry)


def _combinations(vary: Mapping[str, Sequence[Value]], fixed: Mapping[str, Value]) -> list[dict[str, Value]]:
    for name, values in vary.items():
        if name in fixed:
            raise ParamError(f"`{name}` is both set and varied; leave out one of the two")
        if isinstance(values, str) or not len(values):
            raise ParamError(f"`{name}` needs a list of values to vary over")
    return [dict(zip(vary, values, strict=True)) for values in product(*map(dict.fromkeys, vary.values()))]


def _prepare(
    script: Script, params: Mapping[str, Any], entry: str | None, seconds: float
) -> tuple[Plan, "Setup"]:
    if not isinstance(script, Plan):
        plan = compile_file(script, params)
    elif script.project is None:
        raise ValueError("this Plan was not compiled from text, so it cannot be sent to a worker")
    else:
        project = script.project._replace(params={**script.project.params, **params})
        plan = replace(compile_project(project), sources=script.sources)

    from ...runtime.entry import choose_entry
    from .worker import Setup

    choose_entry(plan, entry)
    return plan, Setup(pickle.dumps(plan.project), entry, ticks_in(seconds))


def _play_all(
    executor: Executor, jobs: Sequence[tuple["Setup", int]], progress: Progress, is_lent: bool
) -> list[Game]:
    """In the order of the jobs, whichever ends first."""
    from .worker import load_machine, play

    # One worker fills the cache before the rest start, or they would all compile the machine at once.
    loading = executor.submit(load_machine)
    waiting, games = enumerate(jobs), {}
    pending: dict[Future[Game], int] = {}
    try:
        while not wait([loading], _PATIENCE).done:
            pass
        loading.result()
        while len(games) < len(jobs):
            progress(len(games), len(jobs))
            for index, job in islice(waiting, _MOST_IN_FLIGHT - len(pending)):
                pending[executor.submit(play, *job)] = index
            for future in wait(pending, _PATIENCE, FIRST_COMPLETED).done:
                games[pending.pop(future)] = future.result()
    finally:
        if is_lent:  # our own pool is ended whole
            for future in (loading, *pending):
                future.cancel()
    progress(len(games), len(jobs))
    return [games[index] for index in range(len(jobs))]
