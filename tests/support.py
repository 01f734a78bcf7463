"""Ways to make and play games that many tests share."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import gymnasium
import numpy as np
import pettingzoo
import pytest

from wordzoo.envs import registry
from wordzoo.envs.core.records import SPELLS

ROOT = Path(__file__).parents[1]
KINDS = {game.label: game for game in registry.GAMES.values()}
GAMES = list(KINDS)
SIMULTANEOUS = [game for game in GAMES if KINDS[game].simultaneous]

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs torch")


def aec(game, **options):
    return pettingzoo.make("aec", f"wordzoo/{game}-v0", **{"illegal": "raise", **options})


def parallel(game, **options):
    return pettingzoo.make("parallel", f"wordzoo/{game}-v0", **{"illegal": "raise", **options})


def seat(game, **options):
    return gymnasium.make(f"wordzoo.envs:wordzoo/{game}-v0", **{"illegal": "raise", **options}).unwrapped


def vector(game, count, **options):
    return gymnasium.make_vec(f"wordzoo.envs:wordzoo/{game}-v0", count, **{"illegal": "raise", **options})


def at(game, view, seed=0, **options):
    """A text env that holds a position."""
    env = aec(game, **{"actions": "text", **options})
    env.reset(seed=seed, options={"view": view})
    return env


def pick(mask, rng):
    return int(rng.choice(np.flatnonzero(mask)))


def random_action(env, rng):
    agent = env.agent_selection
    if env.options.mode_of(env.possible_agents.index(agent)) == "text":
        return str(rng.choice(env.legal_moves(agent)))
    return pick(env.observe(agent)["action_mask"], rng)


def is_over(env):
    view = env.view("player_0")
    return view["over"] or view["truncated"]


def positions(env, seed, most=10**9):
    """Start a game and play it at random, yielding the agent to act before each step."""
    env.reset(seed=seed)
    rng = np.random.default_rng(seed)
    for _ in range(most):
        if is_over(env):
            return
        yield env.agent_selection
        env.step(random_action(env, rng))


def play_out(env, seed):
    """Play on at random to the end, and return each (agent, reward) that `last` gave."""
    rng, rewards = np.random.default_rng(seed), []
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        rewards.append((agent, reward))
        env.step(None if terminated or truncated else random_action(env, rng))
    return rewards


def same(first, second):
    """Deep equality over dicts, sequences and arrays."""
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(same(first[key], second[key]) for key in first)
    if isinstance(first, list | tuple):
        return len(first) == len(second) and all(map(same, first, second))
    return np.array_equal(first, second)


def spelled_moves(env, agent):
    """Every move that `spell` can finish from here, once for each way. It fails on a dead end."""
    batch, number, moves = env._batch.clone(), env.possible_agents.index(agent), []
    while len(batch):
        games = np.arange(len(batch))
        masks = batch.observe(games, np.full(len(batch), number), "spell").action_mask
        assert masks.any(axis=1).all(), "a dead end"
        parents, actions = np.nonzero(masks)
        batch = batch.clone(parents)
        plan = batch.mode("spell").plan(np.arange(len(batch)), np.full(len(batch), number), actions)
        finished = plan.outcomes != SPELLS
        moves += [batch.write_move(game, number, plan.moves[game]) for game in np.flatnonzero(finished)]
        batch = batch.clone(np.flatnonzero(~finished))
        batch.step(np.arange(len(batch)), np.full(len(batch), number), actions[~finished], "spell")
    return moves


def run_python(code, **keywords):
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300, **keywords)
    assert result.returncode == 0, result.stderr
    return result
