"""Tianshou's DQN. The agent learns to dodge the word that three `greedy` seats split in DreamOriginal."""

from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import FilterObservation, TransformReward
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from torch import Tensor, nn

from wordzoo.envs.wrappers import MaskInObservation
from wordzoo.evaluation import evaluate

OPTIONS: dict[str, Any] = {"words_per_turn": 1, "menu_size": 16, "max_cycles": 8, "illegal": "raise"}
GAMES, STEPS = 8, 4000


class RowValues(nn.Module):
    """One small network gives each row of the menu its Q-value."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(columns, 64), nn.ReLU(), nn.Linear(64, 1), nn.Flatten(-2))

    def forward(self, observation: Any, state: None = None, info: Any = None) -> tuple[Tensor, None]:
        return self.layers(torch.as_tensor(observation["menu"])), state


def make_env() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("wordzoo.envs:wordzoo/dream_original-v0", opponents="greedy", **OPTIONS)
    env = TransformReward(FilterObservation(env, ["menu"]), lambda points: float(points) / 50)
    return MaskInObservation(env, observation_key="obs", mask_key="mask")  # the keys that Tianshou looks for


def main(seed: int = 0) -> None:
    torch.manual_seed(seed)
    np.random.seed(seed)  # noqa: NPY002 (Tianshou explores with numpy's global generator)
    envs = DummyVectorEnv([make_env] * GAMES)
    envs.seed(2**32 + GAMES * seed)  # lower seeds are for evaluation
    model = RowValues(len(envs.get_env_attr("features")[0]["menu"]))
    policy = DiscreteQLearningPolicy(model=model, action_space=envs.action_space[0], eps_training=0.5)
    algorithm = DQN(policy=policy, optim=AdamOptimizerFactory(lr=1e-2), gamma=0.2)

    @torch.no_grad()
    def play(observation: Any, action_mask: Any) -> int:
        seen = Batch(obs=Batch(menu=observation["menu"][None]), mask=action_mask[None])
        return int(policy(Batch(obs=seen, info={})).act[0])

    def mean_score(player: Any) -> Any:
        return evaluate("dream_original", player, games=64, seed=1000 * seed, **OPTIONS).summary["mean"]

    print(f"greedy: {mean_score('greedy'):.0f}")
    print(f"untrained: {mean_score(play):.0f}")
    collector = Collector(algorithm, envs, VectorReplayBuffer(STEPS, GAMES), exploration_noise=True)
    algorithm.run_training(
        OffPolicyTrainerParams(
            training_collector=collector,
            max_epochs=1,
            epoch_num_steps=STEPS,
            collection_step_num_env_steps=80,
            update_step_num_gradient_steps_per_sample=0.2,
            batch_size=128,
            verbose=False,
            show_progress=False,
        )
    )
    print(f"trained: {mean_score(play):.0f}")


if __name__ == "__main__":
    main()
