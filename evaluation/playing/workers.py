"""Doing jobs in this thread, on several threads or over Ray. Results come in the jobs' order, whoever does them."""

import collections
import contextlib
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar

from wordzoo.policies.extras import require_extra

Shared = TypeVar("Shared")
SomeJob = TypeVar("SomeJob")
Result = TypeVar("Result")

_JOBS_AHEAD = 3
"""For each worker. More would keep more finished work waiting, unsaved, behind a slow job."""


class Lost(NamedTuple):
    """In place of a result, when every worker that took the job died."""

    reason: str


class Workers:
    """The plain kind does each job here, when its result is asked for."""

    count = 1

    def map(
        self, function: Callable[[Shared, SomeJob], Result], shared: Shared, jobs: Iterable[SomeJob]
    ) -> Iterator[tuple[SomeJob, Result | Lost]]:
        sent = self._share(shared)
        started: collections.deque[tuple[SomeJob, Callable[[], Any]]] = collections.deque()
        for job in jobs:
            started.append((job, self._start(function, sent, job)))
            if len(started) >= _JOBS_AHEAD * self.count:
                first, wait = started.popleft()
                yield first, wait()
        for job, wait in started:
            yield job, wait()

    def _share(self, shared: Any) -> Any:
        return shared

    def _start(self, function: Callable[..., Any], shared: Any, job: Any) -> Callable[[], Any]:
        """Returns what waits for the result."""
        return lambda: function(shared, job)


class _Threads(Workers):
    def __init__(self, pool: ThreadPool, count: int) -> None:
        self._pool, self.count = pool, count

    def _start(self, function: Callable[..., Any], shared: Any, job: Any) -> Callable[[], Any]:
        return self._pool.apply_async(function, (shared, job)).get


def check_ray(address: str | None) -> None:
    if address is not None:
        require_extra("ray", "Running over Ray", "ray")


@contextlib.contextmanager
def start_workers(threads: int = 1, ray: str | None = None, modules: Iterable[str] = ()) -> Iterator[Workers]:
    """`modules` are the user's own, which Ray's workers must be able to import."""
    if ray is not None:
        check_ray(ray)
        from wordzoo.evaluation.playing.ray_workers import connected

        with connected(ray, threads, modules) as workers:
            yield workers
    elif threads > 1:
        with ThreadPool(threads) as pool:  # unlike an executor's, its threads do not hold up an exit on Ctrl-C
            yield _Threads(pool, threads)
    else:
        yield Workers()
