"""sb3-contrib's MaskablePPO, with its stock network, on plain Gymnasium envs of a small Unscrabbled."""

from typing import Any

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from wordzoo.evaluation import evaluate

OPTIONS: dict[str, Any] = {"size": 4, "max_words": 5, "illegal": "raise"}


def main(seed: int = 0) -> None:
    envs = make_vec_env(lambda: gymnasium.make("wordzoo.envs:wordzoo/unscrabbled-v0", **OPTIONS), n_envs=8)
    scaled = VecNormalize(envs, norm_obs=False, gamma=0.5)
    model = MaskablePPO(
        "MultiInputPolicy", scaled, learning_rate=1e-3, n_steps=64, batch_size=128, n_epochs=4, gamma=0.5,
        seed=1_000_000 + seed,  # far from the evaluation's deals
    )  # fmt: skip

    def play(observation: Any, action_mask: Any) -> int:
        return int(model.predict(observation, action_masks=action_mask)[0])

    def median_score() -> Any:
        return evaluate("unscrabbled", play, games=200, seed=1000 * seed, **OPTIONS).summary["median"]

    print(f"untrained: {median_score():.0f}")
    model.learn(20_000)
    print(f"trained: {median_score():.0f}")


if __name__ == "__main__":
    main()
