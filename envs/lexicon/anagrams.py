"""A quick test of whether some letters might spell a word in some order. It never wrongly says no."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import inlined
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS

LETTER_KEYS = np.array([pow(48_271, 7 * letter + 5, 2**31 - 1) for letter in range(MOST_LETTERS)])
"""The key of some letters is the sum of theirs."""

_BITS_PER_WORD = 32


def build_anagram_filter(spellings: Array) -> Array:
    """Return one bit for each key, modulo a power of two."""
    keys_by_byte = np.append(0, LETTER_KEYS)
    keys = sum(keys_by_byte[column] for column in spellings.T)
    bits = np.zeros(1 << (_BITS_PER_WORD * len(spellings)).bit_length(), bool)
    bits[keys % len(bits)] = True
    return np.packbits(bits, bitorder="little")


@inlined
def may_be_anagram(bits: Array, key: int) -> bool:
    return bool((bits[(key >> 3) & (len(bits) - 1)] >> (key & 7)) & 1)
