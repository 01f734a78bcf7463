"""What ordinary play earns under some rules, measured once on a few deals that are always the same."""

import functools
import json
from typing import NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.unscrabbled import MENU, MOST_WORDS_LEFT, UnscrabbledOptions

DIALS = ("length_scores", "same_ends", "min_letters", "long_word", "special_tiles")
_RULES = {*DIALS, "size", "turn_bonus", "letter_values", "letter_weights", "vowel_share"}
_DEALS, _WORDS, _MENU_SIZE = 24, 24, 512
_GAINS = np.arange(-1, 4)
"""The changes in turns that are told apart."""


class Pace(NamedTuple):
    word: float
    """The mean points of the best word that costs no turn, or of the best word where all do."""
    share_costly: float
    """The share of the grids on which every word costs a turn."""
    table: Array
    """By turns and words left, the points that are to come for a player who spends its turns well."""

    def to_come(self, turns: Array, words: Array) -> Array:
        points: Array = self.table[tuple(np.rint(left).clip(0, MOST_WORDS_LEFT).astype(int) for left in (turns, words))]
        return points


def has_dials_turned(options: UnscrabbledOptions) -> bool:
    fields = type(options).model_fields
    return any(getattr(options, name) != fields[name].get_default(call_default_factory=True) for name in DIALS)


def pace_of(options: UnscrabbledOptions) -> Pace:
    return _measure(options.lexicon, options.model_dump_json(include=_RULES))


@functools.lru_cache(maxsize=16)
def _measure(lexicon: Lexicon, rules: str) -> Pace:
    best = _best_by_gain(lexicon, rules)
    free, table = best[:, 1:].max(axis=1), np.zeros((MOST_WORDS_LEFT + 1, MOST_WORDS_LEFT + 1))
    if not len(best):
        return Pace(1.0, 1.0, table)
    turns_after = np.minimum(np.arange(1, len(table))[:, None] + _GAINS, MOST_WORDS_LEFT)
    for words in range(1, len(table)):
        table[1:, words] = (best[:, None] + table[turns_after, words - 1]).max(axis=2).mean(axis=0)
    costly = np.isinf(free)
    return Pace(max(float(np.where(costly, best[:, 0], free).mean()), 1.0), float(costly.mean()), table)


def _best_by_gain(lexicon: Lexicon, rules: str) -> Array:
    """Return the top score for each of `_GAINS` on the grids of some games, or minus infinity where there is none."""
    limits = {"turns": _WORDS, "max_words": _WORDS, "menu_size": _MENU_SIZE}
    batch, found = GameBatch("unscrabbled", _DEALS, lexicon=lexicon, **limits, **json.loads(rules)), []
    batch.reset(np.arange(_DEALS))
    while batch.acting.any():
        observation, mask, _ = batch.observe(*batch.to_act())
        menu = MENU.unscaled(observation["menu"])
        gains = np.where(mask, np.minimum(menu["turns_gained"], _GAINS[-1]), -2)
        found.append(np.where(gains[..., None] == _GAINS, menu["points"][..., None], -np.inf).max(axis=1))
        batch.step(*batch.to_act(), (gains >= 0).argmax(axis=1))
    return np.concatenate([np.zeros((0, len(_GAINS))), *found])
