"""The duel: score well, leave the next player little, and look on to one's own next word."""

import functools
from typing import Any, cast

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import MENU, STATUS, UnscrabbledOptions, positions
from wordzoo.policies.aims import PROSPECT_ROWS, with_prospects
from wordzoo.policies.explaining import Candidate
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.scripted import GreedyPolicy
from wordzoo.policies.search.rollouts import HeuristicRollouts, RolloutSearch, winning_chance
from wordzoo.policies.unscrabbled.pace import DIALS, has_dials_turned, pace_of
from wordzoo.policies.unscrabbled.retuning import Observation, duel_values

_MOST_WORDS_AHEAD = 50
_RISK_OF_LAST_TURN = 0.15
_SWING_IN_WORDS = 2.5
_MENU_SIZE, _SMALLEST_MENU, _LARGEST_MENU = 256, 16, 2048


class DuelSearch(HeuristicRollouts):
    game_name, adapts_to = "unscrabbled_duel", ("turns", "max_words", *DIALS)
    candidates, worlds, trust, temperature = 16, 16, 0.02, 0.004
    learns_from = "unscrabbled_duel"

    def act(self, seats: Seats) -> Array:
        moves, values = self._value_menu(seats)
        chosen = moves[np.arange(len(seats)), values.argmax(axis=1)]
        return np.where(np.isfinite(values).any(axis=1), chosen, seats.best_moves(self.vocabulary))

    def _with_network(self, network: NeuralPolicy) -> RolloutSearch:
        return _LearnedSearch(network, retunes=network is not self.guide)

    def _preferences(self, observed: Observed, options: Options) -> Array:
        menu = MENU.read(observed.observation["menu"])
        liking = 10.0 * (menu["log_points"] - menu["log_points"][:, :1]) - 3 * menu["ends_play"]
        if has_dials_turned(rules := cast("UnscrabbledOptions", options)):  # the top scorer may then waste a turn
            pace, status = pace_of(rules), STATUS.unscaled(observed.observation["status"])
            row, words = MENU.unscaled(observed.observation["menu"]), status["words_left"] * (rules.max_words or np.inf)
            worths = row["points"] + pace.to_come(status["turns"][:, None] + row["turns_gained"], words[:, None] - 1)
            liking = (worths - worths[:, :1]) / pace.word
        return np.where(observed.action_mask, liking, -np.inf)

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        return _after_a_round(worlds, seats)


class _LearnedSearch(RolloutSearch):
    """The network values a long menu, with what each move does to the prospects. Rollouts then add the refills."""

    game_name = "unscrabbled_duel"
    candidates, worlds, trust, temperature = 8, 16, 2.0, 0.004

    def __init__(self, network: NeuralPolicy, retunes: bool) -> None:
        """It `retunes` the shipped network. A guide is taken to know the rules in force."""
        self._network, self._retunes = network, retunes

    def _rank_menu(self, seats: Seats) -> tuple[Array, Array]:
        window = self._window(seats)
        observation, mask, _ = window.observed
        values = np.where(mask, self._judge(seats.options, observation).astype(float), -np.inf)
        return window.menu_moves(), values - values.max(axis=1, keepdims=True)

    def _candidates(self, seats: Seats, *work: Any) -> list[Candidate]:
        found, window = super()._candidates(seats, *work), self._window(seats)
        if PROSPECT_ROWS not in self._network.card.inputs:
            return found
        return with_prospects(found, window, functools.partial(self._judge, seats.options))

    def _window(self, seats: Seats) -> Seats:
        window = seats.part(slice(None), self._network, self.vocabulary)
        slots = min(max(self._scaled(_MENU_SIZE), _SMALLEST_MENU), _LARGEST_MENU)
        window.sight = window.sight._replace(menu_size=slots)
        return window

    def _judge(self, options: Options, observation: Observation) -> Array:
        if self._retunes:
            return duel_values(self._network, observation, cast("UnscrabbledOptions", options))
        return self._network.network(observation)[0]

    def _play_on(self, worlds: GameBatch, seats: Array, turns: Array) -> Array:
        return _after_a_round(worlds, seats)


def _after_a_round(worlds: GameBatch, seats: Array) -> Array:
    """Let every seat play its best word, which may finish a prospect or spoil it. Return the seats' chances then."""
    greedy, options = GreedyPolicy(), cast("UnscrabbledOptions", worlds.options)
    word_worth = (1 + worlds.scores.sum(axis=1)) / positions(worlds).words_played.sum(axis=1)
    for _ in range(worlds.players):
        games, movers = worlds.to_act()
        worlds.step(games, movers, greedy.act(Seats(worlds, games, movers, greedy)), "record")
    now = positions(worlds)
    words_left = np.minimum((options.max_words or np.inf) - now.words_played, _MOST_WORDS_AHEAD)
    to_come = words_left * (1 - _RISK_OF_LAST_TURN**now.turns_left) * ~now.finished
    if has_dials_turned(options):  # turns may then be scarce, or no risk at all
        pace = pace_of(options)
        word_worth = np.full(len(worlds), pace.word)
        to_come = pace.to_come(now.turns_left, words_left) / pace.word * ~now.finished
    swing = _SWING_IN_WORDS * word_worth * np.sqrt(0.1 + to_come.mean(axis=1))
    return winning_chance(worlds.scores + word_worth[:, None] * to_come, seats, swing)
