"""The cache of compiled code, tried in fresh processes on a kernel that is quick to compile."""

import os
import subprocess
import sys

import pytest

from foescript.runtime.machine.cache import KEPT_MACHINES

TINY = """
from foescript.runtime.machine import jit

@jit.helper
def double(k: int) -> int:
    return 2 * k

@jit.kernel
def tiny(k: int) -> int:
    return double(k)

print(tiny(21))
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"


def launch(home, before=""):
    environment = os.environ | {"FOE_CACHE": str(home), "NUMBA_DISABLE_JIT": "0"}
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", before + TINY], env=environment, stdout=pipe, stderr=pipe)


def notices(process):
    """What it said, having given the right answer."""
    answer, said = process.communicate(timeout=300)
    assert (process.returncode, answer.strip()) == (0, b"42"), said
    return said.decode()


def files_in(home):
    return [path for path in home.rglob("*") if path.is_file()]


def flip_a_bit(code):
    middle = len(code) // 2
    return code[:middle] + bytes([code[middle] ^ 1]) + code[middle + 1 :]


def test_a_damaged_machine_is_compiled_again_and_then_kept(tmp_path):
    assert "Compiling the machine" in notices(launch(tmp_path))
    (file,) = files_in(tmp_path)
    for damage in (flip_a_bit, lambda code: code[:-1], lambda code: code[::-1], lambda _: b""):
        file.write_bytes(damage(file.read_bytes()))
        assert f"{file.parent} is damaged" in notices(launch(tmp_path))
    assert notices(launch(tmp_path)) == ""


def test_a_file_in_the_folders_place_is_left_alone(tmp_path):
    home = tmp_path / "cache"
    home.write_text("mine")
    said = notices(launch(home))
    assert f"cannot be kept in {home}" in said and "FOE_CACHE" in said
    assert home.read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_leaves_no_part_of_a_file(tmp_path):
    assert "cannot be kept" in notices(launch(tmp_path, FULL_DISK))
    assert files_in(tmp_path) == []


def test_first_starts_at_once_leave_one_good_machine(tmp_path):
    for process in [launch(tmp_path) for _ in range(3)]:
        assert notices(process).count("\n") <= 1
    assert len(files_in(tmp_path)) == 1
    assert notices(launch(tmp_path)) == ""


def test_only_the_machines_last_used_are_kept(tmp_path):
    old = [tmp_path / f"machine-{k:016x}" for k in range(KEPT_MACHINES + 3)]
    for used_at, folder in enumerate([tmp_path / "machine-notes", *old]):
        folder.mkdir()
        (folder / "code").touch()
        os.utime(folder, (used_at, used_at))
    notices(launch(tmp_path))
    assert [folder for folder in old if folder.exists()] == old[-(KEPT_MACHINES - 1) :]
    assert (tmp_path / "machine-notes" / "code").exists()
