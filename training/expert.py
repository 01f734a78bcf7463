"""Rounds of expert iteration: the network learns to choose as a teacher does, and to foresee its rewards."""

import numpy as np
import torch
from stable_baselines3.common.logger import Logger

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.files import existing_path
from wordzoo.evaluation.playing.workers import Workers
from wordzoo.policies.loading import built_in_names, is_records_file
from wordzoo.training.config import Config
from wordzoo.training.examples import Examples, PlayedExamples, RecordedExamples
from wordzoo.training.learner import Learner
from wordzoo.training.ppo import MASKED_LOGIT

_VALUE_WEIGHT = 0.5


class ExpertIteration:
    def __init__(self, config: Config, learner: Learner) -> None:
        self._config, self._learner, settings = config, learner, config.expert
        path = None if settings.teacher in built_in_names() else existing_path(settings.teacher)
        records = path if path and is_records_file(path) else None
        if records and settings.guided:
            raise InputError("expert.guided needs a teacher that takes a guide, and game records take none.")
        if settings.player is not None and not records:
            raise InputError("expert.player picks a player from game records, and the teacher is not a file of those.")
        self._source = RecordedExamples(config, learner, records) if records else PlayedExamples(config, learner)

    def play_round(self, steps: int, seed: int, logger: Logger, workers: Workers) -> None:
        learner, settings = self._learner, self._config.expert
        learner.optimizer.param_groups[0]["lr"] = settings.learning_rate * (1 - learner.steps / settings.steps)
        examples = self._source.collect(steps, seed, logger, workers)
        if learner.mode == "menu":
            learner.labels["asked"] += examples.rewards.size
            learner.labels["off_menu"] += float(np.round(1 - examples.targets.sum(axis=2, dtype=float), 5).sum())
            logger.record("train/off_menu_share", learner.off_menu_share)
        imitation_loss, value_loss = self._fit(examples, self._value_targets(examples))
        logger.record("train/imitation_loss", imitation_loss)
        logger.record("train/value_loss", value_loss)
        logger.dump(learner.steps)

    def _value_targets(self, examples: Examples) -> Array:
        """Return the lambda returns `(steps, runs)`, discounted, scaled and clipped as PPO's will be."""
        learner, ppo, old_scale = self._learner, self._config.ppo, self._learner.value_scale
        carried = ppo.gamma * ~examples.ended
        learner.returns.update(sum_backwards(examples.rewards, carried).ravel())
        rewards = np.clip(examples.rewards / learner.value_scale, -ppo.reward_clip, ppo.reward_clip)
        values = examples.values * old_scale / learner.value_scale
        surprises = rewards + carried * values[1:] - values[:-1]
        targets: Array = values[:-1] + sum_backwards(surprises, ppo.gae_lambda * carried)
        return targets

    def _fit(self, examples: Examples, value_targets: Array) -> tuple[float, float]:
        """Return the two mean losses of the last epoch."""
        network, optimizer, settings = self._learner.network.train(), self._learner.optimizer, self._config.expert

        def take(array: Array, rows: torch.Tensor) -> torch.Tensor:
            return torch.from_numpy(array).flatten(0, 1)[rows].to(self._config.device)

        for _ in range(settings.epochs):
            losses = []
            # Batches of nearly equal sizes leave none of one row, which a batch norm would refuse.
            for rows in torch.randperm(value_targets.size).tensor_split(-(-value_targets.size // settings.batch_size)):
                logits, values = network({key: take(array, rows) for key, array in examples.observations.items()})
                log_chances = logits.masked_fill(take(examples.masks, rows) == 0, MASKED_LOGIT).log_softmax(dim=1)
                imitation_loss = -(take(examples.targets, rows) * log_chances).sum(dim=1).mean()
                value_loss = torch.nn.functional.mse_loss(values, take(value_targets, rows).float())
                optimizer.zero_grad()
                (imitation_loss + _VALUE_WEIGHT * value_loss).backward()
                optimizer.step()
                losses.append((imitation_loss.item(), value_loss.item()))
        imitation, value = np.mean(losses, axis=0).tolist()
        return imitation, value


def sum_backwards(terms: Array, carried: Array) -> Array:
    """Return for each step its term, plus `carried` times the next step's sum."""
    sums = terms.astype(float)
    for step in range(len(sums) - 2, -1, -1):
        sums[step] += carried[step] * sums[step + 1]
    return sums
