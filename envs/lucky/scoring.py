"""What words, cards left and going out are worth."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.lexicon.alphabet import places_of_letter

PRICES = np.array([0, 0, 0, 30, 40, 50, 60, 100, 150, 200])
"""By the number of cards, the last for any more."""
BONUS_LETTERS = "VJXQZ"
LETTER_BONUS = 50
OUT_BONUS = 50
CARD_PENALTY = 5


@helper
def card_count(word: Record) -> int:
    return word.length - count_bits(word.qus)  # type: ignore[no-any-return]


@inlined
def bonus_places(settings: Record, spelling: Array) -> int:
    places = 0
    for place in range(len(settings.bonus_codes)):
        places |= places_of_letter(spelling, settings.bonus_codes[place])
    return places


@helper
def has_bonus(settings: Record, spelling: Array, word: Record) -> bool:
    return bool(bonus_places(settings, spelling) & (-1 if settings.wild_bonus else ~word.wilds))


@helper
def word_value(settings: Record, spelling: Array, word: Record) -> int:
    return PRICES[min(card_count(word), int64(len(PRICES) - 1))] + LETTER_BONUS * has_bonus(settings, spelling, word)  # type: ignore[no-any-return]


@kernel
def value_of_word(settings: Record, spelling: Array, word: Record) -> int:
    """`word_value`, for Python to call."""
    return word_value(settings, spelling, word)
