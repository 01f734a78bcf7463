"""The Gymnasium env: one seat against opponents."""

from typing import Any

import gymnasium

from wordzoo.envs.adapters import shared
from wordzoo.envs.adapters.seat_batch import PolicyFinder, SeatBatch, SeatedEnv
from wordzoo.envs.arrays import Array


class SeatGame(SeatedEnv, gymnasium.Env[Any, Any]):
    """The env plays on by itself until the seat has a decision, and the reward is all that it earned meanwhile.

    If a game ends before the seat's first move, the episode is one step long, and its one action is `wait`.
    """

    metadata = shared.METADATA

    def __init__(self, game: str, find: PolicyFinder, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = shared.checked_render_mode(render_mode)
        self._seated = SeatBatch(game, 1, find, options)
        self.observation_space = self._seated.batch.observation_space(self._seated.mode)
        self.action_space = self._seated.batch.action_space(self._seated.mode)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        self._seated.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self._observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        rewards, terminated, truncated = self._seated.step(self._seated.all_games, [action])
        observation, info = self._observe()
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> Array:
        mask: Array = self._seated.masks[0].copy()
        return mask

    def view(self) -> dict[str, Any]:
        self._seated.require_started()
        return self._seated.batch.view(0, self._seated.seats[0])

    def render(self) -> Any:
        return self._seated.render(0, self.render_mode)

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observed = self._seated.observe(self._seated.all_games)
        return observed.row(0), {key: values[0].item() for key, values in observed.info.items()}
