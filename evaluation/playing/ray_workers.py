"""Workers on Ray."""

import contextlib
import logging
import os
import pickle
import socket
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

import ray
from ray import cloudpickle
from ray.exceptions import RayError, RayTaskError

from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.lexicon import SHIPPED
from wordzoo.evaluation.playing.workers import Lost, Pool, Workers

LOCAL = "local"
_REPLAYS = 3
"""How often a job is started again when its worker dies."""
_SECONDS_TO_CONNECT = 10
_READ_RELEASE = "2.61"
"""The release whose source `_confined` was written against. Read another's before changing this and pyproject.toml."""
_HEAD_STARTERS = {"start_gcs_server", "start_monitor", "start_ray_client_server", "start_api_server"}
_LOCAL_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_worker_niceness": "0",  # at Ray's low priority, workers all but stop on a busy machine
}
_DROPPED_VARIABLES = ("RAY_", "TPU_DEVICE_PLUGIN_ADDR")
"""Many of these name another host: a cluster, a Redis, a collector of events, or a place to spill objects to."""
_KEPT_VARIABLES = ("RAY_TMPDIR", "RAY_AUTH_", "RAY_USE_TLS", "RAY_TLS_")


def _start_local(cpus: int | None, **keywords: Any) -> None:
    """Start a Ray that stays on loopback and reports to nobody, or else refuse before any process starts."""
    with _confined():
        ray.init(
            LOCAL,
            num_cpus=cpus,
            resources={"TPU": 0},  # if Ray finds a TPU, it asks the cloud's metadata address about it
            include_dashboard=False,
            logging_level=logging.ERROR,
            **keywords,
        )


@contextlib.contextmanager
def _confined() -> Iterator[None]:
    """Patch Ray's private parts, since it has no public switch for loopback, and check that the patches work.

    Even with usage statistics off, Ray's API server asks the cloud providers' metadata addresses where it runs, so
    that server, which jobs do not need, is not started. Under `uv run`, each worker would install packages anew.
    """
    if not ray.__version__.startswith(f"{_READ_RELEASE}."):
        _refuse(f"this is Ray {ray.__version__}, and not {_READ_RELEASE}")
    if os.environ.get("RAY_grpc_enable_http_proxy", "0").lower() not in ("", "0", "false"):  # noqa: SIM112
        _refuse("RAY_grpc_enable_http_proxy is set", "Unset it")  # Ray may have read it already
    with contextlib.ExitStack() as patches:
        patches.enter_context(mock.patch.dict(os.environ, _local_environment(), clear=True))
        try:
            for name, value in {
                "ray_constants.ENABLE_RAY_CLUSTER": False,
                "ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV": False,
                "node.Node.start_api_server": lambda *_, **__: None,
                "services.node_ip_address_from_perspective": lambda *_, **__: _refuse("it seeks an outside address"),
            }.items():
                patches.enter_context(mock.patch(f"ray._private.{name}", value))
            _check_patches()
        except (AttributeError, ImportError) as error:
            _refuse(f"a private part of Ray is missing ({error})")
        yield


def _local_environment() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_DROPPED_VARIABLES) or name.startswith(_KEPT_VARIABLES)
    } | _LOCAL_ENVIRONMENT


def _check_patches() -> None:
    if ray._private.client_mode_hook.is_client_mode_enabled_by_default:
        _refuse("RAY_CLIENT_MODE is set", "Unset it")
    address = ray.util.get_node_ip_address()  # type: ignore[no-untyped-call]
    if address not in ("127.0.0.1", "::1"):
        _refuse(f"it would listen on {address}")
    # Calling this method would start the processes, so the names in its code are read instead.
    names = ray._private.node.Node.start_head_processes.__code__.co_names
    if {name for name in names if name.startswith("start_")} != _HEAD_STARTERS:
        _refuse("it starts its servers in an unknown way")


def _refuse(reason: str, remedy: str = f'Run pip install --force-reinstall "ray=={_READ_RELEASE}.*"') -> NoReturn:
    raise InputError(
        f"A local Ray cannot be kept on loopback: {reason}. {remedy}, or give the address of a Ray that you started."
    ) from None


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
    return (lexicon.name,) if lexicon.name in SHIPPED and lexicon.alphabet == ENGLISH else lexicon.contents()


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
