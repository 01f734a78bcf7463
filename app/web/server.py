"""Runs the page's server, which listens on loopback only."""

import errno
import socket
import threading
import webbrowser

import uvicorn

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.routes import build_app
from wordzoo.envs import InputError

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = "is in use, perhaps by another wordzoo play" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InputError(f"Port {port} {reason}. Choose another with --port, or any free one with --port 0.") from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def build_server(catalogue: Catalogue, port: int) -> uvicorn.Server:
    app = build_app(catalogue, port)
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="on", ws="none", proxy_headers=False))


def serve(catalogue: Catalogue, listener: socket.socket, open_browser: bool) -> None:
    port = listener.getsockname()[1]
    address = f"http://{HOST}:{port}/" + (f"#/new/{catalogue.first_game}" if catalogue.first_game else "")
    server = build_server(catalogue, port)
    print(f"WordZoo is at {address}\nPress Ctrl+C to stop.", flush=True)
    if open_browser:  # a text browser would not return until it is closed
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    try:
        server.run([listener])
    except KeyboardInterrupt:
        print("\nStopped.")
