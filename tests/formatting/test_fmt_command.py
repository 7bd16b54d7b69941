"""`foe fmt` changes what it should, and loses nothing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from foescript.dsl.loader import MAX_FILE_BYTES
from foescript.tools.fmt_command import fmt

UNTIDY, TIDY = b"do:\n  wait  1s\n", b"do:\n    wait 1s\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, data=UNTIDY):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def foe_fmt(*words, code=0, stdin=None):
    result = CliRunner().invoke(fmt, words, input=stdin, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def test_a_folder_is_searched_for_the_users_scripts():
    mine = [write("a.foe"), write("deep/er/b.foe")]
    others = [write(".venv/c.foe"), write("env/site-packages/d.foe"), write("notes.txt")]
    assert foe_fmt().stdout == f"a.foe: formatted\n{mine[1]}: formatted\n2 scripts are in order\n"
    assert [path.read_bytes() for path in mine + others] == [TIDY] * 2 + [UNTIDY] * 3


def test_check_only_lists():
    script = write("a.foe")
    write("b.foe", TIDY)
    assert foe_fmt("--check", ".", "a.foe", code=1).stdout == "a.foe: not formatted\n"
    assert script.read_bytes() == UNTIDY
    assert foe_fmt("--check", "b.foe").stdout == "1 script is in order\n"


def test_only_a_changed_file_gets_a_new_time():
    paths = [write("a.foe", TIDY), write("b.foe")]
    for path in paths:
        os.utime(path, (1000, 1000))
    foe_fmt()
    assert [path.stat().st_mtime == 1000 for path in paths] == [True, False]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"wait  (1\n", "unclosed-bracket"),
        (b"wait  1 # caf\xe9\n", "not-utf8"),
        ("wait  1\n".encode("utf-16"), "not-utf8"),
        (b"\n" * (MAX_FILE_BYTES + 1), "too-large"),
    ],
    ids=["syntax", "latin", "utf16", "large"],
)
def test_a_bad_script_is_left_and_the_rest_are_formatted(data, code):
    bad, good = write("a.foe", data), write("b.foe")
    report = foe_fmt(code=1).stderr
    assert f"error[{code}]" in report and "a.foe:1:" in report
    assert (bad.read_bytes(), good.read_bytes()) == (data, TIDY)


def test_a_script_is_not_made_too_large_to_compile():
    data = b"a=1\n" + b"#" * (MAX_FILE_BYTES - 5) + b"\n"
    script = write("a.foe", data)
    assert "2,000,000 bytes" in foe_fmt(code=2).stderr
    assert script.read_bytes() == data


def test_windows_line_endings_and_mark_stay():
    script = write("a.foe", b"\xef\xbb\xbf" + UNTIDY.replace(b"\n", b"\r\n"))
    foe_fmt()
    assert script.read_bytes() == b"\xef\xbb\xbf" + TIDY.replace(b"\n", b"\r\n")


def test_standard_input():
    assert foe_fmt("-", stdin=UNTIDY).stdout_bytes == TIDY
    assert foe_fmt("-", "--check", stdin=TIDY).stdout == ""
    assert foe_fmt("-", "--check", stdin=UNTIDY, code=1).stdout == "<stdin>: not formatted\n"
    broken = foe_fmt("-", stdin=b"wait (", code=1)
    assert broken.stdout == "" and "<stdin>:1:6" in broken.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gone.foe"], "does not exist"),
        (["a.foe", "docs/notes.txt"], "is not a .foe script"),
        (["docs"], "found no .foe script"),
        (["-", "a.foe"], "cannot be given with files"),
    ],
)
def test_a_wrong_call_changes_nothing(words, message):
    paths = [write("a.foe"), write("docs/notes.txt")]
    assert message in foe_fmt(*words, code=2).stderr
    assert [path.read_bytes() for path in paths] == [UNTIDY] * 2


@posix_only
def test_a_link_is_followed_only_when_named_and_permissions_stay():
    target = write("elsewhere/real.foe")
    target.chmod(0o751)
    write("game/main.foe", TIDY)
    link = Path("game/link.foe")
    link.symlink_to("../elsewhere/real.foe")
    Path("game/more").symlink_to("../elsewhere")
    foe_fmt("game")
    assert target.read_bytes() == UNTIDY
    foe_fmt(str(link))
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (TIDY, 0o751)


def test_a_read_only_script_is_left():
    script = write("a.foe")
    script.chmod(0o444)
    assert "read-only" in foe_fmt(code=2).stderr
    assert script.read_bytes() == UNTIDY


@posix_only
def test_a_write_that_runs_out_of_room_loses_nothing():
    script = write("a.foe", UNTIDY * 100)
    program = (
        "import resource; from foescript.tools.fmt_command import fmt;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); fmt()"
    )
    done = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: a.foe is left as it was: File too large\n")
    assert script.read_bytes() == UNTIDY * 100
    assert list(Path().iterdir()) == [script]


def test_a_save_in_the_meantime_wins(monkeypatch):
    script = write("a.foe")
    monkeypatch.setattr(os, "fsync", lambda _: script.write_bytes(b"wait  2s\n"))
    assert "saved it meanwhile" in foe_fmt(code=2).stderr
    assert script.read_bytes() == b"wait  2s\n"
    assert list(Path().iterdir()) == [script]
