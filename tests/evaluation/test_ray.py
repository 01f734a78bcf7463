"""Ray takes seconds to start, so one test does all that needs it."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from wordzoo import evaluation
from wordzoo.envs import InputError, Lexicon

POLICIES = """
import os, pathlib, signal, threading

CLIENT = threading.Lock()

def dies_once(observation, mask):
    mark = pathlib.Path({mark!r})
    with CLIENT:
        if os.getpid() != {driver} and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
    return int(mask.sum()) // 4
"""
EXPERT = {
    "game": "unscrabbled_duel",
    "steps": 0,
    "options": {"max_words": 3},
    "expert": {"steps": 48, "round_steps": 24, "envs": 12, "guided": True, "teacher": "search@effort=0.1"},
    "evaluation": {"games": 2, "baselines": []},
}


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(inner) for key, inner in value.items() if key != "seconds_per_move"}
    return [*map(without_times, value)] if isinstance(value, list) else value


def listening_hosts():
    """Where this process and its descendants accept connections."""
    import psutil  # Ray brings its own copy

    hosts = set()
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            hosts |= {one.laddr.ip for one in process.net_connections() if one.status == psutil.CONN_LISTEN}
    return hosts


@pytest.mark.slow
def test_results_over_ray_equal_those_without_even_if_a_worker_is_killed(tmp_path, monkeypatch):
    import ray

    from wordzoo.evaluation.playing import ray_workers
    from wordzoo.training import config, train

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))  # Ray leaves a token there
    Path("on_ray.py").write_text(POLICIES.format(mark=str(tmp_path / "killed"), driver=os.getpid()))
    own_words = Lexicon.from_words(list(Lexicon.load("everyday"))[::9])

    def everything(name, **where):
        entrants, rules = ["on_ray:dies_once", "random"], {"lexicon": own_words, "max_words": 5}
        results = [
            evaluation.tournament("unscrabbled_duel", entrants, 8, out=f"{name}-games", **rules, **where),
            evaluation.benchmark("casual", "lucky", quick=True, **where),
            evaluation.sweep("unscrabbled_duel", {"size": [5, 6]}, "random", 2, **rules, **where),
            evaluation.study("dream_original", quick=True, **where),
        ]
        train(config.Config(**EXPERT), f"{name}-run", **where)
        files = f"{name}-games/games.jsonl", f"{name}-run/weights.safetensors"
        return without_times(results), [Path(file).read_bytes() for file in files]

    here = everything("here")
    with ray_workers.connected("local", 2, ["on_ray"]):
        (node,) = ray.nodes()
        assert node["NodeManagerAddress"] == "127.0.0.1"
        assert "dashboard" not in ray._private.worker.global_worker.node.all_processes
        assert everything("there", ray="local") == here and Path("killed").exists()
        hosts = listening_hosts()
        assert hosts and hosts <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
        arguments = "evaluate lucky --policy greedy --games 4 --json --ray " + ray.get_runtime_context().gcs_address
        loopback = {**os.environ, "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        command = [sys.executable, "-c", "from wordzoo.app.cli import main; main()", *arguments.split()]
        joined = subprocess.run(command, env=loopback, capture_output=True, check=True, timeout=200)
        assert json.loads(joined.stdout)["mean"] == evaluation.evaluate("lucky", "greedy", games=4).summary["mean"]
        monkeypatch.setattr(ray_workers, "_REPLAYS", 0)
        with pytest.warns(UserWarning, match="WorkerCrashedError"):
            deadly = evaluation.evaluate("lucky", lambda *_: os.kill(os.getpid(), signal.SIGKILL), games=1, ray="local")
        assert deadly.summary["unplayed"] == 1
    assert not ray.is_initialized()


def test_an_address_with_no_ray_is_refused_at_once():
    pytest.importorskip("ray")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{closed.getsockname()[1]}", "locl"):
            with pytest.raises(InputError, match="Cannot join the Ray"):
                evaluation.evaluate("lucky", "greedy", games=2, ray=address)
