"""Commonness tiers, from 10 (commonest) to 80, and which words a vocabulary covers."""

import numpy as np

from wordzoo.envs.arrays import Array

COMMONEST_TIER = 10
RAREST_TIER = 80
EVERYDAY_TIER = 50


def tiers_from_counts(counts: Array, standard_tiers: Array) -> Array:
    """Tiers by rank, in the proportions of the standard list. Words beyond its length are all in the rarest."""
    ranks = np.searchsorted(np.sort(-counts), -counts)
    places = ranks * max(1.0, len(standard_tiers) / len(counts))
    return np.sort(standard_tiers)[np.minimum(places.astype(np.int64), len(standard_tiers) - 1)]


def min_vocabulary(words: Array, tiers: Array) -> Array:
    """Return the least vocabulary that may play each word: its tier, but everyone knows the two-letter words."""
    return np.where(np.strings.str_len(words) == 2, COMMONEST_TIER, tiers).astype(np.int8)
