"""The examples learn, and other libraries' own wrappers play every game. `make test-libraries` installs those."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from support import GAMES, ROOT, SIMULTANEOUS, aec, parallel, pick, vector

from wordzoo.envs.wrappers import ForTorchRL

if not all(map(find_spec, ["ray", "tianshou", "torchrl"])):
    pytest.skip("needs the libraries in examples/constraints.txt", allow_module_level=True)

pytestmark = pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested using")


def figures(example, home):
    """What the example prints as `name: number`."""
    command = [sys.executable, ROOT / "examples" / f"{example}.py"]
    environment = os.environ | {"HOME": str(home)}  # RLlib keeps its results there
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, cwd=home, env=environment)
    assert result.returncode == 0, result.stderr
    return {name: float(figure) for name, figure in re.findall(r"^(\w+): ([\d.]+)$", result.stdout, re.MULTILINE)}


# The thresholds were chosen on the examples' seeds 1 to 3, and these runs use seed 0.
@pytest.mark.parametrize(
    ("example", "threshold"),
    [
        ("maskable_ppo", 600),
        ("pytorch_ppo", 240),
        ("rllib_self_play", 0.85),
        ("torchrl_ppo", 0.35),
        ("tianshou_dqn", 210),
    ],
)
def test_the_example_learns(example, threshold, tmp_path):
    printed = figures(example, tmp_path)
    assert printed["untrained"] < threshold < printed["trained"]


def test_the_tree_search_beats_greedy(tmp_path):
    printed = figures("tree_search", tmp_path)
    assert printed["search"] > 1.05 * printed["greedy"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_torchrl_plays_the_vector_env_through_several_episodes(game):
    from torchrl.envs import ActionMask, GymWrapper, TransformedEnv, check_env_specs

    env = GymWrapper(ForTorchRL(vector(game, 3, max_cycles=2)), categorical_action_encoding=True)
    env = TransformedEnv(env, ActionMask())
    check_env_specs(env, seed=0)
    rollout = env.rollout(30, break_when_any_done=False)
    assert rollout["next", "done"].any(dim=1).all()


@pytest.mark.parametrize(
    ("make", "game"), [*((aec, game) for game in GAMES), *((parallel, game) for game in SIMULTANEOUS)]
)
def test_torchrl_plays_the_pettingzoo_envs(make, game):
    import torch
    from torchrl.envs import PettingZooWrapper

    torch.manual_seed(0)
    env = PettingZooWrapper(make(game, players=2, max_cycles=2), use_mask=True, seed=0)
    assert env.rollout(100)["next", "done"][-1]


@pytest.mark.parametrize("game", GAMES)
def test_tianshou_plays_the_aec_env(game):
    from tianshou.env import PettingZooEnv

    env, rng = PettingZooEnv(aec(game, players=2, max_cycles=4)), np.random.default_rng(0)
    seen, totals, ended = env.reset(seed=0)[0], np.zeros(2), False
    while not ended:
        seen, rewards, terminated, truncated, _ = env.step(pick(seen["mask"], rng))
        totals, ended = totals + rewards, terminated or truncated
    assert totals.any() and totals == pytest.approx(env.env.view("player_0")["scores"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.filterwarnings("ignore:Illegal action")
def test_rllib_checks_and_plays_the_aec_env(game):
    from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
    from ray.rllib.utils.pre_checks.env import check_multiagent_environments

    check_multiagent_environments(PettingZooEnv(aec(game, illegal="forfeit")))
    env, rng = PettingZooEnv(aec(game, players=2, max_cycles=4)), np.random.default_rng(0)
    seen, totals = env.reset(seed=0)[0], np.zeros(2)
    while env.env.agents:
        seen, rewards, *_ = env.step({agent: pick(own["action_mask"], rng) for agent, own in seen.items()})
        totals += [rewards.get(agent, 0) for agent in env.env.possible_agents]
    assert totals.any() and totals == pytest.approx(env.env.view("player_0")["scores"])
