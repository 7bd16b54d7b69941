"""How kernels are compiled. `NUMBA_DISABLE_JIT=1` runs the same code as plain Python.

Numba would optimise and assemble each helper by itself, and again inside each of its callers, which takes
minutes. Here a kernel's helpers are gathered as they come, and optimised once, together with it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import compiler, types
from numba.core import config as numba_config
from numba.core.codegen import JITCodeLibrary
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from ...dsl.garbage import no_collection
from .cache import KernelCache
from .memory import Root, numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

config: Any = numba_config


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
    if config.BOUNDSCHECK:
        return context.call_internal(builder, description, signature, arguments)
    return _call_unchecked(context, builder, description, signature, arguments)


def _call_unchecked(context: Any, builder: Any, description: Any, signature: Any, arguments: Any) -> Any:
    """Nothing can raise. Numba's own call would clear its slots for errors on each pass of the interpreter."""
    callee = context.declare_function(builder.module, description)
    with builder.goto_entry_block():
        result, error = (builder.alloca(pointer.pointee) for pointer in callee.function_type.args[:2])
    packed = context.get_arg_packer(signature.args).as_arguments(builder, arguments)
    builder.call(callee, [result, error, *packed])
    return context.get_returned_value(builder, signature.return_type, builder.load(result))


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


_kernels: list[Any] = []


def kernel(function: Function) -> Function:
    """A function of the world that Python calls. It is cached on disk with all its helpers."""
    if config.DISABLE_JIT:
        return function
    # Kernels never allocate, so they need no reference counts; a division is checked where it matters.
    options: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(nogil=True, **options)(function)
    compiled._cache = KernelCache(function.__name__)
    _kernels.append(compiled)
    return compiled


@no_collection()
def load_kernels(world: Root) -> None:
    """From the cache, or by compiling them."""
    for each in _kernels:
        if not each.signatures:
            each.compile((numba.typeof(world),))
