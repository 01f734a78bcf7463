"""Names for the array types that the package passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any
"""One element of a structured array. Kernels get it by reference and read its fields as attributes."""


def record_type(*fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """Return the type of a record with these fields, each `(name, type)` or `(name, type, shape)`."""
    return np.dtype(list(fields), align=True)


def indices(values: Any) -> Array:
    """Return a fresh contiguous int64 vector: any other type or layout would compile each kernel again."""
    return np.array(values, np.int64, ndmin=1)
