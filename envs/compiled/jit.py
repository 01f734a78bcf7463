"""The decorators for compiled code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from wordzoo.envs.compiled.cache import KernelCache
from wordzoo.envs.compiled.pipeline import Pipeline

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": Pipeline}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    dispatcher = numba.njit(**_SHARED, _nrt=True, forceinline=False)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls.

    It counts no references, which is what makes it free to call. So it must not allocate or return an array.
    """
    return cast(Function, numba.njit(**_SHARED, _nrt=False, no_cpython_wrapper=True, forceinline=False)(function))


def inlined(function: Function) -> Function:
    """A `helper` that is always inlined, for the body of a hot loop."""
    return cast(Function, numba.njit(**_SHARED, _nrt=False, no_cpython_wrapper=True, forceinline=True)(function))
