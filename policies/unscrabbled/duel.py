"""The duel: score well, leave the next player little, and look on to one's own next word."""

from typing import cast

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import MENU, UnscrabbledOptions, positions
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.scripted import GreedyPolicy
from wordzoo.policies.search.rollouts import HeuristicRollouts, RolloutSearch, winning_chance

_MOST_WORDS_AHEAD = 50
_RISK_OF_LAST_TURN = 0.15
_SWING_IN_WORDS = 2.5
_MENU_SIZE, _SMALLEST_MENU, _LARGEST_MENU = 256, 16, 2048


class DuelSearch(HeuristicRollouts):
    game_name, adapts_to = "unscrabbled_duel", ("turns", "max_words")
    candidates, worlds, trust, temperature = 16, 16, 0.02, 0.004
    learns_from = "unscrabbled_duel"

    def act(self, seats: Seats) -> Array:
        moves, values = self._value_menu(seats)
        chosen = moves[np.arange(len(seats)), values.argmax(axis=1)]
        return np.where(np.isfinite(values).any(axis=1), chosen, seats.best_moves(self.vocabulary))

    def _with_network(self, network: NeuralPolicy) -> RolloutSearch:
        return _LearnedSearch(network)

    def _preferences(self, observed: Observed, options: Options) -> Array:
        menu = MENU.read(observed.observation["menu"])
        liking = 10.0 * (menu["log_points"] - menu["log_points"][:, :1]) - 3 * menu["ends_play"]
        return np.where(observed.action_mask, liking, -np.inf)

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        return _after_a_round(worlds, seats)


class _LearnedSearch(RolloutSearch):
    """The network values a long menu, with what each move does to the prospects. Rollouts then add the refills."""

    game_name = "unscrabbled_duel"
    candidates, worlds, trust, temperature = 8, 16, 2.0, 0.004

    def __init__(self, network: NeuralPolicy) -> None:
        self._network = network

    def _rank_menu(self, seats: Seats) -> tuple[Array, Array]:
        window = seats.part(slice(None), self._network, self.vocabulary)
        slots = min(max(self._scaled(_MENU_SIZE), _SMALLEST_MENU), _LARGEST_MENU)
        window.sight = window.sight._replace(menu_size=slots)
        observation, mask, _ = window.observed
        values = np.where(mask, self._network.network(observation)[0].astype(float), -np.inf)
        return window.menu_moves(), values - values.max(axis=1, keepdims=True)

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        return _after_a_round(worlds, seats)


def _after_a_round(worlds: GameBatch, seats: Array) -> Array:
    """Let every seat play its best word, which may finish a prospect or spoil it. Return the seats' chances then."""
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
