"""Asking a policy what it would do in many games, here or over Ray."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.evaluation.playing.workers import Lost, Workers
from wordzoo.policies.levels import network_behind
from wordzoo.policies.networks.trained import TrainedPolicy
from wordzoo.policies.policy import Policy, draw_actions
from wordzoo.policies.search.guides import action_chances, on_menu

_GAMES_AT_ONCE_WITH_A_NETWORK = 8
"""A network's rounding depends on its batch, so such a teacher's batches have this size with or without Ray."""


class Lesson(NamedTuple):
    chances: Array
    """How much the student should like each of its actions `(rows, actions)`. What is off the menu is left out."""
    moves: Array
    """The move that the teacher would play `(rows,)`, on the menu or not."""


class Teacher(NamedTuple):
    policy: Policy
    mode: str
    """The student's action mode."""

    @property
    def spells(self) -> bool:
        """Whether it teaches step by step. A `Lesson` then has no moves. Any other teaches `spell` with no chances."""
        return self.mode == self.policy.actions == "spell"

    def answer(self, workers: Workers, batch: GameBatch, games: Array, seats: Array) -> Lesson:
        """There must be at least one game."""
        leader = getattr(self.policy, "guide", None) or self.policy
        has_network = isinstance(leader, TrainedPolicy) or network_behind(self.policy, batch) is not None
        size = _GAMES_AT_ONCE_WITH_A_NETWORK if has_network else -(-len(games) // workers.count)
        if size >= len(games):
            return self._here(batch, games, seats)
        parts = [slice(start, start + size) for start in range(0, len(games), size)]
        lessons: list[Lesson] = []
        for _, lesson in workers.map(_answer_part, self, ((batch.clone(games[part]), seats[part]) for part in parts)):
            if isinstance(lesson, Lost):
                raise InputError(f"The workers died: {lesson.reason}. The last save can be resumed.")
            lessons.append(lesson)
        return Lesson(*(np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in zip(*lessons, strict=True)))

    def _here(self, batch: GameBatch, games: Array, seats: Array) -> Lesson:
        window, nothing = Seats(batch, games, seats, self.policy), np.zeros(0)
        if self.spells:
            return Lesson(action_chances(self.policy, window), nothing)
        if self.mode == "spell":
            return Lesson(nothing, window.moves_of(self.policy))
        advice, mask = self.policy.advise(window), batch.observe(games, seats, "menu").action_mask
        chances = on_menu(advice, window, batch.menu_mode().moves[games, seats], mask)
        return Lesson(chances, advice.moves[np.arange(len(games)), draw_actions(advice.chances, window)])


def _answer_part(teacher: Teacher, job: tuple[GameBatch, Array]) -> Lesson:
    return teacher._here(job[0], np.arange(len(job[1])), job[1])
