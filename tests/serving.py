"""The server of `wordzoo play` on a thread, and requests to it."""

import contextlib
import http.client
import json
import threading
import types

from wordzoo.app.web import server
from wordzoo.app.web.catalogue import Catalogue
from wordzoo.envs import crossword, unscrabbled

FEW_TILES = {"tiles": {**dict.fromkeys("BCFHJKMPQVWXYZ", 0), "A": 3, "E": 4, "I": 2, "O": 2, "N": 2, "R": 2, "T": 2}}
SHORT = {
    "unscrabbled": {"max_words": 3},
    "unscrabbled_duel": {"max_words": 3},
    "dream_original": {**FEW_TILES, "words_per_turn": 3},
    "one_percent": FEW_TILES,
    "lucky": {"rounds": 2},
    "lucky_long": {"cards": "AAEEEIIOOLUNNRRSSTTDGMPB"},
    "classic": FEW_TILES,
}
"""Options under which each game is soon over."""


def shortest_word(view):
    return min(unscrabbled.legal_moves(view["grid"]), key=len)


def different_words(view, count):
    moves = crossword.legal_moves(view["board"], view["rack"]).best_first(500)
    return list({move.split()[1].upper(): move for move in moves if len(move.split()[1]) > 3}.values())[:count]


def stop_time(monkeypatch):
    """The server's clock stands at the `now` of what this returns."""
    time = types.SimpleNamespace(now=0, monotonic=lambda: time.now)
    monkeypatch.setattr("wordzoo.app.web.person_match.time", time)
    return time


class Client:
    def __init__(self, port):
        self.port, self.address = port, f"http://{server.HOST}:{port}/"

    def send(self, path, body=None, **headers):
        """The status and the bytes of the answer. With a body it is a POST."""
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
        with contextlib.closing(http.client.HTTPConnection(server.HOST, self.port, timeout=300)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read()

    def ask(self, path, body=None, **headers):
        status, answer = self.send(f"/api/{path}", body, **headers)
        assert status == 200, answer
        return json.loads(answer)

    def refusal(self, path, body=None, status=400):
        answered, answer = self.send(f"/api/{path}", body)
        assert answered == status, answer
        return json.loads(answer)["error"]

    def start(self, game, players, **more):
        return Sitting(self, self.ask("matches", {"game": game, "players": players, **more})["id"])

    def start_daily(self, name="You"):
        return Sitting(self, self.ask("daily/matches", {"name": name})["id"])


class Sitting:
    """One game, with its state as last seen."""

    def __init__(self, client, key):
        self.client, self.key, self.path = client, key, f"matches/{key}"
        self.frames = []
        self.load()

    @property
    def view(self):
        return self.frames[-1]["view"]

    def load(self):
        self._accept(self.client.ask(f"{self.path}?since={len(self.frames)}"))
        return self

    def ask(self, action, **body):
        return self.client.ask(f"{self.path}/{action}", self._at(body))

    def do(self, action, **body):
        self._accept(self.ask(action, **body))

    def refusal(self, action, status=400, **body):
        return self.client.refusal(f"{self.path}/{action}", self._at(body), status)

    def play(self, choose):
        """Take one step: the person's move, which `choose` gives from their view, or else the bots'."""
        if self.state["status"] != "yours":
            self.do("advance")
            return
        if (move := choose(self.view)) != "pass" or self.state["family"] != "crossword":
            self.do("move", move=move)
        if self.state["family"] == "crossword":
            self.do("submit")

    def record(self):
        status, line = self.client.send(f"/api/{self.path}/record")
        assert status == 200, line
        return line

    def finish(self, choose=None):
        """Play to the end. `choose` gives the person's move from their view."""
        while self.state["status"] != "over":
            self.play(choose)
        return self

    def _at(self, body):
        return {"revision": self.state["revision"], "since": len(self.frames), **body}

    def _accept(self, state):
        self.state = state
        self.frames[state["since"] :] = state["frames"]


@contextlib.contextmanager
def serving(*arguments, port=0, **keywords):
    """A server with this `Catalogue`, on a free port unless one is given. The client's `stop` ends it early."""
    with server.listen(port) as listener:
        client = Client(listener.getsockname()[1])
        running = server.build_server(Catalogue(*arguments, **keywords), client.port)
        thread = threading.Thread(target=running.run, args=[[listener]])

        def stop():
            running.should_exit = True
            thread.join()

        client.stop = stop
        thread.start()
        try:
            yield client
        finally:
            stop()


@contextlib.contextmanager
def servers(monkeypatch, data_folder):
    """A function that starts servers, which keep their data in this folder."""
    monkeypatch.setenv("WORDZOO_DATA", str(data_folder))
    with contextlib.ExitStack() as started:
        yield lambda *arguments, **keywords: started.enter_context(serving(*arguments, **keywords))
