"""One thread pool, over which kernels run on slices of a batch."""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from wordzoo.envs.errors import InputError

Result = TypeVar("Result")

_SMALLEST_SLICE = 12  # fewer rows take less time than waking a thread


def thread_count() -> int:
    asked = os.environ.get("WORDZOO_THREADS")
    if not asked:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not asked.isdecimal() or int(asked) < 1:
        raise InputError(f"WORDZOO_THREADS must be a whole number from 1 up, not {asked!r}.")
    return int(asked)


def run_sliced(kernel: Callable[..., Result], rows: int, *args: Any) -> list[Result]:
    """Call `kernel(start, stop, *args)` on slices that cover the rows, and return the results in order."""
    slices = min(thread_count(), rows // _SMALLEST_SLICE) if rows >= 2 * _SMALLEST_SLICE else 1
    if slices == 1:
        return [kernel(0, rows, *args)]
    bounds = [rows * part // slices for part in range(slices + 1)]
    others = [_pool().submit(kernel, bounds[part], bounds[part + 1], *args) for part in range(1, slices)]
    try:
        first = kernel(0, bounds[1], *args)
    finally:
        wait(others)
    return [first, *(other.result() for other in others)]


@functools.cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(os.cpu_count() or 1, thread_count()), thread_name_prefix="wordzoo")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child inherits the pool but none of its threads
