"""What a word is worth, and the designer's prices, which are the options' defaults."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, without_lowest_bit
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
    places, letters = 0, int64(settings.bonus_letters)
    while letters:
        places, letters = places | places_of_letter(spelling, lowest_bit(letters)), without_lowest_bit(letters)
    return places


@helper
def value_with_cards(settings: Record, spelling: Array, length: int, wilds: int, qus: int) -> int:
    """Scoring counts cards, so the U of a QU adds no length and earns no bonus."""
    earning = bonus_places(settings, spelling) & ~(qus << 1) & (-1 if settings.wild_bonus else ~wilds)
    return settings.prices[length - count_bits(qus)] + settings.letter_bonus * (earning != 0)  # type: ignore[no-any-return]


@inlined
def word_value(settings: Record, spelling: Array, word: Record) -> int:
    return value_with_cards(settings, spelling, int64(word.length), int64(word.wilds), int64(word.qus))


@kernel
def value_of_word(settings: Record, spelling: Array, word: Record) -> int:
    """`word_value`, for Python to call."""
    return word_value(settings, spelling, word)
