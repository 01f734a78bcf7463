"""The English tile set, and shorthand for a game that is played in English alone."""

import numpy as np
from numpy.typing import ArrayLike

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.tile_sets import standard_set


class StandardTable(dict[str, int]):
    """An English table by letter. As an option's value, it stands for the same table of the language in force."""


ALPHABET = ENGLISH.letters
TILE_COUNTS, LETTER_VALUES = map(StandardTable, standard_set(ENGLISH) or ())


def to_counts(letters: str) -> Array:
    """Return how often each of A to Z occurs in some upper-case letters, as int64 `(26,)`."""
    return ENGLISH.to_counts(letters)[: len(ENGLISH)]


def from_counts(counts: ArrayLike) -> str:
    """Return the letters, in alphabetical order, that counts `(26,)` stand for."""
    return ENGLISH.from_counts(np.asarray(counts, np.int64))
