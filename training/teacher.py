"""Asking the teacher about many games, here or over Ray."""

from typing import NamedTuple

import numpy as np
import torch

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.evaluation.playing.workers import Lost, Workers
from wordzoo.policies.scripted import ScriptedPolicy

_GUIDED_GAMES_AT_ONCE = 8
"""A network's rounding depends on its batch, so a guided teacher's batches have this size with or without Ray."""


class Teacher(NamedTuple):
    policy: ScriptedPolicy
    advises: bool
    """Whether the teacher gives a probability for each menu slot, instead of a move."""
    threads: int

    def answer(self, workers: Workers, batch: GameBatch, games: Array, seats: Array) -> Array:
        """Return the teacher's probabilities or move for each of these games. There must be at least one game."""
        guided = getattr(self.policy, "guide", None) is not None
        size = _GUIDED_GAMES_AT_ONCE if guided else -(-len(games) // workers.count)
        if size >= len(games):
            return self._here(batch, games, seats)
        jobs = (
            (batch.clone(games[start : start + size]), seats[start : start + size])
            for start in range(0, len(games), size)
        )
        parts: list[Array] = []
        for _, part in workers.map(_answer_part, self, jobs):
            if isinstance(part, Lost):
                raise InputError(f"The workers died: {part.reason}. The last save can be resumed.")
            parts.append(part)
        return np.concatenate(parts, dtype=parts[0].dtype)

    def _here(self, batch: GameBatch, games: Array, seats: Array) -> Array:
        window = Seats(batch, games, seats, self.policy)
        answers: Array = self.policy.advise(window) if self.advises else self.policy.act(window)
        return answers


def _answer_part(teacher: Teacher, job: tuple[GameBatch, Array]) -> Array:
    torch.set_num_threads(teacher.threads)
    return teacher._here(job[0], np.arange(len(job[1])), job[1])
