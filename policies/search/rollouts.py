"""Valuing a few candidate moves by playing each on in the same resampled worlds, and dropping the worse half."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import WINS, Candidate, places_of, records_of
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.policy import Advice
from wordzoo.policies.scripted import shares
from wordzoo.policies.search.base import Search
from wordzoo.policies.search.guides import guide_preferences

_GAMES_AT_ONCE = 2048


class _Found(NamedTuple):
    """What the rollouts found. Each array is `(rows, slots)`."""

    behind: Array
    """A dropped candidate keeps its distance behind the leader of the round that dropped it."""
    wins: Array
    rollouts: Array


class RolloutSearch(Search):
    settings = (*Search.settings, "guide")
    candidates: ClassVar[int]
    worlds: ClassVar[int]
    """For each candidate in the first round. Each later round has half the candidates and twice the worlds."""
    trust: ClassVar[float]
    """How many wins a unit of preference counts for. The fewer the worlds, the more the preferences decide."""
    temperature: ClassVar[float]
    """How far behind the best a candidate can be, and still be taught as nearly as good."""
    least_preference: ClassVar[float] = -np.inf
    """A move that is liked no more than this is not tried."""

    def act(self, seats: Seats) -> Array:
        moves, values = self._value_menu(seats)
        chosen: Array = moves[np.arange(len(seats)), values.argmax(axis=1)]
        return chosen

    def advise(self, seats: Seats) -> Advice:
        moves, values = self._value_menu(seats)
        if (wordless := ~np.isfinite(values).any(axis=1)).any():
            moves[wordless, 0], values[wordless, 0] = seats.best_moves(self.vocabulary)[wordless], 0
        return Advice(moves, shares(np.exp((values - values.max(axis=1, keepdims=True)) / self.temperature)))

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        search, *work = seats.notes[RolloutSearch]  # another search may have taken over
        found: list[Candidate] = search._candidates(seats, asked, top, *work)
        return found

    @abstractmethod
    def _rank_menu(self, seats: Seats) -> tuple[Array, Array]:
        """Return the moves to choose among and the `preferences` for them, each `(rows, slots)`."""

    @abstractmethod
    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        """Each game's seat has just moved, in this turn. Play on, and return its chance of winning."""

    def _value_menu(self, seats: Seats) -> tuple[Array, Array]:
        """Return the menu's moves and their values, each `(rows, slots)`."""
        moves, liking = self._rank_menu(seats)
        priors = np.where(liking > self.least_preference, liking, -np.inf) * self.trust
        values, wins, rollouts = found = _Found(priors.copy(), np.zeros(priors.shape), np.zeros(priors.shape, int))
        # A row with one clear choice is not searched.
        open_rows = np.flatnonzero((values > -self._scaled(self.worlds)).sum(axis=1) > 1)
        at_once = max(1, _GAMES_AT_ONCE // (self.candidates * self._scaled(self.worlds)))
        for start in range(0, len(open_rows), at_once):
            rows = open_rows[start : start + at_once]
            values[rows], wins[rows], rollouts[rows] = self._halve(seats.part(rows, self), moves[rows], priors[rows])
        seats.notes[RolloutSearch] = self, moves[0], liking[0] * self.trust, _Found(*(rows[0] for rows in found))
        return moves, values

    def _halve(self, seats: Seats, moves: Array, priors: Array) -> _Found:
        totals, behind, rollouts = np.zeros(priors.shape), priors.copy(), np.zeros(priors.shape, int)
        standing, played = priors, 0
        for kept, count in self._rounds():
            alive = (np.argsort(-standing, kind="stable").argsort() < kept) & np.isfinite(standing)
            if not played:
                behind[~alive] = -np.inf
            rows, slots = np.nonzero(alive)
            totals[rows, slots] += self._roll_out(seats, rows, moves[rows, slots], kept, count)
            rollouts[alive] = played = played + count
            standing = np.where(alive, (totals + priors) / played, -np.inf)
            behind = np.where(alive, standing - standing.max(axis=1, keepdims=True), behind)
        return _Found(behind, totals, rollouts)

    def _rounds(self) -> list[tuple[int, int]]:
        """Return how many candidates each round has, and how many worlds."""
        halvings = range(int(self.candidates).bit_length() - 1)
        return [(self.candidates >> halving, self._scaled(self.worlds) << halving) for halving in halvings]

    def _roll_out(self, seats: Seats, rows: Array, moves: Array, kept: int, count: int) -> Array:
        """Return each move's wins in one round's worlds of its row."""
        games = (rows[:, None] * count + np.arange(count)).ravel()
        worlds, own = seats.worlds(count, draw=kept).clone(games), seats.numbers[rows].repeat(count)
        turns = worlds.turns
        worlds.step(np.arange(len(games)), own, moves.repeat(count), "record")
        wins: Array = self._play_on(worlds, own, turns).reshape(-1, count).sum(axis=1)
        return wins

    def _candidates(
        self, seats: Seats, asked: list[str], top: int, moves: Array, priors: Array, found: _Found
    ) -> list[Candidate]:
        """Each asked move gets all the rounds. In those that another missed, it is taken to do as the leader did."""
        most = sum(count for _, count in self._rounds())
        gaps = found.behind * np.maximum(found.rollouts, 1) / most
        if len(offered := np.flatnonzero(np.isfinite(priors))):
            likeliest = offered[np.argsort(-priors[offered], kind="stable")[: self.candidates]]
            untried = likeliest[found.rollouts[likeliest] == 0]
            gaps[untried] = (priors[untried] - priors.max()) / most
        slots = places_of(seats, moves, gaps, asked, min(top, self.candidates))
        whole = {move: (found.wins[slot], priors[slot]) for move, slot in slots.items() if found.rollouts[slot] == most}
        if unfinished := [move for move in asked if move not in whole]:
            records, rows = records_of(seats, unfinished), np.zeros(len(unfinished), np.int64)
            wins = np.sum([self._roll_out(seats, rows, records, *each) for each in self._rounds()], axis=0)
            first = priors[slots[asked[0]]] if asked[0] in slots else 0
            likings = self._likings(seats, asked) if unfinished != asked[:1] else {}
            whole |= {move: (won, first + likings.get(move, 0)) for move, won in zip(unfinished, wins, strict=True)}
        listed = {move: (found.wins[slot], found.rollouts[slot], gaps[slot]) for move, slot in slots.items()}
        lead = sum(whole[asked[0]]) / most
        listed |= {move: (won, most, (won + prior) / most - lead) for move, (won, prior) in whole.items()}
        return [
            {"move": move, "value": lead + gap, "unit": WINS, "win_rate": won / count if count else None}
            | {"rollouts": count}
            for move, (won, count, gap) in listed.items()
        ]

    def _likings(self, seats: Seats, asked: list[str]) -> dict[str, float]:
        """Return how many wins the preferences put each asked move ahead of the first, if they cover both."""
        moves, liking = (rows[0] for rows in self._rank_menu(seats.offering(asked)))
        slots = places_of(seats, moves, liking, asked, top=0)
        if asked[0] not in slots:
            return {}
        return {move: (liking[slot] - liking[slots[asked[0]]]) * self.trust for move, slot in slots.items()}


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
