"""The most that the moves from an anchor could score, so that a search for the best can skip most anchors."""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import choose_bits, stack_array
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.board.layout import CELLS, total
from wordzoo.envs.crossword.board.racks import RackTables, narrow_tables
from wordzoo.envs.crossword.board.records import BLANK, LETTER_BITS, RACK_SIZE
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS
from wordzoo.envs.lexicon.anagrams import LETTER_KEYS, may_be_anagram

_SUMS = RACK_SIZE + 1
EXTRAS = record_type(("any", "i8", _SUMS), ("with_a_blank", "i8", _SUMS))
"""By its number of tiles, the most that a move is worth beyond its score, from 0 up: any move, and one with a blank."""
BOUND = record_type(
    ("highest", "i8"),
    ("by_left", "i8", RACK_SIZE),  # by the count of new tiles left of the anchor
    ("with_a_blank", "i8"),  # of the moves that lay a blank and fewer than seven tiles
    ("blank_letters", "i8"),  # those that a blank could stand for in a move of seven tiles, as bits
)


@helper
def bound_anchors(
    settings: Record, anagrams: Array, rack: Array, cells: Array, anchors: Array, extras: Record, bounds: Array
) -> None:
    """For each span of squares from an anchor, put the dearest tile that fits on each, within the rack's worth."""
    letters, best_sums = stack_array(RACK_SIZE, np.int64), stack_array(_SUMS, np.int64)
    held, rack_key = _sort_rack(settings, rack, letters, best_sums)
    blanks = int64(rack[BLANK])
    size, dearest_anywhere, dearest_at = held + blanks, best_sums[1], stack_array(CELLS, np.int64)
    alone = _blank_letters(settings, anagrams, rack_key, blanks) if size == RACK_SIZE else 0
    for anchor in anchors:  # an empty cell in which anything fits has a crossing only if it is an anchor
        dearest_at[anchor] = _dearest(settings, letters, held, cells[anchor].fits)
    for place in range(len(anchors)):
        anchor, own, highest, with_a_blank, blank_letters = anchors[place], bounds[place], 0, -1, 0
        for left in range(RACK_SIZE):
            own.by_left[left] = -1
        left_sums, left_key, last_key, shown = 0, rack_key, rack_key, alone
        for cell in range(anchor - cells[anchor].run_before, anchor):
            left_sums, left_key = left_sums + cells[cell].base, left_key + LETTER_KEYS[cells[cell].tile & LETTER_BITS]
        for left in range(size):
            sums, key, placed, dearest_sum, index = left_sums, left_key, left, left * dearest_anywhere, uint64(anchor)
            best = 0
            while placed < size and cells[index].fits:
                dearest = choose_bits(cells[index].crossing > 0, dearest_at[index], dearest_anywhere)
                sums += cells[index].base + (cells[index].weight - 1) * dearest
                placed, dearest_sum, index = placed + 1, dearest_sum + dearest, index + uint64(1)
                while cells[index].given:
                    sums, key = sums + cells[index].base, key + LETTER_KEYS[uint64(cells[index].tile & LETTER_BITS)]
                    index += uint64(1)
                score = total(settings, sums + min(best_sums[uint64(placed)], dearest_sum), placed)
                if placed < RACK_SIZE:
                    best = max(best, score + extras.any[uint64(placed)])
                    with_a_blank = max(with_a_blank, score + extras.with_a_blank[uint64(placed)])
                    continue
                if key != last_key:
                    last_key, shown = key, _blank_letters(settings, anagrams, key, blanks)
                best, blank_letters = max(best, (score + extras.any[RACK_SIZE]) * (shown != 0)), blank_letters | shown
            own.by_left[left], highest, before = best, max(highest, best), cells[anchor - left - 1]
            if before.given or not before.fits_leftward:
                break
            left_sums += before.base + (before.weight - 1) * dearest_anywhere
        own.highest, own.with_a_blank, own.blank_letters = highest, with_a_blank, blank_letters


@helper
def take_best_anchor(bounds: Array, floor: int, tables: RackTables) -> int:
    """Return the place of the untried anchor with the highest bound, or -1 if none reaches `floor`, which is from 0 up.

    The tables are narrowed to those of its words that could.
    """
    place, highest = 0, -1
    for other in range(len(bounds)):
        place, highest = choose_bits(bounds[other].highest > highest, other, place), max(bounds[other].highest, highest)
    if highest < floor:
        return -1
    own, reaches = bounds[place], 0
    for left in range(RACK_SIZE):
        reaches |= (own.by_left[left] >= floor) << left
    own.highest = -1
    narrow_tables(tables, int64(reaches), int64(ALL_LETTERS) if own.with_a_blank >= floor else own.blank_letters)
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


@helper
def _blank_letters(settings: Record, anagrams: Array, key: int, blanks: int) -> int:
    """Return the letters that a blank may stand for in a word with this key. It is 0 if there is no such word."""
    if blanks != 1:
        return ALL_LETTERS * (blanks > 1 or may_be_anagram(anagrams, key))
    possible = 0
    for letter in range(settings.letters):
        possible |= may_be_anagram(anagrams, key + LETTER_KEYS[letter]) << letter
    return possible
