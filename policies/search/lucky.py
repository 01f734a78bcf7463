"""LUCKY: play each candidate on over resampled hands, with patient in every seat."""

from abc import abstractmethod

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.letters import VOWEL_MASK
from wordzoo.envs.lucky.scoring import BONUS_LETTERS
from wordzoo.envs.seats import Seats
from wordzoo.policies.patient import PatientPolicy, patient_merits
from wordzoo.policies.search.rollouts import RolloutSearch, winning_chance

_POINTS_PER_PREFERENCE = 20
_SWING, _SWING_PER_STOCK_CARD = 60, 2

_RACE_TURNS, _RACE_CARD = 6, 15

_FEWEST_TURNS, _MOST_TURNS, _ENDGAME_STOCK = 3, 12, 6
# What a position is worth in points just after the pile was taken: a linear fit to patient's games on training seeds.
_MOVING, _CARD, _WILD, _BONUS_CARD, _VOWEL = 21, 17, 7, 12, 5
_LOSS_BY_HAND_SIZE = np.array([13, 13, 13, 13, 10, 8, 0])
"""For each card of the stock. A small hand cannot take the pile, which then feeds the others."""


class _LuckySearch(RolloutSearch):
    temperature = 0.02

    @abstractmethod
    def _far_enough(self, states: Array, played: Array) -> Array:
        """Whether each game, this many turns on, is judged as it stands."""

    @abstractmethod
    def _prospects(self, worlds: GameBatch) -> Array:
        """By game and seat, what its position is worth in points."""

    def _preferences(self, observed: Observed) -> Array:
        merits = patient_merits(observed).astype(float)
        liking: Array = (merits - merits.max(axis=1, keepdims=True)) / _POINTS_PER_PREFERENCE
        return liking / min(self.effort, 1)  # a few rollouts are worse than patient's word

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        states, patient = worlds.rules.states, PatientPolicy()
        rounds = states["round"].copy()
        while True:
            going = ~states["over"] & ~states["truncated"] & (states["round"] == rounds)
            games = np.flatnonzero(going & ~self._far_enough(states, states["turn"] - turns))
            if not len(games):
                break
            movers = states["mover"][games]
            worlds.step(games, movers, patient.act(Seats(worlds, games, movers, patient)), "record")
        totals = worlds.rules.players["score"] + self._prospects(worlds) * going[:, None]
        return winning_chance(totals, seats, _SWING + _SWING_PER_STOCK_CARD * states["stock_size"] * going)


class RaceSearch(_LuckySearch):
    game_name = "lucky"
    candidates, worlds, trust = 8, 6, 2.0

    def _far_enough(self, states: Array, played: Array) -> Array:
        return played >= _RACE_TURNS

    def _prospects(self, worlds: GameBatch) -> Array:
        held: Array = _RACE_CARD * worlds.rules.players["hand_size"]
        return held


class LongSearch(_LuckySearch):
    game_name = "lucky_long"
    candidates, worlds, trust = 8, 2, 0.1

    def _far_enough(self, states: Array, played: Array) -> Array:
        just_taken = ~states["drawn"] & (states["pile_size"] == 1)
        quiet: Array = just_taken & (played >= _FEWEST_TURNS) & (states["stock_size"] > _ENDGAME_STOCK)
        return quiet | (played >= _MOST_TURNS)

    def _prospects(self, worlds: GameBatch) -> Array:
        states, table, letters = worlds.rules.states, worlds.rules.players, np.arange(26)
        wilds = np.array([chr(ord("A") + letter) in worlds.rules.options.wilds for letter in letters])
        naturals = _BONUS_CARD * (BONUS_LETTERS >> letters & 1) + _VOWEL * (VOWEL_MASK >> letters & 1)
        held = table["hand"] @ (_CARD + np.where(wilds, _WILD, naturals))
        lost = _LOSS_BY_HAND_SIZE.take(table["hand_size"], mode="clip") * states["stock_size"][:, None]
        prospects: Array = held - lost + _MOVING * (states["mover"][:, None] == np.arange(worlds.players))
        return prospects
