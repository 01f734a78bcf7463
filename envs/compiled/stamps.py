"""A kernel's stamp: a hash of all that goes into its machine code, and of nothing else.

The stamp follows the names that the kernel uses to its helpers and constants, and theirs in turn. So an edit to any of
them takes effect, while a comment, a docstring or a Python function in the same file recompiles nothing.
"""

import hashlib
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

# These files decide how code is generated, and no name in a kernel leads to them.
_COMPILER = b"".join((Path(__file__).parent / name).read_bytes() for name in ("lanes.py", "linking.py", "pipeline.py"))


def stamp_of(function: Callable[..., Any]) -> bytes:
    return hashlib.sha256(_COMPILER + "\n".join(_describe(function, set())).encode()).digest()


def describe_type(kind: Any) -> str:
    """Return a numba type in words. Its `repr` would leave out a named tuple's module and the names of its fields."""
    named: Any = getattr(kind, "instance_class", None)
    if not hasattr(named, "_fields"):
        return repr(kind)
    return f"{named.__module__}.{named.__name__}{named._fields}({', '.join(map(describe_type, kind))})"


def _describe(value: Any, seen: set[int]) -> Iterator[str]:
    if hasattr(value, "__wrapped__"):  # a compiled function or an intrinsic
        yield repr(sorted(getattr(value, "targetoptions", {}).items()))
        yield from _describe(value.__wrapped__, seen)
    elif isinstance(value, types.FunctionType):
        yield f"{value.__module__}.{value.__qualname__}"
        if id(value) not in seen and not value.__module__.startswith(("numba.", "numpy.", "llvmlite.")):
            seen.add(id(value))
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            yield from _describe((value.__defaults__, *closure), seen)
            yield from _describe_code(value.__code__, value, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple):
        yield f"{getattr(value, '_fields', '')}{len(value)}"
        for item in value:
            yield from _describe(item, seen)
    elif isinstance(value, type | types.ModuleType):
        yield f"{value.__name__}{getattr(value, '_fields', '') if isinstance(value, type) else ''}"
    else:
        yield repr(value)


def _describe_code(code: types.CodeType, function: types.FunctionType, seen: set[int]) -> Iterator[str]:
    yield f"{code.co_code.hex()}{code.co_names}"
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _describe_code(constant, function, seen)
        else:
            yield "a docstring" if constant is not None and constant is function.__doc__ else repr(constant)
    for name in code.co_names:
        value = function.__globals__.get(name)
        yield from _describe(value, seen)
        if isinstance(value, types.ModuleType) and value.__name__.startswith("wordzoo."):
            yield from _describe(tuple(vars(value).get(attribute) for attribute in code.co_names), seen)
