"""What words, cards left and going out are worth."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, places_of
from wordzoo.envs.compiled.jit import helper, inlined, kernel

PRICES = np.array([0, 0, 0, 30, 40, 50, 60, 100, 150, 200])
"""By the number of cards, the last for any more."""
_BONUS_BYTES = tuple(b"VJXQZ")
BONUS_LETTERS = sum(1 << byte - 65 for byte in _BONUS_BYTES)
LETTER_BONUS = 50
OUT_BONUS = 50
CARD_PENALTY = 5


@helper
def card_count(word: Record) -> int:
    return word.length - count_bits(word.qus)  # type: ignore[no-any-return]


@inlined
def bonus_places(spelling: Array) -> int:
    places = 0
    for byte in _BONUS_BYTES:
        places |= places_of(spelling, byte)
    return places


@helper
def has_bonus(rules: Record, spelling: Array, word: Record) -> bool:
    return bool(bonus_places(spelling) & (-1 if rules.wild_bonus else ~word.wilds))


@kernel
def word_value(rules: Record, spelling: Array, word: Record) -> int:
    return PRICES[min(card_count(word), len(PRICES) - 1)] + LETTER_BONUS * has_bonus(rules, spelling, word)  # type: ignore[no-any-return]
