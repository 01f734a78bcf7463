"""Single machine instructions and memory, for use inside compiled code only.

Bit sets are int64 throughout, since numba turns a mix of signed and unsigned integers into floats.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import BaseTuple
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array


def _instruction(emit: Callable[..., Any]) -> Callable[[int], int]:
    def typed(_: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return intrinsic(typed)  # type: ignore[no-any-return]


count_bits = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _instruction(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
highest_bit = _instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit)))
# Written `bits & (bits - 1)`, this is undefined when only bit 63 is set.
without_lowest_bit = _instruction(lambda builder, bits: builder.and_(bits, builder.sub(bits, bits.type(1))))


def _choose_bits(_: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return numba.int64(numba.boolean, numba.int64, numba.int64), emit


choose_bits: Callable[[bool, int, int], int] = intrinsic(_choose_bits)
"""`choose_bits(condition, if_true, if_false)`: a choice that is never compiled into a branch."""


def shifter(places: int) -> Callable[[int], int]:
    """Return a function that shifts bits down by this many places, with zeros coming in at the top."""
    return _instruction(lambda builder, bits: builder.lshr(bits, bits.type(places)))


def bit_field(first: int, width: int) -> Callable[[int], int]:
    """Return a function that gives `width` bits from bit `first` up. They are unsigned, so they index at no cost."""

    def typed(_: Any, bits: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.and_(builder.lshr(args[0], args[0].type(first)), args[0].type((1 << width) - 1))

        return numba.uint64(numba.int64), emit

    return intrinsic(typed)  # type: ignore[no-any-return]


high_half = shifter(32)


def _stack_array(_: Any, length: Any, kind: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(kind.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(kind.dtype)
        # numba's `alloca_once` would also clear the memory, which for a large record takes seconds to compile.
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(element, length.literal_value))
        memory.align = 32
        size = context.get_abi_sizeof(element)
        array = context.make_array(array_type)(context, builder)
        start = builder.bitcast(memory, element.as_pointer())
        populate_array(array, start, shape=[cgutils.intp_t(length.literal_value)], strides=[cgutils.intp_t(size)],
                       itemsize=cgutils.intp_t(size), meminfo=None)  # fmt: skip
        return array._getvalue()

    return array_type(length, kind), emit


stack_array: Callable[[int, Any], Any] = intrinsic(prefer_literal=True)(_stack_array)
"""`stack_array(length, dtype)`: a vector of constant length that lives until the function returns. Fill it first."""


def _new_array(_: Any, length: Any, kind: Any) -> Any:
    array_type = types.Array(kind.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(kind.dtype)
        size = cgutils.intp_t(context.get_abi_sizeof(element))
        memory = context.nrt.meminfo_alloc_aligned(builder, builder.mul(args[0], size), 32)
        array = context.make_array(array_type)(context, builder)
        start = builder.bitcast(context.nrt.meminfo_data(builder, memory), element.as_pointer())
        populate_array(array, start, shape=[args[0]], strides=[size], itemsize=size, meminfo=memory)
        return array._getvalue()

    return array_type(numba.int64, kind), emit


new_array: Callable[[int, Any], Any] = intrinsic(_new_array)
"""`new_array(length, dtype)`: what `np.empty` gives for a vector, without compiling three functions for each type."""


def _borrowed(_: Any, given: Any) -> Any:
    def unowned(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            array = context.make_array(kind)(context, builder, value)
            array.meminfo = array.meminfo.type(None)
            return array._getvalue()
        if not isinstance(kind, BaseTuple):
            return value
        parts = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
        return context.make_tuple(builder, kind, [unowned(context, builder, *part) for part in parts])

    return given(given), lambda context, builder, signature, args: unowned(context, builder, given, args[0])


borrowed: Callable[[Any], Any] = intrinsic(_borrowed)
"""`borrowed(arrays)`: a kernel's argument with its reference counts off, which threads would otherwise contend for.

The kernel must not return it, or a view of it.
"""


def _clear(_: Any, array: Any) -> Any:
    if not (isinstance(array, types.Array) and array.layout == "C"):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = context.make_array(array)(context, builder, args[0])
        cgutils.memset(builder, given.data, builder.mul(given.nitems, given.itemsize), 0)
        return context.get_dummy_value()

    return numba.void(array), emit


clear: Callable[[Any], None] = intrinsic(_clear)
"""`clear(array)`: set every byte of a contiguous array to zero."""


def _add_atomically(_: Any, counter: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = context.make_array(counter)(context, builder, args[0]).data
        return builder.atomic_rmw("add", first, args[1], "monotonic")

    return numba.int64(counter, numba.int64), emit


add_atomically: Callable[[Any, int], int] = intrinsic(_add_atomically)
"""`add_atomically(counter, amount)`: add to `counter[0]`, safely among threads, and return its old value."""


def _places_of(_: Any, row: Any, byte: Any) -> Any:
    if not (isinstance(row, types.Array) and row.layout == "C" and row.dtype == types.int8):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(8), 32)
        held = builder.load(
            builder.bitcast(context.make_array(row)(context, builder, args[0]).data, vector.as_pointer())
        )
        held.align = 1
        one = builder.insert_element(vector(None), args[1], cgutils.int32_t(0))
        wanted = builder.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, 32)(None))
        return builder.zext(builder.bitcast(builder.icmp_unsigned("==", held, wanted), ir.IntType(32)), ir.IntType(64))

    return numba.int64(row, numba.int8), emit


places_of: Callable[[Any, int], int] = intrinsic(_places_of)
"""`places_of(row, byte)`: a bit for each place of a 32-byte row that holds this byte."""


def _prefetch(_: Any, vector: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = context.make_array(vector)(context, builder, args[0]).data
        start = builder.bitcast(builder.gep(first, [args[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [start.type, *[cgutils.int32_t] * 3])
        reading, all_caches, data = map(cgutils.int32_t, (0, 3, 1))
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [start, reading, all_caches, data])
        return context.get_dummy_value()

    return numba.void(vector, numba.int64), emit


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
"""`prefetch(vector, index)`: start to bring an element from memory. Any index is safe."""
