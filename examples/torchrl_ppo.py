"""TorchRL's PPO on the vector env. The agent plays LUCKY against `greedy`."""

from typing import Any

import gymnasium
import torch
from tensordict import TensorDict
from tensordict.nn import TensorDictModule
from torch import nn
from torchrl.collectors import Collector
from torchrl.envs import GymWrapper, RewardScaling, TransformedEnv
from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from wordzoo.envs.wrappers import ForTorchRL
from wordzoo.evaluation import evaluate

OPTIONS: dict[str, Any] = {"opponents": "greedy", "menu_size": 32, "illegal": "raise"}
GAMES, STEPS, UPDATES, MINIBATCH = 64, 8, 30, 128


def network(columns: int) -> nn.Module:
    return nn.Sequential(nn.Linear(columns, 32), nn.ReLU(), nn.Linear(32, 1))


def main(seed: int = 0) -> None:
    torch.manual_seed(seed)
    games = gymnasium.make_vec("wordzoo.envs:wordzoo/lucky-v0", GAMES, seat="rotate", reward="margin", **OPTIONS)
    env = TransformedEnv(GymWrapper(ForTorchRL(games), categorical_action_encoding=True), RewardScaling(0, 0.01))
    env.set_seed(2**32 + GAMES * seed)  # lower seeds are for evaluation

    score_rows = nn.Sequential(network(env.observation_spec["menu"].shape[-1]), nn.Flatten(-2))
    actor = ProbabilisticActor(
        TensorDictModule(score_rows, in_keys=["menu"], out_keys=["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        default_interaction_type="random",
        return_log_prob=True,
    )
    critic = ValueOperator(network(env.observation_spec["status"].shape[-1]), in_keys=["status"])
    add_advantages = GAE(gamma=0.99, lmbda=0.9, value_network=critic)
    objective = ClipPPOLoss(actor, critic, normalize_advantage=True, entropy_bonus=False)
    optimizer = torch.optim.Adam(objective.parameters(), lr=1e-2)

    @torch.no_grad()
    def play(observation: Any, action_mask: Any) -> int:
        return int(actor(TensorDict(menu=observation["menu"], action_mask=action_mask != 0))["action"])

    def win_rate() -> Any:
        return evaluate("lucky", play, games=200, seed=1000 * seed, **OPTIONS).summary["win_rate"]

    print(f"untrained: {win_rate():.3f}")
    frames = GAMES * STEPS
    for rollout in Collector(
        env, actor, frames_per_batch=frames, total_frames=frames * UPDATES, auto_register_policy_transforms=True
    ):
        with torch.no_grad():
            batch = add_advantages(rollout).reshape(-1)
        for rows in torch.randperm(len(batch)).view(-1, MINIBATCH):
            losses = objective(batch[rows])
            optimizer.zero_grad()
            (losses["loss_objective"] + losses["loss_critic"]).backward()
            optimizer.step()
    print(f"trained: {win_rate():.3f}")


if __name__ == "__main__":
    main()
