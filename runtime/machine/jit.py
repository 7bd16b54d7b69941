"""How kernels are compiled and cached. `NUMBA_DISABLE_JIT=1` runs the same code as plain Python.

Numba would optimise and assemble each helper by itself, and again inside each of its callers, which takes
minutes. Here a kernel's helpers are gathered as they come, and optimised once, together with it.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import compiler, types
from numba.core import config as numba_config
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from platformdirs import user_cache_path

from ...dsl.garbage import no_collection
from .memory import Root, numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

config: Any = numba_config


def _cache_folder() -> Path:
    """Numba's own cache misses a change to a callee in another file, so the folder is named for them all."""
    digest = hashlib.sha256(f"{numba.__version__} {config.BOUNDSCHECK}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    home = Path(os.environ.get("FOE_CACHE") or user_cache_path("foescript"))
    return home / f"machine-{digest.hexdigest()[:16]}"


CACHE_FOLDER = _cache_folder()


class _Helpers(JITCodeLibrary):
    """The unoptimised code of one kernel's helpers."""

    def __init__(self, codegen: Any) -> None:
        super().__init__(codegen, "helpers")
        self.compiled: dict[Any, Any] = {}
        self.called_by_kernel: set[str] = set()

    def _optimize_functions(self, ll_module: Any) -> None:
        pass

    def _ensure_finalized(self) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        module: Any = self._final_module
        for library in dict.fromkeys(self._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr" if function.name in self.called_by_kernel else "internal"
        return module


def _call(function: Any, inlined: bool, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    caller = context.active_code_library
    if not isinstance(caller, _Helpers) and not hasattr(caller, "helpers"):
        caller.helpers = _Helpers(context.codegen())
        caller.add_linking_library(caller.helpers)
    helpers = getattr(caller, "helpers", caller)
    if function not in helpers.compiled:
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.error_model, flags.forceinline, flags.boundscheck = "numpy", inlined, bool(config.BOUNDSCHECK)
        helpers.compiled[function] = compiler.compile_extra(
            context.typing_context,
            context,
            function,
            signature.args,
            signature.return_type,
            flags,
            {},
            helpers,
        ).fndesc
    description = helpers.compiled[function]
    if caller is not helpers:
        helpers.called_by_kernel.add(description.llvm_func_name)
    return context.call_internal(builder, description, signature, arguments)


def _register(function: Function, inlined: bool) -> Function:
    class Template(AbstractTemplate):
        key = function

        def generic(self, _arguments: Any, _keywords: Any) -> Any:
            *parameters, result = map(numba_type, get_type_hints(function).values())
            return result(*parameters)

    infer_global(function, types.Function(Template))
    lower_builtin(function, types.VarArg(types.Any))(partial(_call, function, inlined))
    return function


def helper(function: Function) -> Function:
    """A function that kernels call. It is compiled for its annotated types."""
    return _register(function, inlined=False)


def inline(function: Function) -> Function:
    """A small helper on a hot path."""
    return _register(function, inlined=True)


_COMPILING = "Compiling the machine. This happens once, and takes about half a minute."

_kernels: list[Any] = []


def kernel(function: Function) -> Function:
    """A function of the world that Python calls. It is cached on disk with all its helpers."""
    if config.DISABLE_JIT:
        return function
    # Kernels never allocate, so they need no reference counts; a division is checked where it matters.
    options: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    _kernels.append(numba.njit(nogil=True, **options)(function))
    return _kernels[-1]


class _Cache(FunctionCache):
    """A cache that is damaged or cannot be written costs only time."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            found = super().load_overload(sig, target_context)
        except Exception:  # whatever unpickling a damaged file raises
            found = None
            with suppress(OSError):
                self.flush()
        if found is None:
            _say(_COMPILING)
        return found

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except OSError as error:
            _say_uncached(error)


@cache
def _say(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)


def _say_uncached(error: OSError) -> None:
    _say(
        f"The compiled machine cannot be kept in {CACHE_FOLDER}: {error.strerror}. FOE_CACHE can name another folder."
    )


def _can_cache() -> bool:
    """Numba would fall back on the source folder, where a stale machine could be found later."""
    try:
        CACHE_FOLDER.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=CACHE_FOLDER).close()
    except OSError as error:
        _say_uncached(error)
        _say(_COMPILING)
        return False
    return True


@no_collection()
def load_kernels(world: Root) -> None:
    """From the cache, or by compiling them."""
    missing = [each for each in _kernels if not each.signatures]
    if not missing:
        return
    can_cache = _can_cache()
    usual, config.CACHE_DIR = config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        for each in missing:
            if can_cache:
                each._cache = _Cache(each.py_func)
            each.compile((numba.typeof(world),))
    finally:
        config.CACHE_DIR = usual
