"""What a lexicon says about letters and pairs of letters, as a practised player would know it."""

import functools

import numpy as np

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.state import EMPTY

FRAME = EMPTY + 1
"""The code of a cell outside the grid, which fits nothing."""

_LONG = 7
_CODES = FRAME + 1

# Each field is indexed by letter code. `EMPTY` stands for a letter still to come, and has the expected value.
_STATISTICS = record_type(
    ("vowel", "f4", _CODES),
    ("commonness", "f4", _CODES),  # the log of a letter's frequency in long words
    ("pair_fit", "f4", (_CODES, _CODES)),  # the root of how often two letters are neighbours there, in either order
)


def statistics_of_letters(lexicon: Lexicon, chances: Array) -> Record:
    """Return the record for a lexicon, given the chance `(letters,)` of each letter on a new tile."""
    return _statistics(lexicon, tuple(chances.tolist()))


@functools.lru_cache(maxsize=16)
def _statistics(lexicon: Lexicon, chances: tuple[float, ...]) -> Record:
    alphabet = lexicon.alphabet
    pairs = store.cached(lexicon.digest, "pairs", lambda: [_count_pairs(lexicon.spellings, len(alphabet))])[0] + 0.5
    pairs = (pairs + pairs.T) / (pairs + pairs.T).mean()
    letters = np.eye(_CODES, len(alphabet))  # row n is the chance of each letter on a cell with code n
    letters[EMPTY] = chances
    is_vowel = np.array([letter in alphabet.vowels for letter in alphabet.letters])
    tables = letters @ is_vowel, letters @ np.log(pairs.mean(axis=1)), letters @ np.sqrt(pairs) @ letters.T
    return np.array([tuple(table.round(4) for table in tables)], _STATISTICS)[0]


def _count_pairs(spellings: Array, size: int) -> Array:
    long_words = spellings[spellings[:, _LONG - 1] > 0]
    letters = long_words if len(long_words) else spellings
    inside = letters[:, 1:] > 0
    first, second = (codes[inside].astype(np.int64) - 1 for codes in (letters[:, :-1], letters[:, 1:]))
    return np.bincount(first * size + second, minlength=size * size).reshape(size, size)
