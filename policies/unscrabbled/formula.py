"""A formula that values Unscrabbled's moves by their prospects. It is the baseline for what the network learns."""

from collections.abc import Mapping
from typing import cast

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import AFTER, PROSPECTS, UnscrabbledOptions
from wordzoo.policies.aims import with_prospects
from wordzoo.policies.explaining import FINAL_SCORE, Candidate, menu_with, valued
from wordzoo.policies.policy import AdjustablePolicy
from wordzoo.policies.unscrabbled.retuning import retuned

_WORK_OF = {
    "buried": 1.0,
    "draws": 0.7,
    "to_sink": 0.32,
    "arriving": -15.0,
    "by_short_only": 0.6,
    "untouched": 1.3,
    "enclosed": 0.7,
    "shut_in": 4.0,
}
"""How much work each part of a prospect is, counted in buried tiles."""
_WORK_A_WORD = 0.63
_LOSS_A_TILE = 0.075
_WORTH_OF_TURNS = 1.2
_WORTH_OF_COMMONNESS, _LOSS_OF_IMBALANCE, _BALANCED_VOWEL_SHARE = 2.5, 33.0, 0.4
_USUAL_COMMONNESS = 0.2
_LOG_PLAIN_POINTS = 5.0


def formula_values(observation: Mapping[str, Array]) -> Array:
    """Return what each move `(rows, slots)` adds to the log of the seat's final score, as the network does."""
    after, parts = AFTER.unscaled(observation["menu_after"]), PROSPECTS.unscaled(observation["menu_prospects"])
    turns, words = np.maximum(after["turns"], 0.1), np.maximum(after["words_left"], 0.1)
    work = np.maximum(sum(weight * parts[name] for name, weight in _WORK_OF.items()), 0)
    budget = (_WORK_A_WORD * (words - 1) / (1 + 0.5 / turns))[:, :, None]
    log_chance = -np.logaddexp(0, (work - budget) / (0.37 + 0.16 * work))
    worths = np.where(parts["present"] > 0, parts["log_points"] - _LOSS_A_TILE * work + 0.93 * log_chance, 0)
    future = np.maximum(worths.max(axis=2), _LOG_PLAIN_POINTS + np.log(words))
    future += _WORTH_OF_TURNS * np.minimum(np.log(turns / np.minimum(words, 7)), 0)
    future += _WORTH_OF_COMMONNESS * (after["commonness"] - _USUAL_COMMONNESS)
    future -= _LOSS_OF_IMBALANCE * (after["vowel_share"] - _BALANCED_VOWEL_SHARE) ** 2
    future = np.where(np.minimum(turns, words) > 0.5, future, 0)
    values: Array = np.logaddexp(np.logaddexp(after["log_score"], after["log_points"]), future) - after["log_score"]
    return values


class Builder(AdjustablePolicy):
    """It plays the move that the formula likes best, with no look-ahead."""

    observe, menu_size, prospects = "basic", 32, 12

    def sight_in(self, options: Options) -> Sight:
        return super().sight_in(options).within(self.vocabulary)

    def act(self, seats: Seats) -> Array:
        observation, mask, _ = seats.observed
        judge = retuned(formula_values, cast("UnscrabbledOptions", seats.options))
        best: Array = np.where(mask, judge(observation), -np.inf).argmax(axis=1)
        return best

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        judge = retuned(formula_values, cast("UnscrabbledOptions", seats.options))
        window = menu_with(seats, judge(seats.observed.observation)[0], asked, top)
        observation, mask, _ = window.observed
        totals = judge(observation).astype(float) + AFTER.unscaled(observation["menu_after"])["log_score"]
        finals = np.where(mask, np.expm1(totals), -np.inf)[0]
        return with_prospects(valued(seats, window.menu_moves()[0], finals, FINAL_SCORE, asked, top), seats, judge)
