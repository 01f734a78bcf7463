"""One thread pool, over which kernels run on slices of a batch."""

import functools
import itertools
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from wordzoo.envs.errors import InputError

Result = TypeVar("Result")

_SMALLEST_SLICE = 16  # fewer rows take less time than waking a thread
_SLICE_RANGE = 32  # of the largest slice over the smallest
LIGHT_SLICE = 256
"""The `smallest` for a kernel that takes about a microsecond a row."""
HEAVY_SLICE = 1
"""And for one that takes about a hundred."""


def thread_count() -> int:
    asked = os.environ.get("WORDZOO_THREADS")
    if not asked:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not asked.isdecimal() or int(asked) < 1:
        raise InputError(f"WORDZOO_THREADS must be a whole number from 1 up, not {asked!r}.")
    return int(asked)


def run_sliced(kernel: Callable[..., Result], rows: int, *args: Any, smallest: int = _SMALLEST_SLICE) -> list[Result]:
    """Call `kernel(start, stop, *args)` on slices that cover the rows, and return the results in order."""
    threads = min(thread_count(), rows // smallest) if rows >= 2 * smallest else 1
    if threads == 1:
        return [kernel(0, rows, *args)]
    waiting, results = deque(_slices(rows, threads, smallest)), {}

    def work(take: Callable[[], tuple[int, int]]) -> None:
        while True:
            try:
                start, stop = take()
            except IndexError:
                return
            results[start] = kernel(start, stop, *args)

    # Working from opposite ends, threads meet the same games at each step, and find them in their own core's cache.
    asked = [_pool().submit(work, waiting.popleft if other % 2 else waiting.pop) for other in range(threads - 1)]
    try:
        work(waiting.popleft)
    finally:
        waiting.clear()
        started = [other for other in asked if not other.cancel()]
        errors = [other.exception() for other in started]
    for error in filter(None, errors):
        raise error
    return [results[start] for start in sorted(results)]


@functools.lru_cache(maxsize=1024)
def _slices(rows: int, threads: int, smallest: int) -> list[tuple[int, int]]:
    """Rows differ a hundredfold in cost, so slices shrink toward the middle, where the threads finish together."""
    start, stop, cuts = 0, rows, {0, rows}
    while stop - start >= 2 * smallest:
        size = min(max((stop - start) // (3 * threads), smallest), _SLICE_RANGE * smallest)
        start, stop = start + size, stop - size
        cuts |= {start, stop}
    return list(itertools.pairwise(sorted(cuts)))


@functools.cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(os.cpu_count() or 1, thread_count()), thread_name_prefix="wordzoo")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child inherits the pool but none of its threads
