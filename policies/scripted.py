"""The baselines. They choose among all legal moves, not only a menu's."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.lexicon import checked_tier
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy


class ScriptedPolicy(Policy):
    actions = "record"

    def __init__(self, vocabulary: int | None = None) -> None:
        self.vocabulary = None if vocabulary is None else checked_tier(vocabulary, "vocabulary")


class RandomPolicy(ScriptedPolicy):
    def act(self, seats: Seats) -> Array:
        return seats.random_moves(self.vocabulary)


class GreedyPolicy(ScriptedPolicy):
    """Plays the most points now."""

    def act(self, seats: Seats) -> Array:
        return seats.best_moves(self.vocabulary)
