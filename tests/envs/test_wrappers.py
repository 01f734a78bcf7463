"""The wrappers that put the mask in the observation."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from support import GAMES, same, seat, vector

from wordzoo.envs import InputError
from wordzoo.envs.wrappers import ForTorchRL, MaskInObservation


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_the_observation_gains_the_mask_of_the_same_step(game, actions):
    options = {"actions": actions, "max_cycles": 2}
    plain, wrapped = seat(game, **options), MaskInObservation(seat(game, **options), "obs", "mask")
    expected, seen, ended = plain.reset(seed=0)[0], wrapped.reset(seed=0)[0], False
    while True:
        assert seen in wrapped.observation_space and same(seen, {"obs": expected, "mask": plain.action_masks()})
        if ended:
            break
        action = seen["mask"].argmax()
        expected, (seen, _, terminated, truncated, _) = plain.step(action)[0], wrapped.step(action)
        ended = terminated or truncated


def test_the_wrapped_env_can_be_made_again_from_its_spec():
    env = MaskInObservation(gymnasium.make("wordzoo/unscrabbled-v0", size=4), mask_key="mask")
    assert gymnasium.make(env.spec).observation_space == env.observation_space


def test_the_caller_resets_ended_games_for_torchrl():
    plain, wrapped = vector("unscrabbled", 2, max_words=1), ForTorchRL(vector("unscrabbled", 2, max_words=1))
    seen = wrapped.reset(seed=0)[0]
    assert seen in wrapped.observation_space
    assert same(seen, {**plain.reset(seed=0)[0], "action_mask": plain.action_masks()})
    last, _, terminated, _, _ = wrapped.step([0, 0])
    assert terminated.all() and last["action_mask"].sum(axis=1).tolist() == [1, 1]
    wrapped.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(InputError, match="Game 1 has ended"):
        wrapped.step([0, 0])
    wrapped.reset(options={"reset_mask": np.array([False, True])})
    assert (wrapped.step([0, 0])[1] > 0).all()


@pytest.mark.parametrize(
    ("wrap", "message"),
    [
        (lambda: MaskInObservation(vector("unscrabbled", 2)), "from gymnasium.make, not GymnasiumVectorEnv"),
        (lambda: MaskInObservation(gymnasium.make("CartPole-v1")), "not CartPoleEnv"),
        (lambda: MaskInObservation(seat("unscrabbled"), "obs", "obs"), "must differ"),
        (lambda: ForTorchRL(seat("unscrabbled")), "from gymnasium.make_vec, not GymnasiumEnv"),
        (lambda: ForTorchRL(vector("unscrabbled", 2, actions="text")), 'Use actions="menu"'),
        (lambda: ForTorchRL(vector("unscrabbled", 2, autoreset_mode=AutoresetMode.SAME_STEP)), "without autoreset"),
    ],
)
def test_refusals(wrap, message):
    with pytest.raises(InputError, match=message):
        wrap()
