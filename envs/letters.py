"""The English tile set, and shorthand for a game that is played in English alone."""

import numpy as np
from numpy.typing import ArrayLike

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.alphabet import ENGLISH

ALPHABET = ENGLISH.letters


def _by_letter(groups: dict[str, int]) -> dict[str, int]:
    return dict(sorted((letter, number) for letters, number in groups.items() for letter in letters))


LETTER_VALUES = _by_letter({"AEILNORSTU": 1, "DG": 2, "BCMP": 3, "FHVWY": 4, "K": 5, "JX": 8, "QZ": 10})
TILE_COUNTS = _by_letter({"E": 12, "AI": 9, "O": 8, "NRT": 6, "DLSU": 4, "G": 3, "BCFHMPVWY": 2, "JKQXZ": 1})


def to_counts(letters: str) -> Array:
    """Return how often each of A to Z occurs in some upper-case letters, as int64 `(26,)`."""
    return ENGLISH.to_counts(letters)[: len(ENGLISH)]


def from_counts(counts: ArrayLike) -> str:
    """Return the letters, in alphabetical order, that counts `(26,)` stand for."""
    return ENGLISH.from_counts(np.asarray(counts, np.int64))
