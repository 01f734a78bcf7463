"""One step of a cheapest-path search over an 8x8 grid of bytes, for use inside compiled code only.

As one LLVM vector, the whole grid takes about twenty instructions. numba would leave these loops scalar.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

UNREACHABLE = 255

_SIDE, _CELLS = 8, 64
_BYTE = ir.IntType(8)
_GRID = ir.VectorType(_BYTE, _CELLS)


def _address(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    vector = context.make_array(kind)(context, builder, value)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, cgutils.intp_t(_CELLS - 1), vector.nitems)
    return builder.bitcast(vector.data, _GRID.as_pointer())


def _least_neighbour(builder: Any, grid: Any) -> Any:
    def shifted(values: Any, down: int, right: int) -> Any:
        places = [(cell // _SIDE + down, cell % _SIDE + right) for cell in range(_CELLS)]
        cells = [row * _SIDE + column if 0 <= row < _SIDE and 0 <= column < _SIDE else _CELLS for row, column in places]
        outside = _GRID([UNREACHABLE] * _CELLS)
        return builder.shuffle_vector(values, outside, ir.VectorType(cgutils.int32_t, _CELLS)(cells))

    def least(first: Any, second: Any) -> Any:
        return builder.select(builder.icmp_unsigned("<", first, second), first, second)

    beside = least(shifted(grid, 0, -1), shifted(grid, 0, 1))
    three = least(beside, grid)
    return least(beside, least(shifted(three, -1, 0), shifted(three, 1, 0)))


def _extend_paths(_: Any, longer: Any, paths: Any, costs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def call(name: str, result: Any, *values: Any) -> Any:
            kind = ir.FunctionType(result, [value.type for value in values])
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v64i8"), values)

        target, *sources = (_address(context, builder, *each) for each in zip(signature.args, args, strict=True))
        before, added = (builder.load(source, align=1) for source in sources)
        total = call("uadd.sat", _GRID, _least_neighbour(builder, before), added)
        builder.store(total, target, align=1)
        return builder.zext(call("vector.reduce.umin", _BYTE, total), ir.IntType(64))

    kinds = longer, paths, costs
    fits = all(
        isinstance(each, types.Array) and (each.ndim, each.layout, each.dtype) == (1, "C", types.uint8)
        for each in kinds
    )
    return (numba.int64(*kinds), emit) if fits else None


extend_paths: Callable[[Any, Any, Any], int] = intrinsic(_extend_paths)
"""`extend_paths(longer, paths, costs)`: each cell of `longer` becomes its cost plus the least of `paths` around it.

Sums stop at `UNREACHABLE`. It returns the least of them.
"""
