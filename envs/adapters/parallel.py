"""The PettingZoo Parallel env, for games whose seats all move at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pettingzoo import ParallelEnv

from wordzoo.envs.adapters.multi_agent import MultiAgentEnv
from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.errors import InputError, quoted

ByAgent = dict[str, Any]


class ParallelGameEnv(MultiAgentEnv, ParallelEnv):  # type: ignore[misc]
    """A seat that is finished, or done for this turn, has the one action `wait`, and may be left out of a step."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self._start(seed, options)
        self._show()
        return self._observe_all(self._batch, np.zeros(len(self.agents), bool))

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not isinstance(actions, Mapping):
            raise InputError(f"The actions must be a dict by agent, not {quoted(actions)}.")
        seats = [self._seat_of(agent) for agent in actions]
        missing = self._batch.arrays.players["to_act"][0].copy()
        missing[seats] = False
        if missing.any():
            raise InputError(f"{self.possible_agents[missing.argmax()]} is to act, but was given no action.")
        illegal = np.zeros(len(missing), bool)
        illegal[seats], rewards = self._step(seats, list(actions.values()))
        agents, (terminated, truncated) = self.agents, self._ending()
        observations, infos = self._observe_all(self._batch.continued() if truncated else self._batch, illegal)
        if terminated or truncated:
            self.agents = []
        self._show()
        paid = dict(zip(agents, rewards, strict=True))
        return observations, paid, dict.fromkeys(agents, terminated), dict.fromkeys(agents, truncated), infos

    def _observe_all(self, batch: GameBatch, illegal: Array) -> tuple[ByAgent, ByAgent]:
        observations, infos = dict.fromkeys(self.agents), dict.fromkeys(self.agents)
        modes = np.broadcast_to(self.options.actions, len(self.agents))
        for mode in set(self.options.actions):
            seats = np.flatnonzero(modes == mode)
            observed = batch.observe(np.zeros_like(seats), seats, mode)
            columns = {
                key: values.tolist() for key, values in {"illegal_action": illegal[seats], **observed.info}.items()
            }
            for row, seat in enumerate(seats.tolist()):
                agent = self.agents[seat]
                observations[agent] = {"observation": observed.row(row), "action_mask": observed.action_mask[row]}
                infos[agent] = {key: values[row] for key, values in columns.items()}
        return observations, infos
