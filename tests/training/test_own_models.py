import json

import gymnasium
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from support import seat

from wordzoo import evaluation
from wordzoo.envs import InputError


@pytest.mark.parametrize(
    ("mode", "flat", "sight"),
    [("menu", False, {"observe": "full", "menu_size": 8}), ("spell", False, {}), ("menu", True, {})],
)
def test_a_model_plays_as_it_does_in_its_env(wordzoo, mode, flat, sight):
    plain = seat("unscrabbled", actions=mode, max_words=3, **sight)
    env = gymnasium.wrappers.FlattenObservation(plain) if flat else plain
    model = MaskablePPO("MlpPolicy" if flat else "MultiInputPolicy", env, seed=0)
    model.save("model.zip")
    scores = []
    for seed in range(3):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            action, _ = model.predict(observation, action_masks=plain.action_masks(), deterministic=True)
            observation, _, over, _, info = env.step(action)
        scores.append(info["score"])
    assert [row["score"] for row in evaluation.evaluate("unscrabbled", model, games=3, max_words=3).rows] == scores
    arguments = "--policy", "model.zip", "--games", 3, "--set", "max_words=3", "--json"
    summary = json.loads(wordzoo("evaluate", "unscrabbled", *arguments)[1])
    assert (summary["actions"], summary["mean"]) == (mode, np.mean(scores))


def test_a_model_that_does_not_fit_is_refused(tmp_path):
    env = seat("unscrabbled", size=5)
    (tmp_path / "other.zip").write_text("not a model")
    for policy, message in [
        (MaskablePPO("MultiInputPolicy", env), r"observes .*'grid': \(5, 5, 26\)"),
        (PPO("MultiInputPolicy", env), "knows no action masks"),
        (tmp_path / "other.zip", "not a saved MaskablePPO model"),
    ]:
        with pytest.raises(InputError, match=message):
            evaluation.evaluate("unscrabbled", policy)
