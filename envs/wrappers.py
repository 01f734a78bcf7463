"""Wrappers for libraries that look for the action mask in the observation."""

from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space

from wordzoo.envs.adapters.gym import SingleAgentEnv
from wordzoo.envs.adapters.vector import SingleAgentVectorEnv
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.features import flag_box
from wordzoo.envs.errors import InputError, quoted

Inner = TypeVar("Inner", SingleAgentEnv, SingleAgentVectorEnv)


class MaskInObservation(gymnasium.ObservationWrapper[Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """A Gymnasium env whose observation is a dict of the old one and the mask, by default as in PettingZoo."""

    def __init__(
        self, env: gymnasium.Env[Any, Any], observation_key: str = "observation", mask_key: str = "action_mask"
    ) -> None:
        self._game = _unwrapped(env, SingleAgentEnv, "gymnasium.make")
        if observation_key == mask_key:
            raise InputError(f"observation_key and mask_key must differ, but both are {quoted(mask_key)}.")
        gymnasium.utils.RecordConstructorArgs.__init__(self, observation_key=observation_key, mask_key=mask_key)
        super().__init__(env)
        self._observation_key, self._mask_key = observation_key, mask_key
        mask_space = flag_box(len(self._game.action_masks()))
        self.observation_space = spaces.Dict({observation_key: env.observation_space, mask_key: mask_space})

    def observation(self, observation: Any) -> dict[str, Any]:
        return {self._observation_key: observation, self._mask_key: self._game.action_masks().astype(np.int8)}


class ForTorchRL(VectorWrapper):
    """A vector env as TorchRL's `GymWrapper` needs it: `action_mask` is observed, and the caller resets ended games."""

    autoreset_mode = AutoresetMode.DISABLED

    def __init__(self, env: VectorEnv[Any, Any, Any]) -> None:
        self._games = _unwrapped(env, SingleAgentVectorEnv, "gymnasium.make_vec")
        if env.metadata["autoreset_mode"] != AutoresetMode.NEXT_STEP:
            raise InputError("TorchRL resets games itself, so make the vector env without autoreset_mode.")
        if not isinstance(env.single_observation_space, spaces.Dict):
            raise InputError('ForTorchRL needs a dict of arrays to add the mask to. Use actions="menu" or "spell".')
        super().__init__(env)
        self.metadata = {**env.metadata, "autoreset_mode": self.autoreset_mode}
        mask_space = spaces.Box(0, 1, self._games.action_masks().shape[1:], np.bool_)  # type: ignore[arg-type]
        self.single_observation_space = spaces.Dict({**env.single_observation_space, "action_mask": mask_space})
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._ended = np.zeros(self.num_envs, bool)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        observations, infos = self.env.reset(seed=seed, options=options)
        self._ended[(options or {}).get("reset_mask", slice(None))] = False
        return self._with_masks(observations), infos

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        if self._ended.any():
            raise InputError(f"Game {self._ended.argmax()} has ended. Restart it with the reset option reset_mask.")
        observations, rewards, terminated, truncated, infos = self.env.step(actions)
        self._ended = terminated | truncated
        return self._with_masks(observations), rewards, terminated, truncated, infos

    def _with_masks(self, observations: dict[str, Array]) -> dict[str, Array]:
        return {**observations, "action_mask": self._games.action_masks()}


def _unwrapped(env: object, kind: type[Inner], maker: str) -> Inner:
    inner = getattr(env, "unwrapped", env)
    if not isinstance(inner, kind):
        raise InputError(f"This wrapper takes a WordZoo env from {maker}, not {type(inner).__name__}.")
    return inner
