"""Envs in worker processes, from a parent that has started our threads and torch's."""

import multiprocessing
import signal
import threading
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv
from support import run_python, same, vector

METHODS = [method for method in ("fork", "spawn") if method in multiprocessing.get_all_start_methods()]
SEARCH = "search@effort=0.25"  # its rollouts are a batch large enough for threads, so each worker needs a pool
STEPS = 5

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def makers(opponents):
    def make():
        if multiprocessing.parent_process() and hasattr(signal, "alarm"):
            signal.alarm(120)  # a worker that hangs must die, or the test would wait for ever
        options = {"size": 5, "max_words": 2, "opponents": opponents, "illegal": "raise"}
        return gymnasium.make("wordzoo.envs:wordzoo/unscrabbled_duel-v0", **options)

    return [make, make]


def last_legal(masks):
    return np.array([np.flatnonzero(mask)[-1] for mask in masks])


def play_gymnasium(envs):
    with closing(envs):
        envs.reset(seed=5)
        return [envs.step(last_legal(envs.call("action_masks")))[:4] for _ in range(STEPS)]


def play_sb3(envs):
    with closing(envs):
        envs.seed(5)
        envs.reset()
        return [envs.step(last_legal(envs.env_method("action_masks")))[:3] for _ in range(STEPS)]


def play_batch():
    envs = vector("unscrabbled_duel", 64, size=5)
    envs.reset(seed=0)
    return [envs.step(last_legal(envs.action_masks()))[:4] for _ in range(STEPS)]


@pytest.fixture(autouse=True)
def after_a_threaded_batch(monkeypatch):
    monkeypatch.setenv("WORDZOO_THREADS", "2")
    play_batch()
    assert any(thread.name.startswith("wordzoo") for thread in threading.enumerate())


@pytest.fixture
def threaded_torch():
    torch = pytest.importorskip("torch")
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    torch.ones(512, 512).exp() @ torch.ones(512, 512)  # large enough to start its threads
    yield torch
    torch.set_num_threads(before)


@pytest.mark.parametrize("method", METHODS)
def test_async_vector_env_plays_as_one_process_does(method):
    here = play_gymnasium(SyncVectorEnv(makers(SEARCH)))
    assert same(play_gymnasium(AsyncVectorEnv(makers(SEARCH), context=method)), here)
    assert any(terminated.any() for _, _, terminated, _ in here)


@pytest.mark.parametrize("method", METHODS)
def test_subproc_vec_env_plays_as_one_process_does(method, threaded_torch):
    from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

    one_of_each = [makers(SEARCH)[0], makers("trained")[0]]
    here = play_sb3(DummyVecEnv(one_of_each))
    assert same(play_sb3(SubprocVecEnv(one_of_each, start_method=method)), here)
    assert any(done.any() for _, _, done in here)


FIRST_NETWORK_AFTER_A_FORK = """
import multiprocessing, signal, gymnasium, torch
def play(opponents):
    env = gymnasium.make("wordzoo.envs:wordzoo/unscrabbled_duel-v0", opponents=opponents)
    env.reset(seed=0)
    env.step(0)
play("greedy")
torch.set_num_threads(2)
torch.ones(512, 512).exp() @ torch.ones(512, 512)
worker = multiprocessing.get_context("fork").Process(target=lambda: (signal.alarm(120), play("trained")))
worker.start()
worker.join()
print(worker.exitcode)
"""


@pytest.mark.skipif("fork" not in METHODS, reason="needs fork")
def test_a_forked_worker_may_be_the_first_to_load_a_network():
    pytest.importorskip("torch")
    assert run_python(FIRST_NETWORK_AFTER_A_FORK).stdout.strip() == "0"


def test_a_threaded_batch_plays_the_same_while_torch_runs_its_threads(threaded_torch):
    alone, done, products = play_batch(), threading.Event(), []

    def multiply():
        while not done.is_set():
            products.append(float((threaded_torch.ones(256, 256) @ threaded_torch.ones(256, 256)).mean()))

    beside = threading.Thread(target=multiply)
    beside.start()
    try:
        assert all(same(play_batch(), alone) for _ in range(5))
    finally:
        done.set()
        beside.join()
    assert set(products) == {256}
