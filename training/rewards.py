"""The rewards that the network learns from: the env's, or those of a function of the user's own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.policies.function import import_object, takes


class Transition(NamedTuple):
    """One step in each of many games, as a config's `reward_function` is given it. Every array has a row a game.

    Attributes:
        observation: What the learner saw before it acted.
        action: Its action. It is -1 where a teacher or a record played a move that is not on the menu.
        reward: What the env paid, in the mode of the option `reward`.
        next_observation: What it saw at its next decision, or at the end of the game.
        ended: Whether the game ended or was truncated.
    """

    observation: dict[str, Array]
    action: Array
    reward: Array
    next_observation: dict[str, Array]
    ended: Array


class RewardFunction:
    def __init__(self, reference: str) -> None:
        self._name = reference
        self._function: Callable[[Transition], Array] = import_object(reference, "reward function")
        if not (callable(self._function) and takes(self._function, 1)):
            raise InputError(f"The reward function {reference} must take one argument, a Transition.")

    def __call__(self, step: Transition) -> Array:
        try:
            rewards = np.array(self._function(step), float)
        except Exception as error:
            raise InputError(f"The reward function {self._name} failed: {type(error).__name__}: {error}") from error
        if rewards.shape != step.reward.shape:
            wanted = f"one reward for each game, with the shape {step.reward.shape}"
            raise InputError(f"The reward function {self._name} must return {wanted}, not {rewards.shape}.")
        if not np.isfinite(rewards).all():
            raise InputError(f"The reward function {self._name} returned a reward that is not finite.")
        return rewards
