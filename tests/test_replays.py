"""Recording games, reading the files, and playing them again."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from foescript.dsl import compile_file, compile_source
from foescript.runtime import Simulation
from foescript.runtime.inputs import Autopilot, Steer
from foescript.runtime.replays import Recorder, ReplayError, play_back, read_replay
from foescript.runtime.replays import format as replay_format
from foescript.runtime.replays.format import pack_checksums, unpack_checksums
from foescript.tools.cli import main

# Recorded in the format's first version. It must open for ever, so never record it again.
FIRST_VERSION = Path(__file__).parent / "fixtures" / "version1.replay"

SCRIPT = """param pace = 1
var gold = 0
enemy bat:
    health = 1000
    speed = pace
wave flock:
    every 1s: spawn bat at (15, 2..8) heading=90deg
run flock
"""


def plan_at(speed):
    return compile_source(SCRIPT.replace("speed = pace", f"speed = {speed}"))


def new_game(plan=None, seed=1):
    return Simulation(plan or compile_source(SCRIPT), seed, "human", checksums=True, keep_going=True)


def play(recorder, sim, frames):
    for _ in range(frames):
        sim.step()
        recorder.follow(sim)


def foe(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def rewrite(path, kind, /, **values):
    """Changes the first line of this type, and returns its number."""
    rows = records(path)
    place = next(place for place, row in enumerate(rows) if row.get("type") == kind)
    rows[place] |= values
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return place + 1


def assert_plays_as(game, sim):
    again, difference = play_back(game)
    assert difference is None
    assert (again.tick, again.digest()) == (sim.tick, sim.digest())
    assert (again.history.changes, again.history.checksums) == (sim.history.changes, sim.history.checksums)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


@pytest.fixture
def script(tmp_path):
    (tmp_path / "main.foe").write_text(SCRIPT)
    return tmp_path / "main.foe"


@pytest.fixture
def recorded(path):
    recorder, sim = Recorder(path), new_game()
    play(recorder, sim, 20)
    sim.steer(1, 0)
    play(recorder, sim, 20)
    sim.reload(plan_at(2))
    play(recorder, sim, 20)
    recorder.close()
    return path


@pytest.mark.parametrize("seed", range(12))
def test_any_session_plays_back_the_same(path, seed):
    dice, recorder, games = random.Random(seed), Recorder(path), [new_game(seed=seed)]
    for _ in range(60):
        sim = games[-1]
        recorder.follow(sim)
        for _ in range(dice.randint(1, 3)):
            match dice.choices(["step", "steer", "bot", "seek", "branch", "reload"], [8, 4, 1, 2, 1, 0.5])[0]:
                case "step":
                    sim.step(dice.randrange(12))
                case "steer":
                    sim.steer(dice.uniform(-1, 1), dice.choice([-1, 0, 1]), dice.choice([[], ["fire"]]))
                case "bot":
                    sim.autopilot(dice.random() < 0.5)
                case "seek":
                    sim.seek(max(0, sim.tick - dice.randrange(40)))
                case "branch":
                    sim.branch()
                case "reload":
                    sim.reload(plan_at(dice.randrange(3)))
        if dice.random() < 0.03:
            games.append(sim.fresh(plan_at(4)))
            games[-1].seek(sim.tick // 2)
    recorder.follow(games[-1])
    recorder.close()
    assert recorder.problem is None
    for game, sim in zip(read_replay(path).games, games, strict=True):
        sim.seek(sim.history.end)
        sim.branch()
        assert_plays_as(game, sim)


def test_each_text_is_stored_once_and_no_path(path, script):
    recorder = Recorder(path)
    for seed in (1, 2):
        sim = new_game(compile_file(script, {"pace": 3}), seed)
        play(recorder, sim, 2)
        sim.reload(compile_file(script))
        play(recorder, sim, 2)
    recorder.close()
    script.unlink()
    assert sum(row.get("type") == "text" for row in records(path)) == 3  # the script and two of the library
    assert all(source.name not in path.read_text() for source in sim.plan.sources)
    assert_plays_as(read_replay(path).games[1], sim)


def test_a_recorder_that_joins_late_records_from_the_start(path):
    recorder, sim = Recorder(path), Simulation(plan_at(1))
    sim.step(50)
    play(recorder, sim, 10)
    recorder.close()
    again, difference = play_back(read_replay(path).games[0])
    assert (difference, again.digest()) == (None, sim.digest())


def test_a_crash_loses_at_most_half_a_second_and_no_reload(path):
    recorder, sim = Recorder(path), new_game()
    play(recorder, sim, 100)
    assert read_replay(path).games[0].end >= 70
    sim.reload(plan_at(2))
    recorder.follow(sim)
    assert_plays_as(read_replay(path).games[0], sim)
    recorder.close()


def test_only_a_replay_is_overwritten(recorded, script):
    before = recorded.read_bytes()
    Recorder(recorded).close()
    assert recorded.read_bytes() == before
    assert foe("run", script, "--for", "5f", "--record", recorded).exit_code == 0
    assert [game.end for game in read_replay(recorded).games] == [5]
    result = foe("run", script, "--record", script)
    assert (result.exit_code, script.read_text()) == (2, SCRIPT)
    assert "is not a replay" in result.stderr


def test_a_missing_folder_is_a_problem_and_no_exception(tmp_path):
    recorder = Recorder(tmp_path / "gone" / "game.replay")
    play(recorder, new_game(), 2)
    recorder.close()
    assert "No such file" in recorder.problem


@pytest.mark.skipif(sys.platform == "win32", reason="no limit on a file's size")
def test_a_full_disk_is_told_and_leaves_a_usable_file(path, script):
    code = (
        "import resource; from foescript.tools.cli import main; from foescript.runtime import Simulation;"
        "from foescript.dsl import compile_source; Simulation(compile_source('wait 1s'));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0})); main()"
    )
    size = sum(len(json.dumps(source.text)) for source in compile_file(script).sources) + 1_500
    command = [sys.executable, "-c", code.format(size), "run", script, "--for", "8s"]
    result = subprocess.run([*command, "--record", path], capture_output=True, text=True, check=False)
    last_words = result.stderr.splitlines()[-1]
    assert (result.returncode, last_words) == (1, f"Error: cannot record to {path}: File too large")
    assert "Traceback" not in result.stderr
    assert "0:08.00  still going" in result.stdout
    assert foe("replay", path, "--verify").exit_code == 0


def test_verify_names_the_very_tick(recorded):
    assert foe("replay", recorded, "--verify").stdout == "game 1: the same through tick 60 (0:01.00)\n"
    rewrite(recorded, "steer", dx=0.5)
    result = foe("replay", recorded, "--verify")
    assert (result.exit_code, result.stdout) == (
        1,
        "game 1: differs from its recording at tick 21 (0:00.35)\n",
    )


def test_one_wrong_checksum_is_found(recorded):
    first = next(row for row in records(recorded) if row.get("type") == "ticks")
    checksums = list(unpack_checksums(first["checksums"]))
    checksums[1] += 1
    rewrite(recorded, "ticks", checksums=pack_checksums(checksums))
    assert play_back(read_replay(recorded).games[0]).difference == (1, 1)


def test_a_digest_finds_what_no_checksum_shows(recorded):
    rewrite(recorded, "digest", digest="0")
    result = foe("replay", recorded, "--verify")
    assert result.exit_code == 1
    assert "at tick 60 (0:01.00), perhaps unseen since tick 0" in result.stdout


def test_a_game_that_ends_too_soon_differs(path, script):
    script.write_text("wait 20f")
    foe("run", script, "--record", path)
    rewrite(path, "text", text="wait 5f")
    assert play_back(read_replay(path).games[0]).difference == (5, 5)


def test_with_no_display_it_prints_the_timeline_of_the_run(path, script, monkeypatch):
    monkeypatch.setattr("foescript.tools.replay_command.watch", lambda sim: False)
    options = ["--for", "3s", "--seed", 7, "--set", "pace=2", "--entry", "flock"]
    timeline = foe("run", script, *options).stdout
    assert foe("run", script, *options, "--record", path).stdout == timeline
    assert foe("replay", path).stdout == timeline


def test_the_window_gets_the_whole_game_at_its_start(recorded, monkeypatch):
    shown = []
    monkeypatch.setattr("foescript.tools.replay_command.watch", lambda sim: not shown.append(sim))
    assert foe("replay", recorded).stdout == ""
    (sim,) = shown
    assert (sim.tick, sim.history.end) == (0, 60)
    assert [mark.form for mark in sim.history.marks] == ["wave", "reload"]
    assert foe("replay", recorded, "--game", 2).exit_code == 2


def test_a_run_time_error_is_in_the_recording(path, script):
    script.write_text("var zero = 0\nwait 10f\nlog [1][zero + 3]\n")
    assert foe("run", script, "--record", path).exit_code == 1
    sim, difference = play_back(read_replay(path).games[0])
    assert (difference, sim.tick, [str(fault.span)[:10] for fault in sim.faults]) == (
        None,
        10,
        ["main.foe:3"],
    )


def test_another_engine_is_said_and_tried(recorded):
    rewrite(recorded, None, engine="0.0.1\x1b[2J")
    result = foe("replay", recorded, "--verify")
    assert result.exit_code == 0
    assert "Foescript 0.0.1\\x1b[2J recorded this" in result.stderr


@pytest.mark.parametrize(
    ("kind", "values", "message"),
    [
        (None, {"version": 2}, "upgrade Foescript"),
        (None, {"format": "other"}, "not a Foescript replay"),
        ("text", {"text": "\ud800"}, "not Unicode"),
        ("text", {"text": "#" * 2_000_001}, "at most 2,000,000 bytes"),
        ("game", {"seed": True}, "`seed` must be a whole number"),
        ("game", {"player": "cat"}, "`player` must be one of"),
        ("game", {"entry": "gone"}, "no stage, encounter, wave or event called `gone`"),
        ("game", {"params": {"gone": "1"}}, "no param called `gone`"),
        ("game", {"files": []}, "`files` is empty"),
        ("steer", {"dx": 2}, "from -1 to 1"),
        ("steer", {"dx": float("nan")}, "`dx` must be a number"),
        ("steer", {"dx": 10**400}, "`dx` must be a number"),
        ("steer", {"seat": 9}, "`seat` runs from"),
        ("steer", {"tick": -1}, "goes back"),
        ("steer", {"type": "teleport"}, "knows no `teleport` line"),
        ("steer", {"type": "rewind", "changes": 0, "tick": 10**12}, "does not follow"),
        ("reload", {"params": {"pace": "("}}, "`pace` cannot be"),
        ("ticks", {"checksums": "AAAA"}, "four bytes a tick"),
        ("ticks", {"first": 10**12}, "does not follow"),
        ("digest", {"tick": 10**12}, "does not follow"),
    ],
)
def test_a_wrong_line_is_named(recorded, kind, values, message):
    line = rewrite(recorded, kind, **values)
    result = foe("replay", recorded, "--verify")
    assert result.exit_code == 1
    assert f"line {line}: " in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize("prelude", ["", "const ship = 1", "enemy ship"])
def test_a_stored_library_with_no_ship_is_refused(recorded, prelude):
    rows = records(recorded)
    next(row for row in rows if "player ship" in row.get("text", ""))["text"] = prelude
    recorded.write_text("".join(json.dumps(row) + "\n" for row in rows))
    result = foe("replay", recorded, "--verify")
    assert (result.exit_code, "the library was not stored" in result.stderr) == (1, True)


def test_a_stored_script_cannot_import_from_the_disk(recorded, tmp_path):
    (tmp_path / "secret.foe").write_text("enemy secret\n")
    rewrite(recorded, "text", text=f'import "{(tmp_path / "secret.foe").as_posix()}"\n{SCRIPT}')
    result = foe("replay", recorded, "--verify")
    assert result.exit_code == 1
    assert "was not stored" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [(b"[" * 100_000, "damaged"), (b"\xff", "damaged"), (b" " * 16_000_000, "16,000,000")],
)
def test_a_line_of_rubbish_is_named(path, line, message):
    path.write_bytes(FIRST_VERSION.read_bytes().splitlines(keepends=True)[0] + line + b"\n")
    with pytest.raises(ReplayError, match=f"line 2: .*{message}"):
        read_replay(path)


def test_an_oversized_file_is_refused_unread(path):
    with path.open("wb") as file:
        file.truncate(replay_format.MAX_BYTES + 1)
    assert "at most 100,000,000 bytes" in foe("replay", path).stderr


def test_the_largest_file_and_the_longest_line_are_read(recorded):
    start, longest = recorded.read_bytes(), replay_format.MAX_LINE_BYTES

    def line(size):
        return b'{"type":"text","text":""}'.ljust(size - 1) + b"\n"

    whole, rest = divmod(replay_format.MAX_BYTES - len(start), longest)
    recorded.write_bytes(start + line(longest) * whole + line(rest))
    assert recorded.stat().st_size == replay_format.MAX_BYTES
    assert read_replay(recorded).games
    recorded.write_bytes(start + line(longest + 1))
    with pytest.raises(ReplayError, match="a line has at most 16,000,000 bytes"):
        read_replay(recorded)


def test_a_replay_that_git_gave_windows_line_ends_plays_the_same(recorded):
    recorded.write_bytes(recorded.read_bytes().replace(b"\n", b"\r\n"))
    assert foe("replay", recorded, "--verify").exit_code == 0


@pytest.mark.parametrize(
    ("size", "most"),
    [(0, replay_format.MAX_SCRIPTS), (2_000_000, replay_format.MAX_SCRIPT_CHARACTERS // 2_000_000)],
)
def test_the_compiling_that_a_replay_asks_for_is_bounded(recorded, size, most):
    files = [{"name": "main.foe", "text": 0, "library": False, "imports": {}}]
    game = {"type": "game", "seed": 1, "player": "bot", "params": {}, "files": files}
    ticks = {"type": "ticks", "first": 0, "checksums": "AAAAAA=="}
    rows = [records(recorded)[0], {"type": "text", "text": "#" * size}, *[game, ticks] * most]
    text = "".join(json.dumps(row) + "\n" for row in rows)
    recorded.write_text(text)
    assert len(read_replay(recorded).games) == most
    recorded.write_text(text + json.dumps(game))
    with pytest.raises(ReplayError, match="at most"):
        read_replay(recorded)


def test_the_recorder_stops_at_the_size_that_can_be_read(path, monkeypatch):
    recorder, sim = Recorder(path), new_game()
    recorder.follow(sim)
    most = path.stat().st_size + 300
    monkeypatch.setattr("foescript.runtime.replays.writer.MAX_BYTES", most)
    play(recorder, sim, 100)
    assert "at most" in recorder.problem
    assert path.stat().st_size <= most
    assert read_replay(path).games[0].end == 30


def test_the_first_version_still_opens():
    first, second = read_replay(FIRST_VERSION).games
    steer, autopilot, reload = first.changes
    assert (steer, autopilot) == (Steer(10, 1.0, -0.5, ("fire",)), Autopilot(20, True))
    assert (first.seed, first.player, first.entry, first.end, reload.tick) == (7, "human", "flock", 50, 30)
    assert first.script.project.params == {"pace": "2.0"}
    assert first.script.project.files[0].imports == {"bats.foe": 2}
    assert (second.seed, second.end, len(second.digests)) == (8, 5, 1)


def test_a_file_cut_at_any_byte_opens_once_it_has_a_tick(path):
    data = FIRST_VERSION.read_bytes()
    usable_from = data.index(b"\n", data.index(b'"type":"ticks"'))
    for size in range(len(data) + 1):
        path.write_bytes(data[:size])
        if size < usable_from:
            with pytest.raises(ReplayError):
                read_replay(path)
        else:
            assert read_replay(path).is_torn == (b"\n" not in data[size - 1 : size + 1])


def test_a_file_cut_at_any_line_plays_the_same(recorded):
    lines = recorded.read_bytes().splitlines(keepends=True)
    for kept in range(6, len(lines) + 1):
        recorded.write_bytes(b"".join(lines[:kept]))
        assert play_back(read_replay(recorded).games[0]).difference is None


def test_random_damage_never_gives_a_traceback(path, recorded):
    dice, data, endings = random.Random(1), recorded.read_bytes(), set()
    first_game = data.index(b'{"type":"game"')
    for _ in range(200):
        damaged = bytearray(data)
        for _ in range(dice.randint(1, 2)):
            place = dice.randrange(dice.choice([0, first_game]), len(damaged))
            damaged[place : place + dice.randrange(3)] = dice.choice(
                [b"", b"9", b"-", b'"', b"\n", b"e9", b"\0"]
            )
        path.write_bytes(damaged)
        result = foe("replay", path, "--verify")
        assert result.exit_code in (0, 1)
        endings.add("refused" if "Error: " in result.stderr else "played")
    assert endings == {"refused", "played"}
