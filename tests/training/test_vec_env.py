"""What stable-baselines3 takes for granted of a `VecEnv`."""

import copy

import numpy as np
import pytest
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize
from support import same, seat

from wordzoo.envs import InputError
from wordzoo.training import WordZooVecEnv, load_config


class TopSlot:
    def predict(self, observations, action_masks, **_):
        return action_masks.argmax(axis=1), None


@pytest.mark.filterwarnings("error:Evaluation environment is not wrapped")
def test_evaluate_policy_reports_points_whatever_scales_the_rewards():
    env = VecNormalize(WordZooVecEnv("unscrabbled", 2, max_words=3), norm_obs=False)
    env.seed(8)
    returns, lengths = evaluate_policy(TopSlot(), env, 2, return_episode_rewards=True)
    alone, scores = seat("unscrabbled", max_words=3), []
    for seed in (8, 9):
        alone.reset(seed=seed)
        scores.append(sum(alone.step(0)[1] for _ in range(3)))
    assert (returns, lengths) == (scores, [3, 3])


@pytest.mark.parametrize(
    ("options", "bootstraps"),
    [({"max_cycles": 4}, True), ({"max_cycles": 4, "reward": "win"}, False), ({"max_words": 2}, False)],
)
def test_an_episode_ends_as_in_the_stock_vec_env(options, bootstraps):
    endings = []
    for env in (
        WordZooVecEnv("unscrabbled_duel", 1, **options),
        DummyVecEnv([lambda: seat("unscrabbled_duel", **options)]),
    ):
        env.seed(3), env.reset(), env.step(np.zeros(1, int))
        _, rewards, dones, (info,) = env.step(np.zeros(1, int))
        endings.append([rewards, dones, info["TimeLimit.truncated"], info["terminal_observation"]])
    assert same(*endings) and endings[0][2] is bootstraps


@pytest.mark.parametrize(("max_words", "bootstraps"), [(1, False), (2, True)])
def test_a_step_limit_bootstraps_unless_the_game_ends_too(max_words, bootstraps):
    env = WordZooVecEnv("unscrabbled", 1, max_episode_steps=1, max_words=max_words)
    env.seed(0), env.reset()
    _, _, dones, (info,) = env.step(np.zeros(1, int))
    assert dones[0] and info["TimeLimit.truncated"] is bootstraps


def test_metadata_rendering_and_masks_are_those_of_the_seat_env(capsys):
    env = WordZooVecEnv("lucky", 2, render_mode="human")
    assert env.metadata == env.get_attr("metadata")[0] == seat("lucky").metadata
    env.reset()
    assert capsys.readouterr().out.count("(you)") == 2
    assert env.action_masks()[1, env.action_space.sample(env.action_masks()[1])]


def test_copies_of_a_new_env_deal_different_games():
    env = WordZooVecEnv("unscrabbled", 2)
    assert not same(copy.deepcopy(env).reset()["grid"], env.reset()["grid"])


def test_reset_options_for_too_few_games_are_refused():
    env = WordZooVecEnv("unscrabbled", 2, size=4)
    env.set_options([{"view": {"grid": ["CATS"] * 4}}])
    with pytest.raises(InputError, match="1 sets of reset options for 2 games"):
        env.reset()


@pytest.mark.parametrize("key", ["ppo.learning_rate", "ppo.gamma", "league.snapshot_share", "expert.learning_rate"])
def test_a_config_takes_no_flag_for_a_number(key):
    with pytest.raises(InputError, match=f"{key}: must be a number, not True"):
        load_config("quickstart", {key: True})
