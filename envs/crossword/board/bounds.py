"""The most that the moves from an anchor could score, so that a search for the best can skip most anchors."""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import choose_bits, stack_array
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.board.layout import CELLS, total
from wordzoo.envs.crossword.board.racks import RackTables, narrow_tables
from wordzoo.envs.crossword.board.records import BLANK, LETTER_BITS, RACK_SIZE
from wordzoo.envs.lexicon.anagrams import LETTER_KEYS, may_be_anagram

_BOUNDS_AN_ANCHOR = _SUMS = RACK_SIZE + 1
MOST_BOUNDS = CELLS * _BOUNDS_AN_ANCHOR


@helper
def bound_anchors(
    settings: Record, anagrams: Array, rack: Array, cells: Array, anchors: Array, extras: Array, bounds: Array
) -> None:
    """For each span of squares from an anchor, put the dearest tile that fits on each, within the rack's worth.

    `extras` `(8,)` has the most that a move of each number of tiles may be worth beyond its score, from 0 up.
    `bounds` gets 8 numbers for each anchor: one for each count of new tiles left of it, then their highest.
    """
    letters, best_sums = stack_array(RACK_SIZE, np.int64), stack_array(_SUMS, np.int64)
    held, rack_key = _sort_rack(settings, rack, letters, best_sums)
    size = held + rack[BLANK]
    dearest_anywhere, dearest_at = best_sums[1], stack_array(CELLS, np.int64)
    for anchor in anchors:  # an empty cell in which anything fits has a crossing only if it is an anchor
        dearest_at[anchor] = _dearest(settings, letters, held, cells[anchor].fits)
    for place in range(len(anchors)):
        anchor, own, highest = anchors[place], bounds[place * _BOUNDS_AN_ANCHOR :], 0
        for left in range(RACK_SIZE):
            own[left] = -1
        left_sums, left_key = 0, rack_key
        for cell in range(anchor - cells[anchor].run_before, anchor):
            left_sums, left_key = left_sums + cells[cell].base, left_key + LETTER_KEYS[cells[cell].tile & LETTER_BITS]
        for left in range(size):
            sums, key, placed, dearest_sum, index = left_sums, left_key, left, left * dearest_anywhere, anchor
            best = 0
            while placed < size and cells[index].fits:
                dearest = choose_bits(cells[index].crossing > 0, dearest_at[index], dearest_anywhere)
                sums += cells[index].base + (cells[index].weight - 1) * dearest
                placed, dearest_sum, index = placed + 1, dearest_sum + dearest, index + 1
                while cells[index].given:
                    sums, key = sums + cells[index].base, key + LETTER_KEYS[cells[index].tile & LETTER_BITS]
                    index += 1
                bound = total(settings, sums + min(best_sums[placed], dearest_sum), placed) + extras[placed]
                if bound > best and (placed < RACK_SIZE or _may_be_word(settings, anagrams, key, rack[BLANK])):
                    best = bound
            own[left], highest, before = best, max(highest, best), cells[anchor - left - 1]
            if before.given or not before.fits_leftward:
                break
            left_sums += before.base + (before.weight - 1) * dearest_anywhere
        own[RACK_SIZE] = highest


@helper
def take_best_anchor(bounds: Array, anchors: int, floor: int, tables: RackTables) -> int:
    """Return the place of the untried anchor with the highest bound, or -1 if none reaches `floor`, which is from 0 up.

    The tables are narrowed to those of its words that could.
    """
    place, highest = 0, -1
    for other in range(anchors):
        bound = bounds[other * _BOUNDS_AN_ANCHOR + RACK_SIZE]
        place, highest = choose_bits(bound > highest, other, place), max(bound, highest)
    if highest < floor:
        return -1
    own, reaches = bounds[place * _BOUNDS_AN_ANCHOR :], 0
    for left in range(RACK_SIZE):
        reaches |= (own[left] >= floor) << left
    own[RACK_SIZE] = -1
    narrow_tables(tables, int64(reaches))
    return place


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
