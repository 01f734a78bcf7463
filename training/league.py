"""The league holds the learner's opponents: scripted policies, and snapshots of the learner."""

import copy
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.policies.loading import find
from wordzoo.policies.networks.card import Card
from wordzoo.policies.networks.network import RowScorer
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.training.config import Config


class League:
    def __init__(self, config: Config, game: GameBatch, card: Card) -> None:
        self._settings, self._card, self._other_seats = config.league, card, game.players - 1
        self._scripted: list[Any] = [config.opponents, *(find(name, game) for name in config.league.scripted)]
        self.snapshots: list[RowScorer] = []

    def add(self, network: RowScorer) -> None:
        """Add a snapshot of the network. If the league is full, the oldest snapshot leaves."""
        if self._settings.snapshots and self._other_seats:
            self.snapshots = [*self.snapshots, copy.deepcopy(network).eval()][-self._settings.snapshots :]

    def draw(self, rng: np.random.Generator) -> Any:
        """Draw the opponents for the games that start next."""
        if self.snapshots and rng.random() < self._settings.snapshot_share:
            return NeuralPolicy(self.snapshots[rng.integers(len(self.snapshots))], self._card, "a snapshot")
        return self._scripted[rng.integers(len(self._scripted))]
