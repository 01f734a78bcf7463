"""Guessing which words of a list are common, in any language, from the list alone."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS

_SYMBOLS = MOST_LETTERS + 1  # a zero marks both ends of a word
_STEPS_A_BIT = 16
_WEIGHT_OF_A_FAMILY = 8  # any weight from 4 to 16 does about as well


def guess_commonness(words: Array) -> Array:
    """Return a number for each sorted spelling, which is higher if the word is likely to be common.

    A common word tends to start many others, as HAUS does, and to be short and made of usual runs of letters.
    """
    lengths = np.strings.str_len(words)
    commonness: Array = _WEIGHT_OF_A_FAMILY * _bits(_family_sizes(words, lengths)) - _surprise(words, lengths)
    return commonness


def _surprise(words: Array, lengths: Array) -> Array:
    """Return the bits that each word takes when each letter is predicted from the two before it."""
    letters = words.view(np.uint8).reshape(len(words), LONGEST_WORD)
    triples, triple = [], np.zeros(len(words), np.int32)
    for place in range(lengths.max() + 1):
        triple = triple % _SYMBOLS**2 * _SYMBOLS + (letters[:, place] if place < LONGEST_WORD else 0)
        triples.append(triple[lengths >= place])
    seen = sum(np.bincount(each, minlength=_SYMBOLS**3) for each in triples)
    by_pair = np.reshape(seen, (-1, _SYMBOLS)) + 1
    costs = _bits(by_pair.sum(axis=1, keepdims=True) / by_pair).ravel()
    surprise = np.zeros(len(words), np.int64)
    for place, each in enumerate(triples):
        surprise[lengths >= place] += costs[each]
    return surprise


def _family_sizes(words: Array, lengths: Array) -> Array:
    """Return how many words start with each word, itself included. They follow it in the sorted list."""
    beyond = words.copy()
    beyond.view(np.uint8).reshape(len(words), LONGEST_WORD)[np.arange(LONGEST_WORD) >= lengths[:, None]] = _SYMBOLS
    return words.searchsorted(beyond, "right") - np.arange(len(words))


def _bits(ratios: Array) -> Array:
    """Logarithms are rounded to whole steps, so that every machine gives a list the same tiers and digest."""
    steps: Array = np.rint(np.log2(ratios) * _STEPS_A_BIT).astype(np.int64)
    return steps
