"""The baselines, and what all policies without a network share."""

import copy
from typing import Any, ClassVar, Self

from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import InputError, suggestion
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy


class ScriptedPolicy(Policy):
    """It answers with move records, so it is not limited to a menu."""

    actions, observe = "record", "basic"
    settings: ClassVar[tuple[str, ...]] = ("vocabulary",)
    vocabulary: int | None = None

    def with_settings(self, **settings: Any) -> Self:
        """Return a copy with other settings. Their values are the caller's to check."""
        changed = copy.copy(self)
        for name, value in settings.items():
            if name not in self.settings:
                raise InputError(f"This policy has no setting {name!r} in this game. {suggestion(name, self.settings)}")
            setattr(changed, name, value)
        return changed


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
