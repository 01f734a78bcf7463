"""The league holds the learner's opponents: fixed policies, and snapshots of the learner."""

from typing import Any

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import for_each_seat
from wordzoo.policies.loading import find
from wordzoo.policies.networks.checkpoint import Checkpoint
from wordzoo.policies.policy import Policy
from wordzoo.training.config import Config


class League:
    def __init__(self, config: Config, game: GameBatch) -> None:
        self._settings, self._other_seats = config.league, game.players - 1
        lineup = {name: find(name, game) for name in for_each_seat(config.opponents) if self._other_seats}
        self._fixed: list[Any] = [[lineup.get(name) for name in for_each_seat(config.opponents)]]
        self._fixed += [find(name, game) for name in config.league.scripted]
        self.snapshots: list[tuple[dict[str, Array], Policy]] = []
        """Each snapshot's weights, and the policy that plays them."""

    def add(self, snapshot: Checkpoint) -> None:
        """If the league is full, the oldest snapshot leaves."""
        if self._settings.snapshots and self._other_seats:
            self.snapshots.append((snapshot.weights, snapshot.policy("a snapshot")))
            del self.snapshots[: -self._settings.snapshots]

    def draw(self, rng: np.random.Generator) -> Any:
        """Draw the opponents for the games that start next."""
        if self.snapshots and rng.random() < self._settings.snapshot_share:
            return self.snapshots[rng.integers(len(self.snapshots))][1]
        return self._fixed[rng.integers(len(self._fixed))]
