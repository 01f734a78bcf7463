"""The duel: score well, leave the next player little, and look on to one's own next word."""

from typing import cast

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import MENU, UnscrabbledOptions, positions
from wordzoo.policies.scripted import GreedyPolicy
from wordzoo.policies.search.rollouts import HeuristicRollouts, winning_chance

_MOST_WORDS_AHEAD = 50
_RISK_OF_LAST_TURN = 0.15
_SWING_IN_WORDS = 2.5


class DuelSearch(HeuristicRollouts):
    game_name = "unscrabbled_duel"
    candidates, worlds, trust, temperature = 16, 16, 0.02, 0.004

    def act(self, seats: Seats) -> Array:
        moves, values = self._value_menu(seats)
        chosen = moves[np.arange(len(seats)), values.argmax(axis=1)]
        return np.where(np.isfinite(values).any(axis=1), chosen, seats.best_moves(self.vocabulary))

    def _preferences(self, observed: Observed) -> Array:
        menu = MENU.read(observed.observation["menu"])
        liking = 10.0 * (menu["log_points"] - menu["log_points"][:, :1]) - 3 * menu["ends_play"]
        return np.where(observed.action_mask, liking, -np.inf)

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        greedy, max_words = GreedyPolicy(), cast("UnscrabbledOptions", worlds.options).max_words
        word_worth = (1 + worlds.scores.sum(axis=1)) / positions(worlds).words_played.sum(axis=1)
        for _ in range(worlds.players):
            games, movers = worlds.to_act()
            worlds.step(games, movers, greedy.act(Seats(worlds, games, movers, greedy)), "record")
        now = positions(worlds)
        words_left = np.minimum((max_words or np.inf) - now.words_played, _MOST_WORDS_AHEAD)
        to_come = words_left * (1 - _RISK_OF_LAST_TURN**now.turns_left) * ~now.finished
        swing = _SWING_IN_WORDS * word_worth * np.sqrt(0.1 + to_come.mean(axis=1))
        return winning_chance(worlds.scores + word_worth[:, None] * to_come, seats, swing)
