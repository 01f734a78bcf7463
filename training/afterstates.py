"""Rounds of temporal-difference learning, in which a network learns what each move of a menu is worth.

A menu row that shows what its move leaves is an afterstate. The network plays the row that it values most, and learns
that row's value from what followed. Where a step is dear, this needs far fewer of them than PPO does.
"""

from typing import NamedTuple

import numpy as np
import torch
from stable_baselines3.common.logger import Logger
from torch import Tensor, nn

from wordzoo.envs import InputError
from wordzoo.envs.adapters.single_agent import SingleAgentBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.limits import require_memory
from wordzoo.envs.seats import Seats
from wordzoo.policies.loading import find
from wordzoo.policies.policy import draw_actions, softmax
from wordzoo.policies.scripted import RandomPolicy
from wordzoo.training.config import Config
from wordzoo.training.expert import sum_backwards
from wordzoo.training.learner import DivergedError, Learner
from wordzoo.training.networks import nudged_copy
from wordzoo.training.rewards import Transition

_UPDATES_A_TARGET = 100
"""The targets are worked out again with the latest network after this many updates."""
_LARGE_ERROR = 2.0
"""Beyond this many units an error is no longer squared, so one giant word cannot swamp a batch."""
_ROWS_AT_ONCE = 2048


class _Step(NamedTuple):
    """One move in each game."""

    chosen: dict[str, Array]
    """The observation, with only the chosen row on its menu."""
    rewards: Array
    ended: Array


class AfterstateLearning:
    def __init__(self, config: Config, learner: Learner) -> None:
        self._config, self._settings, self._learner = config, config.afterstates, learner
        self.round_steps = config.afterstates.round_steps
        if learner.mode != "menu":
            raise InputError('afterstates.steps needs actions = "menu", in which each action has a row of its own.')
        self._games = SingleAgentBatch(config.game, self._settings.envs, find, config.seat_options())
        self._check_network()

    def play_round(self, steps: int, seed: int, logger: Logger) -> None:
        learner, settings, rng = self._learner, self._settings, np.random.default_rng(seed)
        self._games.opponents = learner.league.draw(rng)
        self._games.reset(seed)
        played: list[_Step] = []
        moves = max(-(-steps // settings.envs), 2)
        while len(played) < moves:
            self._games.opponents = learner.league.draw(rng)
            learner.optimizer.param_groups[0]["lr"] = settings.learning_rate * max(
                1 - learner.steps / settings.steps, 0
            )
            played += [self._step(logger) for _ in range(min(settings.rollout_steps, moves - len(played)))]
            logger.record("train/value_loss", self._fit(played))
            logger.dump(learner.steps)

    def _step(self, logger: Logger) -> _Step:
        played, learner, games = self._games, self._learner, self._games.all_games
        observation, mask, _ = played.observe(games)
        values = self._values(learner.network, {key: observation[key] for key in learner.given})
        if not np.isfinite(values[mask != 0]).all():
            raise DivergedError
        chances = softmax(np.where(mask, values / self._settings.temperature, -np.inf))
        actions = draw_actions(chances, Seats(played.batch, games, played.seats, RandomPolicy()))
        rewards, terminated, truncated = played.step(games, actions)
        ended = terminated | truncated
        if learner.reward_function:
            after = played.observe(games).observation
            rewards = learner.reward_function(Transition(observation, actions, rewards, after, ended))
        learner.steps += len(games)
        learner.log.add(learner.steps, played.batch.scores[games, played.seats][ended].tolist())
        learner.log.report(learner.steps, logger)
        played.reset(games=games[ended])
        return _Step(self._narrowed(observation, actions), rewards / self._settings.reward_unit, ended)

    def _fit(self, played: list[_Step]) -> float:
        """Learn the lambda returns of all but the last step, which only stands for the future. Return the mean loss."""
        learner, settings, losses = self._learner, self._settings, []
        chosen = {key: np.concatenate([step.chosen[key] for step in played]) for key in learner.given}
        rewards, ended = (
            np.stack([step.rewards for step in played[:-1]]),
            np.stack([step.ended for step in played[:-1]]),
        )
        carried = settings.gamma * ~ended
        for update in range(settings.updates):
            if not update % _UPDATES_A_TARGET:
                values = self._values(learner.network, chosen).reshape(len(played), -1)
                surprises = rewards + carried * values[1:] - values[:-1]
                targets = (values[:-1] + sum_backwards(surprises, settings.td_lambda * carried)).ravel()
            rows = torch.randint(len(targets), (settings.batch_size,)).numpy()
            guesses = learner.network.train()(self._tensors(chosen, rows))[0][:, 0]
            loss = nn.functional.huber_loss(guesses, guesses.new_tensor(targets[rows]), delta=_LARGE_ERROR)
            learner.optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            learner.optimizer.step()
            losses.append(loss.item())
        return float(np.mean(losses))

    def _values(self, network: nn.Module, observation: dict[str, Array]) -> Array:
        network, count = network.eval(), len(next(iter(observation.values())))
        parts = (slice(start, start + _ROWS_AT_ONCE) for start in range(0, count, _ROWS_AT_ONCE))
        with torch.no_grad():
            return torch.cat([network(self._tensors(observation, rows))[0] for rows in parts]).cpu().double().numpy()

    def _tensors(self, observation: dict[str, Array], rows: Array | slice) -> dict[str, Tensor]:
        return {key: torch.from_numpy(values[rows]).to(self._config.device) for key, values in observation.items()}

    def _narrowed(self, observation: dict[str, Array], slots: Array) -> dict[str, Array]:
        rows = np.arange(len(slots))[:, None], slots[:, None]
        return {key: observation[key][rows if key.startswith("menu") else ...] for key in self._learner.given}

    def _check_network(self) -> None:
        """It learns from menus of one row, so a row's value must not depend on the others."""
        observation, mask, _ = self._learner.trial
        slots, given = mask.sum(axis=1) - 1, {key: observation[key] for key in self._learner.given}
        narrowed, network = self._narrowed(observation, slots), nudged_copy(self._learner.network)
        each = sum(rows[0].nbytes for rows in narrowed.values())
        require_memory(2 * self.round_steps * each, f"A round of {self.round_steps:,} steps")
        try:
            alone = self._values(network, narrowed)
        except (RuntimeError, IndexError, ValueError):
            alone = np.zeros(0)
        together = self._values(network, given)[np.arange(len(slots)), slots]
        # In a new network the other rows count for little, so only rounding is forgiven.
        if alone.shape != (len(slots), 1) or not np.allclose(alone[:, 0], together, rtol=3e-5, atol=3e-5):
            raise InputError(
                "afterstates.steps needs a network that values each row of the menu alone, as the Prospector does. "
                "This one fails on a menu of one row, or gives that row another value."
            )
