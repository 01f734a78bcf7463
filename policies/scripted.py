"""The baselines, and what all policies without a network share."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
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


class GreedyPolicy(ScriptedPolicy):
    """It plays the most points now."""

    def act(self, seats: Seats) -> Array:
        return seats.best_moves(self.vocabulary)

    def greedy_vocabulary(self) -> int | None:
        return (self.vocabulary or RAREST_TIER) if type(self) is GreedyPolicy else None  # a subclass may act otherwise
