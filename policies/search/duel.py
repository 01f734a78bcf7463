"""The duel: score well, leave the next player little, and look on to one's own next word."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled.menu import MENU_FEATURES
from wordzoo.policies.scripted import GreedyPolicy
from wordzoo.policies.search.rollouts import RolloutSearch, winning_chance

_LOG_POINTS, _ENDS_PLAY = MENU_FEATURES.index("log_points"), MENU_FEATURES.index("ends_play")
_MOST_WORDS_AHEAD = 50
_RISK_OF_LAST_TURN = 0.15
_SWING_IN_WORDS = 2.5


class DuelSearch(RolloutSearch):
    game_name = "unscrabbled_duel"
    candidates, worlds, trust, temperature = 16, 16, 0.02, 0.004

    def act(self, seats: Seats) -> Array:
        moves, values = self._value_menu(seats)
        chosen = moves[np.arange(len(seats)), values.argmax(axis=1)]
        return np.where(np.isfinite(values).any(axis=1), chosen, seats.best_moves(self.vocabulary))

    def _preferences(self, observed: Observed) -> Array:
        menu = observed.observation["menu"]
        liking = 10.0 * (menu[:, :, _LOG_POINTS] - menu[:, :1, _LOG_POINTS]) - 3 * menu[:, :, _ENDS_PLAY]
        return np.where(observed.action_mask, liking, -np.inf)

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        greedy, table = GreedyPolicy(), worlds.rules.players
        word_worth = (1 + table["score"].sum(axis=1)) / table["words"].sum(axis=1)
        for _ in range(worlds.players):
            games, movers = worlds.to_act()
            worlds.step(games, movers, greedy.act(Seats(worlds, games, movers, greedy)), "record")
        words_left = np.minimum((worlds.rules.options.max_words or np.inf) - table["words"], _MOST_WORDS_AHEAD)
        to_come = words_left * (1 - _RISK_OF_LAST_TURN ** table["turns"]) * ~table["finished"]
        swing = _SWING_IN_WORDS * word_worth * np.sqrt(0.1 + to_come.mean(axis=1))
        return winning_chance(table["score"] + word_worth[:, None] * to_come, seats, swing)
