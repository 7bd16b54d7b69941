"""Keeps compiled kernels on disk. A cache that is damaged or cannot be written costs only time.

Numba's own cache misses a change to a callee in another file, and runs damaged object code unchecked.
"""

import hashlib
import os
import pickle
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import config, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from ...dsl.cache import cache_home, read_sealed, write_sealed

KEPT_MACHINES = 10  # the most recently used, so that several installs can share a cache


@cache
def machine_folder() -> Path:
    """Named for all that the compiled code depends on, but the processor."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {vars(config)['BOUNDSCHECK']}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return cache_home() / f"machine-{digest.hexdigest()[:16]}"


class KernelCache(NullCache):
    """One file for each kernel and processor."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, codegen: Any) -> Path:
        processor = hashlib.sha256(repr(codegen.magic_tuple()).encode()).hexdigest()[:8]
        return machine_folder() / f"{self._name}-{processor}"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        try:
            code = read_sealed(self._path(target_context.codegen()))
        except OSError:
            _say("Compiling the machine. This happens once, and takes about half a minute.")
            return None
        if code is None:
            _say(f"The compiled machine in {machine_folder()} is damaged. Compiling it again.")
            return None
        with suppress(OSError):
            os.utime(machine_folder())
        return CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, cres: Any) -> None:
        code = serialize.dumps(cres._reduce())
        try:
            write_sealed(self._path(cres.codegen), code)
        except OSError as error:
            _say(
                f"The compiled machine cannot be kept in {machine_folder()}: {error.strerror}. "
                "FOE_CACHE can name another folder."
            )
        with suppress(OSError):  # another start may be tidying too
            _remove_old_machines()


def _remove_old_machines() -> None:
    ours = machine_folder()
    others = [each for each in ours.parent.glob("machine-" + "[0-9a-f]" * 16) if each != ours]
    for folder in sorted(others, key=lambda each: each.stat().st_mtime, reverse=True)[KEPT_MACHINES - 1 :]:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _say(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)
