"""Workers on Ray."""

import contextlib
import logging
import os
import pickle
import socket
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any
from unittest import mock

import ray
from ray import cloudpickle
from ray.exceptions import RayError, RayTaskError

from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.lexicon.lexicon import SHIPPED
from wordzoo.evaluation.playing.workers import Lost, Pool, Workers

LOCAL = "local"
_REPLAYS = 3
"""How often a job is started again when its worker dies."""
_SECONDS_TO_CONNECT = 10
_LOCAL_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_worker_niceness": "0",  # at Ray's low priority, workers all but stop on a busy machine
}


def _start_local(cpus: int | None, **keywords: Any) -> None:
    """Start a Ray that stays on loopback and reports to nobody.

    Ray has no public switch for either. Even with usage statistics off, its API server asks the cloud providers'
    metadata addresses where it runs, so that server, which jobs do not need, is not started.
    """
    with (
        mock.patch.dict(os.environ, _LOCAL_ENVIRONMENT),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        mock.patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init(LOCAL, num_cpus=cpus, include_dashboard=False, logging_level=logging.ERROR, **keywords)


@contextlib.contextmanager
def connected(address: str, cpus: int, modules: Iterable[str]) -> Iterator[Workers]:
    """A Ray that this process has joined already is used as it is, and left running."""
    ours = not ray.is_initialized()
    try:
        if ours and address == LOCAL:
            _start_local(cpus if cpus > 1 else None, log_to_driver=False, runtime_env=_with_modules(modules))
        elif ours:
            _join(address, _with_modules(modules))
        ray.util.register_serializer(Lexicon, serializer=_packed, deserializer=_unpacked)
        yield _RayWorkers()
    finally:
        if ours:
            ray.shutdown()


def _join(address: str, environment: dict[str, Any]) -> None:
    host, _, port = address.removeprefix("ray://").rpartition(":")
    try:
        if address != "auto":  # Ray itself would go on trying for many minutes
            if not port.isdecimal():
                raise ValueError('it must be "local", "auto" or HOST:PORT')
            socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, runtime_env=environment)
    except (OSError, OverflowError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot join the Ray at {address}: {str(error).rstrip('.')}.") from None


def _with_modules(modules: Iterable[str]) -> dict[str, Any]:
    """Those in the working folder are sent along. Any other must be installed on the workers."""
    tops = {module.split(".")[0] for module in modules}
    paths = [path for top in sorted(tops) for path in (Path(f"{top}.py"), Path(top)) if _is_code(path)]
    return {"py_modules": [str(path.absolute()) for path in paths]} if paths else {}


def _is_code(path: Path) -> bool:
    return path.is_file() if path.suffix else any(path.glob("*.py"))


def _packed(lexicon: Lexicon) -> tuple[Any, ...]:
    """A plain pickle only names a lexicon, and another machine does not have the user's file."""
    return (lexicon.name,) if lexicon.name in SHIPPED else (lexicon._words, lexicon.tiers, lexicon.name)


def _unpacked(packed: tuple[Any, ...]) -> Lexicon:
    return Lexicon(*packed) if len(packed) > 1 else Lexicon.load(packed[0])


def _sendable(thing: Any) -> bytes:
    """Left to Ray, arrays would arrive read-only, and kernels cannot work on those."""
    try:
        return bytes(cloudpickle.dumps(thing))  # type: ignore[no-untyped-call]
    except (TypeError, AttributeError, pickle.PicklingError) as error:
        raise InputError(f"A policy cannot be sent to Ray ({error}). Name it as module:callable.") from None


def _do(shared: bytes, work: bytes) -> bytes:
    os.environ["WORDZOO_THREADS"] = "1"  # Ray has a worker for each core
    try:
        context, (function, job) = pickle.loads(shared), pickle.loads(work)
    except ImportError as error:
        raise InputError(f"Ray's workers cannot load the job: {error}. Install that on every machine.") from None
    return _sendable(function(context, job))


class _RayWorkers(Pool):
    def __init__(self) -> None:
        self._task = ray.remote(num_cpus=1, max_retries=_REPLAYS)(_do)

    @property
    def count(self) -> int:  # type: ignore[override]
        return max(1, int(ray.cluster_resources().get("CPU", 1)))

    def _share(self, shared: Any) -> Any:
        return ray.put(_sendable(shared))

    def _start(self, function: Callable[..., Any], shared: Any, job: Any) -> Future[Any]:
        future: Future[Any] = self._task.remote(shared, _sendable((function, job))).future()
        return future

    def _result(self, future: Future[Any]) -> Any:
        try:
            return pickle.loads(future.result())
        except RayTaskError as error:
            if isinstance(error.cause, InputError):
                raise error.cause from None
            raise
        except RayError as error:
            return Lost(f"{type(error).__name__} on each of {_REPLAYS + 1} tries")
