"""What a board offers the next seat, estimated without trying any rack.

A span is a stretch of one line that a word could fill. Its chance is that of each of its squares taking the right
letter, times the words that a rack usually has for so many tiles. Its score is what typical unseen tiles would make.
The spans' chances are added up by their number of tiles and their score.
"""

import functools

import numpy as np
from numba import int64, uint64

from wordzoo.envs import Lexicon
from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import clear, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.classic import (
    BLANK,
    CELL,
    CELLS,
    KINDS,
    LETTER_BITS,
    LINE_CELLS,
    RACK_SIZE,
    find_anchors,
    lay_out,
    multiplies_a_tile,
    total,
)
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS

_FIRST, _MIDDLE, _LAST = range(3)
_WORDS_A_RACK = np.array([0, 7, 7, 15, 20, 10, 2.5, 0.2], np.float32)
"""By the number of tiles, roughly. The network corrects these, as it does the other guesses here."""
_HELP_OF_A_TILE = 3.0
_NO_CHANCE = 2e-3
_GROUP_OF_COUNT = np.array([0, 0, 0, 0, 1, 1, 1, 2])
_GROUPS = ("1_to_3", "4_to_6", "7")
_LEAST_SCORES = (0, 14, 19, 24, 30, 37, 45, 55, 70, 100)
"""These leave out the bonus for seven tiles."""
_LEVELS = len(_LEAST_SCORES)
_LEVEL_OF_SCORE = np.searchsorted(_LEAST_SCORES, np.arange(_LEAST_SCORES[-1] + 1), side="right") - 1
_TALLIES = len(_GROUPS) * _LEVELS
_MANY_SPANS = 12.0
_SQUARE = record_type(("chances", "f4", 3), ("sums", "i8"))

COLUMNS = (
    *(f"{how}_{group}_for_{least}" for group in _GROUPS for least in _LEAST_SCORES for how in ("any", "many")),
    "best_hook",
    "value_with_no_hook",
)


@functools.lru_cache(maxsize=8)
def letter_habits(lexicon: Lexicon) -> Array:
    """Return each letter's share of the first, middle and last places of words, and of all, as float32 `(4, 32)`."""
    spellings = lexicon.spellings[:, : RACK_SIZE + 2]
    lengths = (spellings != 0).sum(axis=1)
    spellings, lengths = spellings[lengths <= RACK_SIZE + 1], lengths[lengths <= RACK_SIZE + 1]
    first, last, anywhere = (
        np.bincount(codes, minlength=KINDS)[1:KINDS]
        for codes in (spellings[:, 0], spellings[np.arange(len(lengths)), lengths - 1], spellings.ravel())
    )
    counts = np.stack([first, anywhere - first - last, last, anywhere]).clip(min=0) + 1
    habits: Array = (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)
    return habits


@helper
def describe_openings(
    settings: Record, gaddag: Array, habits: Array, board: Array, unseen: Array, leave: Array, columns: Array
) -> None:
    """Fill in `COLUMNS`. `settings` are the board's, and `unseen` and `leave` are counts `(33,)`."""
    cells, anchors, squares = stack_array(CELLS, CELL), stack_array(CELLS, np.int64), stack_array(CELLS, _SQUARE)
    tallies, lines, tiles = stack_array(_TALLIES, np.float32), 0, 0
    lay_out(settings, board, cells)
    count = find_anchors(gaddag, cells, int64(ALL_LETTERS), anchors)
    for place in range(count):
        lines |= 1 << anchors[place] // LINE_CELLS
    for kind in range(KINDS):
        tiles += unseen[kind]
    clear(tallies)
    usual, dear = _typical_values(settings, unseen, int64(ALL_LETTERS))
    while lines:
        first, lines = lowest_bit(lines) * LINE_CELLS + 1, without_lowest_bit(lines)
        for cell in range(first, first + LINE_CELLS - 1):
            _weigh_square(settings, habits, unseen, tiles, usual, dear, cells[cell], squares[cell])
        for start in range(first, first + LINE_CELLS - 1):
            if cells[start - 1].tile < 0:
                _tally_spans(settings, cells, squares, start, min(tiles, RACK_SIZE), tallies)
    for group in range(len(_GROUPS)):
        spans = np.float32(0)
        for tally in range((group + 1) * _LEVELS - 1, group * _LEVELS - 1, -1):
            spans += tallies[tally]
            columns[2 * tally], columns[2 * tally + 1] = spans / (1 + spans), spans / (_MANY_SPANS + spans)
    _describe_hooks(settings, cells, anchors[:count], leave, columns[2 * _TALLIES :])


@inlined
def _typical_values(settings: Record, unseen: Array, letters: int) -> tuple[int, int]:
    """Return the mean value of the unseen tiles of these letters, and a mean that leans to the dear ones."""
    tiles = value = squared = 0
    while letters:
        letter, letters = lowest_bit(letters), without_lowest_bit(letters)
        tiles, value = tiles + unseen[letter], value + unseen[letter] * settings.values[letter]
        squared += unseen[letter] * settings.values[letter] * settings.values[letter]
    return int64(value / max(tiles, 1) + 0.5), int64(squared / max(value, 1) + 0.5)


@inlined
def _weigh_square(
    settings: Record, habits: Array, unseen: Array, tiles: int, usual: int, dear: int, cell: Record, square: Record
) -> None:
    """Work out the square's chance at each kind of place in a word, and what it adds to a score."""
    for place in range(3):
        square.chances[place] = _HELP_OF_A_TILE * habits[place, cell.tile & LETTER_BITS] if cell.tile >= 0 else 1
    if cell.tile < 0 and cell.crossing:
        letters = cell.fits & ALL_LETTERS
        usual, dear = _typical_values(settings, unseen, letters)
        first = middle = last = np.float32(unseen[BLANK] * (letters != 0))
        while letters:
            letter, letters = uint64(lowest_bit(letters)), without_lowest_bit(letters)
            supply = np.float32(unseen[letter]) / habits[3, letter]
            first, middle = first + supply * habits[_FIRST, letter], middle + supply * habits[_MIDDLE, letter]
            last += supply * habits[_LAST, letter]
        square.chances[_FIRST], square.chances[_MIDDLE] = first / tiles, middle / tiles
        square.chances[_LAST] = last / tiles
    square.sums = cell.base + cell.weight * (dear if multiplies_a_tile(cell) else usual)


@inlined
def _tally_spans(settings: Record, cells: Array, squares: Array, start: int, most_tiles: int, tallies: Array) -> None:
    """Add the spans that start at a cell."""
    chance, sums, placed, joins, end = np.float32(1), 0, 0, False, uint64(start)
    while end % uint64(LINE_CELLS) and chance > _NO_CHANCE:
        cell, square, is_first = cells[end], squares[end], end == start
        placed, sums, end = placed + (cell.tile < 0), sums + square.sums, end + uint64(1)
        if placed > most_tiles:
            return
        joins |= (cell.tile >= 0) | (cell.crossing > 0)
        if joins and cells[end].tile < 0:
            words = chance * square.chances[_MIDDLE if is_first else _LAST] * _WORDS_A_RACK[placed]
            level = _LEVEL_OF_SCORE[uint64(min(total(settings, sums, int64(0)), len(_LEVEL_OF_SCORE) - 1))]
            tallies[uint64(_GROUP_OF_COUNT[placed] * _LEVELS + level)] += words / (np.float32(2) + words)
        chance *= square.chances[_FIRST if is_first else _MIDDLE]


@helper
def _describe_hooks(settings: Record, cells: Array, anchors: Array, leave: Array, columns: Array) -> None:
    """Write the most that one tile of the leave could score alone, and the value of those that could not be laid so."""
    best = homeless = 0
    for letter in range(BLANK):
        top = -1
        for place in range(len(anchors) if leave[letter] else 0):
            cell = cells[anchors[place]]
            if cell.crossing and (cell.fits >> letter) & 1:
                top = max(top, total(settings, cell.base + cell.weight * settings.values[letter], int64(1)))
        best, homeless = max(best, top), homeless + leave[letter] * settings.values[letter] * (top < 0)
    columns[0], columns[1] = best / 30, homeless / 10
