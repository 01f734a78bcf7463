"""The PettingZoo AEC env."""

from typing import Any, Self

import numpy as np
from pettingzoo import AECEnv

from wordzoo.envs.adapters.multi_agent import ONLY_GAME, MultiAgentEnv
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.records import WAITS


class _Workspace:
    """What each step would otherwise make anew: views of the game's fields, and a plan and rewards to fill in."""

    def __init__(self, batch: GameBatch) -> None:
        states = batch.arrays.states
        self.turn, self.over, self.truncated = states["turn"], states["over"], states["truncated"]
        self.to_act = batch.arrays.players["to_act"][0]
        self.plan, self.rewards = batch.parts.plan_of_one(0, 0, WAITS), np.zeros((1, batch.players))


class AECGameEnv(MultiAgentEnv, AECEnv):  # type: ignore[misc]
    """Seats act one at a time. Each finishes its whole turn before the next starts, and idle seats are skipped."""

    _unread: Observed | None = None
    """The selected agent's observation, until someone asks for it."""
    _workspace: _Workspace | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_unread": None, "_workspace": None}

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
            observed = self._observe_seat(self._playing_seat(agent), self._work().truncated.item())
        return {"observation": observed.row(0), "action_mask": observed.action_mask[0]}

    def step(self, action: Any) -> None:
        if self.agents and (self.terminations[self.agent_selection] or self.truncations[self.agent_selection]):
            self._was_dead_step(action)
            if self.agents and self.truncations[self.agent_selection]:
                self._count_final_moves(self.agent_selection)
            return
        seat, work = self._shown_seat, self._work()
        turn, illegal = work.turn.item(), False
        if self._step_on_menu(work, seat, action):
            rewards = work.rewards.tolist()[0]
        else:
            flags, rewards = self._step([seat], [action])
            illegal = bool(flags[0])
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()
        self.infos[self.agent_selection] = self._idle_info(seat, illegal)
        self._select(seat if work.turn.item() == turn else 0)
        self._show()

    def resample(self, agent: str, seed: int) -> Self:
        twin, seat = super().resample(agent, seed), self._seat_of(agent)
        twin.infos = {other: self._idle_info(self._seats[other], False) for other in self.agents}
        if agent in self.infos:
            twin.infos[agent] = self._idle_info(seat, self.infos[agent]["illegal_action"])
        if not any(self._ending()):
            twin._select(seat)
        elif self.agents:
            twin._count_final_moves(self.agent_selection)
        return twin

    def _step_on_menu(self, work: _Workspace, seat: int, action: Any) -> bool:
        """Take the usual step, a legal slot of the menu, in one kernel. For any other, do nothing and return False."""
        is_slot = (type(action) is int or isinstance(action, np.integer)) and 0 <= action < self.options.menu_size
        if not (is_slot and self.agents and self.options.mode_of(seat) == "menu"):
            return False
        work.plan.seats[0], work.plan.actions[0] = seat, action
        if played := self._batch.step_on_menus(work.plan, work.rewards):
            self._started().note_number(seat, int(action))
        return played

    def _select(self, preferred: int) -> None:
        """Hand the turn to this seat if it has a decision to make, or else to the first that has."""
        work = self._work()
        self._shown_seat = seat = preferred if work.to_act[preferred] else int(work.to_act.argmax())
        self.agent_selection = agent = self.possible_agents[seat]
        truncated = work.truncated.item()
        if truncated or work.over.item():
            self.terminations = dict.fromkeys(self.agents, self._ending()[0])
            self.truncations = dict.fromkeys(self.agents, truncated)
        # The info counts moves, which takes the work of an observation, so that is kept for the first to ask.
        self._unread = observed = self._observe_seat(seat, truncated)
        self.infos[agent] = info = self.infos[agent].copy()
        for key, counts in observed.info.items():
            info[key] = counts.item()

    def _count_final_moves(self, agent: str) -> None:
        observed = self._observe_seat(self._seats[agent], self._work().truncated.item())
        self.infos[agent] = self.infos[agent] | {key: counts.item() for key, counts in observed.info.items()}

    def _observe_seat(self, seat: int, truncated: bool) -> Observed:
        """Learners bootstrap from the observation at a truncation, so it is that of the game going on."""
        seats, batch = self._work().plan.seats, self._batch.continued() if truncated else self._batch
        seats[0] = seat
        return batch.observed_mode(self.options.mode_of(seat)).observe(ONLY_GAME, seats)

    def _idle_info(self, seat: int, illegal: bool) -> dict[str, Any]:
        if self.options.mode_of(seat) == "menu":
            return {"illegal_action": illegal, "legal_moves": 0, "menu_moves": 0}
        return {"illegal_action": illegal}

    def _work(self) -> _Workspace:
        if self._workspace is None:
            self._workspace = _Workspace(self._batch)
        return self._workspace
