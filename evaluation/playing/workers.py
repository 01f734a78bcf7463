"""Runs jobs in this thread, on several threads or over Ray."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, as_completed
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar

Shared = TypeVar("Shared")
SomeJob = TypeVar("SomeJob")
Result = TypeVar("Result")

_JOBS_AHEAD = 3
"""How many jobs are started for each worker. With more, finished work would wait unsaved behind a slow job."""


class Lost(NamedTuple):
    """Stands in for a job's result when every worker that took the job died."""

    reason: str


class Workers:
    """Runs jobs. This base class runs each one in the calling thread, when its result is asked for."""

    count = 1

    def map(
        self,
        function: Callable[[Shared, SomeJob], Result],
        shared: Shared,
        jobs: Iterable[SomeJob],
        in_order: bool = True,
    ) -> Iterator[tuple[SomeJob, Result | Lost]]:
        """Yield each job with its result: in the jobs' order if `in_order`, or else as each one finishes."""
        return ((job, function(shared, job)) for job in jobs)


class Pool(Workers, ABC):
    def map(
        self,
        function: Callable[[Shared, SomeJob], Result],
        shared: Shared,
        jobs: Iterable[SomeJob],
        in_order: bool = True,
    ) -> Iterator[tuple[SomeJob, Result | Lost]]:
        sent, waiting = self._share(shared), iter(jobs)
        started: dict[Future[Any], SomeJob] = {}
        while True:
            for job in itertools.islice(waiting, max(_JOBS_AHEAD * self.count - len(started), 0)):
                started[self._start(function, sent, job)] = job
            if not started:
                return
            future = next(iter(started) if in_order else as_completed(started))
            yield started.pop(future), self._result(future)

    @abstractmethod
    def _start(self, function: Callable[..., Any], shared: Any, job: Any) -> Future[Any]: ...

    def _share(self, shared: Any) -> Any:
        return shared

    def _result(self, future: Future[Any]) -> Any:
        return future.result()


class Threads(Pool):
    def __init__(self, pool: ThreadPool, count: int) -> None:
        self._pool, self.count = pool, count

    def _start(self, function: Callable[..., Any], shared: Any, job: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def run() -> None:
            try:
                future.set_result(function(shared, job))
            except BaseException as error:
                future.set_exception(error)

        self._pool.apply_async(run)
        return future
