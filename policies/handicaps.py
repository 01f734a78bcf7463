"""How a player below full strength is held back: it knows fewer words, and overlooks moves, long ones above all."""

import functools
import math

import numpy as np

from wordzoo.envs import Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.randomness import mix_table
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lexicon.graph import NO_WORD
from wordzoo.envs.seats import Seats

_TIERS = (0, 0.1, 0.4, 0.7, 1), (10, 20, 35, 55, 80)
_RUNGS = 10, 20, 35, 40, 50, 55, 60, 70, 80
"""The tiers that the shipped lists use."""
_LEAST_SHARE_KNOWN = 0.02
_LEAST_ATTENTION = 0.04
_PLAIN_LENGTH = 5
_STEP_AS_LETTERS = 3
"""A `spell` step is as easy to overlook as a word of this many letters."""
_NOTICING_DRAW, _RECALLING_DRAW = 3, 4


def vocabulary_at(strength: float, lexicon: Lexicon) -> int:
    """Return the widest vocabulary that a player of this strength ever uses."""
    return _tiers_around(strength, lexicon)[1]


def recalled_vocabularies(seats: Seats, strength: float, fixed: int | None) -> Array:
    """Return each row's vocabulary for this move, which is `fixed` if that is given.

    One more tier can treble a score, so it otherwise comes in by degrees.
    """
    if fixed:
        return np.full(len(seats), fixed)
    narrow, wide, share_wide = _tiers_around(strength, seats.options.lexicon)
    return np.where(seats.uniform(_RECALLING_DRAW) < share_wide, wide, narrow)


@functools.lru_cache(maxsize=64)
def _tiers_around(strength: float, lexicon: Lexicon) -> tuple[int, int, float]:
    """Return the tiers below and above a strength, and how far it is from the first to the second."""
    place = round(float(np.interp(np.interp(strength, *_TIERS), _RUNGS, range(len(_RUNGS)))), 6)
    # A list of only rare words would leave a beginner none, so it always knows the commonest that there are.
    commonest = np.searchsorted(np.bincount(lexicon.min_vocabulary).cumsum(), _LEAST_SHARE_KNOWN * len(lexicon))
    narrow, wide = (max(_RUNGS[rung], int(commonest)) for rung in (math.floor(place), math.ceil(place)))
    return narrow, wide, place % 1


def noticed_moves(lengths: Array, offered: Array, strength: float, chances: Array) -> Array:
    """Return which of the offered moves `(rows, slots)` are noticed, by `lots`. The plainest word always is."""
    strange = lengths == 2  # a vocabulary allows them all, but most are rare
    noticed: Array = offered & ~strange & (chances < _attention(strength, lengths))
    obscurity = np.where(offered & (lengths > 0), lengths + LONGEST_WORD * strange, np.inf)
    rows, plainest = np.arange(len(lengths)), obscurity.argmin(axis=1)
    noticed[rows, plainest] = offered[rows, plainest]
    return noticed


def noticed_actions(seats: Seats, strength: float, vocabularies: Array) -> Array:
    """Return a narrower action mask, which still allows something in every row."""
    offered = seats.observed.action_mask != 0
    chances = lots(seats, offered.shape[1], _NOTICING_DRAW)
    if seats.mode == "menu" and "length" in (seats.menu_moves().dtype.names or ()):
        moves = seats.menu_moves()
        words = np.where(offered & (moves["length"] > 0), moves["word"], NO_WORD)
        tiers = seats.options.lexicon.min_vocabulary[words]
        known = offered & ((words == NO_WORD) | (tiers <= vocabularies[:, None]))
        offered = np.where(known.any(axis=1, keepdims=True), known, offered)
        return noticed_moves(moves["length"], offered, strength, chances)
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
