"""What a lexicon says about letters and pairs of letters, as a practised player would know it."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.options import IS_VOWEL

FRAME = 27
"""The code of a cell outside the grid, which fits nothing."""

_LONG = 7
_CODES = 32


class LetterStatistics(NamedTuple):
    """Each is indexed by letter code. `EMPTY` stands for a letter still to come, and has the expected value."""

    vowel: Array
    commonness: Array
    """The log of a letter's frequency in long words."""
    pair_fit: Array
    """The root of how often two letters are neighbours in long words, in either order."""


def letter_statistics(lexicon: Lexicon, chances: Array) -> LetterStatistics:
    pairs = store.cached(lexicon.digest, "pairs", lambda: [_count_pairs(lexicon.spellings)])[0] + 0.5
    pairs = (pairs + pairs.T) / (pairs + pairs.T).mean()
    # Row n is the chance of each letter on a cell with code n.
    letters = np.vstack([np.eye(26), chances, np.zeros((_CODES - FRAME, 26))])
    tables = letters @ IS_VOWEL, letters @ np.log(pairs.mean(axis=1)), letters @ np.sqrt(pairs) @ letters.T
    return LetterStatistics(*(np.ascontiguousarray(table.round(4), np.float32) for table in tables))


def _count_pairs(spellings: Array) -> Array:
    long_words = spellings[spellings[:, _LONG - 1] > 0]
    letters = long_words if len(long_words) else spellings
    inside = letters[:, 1:] > 0
    first, second = (codes[inside].astype(np.int64) - 65 for codes in (letters[:, :-1], letters[:, 1:]))
    return np.bincount(first * 26 + second, minlength=26 * 26).reshape(26, 26)
