"""Requests to `wordzoo serve`: straight to its service, to its server on a thread, or to the command itself."""

import contextlib
import functools
import http.client
import json
import subprocess
import sys
import threading

from wordzoo.app.serving import server
from wordzoo.app.serving.guard import Access
from wordzoo.app.serving.offer import Offer
from wordzoo.app.serving.service import Service

COMMAND = [sys.executable, "-c", "from wordzoo.app.cli import main; main()", "serve"]
GRID = {"game": "unscrabbled", "policy": "greedy", "view": {"grid": ["TRAE", "OEIN", "DUES", "KLMO"]}}
BEST = "TRANSOM a1 b1 c1 d2 d3 d4 c4"


class Asker:
    def __init__(self, *arguments, **keywords):
        self.service = Service(Offer(*arguments, **keywords))

    def send(self, request):
        status, body = self.service.reply(request if isinstance(request, bytes) else json.dumps(request).encode())
        return status, json.loads(body)

    def ask(self, request, **more):
        status, answer = self.send(request | more)
        assert status == 200, answer
        return answer

    def refusal(self, request, status=400, **more):
        answered, answer = self.send(request | more if more else request)
        assert answered == status, answer
        return answer["error"]


@functools.cache
def usual():
    """The service of a plain `wordzoo serve`."""
    return Asker()


class Caller:
    def __init__(self, port):
        self.port, self.address = port, f"http://127.0.0.1:{port}"

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300))

    def send(self, path, body=None, method=None, **headers):
        """The status, the answer and its headers. With a body it is a POST, and an iterator is sent in chunks."""
        body = json.dumps(body) if isinstance(body, dict) else body
        with self.connect() as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method or ("GET" if body is None else "POST"), path, body, named)
            answer = connection.getresponse()
            content = answer.read()
            is_json = answer.headers["Content-Type"] == "application/json"
            return answer.status, json.loads(content) if is_json else content, answer.headers


@contextlib.contextmanager
def listening(service=None, threads=4, **access):
    with (
        server.listen("127.0.0.1", 0) as listener,
        server.built_server(service or usual().service, Access(**access), threads, threading.Event()) as running,
    ):
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield Caller(listener.getsockname()[1])
        finally:
            running.should_exit = True
            thread.join()


@contextlib.contextmanager
def started(*arguments, **keywords):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], **pipes, **keywords) as process:
        try:
            yield process
        finally:
            process.kill()
