"""A stable-baselines3 `VecEnv` for MaskablePPO: one batch of games, stepped on all cores."""

import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from wordzoo.envs import InputError
from wordzoo.envs.adapters import shared
from wordzoo.envs.adapters.single_agent import SingleAgentAttributes, SingleAgentBatch
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.modes import Observed
from wordzoo.policies.loading import find


class WordZooVecEnv(SingleAgentAttributes, VecEnv):
    """A stable-baselines3 `VecEnv` in which the learner has one seat in each of `num_envs` games.

    `game` is a game's name, and `options` are the keywords of the Gymnasium env, such as `opponents` and `seat`. The
    action mode must be "menu" or "spell".

    An observation is a dict of arrays of shape `(num_envs, ...)`. Actions, rewards and dones have shape `(num_envs,)`.
    A game that ends is reset at once, and its last observation is in its info as `terminal_observation`. That
    info also has the `episode` that a `Monitor` would add, so the env needs none.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 64,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.render_mode = shared.checked_render_mode(render_mode)
        self._games = SingleAgentBatch(game, num_envs, find, options, max_episode_steps)
        if self._games.mode == "text":
            raise InputError('stable-baselines3 cannot learn from text. Use actions="menu" or "spell".')
        self.num_envs = num_envs
        super().__init__(num_envs, *self._games.spaces())
        self.metadata, self._made_at = shared.metadata(), time.time()
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self._actions: Array = np.zeros(num_envs, np.int64)

    def reset(self) -> VecEnvObs:
        if any(self._options):
            if len(self._options) != self.num_envs:
                raise InputError(f"There are {len(self._options)} sets of reset options for {self.num_envs} games.")
            for game, options in enumerate(self._options):
                self._games.reset(self._seeds, options, indices(game))
        else:
            self._games.reset(self._seeds)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        observed = self._observe()
        self.reset_infos = _infos(observed)
        return observed.observation  # type: ignore[no-any-return]

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        rewards, terminated, truncated = self._games.step(self._games.all_games, self._actions)
        self._returns += rewards
        self._lengths += 1
        ended = np.flatnonzero(terminated | truncated)
        last = self._games.observe(ended)
        self._games.reset(games=ended)
        observed = self._observe()
        infos = _infos(observed)
        for row, (game, info) in enumerate(zip(ended.tolist(), _infos(last), strict=True)):
            self.reset_infos[game] = infos[game]
            infos[game] = info | {
                "terminal_observation": last.row(row),
                "TimeLimit.truncated": not terminated[game],
                "episode": self._episode(game),
            }
        self._returns[ended], self._lengths[ended] = 0, 0
        return observed.observation, rewards.astype(np.float32), terminated | truncated, infos

    def action_masks(self) -> Array:
        """Return which actions are legal now, as booleans of shape `(num_envs, action_count)`."""
        return self._games.masks.copy()

    def action_to_move(self, game: int, action: Any) -> str:
        """Return the notation for an action in one of the games, or for a list of `spell` actions."""
        return self._games.action_to_move(game, action)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        games = self._get_indices(indices)
        if method_name == "action_masks":
            return list(self._games.masks[list(games)])
        if method_name == "render":
            return [self._games.render(game, self.render_mode) for game in games]
        raise AttributeError(
            f"The games of a WordZooVecEnv have the methods action_masks and render, not {method_name}."
        )

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if indices is not None:
            raise InputError("The games of a WordZooVecEnv share their attributes, so set them without `indices`.")
        setattr(self, attr_name, value)

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        # `evaluate_policy` trusts `episode` only from a Monitor. Otherwise it adds up rewards that may be normalised.
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[Array]:
        return [self._games.render(game, "rgb_array") for game in range(self.num_envs)]

    def close(self) -> None:
        """There is nothing to release."""

    def _observe(self) -> Observed:
        if self.render_mode == "human":
            self.render()
        return self._games.observe(self._games.all_games)

    def _episode(self, game: int) -> dict[str, float]:
        seconds = round(time.time() - self._made_at, 6)
        return {"r": float(self._returns[game]), "l": int(self._lengths[game]), "t": seconds}


def _infos(observed: Observed) -> list[dict[str, Any]]:
    rows = zip(*(values.tolist() for values in observed.info.values()), strict=True)
    return [dict(zip(observed.info, row, strict=True)) for row in rows]
