"""Declaring the columns of an observation array. Kernels, policies and the docs all work from the declaration."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from gymnasium.spaces import Box
from numba.core import cgutils, errors
from numba.core.types import Array as ArrayType
from numba.core.types.misc import StringLiteral, unliteral
from numba.extending import intrinsic

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.tiers import RAREST_TIER

FEATURE_LIMIT = 1e15


def feature_box(*shape: int) -> Box:
    """Return the space of a float32 array of this shape."""
    return Box(-FEATURE_LIMIT, FEATURE_LIMIT, shape, np.float32)


def flag_box(*shape: int) -> Box:
    """Return the space of an int8 array of zeros and ones."""
    return Box(0, 1, shape, np.int8)


def code_box(highest: int, *shape: int) -> Box:
    """Return the space of an array of codes from 0 to `highest`, in the smallest signed type that holds them."""
    return Box(0, highest, shape, np.int8 if highest < 2**7 else np.int16)


class Column(NamedTuple):
    meaning: str
    scale: float = 1
    """The value is divided by this, so that it is usually of about unit size."""


class Columns:
    """The last axis of an array, in the order of the keywords."""

    def __init__(self, **columns: Column) -> None:
        self.columns, self.names = columns, tuple(columns)

    def __len__(self) -> int:
        return len(self.names)

    def read(self, array: Array) -> dict[str, Array]:
        """Return the scaled columns of an array `(..., columns)` by name, each `(...)`."""
        return {name: array[..., place] for place, name in enumerate(self.names)}

    def unscaled(self, array: Any) -> dict[str, Any]:
        """As `read`, but in the columns' own units. It takes a tensor too."""
        return {name: values * self.columns[name].scale for name, values in self.read(array).items()}

    def writer(self) -> Callable[[Array, str, Any], None]:
        """Return `write(row, "name", value)` for compiled code. It scales the value, and compiles to one store."""
        names, scales = self.names, tuple(column.scale for column in self.columns.values())

        def write(_: Any, row: Any, name: Any, value: Any) -> Any:
            if not (isinstance(name, StringLiteral) and isinstance(row, ArrayType) and row.layout == "C"):
                return None
            if name.literal_value not in names:
                raise errors.TypingError(f"No column {name.literal_value!r} is declared among {names}.")
            place = names.index(name.literal_value)

            def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
                array, index = context.make_array(row)(context, builder, args[0]), cgutils.intp_t(place)
                if context.enable_boundscheck:
                    cgutils.do_boundscheck(context, builder, index, array.nitems)
                number, kind = args[2], signature.args[2]
                if scales[place] != 1:
                    number, kind = context.cast(builder, number, kind, numba.float64), numba.float64
                    number = builder.fmul(number, number.type(1 / scales[place]))
                builder.store(context.cast(builder, number, kind, row.dtype), builder.gep(array.data, [index]))
                return context.get_dummy_value()

            return numba.void(row, name, unliteral(value)), emit

        return intrinsic(prefer_literal=True)(write)  # type: ignore[no-any-return]


STANDING = Columns(
    score=Column("The seat's score, divided by the game's score scale."),
    best_other_score=Column("The highest score of another seat, divided likewise."),
    rank=Column("The share of the other seats that are ahead."),
)
CONTEXT = Columns(
    to_act=Column("Whether the seat has a decision to make."),
    turn=Column("The turns that have been settled.", 100),
    seat=Column("The seat's number over the number of seats."),
    vocabulary=Column("The seat's vocabulary.", RAREST_TIER),
)
SEAT = Columns(
    present=Column("Whether the row shows a seat."),
    score=Column("Its score, divided as in `standing`."),
)
