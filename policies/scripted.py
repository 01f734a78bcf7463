"""The baselines, and what all policies without a network share."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import CHANCE, Candidate, by_points, known_moves, places_of
from wordzoo.policies.policy import AdjustablePolicy


class ScriptedPolicy(AdjustablePolicy):
    """It answers with move records, so it is not limited to a menu."""

    actions, observe, prospects = "record", "basic", 0


def shares(weights: Array) -> Array:
    scaled: Array = weights / weights.sum(axis=1, keepdims=True)
    return scaled


class RandomPolicy(ScriptedPolicy):
    def act(self, seats: Seats) -> Array:
        return seats.random_moves(self.vocabulary)

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        moves = known_moves(seats, self.vocabulary)
        chances = dict.fromkeys(places_of(seats, moves, np.zeros(len(moves)), asked, top), 1 / len(moves))
        return [{"move": move, "value": chances.get(move, 0.0), "unit": CHANCE} for move in [*chances, *asked]]


class GreedyPolicy(ScriptedPolicy):
    """It plays the most points now."""

    def act(self, seats: Seats) -> Array:
        return seats.best_moves(self.vocabulary)

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        return by_points(seats, known_moves(seats, self.vocabulary), asked, top)

    def greedy_vocabulary(self) -> int | None:
        return (self.vocabulary or RAREST_TIER) if type(self) is GreedyPolicy else None  # a subclass may act otherwise
