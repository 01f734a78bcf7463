"""Runs the HTTP server, and meanwhile loads what its first requests would otherwise wait for."""

import contextlib
import errno
import socket
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import uvicorn

from wordzoo.app.serving.guard import PAGE, Access
from wordzoo.app.serving.routes import build_app
from wordzoo.app.serving.service import Service
from wordzoo.app.serving.warming import rehearsals
from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted

_SECONDS_KEPT_OPEN = 75
"""A client that reuses a connection just as it is closed gets an error, so clients should be the ones to close."""
_SECONDS_TO_FINISH = 10


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:  # the last two: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port, or any with --port 0.") from None
        raise InputError(f"Cannot listen on port {port} of {quoted(host)}: {error}.") from None
    # With Nagle's algorithm, which connections inherit, the body of an answer would wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.contextmanager
def built_server(service: Service, access: Access, threads: int, ready: threading.Event) -> Iterator[uvicorn.Server]:
    with ThreadPoolExecutor(threads, "wordzoo-request") as workers:
        yield uvicorn.Server(
            uvicorn.Config(
                build_app(service, access, workers, ready),
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=_SECONDS_KEPT_OPEN,
                timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            )
        )


def serve(service: Service, listener: socket.socket, access: Access, threads: int) -> None:
    host, port = listener.getsockname()[:2]
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    warnings.simplefilter("ignore", UserWarning)  # Python would remember each wording that a request brings about
    ready = threading.Event()
    with built_server(service, access, threads, ready) as server:
        print(f"WordZoo is at {address}\nIts calls are described at {address}{PAGE}\nPress Ctrl+C to stop.", flush=True)
        preparing = threading.Thread(target=_prepare, args=[service, ready, lambda: server.should_exit])
        preparing.start()
        try:
            with contextlib.suppress(KeyboardInterrupt):
                server.run([listener])
        finally:
            server.should_exit = True
            preparing.join()


def _prepare(service: Service, ready: threading.Event, stopped: Callable[[], bool]) -> None:
    for request in rehearsals(service):
        if stopped():
            return
        service.reply(request)
    ready.set()
    with contextlib.suppress(BrokenPipeError):  # a parent process may have read only the address
        print("Ready.", flush=True)
