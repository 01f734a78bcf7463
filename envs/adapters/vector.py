"""The Gymnasium vector env: one seat in each game of a batch, stepped on all cores."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from wordzoo.envs.adapters import shared
from wordzoo.envs.adapters.single_agent import PolicyFinder, SingleAgentAttributes, SingleAgentBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import InputError, quoted, unknown

_AUTORESET_MODES = {AutoresetMode.NEXT_STEP.value, AutoresetMode.SAME_STEP.value}


class SingleAgentVectorEnv(SingleAgentAttributes, VectorEnv[Any, Any, Any]):
    """An observation is a dict of arrays `(num_envs, ...)`. Actions, rewards and endings are `(num_envs,)`."""

    def __init__(
        self,
        game: str,
        find: PolicyFinder,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        if getattr(autoreset_mode, "value", autoreset_mode) not in _AUTORESET_MODES:
            raise unknown("autoreset_mode", autoreset_mode, sorted(_AUTORESET_MODES))
        self.metadata = shared.metadata(autoreset_mode=AutoresetMode(autoreset_mode))
        self.render_mode = shared.checked_render_mode(render_mode)
        self._games = SingleAgentBatch(game, num_envs, find, options, max_episode_steps)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = self._games.spaces()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._ended = np.zeros(num_envs, bool)

    def __getattr__(self, name: str) -> Any:
        # A batched Box holds four arrays as large as a whole observation, so it is made only for those who ask.
        if name != "observation_space":
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        return self.observation_space

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        chosen = np.ones(self.num_envs, bool)
        if isinstance(options, dict) and "reset_mask" in options:
            options = options.copy()
            chosen = np.asarray(options.pop("reset_mask"))
            if chosen.dtype != bool or chosen.shape != (self.num_envs,):
                raise InputError(f"reset_mask must have one boolean for each of the {self.num_envs} games.")
            if not chosen.all():  # the other games must have been dealt
                self._games.require_started()
        self._games.reset(seed, options, np.flatnonzero(chosen))
        super().reset(seed=int(seed) if isinstance(seed, int | np.integer) else None)
        self._ended[chosen] = False
        observations, infos = self._observe()
        return observations, infos | {key: chosen.copy() for key in infos if key.startswith("_")}

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        if not hasattr(actions, "__len__") or len(actions) != self.num_envs:
            raise InputError(f"There must be one action for each of the {self.num_envs} games, not {quoted(actions)}.")
        live = np.flatnonzero(~self._ended)
        chosen = actions[live] if isinstance(actions, np.ndarray) else [actions[game] for game in live]
        rewards, terminated, truncated = np.zeros(self.num_envs), *np.zeros((2, self.num_envs), bool)
        rewards[live], terminated[live], truncated[live] = self._games.step(live, chosen)
        final: dict[str, Any] = {}
        if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP:
            due = terminated | truncated
            final = self._final_infos(due) if due.any() else {}
        else:
            due, self._ended = self._ended, terminated | truncated
        if due.any():
            self._games.reset(games=np.flatnonzero(due))
        observations, infos = self._observe()
        return observations, rewards, terminated, truncated, infos | final

    def action_masks(self) -> Array:
        """Return which actions are legal now, as bools `(num_envs, actions)`."""
        return self._games.masks.copy()

    def action_to_move(self, game: int, action: Any) -> str:
        """Return the notation for an action in one of the games, or for a list of `spell` actions."""
        return self._games.action_to_move(game, action)

    def render(self) -> tuple[Any, ...] | None:
        frames = tuple(self._games.render(game, self.render_mode) for game in range(self.num_envs))
        return None if self.render_mode in (None, "human") else frames

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, _, info = self._games.observe(self._games.all_games)
        return observation, info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

    def _final_infos(self, ended: Array) -> dict[str, Any]:
        games = np.flatnonzero(ended)
        observed = self._games.observe(games)
        observations, info = np.full(self.num_envs, None), {}
        for row, game in enumerate(games):
            observations[game] = observed.row(row)
        for key, values in observed.info.items():
            info[key], info[f"_{key}"] = np.zeros(self.num_envs, values.dtype), ended.copy()
            info[key][games] = values
        return {"final_obs": observations, "_final_obs": ended, "final_info": info, "_final_info": ended.copy()}
