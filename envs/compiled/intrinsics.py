"""Single machine instructions and stack memory, for use inside compiled code only.

Bit sets are int64 throughout, since numba turns a mix of signed and unsigned integers into floats.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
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
high_half = _instruction(lambda builder, bits: builder.lshr(bits, bits.type(32)))


def _stack_array(_: Any, length: Any, kind: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(kind.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(kind.dtype)
        memory = cgutils.alloca_once(builder, ir.ArrayType(element, length.literal_value))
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
