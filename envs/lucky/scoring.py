"""What words, cards left and going out are worth."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.letters import ALPHABET

PRICES = np.array([0, 0, 0, 30, 40, 50, 60, 100, 150, 200])
"""By the number of cards, the last for any more."""
BONUS_LETTERS = sum(1 << ALPHABET.index(letter) for letter in "VJXQZ")
LETTER_BONUS = 50
OUT_BONUS = 50
CARD_PENALTY = 5


@helper
def card_count(word: Record) -> int:
    return word.length - count_bits(word.qus)  # type: ignore[no-any-return]


@helper
def has_bonus(rules: Record, spelling: Array, word: Record) -> bool:
    letters, counted = 0, -1 if rules.wild_bonus else ~word.wilds
    for place in range(word.length):
        letters |= ((counted >> place) & 1) << (spelling[place] - 65)
    return letters & BONUS_LETTERS != 0


@kernel
def word_value(rules: Record, spelling: Array, word: Record) -> int:
    return PRICES[min(card_count(word), len(PRICES) - 1)] + LETTER_BONUS * has_bonus(rules, spelling, word)  # type: ignore[no-any-return]
