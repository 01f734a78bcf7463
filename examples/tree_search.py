"""Expectimax with `clone` and `resample`: it looks ahead in Unscrabbled without seeing the letters still to come."""

from typing import Any

import numpy as np
import pettingzoo

import wordzoo.envs  # noqa: F401 (registers the ids)

AGENT = "player_0"
OPTIONS: dict[str, Any] = {"size": 6, "max_words": 6, "menu_size": 8, "illegal": "raise"}
DEPTH, WORLDS, GAMES = 2, 6, 60


def action_values(env: Any, depth: int, rng: np.random.Generator) -> Any:
    """For each slot of the menu, its points and the most that can be expected from `depth - 1` moves after it."""
    seen = env.observe(AGENT)
    values = 1000.0 * seen["observation"]["menu"][:, env.features["menu"].index("points")]
    for _ in range(WORLDS if depth > 1 else 0):
        world = env.resample(AGENT, seed=rng.integers(2**63))  # a clone of `env` would know the real refills
        for action in np.flatnonzero(seen["action_mask"]):
            child = world.clone()  # every action meets the same refills, so luck does not rank them
            child.step(action)
            if not child.terminations[AGENT]:
                values[action] += action_values(child, depth - 1, rng).max() / WORLDS
    return np.where(seen["action_mask"], values, -np.inf)


def mean_score(depth: int, seed: int) -> float:
    env, rng = pettingzoo.make("aec", "wordzoo/unscrabbled-v0", **OPTIONS).unwrapped, np.random.default_rng(seed)
    scores = []
    for deal in range(1000 * seed, 1000 * seed + GAMES):
        env.reset(seed=deal)
        while not env.terminations[AGENT]:
            env.step(action_values(env, depth, rng).argmax())
        scores.append(env.view(AGENT)["scores"][0])
    return float(np.mean(scores))


def main(seed: int = 0) -> None:
    print(f"greedy: {mean_score(1, seed):.0f}")
    print(f"search: {mean_score(DEPTH, seed):.0f}")


if __name__ == "__main__":
    main()
