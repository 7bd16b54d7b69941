"""Pictures and sounds."""

import io
import struct
import wave

import pytest

from foescript.dsl import Files, ScriptError, compile_file, compile_project, plan
from foescript.dsl.assets import MAX_ASSET_BYTES, MAX_IMAGE_SIDE
from foescript.runtime import Simulation
from foescript.runtime.replays import Recorder, ReplayError, play_back, read_replay

from .support import underlined


def png(width=8, height=2):
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII", 13, b"IHDR", width, height)


def wav(frames=4):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(2 * frames))
    return file.getvalue()


@pytest.fixture
def main(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/bat.png").write_bytes(png())
    (tmp_path / "hit.wav").write_bytes(wav())
    (tmp_path / "parts/bats.foe").write_text(
        'enemy bat:\n    sprite = image("bat.png", frames=4, rate=8)\n    on spawn play sound("../hit.wav")\n'
    )
    (tmp_path / "main.foe").write_text('import "parts/bats.foe"\nspawn bat at (9, 5)\n')
    return tmp_path / "main.foe"


def problems_of(main, value, data=None):
    if data is not None:
        (main.parent / "file").write_bytes(data)
    main.write_text(f"const asset = {value}")
    try:
        compile_file(main)
    except ScriptError as error:
        return error.diagnostics
    return ()


def test_a_file_is_found_from_the_script_that_names_it(main):
    files = Files()
    script = compile_file(main, files=files)
    sprite = dict(script.declarations["bat"].stats)["sprite"]
    assert sprite == plan.Asset("image", "parts/bat.png", sprite.digest, 4, 8)
    assert script.assets == {"hit.wav": wav(), "parts/bat.png": png()}
    assert {main.parent / path for path in script.assets} <= files.tried
    assert 'sprite = image("parts/bat.png", frames=4, rate=8)' in str(script)


def test_new_bytes_make_another_plan_with_the_same_text(main):
    before = compile_file(main)
    (main.parent / "hit.wav").write_bytes(wav(5))
    after = compile_file(main)
    assert before != after
    assert str(before) == str(after)


def test_a_missing_file_is_watched_and_a_near_name_offered(main):
    main.write_text('play sound("hti.wav")')
    files = Files()
    with pytest.raises(ScriptError, match=r"did you mean `hit\.wav`"):
        compile_file(main, files=files)
    assert main.parent / "hti.wav" in files.tried


@pytest.mark.parametrize(
    ("value", "data", "says"),
    [
        ('image("file")', wav(), "not a PNG"),
        ('image("file")', png()[:20], "not a PNG"),
        ('image("file")', png(MAX_IMAGE_SIDE + 1), str(MAX_IMAGE_SIDE)),
        ('image("file")', png(height=0), "8 by 0"),
        ('image("file", frames=3)', png(), "3 frames"),
        ('sound("file")', png(), "not an uncompressed WAV"),
        ('sound("file")', wav()[:30], "not an uncompressed WAV"),
        ('sound("file")', wav(0), "no sound"),
        ('sound("parts")', None, "no file"),
        ('sound("/hit.wav")', None, "script's folder"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_a_bad_file(main, value, data, says):
    (problem,) = problems_of(main, value, data)
    assert problem.code == "bad-asset"
    assert says in problem.message


def test_the_largest_file(main):
    largest = png(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE).ljust(MAX_ASSET_BYTES)
    assert problems_of(main, 'image("file")', largest) == ()
    (problem,) = problems_of(main, 'image("file")', largest + b" ")
    assert f"{MAX_ASSET_BYTES:,}" in problem.message


@pytest.mark.parametrize(
    ("value", "code", "place"),
    [
        ('image("{1}.png")', "not-literal", '"{1}.png"'),
        ('image("parts/bat.png", frames=2 * 2)', "not-literal", "2 * 2"),
        ('image("parts/bat.png", frames=0)', "bad-value", "0"),
        ('image("parts/bat.png", rate=inf)', "bad-value", "inf"),
    ],
)
def test_a_bad_argument(main, value, code, place):
    assert [(problem.code, underlined(problem.span)) for problem in problems_of(main, value)] == [
        (code, place)
    ]


def test_a_project_carries_its_files(main):
    script = compile_file(main)
    (main.parent / "hit.wav").unlink()
    again = compile_project(script.project)
    assert (again, again.assets) == (script, script.assets)
    with pytest.raises(ScriptError, match="not stored"):
        compile_project(script.project._replace(assets={}))


@pytest.fixture
def replay(main):
    path = main.parent / "game.replay"
    sim, recorder = Simulation(compile_file(main), checksums=True), Recorder(path)
    for _ in range(2):
        sim.step()
        recorder.follow(sim)
        main.write_text(main.read_text() + "wait 1s\n")
        sim.reload(compile_file(main))
    recorder.follow(sim)
    recorder.close()
    return path


def test_a_replay_stores_each_file_once(main, replay):
    (main.parent / "hit.wav").unlink()
    again, difference = play_back(read_replay(replay).games[0])
    assert difference is None
    assert again.plan.assets == {"hit.wav": wav(), "parts/bat.png": png()}
    assert replay.read_text().count('"type":"asset"') == 2


@pytest.mark.parametrize(
    ("old", "new", "says"), [('"data":"', '"data":"!', "Base64"), ('"hit.wav":0', '"hit.wav":2', "`assets`")]
)
def test_a_damaged_asset_in_a_replay(replay, old, new, says):
    replay.write_text(replay.read_text().replace(old, new))
    with pytest.raises(ReplayError, match=says):
        read_replay(replay)
