"""Records, growable tables of them, and how compiled code reaches both through one pointer.

A kernel writes `w.actors[slot].health`. Compiled, that is pointer arithmetic; with the JIT off the same
line goes through ctypes, which gives plain Python numbers. Tables move only between kernel calls.
"""

import ctypes
import operator
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
    unbox,
)

# Narrow fields only store: whatever reads one computes in 64 bits.
Int32 = Annotated[int, np.int32]
Int8 = Annotated[int, np.int8]
Float32 = Annotated[float, np.float32]

_CACHE_LINE = 64
_HOT_BYTES = 152  # a long row has what is used most at its start


class Record:
    """Subclasses list a row's fields as annotations. A row of zeros is the blank one."""


class Space(Record):
    """The bookkeeping of one table. Compiled code counts on the place of the first two fields."""

    address: int
    capacity: int
    used: int  # the high-water mark, for tables with a free list
    free: int  # the first row of the free list
    headroom: int  # spare rows that any one instruction or job may count on
    wanted: int  # further rows that the current instruction asked for


Row = TypeVar("Row", bound=Record)


@cache
def dtype_of(record: type[Record]) -> np.dtype:
    hints = get_type_hints(record, include_extras=True)
    plain = {int: np.int64, float: np.float64}
    return np.dtype(
        [(name, plain.get(hint) or get_args(hint)[1]) for name, hint in hints.items()], align=True
    )


@cache
def _structure_of(record: type[Record]) -> Any:
    fields = [(name, np.ctypeslib.as_ctypes_type(dtype_of(record)[name])) for name in get_type_hints(record)]
    return type(record.__name__, (ctypes.Structure,), {"_fields_": fields})


class Table(Generic[Row]):
    def __init__(self, record: type[Row], space: Space) -> None:
        self.record = record
        self.space = space
        self.adopt(np.zeros(1, dtype_of(record)))

    def adopt(self, array: np.ndarray) -> None:
        self.array = array
        self._structure = _structure_of(self.record)
        self.space.address = array.ctypes.data
        self.space.capacity = len(array)

    def resize(self, capacity: int) -> None:
        """Keeps the rows that fit."""
        grown = np.zeros(capacity, self.array.dtype)
        kept = min(capacity, len(self.array))
        as_bytes(grown[:kept])[:] = as_bytes(self.array[:kept])
        self.adopt(grown)

    @property
    def rows(self) -> np.ndarray:
        return self.array[: self.space.used]

    def __getitem__(self, index: int) -> Row:
        if not 0 <= index < len(self.array):
            raise IndexError(f"{self.record.__name__} row {index} of {len(self.array)}")
        return self._structure.from_buffer(self.array, index * self.array.itemsize)


def as_bytes(rows: np.ndarray) -> np.ndarray:
    """NumPy copies records field by field, and bytes many times faster."""
    return rows.view(np.uint8)


@cache
def _layout_of(root: "type[Root]") -> tuple[type[Record], dict[str, tuple[type[Record], int]]]:
    """The state's record, and each table's record and offset from the root pointer."""
    hints = get_type_hints(root)
    tables = [(name, get_args(hint)[0]) for name, hint in hints.items() if get_origin(hint) is Table]
    first, stride = dtype_of(hints["state"]).itemsize, dtype_of(Space).itemsize
    return hints["state"], {name: (record, first + k * stride) for k, (name, record) in enumerate(tables)}


class Root:
    """Subclasses annotate a `state` record and their tables."""

    def __init__(self) -> None:
        state, tables = _layout_of(type(self))
        self.header = np.zeros(dtype_of(state).itemsize + len(tables) * dtype_of(Space).itemsize, np.uint8)
        self.address = self.header.ctypes.data
        self._numba_type_ = RootType(type(self))
        self.tables: dict[str, Table[Any]] = {
            name: Table(record, _structure_of(Space).from_buffer(self.header, offset))
            for name, (record, offset) in tables.items()
        }
        vars(self).update(self.tables, state=_structure_of(state).from_buffer(self.header))


def copy_row(target: Any, source: Any) -> None:
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(target))


def clear_row(row: Any) -> None:
    ctypes.memset(ctypes.byref(row), 0, ctypes.sizeof(row))


def prefetch(row: Any) -> None:
    """Asks for the start of a row to be brought into the cache, so that several can be on their way at once."""


class RootType(types.Type):
    def __init__(self, root: type[Root]) -> None:
        self.root = root
        super().__init__(root.__name__)


class TableType(types.Type):
    def __init__(self, record: type[Record]) -> None:
        self.record = record
        super().__init__(f"Table[{record.__name__}]")


def numba_type(hint: Any) -> Any:
    """The compiled type for an annotation in a helper's signature."""
    if get_origin(hint) is Table:
        return TableType(get_args(hint)[0])
    if get_origin(hint) is tuple:
        return types.Tuple([numba_type(part) for part in get_args(hint)])
    if issubclass(hint, Root):
        return RootType(hint)
    if issubclass(hint, Record):
        return from_dtype(dtype_of(hint))
    if hint is np.float32:
        return types.float32
    return {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}[hint]


register_model(RootType)(models.OpaqueModel)
register_model(TableType)(models.OpaqueModel)


@unbox(RootType)
def _unbox_root(_type: Any, root: Any, c: Any) -> NativeValue:
    address = c.pyapi.object_getattr_string(root, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


@infer_getattr
class _RootAttributes(AttributeTemplate):
    key = RootType

    def generic_resolve(self, root: RootType, name: str) -> Any:
        state, tables = _layout_of(root.root)
        return numba_type(state) if name == "state" else TableType(tables[name][0])


@infer_getattr
class _TableAttributes(AttributeTemplate):
    key = TableType

    def resolve_space(self, _table: TableType) -> Any:
        return numba_type(Space)


@lower_getattr_generic(RootType)
def _root_attribute(context: Any, builder: Any, root: RootType, pointer: Any, name: str) -> Any:
    state, tables = _layout_of(root.root)
    if name == "state":
        return builder.bitcast(pointer, context.get_value_type(numba_type(state)))
    return builder.gep(pointer, [cgutils.intp_t(tables[name][1])], inbounds=True)


@lower_getattr_generic(TableType)
def _table_space(context: Any, builder: Any, _table: TableType, pointer: Any, _name: str) -> Any:
    return builder.bitcast(pointer, context.get_value_type(numba_type(Space)))


@type_callable(operator.getitem)
def _type_row_at(_context: Any) -> Any:
    return lambda table, _index: numba_type(table.record) if isinstance(table, TableType) else None


@lower_builtin(operator.getitem, TableType, types.Any)
def _row_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    space = arguments[0]
    index = context.cast(builder, arguments[1], signature.args[1], types.int64)
    if context.enable_boundscheck:
        capacity = builder.load(cgutils.gep(builder, builder.bitcast(space, index.type.as_pointer()), 1))
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, capacity)):
            context.call_conv.return_user_exc(builder, IndexError, (f"no such row in {signature.args[0]}",))
    first = builder.load(builder.bitcast(space, context.get_value_type(signature.return_type).as_pointer()))
    first.set_metadata("invariant.load", builder.module.add_metadata([]))
    return builder.gep(first, [index], inbounds=True)


type_callable(copy_row)(lambda _context: lambda target, source: types.none if target == source else None)
type_callable(clear_row)(lambda _context: lambda _row: types.none)


@lower_builtin(copy_row, types.Record, types.Record)
def _copy_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cgutils.raw_memmove(builder, arguments[0], arguments[1], cgutils.intp_t(1), signature.args[0].size)
    return context.get_dummy_value()


@lower_builtin(clear_row, types.Record)
def _clear_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], cgutils.intp_t(signature.args[0].size), 0)
    return context.get_dummy_value()


type_callable(prefetch)(lambda _context: lambda _row: types.none)


@lower_builtin(prefetch, types.Record)
def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # to read, into every level, as data
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *(flag.type for flag in flags)])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    first, size = builder.bitcast(arguments[0], cgutils.voidptr_t), min(signature.args[0].size, _HOT_BYTES)
    for offset in (*range(0, size - 1, _CACHE_LINE), size - 1):
        builder.call(function, [builder.gep(first, [cgutils.intp_t(offset)]), *flags])
    return context.get_dummy_value()
