"""Expert iteration: a search labels the positions that the network meets, and the network guides the next search."""

import copy
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from stable_baselines3.common.logger import Logger

from wordzoo.envs import InputError
from wordzoo.envs.adapters.single_agent import SingleAgentBatch
from wordzoo.envs.arrays import Array, Record
from wordzoo.evaluation.playing.workers import Workers
from wordzoo.policies.loading import find
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.scripted import ScriptedPolicy
from wordzoo.training.config import Config
from wordzoo.training.learner import Learner
from wordzoo.training.teacher import Teacher


class Examples(NamedTuple):
    observations: dict[str, Array]
    masks: Array
    targets: Array


class ExpertIteration:
    def __init__(self, config: Config, learner: Learner) -> None:
        self._settings, self._learner, self._device = config.expert, learner, config.device
        self._games = SingleAgentBatch(config.game, config.expert.envs, find, config.seat_options())
        teacher = find(config.expert.teacher, self._games.batch)
        if not isinstance(teacher, ScriptedPolicy):
            raise InputError(f"expert.teacher must be search or a scripted policy, not {config.expert.teacher!r}.")
        self._teacher = Teacher(teacher, self._games.mode == "menu", config.threads)
        self._student = NeuralPolicy(learner.network, learner.card.model_copy(update={"sample": True}), "the network")
        if config.expert.guided and ("guide" not in teacher.settings or learner.card.actions != "menu"):
            raise InputError('expert.guided needs the teacher search, actions = "menu", and Unscrabbled or LUCKY.')

    def play_round(self, steps: int, seed: int, logger: Logger, workers: Workers) -> None:
        self._games.opponents = self._learner.league.draw(np.random.default_rng(seed))
        self._games.reset(seed)
        remaining = 1 - self._learner.steps / self._settings.steps
        examples = self._collect(steps, logger, workers)
        logger.record("train/imitation_loss", self._fit(examples, self._settings.learning_rate * remaining))
        logger.dump(self._learner.steps)

    def _guided_teacher(self) -> Teacher:
        """Return the teacher with the network as its guide, on the CPU since a worker may have no GPU."""
        guide = NeuralPolicy(copy.deepcopy(self._learner.network).cpu(), self._learner.card, "the guide")
        return self._teacher._replace(policy=self._teacher.policy.with_settings(guide=guide))

    def _collect(self, steps: int, logger: Logger, workers: Workers) -> Examples:
        """Play and label `steps` positions.

        The teacher plays the first round. After that the network plays in `menu` mode, so that it is corrected in the
        positions that it reaches itself.
        """
        played, learner, first_round = self._games, self._learner, not self._learner.steps
        teacher = self._guided_teacher() if self._settings.guided and not first_round else self._teacher
        games, parts = played.all_games, []
        spellings: list[list[int]] = [[] for _ in games]
        for _ in range(-(-steps // len(games))):
            observation, mask, _ = played.observe(games)
            active = np.flatnonzero(played.batch.acting[games, played.seats])
            targets = mask / mask.sum(axis=1, keepdims=True)
            if played.mode == "spell":
                targets[active] = self._next_steps(teacher, workers, active, spellings)
            elif len(active):
                targets[active] = teacher.answer(workers, played.batch, active, played.seats[active])
            parts.append(({key: observation[key] for key in learner.card.inputs}, mask, targets.astype(np.float32)))
            teacher_plays = first_round or played.mode == "spell"
            chances = targets if teacher_plays else self._student.chances(observation, mask)
            _, terminated, truncated = played.step(games, torch.multinomial(torch.from_numpy(chances), 1).numpy()[:, 0])
            ended = np.flatnonzero(terminated | truncated)
            learner.steps += len(games)
            learner.log.add(learner.steps, played.batch.scores[ended, played.seats[ended]].tolist())
            learner.log.report(learner.steps, logger)
            played.reset(games=ended)
        observations, masks, labels = zip(*parts, strict=True)
        stacked = {key: np.concatenate([part[key] for part in observations]) for key in learner.card.inputs}
        return Examples(stacked, np.concatenate(masks), np.concatenate(labels))

    def _next_steps(self, teacher: Teacher, workers: Workers, games: Array, spellings: list[list[int]]) -> Array:
        """Return each game's next step of the teacher's move as a one-hot row. `spellings` holds the steps to come."""
        batch, seats = self._games.batch, self._games.seats
        starting = np.array([game for game in games if not spellings[game]], np.int64)
        moves: Iterable[Record] = teacher.answer(workers, batch, starting, seats[starting]) if len(starting) else []
        for game, move in zip(starting, moves, strict=True):
            spellings[game] = batch.steps_of(game, seats[game], batch.write_move(game, seats[game], move))
        steps = np.array([spellings[game].pop(0) for game in games], np.int64)
        one_hot: Array = steps[:, None] == np.arange(self._games.masks.shape[1])
        return one_hot

    def _fit(self, examples: Examples, learning_rate: float) -> float:
        network, optimizer = self._learner.network, self._learner.optimizer
        optimizer.param_groups[0]["lr"] = learning_rate
        for _ in range(self._settings.epochs):
            losses = []
            for rows in torch.split(torch.randperm(len(examples.masks)), self._settings.batch_size):
                logits, _ = network({key: self._take(values, rows) for key, values in examples.observations.items()})
                allowed = logits.masked_fill(self._take(examples.masks, rows) == 0, -1e9)
                loss = torch.nn.functional.cross_entropy(allowed, self._take(examples.targets, rows))
                optimizer.zero_grad()
                loss.backward()  # type: ignore[no-untyped-call]
                optimizer.step()
                losses.append(loss.item())
        return float(np.mean(losses))

    def _take(self, values: Array, rows: torch.Tensor) -> torch.Tensor:
        return torch.from_numpy(values)[rows].to(self._device)
