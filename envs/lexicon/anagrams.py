"""A quick test of whether some letters might spell a word in some order. It never wrongly says no."""

import numpy as np
from numba import uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import inlined
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS

LETTER_KEYS = np.array([pow(48_271, 7 * letter + 5, 2**31 - 1) for letter in range(MOST_LETTERS)])
"""The key of some letters is the sum of theirs."""

_BITS_PER_WORD = 32
_STIR = 0x2545F4914F6CDD1D  # any large odd number, so that every bit of a key bears on the high bits


def build_anagram_filter(spellings: Array) -> Array:
    """Return a Bloom filter of the keys. A key sets three bits of one int64, so that a test is one load."""
    keys_by_byte = np.append(0, LETTER_KEYS)
    stirred = sum(keys_by_byte[column] for column in spellings.T) * np.int64(_STIR)
    blocks = np.zeros(1 << (_BITS_PER_WORD * len(spellings) // 64).bit_length(), np.int64)
    for shift in (46, 52, 58):
        np.bitwise_or.at(blocks, (stirred >> 20) & (len(blocks) - 1), 1 << ((stirred >> shift) & 63))
    return blocks


@inlined
def may_be_anagram(blocks: Array, key: int) -> bool:
    stirred = key * _STIR
    block = blocks[uint64((stirred >> 20) & (len(blocks) - 1))]
    return bool(block >> ((stirred >> 46) & 63) & block >> ((stirred >> 52) & 63) & block >> ((stirred >> 58) & 63) & 1)
