"""The Gymnasium env: one seat against opponents."""

from typing import Any

import gymnasium

from wordzoo.envs.adapters import shared
from wordzoo.envs.adapters.single_agent import PolicyFinder, SingleAgentAttributes, SingleAgentBatch
from wordzoo.envs.arrays import Array


class SingleAgentEnv(SingleAgentAttributes, gymnasium.Env[Any, Any]):
    """The env plays on by itself until the seat has a decision, and the reward is all that it earned meanwhile.

    If a game ends before the seat's first move, the episode is one step long, and its one action is `wait`.
    """

    metadata = shared.METADATA

    def __init__(self, game: str, find: PolicyFinder, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = shared.checked_render_mode(render_mode)
        self.metadata = shared.metadata()
        self._games = SingleAgentBatch(game, 1, find, options)
        self.observation_space, self.action_space = self._games.spaces()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        self._games.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self._observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        rewards, terminated, truncated = self._games.step(self._games.all_games, [action])
        observation, info = self._observe()
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> Array:
        """Return which actions are legal now, as bools `(actions,)`."""
        mask: Array = self._games.masks[0].copy()
        return mask

    def action_to_move(self, action: Any) -> str:
        """Return the notation for an action, or for a list of `spell` actions. An unfinished move ends in "..."."""
        return self._games.action_to_move(0, action)

    def view(self) -> dict[str, Any]:
        """Return all that the seat can see now, as JSON-ready data."""
        self._games.require_started()
        return self._games.batch.view(0, self._games.seats[0])

    def render(self) -> Any:
        return self._games.render(0, self.render_mode)

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observed = self._games.observe(self._games.all_games)
        return observed.row(0), {key: values[0].item() for key, values in observed.info.items()}
