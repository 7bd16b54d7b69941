"""`foe balance` and the function behind it."""

import csv
import io
import os
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from click.testing import CliRunner

from foescript.dsl import ParamError, compile_file, compile_source
from foescript.runtime import Simulation
from foescript.runtime.machine.enums import Layer, Role
from foescript.tools.balance import balance
from foescript.tools.balance.estimates import difference, ratio, wilson
from foescript.tools.balance.games import WHOLE_GAME
from foescript.tools.cli import main
from foescript.tools.examples import example_scripts

# The hero can neither move nor shoot, so all that happens is what a script says.
CAST = """
player hero:
    health = 10
    speed = 0
    position = (2, 5)
enemy bat:
    health = 6
    lifespan = 2s
"""
TOSS = CAST + (
    'param odds = 0.5\nparam title = "sky"\n'
    "encounter raid:\n    spawn 3 bat at (15, 5)\n    wait 1s\n    if chance(odds): lose\nrun raid\n"
)


def study(script, seeds=1, **options):
    with ThreadPoolExecutor(2) as threads:
        plan = compile_source(script) if isinstance(script, str) else script
        return balance(plan, seeds, executor=threads, **options)


def figures(script, **options):
    waves = study(CAST + script, **options).variants[0].waves
    return {name: {key: each and each.value for key, each in wave.items()} for name, wave in waves.items()}


def outcome_of(plan, seed):
    sim = Simulation(plan, seed)
    sim.step(600)
    return sim.outcome


def foe(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


@pytest.fixture
def toss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toss.foe").write_text(TOSS)
    return tmp_path / "toss.foe"


def test_intervals_match_the_published_ones():
    # Newcombe's worked examples, in Statistics in Medicine 17 (1998).
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert difference(wilson(48, 80), wilson(56, 70)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_mean_has_students_interval():
    reach = 4.303 / 3**0.5  # the sample's deviation is 1
    assert ratio([(1, 1), (2, 1), (3, 1)]) == pytest.approx((2, 2 - reach, 2 + reach))


def test_a_repeated_encounter_gives_figures_for_each_run():
    found = figures(
        "encounter raid:\n    spawn 3 bat at (15, 5)\n    tell hero: hurt 2\n"
        "repeat 2:\n    run raid\n    wait 3s"
    )
    raid, whole = found["raid"], found[WHOLE_GAME]
    assert (raid["seconds"], raid["health_per_second"], raid["peak_enemies"], raid["damage"]) == (2, 9, 3, 2)
    assert (whole["seconds"], whole["health_per_second"], whole["damage"]) == (10, 3.6, 4)


def test_a_wave_answers_for_what_it_leaves_behind_until_the_next():
    found = figures(
        "wave first: spawn 2 bat at (15, 5), then wait 1s, then tell hero: hurt 1\n"
        "wave second: spawn bat at (15, 5)\nrun first\nwait 5s\nrun second"
    )
    assert [(found[name]["seconds"], found[name]["damage"]) for name in ("first", "second")] == [
        (2, 2),
        (2, 0),
    ]


def test_an_inner_wave_counts_in_the_outer_too():
    found = figures(
        "encounter inner: spawn 2 bat at (15, 5)\nencounter late: spawn bat at (15, 5)\n"
        "wave outer:\n    run inner\n    run late\nrun outer"
    )
    rates = {name: found[name]["health_per_second"] for name in ("inner", "late", "outer")}
    assert rates == {"inner": 12 / 2, "late": 6 / 2, "outer": 18 / 4}


def test_overlapping_runs_of_a_wave_are_not_counted_twice():
    script = "encounter raid: spawn bat at (15, 5)\nstart run raid\nwait 1s\nrun raid"
    raid = study(CAST + script).variants[0].games[0].waves["raid"]
    assert (raid.runs, raid.seconds, raid.enemy_health, raid.peak_enemies) == (2, 3, 12, 2)


def test_rewards_are_pickups_and_rises_of_vars():
    loot = figures(
        'pickup coin:\n    on hit: gold += 5\nvar gold = 100\nvar mood = "calm"\n'
        "wave loot:\n    wait 1s\n    spawn 2 coin at (2, 5)\n    spawn coin at (15, 5)\n"
        '    wait 1s\n    gold -= 50\n    mood = "glad"\n    wait 1s\n    gold += 1\nrun loot'
    )["loot"]
    assert (loot["dropped"], loot["collected"], loot["+gold"], "+mood" in loot) == (3, 2, 11, False)


def test_leaks_and_a_killing_blow_are_counted_where_they_happen():
    found = figures(
        "encounter rush: spawn 2 bat at (15, 5), then leak\n"
        "wave doom:\n    wait 1s\n    tell hero: hurt 1000\nrun rush\nrun doom"
    )
    counts = [[found[name][key] for key in ("leaks", "damage", "defeats")] for name in ("rush", "doom")]
    assert counts == [[2, 0, 0], [0, 10, 1]]


@pytest.mark.heavy
@pytest.mark.parametrize("name", example_scripts())
def test_the_counts_in_every_example_agree_with_the_world(name):
    plan = compile_file(example_scripts()[name])
    report = study(plan, seconds=45)
    game, sim, enemies, bullets = report.variants[0].games[0], Simulation(plan), [], []
    for _ in game.enemies:
        sprites = sim.sprites()
        enemies.append(np.sum(sprites["role"] == Role.ENEMY))
        bullets.append(np.sum((sprites["role"] == Role.BULLET) & (sprites["side"] == Layer.ENEMIES)))
        sim.step(60)
    assert max(enemies) > 0
    assert (list(game.enemies), list(game.bullets)) == (enemies, bullets)
    assert "<polyline" in report.html()


@pytest.mark.parametrize(
    ("arena", "outcome"), [("", "unfinished"), ("arena:\n    time_limit = 4s\n", "defeat")]
)
def test_the_seeds_where_a_wave_never_ended_are_named(arena, outcome):
    script = (
        CAST
        + arena
        + "encounter raid: spawn bat at (15, 5) lifespan=inf if chance(50%) else 1s\nwait 1s\nrun raid"
    )
    stuck = [seed for seed in range(1, 9) if outcome_of(compile_source(script), seed) != "victory"]
    report = study(script, 8, seconds=5)
    assert 1 < len(stuck) < 8
    assert report.variants[0].never_ended == {"raid": stuck}
    assert report.variants[0].count(outcome) == len(stuck)
    assert f"raid never ended\nIn seeds {', '.join(map(str, stuck))}." in report.text()
    assert "it began at 0:01" in report.text()


def test_a_wave_that_the_player_dies_in_is_no_stall():
    variant = study(TOSS, params={"odds": 1}).variants[0]
    assert (variant.count("defeat"), variant.never_ended, variant.survival()) == (1, {}, 1)


def test_a_game_that_hangs_outside_any_wave_is_named():
    assert "The game never ended\nIn seeds 1, 2." in study(CAST + "wait 1min", 2, seconds=1).text()


@pytest.mark.parametrize("delay", ["0s", "1s"])
def test_a_report_with_nothing_but_errors_still_has_every_form(delay):
    report = study(CAST + f"var none = 0\nwait {delay}\nlog 1 / none", 2)
    assert report.variants[0].win_rate is None
    assert all("division-by-zero" in text for text in (report.text(), report.markdown(), report.html()))
    assert [row["outcome"] for row in csv.DictReader(io.StringIO(report.csv()))] == ["error", "error"]


def test_a_comparison_lists_only_what_moved():
    old = compile_source(TOSS, params={"odds": 0})
    new = compile_source(TOSS.replace("health = 6", "health = 9"), params={"odds": 0})
    rows = [line for line in study(new, 4, against=old).markdown().splitlines() if line.endswith("% |")]
    assert rows == [f"| {name} | enemy health/s | 9.0 | 13.5 | +50% |" for name in ("raid", WHOLE_GAME)]
    assert "Nothing: every seed gave the same figures." in study(old, 4, against=old).text()


def test_a_comparison_gives_a_verdict_and_the_seeds_that_flipped():
    old, new = (compile_source(TOSS, params={"odds": odds}) for odds in (0, 1))
    text = study(new, 5, against=old).text()
    assert "Harder: the win rate goes from 100% to 0%, -100 points" in text
    assert "No longer won: seeds 1, 2, 3, 4, 5." in text
    assert "No clear change in wins" in study(new, 1, against=old).text()


def test_a_users_text_stays_text():
    plan = compile_source(TOSS, "<img src=x>|\x1b[2J[bold].foe")
    report = study(plan, vary={"title": ["<script>"], "odds": ["-1", "-1+1"]})
    assert "<img" not in report.html() and "<script" not in report.html()
    assert "\\<img src=x\\>\\|" in report.markdown()
    assert "\x1b" not in report.text() and "[bold]" in report.text()
    assert {row["param.odds"] for row in csv.DictReader(io.StringIO(report.csv()))} == {"-1", "'-1+1"}


@pytest.mark.parametrize(
    ("options", "error"),
    [({"seeds": 0}, ValueError), ({"workers": 2}, ValueError), ({"vary": {"odds": []}}, ParamError)],
)
def test_a_wrong_call_from_python_is_refused(options, error):
    with pytest.raises(error):
        study(TOSS, **options)


@pytest.mark.heavy
def test_results_do_not_depend_on_who_plays(tmp_path):
    from distributed import Client

    (tmp_path / "main.foe").write_text('import "cast.foe"\n' + TOSS.removeprefix(CAST))
    (tmp_path / "cast.foe").write_text(CAST)
    plan = compile_file(tmp_path / "main.foe")
    for file in tmp_path.iterdir():
        file.unlink()  # a worker needs none
    heard = []
    alone = balance(plan, 12, workers=1, progress=lambda *counts: heard.append(counts))
    assert [game.outcome for game in alone.variants[0].games] == [outcome_of(plan, n) for n in range(1, 13)]
    assert (heard[0], heard[-1]) == ((0, 12), (12, 12))
    assert balance(plan, 12, workers=3) == alone
    with Client(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        assert balance(plan, 12, executor=cluster.get_executor()) == alone


def test_the_command_varies_params_and_writes_each_form(toss):
    (toss.parent / "out.csv").write_text(study(TOSS).csv())  # an earlier report may be replaced
    outputs = ("--csv", "out.csv", "--html", "out.html", "--markdown", "out.md")
    result = foe("balance", toss, "--seeds", 3, "--vary", "odds=0,max(0, 1)", "--workers", 1, *outputs)
    assert (result.exit_code, "Playing" in result.output) == (0, False)
    rows = csv.DictReader(io.StringIO((toss.parent / "out.csv").read_text()))
    assert [(row["param.odds"], row["seed"], row["outcome"]) for row in rows if row["wave"] == "raid"] == [
        (odds, seed, outcome)
        for odds, outcome in (("0", "victory"), ("max(0, 1)", "defeat"))
        for seed in "123"
    ]
    assert "| odds=0 | 100% | 44%-100% | 3 | 0 | 0:02 |" in (toss.parent / "out.md").read_text()
    page = (toss.parent / "out.html").read_text()
    assert "<svg" in page and "http" not in page
    # All three are known as reports, so the call gets as far as its missing script.
    assert "cannot read missing.foe" in foe("balance", "missing.foe", *outputs).output


def test_the_command_takes_an_examples_name():
    assert "main.foe" in foe("balance", "choppers", "--seeds", "1", "--for", "1s").output


def test_a_run_time_error_is_named_with_a_command_that_shows_it(toss):
    toss.write_text(TOSS.replace("lose", "log 1 / (odds - odds)"))
    result = foe("balance", "toss.foe", "--seeds", 8, "--set", "title=a b", "--workers", 1)
    assert result.exit_code == 1
    assert "Run-time error\nIn seeds " in result.output and " 100% " in result.output
    again = foe(*shlex.split(result.output.splitlines()[-1])[1:])
    assert (again.exit_code, "division-by-zero" in again.output) == (1, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--vary odds", "write NAME=VALUE,VALUE"),
        ("--vary odds=1,,2", "write NAME=VALUE,VALUE"),
        ("--vary ods=1,2", "no param called `ods`"),
        ("--vary odds=1,2 --set odds=3", "both set and varied"),
        ("--entry rade", "try `raid`"),
        ("--for 0s", "more than 0 seconds"),
        ("--against gone.foe", "cannot read gone.foe"),
        ("--against old.foe --set odds=1", "in the old script, the script has no param called `odds`"),
        ("--csv toss.foe", "would overwrite toss.foe"),
        ("--csv same --html same", "need a file each"),
        ("--html nowhere/page.html", "there is no folder nowhere"),
    ],
)
def test_a_wrong_call_is_explained(toss, options, message):
    (toss.parent / "old.foe").write_text("wait 1s")
    result = foe("balance", "toss.foe", *options.split())
    assert (result.exit_code, message in result.output, toss.read_text()) == (2, True, TOSS)


@pytest.mark.skipif(os.name == "nt", reason="needs a terminal and process groups")
def test_ctrl_c_ends_the_command_and_its_workers_mid_game(toss):
    toss.write_text(CAST + "every 1f: wait 1f")
    command = [sys.executable, "-c", "from foescript.tools.cli import main; main()", "balance", toss]
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*command, "--for", "10000000s", "--workers", "2"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(terminal)
    try:
        shown = b""
        while shown.count(b"0/200") < 3:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=20)  # the workers share this pipe, so it closes only once they are gone
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    finally:
        os.close(screen)
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, b"Aborted" in shown, b"Traceback" in shown) == (1, True, False)
