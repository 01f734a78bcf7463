"""Valuing a few candidate moves by playing each on in the same resampled worlds, and dropping the worse half."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.envs.seats import Seats
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.policy import Advice
from wordzoo.policies.scripted import shares
from wordzoo.policies.search.base import Search
from wordzoo.policies.search.guides import guide_preferences

_GAMES_AT_ONCE = 2048


class RolloutSearch(Search):
    settings = (*Search.settings, "guide")
    candidates: ClassVar[int]
    worlds: ClassVar[int]
    """For each candidate in the first round. Each later round has half the candidates and twice the worlds."""
    trust: ClassVar[float]
    """How many wins a unit of preference counts for. The fewer the worlds, the more the preferences decide."""
    temperature: ClassVar[float]
    """How far behind the best a candidate can be, and still be taught as nearly as good."""

    def act(self, seats: Seats) -> Array:
        moves, values = self._value_menu(seats)
        chosen: Array = moves[np.arange(len(seats)), values.argmax(axis=1)]
        return chosen

    def advise(self, seats: Seats) -> Advice:
        moves, values = self._value_menu(seats)
        if (wordless := ~np.isfinite(values).any(axis=1)).any():
            moves[wordless, 0], values[wordless, 0] = seats.best_moves(self.vocabulary)[wordless], 0
        return Advice(moves, shares(np.exp((values - values.max(axis=1, keepdims=True)) / self.temperature)))

    @abstractmethod
    def _rank_menu(self, seats: Seats) -> tuple[Array, Array]:
        """Return the moves to choose among and the `preferences` for them, each `(rows, slots)`."""

    @abstractmethod
    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        """Each game's seat has just moved, in this turn. Play on, and return its chance of winning."""

    def _value_menu(self, seats: Seats) -> tuple[Array, Array]:
        """Return the menu's moves and their values, each `(rows, slots)`."""
        moves, liking = self._rank_menu(seats)
        values = liking * self.trust
        # A row with one clear choice is not searched.
        open_rows = np.flatnonzero((values > -self._scaled(self.worlds)).sum(axis=1) > 1)
        at_once = max(1, _GAMES_AT_ONCE // (self.candidates * self._scaled(self.worlds)))
        for start in range(0, len(open_rows), at_once):
            rows = open_rows[start : start + at_once]
            values[rows] = self._halve(seats.part(rows, self), moves[rows], values[rows])
        return moves, values

    def _halve(self, seats: Seats, moves: Array, priors: Array) -> Array:
        """A dropped candidate keeps its distance behind the leader of the round that dropped it."""
        totals, behind = np.zeros(priors.shape), priors.copy()
        standing, kept, count, played = priors, self.candidates, self._scaled(self.worlds), 0
        while kept > 1:
            alive = (np.argsort(-standing, kind="stable").argsort() < kept) & np.isfinite(standing)
            if not played:
                behind[~alive] = -np.inf
            rows, slots = np.nonzero(alive)
            games = (rows[:, None] * count + np.arange(count)).ravel()
            worlds, own = seats.worlds(count, draw=kept).clone(games), seats.numbers[rows].repeat(count)
            turns = worlds.turns
            worlds.step(np.arange(len(games)), own, moves[rows, slots].repeat(count), "record")
            totals[rows, slots] += self._play_on(worlds, own, turns).reshape(-1, count).sum(axis=1)
            played += count
            standing = np.where(alive, (totals + priors) / played, -np.inf)
            behind = np.where(alive, standing - standing.max(axis=1, keepdims=True), behind)
            kept, count = kept // 2, count * 2
        return behind


class HeuristicRollouts(RolloutSearch):
    """It ranks the basic menu by its guide or a rule of its own. Where a network fits, another search takes over."""

    @abstractmethod
    def _preferences(self, observed: Observed, options: Options) -> Array:
        """As `guide_preferences`, for a search with no guide."""

    def _with_network(self, network: NeuralPolicy) -> RolloutSearch:
        """Return the search that takes over. It is asked only if `learns_from` names a checkpoint."""
        raise NotImplementedError

    def _value_menu(self, seats: Seats) -> tuple[Array, Array]:
        network = self.network_for(seats.options) if self.guide is None else None
        if self.learns_from and isinstance(self.guide, NeuralPolicy) and self.guide.values_rows_alone:
            network = self.guide
        if isinstance(network, NeuralPolicy):
            learned = self._with_network(network).with_settings(vocabulary=self.vocabulary, effort=self.effort)
            return learned._value_menu(seats)
        return super()._value_menu(seats)

    def _rank_menu(self, seats: Seats) -> tuple[Array, Array]:
        moves, observed = seats.shortlist(self.vocabulary)
        if self.guide is None:
            liking = self._preferences(observed, seats.options)
        else:
            liking = guide_preferences(self.guide, seats, moves, observed.action_mask, self.vocabulary)
        liking[observed.info["legal_moves"] == 0] = -np.inf
        return moves, liking


def winning_chance(totals: Array, seats: Array, spread: Array | float) -> Array:
    """Return each game's chance for one seat, from the expected totals `(games, seats)` and their likely swing."""
    own = np.arange(totals.shape[1]) == seats[:, None]
    chances: Array = (1 + np.tanh((totals[own] - np.where(own, -np.inf, totals).max(axis=1)) / spread)) / 2
    return chances
