"""How kernels are compiled and cached. `NUMBA_DISABLE_JIT=1` runs the same code as plain Python."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numba
from platformdirs import user_cache_path

from .memory import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

config: Any = numba.config

# Kernels never allocate, so they need no reference counts; a division is checked where it matters.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def _cache_folder() -> Path:
    """Numba's own cache misses a change to a callee in another file, so the folder is named for them all."""
    digest = hashlib.sha256(f"{numba.__version__} {config.BOUNDSCHECK}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    home = Path(os.environ.get("FOE_CACHE") or user_cache_path("foescript"))
    return home / f"machine-{digest.hexdigest()[:16]}"


CACHE_FOLDER = _cache_folder()


def _compiled(function: Function, **options: Any) -> Function:
    if config.DISABLE_JIT:
        return function
    dispatcher: Any = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS, **options)(
        function
    )
    template_for = dispatcher.get_call_template

    def annotated_template(_arguments: Any, _keywords: Any) -> Any:
        hints = get_type_hints(function)
        return template_for(tuple(numba_type(hints[name]) for name in hints if name != "return"), {})

    # Otherwise Numba compiles a copy for each literal, enum and integer width that a caller passes.
    dispatcher.get_call_template = annotated_template
    return dispatcher


def helper(function: Function) -> Function:
    """A function that only kernels call. It is compiled once, for its annotated types."""
    return _compiled(function)


def inline(function: Function) -> Function:
    """A small helper on a hot path."""
    return _compiled(function, forceinline=True)


def kernel(function: Function) -> Function:
    """A function that Python calls. It is cached on disk with all its helpers."""
    usual, config.CACHE_DIR = config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        return numba.njit(cache=True, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)  # pyright: ignore[reportReturnType]
    finally:
        config.CACHE_DIR = usual
