"""Starting the workers that a run asks for: none, threads or Ray."""

import contextlib
from collections.abc import Iterable, Iterator
from multiprocessing.pool import ThreadPool

from wordzoo.evaluation.playing.workers import Threads, Workers
from wordzoo.policies.extras import require_extra


def check_ray(address: str | None) -> None:
    if address is not None:
        require_extra("ray", "Running over Ray", "ray")


@contextlib.contextmanager
def start_workers(threads: int = 1, ray: str | None = None, modules: Iterable[str] = ()) -> Iterator[Workers]:
    """Yield the workers for a run. `modules` names the user's modules, which Ray's workers must be able to import."""
    if ray is not None:
        check_ray(ray)
        from wordzoo.evaluation.playing.ray_workers import connected

        with connected(ray, threads, modules) as workers:
            yield workers
    elif threads > 1:
        with ThreadPool(threads) as pool:  # unlike an executor's, its threads do not hold up an exit on Ctrl-C
            yield Threads(pool, threads)
    else:
        yield Workers()
