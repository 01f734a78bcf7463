"""How a player below full strength is held back: it knows fewer words, and overlooks moves, long ones above all."""

import functools

import numpy as np

from wordzoo.envs import Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.randomness import mix_table
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.seats import Seats

_TIERS = (0, 0.1, 0.4, 0.7, 1), (10, 20, 35, 55, 80)
_LEAST_SHARE_KNOWN = 0.02
_LEAST_ATTENTION = 0.04
_PLAIN_LENGTH = 5
_STEP_AS_LETTERS = 3
"""A `spell` step is as easy to overlook as a word of this many letters."""
_NOTICING_DRAW = 3


@functools.lru_cache(maxsize=64)
def vocabulary_at(strength: float, lexicon: Lexicon) -> int:
    """A list of only rare words would leave a beginner none, so it always knows the commonest that there are."""
    commonest = np.searchsorted(np.bincount(lexicon.min_vocabulary).cumsum(), _LEAST_SHARE_KNOWN * len(lexicon))
    return max(round(float(np.interp(strength, *_TIERS))), int(commonest))


def noticed_moves(lengths: Array, offered: Array, strength: float, chances: Array) -> Array:
    """Return which of the offered moves `(rows, slots)` are noticed, by `lots`. The plainest word always is."""
    strange = lengths == 2  # a vocabulary allows them all, but most are rare
    noticed: Array = offered & ~strange & (chances < _attention(strength, lengths))
    obscurity = np.where(offered & (lengths > 0), lengths + LONGEST_WORD * strange, np.inf)
    rows, plainest = np.arange(len(lengths)), obscurity.argmin(axis=1)
    noticed[rows, plainest] = offered[rows, plainest]
    return noticed


def noticed_actions(seats: Seats, strength: float) -> Array:
    """Return a narrower action mask, which still allows something in every row."""
    offered = seats.observed.action_mask != 0
    chances = lots(seats, offered.shape[1], _NOTICING_DRAW)
    if seats.mode == "menu" and "length" in (seats.menu_moves().dtype.names or ()):
        return noticed_moves(seats.menu_moves()["length"], offered, strength, chances)
    luckiest = np.where(offered, chances, 1).min(axis=1, keepdims=True)
    noticed: Array = offered & (chances <= np.maximum(luckiest, _attention(strength, _STEP_AS_LETTERS)))
    return noticed


def lots(seats: Seats, slots: int, draw: int) -> Array:
    """Return numbers from [0, 1), as `(rows, slots)`."""
    streams = (seats.uniform(draw) * 2.0**53).astype(np.int64)
    drawn: Array = mix_table(streams, slots) / 2.0**63
    return drawn


def _attention(strength: float, lengths: Array | int) -> Array | float:
    attention: Array | float = _LEAST_ATTENTION ** ((1 - strength) * lengths / _PLAIN_LENGTH)
    return attention
