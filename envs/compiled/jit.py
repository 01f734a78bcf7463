"""The decorators for compiled code."""

import functools
import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from wordzoo.envs.compiled.numba_parts import CACHE_PARTS, COMPILER_PARTS, missing_parts

Function = TypeVar("Function", bound=Callable[..., Any])

# numba compiles a helper again for each literal that it is given. So kernels pass these, and numbers as `int64(0)`.
TRUE, FALSE = cast(bool, np.True_), cast(bool, np.False_)

_ADVICE = "Install WordZoo again with pip, which then picks a numba and an llvmlite that it works with."

if _missing := missing_parts(COMPILER_PARTS):
    raise ImportError(f"WordZoo cannot compile with numba {numba.__version__}, which lacks {_missing}. {_ADVICE}")
if _missing := missing_parts(CACHE_PARTS):
    warnings.warn(
        f"numba {numba.__version__} lacks {_missing}, so every process compiles the kernels again. {_ADVICE}",
        stacklevel=1,
    )


def _compiled(function: Function, **flags: bool) -> Any:
    from wordzoo.envs.compiled.pipeline import Pipeline  # it can be imported only once the check above has passed

    return numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, pipeline_class=Pipeline, **flags)(
        function
    )


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    dispatcher = _compiled(function, _nrt=True, forceinline=False)
    if not _missing:
        from wordzoo.envs.compiled.cache import KernelCache

        dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def step_kernel(function: Function) -> Function:
    """Compile a `kernel` that runs at every step, and whose arguments are always of the same types.

    numba takes longer to work out those types than a step takes, so it does that only for the first call. When it
    checks bounds, as one leg of CI has it do, every call's types are checked too.
    """
    dispatcher: Any = kernel(function)
    entry_points: list[Callable[..., Any]] = []

    @functools.wraps(function)
    def call(*args: Any) -> Any:
        if entry_points:
            return entry_points[0](*args)
        result = dispatcher(*args)
        (compiled,) = dispatcher.overloads.values()
        if not numba.config.BOUNDSCHECK:
            entry_points.append(compiled.entry_point)
        return result

    return cast(Function, call)


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls.

    It counts no references, which is what makes it free to call. So it must not allocate or return an array.
    """
    return cast(Function, _compiled(function, _nrt=False, no_cpython_wrapper=True, forceinline=False))


def inlined(function: Function) -> Function:
    """Compile a `helper` that is always inlined, for the body of a hot loop."""
    return cast(Function, _compiled(function, _nrt=False, no_cpython_wrapper=True, forceinline=True))


def allocating(function: Function) -> Function:
    """Compile a `helper` that may allocate and return arrays. Only a kernel, or another of its kind, may call it."""
    return cast(Function, _compiled(function, _nrt=True, no_cpython_wrapper=True, forceinline=False))
