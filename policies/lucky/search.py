"""LUCKY: play each candidate on over resampled hands, with patient in every seat."""

from abc import abstractmethod
from typing import cast

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.envs.lucky import LuckyOptions, Positions, positions
from wordzoo.envs.seats import Seats
from wordzoo.policies.lucky.learned import LearnedSearch
from wordzoo.policies.lucky.patient import PatientPolicy, patient_merits, prices_of
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.search.rollouts import HeuristicRollouts, RolloutSearch, winning_chance

_POINTS_PER_PREFERENCE = 20
_SWING, _SWING_PER_STOCK_CARD = 60, 2

_RACE_TURNS, _RACE_CARD = 6, 15

_FEWEST_TURNS, _MOST_TURNS, _ENDGAME_STOCK = 3, 12, 6
# What a position is worth in points just after the pile was taken: a linear fit to patient's games on training seeds.
_MOVING, _CARD, _WILD, _BONUS_CARD, _VOWEL = 21, 17, 7, 12, 5
_LOSS_BY_HAND_SIZE = np.array([13, 13, 13, 13, 10, 8, 0])
"""For each card of the stock. A small hand cannot take the pile, which then feeds the others."""


class _LuckySearch(HeuristicRollouts):
    temperature = 0.02

    @abstractmethod
    def _far_enough(self, now: Positions, played: Array) -> Array:
        """Return whether each game, this many turns on, is judged as it stands."""

    @abstractmethod
    def _worth(self, now: Positions, worlds: GameBatch) -> Array:
        """Return what each seat's position is worth in the points of `Prices`, as `(games, seats)`."""

    def _preferences(self, observed: Observed, options: Options) -> Array:
        merits = patient_merits(observed, options).astype(float)
        liking: Array = (merits - merits.max(axis=1, keepdims=True)) / _POINTS_PER_PREFERENCE
        return liking / min(self.effort, 1)  # a few rollouts are worse than patient's word

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        rounds, patient = positions(worlds).rounds, PatientPolicy()
        while True:
            now = positions(worlds)
            going = ~worlds.terminated & ~worlds.truncated & (now.rounds == rounds)
            games = np.flatnonzero(going & ~self._far_enough(now, worlds.turns - turns))
            if not len(games):
                break
            movers = now.movers[games]
            worlds.step(games, movers, patient.act(Seats(worlds, games, movers, patient)), "record")
        totals = worlds.scores / prices_of(worlds.options).scale + self._worth(now, worlds) * going[:, None]
        return winning_chance(totals, seats, _SWING + _SWING_PER_STOCK_CARD * now.stock_sizes * going)


class RaceSearch(_LuckySearch):
    game_name = "lucky"
    candidates, worlds, trust = 8, 6, 2.0

    def _far_enough(self, now: Positions, played: Array) -> Array:
        return played >= _RACE_TURNS

    def _worth(self, now: Positions, worlds: GameBatch) -> Array:
        held: Array = _RACE_CARD * prices_of(worlds.options).patience * now.hand_sizes
        return held


class LongSearch(_LuckySearch):
    game_name = "lucky_long"
    candidates, worlds, trust = 8, 2, 0.1
    learns_from = "lucky_long"

    def _with_network(self, network: NeuralPolicy) -> RolloutSearch:
        return LearnedSearch(network)

    def _far_enough(self, now: Positions, played: Array) -> Array:
        just_taken = ~now.drawn & (now.pile_sizes == 1)
        quiet: Array = just_taken & (played >= _FEWEST_TURNS) & (now.stock_sizes > _ENDGAME_STOCK)
        return quiet | (played >= _MOST_TURNS)

    def _worth(self, now: Positions, worlds: GameBatch) -> Array:
        options = cast("LuckyOptions", worlds.options)
        wilds, bonus, vowels = (
            np.array([letter in kind for letter in options.lexicon.alphabet.letters])
            for kind in (options.wilds, options.bonus_letters, options.lexicon.alphabet.vowels)
        )
        bonus_card = _BONUS_CARD * prices_of(options).bonus_share
        held = now.hands @ (_CARD + np.where(wilds, _WILD, bonus_card * bonus + _VOWEL * vowels))
        lost = _LOSS_BY_HAND_SIZE.take(now.hand_sizes, mode="clip") * now.stock_sizes[:, None]
        worth: Array = held - lost + _MOVING * (now.movers[:, None] == np.arange(worlds.players))
        return worth
