"""Rounds in which a compiled network plays every seat, and learns the values of its afterstates.

Its family's kernels play whole games and work out the targets, so that no step goes through Python.
"""

import numpy as np
import torch
from stable_baselines3.common.logger import Logger

from wordzoo.envs import GameBatch
from wordzoo.envs.core.seeds import derived_seeds
from wordzoo.policies.networks.compiled import AFTERSTATE, CompiledNetwork, OwnGames
from wordzoo.training.config import Config
from wordzoo.training.learner import DivergedError, Learner
from wordzoo.training.networks import weights_of


class OwnPlay:
    def __init__(self, config: Config, learner: Learner, network: CompiledNetwork) -> None:
        self._config, self._settings, self._learner, self._network = config, config.afterstates, learner, network
        self.round_steps = config.afterstates.round_steps
        self._games = GameBatch(config.game, self._settings.envs, **config.game_options())

    def play_round(self, steps: int, seed: int, logger: Logger) -> None:
        learner, settings, last_step = self._learner, self._settings, self._learner.steps + steps
        while learner.steps < last_step:
            learner.optimizer.param_groups[0]["lr"] = settings.learning_rate * (1 - learner.steps / settings.steps)
            numbers = learner.steps + np.arange(settings.envs)
            self._games.reset(derived_seeds(np.full(settings.envs, seed), numbers))
            weights = weights_of(learner.network)
            played = self._network.play_itself(weights, self._games, settings.temperature, settings.td_lambda)
            learner.steps += max(len(played.targets), settings.envs)
            learner.log.add(learner.steps, played.scores.tolist())
            learner.log.report(learner.steps, logger)
            logger.record("train/value_loss", self._fit(played))
            logger.dump(learner.steps)

    def _fit(self, played: OwnGames) -> float:
        """Return the mean loss. Games are so cheap, and their targets so noisy, that old ones are not kept."""
        learner, settings, losses = self._learner, self._settings, [0.0] * (not len(played.targets))
        afterstates, targets = (torch.from_numpy(array).to(self._config.device) for array in played[:2])
        order = torch.randperm(len(targets))
        for update in range(settings.updates if len(targets) else 0):
            rows = order[torch.arange(update * settings.batch_size, (update + 1) * settings.batch_size) % len(order)]
            estimates, _ = learner.network.train()({AFTERSTATE: afterstates[rows]})
            loss = (estimates - targets[rows, None]).square().mean()
            if not loss.isfinite():
                raise DivergedError
            learner.optimizer.zero_grad()
            loss.backward()
            learner.optimizer.step()
            losses.append(loss.item())
        return float(np.mean(losses))
