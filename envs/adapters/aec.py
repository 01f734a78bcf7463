"""The PettingZoo AEC env."""

from typing import Any, Self

from pettingzoo import AECEnv

from wordzoo.envs.adapters.table import ONLY_GAME, Table
from wordzoo.envs.arrays import indices
from wordzoo.envs.core.modes import Observed


class AECGame(Table, AECEnv):  # type: ignore[misc]
    """Seats act one at a time. Each finishes its whole turn before the next starts, and idle seats are skipped."""

    _unread: Observed | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_unread": None}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._start(seed, options)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self.infos = {agent: self._idle_info(seat, False) for seat, agent in enumerate(self.agents)}
        self._select(self._shown_seat)
        self._show()

    def observe(self, agent: str) -> dict[str, Any]:
        if self._unread is not None and agent == self.possible_agents[self._shown_seat]:
            observed, self._unread = self._unread, None
        else:
            observed = self._observe_seat(self._playing_seat(agent))
        return {"observation": observed.row(0), "action_mask": observed.action_mask[0]}

    def step(self, action: Any) -> None:
        if self.agents and (self.terminations[self.agent_selection] or self.truncations[self.agent_selection]):
            self._was_dead_step(action)
            return
        seat, turn = self._shown_seat, self._batch.rules.states["turn"][0]
        illegal, rewards = self._step([seat], [action])
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()
        self.infos[self.agent_selection] = self._idle_info(seat, bool(illegal[0]))
        self._select(seat if self._batch.rules.states["turn"][0] == turn else 0)
        self._show()

    def resample(self, agent: str, seed: int) -> Self:
        twin, seat = super().resample(agent, seed), self._seat_of(agent)
        if not any(self._ending()):
            twin.infos = {other: self._idle_info(place, False) for place, other in enumerate(self.agents)}
            twin.infos[agent] = self._idle_info(seat, self.infos[agent]["illegal_action"])
            twin._select(seat)
        return twin

    def _select(self, preferred: int) -> None:
        """Hand the turn to this seat if it has a decision to make, or else to the first that has."""
        to_act = self._batch.rules.players["to_act"][0]
        self._shown_seat = preferred if to_act[preferred] else int(to_act.argmax())
        self.agent_selection = agent = self.possible_agents[self._shown_seat]
        terminated, truncated = self._ending()
        if terminated or truncated:
            self.terminations = dict.fromkeys(self.agents, terminated)
            self.truncations = dict.fromkeys(self.agents, truncated)
        # The info counts moves, which takes the work of an observation, so that is kept for the first to ask.
        self._unread = self._observe_seat(self._shown_seat)
        self.infos[agent] = self.infos[agent] | {key: counts.item() for key, counts in self._unread.info.items()}

    def _observe_seat(self, seat: int) -> Observed:
        return self._batch.observed_mode(self.options.mode_of(seat)).observe(ONLY_GAME, indices(seat))

    def _idle_info(self, seat: int, illegal: bool) -> dict[str, Any]:
        counts = {"legal_moves": 0, "menu_moves": 0} if self.options.mode_of(seat) == "menu" else {}
        return {"illegal_action": illegal, **counts}
