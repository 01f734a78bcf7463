"""PPO in one file of PyTorch, on the vector env. The agent spells Unscrabbled words tile by tile."""

from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from torch import Tensor, nn
from torch.distributions import Categorical

from wordzoo.evaluation import evaluate

OPTIONS: dict[str, Any] = {"actions": "spell", "size": 5, "max_words": 5, "illegal": "raise"}
GAMES, STEPS, UPDATES, EPOCHS, MINIBATCH = 64, 16, 60, 2, 256
GAMMA, LAMBDA, CLIP = 0.99, 0.8, 0.2


class Agent(nn.Module):
    """One small network scores each action's row of `choices`, so all actions learn from every step."""

    def __init__(self, columns: int, status_size: int) -> None:
        super().__init__()
        self.actor = nn.Sequential(nn.Linear(columns, 32), nn.ReLU(), nn.Linear(32, 1))
        self.critic = nn.Sequential(nn.Linear(columns + status_size, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, choices: Tensor, status: Tensor, mask: Tensor) -> tuple[Any, Tensor]:
        logits = self.actor(choices).squeeze(-1).masked_fill(~mask, -torch.inf)
        value = self.critic(torch.cat([choices.amax(-2), status], -1)).squeeze(-1)
        return Categorical(logits=logits, validate_args=False), value


def inputs(observation: Any, mask: Any) -> tuple[Tensor, ...]:
    return torch.as_tensor(observation["choices"]), torch.as_tensor(observation["status"]), torch.as_tensor(mask != 0)


@torch.no_grad()
def collect(agent: Agent, envs: Any, observation: Any) -> tuple[list[Tensor], Any]:
    """A batch of inputs, actions, log probabilities, advantages and returns, and the observation to go on from."""
    steps = []
    for _ in range(STEPS):
        seen = inputs(observation, envs.action_masks())
        policy, value = agent(*seen)
        action = policy.sample()
        observation, points, terminated, _, _ = envs.step(action.numpy())
        reward = torch.as_tensor(np.sqrt(points) / 10, dtype=torch.float32)  # a score doubles with each letter
        steps.append((*seen, action, policy.log_prob(action), value, reward, torch.as_tensor(~terminated)))
    *taken, values, rewards, goes_on = map(torch.stack, zip(*steps, strict=True))
    advantages, later = torch.zeros_like(values), torch.zeros(GAMES)
    _, next_value = agent(*inputs(observation, envs.action_masks()))
    for step in reversed(range(STEPS)):
        later = rewards[step] - values[step] + GAMMA * goes_on[step] * (next_value + LAMBDA * later)
        advantages[step], next_value = later, values[step]
    return [part.flatten(0, 1) for part in (*taken, advantages, advantages + values)], observation


def update(agent: Agent, optimizer: torch.optim.Optimizer, batch: list[Tensor]) -> None:
    for _ in range(EPOCHS):
        for rows in torch.randperm(GAMES * STEPS).view(-1, MINIBATCH):
            *seen, action, old_log_prob, advantage, target = (part[rows] for part in batch)
            policy, value = agent(*seen)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (policy.log_prob(action) - old_log_prob).exp()
            gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            loss = 0.5 * (value - target).square() - gain
            optimizer.zero_grad()
            loss.mean().backward()
            optimizer.step()


def main(seed: int = 0) -> None:
    torch.manual_seed(seed)
    envs = gymnasium.make_vec(
        "wordzoo.envs:wordzoo/unscrabbled-v0", GAMES, autoreset_mode=AutoresetMode.SAME_STEP, **OPTIONS
    )
    observation, _ = envs.reset(seed=2**32 + GAMES * seed)  # lower seeds are for evaluation
    agent = Agent(observation["choices"].shape[-1], observation["status"].shape[-1])
    optimizer = torch.optim.Adam(agent.parameters(), lr=1e-2)

    @torch.no_grad()
    def play(observation: Any, action_mask: Any) -> int:
        return int(agent(*inputs(observation, action_mask))[0].sample())

    def median_score() -> Any:
        return evaluate("unscrabbled", play, games=200, seed=1000 * seed, **OPTIONS).summary["median"]

    print(f"untrained: {median_score():.0f}")
    for _ in range(UPDATES):
        batch, observation = collect(agent, envs, observation)
        update(agent, optimizer, batch)
    print(f"trained: {median_score():.0f}")


if __name__ == "__main__":
    main()
