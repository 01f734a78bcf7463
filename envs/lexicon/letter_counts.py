"""The letter-count matrix: which words can a hand spell?

It is stored as bit planes, one for each "needs more than k of this letter", so one machine word tests 64 words.
Words are in order of length, then of id. A word's place in that order is its position.
"""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import clear, highest_bit, lowest_bit, prefetch, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.lanes import LANES, in_all_lanes, load_lanes, store_lanes
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS

CHUNK_BLOCKS = LANES
CHUNK_WORDS = 64 * CHUNK_BLOCKS
PLANE_SET = MOST_LETTERS * LONGEST_WORD // 64 + 2
"""How many int64s hold a set of planes, with room for a shift to spill over."""
_COUNTER_BLOCKS = LONGEST_WORD.bit_length() * CHUNK_BLOCKS


class LetterCounts(NamedTuple):
    planes: Array
    """Indexed by chunk, plane and block of 64 positions."""
    first_plane: Array
    """For each letter, the plane of the words that need it at all, and then the number of planes."""
    in_use: Array
    """For each chunk, the set of its planes that have any word, as bits."""
    words: Array
    """The word id at each position."""
    length_starts: Array
    """The first position of each length, up to one more than the longest."""


def build_letter_counts(words: Array, alphabet_size: int) -> LetterCounts:
    lengths = np.strings.str_len(words)
    order = np.argsort(lengths, kind="stable").astype(np.int32)
    letters = words[order].view(np.uint8).reshape(len(words), -1)[:, : lengths.max()]
    counts = np.zeros((alphabet_size, len(words) + -len(words) % CHUNK_WORDS), np.int8)
    for letter in range(alphabet_size):
        counts[letter, : len(words)] = (letters == letter + 1).sum(axis=1, dtype=np.int8)
    copies = counts.max(axis=1).astype(np.int64)
    planes = [
        np.packbits(counts[letter] > k, bitorder="little")
        for letter in range(alphabet_size)
        for k in range(copies[letter])
    ]
    by_chunk = np.stack(planes).view("<i8").reshape(len(planes), -1, CHUNK_BLOCKS).transpose(1, 0, 2)
    in_use = np.pad(by_chunk.any(axis=2), ((0, 0), (0, -len(planes) % 64)))
    return LetterCounts(
        planes=by_chunk,
        first_plane=np.append(0, np.cumsum(copies)),
        in_use=np.packbits(in_use, axis=1, bitorder="little").copy().view("<i8"),
        words=order,
        length_starts=np.searchsorted(lengths[order], np.arange(LONGEST_WORD + 2)),
    )


@helper
def find_shortfalls(counts: LetterCounts, hand: Array, wilds: int, shortfalls: Array) -> None:
    """Fill in a `PLANE_SET` with the planes that cost a hand a wild, as far as is needed to use up all its wilds."""
    clear(shortfalls)
    for letter in range(len(counts.first_plane) - 1):
        first = counts.first_plane[letter] + hand[letter]
        planes = (1 << max(min(wilds + 1, counts.first_plane[letter + 1] - first), int64(0))) - 1
        first = min(first, counts.first_plane[letter + 1])
        shortfalls[uint64(first >> 6)] |= planes << (first & 63)
        shortfalls[uint64((first >> 6) + 1)] |= planes >> 1 >> 63 - (first & 63)


@helper
def spellable_in_chunk(counts: LetterCounts, chunk: int, shortfalls: Array, wilds: int, found: Array) -> None:
    """Set a bit in `found` for each position of the chunk whose word lacks no more letters than there are wilds."""
    wilds = min(wilds, int64(LONGEST_WORD))
    # Each word counts its spare wilds down in binary, a row for each digit. A borrow from beyond them rules it out.
    # Few hands need more than the lowest two digits, which stay in registers.
    ones, twos, short = in_all_lanes(-(wilds & 1)), in_all_lanes(-((wilds >> 1) & 1)), in_all_lanes(0)
    higher, digits = stack_array(_COUNTER_BLOCKS, np.int64), highest_bit(wilds) + 1
    for digit in range(2, digits):
        store_lanes(higher, digit * CHUNK_BLOCKS, in_all_lanes(-((wilds >> digit) & 1)))
    for part in range(counts.in_use.shape[1]):
        planes = shortfalls[part] & counts.in_use[uint64(chunk), part]
        while planes:
            plane, planes = (
                counts.planes[uint64(chunk), uint64(64 * part + lowest_bit(planes))],
                without_lowest_bit(planes),
            )
            for half in (0, CHUNK_BLOCKS // 2):  # the next chunk is likely to need the same plane
                prefetch(plane, counts.planes.shape[1] * CHUNK_BLOCKS + half)
            ones = ones ^ load_lanes(plane, 0)
            borrow = load_lanes(plane, 0) & ones
            twos = twos ^ borrow
            borrow = borrow & twos
            for digit in range(2, digits):
                left = load_lanes(higher, digit * CHUNK_BLOCKS) ^ borrow
                store_lanes(higher, digit * CHUNK_BLOCKS, left)
                borrow = borrow & left
            short = short | borrow
    store_lanes(found, 0, short ^ in_all_lanes(-1))


@kernel
def mark_spellable(start: int, stop: int, counts: LetterCounts, hands: Array, mask: Array) -> None:
    """Mark the ids of the words that each hand spells. A hand is a count for each letter, and then its blanks."""
    found, shortfalls = stack_array(CHUNK_BLOCKS, np.int64), stack_array(PLANE_SET, np.int64)
    for row in range(start, stop):
        tiles, blanks = 0, hands[row, hands.shape[1] - 1]
        find_shortfalls(counts, hands[row], blanks, shortfalls)
        for kind in range(hands.shape[1]):
            tiles += hands[row, kind]
        end = counts.length_starts[min(tiles, int64(LONGEST_WORD)) + 1]
        for chunk in range((end + CHUNK_WORDS - 1) // CHUNK_WORDS):
            spellable_in_chunk(counts, chunk, shortfalls, blanks, found)
            for block in range(CHUNK_BLOCKS):
                bits = found[block]
                while bits:
                    position = chunk * CHUNK_WORDS + block * 64 + lowest_bit(bits)
                    bits = without_lowest_bit(bits)
                    if position < end:
                        mask[row, counts.words[position]] = True
