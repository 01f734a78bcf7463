"""Sixteen bit sets as one value, with `&`, `|` and `^`, for use inside compiled code only.

numba unrolls a loop this short and then leaves it scalar. As one LLVM vector, it uses the widest registers of any CPU.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16

_VECTOR = ir.VectorType(ir.IntType(64), LANES)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("wordzoo_lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(operation)(lambda _: lambda left, right: _LANES if left == right == _LANES else None)
    lower_builtin(operation, _LanesType, _LanesType)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    vector, first = context.make_array(signature.args[0])(context, builder, args[0]), args[1]
    if context.enable_boundscheck:
        for index in (first, builder.add(first, first.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, index, vector.nitems)
    return builder.bitcast(builder.gep(vector.data, [first]), _VECTOR.as_pointer())


def _holds_bit_sets(vector: Any) -> bool:
    return isinstance(vector, types.Array) and (vector.ndim, vector.layout, vector.dtype) == (1, "C", types.int64)


def _load(_: Any, vector: Any, first: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=8)

    return (_LANES(vector, numba.int64), emit) if _holds_bit_sets(vector) else None


def _store(_: Any, vector: Any, first: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=8)
        return context.get_dummy_value()

    return (numba.void(vector, numba.int64, _LANES), emit) if _holds_bit_sets(vector) else None


def _repeat(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        one = builder.insert_element(_VECTOR(None), args[0], cgutils.int32_t(0))
        return builder.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, LANES)(None))

    return _LANES(numba.int64), emit


load_lanes: Callable[[Any, int], Any] = intrinsic(_load)
"""`load_lanes(vector, first)`"""
store_lanes: Callable[[Any, int, Any], None] = intrinsic(_store)
"""`store_lanes(vector, first, lanes)`"""
in_all_lanes: Callable[[int], Any] = intrinsic(_repeat)
"""`in_all_lanes(bits)`"""
