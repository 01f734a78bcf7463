"""RLlib's PPO in self-play: one policy has both seats of a small Unscrabbled duel. It is judged against `random`."""

import os

# Ray reads these when it is imported. The first keeps it on loopback, on Linux too.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

from typing import Any
from unittest import mock

import pettingzoo
import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune.registry import register_env
from torch import Tensor, nn

from wordzoo.evaluation import evaluate

OPTIONS: dict[str, Any] = {"size": 4, "max_words": 2, "menu_size": 32, "illegal": "raise"}
ITERATIONS = 8


class MaskedMenu(TorchRLModule, ValueFunctionAPI):  # type: ignore[misc]
    """One small network scores each row of the menu, and the mask rules out the empty rows."""

    def setup(self) -> None:
        parts = self.observation_space["observation"]
        self.actor = nn.Sequential(nn.Linear(parts["menu"].shape[-1], 32), nn.ReLU(), nn.Linear(32, 1))
        self.critic = nn.Sequential(nn.Linear(parts["standing"].shape[-1], 32), nn.ReLU(), nn.Linear(32, 1))

    def _forward(self, batch: dict[str, Any], **kwargs: Any) -> dict[str, Tensor]:
        seen = batch[Columns.OBS]
        logits = self.actor(seen["observation"]["menu"]).squeeze(-1)
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(seen["action_mask"] == 0, -1e9)}

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> Any:
        return self.critic(batch[Columns.OBS]["observation"]["standing"]).squeeze(-1)


def make_env(options: dict[str, Any]) -> Any:
    import wordzoo.envs  # noqa: F401 (each worker must register the ids)

    return PettingZooEnv(pettingzoo.make("aec", "wordzoo/unscrabbled_duel-v0", **options))


def win_rate(module: MaskedMenu, seed: int) -> Any:
    @torch.no_grad()
    def play(observation: Any, action_mask: Any) -> int:
        seen = {"observation": {"menu": torch.tensor(observation["menu"])}, "action_mask": torch.tensor(action_mask)}
        logits = module.forward_inference({Columns.OBS: seen})[Columns.ACTION_DIST_INPUTS]
        return int(logits.softmax(-1).multinomial(1))

    return evaluate("unscrabbled_duel", play, "random", games=1000, seed=1000 * seed, **OPTIONS).summary["win_rate"]


def main(seed: int = 0) -> None:
    # With the dashboard and usage statistics off, Ray's API server would still ask cloud metadata hosts where it is.
    with mock.patch("ray._private.node.Node.start_api_server"):
        ray.init(address="local", num_cpus=1, num_gpus=0, include_dashboard=False, object_store_memory=100 * 2**20)
    register_env("duel", make_env)
    algorithm = (
        PPOConfig()
        # RLlib's env check sends unmasked actions, which illegal="raise" refuses.
        .environment("duel", env_config={**OPTIONS, "reward": "win"}, disable_env_checking=True)
        .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
        .rl_module(rl_module_spec=RLModuleSpec(MaskedMenu))
        .env_runners(num_env_runners=1, num_envs_per_env_runner=8, sample_timeout_s=600)
        .training(train_batch_size_per_learner=512, minibatch_size=128, num_epochs=3, lr=1e-2, use_kl_loss=False)
        .debugging(seed=1_000_000 + 100 * seed)  # far from the evaluation's deals
        .build_algo()
    )
    print(f"untrained: {win_rate(algorithm.get_module('shared'), seed):.3f}")
    for _ in range(ITERATIONS):
        algorithm.train()
    print(f"trained: {win_rate(algorithm.get_module('shared'), seed):.3f}")
    algorithm.stop()
    ray.shutdown()


if __name__ == "__main__":
    main()
