"""The most that the moves from an anchor could score, so that a search for the best can skip most anchors."""

import numpy as np
from numba import uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.board.layout import total
from wordzoo.envs.crossword.board.records import BLANK, LETTER_BITS, RACK_SIZE
from wordzoo.envs.lexicon.anagrams import LETTER_KEYS, may_be_anagram

_SUMS = RACK_SIZE + 1


@helper
def bound_anchors(settings: Record, anagrams: Array, rack: Array, cells: Array, anchors: Array, bounds: Array) -> None:
    """For each span of squares from an anchor, put the dearest tile that fits on each, within the rack's worth."""
    letters, best_sums = stack_array(RACK_SIZE, np.int64), stack_array(_SUMS, np.int64)
    held, rack_key = _sort_rack(settings, rack, letters, best_sums)
    size = held + rack[BLANK]
    dearest_anywhere = best_sums[1]
    for place in range(len(anchors)):
        anchor, best = anchors[place], 0
        left_sums, left_key = 0, rack_key
        for cell in range(anchor - cells[anchor].run_before, anchor):
            left_sums, left_key = left_sums + cells[cell].base, left_key + LETTER_KEYS[cells[cell].tile & LETTER_BITS]
        for left in range(size):
            sums, key, placed, dearest_sum, index = left_sums, left_key, left, left * dearest_anywhere, anchor
            while placed < size and cells[index].fits:
                dearest = (
                    _dearest(settings, letters, held, cells[index].fits) if cells[index].crossing else dearest_anywhere
                )
                sums += cells[index].base + (cells[index].weight - 1) * dearest
                placed, dearest_sum, index = placed + 1, dearest_sum + dearest, index + 1
                while cells[index].given:
                    sums, key = sums + cells[index].base, key + LETTER_KEYS[cells[index].tile & LETTER_BITS]
                    index += 1
                bound = total(settings, sums + min(best_sums[placed], dearest_sum), placed)
                if bound > best and (placed < RACK_SIZE or _may_be_word(settings, anagrams, key, rack[BLANK])):
                    best = bound
            before = cells[anchor - left - 1]
            if before.given or not before.fits_leftward:
                break
            left_sums += before.base + (before.weight - 1) * dearest_anywhere
        bounds[place] = best


@helper
def _sort_rack(settings: Record, rack: Array, letters: Array, best_sums: Array) -> tuple[int, int]:
    """List the letters dearest first, with running totals of their values. Returns their number and anagram key."""
    held = key = 0
    for letter in range(BLANK):
        for _ in range(rack[letter]):
            place = held
            while place and settings.values[letters[place - 1]] < settings.values[letter]:
                letters[place] = letters[place - 1]
                place -= 1
            letters[place], held, key = letter, held + 1, key + LETTER_KEYS[letter]
    best_sums[0] = 0
    for place in range(RACK_SIZE):
        best_sums[place + 1] = best_sums[place] + (settings.values[letters[place]] if place < held else 0)
    return held, key


@inlined
def _dearest(settings: Record, letters: Array, held: int, fits: int) -> int:
    dearest = 0
    for place in range(held):
        dearest = max(dearest, settings.values[uint64(letters[place])] * ((fits >> letters[place]) & 1))
    return dearest


@inlined
def _may_be_word(settings: Record, anagrams: Array, key: int, blanks: int) -> bool:
    if blanks != 1:
        return blanks > 1 or may_be_anagram(anagrams, key)
    possible = False
    for letter in range(settings.letters):
        possible |= may_be_anagram(anagrams, key + LETTER_KEYS[letter])
    return possible
