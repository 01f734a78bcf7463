"""What a move of `trained` costs through `wordzoo serve`, with 16 clients, as a ratio to the same call in Python.

Every answer is compared with Python's. It exits with an error if any differs, or if a ratio is over 3. It needs Linux.
"""

import contextlib
import http.client
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.registry import game_labels

CLIENTS, ROUNDS, REQUESTS_A_ROUND = 16, 5, 192
MOST_RATIO = 3


def positions(game: str, count: int) -> list[dict[str, Any]]:
    """Return views from whole games, in which each move is one of the menu's first three. No view comes twice."""
    batch, rng, views = GameBatch(game), np.random.default_rng(0), dict[str, Any]()
    seed = 0
    while len(views) < count:
        if not batch.acting.any():
            batch.reset([seed])
            seed += 1
        seat = int(batch.acting[0].argmax())
        view = batch.view(0, seat)
        views[json.dumps(view)] = view
        batch.step([0], [seat], [rng.choice(np.flatnonzero(batch.observe([0], [seat]).action_mask)[:3])])
    return list(views.values())


@contextlib.contextmanager
def running_server() -> Iterator[tuple[int, int]]:
    """Give its process id and its port, once it is ready."""
    command = [sys.executable, "-c", "from wordzoo.app.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = iter(server.stdout or [])
            port = int(next(lines).rpartition(":")[2])
            next(line for line in lines if line.startswith("Ready"))
            yield server.pid, port
        finally:
            server.terminate()


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def ask_all(port: int, bodies: list[bytes]) -> list[tuple[str | None, float]]:
    """Return each request's move, or None after an error, and the seconds that it took."""

    def client(number: int) -> list[tuple[str | None, float]]:
        answers = []
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            for body in bodies[number::CLIENTS]:
                start = time.perf_counter()
                connection.request("POST", "/v1/move", body, {"Content-Type": "application/json"})
                answers.append((json.load(connection.getresponse()).get("move"), time.perf_counter() - start))
        return answers

    with ThreadPoolExecutor(CLIENTS) as clients:
        by_client = list(clients.map(client, range(CLIENTS)))
    return [by_client[place % CLIENTS][place // CLIENTS] for place in range(len(bodies))]


def measure(game: str, process: int, port: int) -> bool:
    """Python and the server take turns, so that a change in the machine's load falls on both."""
    bot, polite = policies.load("trained", game), policies.load("trained", game, avoid_slurs=True)
    views = positions(game, ROUNDS * REQUESTS_A_ROUND)
    expected = [polite.for_game(game, 0, {}).move(view) for view in views]
    answers: list[tuple[str | None, float]] = []
    python_cpu = python_wall = server_cpu = server_wall = 0.0
    for first in range(0, len(views), REQUESTS_A_ROUND):
        share = views[first : first + REQUESTS_A_ROUND]
        bodies = [json.dumps({"game": game, "policy": "trained", "view": view}).encode() for view in share]
        cpu, wall = time.process_time(), time.perf_counter()
        for view in share:
            bot.move(view)
        python_cpu, python_wall = python_cpu + time.process_time() - cpu, python_wall + time.perf_counter() - wall
        cpu, wall = cpu_seconds(process), time.perf_counter()
        answers += ask_all(port, bodies)
        server_cpu, server_wall = server_cpu + cpu_seconds(process) - cpu, server_wall + time.perf_counter() - wall
    errors = sum(move != wanted for (move, _), wanted in zip(answers, expected, strict=True))
    cells = (
        f"`{game}`",
        f"{python_cpu / len(views) * 1000:.2f}",
        f"{server_cpu / len(views) * 1000:.2f}",
        f"{server_cpu / python_cpu:.2f}",
        f"{len(views) / server_wall:,.0f}",
        f"{server_wall / python_wall:.2f}",
        f"{np.percentile([seconds for _, seconds in answers], 99) * 1000:.0f}",
        f"{errors}",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
    return not errors and max(server_cpu / python_cpu, server_wall / python_wall) <= MOST_RATIO


def main() -> None:
    os.environ["WORDZOO_THREADS"] = "1"
    print(
        "| game | Python, CPU ms | server, CPU ms | CPU ratio | requests a second | elapsed ratio | p99, ms | errors |"
    )
    print("|---" * 8 + "|")
    with running_server() as (process, port):
        failed = [game for game in sys.argv[1:] or game_labels() if not measure(game, process, port)]
    if failed:
        sys.exit(f"There were errors, or a ratio was over {MOST_RATIO}, in {', '.join(failed)}.")


if __name__ == "__main__":
    main()
