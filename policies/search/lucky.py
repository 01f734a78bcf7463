"""LUCKY: play each candidate on over resampled hands, with patient in every seat."""

from typing import ClassVar

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.lucky.scoring import BONUS_LETTERS
from wordzoo.envs.seats import Seats
from wordzoo.policies.patient import PatientPolicy, patient_merits
from wordzoo.policies.search.rollouts import RolloutSearch, winning_chance

_POINTS_PER_PREFERENCE = 20
_IS_BONUS = (BONUS_LETTERS >> np.arange(26)) & 1
CARD, BONUS, RESERVE, SWING_END, SWING = 15, 35, 10, 30, 30


class _LuckySearch(RolloutSearch):
    temperature = 0.02
    horizon: ClassVar[int]
    """The times round the table after which a position is judged, if the round has not ended."""

    def _preferences(self, observed: Observed) -> Array:
        merits = patient_merits(observed).astype(float)
        liking: Array = (merits - merits.max(axis=1, keepdims=True)) / _POINTS_PER_PREFERENCE
        return liking

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        states, table, patient = worlds.rules.states, worlds.rules.players, PatientPolicy()
        last_turns, rounds = turns + self.horizon * worlds.players, states["round"].copy()
        while len(games := np.flatnonzero(~(states["over"] | states["truncated"]) & (states["turn"] < last_turns) & (states["round"] == rounds))):
            movers = states["mover"][games]
            worlds.step(games, movers, patient.act(Seats(worlds, games, movers, patient)), "record")
        held = CARD * table["hand_size"] + BONUS * table["hand"] @ _IS_BONUS + RESERVE * np.minimum(table["hand_size"], 8)
        going = ~states["over"]
        return winning_chance(table["score"] + held * going[:, None], seats, SWING_END + SWING * np.sqrt(states["stock_size"]) * going)


class RaceSearch(_LuckySearch):
    game_name = "lucky"
    candidates, worlds, trust, horizon = 8, 12, 0.5, 6


class LongSearch(_LuckySearch):
    game_name = "lucky_long"
    candidates, worlds, trust, horizon = 8, 6, 0.1, 2
