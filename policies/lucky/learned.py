"""The long form with a network: it proposes the moves, plays every seat of the rollouts, and values their ends."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.lucky import positions
from wordzoo.envs.seats import Seats
from wordzoo.policies.lucky.patient import prices_of
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.search.guides import preferences
from wordzoo.policies.search.rollouts import RolloutSearch, winning_chance

_TURNS, _ENDGAME_STOCK, _ENDGAME_TURNS = 2, 8, 24
_SWING, _SWING_PER_STOCK_CARD = 80, 3


class LearnedSearch(RolloutSearch):
    game_name = "lucky_long"
    candidates, worlds, trust, temperature = 4, 12, 0.15, 0.02
    least_preference = -6.0

    def __init__(self, network: NeuralPolicy) -> None:
        self._network = network

    def _rank_menu(self, seats: Seats) -> tuple[Array, Array]:
        window = seats.part(slice(None), self._network, self.vocabulary)
        liking = preferences(self._network.leanings(window), window.observed.action_mask)
        return window.menu_moves(), liking

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        """The network's values hold only where its seat is to act, so each rollout stops at such a moment."""
        start, going = positions(worlds), np.arange(len(worlds))
        horizons = turns + np.where(start.stock_sizes > _ENDGAME_STOCK, _TURNS, _ENDGAME_TURNS)
        to_come = np.zeros(len(worlds))
        while len(going := going[worlds.acting[going].any(axis=1)]):
            movers = positions(worlds).movers[going]
            window = Seats(worlds, going, movers, self._network)
            stops = (movers == seats[going]) & (worlds.turns[going] >= horizons[going])
            to_come[going[stops]] = np.asarray(self._network.values(window))[stops]
            going, movers, actions = going[~stops], movers[~stops], self._network.act(window)[~stops]
            worlds.step(going, movers, actions, window.mode, window.sight)
        totals, unsettled = worlds.scores, worlds.acting.any(axis=1)
        totals[np.arange(len(worlds)), seats] += to_come
        swing = _SWING + _SWING_PER_STOCK_CARD * positions(worlds).stock_sizes * unsettled
        return winning_chance(totals, seats, swing * prices_of(worlds.options).scale)
