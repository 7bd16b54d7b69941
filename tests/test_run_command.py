"""`foe run`, as a person calls it."""

import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from foescript.tools.cli import main

SCRIPT = """
param pack = 2
enemy bat:
    health = 3
encounter raid:
    log "{pack} bats"
    spawn pack bat at (10, 8), then move by (1, 0) over 1s, then hurt 3
wave other: log "other"
run raid
"""
CHATTY = "every 1f: log time"


@pytest.fixture
def script(tmp_path):
    return tmp_path / "game.foe"


@pytest.fixture
def foe_run(script):
    def call(*arguments, text=SCRIPT):
        script.write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, ["run", str(script), *arguments], catch_exceptions=False)

    return call


@pytest.fixture
def chatty_process(script):
    """A run that would trace for years, once it has written its first row."""
    script.write_text(CHATTY)
    start = "from foescript.tools.cli import main; main()"
    arguments = ["run", str(script), "--player", "none", "--for", "9999999min", "--trace", "-"]
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", start, *arguments], stdout=pipe, stderr=pipe) as process:
        try:
            assert json.loads(process.stdout.readline())["event"] == "log"
            yield process
        finally:
            process.kill()


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_timeline_shows_routines_logs_and_the_outcome(foe_run):
    result = foe_run("--player", "none")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        " 0:00.00  encounter raid",
        " 0:00.00    2 bats",
        " 0:01.00    end of raid: 2 enemies killed, 0 hits taken",
        " 0:01.00  victory: 2 enemies killed, 0 hits taken",
    ]


def test_for_stops_a_game_that_is_still_going(foe_run):
    last = foe_run("--player", "idle", "--for", "0.5s").stdout.splitlines()[-1]
    assert last == " 0:00.50  still going: 0 enemies killed, 0 hits taken, 2 enemies left"


def test_a_long_timeline_is_cut(foe_run):
    lines = foe_run(text="repeat 500: log 1").stdout.splitlines()
    assert len(lines) == 202 and "300 more lines" in lines[-2]


def test_the_trace_is_json_lines_in_the_order_things_happened(foe_run):
    trace = rows(foe_run("--player", "none", "--set", "pack=1", "--trace", "-").stdout)
    assert [(row["tick"], row["t"], row["event"]) for row in trace] == [
        *((0, 0, event) for event in ("begin", "log", "spawn")),
        *((60, 1, event) for event in ("damage", "death", "end", "victory")),
    ]
    assert trace[1]["text"] == "1 bats"
    assert trace[2].items() >= {"id": 1, "kind": "bat", "x": 10, "y": 8, "health": 3, "parent": None}.items()
    assert trace[3].items() >= {"amount": 3, "health": 0}.items()


def test_a_trace_file_gets_what_stdout_would(foe_run, tmp_path):
    path = tmp_path / "trace.jsonl"
    assert foe_run("--trace", str(path)).stdout == ""
    assert path.read_text() == foe_run("--trace", "-").stdout


def test_sample_adds_every_actor_from_tick_zero_through_the_last_tick(foe_run):
    trace = rows(foe_run("--player", "none", "--for", "0.5s", "--sample", "15f", "--trace", "-").stdout)
    assert [(row["tick"], row["id"], row["x"]) for row in trace if row["event"] == "sample"] == [
        (tick, id, 10 + tick / 60) for tick in (0, 15, 30) for id in (1, 2)
    ]


def test_the_outcome_is_the_last_row_even_after_a_sample(foe_run):
    trace = rows(foe_run("--player", "idle", "--sample", "1s", "--trace", "-").stdout)
    assert [row["event"] for row in trace[-2:]] == ["sample", "victory"]


def test_entry_and_seed_choose_the_game(foe_run):
    assert "wave other" in foe_run("--entry", "other").stdout
    outputs = [foe_run("--seed", seed, text="log 0..1").stdout for seed in ("4", "4", "-5")]
    assert outputs[0] == outputs[1] != outputs[2]


def test_a_defeat_exits_with_zero(foe_run):
    result = foe_run(text="tell player: die\nwait 1s")
    assert (result.exit_code, "defeat" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("spawn dragon at (1, 1)", "unknown-kind"),
        ("enemy bat", "no-entry"),
        ("log 1 / round", "division-by-zero"),
    ],
)
def test_an_error_in_the_script_exits_with_one(foe_run, text, code):
    result = foe_run(text=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"error[{code}]" in result.stderr and "game.foe:1:" in result.stderr


def test_the_trace_keeps_what_happened_before_an_error(foe_run):
    result = foe_run("--player", "none", "--trace", "-", text="log 1\nwait 1f\nlog 2\nlog 1 / round")
    assert (result.exit_code, [row["text"] for row in rows(result.stdout)]) == (1, ["1", "2"])


@pytest.mark.parametrize(
    "arguments",
    [
        "--entry nowhere",
        "--set pack",
        "--set horde=2",
        "--set pack=90deg",
        "--for soon",
        "--for -1s",
        "--player robot",
        "--sample 1s",
        "--sample 0s --trace -",
    ],
)
def test_a_wrong_call_exits_with_two(foe_run, arguments):
    result = foe_run(*arguments.split())
    assert (result.exit_code, result.stdout, "Error: " in result.stderr) == (2, "", True)


def test_a_missing_script_is_a_wrong_call(script):
    result = CliRunner().invoke(main, ["run", str(script)])
    assert (result.exit_code, "cannot read" in result.stderr) == (2, True)


def test_the_trace_never_overwrites_the_script(foe_run, script):
    assert foe_run("--trace", str(script)).exit_code == 2
    assert script.read_text() == SCRIPT


def test_a_trace_that_cannot_be_written_says_so(foe_run, tmp_path):
    result = foe_run("--trace", str(tmp_path / "no folder" / "trace.jsonl"))
    assert result.exit_code != 0 and "trace.jsonl" in result.stderr


@pytest.mark.parametrize("arguments", [(), ("--trace", "-")], ids=["timeline", "trace"])
def test_control_characters_in_a_log_never_reach_the_terminal(foe_run, arguments):
    result = foe_run(*arguments, text='log "before\x1b[2J\x07\u202eafter"')
    assert "after" in result.output
    assert not set(result.output) & set("\x1b\x07\u202e")


def test_a_closed_pipe_ends_the_run_quietly(chatty_process):
    chatty_process.stdout.close()
    chatty_process.wait(timeout=20)
    assert b"Error" not in chatty_process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_the_run_promptly(chatty_process):
    chatty_process.send_signal(signal.SIGINT)
    _, errors = chatty_process.communicate(timeout=20)
    assert chatty_process.returncode != 0 and b"Aborted" in errors and b"Traceback" not in errors
